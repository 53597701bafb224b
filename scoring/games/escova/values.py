"""What a hand can do on an Escova table, and how a match stands."""

from __future__ import annotations

from dataclasses import dataclass

from handscan.scoring.cards import Card
from handscan.scoring.game import HandResult, Json, Result, codes
from handscan.scoring.games.escova.rules import CAPTURE_SUM, Capture, count
from handscan.scoring.messages import Message, Messages, listed

N_ = Messages("rules")

_EXPLAINED_CAPTURES = 100  # a table crowded by mistake has thousands


@dataclass(frozen=True, slots=True)
class Captures(HandResult):
    """Every capture and legal discard."""

    captures: tuple[Capture, ...]
    discards: tuple[Card, ...]
    matches_count: bool = False

    def to_json(self) -> Json:
        return {
            "captures": [
                {"play": str(play), "take": codes(take), "sweep": sweep}
                for play, take, sweep in self.captures
            ],
            "discards": codes(self.discards),
        }

    def headline(self) -> Message:
        if not self.captures:
            return N_("No capture")
        return N_.plural("{n} capture", "{n} captures", len(self.captures))

    def explain(self) -> tuple[Message, ...]:
        biggest_first = sorted(self.captures, key=lambda capture: -len(capture.take))
        lines = [
            _spelled(capture, self.matches_count) for capture in biggest_first[:_EXPLAINED_CAPTURES]
        ]
        if more := len(self.captures) - len(lines):
            lines.append(N_("…and {count} more, all listed in the JSON", count=more))
        if self.discards:
            return (*lines, N_("May be discarded: {cards}", cards=self.discards))
        return (*lines, N_("No card may be discarded"))


def _spelled(capture: Capture, matches_count: bool) -> Message:
    play, *take = (
        card if count(card) == card.rank else f"{card} ({count(card)})"
        for card in (capture.play, *capture.take)
    )
    if matches_count:
        sum_ = N_("{card} takes {cards}", card=play, cards=listed(take, " + "))
    else:
        sum_ = listed((listed((play, *take), " + "), CAPTURE_SUM), " = ")
    return N_("{sum}, a sweep", sum=sum_) if capture.sweep else sum_


@dataclass(frozen=True, slots=True)
class MatchResult(Result):
    scores: tuple[int, ...]
    target: int
    winner: int | None

    def to_json(self) -> Json:
        return {"winner": self.winner}

    def explain(self) -> tuple[Message, ...]:
        best = max(self.scores)
        if self.winner is not None:
            return (N_("Player {player} wins with {points}", player=self.winner + 1, points=best),)
        if best >= self.target:
            return (N_("The best score, {points}, is shared: play another round", points=best),)
        return (N_("Nobody has reached {target}: play another round", target=self.target),)
