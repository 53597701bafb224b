"""The questions that Truco answers, with their input checked."""

from __future__ import annotations

from handscan.scoring.cards import Card
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields, check_players
from handscan.scoring.games.truco import bets
from handscan.scoring.games.truco.odds import Odds
from handscan.scoring.games.truco.rules import (
    DEFAULT_TARGET,
    TARGETS,
    Rules,
    TrickResult,
    Worth,
    hand_winner,
    trick_result,
    worths,
)
from handscan.scoring.games.truco.values import Points, Showdown, Tricks, TrucoValue, hand_value
from handscan.scoring.messages import Messages

N_ = Messages("rules")

_THE_MUESTRA = N_("The muestra")


def evaluate(rules: Rules, fields: Fields) -> TrucoValue:
    hand = fields.hand((3,))
    return hand_value(hand, rules, _muestra(fields), with_flor=not fields.flag("no_flor", False))


def value(rules: Rules, fields: Fields) -> Points:
    return Points(evaluate(rules, fields))


def odds(rules: Rules, fields: Fields) -> Odds:
    found = evaluate(rules, fields).odds
    if found is None:
        message = N_("Under {rules} a hand with flor has no envido.", rules=rules.name)
        raise Refusal(Cause.BAD_INPUT, message)
    return found


def showdown(rules: Rules, fields: Fields) -> Showdown:
    sources = fields.items("hands")
    check_players(rules, len(sources))
    flor = fields.choice("bet", ("envido", "flor")) == "flor"
    muestra = _muestra(fields)
    hands = [
        fields.take(source, (3,), N_("The hand of player {player}", player=player))
        for player, source in enumerate(sources, 1)
    ]
    with_flor = not fields.flag("no_flor", False)
    return Showdown(tuple(hand_value(h, rules, muestra, with_flor=with_flor) for h in hands), flor)


def tricks(rules: Rules, fields: Fields) -> Tricks:
    table = worths(_muestra(fields))
    played: list[tuple[Worth, ...]] = []
    results: list[TrickResult] = []
    for number, source in enumerate(fields.items("tricks"), 1):
        if hand_winner(results) is not None:
            message = N_("Trick {number} comes after the hand was decided.", number=number)
            raise Refusal(Cause.ILLEGAL_MOVE, message)
        sizes = (len(played[0]),) if played else rules.players
        cards = fields.take(source, sizes, N_("Trick {number}", number=number))
        played.append(tuple(table[card] for card in cards))
        results.append(trick_result([card.strength for card in played[-1]]))
    return Tricks(tuple(played), tuple(results), hand_winner(results))


def bet(rules: Rules, fields: Fields) -> bets.Bet:
    calls = fields.choices("calls", bets.CALLS)
    answer = fields.choice("answer", ("quiero", "no-quiero")) if fields.has("answer") else None
    target = fields.number("target", TARGETS, DEFAULT_TARGET)
    scores = fields.numbers("scores", range(target)) if fields.has("scores") else (0, 0)
    if len(scores) != 2:
        message = N_("Give two scores, one for each side, not {count}.", count=len(scores))
        raise Refusal(Cause.BAD_INPUT, message)
    return bets.settle(calls, None if answer is None else answer == "quiero", scores, target)


def fold(rules: Rules, fields: Fields) -> bets.Fold:
    accepted = fields.number("accepted", range(len(bets.TRUCO_CALLS) + 1))
    return bets.fold(accepted, fields.flag("envido_open"))


def _muestra(fields: Fields) -> Card | None:
    return fields.turned_up("muestra", _THE_MUESTRA)


QUESTIONS = {ask.__name__: ask for ask in (value, odds, showdown, tricks, bet, fold)}
