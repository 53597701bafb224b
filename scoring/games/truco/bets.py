"""What the calls of Truco pay: truco, envido, flor, and folding."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import Json, Result

N_ = Messages("rules")

TRUCO_CALLS = ("truco", "retruco", "vale-cuatro")
ENVIDO_CALLS = ("envido", "real-envido", "falta-envido")
FLOR_CALLS = ("flor", "contraflor", "contraflor-al-resto")
CALLS = TRUCO_CALLS + ENVIDO_CALLS + FLOR_CALLS
FALTAS = ("falta-envido", "contraflor-al-resto")
"""The calls that are played for what the leading side still needs."""

_MAY_FOLLOW = {
    None: ("truco", *ENVIDO_CALLS, "flor"),
    "truco": ("retruco",),
    "retruco": ("vale-cuatro",),
    "envido": ENVIDO_CALLS,
    "real-envido": ("falta-envido",),
    "flor": FLOR_CALLS,
    "contraflor": ("contraflor-al-resto",),
}
_ENVIDO_ADDS = {"envido": 2, "real-envido": 3}
FLOR, _FLOR_GIVEN_WAY, _CONTRAFLOR = 3, 4, 6


@dataclass(frozen=True, slots=True)
class Bet(Result):
    points: int
    reason: Message

    @classmethod
    def answered(cls, points: int, calls: Sequence[str], accepted: bool, sum_: object) -> Bet:
        if accepted:
            return cls(points, N_("{calls}, accepted: {sum}", calls=listed(calls), sum=sum_))
        return cls(points, N_("{calls}, declined: {sum}", calls=listed(calls), sum=sum_))

    def to_json(self) -> Json:
        return {"points": self.points}

    def explain(self) -> tuple[Message, ...]:
        return (self.reason,)


def settle(calls: Sequence[str], accepted: bool | None, scores: Sequence[int], target: int) -> Bet:
    """The points of one chain of calls. `accepted` is None for a flor that nobody opposes."""
    check_order(calls, _MAY_FOLLOW)
    last, chain = calls[-1], listed(calls)
    if accepted is None:
        if set(calls) != {"flor"}:
            raise unanswered(last)
        points = FLOR * len(calls)
        return Bet(points, N_("{calls}, unopposed: {points}", calls=chain, points=points))
    if calls.count("flor") > 1 or (last == "flor" and accepted):
        message = N_("An opponent with flor gives way, or raises to contraflor.")
        raise Refusal(Cause.ILLEGAL_MOVE, message)

    if accepted and last in FALTAS:
        points = target - max(scores)
        sum_ = N_(
            "the falta, {target} - {leader} = {points}",
            target=target,
            leader=max(scores),
            points=points,
        )
    else:
        terms = _terms(calls, accepted)
        points = sum(terms)
        sum_ = listed((listed(terms, " + "), points), " = ") if terms[1:] else listed(terms)
    return Bet.answered(points, calls, accepted, sum_)


def _terms(calls: Sequence[str], accepted: bool) -> list[int]:
    standing = calls if accepted else calls[:-1]
    if calls[0] in TRUCO_CALLS:
        return [1 + len(standing)]
    if calls[0] in ENVIDO_CALLS:
        return [_ENVIDO_ADDS[call] for call in standing] or [1]
    return [_CONTRAFLOR if "contraflor" in standing else _FLOR_GIVEN_WAY]


def raises(calls: Sequence[str]) -> tuple[str, ...]:
    """The calls with which the other side may raise an envido or a flor."""
    following = _MAY_FOLLOW.get(calls[-1], ())
    return tuple(call for call in following if call != "flor" and calls.count(call) < 2)


def unanswered(call: str) -> Refusal:
    return Refusal(Cause.BAD_INPUT, N_("{call} needs an answer: quiero or no-quiero.", call=call))


def check_order(calls: Sequence[str], may_follow: Mapping[str | None, Sequence[str]]) -> None:
    if not calls:
        raise Refusal(Cause.BAD_INPUT, N_("A bet needs at least one call."))
    for index, call in enumerate(calls):
        before = calls[index - 1] if index else None
        if call in may_follow.get(before, ()) and calls[:index].count(call) < 2:
            continue
        if before is None:
            raise Refusal(Cause.ILLEGAL_MOVE, N_("{call} cannot open a bet.", call=call))
        message = N_("{call} cannot follow {calls}.", call=call, calls=listed(calls[:index]))
        raise Refusal(Cause.ILLEGAL_MOVE, message)


@dataclass(frozen=True, slots=True)
class Fold(Result):
    """What the other side gets when one goes *al mazo*."""

    envido: int
    truco: int

    def to_json(self) -> Json:
        return {"envido": self.envido, "truco": self.truco}

    def explain(self) -> tuple[Message, ...]:
        return (
            N_(
                "{truco} for the hand + {envido} for the envido = {total} to the other side",
                truco=self.truco,
                envido=self.envido,
                total=self.truco + self.envido,
            ),
        )


def fold(accepted: int, envido_open: bool) -> Fold:
    """The price of folding after `accepted` truco calls."""
    if accepted and envido_open:
        message = N_("The envido cannot still be open once a truco is accepted.")
        raise Refusal(Cause.BAD_INPUT, message)
    return Fold(int(envido_open), 1 + accepted)
