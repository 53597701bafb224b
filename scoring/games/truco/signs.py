"""Señas: the faces that partners make to show each other their best cards and their envido.

Each player's signs are given for them, truly, and follow the cards that they still hold.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from handscan.scoring.games.truco.brazil import NICKNAMES as MANILHAS
from handscan.scoring.games.truco.ranks import NICKNAMES
from handscan.scoring.games.truco.rules import RULE_SETS, BrazilianRules, Rules
from handscan.scoring.games.truco.values import TrucoValue
from handscan.scoring.messages import Message, Messages, listed

N_ = Messages("truco")

BLIND, FLOR, ENVIDO, HIGH_ENVIDO = "blind", "flor", "envido", "high-envido"


class Sign(NamedTuple):
    gesture: Message
    meaning: Message
    strength: int = 0
    """That of the card which it shows, if it shows one."""


_BROWS, _WINK, _LIP = N_("raised brows"), N_("a wink"), N_("a bitten lip")
_RIGHT, _LEFT = N_("mouth to the right"), N_("mouth to the left")
_KISS, _OPEN, _TONGUE = N_("a kiss"), N_("an open mouth"), N_("the tip of the tongue")
_THREE, _TWO = N_("a 3"), N_("a 2")
_BLIND = {BLIND: Sign(N_("closed eyes"), N_("no good card"))}

_ARGENTINE = {
    "ancho-espada": Sign(_BROWS, NICKNAMES[14], 14),
    "ancho-basto": Sign(_WINK, NICKNAMES[13], 13),
    "siete-espada": Sign(_RIGHT, NICKNAMES[12], 12),
    "siete-oro": Sign(_LEFT, NICKNAMES[11], 11),
    "three": Sign(_LIP, _THREE, 10),
    "two": Sign(_KISS, _TWO, 9),
    "ancho-falso": Sign(_OPEN, NICKNAMES[8], 8),
}
_URUGUAYAN = {
    "pieza-2": Sign(_BROWS, N_("the pieza {rank}", rank=2), 19),
    "pieza-4": Sign(_KISS, N_("the pieza {rank}", rank=4), 18),
    "pieza-5": Sign(N_("a wrinkled nose"), N_("the pieza {rank}", rank=5), 17),
    "perico": Sign(N_("a right wink"), NICKNAMES[16], 16),
    "perica": Sign(N_("a left wink"), NICKNAMES[15], 15),
    **{
        name: sign._replace(gesture=gesture)
        for (name, sign), gesture in zip(
            _ARGENTINE.items(), (_RIGHT, _RIGHT, _LEFT, _LEFT, _LIP, _OPEN, _TONGUE), strict=True
        )
    },
}
_BRAZILIAN = {
    name: Sign(gesture, listed([name]), strength)
    for (strength, name), gesture in zip(
        MANILHAS.items(), (_WINK, _BROWS, N_("a puffed cheek"), _TONGUE), strict=True
    )
} | {"three": Sign(N_("a shrug"), _THREE, 10)}


def envido_bands(rules: Rules) -> dict[str | None, range]:
    """The envidos that each sign stands for; None is no sign. Piezas make envidos higher."""
    good, high = (29, 33) if rules.takes("muestra") else (26, 30)
    return {None: range(good), ENVIDO: range(good, high), HIGH_ENVIDO: range(high, 40)}


@cache
def signs_under(name: str) -> Mapping[str, Sign]:
    """The signs of a rule set, by the names that a view has for them."""
    rules = RULE_SETS[name]
    if isinstance(rules, BrazilianRules):
        return _BRAZILIAN | _BLIND
    tantos = {
        ENVIDO: Sign(N_("a tilted head"), N_("good envido")),
        HIGH_ENVIDO: Sign(N_("a nod"), N_("high envido")),
        FLOR: Sign(N_("puffed cheeks"), listed([FLOR])),
    }
    return (_URUGUAYAN if rules.takes("muestra") else _ARGENTINE) | _BLIND | tantos


def given(rules: Rules, strengths: Iterable[int], value: TrucoValue | None) -> list[str]:
    """The signs for the cards held, and for the hand's `value` while there is a bet to use it."""
    names = {sign.strength: name for name, sign in signs_under(rules.name).items()}
    signs = [names[each] for each in sorted(strengths, reverse=True) if each in names] or [BLIND]
    if value is None:
        return signs
    if value.flor is not None:
        return [*signs, FLOR]
    return signs + [n for n, band in envido_bands(rules).items() if n and value.envido in band]


def weakest_shown(rules: Rules) -> int:
    """A card of this strength or more always gets its sign."""
    return min(sign.strength for sign in signs_under(rules.name).values() if sign.strength)


def guide(rules: Rules) -> Iterator[Message]:
    table = signs_under(rules.name)
    yield N_(
        "Partners see each other's señas, which are given for them, and rivals never do: {signs}.",
        signs=listed((listed(sign[:2], " = ") for sign in table.values()), "; "),
    )
    if ENVIDO in table:
        good, high = (envido_bands(rules)[band][0] for band in (ENVIDO, HIGH_ENVIDO))
        yield N_("An envido is good from {good}, and high from {high}.", good=good, high=high)
