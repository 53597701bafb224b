"""The calls as people say them, and as advice is told of them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.games.truco import bets
from handscan.scoring.games.truco.rules import BrazilianRules, Rules
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.spelling import fold

N_ = Messages("truco")

_IN_BRAZIL = {"quiero": N_("I accept"), "no-quiero": N_("I decline")}


# As people say them, in lower case and without accents or hyphens.
_SAYINGS = {
    "quiero": "quiero|si quiero|lo quiero|si|quero|aceito|aceitar|cai dentro|cai|desce|sim|"
    "i accept|accept|yes",
    "no-quiero": "no quiero|no se quiere|no|con flor me achico|me achico|nao quero|nao aceito|nao|"
    "corro|correr|fujo|i decline|decline",
    "mazo": "(me voy |voy |irse |ir )?al mazo|mazo|me voy|(vou )?(pro|para o) baralho|desisto|"
    "desistir|i fold|fold",
    "truco": "truco|trucar",
    "retruco": "(quiero )?re ?truco",
    "vale-cuatro": "(quiero )?vale ?(cuatro|quatro|four|4)",
    "envido": "envido",
    "real-envido": "real ?envido|real",
    "falta-envido": "(la )?falta ?envido|(la )?falta",
    "flor": "flor",
    "contraflor-al-resto": "contra ?flor al resto|al resto",
    "contraflor": "contra ?flor",
    "seis": "(vale )?seis|vale 6|meio pau",
    "nove": "(vale )?nove|vale 9",
    "dez": "(vale )?dez|vale 10",
    "doze": "(vale )?doze|vale 12",
    "me": "me|my|i|yo|mi|eu|meu",
    "rival": "(el |the |o )?(rival|opponent|oponente|adversario|contrario|otro|outro)|"
    "them|they|he|she|el|ella|ellos|ellas|ele|ela|eles|elas",
}
_MOST_WORDS = 4


def spoken(kind: str, rules: Rules | None = None) -> Message:
    if kind == "mazo":
        return N_("Fold")
    if kind in _IN_BRAZIL and isinstance(rules, BrazilianRules):
        return _IN_BRAZIL[kind]
    return listed([kind.replace("-", " ").capitalize()])


def in_sentence(kind: str, rules: Rules | None = None) -> Message:
    """As `spoken`, without its capital."""
    if kind in _IN_BRAZIL and isinstance(rules, BrazilianRules):
        return N_("accept") if kind == "quiero" else N_("decline")
    return listed([kind.replace("-", " ")])


def understood(text: str) -> str:
    """The kind of move, or ``me`` or ``rival``, that some words mean; or else the words."""
    said = " ".join(re.findall(r"[^\s¡!¿?.:-]+", fold(text)))
    return next((kind for kind, ways in _SAYINGS.items() if re.fullmatch(ways, said)), text)


def _heard(text: str) -> Iterator[str]:
    """What each saying of a text means, the longest saying first."""
    for phrase in re.split("[,;+]", text):
        words = re.findall(r"[^\s¡!¿?.:]+", phrase)
        while words:
            for count in range(min(len(words), _MOST_WORDS), 0, -1):
                if (kind := understood(" ".join(words[:count]))) in _SAYINGS:
                    break
            yield kind
            del words[:count]


class Called(NamedTuple):
    """The two bets of a hand, and whether each waits for its answer."""

    tantos: tuple[str, ...] = ()
    tantos_wait: bool = False
    truco: tuple[str, ...] = ()
    truco_waits: bool = False
    truco_first: bool = False
    """Whether the envido or flor was opened after a truco."""
    accepted: tuple[int, ...] = ()
    """How many truco calls had been made at each *quiero*."""
    tantos_answer: str | None = None
    plays_last_hand: bool = False
    opened: tuple[bool | None, bool | None] = (None, None)
    """Whether the player opened the envido or flor, and the truco, where that was said."""


def read_calls(text: str, rules: Rules) -> Called:
    """Calls and answers in the order in which they were made: ``envido, real envido, quiero``."""
    tantos = () if isinstance(rules, BrazilianRules) else (*bets.ENVIDO_CALLS, *bets.FLOR_CALLS)
    known = (*tantos, *rules.raises, "quiero", "no-quiero")
    called, before, is_mine = Called(), list[str](), None
    for word in _heard(text):
        if word in ("me", "rival"):
            is_mine = word == "me"
            continue
        if word not in known:
            message = N_(
                "{call} is no call of {rules}; choose from {choices}.",
                call=quoted(word),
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
        called, is_mine = _spoken_by(following, word, is_mine, rules), None
        before.append(word)
    return called


def _spoken_by(called: Called, word: str, is_mine: bool | None, rules: Rules) -> Called:
    """The sides call in turn, so one call's speaker tells who opened its bet."""
    if is_mine is None or word in ("quiero", "no-quiero"):
        return called
    opened, bet = list(called.opened), word in rules.raises
    opener = is_mine == bool(len(called.truco if bet else called.tantos) % 2)
    if word != "flor" and opened[bet] not in (None, opener):
        message = N_("{call} is the other side's to say.", call=word)
        raise Refusal(Cause.ILLEGAL_MOVE, message)
    opened[bet] = opener
    return called._replace(opened=(opened[0], opened[1]))


def _after(called: Called, word: str, rules: Rules) -> Called | None:
    """None if the word is out of order."""
    tantos, truco = called.tantos, called.truco
    if word == "quiero" and rules.last_hand and called == Called():
        return Called(plays_last_hand=True)
    if word == "flor" and "flor" not in tantos:
        return called._replace(tantos=(word,), tantos_wait=True)
    if called.tantos_wait and word in bets.raises(tantos):
        return called._replace(tantos=(*tantos, word))
    if called.tantos_wait and tantos != ("flor",):
        answered = called._replace(tantos_wait=False, tantos_answer=word)
        return answered if word in ("quiero", "no-quiero") else None
    if called.tantos_wait and (word == "no-quiero" or not called.truco_waits):
        called = called._replace(tantos_wait=False)  # a flor that is given way to, or unopposed
        if word == "no-quiero":
            return called
    if word in bets.ENVIDO_CALLS and not tantos and len(truco) == called.truco_waits:
        return called._replace(tantos=(word,), tantos_wait=True, truco_first=bool(truco))
    if word in rules.raises[len(truco) : len(truco) + 1]:
        return called._replace(tantos_wait=False, truco=(*truco, word), truco_waits=True)
    if word == "quiero" and called.truco_waits:
        return called._replace(
            tantos_wait=False, truco_waits=False, accepted=(*called.accepted, len(truco))
        )
    if word == "no-quiero" and called.truco_waits:
        raise Refusal(Cause.ILLEGAL_MOVE, N_("A declined truco ends the hand."))
    return None
