"""What the page is told of a live camera's frames."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from handscan.api.requests.photos import described
from handscan.api.requests.request import Request, text_if_any
from handscan.api.scan import Scanner
from handscan.api.watch import EventWatcher, tracker_for
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Messages
from handscan.scoring.results import Json
from handscan.vision.load.photo import Photo
from handscan.vision.reading import Reading
from handscan.vision.video.tracker import Tracker

N_ = Messages("service")

MOST_CAMERAS = 8
"""So many of the cameras that were last heard from are remembered by this process."""

_MOST_FRAMES = 10**9


@dataclass
class _Camera:
    tracker: Tracker | EventWatcher | None = None
    time: float = 0.0
    number: int = -1
    reply: Json | None = None


@lru_cache(MOST_CAMERAS)
def _camera(_name: str) -> _Camera:
    return _Camera()


def watch(request: Request) -> Json:
    """Take frame `number`, from 0, of a `camera`, or with no frame settle what is open.

    The reply has the marks `in_view`, and the `reading` of a hand or a `pile` if that has changed,
    or else the new `events`. It is `lost` if the earlier frames are forgotten. The last frame,
    sent again, gets the same reply.
    """
    query, frame = request.query, request.photo
    game, rules = text_if_any(query, "game"), text_if_any(query, "rules")
    number, time = query.number("number", range(_MOST_FRAMES)), query.value("time")
    if not isinstance(time, int | float) or not 0 <= time < _MOST_FRAMES:
        raise Refusal(Cause.BAD_INPUT, N_("the page is out of date; reload it"))
    seen, pile = _camera(query.text("camera")), query.flag("pile", False)
    if seen.tracker is None:
        if number:
            return {"lost": True}
        if query.flag("events", False):
            seen.tracker = EventWatcher(game=game, rules=rules)
        else:
            seen.tracker = tracker_for(Scanner(game=game, rules=rules), pile)
    if seen.reply and number <= seen.number:
        return seen.reply
    tracker, seen.time, seen.number = seen.tracker, max(time, seen.time), number
    if isinstance(tracker, EventWatcher):
        events = tracker.finish() if frame is None else tracker.push(frame, seen.time)
        news: Json = {"events": [event.to_json() for event in events]}
    else:
        reading = _next_reading(tracker, frame, seen.time)
        news = {"reading": reading and described(reading, None if pile else frame, game, rules)}
    in_view = described(tracker.in_view())
    marks = [mark for mark in in_view["cards"] + in_view["unread"] if mark["outline"]]
    seen.reply = news | {"in_view": marks}
    return seen.reply


def _next_reading(tracker: Tracker, frame: Photo | None, time: float) -> Reading | None:
    if frame is not None:
        return tracker.push(frame.pixels, time)
    tracker.finish()
    return tracker.reading
