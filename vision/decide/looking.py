"""Takes a photo through the finder and both readers, to the case that the judge hears."""

from collections.abc import Iterator
from dataclasses import replace

from handscan.scoring.cards import Family
from handscan.vision.corners import inputs, labels, search, triage
from handscan.vision.corners.finder import Sighting
from handscan.vision.corners.reader import Corner
from handscan.vision.decide.candidates import gather
from handscan.vision.decide.evidence import Case
from handscan.vision.faces.reader import Faces
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import Weights

_SECOND_WIDTH = 112
"""The card width at which the finder looks again when the first reading is unsure."""


class Inquiry:
    """One or two looks at a photo, and the corners read in them."""

    def __init__(
        self, weights: Weights, pyramid: Pyramid, family: Family | None, first: Sighting
    ) -> None:
        self.pyramid = pyramid
        self._weights, self._family = weights, family
        self._faces = Faces(weights.face, pyramid)
        self._sightings: list[Sighting] = []
        self._corners: list[Corner] = []
        self.case = self._with(first)

    def look_again(self) -> None:
        first = self._sightings[0]
        width = search.card_width(first)
        scale = _SECOND_WIDTH / width if width else 0.7 * inputs.STRIDE / first.cell
        self.case = self._with(search.look_closer(self._weights.finder, self.pyramid, scale))

    @property
    def mirrored(self) -> float:
        """The share of the indices that look mirrored."""
        mirrored = sum(it.score**2 * it.marks[labels.MIRRORED] ** 2 for it in self._corners)
        upright = sum(it.score**2 * it.named**2 for it in self._corners)
        return float(mirrored / (mirrored + upright + 0.3))

    def _with(self, sighting: Sighting) -> Case:
        seen = triage.read_sighting(self._weights.reader, self.pyramid, sighting, self._corners)
        self._corners += [replace(it, looks=frozenset({len(self._sightings)})) for it in seen]
        self._sightings.append(sighting)
        bodies = [body for it in self._sightings for body in it.bodies]
        candidates = gather(triage.pooled(self._corners), bodies, self._faces, self._family)
        return Case(candidates, list(self._sightings), self.pyramid.size)


def inquiries(weights: Weights, pyramid: Pyramid, family: Family | None) -> Iterator[Inquiry]:
    """One for each size of card that the photo seems to hold, the likeliest first."""
    for sighting in search.search(weights.finder, pyramid):
        yield Inquiry(weights, pyramid, family, sighting)
