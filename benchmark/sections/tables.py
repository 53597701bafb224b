"""Whole tables of left-out designs: groups, backs, and a side's score in Buraco."""

from __future__ import annotations

import os
import random
from collections.abc import Iterator

import numpy as np

import handscan
from benchmark.frame import Figure, Run
from benchmark.sections._reading import LEFT_OUT, SEED, deck_of, jpeg, surfaces
from handscan.datasets.art.backs import draw_back
from handscan.synth import layouts
from handscan.synth.arrays import Array, Rng, rotation
from handscan.synth.scenes import Laid, Scene, compose, deal, make_scene, scene_rng
from handscan.terminal.parallel import map_in_order
from handscan.vision.measure import Outcome

FRENCH = "uspcc"
_GAPS = (0.04, 0.3)
"""Between cards that lie apart, in card widths: from 2.5 mm to 2 cm."""


def measure(run: Run) -> Iterator[Figure]:
    run.shared("decks")
    poker = list(map_in_order(_read_poker, range(run.count(500, quick=8)), os.cpu_count()))
    name = f"{len(poker)} tables of single cards, pairs and backs"
    groups, backs = (100 * np.mean(column) for column in zip(*poker, strict=True))
    yield Figure(f"{name}: groups right", groups, "%", at_least=95)
    yield Figure(f"{name}: backs counted right", backs, "%", at_least=90)
    buraco = list(map_in_order(_score_buraco, range(run.count(200, quick=2)), os.cpu_count()))
    right, sure = np.array(buraco).T
    name = f"{len(buraco)} Buraco tables of 25 to 60 cards"
    yield Figure(f"{name}: score right", 100 * right.mean(), "%", at_least=85)
    yield Figure(f"{name}: sure", 100 * sure.mean(), "%")
    yield Figure(f"{name}: wrong while sure", 100 * (sure & ~right).mean(), "%", at_most=1)


def buraco_table(index: int, cards: int | None = None) -> Scene:
    return make_scene(
        deck_of(FRENCH),
        SEED,
        index,
        layout="melds",
        cards=cards or 25 + index % 36,
        size=(4000, 3000),
        backgrounds=surfaces(FRENCH, index),
    )


def poker_table(index: int) -> Scene:
    """Rows of single cards, of overlapped pairs, and of backs alone or in overlapped pairs."""
    design = (FRENCH, LEFT_OUT[0], FRENCH, LEFT_OUT[1])[index % 4]
    rng, deck = scene_rng(SEED, index), deck_of(design)
    fronts = deal(rng, deck, "flat", 16)
    width, height = deck.faces[fronts[0]].size
    backs = [draw_back(random.Random(rng.random())) for _ in range(2)]
    laid: list[Laid] = []
    quads: list[Array] = []
    top = 0.0
    for _ in range(2):
        row: list[Array] = []
        for _ in range(rng.integers(2, 5)):
            some = _one_or_two(rng, height / width)
            left = max((quad[:, 0].max() for quad in row), default=0) + rng.uniform(*_GAPS)
            row += [quad - np.min(some, axis=(0, 1)) + np.array([left, top]) for quad in some]
            back = backs[rng.integers(2)] if rng.random() < 0.35 else None
            laid += [back or fronts.pop() for _ in some]
        quads += row
        top = max(quad[:, 1].max() for quad in row) + rng.uniform(*_GAPS)
    return compose(rng, deck, laid, quads, "table", (1600, 1200), surfaces(design, index))


def _one_or_two(rng: Rng, aspect: float) -> list[Array]:
    shift = rotation(rng.uniform(-10, 25)) @ (rng.uniform(0.45, 0.8), 0)
    count = 1 + (rng.random() < 0.45)
    return layouts.stack(rng, count, aspect, shift, 9 if count > 1 else 3)


def _read_poker(index: int) -> tuple[bool | None, bool | None]:
    scene = poker_table(index)
    cards = [laid.card for laid in scene.cards]
    groups = [[cards[number] for number in group] for group in scene.groups]
    reading = handscan.read(scene.image, game="none")
    outcome = Outcome(str(index), cards, reading, groups, len(scene.backs))
    return outcome.groups_right, outcome.backs_right


def _score_buraco(index: int) -> tuple[bool, bool]:
    """Whether the photo scores as its melds do when typed, and whether it is sure."""
    scene = buraco_table(index)
    melds = [" ".join(str(scene.cards[n].card) for n in group) for group in scene.groups]
    typed = handscan.score("", game="buraco", melds=melds).value
    scan = handscan.scan(jpeg(scene.image), game="buraco")
    return scan.value is not None and scan.value.points == typed.points, scan.sure
