"""A random hand of a game, as a picture."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from handscan.api.decks import DeckChoice, choose_deck, choose_rules
from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.messages import Messages
from handscan.scoring.options import TABLE, InputKind
from handscan.scoring.play import Match, Setup
from handscan.synth.scenes import make_scene
from handscan.vision.pixels import Pixels

N_ = Messages("scan")

_MOST_IN_A_ROW = 4
_PLAYERS = 4
_TRIES = 200  # for a hand that a learnt deck, which may lack some cards, can show


@dataclass(frozen=True, eq=False)
class Deal:
    """A BGR picture of `cards`. `inputs` has the cards that lie open: a vira, a table."""

    image: Pixels
    cards: tuple[Card, ...]
    game: str
    rules: str
    inputs: Mapping[str, str]
    seed: int


def deal(
    game: str | None = None,
    rules: str | None = None,
    *,
    seed: int | None = None,
    family: str | None = None,
    deck: DeckChoice = None,
    layout: str | None = None,
) -> Deal:
    """Deal a hand: by default of Truco, or of the usual game of the `family` or `deck`."""
    art, wanted = choose_deck(deck, family)
    found, rule_set = choose_rules(
        game, rules, wanted if game or rules else wanted or Family.SPANISH
    )
    if art is None:
        art = builtin_deck(wanted or rule_set.families[0])
    pack = [card for card in rule_set.deck(art.family) if card in art.faces] * rule_set.copies
    turned = [
        each.name for each in rule_set.inputs if each.required and each.kind == InputKind.CARD
    ]
    if len(pack) < rule_set.hand_size + len(turned):
        raise _too_few(art.name)
    seed = random.randrange(10**9) if seed is None else seed
    random.Random(str(seed)).shuffle(pack)
    inputs = {name: str(pack.pop()) for name in turned}
    cards = tuple(pack[: rule_set.hand_size])
    if rule_set.lays_melds:
        cards = _a_run(pack, rule_set.hand_size)
        layout = layout or "fan"
    if rule_set.dealt_in_play:
        setup = Setup.of(found.name, rule_set.name, _PLAYERS)
        positions = (_under_way(setup, rule_set.hand_size, f"{seed} {n}") for n in range(_TRIES))
        cards, table = next((seen for seen in positions if set(seen[0]) <= set(pack)), ((), ()))
        inputs[TABLE.name] = " ".join(map(str, table))
    if not cards:
        raise _too_few(art.name)
    few = len(cards) <= _MOST_IN_A_ROW
    layout = layout or ("flat" if few else "spread")
    size = (1280, 960) if few else (1600, 1200)
    scene = make_scene(art, seed, layout=layout, cards=cards, size=size, tidy=True)
    return Deal(scene.image, cards, found.name, rule_set.name, inputs, seed)


def _a_run(pack: Sequence[Card], length: int) -> tuple[Card, ...]:
    """The first run that starts at a card of the shuffled pack, if there is one."""
    held = {(card.suit, card.rank): card for card in pack}
    for first in pack:
        places = [(first.suit, first.rank + step) for step in range(length)]
        if all(place in held for place in places):
            return tuple(held[place] for place in places)
    return ()


def _under_way(setup: Setup, held: int, seed: str) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """Play at random until the player in turn has `held` cards. Returns them, and the table's."""
    chance = random.Random(seed)
    match = Match.deal(setup, chance.randrange(10**9))
    while len((view := match.view(match.turn)).hand) > held:
        match = match.play(chance.choice(view.moves))
    return view.hand, tuple(card for zone in view.zones if zone.seat is None for card in zone.cards)


def _too_few(deck: str) -> Refusal:
    message = N_("the deck {name} has too few cards for this game", name=quoted(deck))
    return Refusal(Cause.CARD_COUNT, message)
