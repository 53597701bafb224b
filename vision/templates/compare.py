"""Compares a place in the picture with a deck's templates: which card, and what of it shows."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from handscan.scoring.cards import Card
from handscan.vision import quads
from handscan.vision.pixels import Array
from handscan.vision.pyramid import Pyramid
from handscan.vision.templates.align import (
    FRAME,
    INNER,
    RIM,
    agreement,
    align,
    cut,
    detail,
    grey,
    overlay,
)
from handscan.vision.templates.bank import HEIGHT, WIDTH, Bank, halved
from handscan.vision.templates.light import MISMATCH, relight

INK = 0.09
"""The contrast of a pixel that is part of a mark."""
LEAST_INK = 90
"""Matching pixels of marks below which there is no card to speak of."""
LEAST_LIKENESS = 0.2
RIVALS = 4

_DISC = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (15, 15))
_SQUARE = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Comparison:
    """Template ``index`` of a bank against what is ``seen`` within ``corners``."""

    bank: Bank
    index: int
    corners: Array
    seen: Array
    template: Array
    alike: Array
    """The `agreement` of shapes, whatever their colour, at the template's marks; else NaN."""
    relit: Array
    """What is seen, as it would look under the template's light."""
    error: Array
    wrong: Array
    """Where the error is more than blur or a slight shift explains."""

    @property
    def card(self) -> Card | None:
        return self.bank.label(self.index)

    @cached_property
    def visible(self) -> Array:
        """Where the card shows: broad areas without a mismatch."""
        wrong = cv2.blur(self.wrong.astype(np.float32), (5, 5)) > 0.25
        clear = 1 - cv2.dilate(wrong.astype(np.uint8), _SQUARE)
        return cv2.morphologyEx(clear, cv2.MORPH_OPEN, _DISC).astype(bool)

    @cached_property
    def details(self) -> tuple[Array, Array]:
        """The marks that are seen, and those that are expected."""
        seen = np.where(self.visible[..., None], self.relit, self.template[INNER])
        seen = cv2.copyMakeBorder(seen, RIM, RIM, RIM, RIM, cv2.BORDER_REPLICATE)
        return detail(grey(seen)), detail(grey(self.template))

    @cached_property
    def ink(self) -> Array:
        """The template's marks that the picture shows too."""
        seen, expected = self.details
        ink: Array = self.visible & (np.abs(expected) > INK) & (agreement(seen, expected, 7) > 0.75)
        return ink

    @cached_property
    def score(self) -> float:
        """Which of two comparisons explains more of the picture."""
        return float(self.ink.sum() + 0.05 * self.visible.sum())

    @cached_property
    def fit(self) -> float:
        """The correlation of the marks over the visible part."""
        relit, expected = (marks[self.visible] for marks in self.details)
        raw = self.alike[self.visible & ~np.isnan(self.alike)]
        if not raw.size:
            return 0.0
        correlation = relit @ expected / (np.sqrt((relit @ relit) * (expected @ expected)) + 1e-3)
        # Relighting can conjure faint marks out of a blank, so the raw picture must agree too.
        return float(min(correlation, np.percentile(raw, 60) + 0.015))

    @property
    def likeness(self) -> float:
        """The share of the template's marks whose shapes are seen."""
        return float((self.alike > 0.85).sum() / np.isfinite(self.alike).sum())

    @cached_property
    def shows_a_corner(self) -> bool:
        rows, columns = (np.s_[:20], np.s_[-20:]), (np.s_[:12], np.s_[-12:])
        return any(self.visible[row, column].mean() > 0.85 for row in rows for column in columns)

    def rivals(self, where: Array, count: int = RIVALS) -> list[int]:
        """The templates of other cards that are most like what is seen there, one for a card."""
        relit = halved(cv2.copyMakeBorder(self.relit, RIM, RIM, RIM, RIM, cv2.BORDER_REPLICATE))
        weights = np.repeat(halved(np.pad(where, RIM).astype(np.float32)).ravel(), 3)
        others = self.bank.halves
        errors = np.square(others) @ weights - 2 * (others @ (relit.ravel() * weights))
        pairs = errors.reshape(-1, 2)
        best = [int(i) for i in np.argsort(pairs.min(axis=1)) if i != self.index // 2][:count]
        return [2 * i + int(pairs[i].argmin()) for i in best]

    def against(self, index: int, where: Array) -> Comparison:
        """The same place compared with another template, lined up and lit by ``where``."""
        weights = where.astype(np.float32)
        template = overlay(self.bank.template(index), self.seen, weights)
        lit = relight(self.seen[INNER], template[INNER], weights)
        return Comparison(self.bank, index, self.corners, self.seen, template, self.alike, *lit)


def compare(picture: Pyramid, bank: Bank, index: int, corners: Array) -> Comparison | None:
    """Line one template up near ``corners``. None if nothing like it lies there."""
    template = bank.template(index)
    marks = np.abs(detail(grey(template))) > INK
    for _ in range(3):
        before = corners
        corners, alike = align(picture, corners, template)
        if not quads.is_plausible(corners) or (marks & (alike > 0.7)).sum() < LEAST_INK:
            return None
        if np.abs(corners - before).max() < 0.06 * quads.size(corners)[0]:
            break
    seen = cut(picture, corners)
    framed = _in_picture(picture, corners)
    _, _, wrong = relight(seen[INNER], template[INNER], alike**6 * framed)
    clear = cv2.blur(wrong.astype(np.float32), (7, 7)) < 0.15
    weights = (clear * framed * (alike > 0.4)).astype(np.float32)
    relit, error, wrong = relight(seen[INNER], template[INNER], weights)
    alike = np.where(marks, alike, np.nan)
    wrong |= framed == 0
    return Comparison(bank, index, corners, seen, template, alike, relit, error, wrong)


def identify(picture: Pyramid, bank: Bank, index: int, corners: Array) -> Comparison | None:
    """The best card for a place, starting from a guess and moving on to its look-alikes."""
    best = compare(picture, bank, index, corners)
    tried = {index}
    for _ in range(2):
        if best is None or best.likeness < LEAST_LIKENESS:
            return None
        if best.visible.all() and best.fit > 0.98:
            break
        start = best
        # A wrong guess takes what tells it from the right card for something lying on it.
        whole = np.ones_like(start.visible)
        for other in dict.fromkeys(start.rivals(whole, 2) + start.rivals(start.visible, 3)):
            if other not in tried:
                tried.add(other)
                found = compare(picture, bank, other, start.corners)
                if found is not None and _merit(found) > _merit(best):
                    best = found
        if best is start:
            break
    return best if best is not None and best.ink.sum() >= LEAST_INK else None


def _merit(found: Comparison) -> float:
    """For comparisons at one place: the area that matches, the more exactly the better."""
    close = np.maximum(1 - found.error[found.visible] / (2 * MISMATCH), 0)
    return float(close.sum() + found.ink.sum())


def to_template(points: Array, corners: Array) -> Array:
    """Points of the picture, in the pixels of the maps of a card with these corners."""
    return quads.mapped(points, cv2.getPerspectiveTransform(corners, FRAME)) - RIM


def _in_picture(picture: Pyramid, corners: Array) -> Array:
    shape = HEIGHT - 2 * RIM, WIDTH - 2 * RIM
    if (corners >= 0).all() and (corners < (picture.width, picture.height)).all():
        return np.ones(shape, np.float32)
    grid = np.mgrid[: shape[0], : shape[1]][::-1].reshape(2, -1).T + RIM
    points = quads.mapped(grid, cv2.getPerspectiveTransform(FRAME, corners))
    inside = ((points >= 0) & (points < (picture.width, picture.height))).all(axis=1)
    return np.asarray(inside, np.float32).reshape(shape)
