"""Which move to make: leave the next player no reply, and keep ways to lead again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from math import comb

from handscan.scoring.cards import Card
from handscan.scoring.games.red7.rules import COLOURS, Rules, standing

_NO_REPLY = 10.0
_WAY_BACK = 1.0
_SAFE_WAY_BACK = 1.0
_PALETTE_CARD = 1.0
_CARD_IN_HAND = 3.0
_TURN_TO_EMPTY = 3.0

Cards = tuple[Card, ...]
_Standings = dict[str, tuple[int, int]]


def judge(
    hand: Cards,
    palettes: Sequence[Cards],
    in_force: str,
    rules: Rules,
    unseen: Sequence[Card],
    held: int,
) -> Callable[[Cards, Cards], float]:
    """What playing and discarding some cards is worth to the owner of the first palette.

    The next player has the second palette, and holds `held` of the `unseen` cards.
    """
    own, *rivals = palettes
    replies = {card: _standings((*rivals[0], card)) for card in unseen}
    others = [_standings(palette) for palette in rivals]
    to_beat = {rule: max(other[rule] for other in others) for rule in COLOURS}

    @cache
    def mine(added: frozenset[Card]) -> _Standings:
        return _standings((*own, *added))

    def worth(played: Cards, discarded: Cards) -> float:
        left = [card for card in hand if card not in played + discarded]
        if not left and rules.empty_hand_wins:
            return float("inf")
        rule = discarded[0].suit if discarded else in_force
        total = _NO_REPLY * _no_reply(replies, held, mine(frozenset(played)), rule, rules)
        for colour in {card.suit for card in left}:
            # The best that it could show next turn, with one card of this colour kept to discard.
            kept = next(card for card in reversed(left) if card.suit == colour)
            plays = ((*played, card) for card in left if card != kept)
            size, top = max(mine(frozenset(cards))[colour] for cards in (played, *plays))
            total += _WAY_BACK * ((size, top) > to_beat[colour])
            total += _SAFE_WAY_BACK * ((size - 1, top) > to_beat[colour])
        total += _PALETTE_CARD * len(played)
        if rules.empty_hand_wins:
            return total - _TURN_TO_EMPTY * ((len(left) + 1) // 2)
        draws = rules.draws and any(card.rank > len(own + played) for card in discarded)
        return total + _CARD_IN_HAND * (len(left) + draws)

    return worth


def _standings(palette: Cards) -> _Standings:
    return {rule: standing(palette, rule) for rule in COLOURS}


def _no_reply(
    replies: dict[Card, _Standings], held: int, mine: _Standings, rule: str, rules: Rules
) -> float:
    """Roughly the chance that `held` unseen cards hold no winning move.

    `replies` gives the next player's standings with each unseen card added to their palette.
    """

    def none_of(cards: int, among: int) -> float:
        return comb(len(replies) - cards, among) / comb(len(replies), among)

    if not held:
        return 1.0
    chance = 1.0
    for colour in COLOURS:
        no_lead = none_of(sum(reply[colour] > mine[colour] for reply in replies.values()), held)
        no_discard = none_of(sum(card.suit == colour for card in replies), held - 1)
        chance *= no_lead if colour == rule else 1 - (1 - no_lead) * (1 - no_discard)
    return chance
