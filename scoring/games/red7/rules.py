"""Red7's rule sets, groups, leaders and winning moves. Nothing here checks its input."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from handscan.scoring.cards import SUITS, Card, Family
from handscan.scoring.messages import Messages
from handscan.scoring.options import WINS, Input, InputKind
from handscan.scoring.rule_sets import RuleSet

N_ = Messages("rules")

COLOURS = SUITS[Family.RED7]
FIRST_RULE = "r"
TARGETS = {2: 40, 3: 35, 4: 30}
"""Of the advanced game, by the number of players."""

RULE_NAMES = {
    "r": N_("red (highest card)"),
    "o": N_("orange (most of one number)"),
    "y": N_("yellow (most of one colour)"),
    "g": N_("green (most even cards)"),
    "b": N_("blue (most colours)"),
    "i": N_("indigo (longest run)"),
    "v": N_("violet (most cards below 4)"),
}

PALETTES = Input(
    "palettes",
    "--palette",
    InputKind.CARDS,
    N_("Palette"),
    N_("Each player's palette, the mover's first."),
    repeated=True,
)
RULE = Input(
    "rule",
    "--rule",
    InputKind.CHOICE,
    N_("Rule"),
    N_("The colour on top of the canvas; red at the start."),
    choices=tuple(RULE_NAMES.items()),
)


@dataclass(frozen=True, kw_only=True)
class Rules(RuleSet):
    families: tuple[Family, ...] = (Family.RED7,)
    players: tuple[int, ...] = (2, 3, 4)
    hand_size: int = 7
    inputs: tuple[Input, ...] = (PALETTES, RULE)
    must_change_rule: bool = False
    empty_hand_wins: bool = False
    draws: bool = False
    """Whether a discard higher than the palette's size draws a card."""


RULE_SETS = {
    "duel": Rules(
        name="duel",
        title=N_("Duel"),
        options=(WINS,),
        players=(2,),
        must_change_rule=True,
        empty_hand_wins=True,
    ),
    "basic": Rules(name="basic", title=N_("Basic"), options=(WINS,)),
    "advanced": Rules(name="advanced", title=N_("Advanced"), draws=True),
}


class WinningMove(NamedTuple):
    play: Card | None
    discard: Card | None
    ends: bool
    """It empties the hand, in a rule set where that wins."""
    draw: bool


Move = WinningMove
"""Its name in release 0.1."""


def height(card: Card) -> int:
    """Orders the cards, from 1v up to 7r."""
    return card.rank * len(COLOURS) - COLOURS.index(card.suit)


def highest_first(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=height, reverse=True))


def group(palette: Iterable[Card], rule: str) -> tuple[Card, ...]:
    """The best cards of a palette under a rule, highest first."""
    cards = highest_first(palette)
    if rule == "r":
        return cards[:1]
    if rule == "g":
        return tuple(card for card in cards if card.rank % 2 == 0)
    if rule == "v":
        return tuple(card for card in cards if card.rank < 4)
    kinds: dict[int | str, list[Card]] = {}
    for card in cards:
        kinds.setdefault(card.rank if rule in "oi" else card.suit, []).append(card)
    candidates = list(kinds.values())
    if rule == "b":
        return tuple(same[0] for same in candidates)
    if rule == "i":
        candidates = _runs(same[0] for same in candidates)
    # The candidates share no card and come highest first, so the first of the longest is best.
    longest: list[Card] = max(candidates, key=len, default=[])
    return tuple(longest)


def _runs(one_of_each_number: Iterable[Card]) -> list[list[Card]]:
    runs: list[list[Card]] = []
    for card in one_of_each_number:
        if runs and runs[-1][-1].rank == card.rank + 1:
            runs[-1].append(card)
        else:
            runs.append([card])
    return runs


def standing(palette: Iterable[Card], rule: str) -> tuple[int, int]:
    """What decides the lead: the group's size, then its highest card."""
    cards = group(palette, rule)
    return (len(cards), height(cards[0])) if cards else (0, 0)


def leader(palettes: Sequence[Iterable[Card]], rule: str) -> int | None:
    """The index of the leading palette. An empty group never leads."""
    standings = [standing(palette, rule) for palette in palettes]
    best = max(standings)
    return standings.index(best) if best[0] else None


def winning_moves(
    hand: Sequence[Card], palettes: Sequence[Sequence[Card]], rule: str, rules: Rules
) -> tuple[WinningMove, ...]:
    """Every move after which the owner of the first palette leads."""
    own, *others = palettes
    cards = highest_first(hand)
    colours = {rule, *(card.suit for card in cards)}
    to_beat = {c: max((standing(other, c) for other in others), default=(0, 0)) for c in colours}
    discards = [card for card in cards if card.suit != rule or not rules.must_change_rule]
    moves = []
    for play in (None, *cards):
        palette = own if play is None else (*own, play)
        leads = {colour: standing(palette, colour) > to_beat[colour] for colour in colours}
        for discard in (None, *discards):
            if discard is not play and leads[rule if discard is None else discard.suit]:
                used = (play is not None) + (discard is not None)
                ends = rules.empty_hand_wins and used == len(cards)
                draw = rules.draws and discard is not None and discard.rank > len(palette)
                moves.append(WinningMove(play, discard, ends, draw))
    return tuple(sorted(moves, key=lambda move: (move.discard is not None, move.play is not None)))


def points(cards: Iterable[Card]) -> int:
    """What a group scores in the advanced game."""
    return sum(card.rank for card in cards)
