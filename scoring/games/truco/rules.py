"""Truco's rule sets, and what cards are worth under them. Nothing here checks its input."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, NamedTuple

from handscan.scoring.cards import Card, Family, full_deck
from handscan.scoring.games.truco.asking import NO_SENAS, advice_inputs, prompts
from handscan.scoring.messages import Message, Messages
from handscan.scoring.options import LEVEL, Input, InputKind, target
from handscan.scoring.rule_sets import RuleSet

N_ = Messages("rules")

SUIT_BONUS = 20
TARGETS = (15, 30)
DEFAULT_TARGET = 30
BRAZILIAN_TARGET = 12
_MANILHAS = N_("Manilhas")

MUESTRA = Input(
    "muestra",
    "--muestra",
    InputKind.CARD,
    N_("Muestra"),
    N_("The card turned up after the deal, whose suit has the piezas."),
    required=True,
)
VIRA = Input(
    "vira",
    "--vira",
    InputKind.CARD,
    N_("Vira"),
    N_("The card turned up after the deal; the next rank is that of the manilhas."),
    required=True,
    asked_first=True,
)
NO_FLOR = Input(
    "no_flor",
    "--no-flor",
    InputKind.FLAG,
    N_("Without flor"),
    N_("The table plays without flor, so every hand counts its envido."),
)


@dataclass(frozen=True, kw_only=True)
class Rules(RuleSet):
    families: tuple[Family, ...] = (Family.SPANISH,)
    players: tuple[int, ...] = (2, 4)
    hand_size: int = 3
    most_cards: int | None = 3
    short_deck: bool = True
    options: tuple[Input, ...] = (
        target(DEFAULT_TARGET, *TARGETS, fixed=True),
        replace(NO_FLOR, only="play"),
        NO_SENAS,
        LEVEL,
    )
    flor_cap: int | None = None
    """A flor over this counts only its best two cards."""
    flor_has_envido: bool = True
    raises: tuple[str, ...] = ("truco", "retruco", "vale-cuatro")
    stakes: tuple[int, ...] = (1, 2, 3, 4)
    """What a hand is worth: plain, and after each raise."""
    last_hand: str = ""
    """What a hand is called once a side is one plain hand short of the target, if it differs."""


@dataclass(frozen=True, kw_only=True)
class BrazilianRules(Rules):
    """Truco with manilhas, and without envido or flor."""

    families: tuple[Family, ...] = (Family.FRENCH,)
    value_name: Message | None = _MANILHAS
    options: tuple[Input, ...] = (target(BRAZILIAN_TARGET, fixed=True), NO_SENAS, LEVEL)


def _with_advice(rules: Rules) -> Rules:
    targets = rules.options_for("play")["target"].allowed
    tantos = not isinstance(rules, BrazilianRules)
    asked = advice_inputs(rules.raises, targets, tantos)
    return replace(rules, inputs=(*rules.inputs, *asked), prompts=prompts(tantos))


RULE_SETS: dict[str, Rules] = {
    rules.name: _with_advice(rules)
    for rules in (
        Rules(name="flor-cap-33", title=N_("Flor up to 33"), inputs=(NO_FLOR,), flor_cap=33),
        Rules(name="argentino", title=N_("Argentine"), inputs=(NO_FLOR,)),
        Rules(
            name="uruguayo",
            title=N_("Uruguayan, with muestra"),
            inputs=(MUESTRA, NO_FLOR),
            flor_has_envido=False,
        ),
        BrazilianRules(
            name="paulista",
            title=N_("Paulista, with vira"),
            inputs=(VIRA,),
            raises=("truco", "seis", "nove", "doze"),
            stakes=(1, 3, 6, 9, 12),
            last_hand="Mão de onze",
        ),
        BrazilianRules(
            name="mineiro",
            title=N_("Mineiro"),
            raises=("truco", "seis", "dez", "doze"),
            stakes=(2, 4, 6, 10, 12),
            last_hand="Mão de dez",
        ),
    )
}

_STRENGTH_OF_CARD = {"1e": 14, "1b": 13, "7e": 12, "7o": 11}
_STRENGTH_OF_RANK = {3: 10, 2: 9, 1: 8, 12: 7, 11: 6, 10: 5, 7: 4, 6: 3, 5: 2, 4: 1}
_PIEZAS = {2: (10, 19), 4: (9, 18), 5: (8, 17), 11: (7, 16), 10: (7, 15)}  # count, strength


class Worth(NamedTuple):
    """A card's part in one deal. Worths sort by count, a pieza before a plain card."""

    points: int
    is_pieza: bool
    strength: int
    suit: str
    card: Card


@cache
def worths(muestra: Card | None) -> dict[Card, Worth]:
    """The worth of every card that can be held when `muestra` is turned up."""
    table = {}
    for card in full_deck(Family.SPANISH):
        if card.rank not in _STRENGTH_OF_RANK or card == muestra:
            continue
        of_muestra = muestra is not None and card.suit == muestra.suit
        role = muestra.rank if muestra is not None and card.rank == 12 else card.rank
        if of_muestra and role in _PIEZAS:
            points, strength = _PIEZAS[role]
            table[card] = Worth(points, True, strength, card.suit, card)
        else:
            points = card.rank if card.rank <= 7 else 0
            strength = _STRENGTH_OF_CARD.get(str(card), _STRENGTH_OF_RANK[card.rank])
            table[card] = Worth(points, False, strength, card.suit, card)
    return table


def envido_cards(high: Worth, middle: Worth, low: Worth) -> tuple[Worth, ...]:
    """The pair that makes the envido of a sorted hand, or else its highest card."""
    # No plain card outcounts a pieza, so a hand that has one has it first.
    if high.is_pieza or high.suit == middle.suit:
        return high, middle
    if high.suit == low.suit:
        return high, low
    if middle.suit == low.suit:
        return middle, low
    return (high,)


def is_flor(high: Worth, middle: Worth, low: Worth) -> bool:
    """Whether a sorted hand is of one suit, a pieza matching any."""
    if middle.is_pieza:
        return True
    return middle.suit == low.suit and (high.is_pieza or high.suit == low.suit)


def flor_cards(hand: tuple[Worth, ...], rules: Rules) -> tuple[Worth, ...]:
    """The cards that count in a sorted flor."""
    over_cap = rules.flor_cap is not None and total(hand) > rules.flor_cap
    return hand[:2] if over_cap else hand


def total(cards: Sequence[Worth]) -> int:
    """The counts of the cards, plus 20 unless there is only one."""
    points = SUIT_BONUS if len(cards) > 1 else 0
    for card in cards:
        points += card.points
    return points


TrickResult = int | Literal["parda"]


def trick_result(strengths: Sequence[int]) -> TrickResult:
    """The side that takes a trick, given each seat's strength."""
    top = max(strengths)
    sides = {seat % 2 for seat, strength in enumerate(strengths) if strength == top}
    return sides.pop() if len(sides) == 1 else "parda"


def hand_winner(results: Sequence[TrickResult]) -> int | None:
    """The side that has won the hand after these tricks, if one has."""
    won = [result for result in results if result != "parda"]
    for side in (0, 1):
        if won.count(side) == 2:
            return side
    if won and len(won) < len(results):
        return won[0]
    return 0 if len(results) == 3 else None


def match_winner(scores: Sequence[int], target: int = DEFAULT_TARGET) -> int | None:
    """The side that has reached the target. Check after each award: the first there wins."""
    return next((side for side, points in enumerate(scores) if points >= target), None)
