"""A new hand for the viewer: a picture to read, and the cards that lie open beside it."""

from __future__ import annotations

import random
from contextlib import suppress
from typing import Any

from handscan.api.deal import deal
from handscan.api.piles import Picture, Shot, chosen
from handscan.api.score import score
from handscan.scoring.errors import Refusal
from handscan.scoring.game import Game
from handscan.scoring.notation import parse_cards
from handscan.scoring.options import InputKind
from handscan.scoring.registry import INPUTS
from handscan.scoring.rule_sets import RuleSet
from handscan.ui.tableau import HAND, Slot, Tableau
from handscan.vision.load.photo import load_photo

_OPEN_CARDS = 4


def deal_tableau(game: Game, rule_set: RuleSet, family: str | None, deck: str | None) -> Tableau:
    """The hand's cards are dropped here, so only reading the picture can tell what they are."""
    dealt = deal(game.name, rule_set.name, family=family, deck=deck)
    cards_family = dealt.cards[0].family
    beside = {name: [[*parse_cards(text, cards_family)]] for name, text in dealt.inputs.items()}
    taken = set(dealt.cards).union(*(zones[0] for zones in beside.values()))
    stock = [card for card in rule_set.deck(cards_family) if card not in taken]
    random.Random(dealt.seed).shuffle(stock)
    for wanted in rule_set.inputs:
        if wanted.kind != InputKind.CARDS or wanted.name in beside:
            continue
        sizes = [1] * rule_set.players[0] if wanted.repeated else [_OPEN_CARDS]
        trial = beside | {wanted.name: [[stock.pop() for _ in range(size)] for size in sizes]}
        inputs: dict[str, Any] = {
            name: zones if INPUTS[name].repeated else zones[0] for name, zones in trial.items()
        }
        with suppress(Refusal):  # such as piles beside a table
            score(dealt.cards, game=game.name, rules=rule_set.name, **inputs)
            beside = trial

    picture = Picture(load_photo(dealt.image), f"{game.name}-{dealt.seed}.png")
    tableau = Tableau(game, rule_set, dealt=True).with_zone(HAND, (Shot(picture),))
    for name, zones in beside.items():
        for number, cards in enumerate(zones):
            tableau = tableau.with_cards(Slot(name, number), chosen(cards), None)
    return tableau
