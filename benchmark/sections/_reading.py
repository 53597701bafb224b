"""Reading many labelled pictures on every core, and the figures that come of it."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from benchmark.counts import Counts
from benchmark.frame import SHARED
from handscan.api.scan import read
from handscan.datasets.builtin import builtin_deck
from handscan.datasets.decks import Deck, read_deck_folder
from handscan.scoring.cards import Family
from handscan.synth.scenes import make_scene
from handscan.terminal.parallel import map_in_order
from handscan.vision.load.photo import load_photo
from handscan.vision.measure import Outcome, summarise
from handscan.vision.pixels import Pixels
from handscan.vision.reading import Reading
from handscan.vision.recognise import recognise
from training.designs.sources import deck_folders, split_backgrounds

SEED = 2026
LEFT_OUT = ("catalan-rosette", "mexican-don-clemente")

Picture = Path | bytes | Pixels
Sample = Callable[[], tuple[str, Sequence[str], Picture]]
"""Makes a picture, with its name and its labels. It must pickle."""
Reader = Callable[[Picture], Reading]
READ: Reader = partial(read, channels="bgr")


def counts(name: str, outcomes: Sequence[Outcome], **goals: float) -> Counts:
    return Counts(name, summarise(outcomes), goals)


def read_all(samples: Sequence[Sample], reader: Reader = READ) -> list[Outcome]:
    return list(map_in_order(partial(_read_one, reader), samples, os.cpu_count()))


def _read_one(reader: Reader, sample: Sample) -> Outcome:
    name, labels, picture = sample()
    return Outcome(name, labels, reader(picture))


def jpeg(pixels: Pixels, quality: int = 95) -> bytes:
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def templates_alone(picture: Picture) -> Reading:
    return recognise(load_photo(picture).pixels, networks=False)


@cache
def deck_of(design: str) -> Deck:
    """A built-in deck by its family, or a shared one by its name."""
    if design in tuple(Family):
        return builtin_deck(Family(design))
    return read_deck_folder(next(it for it in deck_folders(SHARED) if it.name == design))


def scenes(count: int, designs: Sequence[str], layouts: Sequence[str], **more: Any) -> list[Sample]:
    """Every design in every layout, in turn."""
    kinds = [(design, layout) for design in designs for layout in layouts]
    return [partial(scene, *kinds[index % len(kinds)], index, **more) for index in range(count)]


def scene(
    design: str,
    layout: str,
    index: int,
    seed: int = SEED,
    tint: Sequence[float] = (1, 1, 1),
    **options: Any,
) -> tuple[str, Sequence[str], Pixels]:
    photos = surfaces(design, index)
    made = make_scene(deck_of(design), seed, index, layout=layout, backgrounds=photos, **options)
    image = made.image if min(tint) == 1 else cv2.transform(made.image, np.diag(tint))
    return f"{design} {layout} {index}", [str(each.card) for each in made.cards], image


def surfaces(design: str, index: int) -> list[Path]:
    """A shared design lies on drawn surfaces and on photos kept out of training alike."""
    on_photo = design not in tuple(Family) and index // 4 % 2
    return split_backgrounds(SHARED)[1] if on_photo else []
