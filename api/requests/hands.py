"""What the page is told of the cards that it holds."""

from __future__ import annotations

from handscan.api import piles
from handscan.api.requests.request import Request
from handscan.api.score import score
from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Messages
from handscan.scoring.registry import INPUTS
from handscan.scoring.results import Json
from handscan.vision.reading import FoundCard, UnreadCard

N_ = Messages("service")

_OUT_OF_DATE = N_("the page is out of date; reload it")
_MOST_SHOTS, _MOST_MARKS = 20, 120


def score_hand(request: Request) -> Json:
    """The value of the `cards` as the player has left them. They are null if no hand is given."""
    body, language = request.body, request.language
    inputs, family = body.value("inputs"), body.choice("family", list(Family))
    if not isinstance(inputs, dict) or not inputs.keys() <= INPUTS.keys():
        raise Refusal(Cause.BAD_INPUT, _OUT_OF_DATE)
    cards = request.json.get("cards")
    scored = score(cards, game=body.text("game"), rules=body.text("rules"), family=family, **inputs)
    headline, *explanation = scored.describe(language)
    return {"headline": headline, "explanation": explanation, "waits_for": scored.value.waits_for}


def list_pile(request: Request) -> list[Json]:
    """The cards to list for photos of one pile, each given as its cards and whether they are sure.

    For each: the sighting to show, and those that go if it is removed, as shot and position.
    """
    family, shots = Family(request.body.choice("family", list(Family))), request.json.get("shots")

    def mark(code: str | None, sure: bool) -> piles.Mark:
        return FoundCard(Card.from_code(code, family), sure, ()) if code else UnreadCard(())

    try:
        pile = tuple(piles.Shot(None, tuple(mark(*each) for each in shot)) for shot in shots)
    except (AttributeError, TypeError, ValueError):
        raise Refusal(Cause.BAD_INPUT, _OUT_OF_DATE) from None
    if len(pile) > _MOST_SHOTS or any(len(shot) > _MOST_MARKS for shot in shots):
        raise Refusal(Cause.CARD_COUNT, N_("there are too many photos or cards in this pile"))
    return [
        {
            "shown": (shown.shot, shown.position),
            "removes": [(each.shot, each.position) for each in piles.removed_with(pile, shown)],
        }
        for shown in piles.listed(pile)
    ]
