"""What the page is told of the cards that it holds. Needs no web framework and no database."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from handscan.api import piles
from handscan.api.score import score
from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Messages
from handscan.scoring.registry import INPUTS
from handscan.scoring.results import Json
from handscan.vision.reading import FoundCard, UnreadCard

N_ = Messages("service")

_OUT_OF_DATE = N_("the page is out of date; reload it")


def score_in_words(
    game: str,
    rules: str,
    family: Family,
    cards: Sequence[str] | None,
    inputs: Mapping[str, Any],
    language: str,
) -> Json:
    """The value of the cards as the player has left them. `cards` is None if no hand is given."""
    if not inputs.keys() <= INPUTS.keys():
        raise Refusal(Cause.BAD_INPUT, _OUT_OF_DATE)
    scored = score(cards, game=game, rules=rules, family=family, **inputs)
    headline, *explanation = scored.describe(language)
    return {"headline": headline, "explanation": explanation, "waits_for": scored.value.waits_for}


def list_pile(family: Family, shots: Sequence[Sequence[tuple[str | None, bool]]]) -> list[Json]:
    """The cards to list for photos of one pile, each given as its cards and whether they are sure.

    For each: the sighting to show, and those that go if it is removed, as shot and position.
    """

    def mark(code: str | None, sure: bool) -> piles.Mark:
        return FoundCard(Card.from_code(code, family), sure, ()) if code else UnreadCard(())

    try:
        pile = tuple(piles.Shot(None, tuple(mark(*each) for each in shot)) for shot in shots)
    except ValueError:
        raise Refusal(Cause.BAD_INPUT, _OUT_OF_DATE) from None
    return [
        {
            "shown": (shown.shot, shown.position),
            "removes": [(each.shot, each.position) for each in piles.removed_with(pile, shown)],
        }
        for shown in piles.listed(pile)
    ]
