"""A measurement against labels, in words and contact sheets of photos to look at."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from handscan.present.annotate import INK, PAPER, UNREAD, UNSURE, caption, draw_reading
from handscan.present.language import Catalogue
from handscan.vision.load.photo import Photo
from handscan.vision.measure import Outcome, Report
from handscan.vision.pixels import Pixels
from handscan.vision.reading import Reading

_ = Catalogue("terminal")

SHEET_PHOTOS = 60
_TILE = (560, 420)
_CAPTION_HEIGHT = 84
_COLUMNS = 3


def describe_report(report: Report) -> list[str]:
    rows = [
        (_("Exact"), report.exact, report.photos),
        (_("Sure"), report.sure, report.photos),
        (_("Wrong while sure"), report.wrong_while_sure, report.photos),
        (_("Card precision"), report.cards_right, report.cards_found),
        (_("Card recall"), report.cards_right, report.cards_labelled),
    ]
    if report.grouped:
        rows.append((_("Groups right"), report.groups_right, report.grouped))
    if report.backs_counted:
        rows.append((_("Backs right"), report.backs_right, report.backs_counted))
    width = max(len(row[0]) for row in rows)
    digits = len(str(max(row[2] for row in rows)))
    return [
        f"{name:<{width}}  {part:>{digits}} / {whole:<{digits}}  {_percent(part, whole):>6}"
        for name, part, whole in rows
    ]


def describe_confusions(confusions: Sequence[tuple[str, str, int]]) -> list[str]:
    width = max((len(str(count)) for _card, _taken_for, count in confusions), default=0)
    return [
        f"{count:>{width}} × " + _("{card} taken for {other}", card=card, other=other)
        for card, other, count in confusions
    ]


def describe_miss(outcome: Outcome) -> str:
    """What keeps a photo from being exact and sure."""
    faults = []
    if outcome.missing:
        faults.append(_("missing {cards}", cards=outcome.missing))
    if outcome.extra:
        faults.append(_("extra {cards}", cards=outcome.extra))
    if outcome.wrong_while_sure:
        return "; ".join([_("WRONG WHILE SURE"), *faults])
    if faults:
        return "; ".join([_("unsure"), *faults])
    if outcome.groups_right is False:
        faults.append(_("the groups differ"))
    if outcome.backs_right is False:
        found = len(outcome.reading.backs)
        faults.append(_("backs: {found} for {labelled}", found=found, labelled=outcome.backs))
    return "; ".join([_("right") if outcome.reading.sure else _("right, but unsure"), *faults])


class Tile(NamedTuple):
    """A photo of a contact sheet: what was read in it, and two lines. `grave` makes them red."""

    photo: Photo
    reading: Reading
    name: str
    remark: str
    grave: bool = False


def contact_sheet(photos: Iterable[Tile]) -> Pixels:
    """One or more photos in a grid."""
    tiles = list(map(_drawn, photos))
    columns = min(_COLUMNS, len(tiles))
    tiles += [np.full_like(tiles[0], INK)] * (-len(tiles) % columns)
    return np.vstack([np.hstack(tiles[at : at + columns]) for at in range(0, len(tiles), columns)])


def _drawn(tile: Tile) -> Pixels:
    (width, height), photo = _TILE, tile.photo
    factor = min((width - 8) / photo.size[0], height / photo.size[1])
    across, down = (max(1, int(side * factor)) for side in photo.size)
    small = cv2.resize(photo.pixels, (across, down), interpolation=cv2.INTER_AREA)
    drawn = np.full((height + _CAPTION_HEIGHT, width, 3), INK, np.uint8)
    left, top = (width - across) // 2, height - down
    drawn[top:height, left : left + across] = draw_reading(small, tile.reading.scaled(factor))
    name = "".join(letter if letter.isprintable() else "?" for letter in tile.name)
    words = caption(width, [(name, 15, PAPER), (tile.remark, 15, UNREAD if tile.grave else UNSURE)])
    drawn[height : height + len(words), : words.shape[1]] = words[:_CAPTION_HEIGHT]
    return drawn


def _percent(part: int, whole: int) -> str:
    """Only all is 100%, and only none is 0%."""
    if not whole:
        return "-"
    share = part / whole
    return f"{share if part in (0, whole) else min(max(share, 0.001), 0.999):.1%}"
