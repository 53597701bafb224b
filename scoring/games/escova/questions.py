"""The questions that Escova answers, with their input checked."""

from __future__ import annotations

from collections.abc import Sequence

from handscan.scoring.cards import Card
from handscan.scoring.counting import sole_winner
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import POINTS, Fields, check_players
from handscan.scoring.games.escova import rules as escova
from handscan.scoring.games.escova.piles import PilePoints, score_piles
from handscan.scoring.games.escova.rules import Rules
from handscan.scoring.games.escova.values import Captures, MatchResult
from handscan.scoring.messages import Messages
from handscan.scoring.options import TABLE, WHICH_TABLE
from handscan.scoring.results import NoValue

N_ = Messages("rules")


def evaluate(rules: Rules, fields: Fields) -> Captures | PilePoints | NoValue:
    """Captures if there is a table; otherwise points, the main cards being the first pile."""
    piles = fields.items("piles") if fields.has("piles") else ()
    if not fields.has("table"):
        points = _score(rules, fields, fields.piles())
        few = not piles and 1 <= len(points.piles[0]) <= rules.hand_size
        if few and not fields.has("sweeps"):  # likelier a hand than a pile
            reason = N_("What this hand can capture depends on the cards on the table.")
            return NoValue(WHICH_TABLE, (reason,), TABLE.name)
        return points
    swept = fields.has("sweeps") and any(fields.numbers("sweeps", POINTS))
    if piles or swept or fields.flag("sevens", False):
        message = N_("Give a table for captures, or piles, sweeps and sevens for points; not both.")
        raise Refusal(Cause.BAD_INPUT, message)
    return captures(rules, fields)


def captures(rules: Rules, fields: Fields) -> Captures:
    hand, table = fields.hand(range(1, rules.hand_size + 1)), fields.cards("table")
    return Captures(
        escova.captures(hand, table, rules),
        escova.discards(hand, table, rules),
        rules.matches_count,
    )


def score(rules: Rules, fields: Fields) -> PilePoints:
    return _score(rules, fields, fields.items("piles"))


def match(rules: Rules, fields: Fields) -> MatchResult:
    scores = fields.numbers("scores", POINTS)
    check_players(rules, len(scores))
    target = fields.number("target", POINTS[1:], rules.target)
    return MatchResult(scores, target, sole_winner(scores, target))


def check_sweeps(piles: Sequence[Sequence[Card]], sweeps: Sequence[int], rules: Rules) -> None:
    for pile, claimed in zip(piles, sweeps, strict=True):
        if 2 * claimed > len(pile):
            message = N_.plural(
                "A sweep takes at least two cards, so a pile of {cards} cannot hold {n} sweep.",
                "A sweep takes at least two cards, so a pile of {cards} cannot hold {n} sweeps.",
                claimed,
                cards=len(pile),
            )
            raise Refusal(Cause.BAD_INPUT, message)
    if sum(sweeps) > rules.most_sweeps:
        message = N_("A round has at most {most} sweeps.", most=rules.most_sweeps)
        raise Refusal(Cause.BAD_INPUT, message)


def _score(rules: Rules, fields: Fields, sources: Sequence[object]) -> PilePoints:
    if len(sources) != 1:
        check_players(rules, len(sources))
    piles = [fields.take(source) for source in sources]
    sweeps = fields.numbers("sweeps", POINTS) if fields.has("sweeps") else (0,) * len(piles)
    if len(sweeps) != len(piles):
        message = N_(
            "Give one number of sweeps for each pile: {piles}, not {sweeps}.",
            piles=len(piles),
            sweeps=len(sweeps),
        )
        raise Refusal(Cause.BAD_INPUT, message)
    check_sweeps(piles, sweeps, rules)
    return score_piles(piles, sweeps, rules, fields.flag("sevens", False), fields.family)


QUESTIONS = {ask.__name__: ask for ask in (captures, score, match)}
