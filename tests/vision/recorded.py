"""Corners as the networks read them in generated scenes, kept so that tests can tamper with them.

Record them anew with ``python -m tests.vision.recorded``.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np

import handscan
from handscan.datasets.builtin import builtin_deck
from handscan.synth.scenes import make_scene
from handscan.vision.corners import reader
from handscan.vision.corners import search
from handscan.vision.corners import triage
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import shipped

FILE = Path(__file__).parents[1] / "samples" / "corners.json"
SCENES = {
    "flat": ("spanish", "flat", "7e 6c 12o"),
    "fan": ("spanish", "fan", "1b 11c 3o 5e"),
    "copies": ("french", "stack", "5s 5s Kh"),
}


@cache
def scene(name):
    family, layout, hand = SCENES[name]
    cards = handscan.parse_cards(hand, family)
    return make_scene(builtin_deck(family), 30, layout=layout, cards=cards)


@cache
def sighting(name):
    return next(search.search(shipped().finder, Pyramid(scene(name).image)))


def corners(name):
    rows = json.loads(FILE.read_bytes())[name]
    return reader.corners_of(*map(np.array, zip(*rows, strict=True)))


def _record(name):
    seen = triage.read_sighting(shipped().reader, Pyramid(scene(name).image), sighting(name))
    return [
        [it.pose.round(1).tolist(), round(it.score, 3), it.logits.round(1).tolist()]
        for it in triage.pooled(seen)
    ]


if __name__ == "__main__":
    FILE.write_text(json.dumps({name: _record(name) for name in SCENES}) + "\n")
