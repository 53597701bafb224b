"""Chinchón's rule sets, and what a card counts."""

from __future__ import annotations

from dataclasses import dataclass

from handscan.scoring.cards import Card, Family
from handscan.scoring.messages import Messages
from handscan.scoring.options import Input, InputKind, target
from handscan.scoring.rule_sets import RuleSet

N_ = Messages("rules")

HELD = 7
MOST_TO_CLOSE = 5
MENOS_DIEZ = -10
_JOKER_POINTS = 25

REENGANCHE = Input(
    "reenganche",
    "--reenganche",
    InputKind.FLAG,
    N_("Reenganche"),
    N_("A player who is out may come back once."),
)


@dataclass(frozen=True, kw_only=True)
class Rules(RuleSet):
    families: tuple[Family, ...] = (Family.SPANISH,)
    players: tuple[int, ...] = tuple(range(2, 9))
    hand_size: int = HELD
    most_cards: int | None = HELD
    options: tuple[Input, ...] = (target(100, 70), REENGANCHE)

    def points(self, card: Card) -> int:
        """What a card costs if it is left over."""
        if card.is_joker:
            return _JOKER_POINTS
        return min(card.rank, 10) if self.short_deck else card.rank

    def place(self, card: Card) -> int:
        """Where a card stands in a run. Among forty cards the 10 follows the 7."""
        return card.rank - 2 * (self.short_deck and card.rank > 7)


RULE_SETS = (
    Rules(name="chinchon-50", title=N_("50 cards"), jokers=2),
    Rules(name="chinchon-40", title=N_("40 cards"), short_deck=True),
)
