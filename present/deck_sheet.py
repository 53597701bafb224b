"""The contact sheet of a deck that is being taught."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PIL import Image, ImageDraw, ImageOps

from handscan.present.cards import card_tag
from handscan.present.lettering import font_of
from handscan.scoring.cards import Card

if TYPE_CHECKING:
    from handscan.vision.learn import Lesson

CARD = (112, 176)
CELL = (124, 216)
BORDER = 14
GROUND, TEXT, MISSING, DOUBTFUL = "#1f2a27", "#f2f2ec", "#ff6b5e", "#ffc233"


def deck_sheet(lesson: Lesson) -> Image.Image:
    """A row for each suit. A missing card is a red cross, and one in doubt is framed in amber."""
    deck = lesson.deck
    rows: list[list[Card | None]] = [list(suit) for suit in lesson.expected]
    others: list[Card | None] = [c for c in sorted(deck.faces) if not any(c in r for r in rows)]
    others += [None] if deck.back else []
    columns = len(rows[0])
    rows += [others[start : start + columns] for start in range(0, len(others), columns)]
    size = columns * CELL[0] + 2 * BORDER, len(rows) * CELL[1] + 2 * BORDER
    sheet = Image.new("RGB", size, GROUND)
    pen, font = ImageDraw.Draw(sheet), font_of(16)
    twins = dict(lesson.doubled) | {second: first for first, second in lesson.doubled}
    for row, cards in enumerate(rows):
        for column, card in enumerate(cards):
            middle, top = BORDER + column * CELL[0] + CELL[0] // 2, BORDER + row * CELL[1] + 4
            image = deck.back if card is None else deck.faces.get(card)
            label, colour = card_tag(card) if card else "", TEXT
            if image is None:
                colour = MISSING
                _cross(pen, middle, top)
            else:
                small = ImageOps.contain(image, CARD)
                x, y = middle - small.width // 2, top + CARD[1] - small.height
                sheet.paste(small, (x, y))
                if card in lesson.doubtful:
                    colour = DOUBTFUL
                    label += f"\n= {card_tag(twins[card])}" if card in twins else " ?"
                    box = x - 4, y - 4, x + small.width + 3, y + small.height + 3
                    pen.rectangle(box, outline=colour, width=4)
            pen.text((middle, top + CARD[1] + 4), label, colour, font, "ma", 0, "center")
    return sheet


def _cross(pen: ImageDraw.ImageDraw, middle: int, top: int) -> None:
    half, centre = CARD[0] // 2 - 4, top + CARD[1] // 2
    pen.rounded_rectangle(
        (middle - half, top + 4, middle + half, top + CARD[1]), 8, None, MISSING, 3
    )
    for slope in (-20, 20):
        pen.line((middle - 20, centre - slope, middle + 20, centre + slope), MISSING, 5)
