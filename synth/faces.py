"""What a cluttered scene lays down, and where it comes from."""

from dataclasses import dataclass
from typing import Protocol

from handscan.scoring.cards import Card
from handscan.synth.arrays import Array, Rng

ITALIAN = "italian"
"""A kind of card beside the families. Italian cards are Spanish-suited, but printed otherwise."""

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in shares of the card, measured from a corner."""

NO_INDEX: tuple[int, ...] = ()
TWO_INDICES, FOUR_INDICES = (0, 2), (0, 1, 2, 3)


@dataclass(frozen=True)
class Face:
    """A picture to lay. Without a ``card`` it is a ``back``, or else no playing card at all.

    ``indices`` are the corners that have one, clockwise from the top left. The boxes hold an
    index's rank and suit sign. A face that is not ``honest`` has the art of another rank, so that
    only its index names it.
    """

    image: Array
    card: Card | None
    indices: tuple[int, ...] = TWO_INDICES
    rank_box: Box = (0.07, 0.05, 0.19, 0.125)
    suit_box: Box | None = None
    honest: bool = True
    back: bool = False


class Supply(Protocol):
    """Where a cluttered scene's pictures come from."""

    def surface(self, rng: Rng) -> Array: ...
    def face(self, rng: Rng, kind: str) -> Face: ...
    def back(self, rng: Rng) -> Face: ...
    def others(self, rng: Rng, count: int) -> list[Face]:
        """Things of one sort that look like cards and are not."""
