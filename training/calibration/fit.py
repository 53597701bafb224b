"""Fits the calibration: its ranking on generated scenes, then its scale on real photos."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from handscan.synth.arrays import Array, Rng
from handscan.vision.assemble.features import features_of, names_to_rank
from handscan.vision.assemble.naming import Assembly, assemble
from handscan.vision.calibrate.confidence import scaled
from handscan.vision.calibrate.features import card_features, photo_features
from handscan.vision.perceptron import Features
from handscan.vision.read import labels
from handscan.vision.reading import SURE_PHOTO
from handscan.vision.weights import Weights
from training.calibration import records
from training.calibration.marking import cards_meant, marked
from training.calibration.perceptrons import Recipe, fitted, fitted_scale
from training.calibration.records import Record
from training.scenes import truth
from training.scenes.photos import ANY_COPIES
from training.scenes.shards import Shards

_RECIPES = {
    "ranker": Recipe(48, 6000, 0.12),
    "card": Recipe(8, 2000, 0.1),
    "photo": Recipe(32, 2500, 0.4),
}
_OVERLOOKED = 0.06


class Marked(NamedTuple):
    """What a photo's models are told, whether each card is right, and whether that is all."""

    cards: Features
    right: list[bool]
    photo: Features
    complete: bool | None


def fit_calibration(shards: Shards, models: Path) -> dict[str, Any]:
    """As the manifest states it. Without real photos the scale stays as the scenes give it."""
    scenes = records.recorded(shards, models, real=False)
    weights, rng = Weights(models), np.random.default_rng(0)
    calibration = weights.calibration = {"ranker": _ranker(scenes)}
    generated, overlooking = [], []
    for record in scenes:
        assembly = _assembled(weights, record)
        generated += _marked(assembly, record.cards)
        overlooking += _overlooking(rng, assembly, record.cards)
    cards, photos = _examples(generated)[0], _examples(generated + overlooking)[1]
    calibration["card"] = fitted(*cards, _RECIPES["card"])
    calibration["photo"] = fitted(*photos, _RECIPES["photo"])
    calibration["scale"] = {"card": [1, 0], "photo": [1, 0]}
    real = [
        photo
        for record in records.recorded(shards, models, real=True)
        for photo in _marked(_assembled(weights, record), record.cards)
    ]
    if real:
        for name, (features, answers) in zip(("card", "photo"), _examples(real), strict=True):
            logits = weights.model(name)(features)[:, 0]
            calibration["scale"][name] = fitted_scale(logits, answers[:, 0])
    for name, some in (("generated scenes", generated), ("held-out photos", real)):
        _report(name, weights, some)
    return calibration


def _ranker(scenes: Sequence[Record]) -> dict[str, Any]:
    tables, answers = [], []
    for record in scenes:
        if names := names_to_rank(record.readout):
            candidates = record.readout.candidates
            meant = cards_meant(candidates, record.cards)
            tables.append(features_of(record.readout, names))
            for number, name in names:
                named = truth.label(labels.PACKS[candidates[number].family][name])
                # Whether a name is right is asked only of real cards.
                answers.append((1, named == meant[number]) if meant[number] else (0, np.nan))
    return fitted(_stacked(tables), np.array(answers, np.float32), _RECIPES["ranker"])


def _assembled(weights: Weights, record: Record) -> Assembly:
    """Under the rule that users' photos are read by, unless the scene shows a card twice."""
    ranked = record.cards[record.cards["mark"] > labels.JOKER]
    once = len(np.unique(ranked[["mark", "suit"]])) == len(ranked)
    return assemble(weights, record.with_pixels(), 1 if once else ANY_COPIES)


def _marked(assembly: Assembly, cards: Array) -> list[Marked]:
    if not assembly.named:
        return []
    right, complete = marked([named.card for named in assembly.named], cards)
    return [Marked(card_features(assembly), right, photo_features(assembly), complete)]


def _overlooking(rng: Rng, assembly: Assembly, cards: Array) -> list[Marked]:
    """At times, the photo as if a card in plain view had not been seen at all.

    That is rare in generated scenes, so the model would not learn what unexplained face means.
    """
    plain = [named for named in assembly.named if named.source.candidate.face.shown > 0.83]
    if not plain or rng.random() > _OVERLOOKED:
        return []
    lost = plain[rng.integers(len(plain))]
    rest = [named for named in assembly.named if named is not lost]
    return _marked(replace(assembly, named=rest), cards)


def _examples(photos: Sequence[Marked]) -> tuple[tuple[Features, Array], tuple[Features, Array]]:
    """Of cards, and of the photos whose cards are all right: only of those is it asked."""
    right = np.array([[right] for photo in photos for right in photo.right], np.float32)
    asked = [photo for photo in photos if all(photo.right) and photo.complete is not None]
    complete = np.array([[photo.complete] for photo in asked], np.float32)
    cards = _stacked([photo.cards for photo in photos])
    return (cards, right), (_stacked([photo.photo for photo in asked]), complete)


def _stacked(tables: Sequence[Features]) -> Features:
    if not tables:
        raise SystemExit("the networks named no card in the calibration's scenes; train for longer")
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}


def _report(name: str, weights: Weights, photos: Sequence[Marked]) -> None:
    """What each threshold of `sure` would give, on the very pictures that were fitted to."""
    stated = np.array(
        [
            np.prod(scaled(weights, "card", each.cards) + scaled(weights, "photo", each.photo))
            for each in photos
        ]
    )
    wrong = np.array([not all(photo.right) or photo.complete is False for photo in photos], bool)
    print(f"{name}: {len(photos)} with a card named, {wrong.sum()} of them not exact")
    for least in sorted({0.8, 0.85, 0.9, 0.93, 0.95, 0.98, SURE_PHOTO}):
        sure = stated >= least
        print(f"  from {least}: {sure.sum()} sure, {(sure & wrong).sum()} wrong while sure")
