"""The games as the pages need them: the registry's facts, with names for people."""

from __future__ import annotations

from functools import cache

from handscan.api.requests.request import Request
from handscan.present.cards import card_name, card_tag
from handscan.present.language import translate
from handscan.scoring.cards import FAMILIES, Family, full_deck, jokers
from handscan.scoring.game import Game
from handscan.scoring.options import PILES, Input, Use
from handscan.scoring.registry import GAMES
from handscan.scoring.results import Json, codes
from handscan.scoring.rule_sets import RuleSet

_RULES_FACTS = ("copies", "jokers", "hand_size", "most_cards", "scores_pile", "lays_melds")
_KEEPER_FACTS = ("form", "sides", "start", "taps", "round_total", "extras", "lowest_wins")


def games(request: Request) -> Json:
    return describe_games(request.language)


@cache
def describe_games(language: str) -> Json:
    return {
        "games": [_game(game, language) for game in GAMES.values()],
        "families": {family: _family(family, language) for family in Family},
    }


def _family(family: Family, language: str) -> Json:
    kind, cards = FAMILIES[family], full_deck(family) + jokers(family)
    return {
        "title": translate(kind.title, language),
        "suits": {
            suit: translate(name, language).capitalize() for suit, name in kind.suits.items()
        },
        "names": {str(card): card_name(card, language) for card in cards},
        "tags": {str(card): card_tag(card, language) for card in cards},
    }


def _game(game: Game, language: str) -> Json:
    rule_sets = game.rule_sets_in(language[:2])
    return {
        "name": game.name,
        "title": translate(game.called(rule_sets[0]), language),
        "rule_sets": [_rule_set(game, rules, language) for rules in rule_sets],
    }


def _rule_set(game: Game, rules: RuleSet, language: str) -> Json:
    def options(use: Use) -> list[Json]:
        declared = rules.options_for(use).values()
        return [_input(one, language) for one in declared if len(one.choices) != 1]

    def tally() -> Json:
        keeper = game.keeper(rules)
        return {
            "title": translate(game.called(rules), language),
            "options": options("tally"),
            **{name: getattr(keeper, name) for name in _KEEPER_FACTS},
        }

    return {
        "name": rules.name,
        "title": translate(rules.label, language),
        "heading": translate(game.heading(rules), language),
        **{name: getattr(rules, name) for name in _RULES_FACTS},
        "follows": game.follows,
        "decks": {family: codes(rules.playable(family)) for family in rules.families},
        "prompts": [
            {"label": translate(prompt.label, language), "inputs": dict(prompt.inputs)}
            for prompt in rules.prompts
        ],
        "inputs": [_input(one, language) for one in rules.inputs],
        "play": game.play and {"players": rules.players, "options": options("play")},
        "tally": tally() if game.keeps_score else None,
    }


def _input(one: Input, language: str) -> Json:
    return one.to_json() | {
        "label": translate(one.label, language),
        "help": translate(one.help, language),
        "choices": [(value, translate(label, language)) for value, label in one.choices],
        "default": one.default,
        "offered": one.offered,
        "most": one.allowed[-1] if len(one.allowed) > len(one.offered) else None,
        "players": one.players,
        "needs": one.needs,
        "after_hand": one == PILES,  # the hand is the first pile, but no palette
    }
