"""Red7's computer player: keep as many ways to lead again as it can."""

from __future__ import annotations

from handscan.scoring.games.red7.referee import parts, rule_of
from handscan.scoring.games.red7.rules import COLOURS, RULE_SETS, standing
from handscan.scoring.play import Move, View
from handscan.scoring.play.referee import Cards, without

_CARD_IN_HAND = 3.0
_CARD_SHED = 3.0
_PALETTE_CARD = 1.0
_WAY_BACK = 1.0
_MARGIN = 1.0


def choose(view: View) -> Move:
    rules = RULE_SETS[view.setup.rules]
    hand, own = view.hand, view.cards("palette", view.seat)
    rivals = [
        view.cards("palette", seat)
        for seat in range(view.setup.players)
        if seat != view.seat and seat not in view.out
    ]
    to_beat = {rule: max(standing(palette, rule) for palette in rivals) for rule in COLOURS}
    margins: dict[Cards, dict[str, float]] = {}

    def lead(played: Cards) -> dict[str, float]:
        """Under each rule, by how many cards it leads, the higher card counting half of one."""
        if played not in margins:
            mine = {rule: standing(own + played, rule) for rule in COLOURS}
            margins[played] = {
                rule: size - to_beat[rule][0] + (0.5 if top > to_beat[rule][1] else -0.5)
                for rule, (size, top) in mine.items()
            }
        return margins[played]

    def worth(move: Move) -> float:
        played, discarded = parts(move)
        left, leads = without(hand, move.cards), lead(played)
        if not left:
            return float("inf") if rules.empty_hand_wins else float("-inf")
        draws = rules.draws and any(card.rank > len(own + played) for card in discarded)
        cards = -_CARD_SHED if rules.empty_hand_wins else _CARD_IN_HAND
        ways_back = sum(min(max(leads[rule] + 1, 0), 2) for rule in {card.suit for card in left})
        return (
            cards * (len(left) + draws)
            + _PALETTE_CARD * len(played)
            + _WAY_BACK * ways_back
            + _MARGIN * leads[rule_of(view.cards("canvas") + discarded)]
        )

    return max((move for move in view.moves if move.cards), key=worth)
