"""One question about a game, in the form of a line of a batch file."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from handscan.scoring.cards import Card, Family
from handscan.scoring.fields import Fields, Record
from handscan.scoring.messages import Message, Messages
from handscan.scoring.notation import DECK_NAMES, family_named, in_family, only_family, spell
from handscan.scoring.registry import find_rules
from handscan.scoring.results import Json, Result, codes

N_ = Messages("rules")

_NOTATION = "cards"  # stands in place of a game, for questions about spelling alone
_NOTES = ("id", "note", "expected", "source")  # what a line may carry for its own reader


@dataclass(frozen=True, slots=True)
class Parsed(Result):
    family: Family
    cards: tuple[Card, ...]

    def to_json(self) -> Json:
        return {"deck": self.family.value, "cards": codes(self.cards)}

    def explain(self) -> tuple[Message, ...]:
        cards = self.cards or N_("no cards")
        return (N_("{cards} in {deck}", cards=cards, deck=DECK_NAMES[self.family]),)


def ask(request: object) -> Result:
    """Answer ``{"game", "rules", "question", "input"}``. Any other value raises `Refusal`."""
    line = Record("request", request)
    line.refuse_unread("game", "rules", "question", "input", *_NOTES)
    name = line.text("game")
    if name == _NOTATION:
        line.choice("question", ("parse",))
        return _parse(Record("input", line.value("input")))
    named, asked = line.text("rules") if line.has("rules") else None, line.value("input")
    given = {k: v for k, v in asked.items() if v} if isinstance(asked, Mapping) else {}
    deck = given.get("deck") if given.get("deck") in tuple(Family) else None
    game, rules = find_rules(name, named, deck, given=given)
    question = game.questions[line.choice("question", game.questions)]
    fields = Fields(asked, rules)
    result = question(rules, fields)
    fields.refuse_unread()
    return result


def _parse(fields: Record) -> Parsed:
    named = family_named(fields.value("deck")) if fields.has("deck") else None
    spellings = spell(fields.text("text"), named)
    fields.refuse_unread()
    family = named or only_family(spellings)
    return Parsed(family, in_family(spellings, family))
