"""The result of a scan: what was read, and what it is worth."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic

from handscan.api.pictured import Original, in_order
from handscan.api.score import Score, V_co
from handscan.scoring.cards import Family
from handscan.scoring.messages import Message
from handscan.scoring.results import Doubt, Part
from handscan.vision.load.photo import Source, encode_image
from handscan.vision.pixels import Pixels
from handscan.vision.reading import Advice, Back, FoundCard, Outline, Reading, UnreadCard

if TYPE_CHECKING:
    from handscan.api.piles import Layout
    from handscan.present.overlaps import Area

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels of the upright image."""

_CARDS_IN_A_REPR = 10
_NOTEBOOK_SIDE = 900


@dataclass(frozen=True, slots=True)
class OtherPhoto:
    """A photo of an input such as the ``table``, or of ``cards`` that span several photos.

    `index` says which of a repeated input's values it belongs to, from 0. `name` is its path.
    """

    input: str
    index: int
    name: str | None
    reading: Reading
    original: Original = field(default=Original(), compare=False, repr=False)

    def to_json(self) -> dict[str, Any]:
        where = {"input": self.input, "index": self.index, "image": self.name}
        return {**where, **_certainty_json(self.reading), **_cards_json(self.reading)}


@dataclass(frozen=True, slots=True, repr=False)
class Scan(Generic[V_co]):
    """A reading with its score, or with the `problem` that keeps it from having one.

    A score is only as good as the reading: check `sure` before you rely on it.
    `size` is the upright image's width and height, where there is exactly one main image.
    `time` is the second of a video at which this was seen. `parts` are the melds that the game
    made of `cards`, and `doubts` are its reasons to distrust the photo.
    """

    reading: Reading
    sure: bool
    game: str | None
    rules: str | None
    score: Score[V_co] | None
    problem: Message | None
    size: tuple[int, int] | None = None
    other_photos: tuple[OtherPhoto, ...] = ()
    time: float | None = None
    has_hand: bool = True
    """False where only the inputs were scored, so that `reading` stands for nothing."""
    original: Original = field(default=Original(), compare=False)
    parts: tuple[Part, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    layout: Layout | None = None
    """Where `cards` span several photos: how they lie in them."""

    def __repr__(self) -> str:
        from handscan.present.scans import card_codes

        cards = card_codes(self.reading).split()
        if len(cards) > _CARDS_IN_A_REPR:
            cards[_CARDS_IN_A_REPR:] = [f"+{len(cards) - _CARDS_IN_A_REPR}"]
        parts = [" ".join(cards) or "no cards", "sure" if self.sure else "unsure"]
        parts += [self.score.headline("en")] if self.score else []
        parts += [] if self.time is None else [f"at {self.time:.2f} s"]
        return f"<Scan {', '.join(parts)}>"

    @property
    def cards(self) -> tuple[FoundCard, ...]:
        return self.reading.cards

    @property
    def unread(self) -> tuple[UnreadCard, ...]:
        return self.reading.unread

    @property
    def groups(self) -> tuple[tuple[int, ...], ...]:
        """The face-up cards that touch or overlap, as indices into `cards`, as they lie."""
        return self.layout.groups if self.layout else self.reading.groups

    @property
    def backs(self) -> tuple[Back, ...]:
        """The face-down cards. Those of several photos are in the `other_photos`."""
        return self.reading.backs

    @property
    def confidence(self) -> float:
        """The chance that in every photo no card is missing, extra or wrongly named."""
        return float(math.prod(reading.confidence for reading in self.readings))

    @property
    def advice(self) -> tuple[Advice, ...]:
        """What would help, the likeliest first. A sure scan needs none."""
        return tuple(dict.fromkeys(each for read in self.readings for each in read.advice))

    @property
    def readings(self) -> list[Reading]:
        """Each photo's reading. `reading` is none where it joins several, or no hand was given."""
        others = [photo.reading for photo in self.other_photos]
        return [self.reading, *others] if self.has_hand and not self.layout else others

    @property
    def family(self) -> Family | None:
        return self.reading.family or (self.score.family if self.score else None)

    @property
    def value(self) -> V_co | Any:
        """None if nothing was scored. It is typed so that a game's fields need no check first."""
        return self.score.value if self.score and self.score.value.has_value else None

    @property
    def waits_for(self) -> str | None:
        """The input without which there is no `value`, such as Escova's ``table``."""
        return self.score.value.waits_for if self.score else None

    def of_photo(self, number: int) -> Scan[V_co]:
        """One of the `other_photos` as a scan to `plot`, with the score of them all."""
        photo = self.other_photos[number]
        shown = self.layout.shown[number] if self.layout and photo.input == "cards" else ()

        def here(cards: Iterable[int]) -> tuple[int, ...]:
            return tuple(shown.index(card) for card in cards if card in shown)

        parts = (part._replace(cards=here(part.cards)) for part in self.parts)
        doubts = (Doubt(doubt.message, here(doubt.cards)) for doubt in self.doubts)
        return replace(
            self,
            reading=photo.reading,
            other_photos=(),
            has_hand=True,
            original=photo.original,
            parts=tuple(part for part in parts if part.cards),
            doubts=tuple(doubts),
            layout=None,
        )

    @property
    def areas(self) -> tuple[Area, ...]:
        """What shows of each of `cards`, as ``handscan synth`` labels it.

        The picture tells which card lies on which. Without one, each card is taken as whole.
        """
        from handscan.present.overlaps import shown_areas, whole_area

        outlines = [found.outline for found in self.cards]
        areas = [whole_area(outline, self.size) for outline in outlines]
        reading = self._drawn().reading
        marks = [found.outline for found in reading.cards]
        marks += [card.outline for card in reading.unread] + [
            back.outline for back in reading.backs
        ]
        placed = [index for index, outline in enumerate(marks) if outline]
        if len(placed) > 1 and (photo := self.original.loaded_if_there()):
            shown = shown_areas(photo.pixels, [marks[index] for index in placed], photo.scale)
            for index, area in zip(placed, shown, strict=True):
                if index < len(areas) and marks[index] == outlines[index]:
                    areas[index] = area
        return tuple(areas)

    @property
    def boxes(self) -> tuple[Box, ...]:
        """For each of `cards`, the upright box around what shows of it."""
        return tuple(area.box for area in self.areas)

    def plot(self, image: Source | None = None) -> Pixels:
        """A copy of the picture, or of `image`, with the outlines, names and score drawn on it.

        It is an array in the order of the scan's ``channels``.
        """
        from handscan.present.annotate import annotate

        original = self.original if image is None else Original.of(image, self.original.channels)
        photo = original.load(full_size=True)
        scale = self.size[0] / photo.size[0] if self.size else 1
        return in_order(annotate(photo.pixels, self._drawn(), scale), original.channels)

    def _repr_png_(self) -> bytes | None:
        """What a notebook shows. Without a picture it shows the `repr`."""
        from handscan.present.annotate import annotate
        from handscan.vision.pyramid import Pyramid

        if (photo := self.original.loaded_if_there()) is None:
            return None
        pixels, shrink = Pyramid(photo.pixels).reduced(_NOTEBOOK_SIDE)
        return encode_image(annotate(pixels, self._drawn(), photo.scale * shrink), ".png")

    def _drawn(self) -> Scan[V_co]:
        """Outlines from several photos, or frames, fit no one picture."""
        if self.layout:
            return replace(self, reading=self.reading.redrawn(lambda _outline: ()))
        return replace(self, reading=self.original.in_view or self.reading)

    def to_supervision(self) -> Any:
        """`cards` as ``supervision.Detections``, whose classes are those of ``handscan synth``."""
        from handscan.api.detections import detections

        return detections(self.cards, self.boxes)

    def to_json(self) -> dict[str, Any]:
        """The line that ``--json`` writes, but for ``image``. The same in every language."""
        scored = self.score.to_json() if self.score else {}
        problem = self.score.value.headline() if self.score and self.waits_for else self.problem
        return {
            **({} if self.time is None else {"time": round(self.time, 3)}),
            "family": self.family and self.family.value,
            **_certainty_json(self),
            **_cards_json(self),
            "game": self.game,
            "rules": self.rules,
            "value": scored.get("value"),
            "problem": problem and str(problem),
            "waits_for": self.waits_for,
            "doubts": [doubt.to_json() for doubt in self.doubts],
            "details": scored.get("details", {}),
            "explanation": scored.get("explanation", []),
            "size": self.size and list(self.size),
            "other_photos": [photo.to_json() for photo in self.other_photos],
        }


def _certainty_json(read: Scan | Reading) -> dict[str, Any]:
    confidence, advice = _rounded_down(read.confidence), [each.value for each in read.advice]
    return {"sure": read.sure, "confidence": confidence, "advice": advice}


def _cards_json(reading: Scan | Reading) -> dict[str, Any]:
    def place(card: FoundCard | UnreadCard) -> dict[str, Any]:
        return {"outline": _points(card.outline), "guesses": list(map(str, card.guesses))}

    return {
        "cards": [
            {"card": str(found.card), "confidence": _rounded_down(found.confidence), **place(found)}
            for found in reading.cards
        ],
        "unread": [place(card) for card in reading.unread],
        "groups": [list(group) for group in reading.groups],
        "backs": [{"outline": _points(back.outline)} for back in reading.backs],
    }


def _points(outline: Outline) -> list[list[int]]:
    return [[round(x), round(y)] for x, y in outline]


def _rounded_down(confidence: float) -> float:
    """Rounding up would lift a card over a threshold that it did not reach."""
    return int(confidence * 10_000 + 1e-6) / 10_000
