"""Cinquillo's rule sets, legal plays and points. Nothing here checks its input."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from handscan.scoring.cards import Card, Family
from handscan.scoring.messages import Messages
from handscan.scoring.options import TABLE, WINS, Input
from handscan.scoring.rule_sets import RuleSet

N_ = Messages("rules")

ACE_OF_COINS = Card(Family.SPANISH, 1, "o")
FIVE_OF_COINS = Card(Family.SPANISH, 5, "o")
GOING_OUT_POINTS = 4


@dataclass(frozen=True, kw_only=True)
class Rules(RuleSet):
    families: tuple[Family, ...] = (Family.SPANISH,)
    hand_size: int = 8
    dealt_in_play: bool = True
    inputs: tuple[Input, ...] = (TABLE,)
    opening_card: Card | None = None
    """The card that must be laid first, if not any 5 may be."""
    has_points: bool


RULE_SETS = {
    "oro-48": Rules(name="oro-48", title=N_("Oro, 48 cards"), players=(3, 4), has_points=True),
    "classic-40": Rules(
        name="classic-40",
        title=N_("Classic, 40 cards"),
        options=(WINS,),
        players=(3, 4, 5, 6),
        short_deck=True,
        opening_card=FIVE_OF_COINS,
        has_points=False,
    ),
}


def needed_before(card: Card, rules: Rules) -> tuple[Card, ...]:
    """The cards that must be on the table before this one, in the order of laying."""
    return _paths(rules.name)[card]


@cache
def _paths(name: str) -> dict[Card, tuple[Card, ...]]:
    rules = RULE_SETS[name]
    paths = {}
    for card in rules.deck():
        ranks = range(5, card.rank, 1 if card.rank > 5 else -1)
        row = [Card(card.family, rank, card.suit) for rank in ranks]
        if rules.opening_card is not None and card.suit != rules.opening_card.suit:
            row.insert(0, rules.opening_card)
        paths[card] = tuple(filter(rules.copies_of, row))
    return paths


def playable(hand: Iterable[Card], table: Collection[Card], rules: Rules) -> tuple[Card, ...]:
    """The cards that may be laid now. With none, the player passes."""
    laid, paths = set(table), _paths(rules.name)
    return by_suit(card for card in hand if laid.issuperset(paths[card]))


def blockers(hand: Collection[Card], table: Collection[Card], rules: Rules) -> tuple[Card, ...]:
    """The other players' cards that must be laid before the whole hand can be."""
    paths = _paths(rules.name)
    return by_suit(set().union(*(paths[card] for card in hand)).difference(hand, table))


def by_suit(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=lambda card: ("oceb".index(card.suit), card.rank)))


class Round(NamedTuple):
    """The seat that went out, and the one that laid the ace of coins, if any did."""

    out: int
    ace: int | None


class Standing(NamedTuple):
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    """Empty until the match is over."""


def ace_pot(round_number: int) -> int:
    """What laying the ace of coins earns in a round, counted from 1."""
    return 2 * round_number


def after_round(before: Sequence[int], number: int, played: Round) -> Standing:
    """How a match of Cinquillo-Oro stands after its round `number`, counted from 1."""
    scores = list(before)
    scores[played.out] += GOING_OUT_POINTS
    if played.ace is None:
        return Standing(tuple(scores), ())
    scores[played.ace] += ace_pot(number)
    winners = (seat for seat, points in enumerate(scores) if points == max(scores))
    return Standing(tuple(scores), tuple(winners))


def score_match(players: int, rounds: Sequence[Round]) -> Standing:
    """How a match of Cinquillo-Oro stands after these rounds."""
    standing = Standing((0,) * players, ())
    for number, played in enumerate(rounds, 1):
        standing = after_round(standing.scores, number, played)
    return standing
