"""The questions that Red7 answers, with their input checked."""

from __future__ import annotations

from handscan.scoring.fields import Fields, check_players
from handscan.scoring.games.red7.rules import (
    FIRST_RULE,
    Rules,
    group,
    highest_first,
    winning_moves,
)
from handscan.scoring.games.red7.values import GroupPoints, Groups, Leaders, Moves


def evaluate(rules: Rules, fields: Fields) -> Moves | Leaders | Groups:
    """Moves for a hand and palettes, leaders for palettes alone, groups for main cards alone."""
    rule = fields.suit("rule") if fields.has("rule") else FIRST_RULE
    if not fields.has("palettes"):
        return Groups(highest_first(fields.cards("hand")), rule)
    if not fields.has("hand"):
        return _leaders(rules, fields, rule)
    return _moves(rules, fields, rule)


def leaders(rules: Rules, fields: Fields) -> Leaders:
    return _leaders(rules, fields, FIRST_RULE)


def moves(rules: Rules, fields: Fields) -> Moves:
    return _moves(rules, fields, fields.suit("rule"))


def score(rules: Rules, fields: Fields) -> GroupPoints:
    rule = fields.suit("rule")
    return GroupPoints(group(fields.cards("palette"), rule), rule)


def _leaders(rules: Rules, fields: Fields, rule: str) -> Leaders:
    sources = fields.items("palettes")
    check_players(rules, len(sources))
    return Leaders(tuple(highest_first(fields.take(source)) for source in sources), rule)


def _moves(rules: Rules, fields: Fields, rule: str) -> Moves:
    hand = fields.hand(range(rules.hand_size + 1))
    before = _leaders(rules, fields, rule)
    return Moves(winning_moves(hand, before.palettes, rule, rules), before, rules, hand)


QUESTIONS = {ask.__name__: ask for ask in (leaders, moves, score)}
