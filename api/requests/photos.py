"""What the page is told of a photo."""

from __future__ import annotations

from dataclasses import replace

from handscan.api.requests.request import Request, text_if_any
from handscan.api.scan import Scan, Scanner
from handscan.present.overlaps import visible_parts
from handscan.scoring.registry import find_rules, rules_for_cards
from handscan.scoring.results import Json
from handscan.vision.groups import group_outlines
from handscan.vision.load.photo import Photo
from handscan.vision.reading import Outline, Reading


def read(request: Request) -> Json:
    """The cards alone: the page has them scored once they are corrected."""
    assert request.photo is not None
    game, rules = text_if_any(request.query, "game"), text_if_any(request.query, "rules")
    reading = Scanner(game=game, rules=rules).read(request.photo)
    return described(reading, request.photo, game, rules)


def described(
    reading: Reading, photo: Photo | None = None, game: str | None = None, rules: str | None = None
) -> Json:
    """The cards, with whether each is sure and what shows of it, and the rules they call for.

    `groups` count the `cards` and then the `unread`. A reading that is not `complete` may lack a
    card, or have one too many, even when every name is settled.
    """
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
            anchor, on_card = part.anchor.round().tolist(), not part.outward.any()
            mark["shown"] = {"lines": lines, "anchor": anchor, "on_card": on_card}
    if reading.family and game:
        chosen = rules_for_cards(*find_rules(game, rules), reading.family, len(reading.cards))
        found |= {"game": chosen[0].name, "rules": chosen[1].name}
    settled = tuple(replace(card, confidence=1.0) for card in reading.cards)
    backs = [[[round(x), round(y)] for x, y in back.outline] for back in reading.backs]
    wanted = ("family", "sure", "advice", "cards", "unread", "game", "rules")
    return {name: found[name] for name in wanted} | {
        "complete": not replace(reading, cards=settled, unread=()).doubts_the_whole,
        "groups": group_outlines([mark.outline for mark in reading.cards + reading.unread]),
        "backs": [{"outline": outline} for outline in backs],
    }
