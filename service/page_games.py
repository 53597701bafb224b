"""The games as the pages need them: the registry's facts, with names for people."""

from __future__ import annotations

from functools import cache

from handscan.matches.tallies.games import keeper_for
from handscan.present.cards import card_name
from handscan.present.language import translate
from handscan.scoring.cards import SUITS, Card, Family, full_deck
from handscan.scoring.game import Game, Input, Json, RuleSet, codes
from handscan.scoring.games.escova.rules import SEVENS
from handscan.scoring.messages import Messages
from handscan.scoring.registry import ALIASES, GAMES, default_game

N_ = Messages("service")

_FAMILIES = {
    Family.SPANISH: (N_("Spanish deck"), (N_("Coins"), N_("Cups"), N_("Swords"), N_("Batons"))),
    Family.FRENCH: (N_("French deck"), (N_("Spades"), N_("Hearts"), N_("Diamonds"), N_("Clubs"))),
    Family.RED7: (
        N_("Red7 deck"),
        (
            N_("Red"),
            N_("Orange"),
            N_("Yellow"),
            N_("Green"),
            N_("Blue"),
            N_("Indigo"),
            N_("Violet"),
        ),
    ),
}
_RULE_SETS = {
    "flor-cap-33": N_("Flor up to 33"),
    "argentino": N_("Argentine"),
    "uruguayo": N_("Uruguayan, with muestra"),
    "oro-48": N_("Oro, 48 cards"),
    "classic-40": N_("Classic, 40 cards"),
    "single-deck": N_("One deck"),
    "two-deck": N_("Two decks"),
    "duel": N_("Duel"),
    "basic": N_("Basic"),
    "advanced": N_("Advanced"),
}


@cache
def describe_games(language: str) -> Json:
    return {
        "games": [_game(game, language) for game in GAMES.values()],
        "families": {family: _family(family, language) for family in Family},
    }


def _family(family: Family, language: str) -> Json:
    title, suits = _FAMILIES[family]
    jokers = () if family == Family.RED7 else (Card.joker(family),)
    return {
        "title": translate(title, language),
        "suits": {
            letter: translate(name, language)
            for letter, name in zip(SUITS[family], suits, strict=True)
        },
        "names": {str(card): card_name(card, language) for card in full_deck(family) + jokers},
    }


def _game(game: Game, language: str) -> Json:
    return {
        "name": game.name,
        "title": game.title,
        "default_for": [family for family in Family if default_game(family) is game],
        "rule_sets": [_rule_set(game, rules, language) for rules in game.rule_sets],
    }


def _rule_set(game: Game, rules: RuleSet, language: str) -> Json:
    keeper, named = keeper_for(rules), _RULE_SETS.get(rules.name)
    title = translate(named, language) if named else rules.name.capitalize()
    return {
        "name": rules.name,
        "title": title,
        "copies": rules.copies,
        "decks": {family: codes(rules.deck(family)) for family in rules.families},
        "inputs": [_input(one, language) for one in rules.inputs],
        "tally": {
            "title": title if rules.name in ALIASES or keeper.form == "lives" else game.title,
            "form": keeper.form,
            "sides": keeper.sides,
            "targets": keeper.targets,
            "any_target": keeper.any_target,
            "target": keeper.target,
            "start": keeper.start,
            "sevens": SEVENS in rules.inputs and translate(SEVENS.label, language),
        },
    }


def _input(one: Input, language: str) -> Json:
    return one.to_json() | {
        "label": translate(one.label, language),
        "help": translate(one.help, language),
        "choices": [(value, translate(label, language)) for value, label in one.choices],
    }
