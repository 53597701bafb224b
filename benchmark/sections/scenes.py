"""Generated scenes, and photos without cards."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from benchmark.counts import Counts
from benchmark.frame import Run
from benchmark.sections._reading import (
    LEFT_OUT,
    SEED,
    Picture,
    counts,
    deck_of,
    jpeg,
    read_all,
    scene,
    scenes,
    surfaces,
    templates_alone,
)
from handscan.scoring.registry import find_rules
from handscan.synth import layouts
from handscan.synth.covered import Hider, hide_indices, hide_suit
from handscan.synth.finishes import FINISHES, finished
from handscan.synth.scenes import compose, deal, make_scene, scene_rng
from training.designs.sources import split_backgrounds

NOVELTIES = ("black", "gold", "frame-filling", "squashed")
LIGHTS = {"warm": (0.62, 0.85, 1), "cold": (1, 0.88, 0.74)}
"""Gains of blue, green and red, on top of the tint that every scene has."""


def measure(run: Run) -> Iterator[Counts]:
    deals = [partial(_truco_deal, index) for index in range(run.count(200, quick=20))]
    yield counts("built-in deck (trained on), `flat`", read_all(deals), exact=1.0)
    yield counts("the same, by templates alone", read_all(deals, templates_alone), exact=0.99)
    run.shared("decks")
    for part in (italian, novelties, others):
        yield from part(run)


def italian(run: Run) -> Iterator[Counts]:
    count = run.count(100, quick=8)
    for design in ("napoletane-alvi", "piacentine-modiano"):
        flat = read_all(scenes(count, [design], ["flat"]))
        yield counts(f"`{design}`, `flat`", flat, cards_read=0.98)
        fans = read_all([partial(wide_fan, design, index) for index in range(count)])
        yield counts(f"`{design}`, fans of three", fans)
    unknown = read_all(scenes(3 * count, ["bolognesi-invido"], ["flat", "table", "fan"]))
    yield counts("`bolognesi-invido`, an unknown pattern", unknown, wrong_while_sure=0.01)


def novelties(run: Run) -> Iterator[Counts]:
    every = []
    for form in NOVELTIES:
        singles = [partial(novelty, form, index) for index in range(run.count(100, quick=4))]
        every += (outcomes := read_all(singles))
        yield counts(f"single cards, {form}", outcomes)
    yield counts("single cards, in all", every, exact=0.9)


def novelty(form: str, index: int) -> tuple[str, Sequence[str], Picture]:
    """A black or gold card lies on a table. The others are the whole picture."""
    design = ("uspcc", *LEFT_OUT, "uspcc")[index % 4]
    rng, deck = scene_rng(SEED, index), deck_of(design)
    (card,) = deal(rng, deck, "flat", 1)
    face = cv2.cvtColor(np.asarray(deck.faces[card].convert("RGB")), cv2.COLOR_RGB2BGR)
    if form in FINISHES:
        reprinted = Image.fromarray(finished(rng, face, form)[..., ::-1])
        deck, photos = replace(deck, faces={card: reprinted}), surfaces(design, index)
        face = make_scene(deck, SEED, index, cards=[card], backgrounds=photos).image
    elif form == "squashed":
        face = cv2.resize(face, (224, 224), interpolation=cv2.INTER_AREA)
    return f"{design} {form} {index}", [str(card)], jpeg(face)


def others(run: Run) -> Iterator[Counts]:
    count = run.count(100, quick=8)
    yield counts("`uspcc`, `table` and `fan`", read_all(scenes(count, ["uspcc"], ["table", "fan"])))
    for name, hide in (("both indices", hide_indices), ("all but its numeral", hide_suit)):
        covered = read_all([partial(_covered, hide, index) for index in range(count)])
        yield counts(f"a card with {name} hidden", covered, wrong_while_sure=0.01)
    piles = read_all([partial(_pile, index) for index in range(run.count(40, quick=2))])
    yield counts("40 cards in 12 MP", piles, exact=0.95)
    for light, tint in LIGHTS.items():
        red7 = read_all(scenes(count, ["rulebook"], ("flat", "table", "fan"), tint=tint))
        yield counts(f"Red7 rulebook cards, {light} light", red7, cards_read=0.97)
    empty = read_all([partial(_empty, path) for path in split_backgrounds(run.shared())[1]])
    yield counts("backgrounds not trained on", empty, false_cards=0)


def wide_fan(design: str, index: int, seed: int = SEED) -> tuple[str, Sequence[str], Picture]:
    """Three cards, 20 to 30 degrees apart."""
    rng, deck = scene_rng(seed, index), deck_of(design)
    dealt = deal(rng, deck, "fan", 3)
    width, height = deck.faces[dealt[0]].size
    quads = layouts.fan(rng, 3, height / width, rng.uniform(20, 30), rng.uniform(0.4, 0.55))
    made = compose(rng, deck, dealt, quads, "fan", (1280, 960), surfaces(design, index))
    return str(index), [str(card) for card in dealt], made.image


def _truco_deal(index: int) -> tuple[str, Sequence[str], Picture]:
    hand = random.Random(index).sample(find_rules("truco")[1].deck(), 3)
    return scene("spanish", "flat", index, cards=hand)


def _covered(hide: Hider, index: int) -> tuple[str, Sequence[str], Picture]:
    made = hide(deck_of(LEFT_OUT[index % 2]), SEED, index)
    return str(index), [str(each.card) for each in made.cards], made.image


def _empty(path: Path) -> tuple[str, Sequence[str], Picture]:
    return path.name, (), path


def _pile(index: int) -> tuple[str, Sequence[str], Picture]:
    name, labels, image = scene(LEFT_OUT[0], "spread", index, cards=40, size=(4000, 3000))
    return name, labels, jpeg(image)
