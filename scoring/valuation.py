"""The value of some cards: settles the deck and the rule set, checks the inputs, asks the game."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.fields import Fields, ReadCards, not_turned_up
from handscan.scoring.game import Game
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.notation import (
    CardsLike,
    clubs_or_copas,
    family_named,
    in_family,
    maybe_copas,
    one_or_many,
    only_family,
    spell,
)
from handscan.scoring.options import InputKind
from handscan.scoring.registry import GAMES, INPUTS, check_family, default_game, find_rules
from handscan.scoring.results import HandResult, Seen
from handscan.scoring.rule_sets import RuleSet
from handscan.scoring.spelling import Spelling, spelling_of

N_ = Messages("rules")

_MAIN = ""

_Zones = Mapping[str, Sequence[Sequence[Spelling]]]
"""By the name of an input, or `_MAIN`, the cards of each time that it was given."""


class Valued(NamedTuple):
    game: str
    rules: str
    family: Family
    cards: tuple[Card, ...]
    value: HandResult


def value_cards(
    cards: CardsLike | None,
    *,
    game: str | None = None,
    rules: str | None = None,
    family: Family | str | None = None,
    inputs: Mapping[str, Any] | None = None,
    language: str | None = None,
    seen: Seen | None = None,
) -> Valued:
    """What `handscan.score` answers. Raises `Refusal`.

    `language` is that of the person who typed the cards, and None for a program's codes. `seen`
    is given if the main cards were photographed.
    """
    values = _given(inputs or {})
    named = game is not None or rules is not None
    deck = in_use = None if family is None else family_named(family)
    if named:
        usual = find_rules(game, rules, family, given=values)[1]
        _check_first(usual, values)
        in_use = deck or (usual.families[0] if usual.has_usual_deck else None)
    zones = {} if cards is None else {_MAIN: [spell(cards, in_use)]}
    for name, value in values.items():
        if INPUTS[name].holds_cards:
            typed = value if INPUTS[name].repeated else (value,)
            zones[name] = [spell(one, in_use) for one in typed]
    spellings = [one for lists in zones.values() for zone in lists for one in zone]
    main = zones.get(_MAIN, [[]])[0]

    if in_use is None:
        deck = only_family(spellings) if named else _deck_for_no_game(main, spellings, values)
    choose = partial(find_rules, game, rules, given=values, held=len(main))
    found, rule_set = choose(deck)
    if deck is None:
        deck = _likeliest_deck(choose, rule_set, spellings)
        found, rule_set = choose(deck)
    check_family(found, rule_set, deck)
    _check_first(rule_set, values)
    _check_inputs(values, rule_set)
    whole = rule_set.lays_melds and values  # a side may have laid nothing
    if cards is None and not whole and not any(INPUTS[name].repeated for name in values):
        raise Refusal(Cause.CARD_COUNT, N_("No cards were given."))

    evaluate = partial(_evaluate, found, rule_set, deck, values, seen)
    try:
        if doubtful := maybe_copas(spellings, deck, language):
            _check_copas(evaluate, zones, doubtful)
        value = evaluate(zones)
    except Refusal as refusal:
        if refusal.cause == Cause.CARD_COUNT and main and not named and not values:
            raise Refusal(Cause.CARD_COUNT, choose_a_game(len(main))) from None
        raise
    return Valued(found.name, rule_set.name, deck, in_family(main, deck), value)


def choose_a_game(count: int) -> Message:
    """What is said of cards that are no hand of their deck's default game."""
    return N_.plural(
        "{n} card fits no usual hand. Choose a game to score it.",
        "{n} cards fit no usual hand. Choose a game to score them.",
        count,
    )


def _evaluate(
    game: Game,
    rules: RuleSet,
    deck: Family,
    values: Mapping[str, Any],
    seen: Seen | None,
    zones: _Zones,
) -> HandResult:
    fields = dict(values)
    for name, lists in zones.items():
        read = [ReadCards(in_family(zone, deck)) for zone in lists]
        if name == _MAIN:
            fields["laid" if rules.lays_melds else "hand"] = read[0]
        else:
            fields[name] = read if INPUTS[name].repeated else read[0]
    return game.evaluate(rules, Fields(fields, rules, deck, seen))


def _check_copas(
    evaluate: Callable[[_Zones], HandResult], zones: _Zones, doubtful: Sequence[Spelling]
) -> None:
    """Refuse a ``c`` if reading it as hearts gives an answer, and another than clubs do."""
    clubs = in_family(doubtful, Family.FRENCH)
    hearts = {card: Card(card.family, card.rank, "h") for card in clubs}

    def as_hearts(one: Spelling) -> Spelling:
        return spelling_of(hearts[one.readings[Family.FRENCH]]) if one in doubtful else one

    other = {name: [[*map(as_hearts, zone)] for zone in lists] for name, lists in zones.items()}
    answers = []
    for reading in (other, zones):
        with suppress(Refusal):
            answers.append(_gist(evaluate(reading).to_json()))
        if not answers:
            return
    if answers != answers[:1] * 2:
        raise clubs_or_copas(doubtful)


def _gist(answer: object) -> object:
    """An answer with hearts and clubs written alike, and so with its cards in no order."""
    if isinstance(answer, dict):
        return {name: _gist(value) for name, value in answer.items()}
    if isinstance(answer, list):
        items = [_gist(item) for item in answer]
        return items if all(isinstance(item, int) for item in items) else sorted(items, key=str)
    return re.sub(r"^(\d+|[AJQK])h$", r"\1c", answer) if isinstance(answer, str) else answer


def check_input_names(names: Iterable[str]) -> None:
    for name in names:
        if name not in INPUTS:
            message = N_(
                "No game takes {name}; choose from {choices}.",
                name=quoted(name),
                choices=listed(INPUTS),
            )
            raise Refusal(Cause.BAD_INPUT, message)


def _given(inputs: Mapping[str, Any]) -> dict[str, Any]:
    """The inputs that were really given, the repeated ones as lists."""
    check_input_names(inputs)
    given = {}
    for name, value in inputs.items():
        if value is None or value is False:
            continue
        if INPUTS[name].kind == InputKind.NUMBERS and isinstance(value, str):
            words = re.findall(r"[^\s,;]+", value)
            value = [int(word) if re.fullmatch("[0-9]{1,9}", word) else word for word in words]
        if INPUTS[name].repeated or INPUTS[name].kind == InputKind.NUMBERS:
            value = list(one_or_many(value))
            if not value:
                continue
            if all(isinstance(item, Card) for item in value):  # one pile, not one for each card
                value = [value]
        given[name] = value
    return given


def _deck_for_no_game(
    main: Sequence[Spelling], spellings: Sequence[Spelling], given: Collection[str]
) -> Family:
    """The one deck that reads every card. A Truco hand that also fits Red7 is Spanish."""
    spanish = all(Family.SPANISH in one.readings for one in spellings)
    french = all(Family.FRENCH in one.readings for one in spellings)
    if spanish and not french:
        rule_sets = default_game(Family.SPANISH).rule_sets
        takes_all = any(all(map(rules.takes, given)) for rules in rule_sets)
        if takes_all and len(main) == rule_sets[0].hand_size:
            return Family.SPANISH
    return only_family(spellings)


def _likeliest_deck(
    choose: Callable[[Family], tuple[Game, RuleSet]], usual: RuleSet, spellings: list[Spelling]
) -> Family:
    """Of the decks that have a rule set, the one that reads most cards; the usual one if equal."""
    for deck in usual.families:
        if all(one.points_to(deck) for one in spellings):
            return deck
    decks = (deck for deck in (*usual.families, *Family) if deck in choose(deck)[1].families)
    return max(decks, key=lambda deck: sum(deck in one.readings for one in spellings))


def _check_first(rules: RuleSet, given: Collection[str]) -> None:
    for one in rules.lacking(given):
        if one.asked_first:
            raise not_turned_up(rules, one.name)


def _check_inputs(given: Iterable[str], rules: RuleSet) -> None:
    for name in given:
        if not rules.takes(name):
            takers = (
                game.heading(one)
                for game in GAMES.values()
                for one in game.rule_sets
                if one.takes(name)
            )
            message = N_(
                "The rule set {rules} takes no {name}; that is for {takers}.",
                rules=rules.cited,
                name=N_("“{title}”", title=INPUTS[name].label),
                takers=listed(takers),
            )
            raise Refusal(Cause.BAD_INPUT, message)
