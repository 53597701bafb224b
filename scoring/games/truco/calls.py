"""The calls as people say them, and as advice is told of them."""

from __future__ import annotations

import re
from typing import NamedTuple

from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.games.truco import bets
from handscan.scoring.games.truco.rules import BrazilianRules, Rules
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.spelling import fold

N_ = Messages("truco")

_IN_BRAZIL = {"quiero": N_("I accept"), "no-quiero": N_("I decline")}


def spoken(kind: str, rules: Rules | None = None) -> Message:
    if kind == "mazo":
        return N_("Fold")
    if kind in _IN_BRAZIL and isinstance(rules, BrazilianRules):
        return _IN_BRAZIL[kind]
    return listed([kind.replace("-", " ").capitalize()])


class Called(NamedTuple):
    """The two bets of a hand, and whether each waits for its answer."""

    tantos: tuple[str, ...] = ()
    tantos_wait: bool = False
    truco: tuple[str, ...] = ()
    truco_waits: bool = False
    truco_first: bool = False
    """Whether the envido or flor was opened after a truco."""


def read_calls(text: str, rules: Rules) -> Called:
    """Calls and answers in the order in which they were made: ``envido, real envido, quiero``."""
    tantos = () if isinstance(rules, BrazilianRules) else (*bets.ENVIDO_CALLS, *bets.FLOR_CALLS)
    known = (*tantos, *rules.raises, "quiero", "no-quiero")
    longest_first = "|".join(sorted(known, key=len, reverse=True)).replace("-", "[ -]")
    called, before = Called(), list[str]()
    for said in re.findall(rf"(?:{longest_first})\b|[^\s,;+]+", " ".join(fold(text).split())):
        word = said.replace(" ", "-")
        if word not in known:
            message = N_(
                "{call} is no call of {rules}; choose from {choices}.",
                call=quoted(said),
                rules=rules.cited,
                choices=listed(known),
            )
            raise Refusal(Cause.BAD_INPUT, message)
        following = _after(called, word, rules)
        if following is None:
            message = N_("{call} cannot be said first.", call=word)
            if before:
                message = N_("{call} cannot follow {calls}.", call=word, calls=listed(before))
            raise Refusal(Cause.ILLEGAL_MOVE, message)
        called = following
        before.append(word)
    return called


def _after(called: Called, word: str, rules: Rules) -> Called | None:
    """None if the word is out of order."""
    tantos, truco = called.tantos, called.truco
    if word == "flor" and "flor" not in tantos:
        return called._replace(tantos=(word,), tantos_wait=True)
    if called.tantos_wait and word in bets.raises(tantos):
        return called._replace(tantos=(*tantos, word))
    if called.tantos_wait and tantos != ("flor",):
        return called._replace(tantos_wait=False) if word in ("quiero", "no-quiero") else None
    if called.tantos_wait and (word == "no-quiero" or not called.truco_waits):
        called = called._replace(tantos_wait=False)  # a flor that is given way to, or unopposed
        if word == "no-quiero":
            return called
    if word in bets.ENVIDO_CALLS and not tantos and len(truco) == called.truco_waits:
        return called._replace(tantos=(word,), tantos_wait=True, truco_first=bool(truco))
    if word in rules.raises[len(truco) : len(truco) + 1]:
        return called._replace(tantos_wait=False, truco=(*truco, word), truco_waits=True)
    if word == "quiero" and called.truco_waits:
        return called._replace(tantos_wait=False, truco_waits=False)
    if word == "no-quiero" and called.truco_waits:
        raise Refusal(Cause.ILLEGAL_MOVE, N_("A declined truco ends the hand."))
    return None
