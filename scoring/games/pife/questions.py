"""The questions that Pife answers, with their input checked."""

from __future__ import annotations

from handscan.scoring.cards import Card
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields, check_players
from handscan.scoring.games.pife import melds
from handscan.scoring.games.pife.rules import (
    LIVES_LOST,
    STARTING_LIVES,
    Rules,
    lose_lives,
    wild_card,
)
from handscan.scoring.games.pife.values import LivesResult, Meld, Outs, PifeValue
from handscan.scoring.messages import Messages

N_ = Messages("rules")


def evaluate(rules: Rules, fields: Fields) -> PifeValue:
    hand, vira = fields.hand((9, 10)), _vira(fields)
    draws = _outs(hand, rules, vira) if len(hand) == 9 else None
    return PifeValue(melds.best_partitions(hand, wild_card(vira)), wild_card(vira), draws)


def meld(rules: Rules, fields: Fields) -> Meld:
    cards, wild = fields.cards("cards"), wild_card(_vira(fields))
    return Meld(tuple(sorted(cards)), wild, melds.is_meld(cards, wild))


def value(rules: Rules, fields: Fields) -> PifeValue:
    hand, wild = fields.hand((9, 10)), wild_card(_vira(fields))
    return PifeValue(melds.best_partitions(hand, wild), wild, None)


def outs(rules: Rules, fields: Fields) -> Outs:
    return _outs(fields.hand((9,)), rules, _vira(fields))


def lives(rules: Rules, fields: Fields) -> LivesResult:
    if not rules.has_lives:
        message = N_("The rule set {rules} is played without lives.", rules=rules.cited)
        raise Refusal(Cause.BAD_INPUT, message)
    before = fields.numbers("lives", range(STARTING_LIVES + 1))
    check_players(rules, len(before))
    out = fields.number("out", range(len(before)))
    went_out_with = fields.number("with", tuple(LIVES_LOST))
    if not before[out]:
        message = N_("Player {player} has no lives left, and cannot go out.", player=out + 1)
        raise Refusal(Cause.ILLEGAL_MOVE, message)
    if sum(before) == before[out]:
        message = N_("The match is over: only player {player} has lives.", player=out + 1)
        raise Refusal(Cause.ILLEGAL_MOVE, message)
    return LivesResult(before, lose_lives(before, out, went_out_with))


def _vira(fields: Fields) -> Card | None:
    return fields.turned_up("vira", N_("The vira"))


def _outs(hand: tuple[Card, ...], rules: Rules, vira: Card | None) -> Outs:
    found = melds.outs(hand, rules, vira)
    return Outs(tuple(found), tuple(card for card, count in found.items() if count == 10))


QUESTIONS = {ask.__name__: ask for ask in (meld, value, outs, lives)}
