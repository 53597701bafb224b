"""Escova's rule sets, captures and pile points. Nothing here checks its input."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from handscan.scoring.cards import SUITS, Card, Family
from handscan.scoring.messages import Messages
from handscan.scoring.options import PILES, TABLE, Input, InputKind, target
from handscan.scoring.rule_sets import RuleSet

N_ = Messages("rules")

CAPTURE_SUM = 15
ALL_COINS = 10
COINS = {Family.SPANISH: "o", Family.FRENCH: "d"}
_PICTURE_COUNTS = {Family.SPANISH: {10: 8, 11: 9, 12: 10}, Family.FRENCH: {12: 8, 11: 9, 13: 10}}
_SETENTA_VALUES = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12}
_SETENTA_PICTURE = 10

SWEEPS = Input(
    "sweeps",
    "--sweeps",
    InputKind.NUMBERS,
    N_("Sweeps"),
    N_("The sweeps of each pile, in order: 2,0."),
)
SEVENS = Input(
    "sevens",
    "--sevens",
    InputKind.FLAG,
    N_("Most sevens"),
    N_("The setenta's point goes to the most sevens."),
)
PAIRS = Input(
    "pairs",
    "--pairs",
    InputKind.FLAG,
    N_("In pairs"),
    N_("Four play as two pairs."),
    players=(4,),
    only="play",
)


@dataclass(frozen=True, kw_only=True)
class Rules(RuleSet):
    hand_size: int = 3
    short_deck: bool = True
    target: int
    must_capture: bool
    """Whether a hand that can capture may not discard at all."""
    dealer_takes_opening: bool
    all_coins_points: int
    has_setenta: bool
    most_sweeps: int = 14
    """In a round. Each takes 15 of the 220 that the cards add to."""
    matches_count: bool = False
    """Whether a card takes its own count, in one card if it can, and not what makes 15 with it."""
    last_sweep_counts: bool = True
    redeals_three_kings: bool = False
    own_words: tuple[tuple[str, str], ...] = ()
    """What its players call a category of points, in any language."""


RULE_SETS = {
    "escova": Rules(
        name="escova",
        own_name=N_("Escova"),
        families=(Family.FRENCH, Family.SPANISH),
        players=(2,),
        inputs=(TABLE, PILES, SWEEPS),
        options=(target(15, 21),),
        target=15,
        must_capture=True,
        dealer_takes_opening=False,
        all_coins_points=2,
        has_setenta=False,
    ),
    "escoba": Rules(
        name="escoba",
        families=(Family.SPANISH, Family.FRENCH),
        players=(2, 3, 4),
        inputs=(TABLE, PILES, SWEEPS, SEVENS),
        options=(target(21, 15), PAIRS, SEVENS),
        target=21,
        must_capture=False,
        dealer_takes_opening=True,
        all_coins_points=1,
        has_setenta=True,
    ),
}
RULE_SETS["scopa"] = replace(
    RULE_SETS["escoba"],
    name="scopa",
    families=(Family.SPANISH,),
    options=(target(11, 16, 21), PAIRS, SEVENS),
    target=11,
    dealer_takes_opening=False,
    most_sweeps=18,  # the first card played, then every second one; the 36th does not count
    matches_count=True,
    last_sweep_counts=False,
    redeals_three_kings=True,
    own_words=(("seven", "settebello"), ("setenta", "primiera"), ("sweeps", "scopa")),
)


class Capture(NamedTuple):
    play: Card
    take: tuple[Card, ...]
    sweep: bool


def count(card: Card) -> int:
    """What a card adds to a capture."""
    return card.rank if card.rank <= 7 else _PICTURE_COUNTS[card.family][card.rank]


def is_coin(card: Card) -> bool:
    return card.suit == COINS[card.family]


def wanted(card: Card, rules: Rules | None) -> int:
    """What the cards that it captures must add to."""
    return count(card) if rules and rules.matches_count else CAPTURE_SUM - count(card)


def captures(
    hand: Iterable[Card], table: Iterable[Card], rules: Rules | None = None
) -> tuple[Capture, ...]:
    """Every capture, in an order that does not depend on the order of the cards."""
    counted = sorted((count(card), card) for card in table)

    def groups(start: int, missing: int) -> Iterator[tuple[Card, ...]]:
        for index in range(start, len(counted)):
            points, card = counted[index]
            if points > missing:
                return
            if points == missing:
                yield (card,)
            elif 2 * points <= missing:  # the next card counts at least as much
                for rest in groups(index + 1, missing - points):
                    yield (*rest, card)

    def takes(play: Card) -> Iterable[tuple[Card, ...]]:
        singles = [(card,) for points, card in counted if points == count(play)]
        return (
            singles if singles and rules and rules.matches_count else groups(0, wanted(play, rules))
        )

    return tuple(
        Capture(play, take, len(take) == len(counted))
        for play in sorted(hand)
        for take in takes(play)
    )


def discards(hand: Sequence[Card], table: Iterable[Card], rules: Rules) -> tuple[Card, ...]:
    """The cards that may be laid on the table without capturing."""
    sums = 1  # bit n is set if some of the table's cards add to n
    for card in table:
        sums |= sums << count(card)
    idle = tuple(card for card in sorted(hand) if not sums >> wanted(card, rules) & 1)
    return () if rules.must_capture and len(idle) < len(hand) else idle


def opening_sweeps(table: Iterable[Card], rules: Rules) -> int:
    """The sweeps for which the dealer takes the opening table; 0 if it stays."""
    sweeps, rest = divmod(sum(map(count, table)), CAPTURE_SUM)
    return sweeps if rules.dealer_takes_opening and not rest else 0


def setenta(pile: Iterable[Card]) -> tuple[tuple[Card, int], ...]:
    """The best card of each suit with its value; nothing if the pile lacks a suit."""
    valued = sorted((_SETENTA_VALUES.get(card.rank, _SETENTA_PICTURE), card) for card in pile)
    best = {card.suit: (card, value) for value, card in valued}
    return tuple(best[suit] for suit in SUITS[valued[0][1].family]) if len(best) == 4 else ()
