"""The questions that Cinquillo answers, with their input checked."""

from __future__ import annotations

from dataclasses import replace

from handscan.scoring.cards import Card
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields, Record
from handscan.scoring.games.cinquillo.advice import best_card
from handscan.scoring.games.cinquillo.rules import (
    Round,
    Rules,
    Standing,
    blockers,
    by_suit,
    needed_before,
    playable,
    score_match,
)
from handscan.scoring.games.cinquillo.values import MatchResult, Plays
from handscan.scoring.messages import Messages
from handscan.scoring.options import TABLE, WHICH_TABLE
from handscan.scoring.results import NoValue

N_ = Messages("rules")


def evaluate(rules: Rules, fields: Fields) -> Plays | NoValue:
    table = fields.cards("table") if fields.has("table") else ()
    hand = _hand(rules, fields)
    found = _plays(rules, hand, table)
    if not found.playable and not fields.has("table"):
        return NoValue(WHICH_TABLE, (N_("On an empty table, this hand must pass."),), TABLE.name)
    best = best_card(found.playable, hand, table, rules) if found.playable else None
    return replace(found, best=best)


def plays(rules: Rules, fields: Fields) -> Plays:
    table = fields.cards("table")
    return _plays(rules, _hand(rules, fields), table)


def match(rules: Rules, fields: Fields) -> MatchResult:
    players = fields.number("players", rules.players)
    rounds: list[Round] = []
    for number, item in enumerate(fields.items("rounds"), 1):
        if rounds and (rounds[-1].ace is not None or not rules.has_points):
            message = N_("Round {number} comes after the end of the match.", number=number)
            raise Refusal(Cause.ILLEGAL_MOVE, message)
        record = Record("rounds", item)
        ace = record.number("ace", range(players)) if record.has("ace") else None
        rounds.append(Round(record.number("out", range(players)), ace))
        record.refuse_unread()
    if rules.has_points:
        return MatchResult(score_match(players, rounds), tuple(rounds))
    return MatchResult(Standing((0,) * players, tuple(one.out for one in rounds)), ())


def _hand(rules: Rules, fields: Fields) -> tuple[Card, ...]:
    return fields.hand(range(1, len(rules.deck()) + 1))


def _plays(rules: Rules, hand: tuple[Card, ...], table: tuple[Card, ...]) -> Plays:
    for card in by_suit(table):
        if missing := tuple(one for one in needed_before(card, rules) if one not in table):
            message = N_(
                "{card} cannot be on the table without {missing}.", card=card, missing=missing
            )
            raise Refusal(Cause.IMPOSSIBLE_TABLE, message)
    legal = playable(hand, table, rules)
    neighbours = tuple(None if card.rank == 5 else needed_before(card, rules)[-1] for card in legal)
    return Plays(legal, neighbours, blockers(hand, table, rules), not table)


QUESTIONS = {ask.__name__: ask for ask in (plays, match)}
