"""A few generated scenes taken through the stages, so that tests can tamper between them."""

from functools import cache

import numpy as np

import handscan
from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Card, Family
from handscan.synth.scenes import make_scene
from handscan.vision.assemble.naming import assemble
from handscan.vision.find.scales import find
from handscan.vision.load.photo import load_photo
from handscan.vision.read import candidates, labels
from handscan.vision.read.corners import corners_of, read_corners
from handscan.vision.weights import shipped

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


def dealt(name):
    return codes(scene(name).cards)


def codes(cards):
    return sorted(str(each.card) for each in cards)


@cache
def detections(name):
    return find(shipped().finder, load_photo(scene(name).image))[1]


def corners(name):
    return read_corners(shipped().reader, detections(name))[0]


def assembled(name, copies=1):
    return assemble(shipped(), candidates.read(shipped(), detections(name)), copies)


def assembled_from(monkeypatch, name, tampered):
    """As if the corner reader had given these corners."""
    with monkeypatch.context() as patch:
        patch.setattr(candidates, "read_corners", lambda *_: (tampered, False))
        return assembled(name)


def name_of(chances, family=Family.SPANISH):
    return str(labels.PACKS[family][chances.argmax()])


def indices_of(some, code):
    named = (corner for corner in some if corner.named > 0.5)
    return [corner for corner in named if name_of(corner.cards(Family.SPANISH)) == code]


def saying(code, pose, score=0.8):
    mark, suit = labels.of_card(Card.from_code(code, Family.SPANISH))
    logits = np.zeros((1, labels.MARK_COUNT + labels.SUIT_COUNT))
    logits[0, [mark, labels.MARK_COUNT + suit]] = 10
    return corners_of(pose[None], np.array([score]), logits)[0]
