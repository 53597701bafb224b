"""The question that Chinchón answers, with its input checked."""

from __future__ import annotations

from handscan.scoring.fields import Fields
from handscan.scoring.games.chinchon.rules import HELD, Rules
from handscan.scoring.games.chinchon.values import ChinchonValue


def value(rules: Rules, fields: Fields) -> ChinchonValue:
    return ChinchonValue.of(fields.hand(range(1, HELD + 1)), rules)


QUESTIONS = {"value": value}
