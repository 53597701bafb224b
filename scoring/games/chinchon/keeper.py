"""The score keeper of Chinchón: a round is each player's hand, or its points."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from handscan.scoring.cards import Card
from handscan.scoring.counting import by_side, read_side
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields, whole_number
from handscan.scoring.games.chinchon.rules import HELD, MENOS_DIEZ, REENGANCHE, Rules
from handscan.scoring.games.chinchon.values import ChinchonValue
from handscan.scoring.keeper import Keeper, Settings, Step
from handscan.scoring.messages import Message, Messages
from handscan.scoring.results import Json, codes
from handscan.scoring.spelling import fold

N_ = Messages("tally")

_CHINCHON = "chinchon"
_POINTS = range(110)  # two jokers, four kings and a knight would leave 109

_Hand = list[str] | int | str | None
"""As it is stored: cards, points, `_CHINCHON`, or None for a player who is out."""


def keeper(rules: Rules) -> Keeper:
    return _HandsKeeper.of(rules, form="hands", lowest_wins=True, rules=rules)


@dataclass(frozen=True, kw_only=True)
class _HandsKeeper(Keeper):
    rules: Rules

    def out(self, settings: Settings, scores: Sequence[int]) -> tuple[int, ...]:
        assert settings.target is not None
        return tuple(side for side, score in enumerate(scores) if score > settings.target)

    def may_rejoin(
        self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]
    ) -> tuple[int, ...]:
        """With fewer than two others left the match is over, so that needs no check."""
        came_back = {entry.get("rejoin") for entry in entries}
        allowed = self.out(settings, scores) if settings.options.get(REENGANCHE.name) else ()
        return tuple(side for side in allowed if side not in came_back)

    def read(self, settings: Settings, fields: Fields) -> Json:
        if fields.has("rejoin"):
            return {"rejoin": read_side(settings, fields, "rejoin")}
        return {
            "hands": [_read_hand(fields, one) for one in by_side(settings, fields.items("hands"))]
        }

    def check_new(self, settings: Settings, entry: Json) -> None:
        if [*map(self._worth, entry.get("hands", ()))].count(_CHINCHON) > 1:
            raise Refusal(Cause.BAD_INPUT, N_("only one player can close with a chinchón"))

    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        if "rejoin" in entries[-1]:
            return self._rejoin(settings, scores, entries)
        worths = [self._worth(hand) for hand in entries[-1]["hands"]]
        playing = self._playing(settings, scores)
        winners = tuple(side for side in playing if worths[side] == _CHINCHON)
        after = list(scores)
        for side in playing:
            if isinstance(points := worths[side], int):
                after[side] += points
            elif not winners:
                message = N_(
                    "{name} is still in play, and needs a score", name=settings.names[side]
                )
                raise Refusal(Cause.ILLEGAL_MOVE, message)
        lines = _lines(settings, worths, playing)
        left = self._playing(settings, after)
        fallen = (settings.names[side] for side in playing if side not in left)
        lines += tuple(N_("{name} is out", name=name) for name in fallen)
        if not winners and len(left) <= 1:
            lowest = min(after[side] for side in playing)
            winners = tuple(side for side in playing if after[side] == lowest)
        return Step(tuple(after), winners, lines)

    def describe(self, settings: Settings, entries: Sequence[Json]) -> tuple[Message, ...]:
        if (side := entries[-1].get("rejoin")) is not None:
            return (N_("{name} comes back", name=settings.names[side]),)
        worths = [self._worth(hand) for hand in entries[-1]["hands"]]
        return _lines(settings, worths, range(len(worths)))

    def _playing(self, settings: Settings, scores: Sequence[int]) -> list[int]:
        out = self.out(settings, scores)
        return [side for side in range(len(scores)) if side not in out]

    def _worth(self, hand: _Hand) -> int | str | None:
        if not isinstance(hand, list):
            return hand
        cards = [Card.from_code(code, self.rules.families[0]) for code in hand]
        value = ChinchonValue.of(cards, self.rules)
        return MENOS_DIEZ if value.bonus == "menos-diez" else value.bonus or value.points

    def _rejoin(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        side = entries[-1]["rejoin"]
        name = settings.names[side]
        if side not in self.may_rejoin(settings, scores, entries[:-1]):
            if not settings.options.get(REENGANCHE.name):
                message = N_("this match is played without the reenganche")
            elif side in self.out(settings, scores):
                message = N_("{name} has already come back once", name=name)
            else:
                message = N_("{name} would come back without being out", name=name)
            raise Refusal(Cause.ILLEGAL_MOVE, message)
        highest = max(scores[other] for other in self._playing(settings, scores))
        line = N_("{name} comes back with {points}", name=name, points=highest)
        return Step((*scores[:side], highest, *scores[side + 1 :]), (), (line,))


def _read_hand(fields: Fields, given: object) -> _Hand:
    if isinstance(given, str) and (word := re.sub(r"[\s-]", "", fold(given))).isalpha():
        given = {_CHINCHON: _CHINCHON, "menosdiez": MENOS_DIEZ}.get(word, given)
    if given is None or given == _CHINCHON:
        return given and _CHINCHON
    if isinstance(given, int | float):
        return MENOS_DIEZ if given == MENOS_DIEZ else whole_number("points", given, _POINTS)
    return codes(fields.take(given, range(1, HELD + 1), N_("A hand")))


def _lines(
    settings: Settings, worths: Sequence[int | str | None], sides: Sequence[int]
) -> tuple[Message, ...]:
    lines = []
    for side in sides:
        name, worth = settings.names[side], worths[side]
        if worth == _CHINCHON:
            lines.append(N_("{name}: chinchón", name=name))
        elif worth == MENOS_DIEZ:
            lines.append(N_("{name} −10: menos diez", name=name))
        elif worth is not None:
            lines.append(N_("{name} +{points}", name=name, points=worth))
    return tuple(lines)
