"""What the page is told of a photo, or of a camera's frames. Needs no web framework."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from handscan.api.scan import Scan, Scanner
from handscan.api.watch import tracker_for
from handscan.present.overlaps import visible_parts
from handscan.scoring.registry import find_rules, rules_for_cards
from handscan.scoring.results import Json
from handscan.vision.load.photo import Photo, load_photo
from handscan.vision.pixels import Pixels
from handscan.vision.reading import Advice, Outline, Reading
from handscan.vision.video.tracker import Tracker

MOST_CAMERAS = 8
LONGEST_GAP = 0.45
"""In a gap of more seconds than this between two frames, a card of a pile may pass unseen."""


def read_cards(scanner: Scanner, photo: Photo, **options: Any) -> Json:
    """The cards, with whether each is sure and what shows of it, and the rules they call for."""
    return _described(scanner.read(photo), photo, options.get("game"), options.get("rules"))


@dataclass
class _Camera:
    tracker: Tracker
    time: float
    whole: bool = True
    number: int = -1
    reply: Json | None = None


class Cameras:
    """The live cameras that were last heard from, each with what it has seen so far."""

    def __init__(self) -> None:
        self._cameras: dict[str, _Camera] = {}

    def watch(
        self,
        frame: Pixels | None,
        *,
        camera: str,
        number: int,
        time: float,
        pile: bool = False,
        game: str | None = None,
        rules: str | None = None,
    ) -> Json:
        """Take frame `number`, from 0, of a camera, or with no `frame` settle what is open.

        The reply has the `reading` if that has changed, and the marks `in_view`. It is `lost` if
        the earlier frames are forgotten. The last frame, sent again, gets the same reply.
        """
        seen = self._cameras.pop(camera, None)
        if seen is None and number:
            return {"lost": True}
        seen = seen or _Camera(tracker_for(Scanner(game=game, rules=rules), pile), time)
        self._cameras = dict(list(self._cameras.items())[1 - MOST_CAMERAS :]) | {camera: seen}
        if seen.reply and number <= seen.number:
            return seen.reply
        seen.whole &= time - seen.time <= LONGEST_GAP
        seen.time, seen.number = max(time, seen.time), number
        if frame is None:
            seen.tracker.finish()
            reading: Reading | None = seen.tracker.reading
        else:
            reading = seen.tracker.push(frame, seen.time)
        if reading and pile and not seen.whole:
            reading = reading.judged(0.0, reading.advice or [Advice.HOLD_STILL])
        shown = None if frame is None or pile else load_photo(frame)
        in_view = _described(seen.tracker.in_view(), None, None, None)
        seen.reply = {
            "reading": reading and _described(reading, shown, game, rules),
            "in_view": [mark for mark in in_view["cards"] + in_view["unread"] if mark["outline"]],
        }
        return seen.reply


CAMERAS = Cameras()
"""Those of this process."""


def _described(reading: Reading, photo: Photo | None, game: str | None, rules: str | None) -> Json:
    found = Scan(reading, reading.sure, None, None, None, None).to_json()
    for entry, card in zip(found["cards"], reading.cards, strict=True):
        entry["sure"] = card.sure
    marks = found["cards"] + found["unread"]
    if photo is not None:
        outlines: list[Outline] = [mark["outline"] for mark in marks]
        for mark, part in zip(
            marks, visible_parts(photo.pixels, outlines, photo.scale), strict=True
        ):
            lines = [line.round().tolist() for line in part.lines]
            mark["shown"] = {"lines": lines, "anchor": part.anchor.round().tolist()}
    if reading.family and game:
        chosen = rules_for_cards(*find_rules(game, rules), reading.family, len(reading.cards))
        found |= {"game": chosen[0].name, "rules": chosen[1].name}
    wanted = ("family", "sure", "advice", "cards", "unread", "game", "rules")
    return {name: found[name] for name in wanted}
