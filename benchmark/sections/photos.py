"""Real photos, never trained on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import cv2
import numpy as np

from benchmark.counts import Counts
from benchmark.frame import Run
from benchmark.sections._reading import SEED, Picture, counts, jpeg, read_all
from handscan.api.scan import read
from handscan.datasets.labelled import LabelledPhoto
from handscan.datasets.labels import read_labels
from handscan.synth import spoil
from handscan.vision.load.photo import load_photo
from handscan.vision.measure import Outcome
from handscan.vision.pixels import Pixels

HANDS = ("spanish", "french", "french-2", "italian", "spanish-small")
"""The sets that count together."""
GOALS: dict[str, dict[str, float]] = {name: {} for name in HANDS} | {
    "no-cards": {"exact": 27},
    "screens": {"false_cards": 0},
    "hard": {"exact": 16},
}
TO_SPOIL = ("spanish", "french", "french-2")
MOST_CARDS = 13
FAR_FRAME = (2000, 1500)


def _turned(quarters: int, pixels: Pixels) -> Picture:
    return jpeg(cv2.rotate(pixels, quarters - 1))


def _as_a_chat_app_sends(pixels: Pixels) -> Picture:
    shrink = 1280 / max(pixels.shape)
    return jpeg(cv2.resize(pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), 60)


FORMS: dict[str, Sequence[Callable[[Pixels], Picture]]] = {
    "turned three ways": [partial(_turned, quarters) for quarters in (1, 2, 3)],
    "at 1280 px and quality 60": [_as_a_chat_app_sends],
}


def measure(run: Run) -> Iterator[Counts]:
    taken: dict[str, list[tuple[LabelledPhoto, Outcome]]] = {}
    for name, goals in GOALS.items():
        photos = read_labels(run.shared(f"photos/{name}"))[: run.count(1000, quick=4)]
        outcomes = read_photos(photos)
        taken[name] = list(zip(photos, outcomes, strict=True))
        yield counts(f"`{name}`", outcomes, **({} if run.quick else goals))
    together = [outcome for name in HANDS for _, outcome in taken[name]]
    goals = {} if run.quick else {"exact": 208, "sure": 165, "wrong_while_sure": 1}
    yield from by_source(run, "the first five sets", together, goals)
    for form, changes in FORMS.items():
        samples = [partial(_changed, photo, it) for photo, _ in taken["spanish"] for it in changes]
        yield counts(f"`spanish`, {form}", read_all(samples), exact=0.9, wrong_while_sure=0)
    hands = [
        (photo, outcome)
        for name in TO_SPOIL
        for photo, outcome in taken[name]
        if outcome.reading.cards and 0 < len(photo.cards) <= MOST_CARDS and not _has_copies(photo)
    ]
    spoilt = []
    for kind in spoil.KINDS:
        samples = [partial(spoilt_photo, *hand, kind, index) for index, hand in enumerate(hands)]
        spoilt += (outcomes := read_all(samples))
        yield counts(f"spoilt: {kind}", outcomes)
    goals = {} if run.quick else {"exact": 905, "sure": 763, "wrong_while_sure": 5}
    yield from by_source(run, "spoilt, in all", spoilt, goals)


def by_source(
    run: Run, name: str, outcomes: Sequence[Outcome], goals: dict[str, float]
) -> Iterator[Counts]:
    """All, then apart those by people whose other photos are among the training photos."""
    trained = {path.name.split("-")[0] for path in run.shared("real").glob("*/*-*")}
    yield counts(name, outcomes, **goals)
    for shared, which in ((True, "sources that `real/` shares"), (False, "other sources")):
        if some := [each for each in outcomes if (each.name.split("-")[0] in trained) == shared]:
            yield counts(f"of those, from {which}", some)


def read_photos(photos: Sequence[LabelledPhoto]) -> list[Outcome]:
    """A photo with two copies of a card is read under the rules that allow them."""
    outcomes: dict[str, Outcome] = {}
    for copies, reader in ((False, read), (True, partial(read, game="pife", rules="two-deck"))):
        some = [partial(_as_taken, photo) for photo in photos if _has_copies(photo) == copies]
        outcomes |= {outcome.name: outcome for outcome in read_all(some, reader)}
    return [outcomes[photo.name] for photo in photos]


def spoilt_photo(
    photo: LabelledPhoto, clean: Outcome, kind: str, index: int
) -> tuple[str, Sequence[str], Picture]:
    """The reading of the ``clean`` photo says where its cards are, and how wide."""
    loaded = load_photo(photo.path)
    outlines = np.array([found.outline for found in clean.reading.cards]) / loaded.scale
    rng = np.random.default_rng([SEED, index, spoil.KINDS.index(kind)])
    if kind == "far":
        pixels, _ = spoil.distant(rng, loaded.pixels, outlines, FAR_FRAME)
    else:
        pixels, _ = spoil.spoil(rng, loaded.pixels, outlines, kind)
    return f"{photo.name} {kind}", photo.cards, jpeg(pixels, 90)


def _has_copies(photo: LabelledPhoto) -> bool:
    return any(count > 1 for code, count in Counter(photo.cards).items() if code != "JK")


def _as_taken(photo: LabelledPhoto) -> tuple[str, Sequence[str], Picture]:
    return photo.name, photo.cards, photo.path


def _changed(
    photo: LabelledPhoto, change: Callable[[Pixels], Picture]
) -> tuple[str, Sequence[str], Picture]:
    return photo.name, photo.cards, change(load_photo(photo.path, full_size=True).pixels)
