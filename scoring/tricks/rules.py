"""Who takes a trick, and what it is worth. Nothing here checks its input."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from handscan.scoring.cards import Card, Family
from handscan.scoring.rule_sets import RuleSet

ALL_POINTS = 120
"""On the cards."""
_WORTH = (11, 10, 4, 3, 2, 0, 0, 0, 0, 0)


@dataclass(frozen=True, kw_only=True)
class TrickRules(RuleSet):
    families: tuple[Family, ...] = (Family.SPANISH,)
    players: tuple[int, ...] = (2, 4)
    hand_size: int = 12
    scores_pile: bool = True
    short_deck: bool = True
    ranking: tuple[int, ...] = (1, 3, 12, 11, 10, 7, 6, 5, 4, 2)
    """The ranks, from the strongest and richest down."""
    last_trick: int = 0
    """What the last trick adds."""
    has_cantes: bool = False

    def strength(self, card: Card) -> int:
        """From 0 for a 2, to 9 for an ace."""
        return len(self.ranking) - 1 - self.ranking.index(card.rank)

    def worth(self, card: Card) -> int:
        return _WORTH[self.ranking.index(card.rank)]

    def points(self, cards: Iterable[Card]) -> int:
        return sum(map(self.worth, cards))

    def beats(self, card: Card, best: Card, trump: str | None) -> bool:
        """Whether a card takes a trick from the best one so far."""
        if card.suit == best.suit:
            return self.strength(card) > self.strength(best)
        return card.suit == trump

    def trick_winner(self, trick: Sequence[Card], trump: str | None) -> int:
        """The place of the best card, in order of play."""
        best = 0
        for place, card in enumerate(trick):
            if self.beats(card, trick[best], trump):
                best = place
        return best
