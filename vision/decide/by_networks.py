"""A photo's reading by the networks and the judge."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import cv2

from handscan.scoring.cards import Family
from handscan.vision.decide import naming
from handscan.vision.decide.colour import shows_a_colour
from handscan.vision.decide.courts import with_its_pinta
from handscan.vision.decide.judge import Judge, judge_of
from handscan.vision.decide.looking import Inquiry, inquiries
from handscan.vision.decide.whole import photo_facts
from handscan.vision.pixels import Pixels
from handscan.vision.pyramid import Pyramid
from handscan.vision.reading import Reading
from handscan.vision.weights import Weights

Enough = Callable[[Reading], bool]
"""Whether a reading in doubt has all that its caller asks for, and so needs no more work."""


@dataclass(frozen=True)
class Hearing:
    """What the judge made of an inquiry. If ``flipped``, that was into the photo's mirror image."""

    judge: Judge
    inquiry: Inquiry
    decision: naming.Decision
    flipped: bool = False
    suffices: bool = False
    """Whether the caller found its first look `Enough`."""

    @cached_property
    def reading(self) -> Reading:
        """The decision's reading, with its chance."""
        return self.judged(self.decision.reading)

    def judged(self, reading: Reading) -> Reading:
        """Another reading of the same photo, with its chance."""
        if not reading.cards:
            return reading.judged(0.0)
        facts = photo_facts(self.inquiry.case, self.decision, reading)
        # The whole is no likelier than any of its parts.
        parts = [1 - facts["strongest dropped one"], *(it.confidence for it in reading.cards)]
        return reading.judged(min(self.judge.photo([facts]).item(), *parts))


def hear(
    weights: Weights,
    pixels: Pixels,
    family: Family | None,
    copies: int,
    enough: Enough | None = None,
) -> Hearing | None:
    """Read the photo, or its mirror image if that is how the indices stand."""
    hearing = _hear(weights, pixels, family, copies, enough)
    if hearing is None or hearing.inquiry.mirrored < 0.2:
        return hearing
    other = _hear(weights, cv2.flip(pixels, 1), family, copies, None)
    if other is None or other.inquiry.mirrored >= hearing.inquiry.mirrored:
        return hearing
    return replace(other, flipped=True)


def _hear(
    weights: Weights, pixels: Pixels, family: Family | None, copies: int, enough: Enough | None
) -> Hearing | None:
    best = None
    for inquiry in inquiries(weights, Pyramid(pixels), family):
        hearing = _decided(weights, inquiry, copies)
        if inquiry.case.candidates and not hearing.reading.sure:
            if enough and enough(hearing.reading):
                return replace(hearing, suffices=True)
            inquiry.look_again()
            hearing = _decided(weights, inquiry, copies)
        if hearing.decision.listed:
            return hearing
        if best is None or len(hearing.decision.unread) > len(best.decision.unread):
            best = hearing
    return best


def _decided(weights: Weights, inquiry: Inquiry, copies: int) -> Hearing:
    judge, pyramid = judge_of(weights), inquiry.pyramid
    rulings = [
        with_its_pinta(weights, pyramid, it)
        if shows_a_colour(pyramid, it.candidate)
        else replace(it, chances={})
        for it in naming.rule(inquiry.case, judge.card)
    ]
    return Hearing(judge, inquiry, naming.decide(rulings, copies))
