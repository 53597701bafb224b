"""Reading many labelled pictures on every core, and the figures that come of it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from benchmark.frame import SHARED, Figure
from handscan.api.scan import read
from handscan.datasets.builtin import builtin_deck
from handscan.datasets.decks import Deck, read_deck_folder
from handscan.scoring.cards import Family
from handscan.synth.scenes import make_scene
from handscan.terminal.parallel import map_in_order
from handscan.vision.loading import load_photo
from handscan.vision.measure import Outcome, Report, summarise
from handscan.vision.pixels import Pixels
from handscan.vision.reading import Reading
from handscan.vision.recognise import recognise
from training.sources import split_backgrounds

SEED = 2026

Picture = Path | bytes | Pixels
Sample = Callable[[], tuple[str, Sequence[str], Picture]]
"""Makes a picture, with its name and its labels. It must pickle."""
Reader = Callable[[Picture], Reading]


@dataclass(frozen=True)
class Trial:
    """The same pictures as handscan reads them, and as the baseline does."""

    outcomes: Sequence[Outcome]
    baseline: Sequence[Outcome]
    baseline_name: str

    def figures(self, title: str, **goals: float | None) -> Iterator[Figure]:
        """The named `_shares`, in percent. A goal is a ceiling for mistakes, else a floor."""
        ours, theirs = _shares(summarise(self.outcomes)), _shares(summarise(self.baseline))
        for key, goal in goals.items():
            name = f"{title}: {key.replace('_', ' ')}"
            most, least = (goal, None) if key == "wrong_while_sure" else (None, goal)
            yield Figure(name, ours[key], "%", theirs[key], self.baseline_name, most, least)

    def part(self, prefix: str) -> Trial:
        ours, theirs = (
            [outcome for outcome in side if outcome.name.startswith(prefix)]
            for side in (self.outcomes, self.baseline)
        )
        return Trial(ours, theirs, self.baseline_name)


def _shares(report: Report) -> dict[str, float]:
    photos = {key: getattr(report, key) for key in ("exact", "sure", "wrong_while_sure")}
    cards = {"recall": 100 * report.recall, "precision": 100 * report.precision}
    return cards | {key: 100 * count / report.photos for key, count in photos.items()}


def trial(
    samples: Sequence[Sample], baseline: Reader, baseline_name: str, reader: Reader = read
) -> Trial:
    ours, theirs = zip(*read_all(samples, reader, baseline), strict=True)
    return Trial(ours, theirs, baseline_name)


def read_all(samples: Sequence[Sample], *readers: Reader) -> list[list[Outcome]]:
    """For each sample, its outcome with each reader."""
    return list(map_in_order(partial(_read_one, readers), samples, os.cpu_count()))


def _read_one(readers: Sequence[Reader], sample: Sample) -> list[Outcome]:
    name, labels, picture = sample()
    return [Outcome(name, labels, reader(picture)) for reader in readers]


def templates_alone(picture: Picture) -> Reading:
    return recognise(load_photo(picture).pixels, networks=False)


def told(family: Family) -> tuple[Reader, str]:
    """The baseline that is given the family."""
    return partial(read, family=family), "family given"


@cache
def deck_of(design: str) -> Deck:
    """A built-in deck by its family, or a shared one as ``family/design``."""
    if "/" in design:
        return read_deck_folder(SHARED / "decks" / design)
    return builtin_deck(Family(design))


def scenes(count: int, designs: Sequence[str], layouts: Sequence[str], **more: Any) -> list[Sample]:
    """Every design in every layout, in turn."""
    kinds = [(design, layout) for design in designs for layout in layouts]
    return [partial(scene, *kinds[index % len(kinds)], index, **more) for index in range(count)]


def scene(
    design: str, layout: str, index: int, tint: Sequence[float] = (1, 1, 1), **options: Any
) -> tuple[str, Sequence[str], Pixels]:
    """A shared design lies on drawn surfaces and on photos kept out of training alike."""
    on_photo = "/" in design and index // 4 % 2
    photos = split_backgrounds(SHARED)[1] if on_photo else []
    made = make_scene(deck_of(design), SEED, index, layout=layout, backgrounds=photos, **options)
    image = made.image if min(tint) == 1 else cv2.transform(made.image, np.diag(tint))
    return f"{design} {layout} {index}", [str(each.card) for each in made.cards], image
