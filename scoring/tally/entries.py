"""An entry of any tally: one that the rule set's keeper reads, or the players' word to stop."""

from __future__ import annotations

from collections.abc import Sequence

from handscan.scoring.errors import Refusal
from handscan.scoring.fields import Fields
from handscan.scoring.keeper import Settings, Step
from handscan.scoring.messages import Message, Messages
from handscan.scoring.registry import find_rules
from handscan.scoring.results import Json

N_ = Messages("tally")

END: Json = {"end": True}
"""Ends a match as it stands."""

_ENDED = N_("The players ended the match")


class Entries:
    """Reads, counts and words the entries of one tally."""

    def __init__(self, settings: Settings) -> None:
        game, self._rules = find_rules(settings.game, settings.rules)
        self._settings = settings
        self.keeper = game.keeper(self._rules)

    def read(self, entry: Json) -> Json:
        """A new entry as it is stored. Raises `Refusal`."""
        stored = self._read(entry)
        if stored != END:
            self.keeper.check_new(self._settings, stored)
        return stored

    def _read(self, entry: Json) -> Json:
        fields = Fields(entry, self._rules, self._settings.family)
        stored = (
            END.copy() if fields.flag("end", False) else self.keeper.read(self._settings, fields)
        )
        fields.refuse_unread()
        return stored

    def sound(self, stored: Json) -> bool:
        try:
            return self._read(stored) == stored
        except Refusal:
            return False

    def step(self, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        if entries[-1] != END:
            return self.keeper.step(self._settings, scores, entries)
        return Step(tuple(scores)).ended(_ENDED, self.keeper.lowest_wins)

    def describe(self, entries: Sequence[Json]) -> tuple[Message, ...]:
        """What the last of `entries` says, whether or not it counts."""
        if not self.sound(entries[-1]):
            return (N_("a damaged entry"),)
        return (_ENDED,) if entries[-1] == END else self.keeper.describe(self._settings, entries)
