"""The questions that Tute and Guiñote answer, with their input checked."""

from __future__ import annotations

from handscan.scoring.fields import Fields
from handscan.scoring.games.tute.rules import CANTES, LAST, RIVAL_CANTES
from handscan.scoring.games.tute.values import TutePoints
from handscan.scoring.messages import Messages
from handscan.scoring.results import NoValue
from handscan.scoring.spelling import fold
from handscan.scoring.tricks.questions import one_or_two_piles, read_cantes, trick, typed_cantes
from handscan.scoring.tricks.rules import TrickRules
from handscan.scoring.tricks.values import card_terms, odd_piles, pile_line

N_ = Messages("rules")

_SIDES = dict.fromkeys(("0", "me", "us", "yo", "nosotros", "eu", "nos"), 0)
_SIDES |= dict.fromkeys(("1", "rival", "them", "ellos", "eles"), 1)


def evaluate(rules: TrickRules, fields: Fields) -> TutePoints | NoValue:
    """The main cards are the first pile."""
    piles = one_or_two_piles(fields, fields.piles())
    sung = [
        fields.value(one.name) if fields.has(one.name) else () for one in (CANTES, RIVAL_CANTES)
    ]
    cantes = read_cantes([typed_cantes(side) for side in sung])
    if not fields.has(LAST.name):
        lines = [
            pile_line(number, card_terms(rules, pile), rules.points(pile))
            for number, pile in enumerate(piles)
        ]
        reason = N_(
            "The last trick adds {points}, and may decide the deal.", points=rules.last_trick
        )
        heading = N_("Who took the last trick?")
        return NoValue(heading, (reason, *lines), LAST.name, odd_piles(piles))
    last = _SIDES.get(fold(str(fields.value(LAST.name)).strip()))
    if last is None:
        last = _SIDES[fields.choice(LAST.name, dict(LAST.choices))]
    return TutePoints(rules, piles, last, cantes)


def score(rules: TrickRules, fields: Fields) -> TutePoints:
    piles = one_or_two_piles(fields, fields.items("piles"))
    cantes = read_cantes(fields.items("cantes") if fields.has("cantes") else ())
    return TutePoints(rules, piles, fields.number("last", (0, 1)), cantes)


QUESTIONS = {ask.__name__: ask for ask in (score, trick)}
