"""What the page is told of a deal that its camera follows. The page keeps the events."""

from __future__ import annotations

from handscan.api.requests.hands import OUT_OF_DATE
from handscan.api.requests.request import Request, text_if_any
from handscan.present.language import using_language
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.results import Json

FIELDS = ("game", "rules", "players", "trump", "leader", "events", "corrections", "cantes", "ended")

_SEATS = range(5)


def follow(request: Request) -> Json:
    """The tricks and points of the `events`. `corrections` has tricks' true cards, by index."""
    from handscan.api.follow import deal_of  # which most requests do without

    body = request.body
    try:
        corrections = {int(index): cards for index, cards in request.json["corrections"].items()}
    except (AttributeError, KeyError, ValueError):
        raise Refusal(Cause.BAD_INPUT, OUT_OF_DATE) from None
    followed = deal_of(
        body.items("events"),
        game=body.text("game"),
        rules=body.text("rules"),
        players=body.number("players", _SEATS),
        trump=text_if_any(body, "trump"),
        leader=body.number("leader", _SEATS),
        corrections=corrections,
        cantes=body.items("cantes"),
        ended=body.flag("ended"),
    )
    with using_language(request.language):
        return followed.to_json()
