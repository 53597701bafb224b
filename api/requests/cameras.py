"""What the page is told of a live camera's frames."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from handscan.api.requests.photos import described
from handscan.api.requests.request import Request, text_if_any
from handscan.api.scan import Scanner
from handscan.api.watch import tracker_for
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Messages
from handscan.scoring.results import Json
from handscan.vision.reading import Reading
from handscan.vision.video.tracker import Tracker

N_ = Messages("service")

MOST_CAMERAS = 8
"""So many of the cameras that were last heard from are remembered by this process."""

_MOST_FRAMES = 10**9


@dataclass
class _Camera:
    tracker: Tracker | None = None
    time: float = 0.0
    number: int = -1
    reply: Json | None = None


@lru_cache(MOST_CAMERAS)
def _camera(_name: str) -> _Camera:
    return _Camera()


def watch(request: Request) -> Json:
    """Take frame `number`, from 0, of a `camera`, or with no frame settle what is open.

    The reply has the `reading` if that has changed, and the marks `in_view`. It is `lost` if the
    earlier frames are forgotten. The last frame, sent again, gets the same reply.
    """
    query, frame = request.query, request.photo
    game, rules = text_if_any(query, "game"), text_if_any(query, "rules")
    number, time = query.number("number", range(_MOST_FRAMES)), query.value("time")
    if not isinstance(time, int | float) or not 0 <= time < _MOST_FRAMES:
        raise Refusal(Cause.BAD_INPUT, N_("the page is out of date; reload it"))
    seen, pile = _camera(query.text("camera")), query.flag("pile", False)
    if seen.tracker is None and number:
        return {"lost": True}
    if seen.reply and number <= seen.number:
        return seen.reply
    seen.tracker = seen.tracker or tracker_for(Scanner(game=game, rules=rules), pile)
    seen.time, seen.number = max(time, seen.time), number
    if frame is None:
        seen.tracker.finish()
        reading: Reading | None = seen.tracker.reading
    else:
        reading = seen.tracker.push(frame.pixels, seen.time)
    in_view = described(seen.tracker.in_view())
    seen.reply = {
        "reading": reading and described(reading, None if pile else frame, game, rules),
        "in_view": [mark for mark in in_view["cards"] + in_view["unread"] if mark["outline"]],
    }
    return seen.reply
