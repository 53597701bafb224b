"""The checked reading of a trick, of piles and of cantes."""

from __future__ import annotations

import re
from collections.abc import Sequence

from handscan.scoring.cards import Card
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.fields import Fields, whole_number
from handscan.scoring.messages import Messages
from handscan.scoring.notation import one_or_many
from handscan.scoring.tricks.rules import TrickRules
from handscan.scoring.tricks.values import TrickValue

N_ = Messages("rules")

Cantes = tuple[tuple[int, ...], ...]
"""What each of the two sides sang."""

_MOST_CANTES = {20: 3, 40: 1}


def trick(rules: TrickRules, fields: Fields) -> TrickValue:
    cards = fields.take(fields.value("cards"), rules.players, N_("The trick"))
    return TrickValue(rules, cards, rules.trick_winner(cards, fields.suit("trump")))


def one_or_two_piles(fields: Fields, sources: Sequence[object]) -> tuple[tuple[Card, ...], ...]:
    if len(sources) not in (1, 2):
        raise Refusal(Cause.BAD_INPUT, N_("Give one pile or two, not {count}.", count=len(sources)))
    return tuple(fields.take(source) for source in sources)


def read_cantes(given: object) -> Cantes:
    """Each side's cantes, from a list for each."""
    by_side = list(one_or_many(given))
    if len(by_side) > 2 or not all(isinstance(side, list | tuple | None) for side in by_side):
        message = N_("Give a list of cantes for each side, not {value}.", value=quoted(given))
        raise Refusal(Cause.BAD_INPUT, message)
    cantes = tuple(
        tuple(whole_number("cantes", cante, (20, 40)) for cante in one_or_many(side or ()))
        for side in (*by_side, (), ())[:2]
    )
    if any(sum(cantes, ()).count(cante) > most for cante, most in _MOST_CANTES.items()):
        raise Refusal(Cause.BAD_INPUT, N_("A deal has at most one 40 and three 20s."))
    return cantes


def typed_cantes(given: object) -> list[object]:
    """One side's cantes as a list, if they were typed: ``40,20``, ``40+20``."""
    if not isinstance(given, str):
        return list(one_or_many(given))
    words = re.findall(r"[^\s,;+]+", given)
    return [int(word) if word in ("20", "40") else word for word in words if word != "0"]
