"""A card as training lays it down."""

from dataclasses import dataclass

from handscan.scoring.cards import Card
from handscan.synth.arrays import Array

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in shares of the card, measured from a corner."""


@dataclass(frozen=True)
class Face:
    """``card`` is None for a back. ``indices`` is 0, 1, 2 or 4; the boxes hold rank and suit sign.

    A face that is not ``honest`` has the art of another rank, so that only its index names it.
    """

    image: Array
    card: Card | None
    indices: int = 2
    rank_box: Box = (0.07, 0.05, 0.19, 0.125)
    suit_box: Box | None = None
    honest: bool = True

    def has_index(self, corner: int) -> bool:
        """Corners count clockwise from the top left."""
        return self.indices >= (1, 4, 2, 4)[corner]
