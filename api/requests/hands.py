"""What the page is told of the cards that it holds."""

from __future__ import annotations

import operator
from typing import Any

from handscan.api import piles
from handscan.api.requests.request import Request
from handscan.present.language import translate
from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Message, Messages
from handscan.scoring.registry import INPUTS
from handscan.scoring.results import Json, Seen
from handscan.scoring.valuation import value_cards
from handscan.vision.reading import FoundCard, UnreadCard

N_ = Messages("page")

OUT_OF_DATE = N_("the page is out of date; reload it")
_MOST_SHOTS, _MOST_MARKS = 20, 120


def score_hand(request: Request) -> Json:
    """The value of the `cards` as the player has left them. They are null if no hand is given.

    `seen` is how they lie. The rules doubt only such cards, or any if some were `photographed`.
    """
    body, cards = request.body, request.json.get("cards")
    inputs, family = body.value("inputs"), Family(body.choice("family", list(Family)))
    if not isinstance(inputs, dict) or not inputs.keys() <= INPUTS.keys():
        raise Refusal(Cause.BAD_INPUT, OUT_OF_DATE)
    seen = (
        _seen(body.value("seen"), cards, family)
        if isinstance(cards, list) and body.has("seen")
        else None
    )
    game, rules = body.text("game"), body.text("rules")
    value = value_cards(
        cards, game=game, rules=rules, family=family, inputs=inputs, seen=seen
    ).value
    doubts = value.doubts if seen or body.flag("photographed", False) else ()

    def say(message: Message) -> str:
        return translate(message, request.language)

    return {
        "headline": say(value.headline()),
        "explanation": list(map(say, value.tell())),
        "advice": list(map(say, value.advised())),
        "waits_for": value.waits_for,
        "parts": [part._asdict() | {"label": say(part.label)} for part in value.parts],
        "doubts": [doubt.to_json() | {"message": say(doubt.message)} for doubt in doubts],
    }


def _seen(given: Any, cards: Any, family: Family) -> Seen:
    try:
        groups, photos = given["groups"], [int(photo) for photo in given["photos"]]
        guesses = [[Card.from_code(code, family) for code in codes] for codes in given["guesses"]]
        indices = sorted(operator.index(index) for group in groups for index in group)
        fits = indices == list(range(len(cards))) and all(groups)
        if fits and len(guesses) == len(cards) and len(photos) in (0, len(groups)):
            return Seen(groups, photos, guesses)
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
        pass
    raise Refusal(Cause.BAD_INPUT, OUT_OF_DATE)


def list_pile(request: Request) -> list[Json]:
    """The cards to list for photos of one pile, each given as its cards and whether they are sure.

    For each: the sighting to show, and those that go if it is removed, as shot and position.
    """
    family, shots = Family(request.body.choice("family", list(Family))), request.json.get("shots")

    def mark(code: str | None, sure: bool) -> piles.Mark:
        return FoundCard(Card.from_code(code, family), float(sure), ()) if code else UnreadCard(())

    try:
        pile = tuple(piles.Shot(None, tuple(mark(*each) for each in shot)) for shot in shots)
    except (AttributeError, OverflowError, TypeError, ValueError):
        raise Refusal(Cause.BAD_INPUT, OUT_OF_DATE) from None
    if len(pile) > _MOST_SHOTS or any(len(shot) > _MOST_MARKS for shot in shots):
        raise Refusal(Cause.CARD_COUNT, N_("there are too many photos or cards in this pile"))
    return [
        {
            "shown": (shown.shot, shown.position),
            "removes": [(each.shot, each.position) for each in piles.removed_with(pile, shown)],
        }
        for shown in piles.listed(pile)
    ]
