"""What the command line adds to a score: the option that it waits for, and a warning."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress

from handscan.api.score import Score
from handscan.present.cards import clubs_note
from handscan.present.language import Catalogue
from handscan.scoring.cards import Family
from handscan.scoring.errors import Refusal
from handscan.scoring.registry import INPUTS
from handscan.terminal.errors import complain

_ = Catalogue("terminal")


def how_to_give(scored: Score | None) -> list[str]:
    if scored is None or (name := scored.value.waits_for) is None:
        return []
    return [_("Add {flag} with those cards in quotes, or with a photo.", flag=INPUTS[name].flag)]


def warn_of_clubs(hand: str | None, inputs: Mapping[str, object], family: Family | None) -> None:
    """Say how a ``c`` was read, in the hand or in any option that holds cards."""
    zones = [hand, *(value for name, value in inputs.items() if INPUTS[name].holds_cards)]
    with suppress(Refusal):  # such text is refused in its own place
        if note := clubs_note(_texts(zones), family):
            complain(note)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item)
