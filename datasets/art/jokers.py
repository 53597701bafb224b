"""Jokers: a jester on white, and the many ways in which decks mark his corners."""

from __future__ import annotations

import random
from pathlib import Path

from PIL import Image, ImageOps

from handscan.datasets.art import people
from handscan.datasets.art.jester import Motley, jester, jester_cap, jester_head
from handscan.datasets.art.paths import arc, box, rosette, star
from handscan.datasets.art.pen import BLACK, WHITE, Colour, Pen, mix
from handscan.datasets.art.variety import Variety

WORDS = ("JOKER", "JOKER", "JOKER", "Joker", "COMODIN", "COMODIN", "CORINGA", "CURINGA")


def draw_joker(
    rng: random.Random | None = None, font: Path | None = None, *, height: float | None = None
) -> Image.Image:
    """A joker, ``height`` hundredths of its width high; ``rng`` varies it widely."""
    vary = Variety(rng)
    height = height or vary.number(140, 138, 158)
    paper = mix(WHITE, (246, 238, 214), vary.pick(0, 0, 0.3, 0.8))
    pen = Pen.blank(height, paper, 2 if rng else 3).inked(BLACK, vary.number(0.4, 0.3, 0.7))
    motley = _motley(vary)
    ink = vary.pick(people.RED, BLACK, BLACK, BLACK, vary.colour(BLACK))
    if vary.chance(0.25):
        margin = vary.pick(vary.number(0, 4, 7), vary.number(0, 4, 7), 18)
        frame = box(margin, margin, 100 - margin, height - margin, vary.pick(0, 3))
        pen.inked(vary.pick(BLACK, ink), vary.number(0, 0.4, 1)).shape(frame, None)
    _figure(pen.at(50, height / 2, flip=vary.chance(0.5)), motley, vary)
    _corners(pen, motley, ink, vary, font)
    image = pen.finish()
    if vary.chance(0.3):
        return ImageOps.colorize(image.convert("L"), ink, paper, blackpoint=vary.pick(20, 70, 120))
    return image


def _motley(vary: Variety) -> Motley:
    if not vary.rng:
        return Motley()
    usual = [people.RED, people.GREEN, people.BLUE, people.GOLD, BLACK, WHITE]
    left, right, extra = vary.rng.sample([*usual, vary.colour(BLACK), vary.colour(BLACK)], 3)
    trim = vary.pick(people.GOLD, people.GOLD, WHITE, people.RED)
    left, right, trim, extra = (vary.shade(colour, 2) for colour in (left, right, trim, extra))
    return Motley(left, right, trim, extra, vary.pick(people.SKIN, people.SKIN, WHITE))


def _figure(pen: Pen, motley: Motley, vary: Variety) -> None:
    if vary.chance(0.2):
        halo = rosette(vary.pick(12, 24), vary.number(0, 24, 36), vary.pick(0, 3))
        pen.inked(vary.pick(None, BLACK)).shape(halo, mix(vary.colour(BLACK), WHITE, 0.65))
    kind = vary.pick("whole", "whole", "whole", "whole", "whole", "head", "head", "cap")
    if kind == "whole":
        if vary.chance(0.35):
            ground = vary.pick(people.GREEN, people.GOLD, people.SILVER)
            pen.paint(arc(0, 54, vary.number(0, 18, 32), 4), mix(ground, WHITE, 0.3))
        scale, turn = vary.number(0.98, 0.7, 1.12), vary.number(0, -14, 14)
        jester(pen.at(vary.number(1, -4, 4), 2, scale, turn), motley, vary)
    elif kind == "head":
        jester_head(pen.at(0, 4, vary.number(0, 1.6, 2.7), vary.number(0, -18, 18)), motley, vary)
    else:
        jester_cap(pen.at(0, 20, vary.number(0, 1.6, 2.5)), motley, vary)


def _corners(pen: Pen, motley: Motley, ink: Colour, vary: Variety, font: Path | None) -> None:
    sign = vary.pick("star", "star", "ring", "disc", "sign", "head", "cap", "", "", "")
    writing = vary.pick("stacked", "stacked", "across", "middle", "sideways", "", "", "")
    word = vary.pick(*WORDS)
    x, y = vary.number(9.5, 7.5, 15), vary.number(10, 8, 15)
    radius, size = vary.number(5, 3.5, 6.5), vary.number(5.6, 4.2, 8)
    other = vary.pick(star(4, 1, 0.35), star(6, 1, 0.5), star(8, 1, 0.55), rosette(6, 1, 0.5))
    four = vary.chance(0.25)
    after = radius + 1.5 if sign else -size / 2
    ends = pen.both_ends()
    for end in ends:
        for corner in (x, 100 - x) if four else (x,):
            mark = end.at(corner, y, radius).inked(ink, 0.5)
            if sign in ("head", "cap"):
                small = mark.inked(BLACK, 0.25)
                if sign == "head":
                    jester_head(small.at(0, 0.15, 0.08), motley, Variety(None))
                else:
                    jester_cap(small.at(0, 0.9, 0.09), motley, Variety(None))
            elif sign in ("ring", "disc"):
                mark.disc(0, 0, 1, ink if sign == "disc" else None)
                mark.paint(star(5, 0.88, 0.35), WHITE if sign == "disc" else ink)
            elif sign:
                mark.paint(other if sign == "sign" else star(5, 1, 0.4), ink)
    length = min(len(word) * size, 58)
    for end in ends[: vary.pick(2, 2, 2, 1)]:
        if writing == "stacked":
            for row, letter in enumerate(word.upper()):
                end.at(x, y + after + size * (0.5 + 1.25 * row)).text(letter, size, ink, font)
        elif writing == "sideways":
            end.at(x, y + after + length / 2, turn=90).text(word, size, ink, font, widest=length)
        elif writing:
            middle = 50 if writing == "middle" else x + after + length / 2
            end.at(middle, y).text(word, size, ink, font, widest=length)
