"""What a hand can do on an Escova table, and how a match stands."""

from __future__ import annotations

from dataclasses import dataclass

from handscan.scoring.cards import Card
from handscan.scoring.games.escova.rules import CAPTURE_SUM, Capture, count, is_coin
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import HandResult, Json, Result, codes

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
        play, take, sweep = max(self.captures, key=_worth)
        taking = N_("Play {card} and take {cards}", card=play, cards=take)
        return _swept(taking, self.matches_count) if sweep else taking

    def explain(self) -> tuple[Message, ...]:
        best_first = sorted(self.captures, key=_worth, reverse=True)
        lines = [
            _spelled(capture, self.matches_count) for capture in best_first[:_EXPLAINED_CAPTURES]
        ]
        if more := len(self.captures) - len(lines):
            lines.append(N_("…and {count} more, all listed in the JSON", count=more))
        if self.discards:
            return (*lines, N_("May be discarded: {cards}", cards=self.discards))
        return (*lines, N_("No card may be discarded"))


def _worth(capture: Capture) -> tuple[int, int]:
    """First the points that it makes at once; then cards, coins and sevens, which may make more."""
    won = (capture.play, *capture.take)
    points = capture.sweep + any(is_coin(card) and card.rank == 7 for card in won)
    return points, sum(1 + 2 * is_coin(card) + 3 * (card.rank == 7) for card in won)


def _spelled(capture: Capture, matches_count: bool) -> Message:
    play, *take = (
        card if count(card) == card.rank else N_("{card} ({count})", card=card, count=count(card))
        for card in (capture.play, *capture.take)
    )
    if matches_count:
        sum_ = N_("{card} takes {cards}", card=play, cards=listed(take, " + "))
    else:
        sum_ = listed((listed((play, *take), " + "), CAPTURE_SUM), " = ")
    return _swept(sum_, matches_count) if capture.sweep else sum_


def _swept(capture: Message, in_scopa: bool) -> Message:
    return N_("{sum}, scopa", sum=capture) if in_scopa else N_("{sum}, a sweep", sum=capture)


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
