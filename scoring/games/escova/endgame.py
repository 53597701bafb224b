"""The last cards of a round between two players, played out in every way."""

from __future__ import annotations

from typing import NamedTuple

from handscan.scoring.games.escova.piles import score_piles
from handscan.scoring.games.escova.rules import Rules, captures, discards
from handscan.scoring.play import Move, View
from handscan.scoring.play.referee import Cards, without


class _Position(NamedTuple):
    """Each pair has the mover's first."""

    hands: tuple[Cards, Cards]
    piles: tuple[Cards, Cards]
    table: Cards
    captured_last: bool


def best_move(view: View, rules: Rules) -> Move:
    """With the stock gone, the unseen cards are the other hand."""
    seat, sevens = view.seat or 0, bool(view.setup.options["sevens"])

    def lead(position: _Position, cards: Cards) -> int:
        """The mover's points less the other's, after playing the first card and taking the rest."""
        (hand, other), (pile, theirs), table, captured_last = position
        hand, took = without(hand, cards[:1]), cards if cards[1:] else ()
        table, pile = without((*table, cards[0]), took), pile + took
        sweep = int(not table and bool(other or rules.last_sweep_counts))
        captured_last = captured_last or bool(took)
        if not other:
            piles = (pile + table, theirs) if captured_last else (pile, theirs + table)
            own, others = score_piles(piles, (sweep, 0), rules, sevens).points
            return own - others
        following = _Position((other, hand), (theirs, pile), table, not captured_last)
        replies = [(each.play, *each.take) for each in captures(other, table, rules)]
        replies += [(card,) for card in discards(other, table, rules)]
        return sweep - max(lead(following, reply) for reply in replies)

    capturers = [event.seat for event in view.events if event.kind in ("capture", "opening")]
    now = _Position(
        (view.hand, tuple(view.unseen())),
        (view.cards("pile", seat), view.cards("pile", 1 - seat)),
        view.cards("table"),
        capturers[-1:] == [seat],
    )
    return max(view.moves, key=lambda move: lead(now, move.cards))
