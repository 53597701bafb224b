"""Real photos, never trained on."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import cv2

from benchmark.frame import Figure, Run
from benchmark.sections._reading import Picture, Sample, Trial, read_all, told, trial
from handscan.api.scan import read
from handscan.datasets.labelled import LabelledPhoto
from handscan.datasets.labels import read_labels
from handscan.scoring.cards import Family
from handscan.vision.loading import load_photo
from handscan.vision.pixels import Pixels

TRAINED_DECKS = ("bidly", "kalkaran", "kentdoan", "predrag")
"""Sources of French photos whose deck is among the training designs."""


def _turned(quarters: int, pixels: Pixels) -> Picture:
    return _jpeg(cv2.rotate(pixels, quarters - 1))


def _as_a_chat_app_sends(pixels: Pixels) -> Picture:
    shrink = 1280 / max(pixels.shape)
    return _jpeg(cv2.resize(pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), 60)


def _dimmed(pixels: Pixels) -> Picture:
    return _jpeg(pixels // 2)


def _jpeg(pixels: Pixels, quality: int = 95) -> bytes:
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


FORMS: dict[str, Callable[[Pixels], Picture]] = {
    **{f"turned by {90 * quarters}°": partial(_turned, quarters) for quarters in (1, 2, 3)},
    "at 1280 px and quality 60": _as_a_chat_app_sends,
    "at half the brightness": _dimmed,
}


def samples(folder: Path, family: Family, form: str | None = None) -> list[Sample]:
    return [partial(_sample, photo, form) for photo in read_labels(folder, family)]


def _sample(photo: LabelledPhoto, form: str | None) -> tuple[str, Sequence[str], Picture]:
    if form is None:
        return photo.name, photo.cards, photo.path
    return photo.name, photo.cards, FORMS[form](load_photo(photo.path, full_size=True).pixels)


def measure(run: Run) -> Iterator[Figure]:
    yield from spanish(run)
    yield from french(run)


def spanish(run: Run) -> Iterator[Figure]:
    folder = run.shared("photos/spanish")
    taken = trial(samples(folder, Family.SPANISH), *told(Family.SPANISH))
    title = f"Spanish, {len(taken.outcomes)} photos"
    yield from taken.figures(
        title, exact=100 * 21 / 22, sure=100 * 19 / 22, wrong_while_sure=0, recall=None
    )
    for form in list(FORMS)[-run.count(len(FORMS), quick=1) :]:
        changed = [outcome for (outcome,) in read_all(samples(folder, Family.SPANISH, form), read)]
        yield from Trial(changed, taken.outcomes, "as taken").figures(
            f"Spanish, {form}", exact=100 * 20 / 22, wrong_while_sure=0
        )


def french(run: Run) -> Iterator[Figure]:
    taken = trial(samples(run.shared("photos/french"), Family.FRENCH), *told(Family.FRENCH))
    title = f"French, {len(taken.outcomes)} photos"
    yield from taken.figures(title, recall=95, precision=99, exact=80, sure=70, wrong_while_sure=3)
    for source in sorted({outcome.name.partition("-")[0] for outcome in taken.outcomes}):
        part = taken.part(source)
        seen = "deck trained on" if source in TRAINED_DECKS else "unseen"
        title = f"`{source}` ({len(part.outcomes)}, {seen})"
        yield from part.figures(title, recall=None, precision=None, exact=None)
