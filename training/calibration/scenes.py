"""The calibration's scenes: tidy, cluttered and strange ones, many spoilt, and their truth."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from handscan.datasets.builtin import builtin_deck
from handscan.datasets.decks import Deck
from handscan.scoring.cards import Card, Family
from handscan.synth import covered, layouts, scenes
from handscan.synth.arrays import Array, Rng
from handscan.synth.clutter import Table, lay_table
from handscan.synth.faces import ITALIAN
from handscan.vision import poses
from handscan.vision.read import labels
from training.calibration.marking import MUST_BE_LISTED
from training.designs.strange import strange_deck
from training.designs.unseen import UnseenStock
from training.networks.batches.common import spoilt
from training.scenes import truth

_SIZE = (960, 720)
_BY_THE_CAMERA = tuple(kind for kind in scenes.SPOILS if kind != "heap")


def any_scene(rng: Rng, stock: UnseenStock) -> tuple[Array, Array]:
    """A picture, and a `truth.CARD` for each thing in it."""
    makers = _plain, _tidy, _cluttered, _strange
    return makers[rng.choice(len(makers), p=[0.47, 0.27, 0.2, 0.06])](rng, stock)


def _cluttered(rng: Rng, stock: UnseenStock) -> tuple[Array, Array]:
    table = lay_table(rng, stock.shuffled(rng))
    while not all(face.honest for face in table.faces):
        table = lay_table(rng, stock.shuffled(rng), table.kind)
    return photographed(rng, table)


def photographed(rng: Rng, table: Table, real: bool = False) -> tuple[Array, Array]:
    """A card whose rank shows must be listed, however little else of it does."""
    scene = truth.labelled(rng, table, real)
    pyramid, scale = spoilt(rng, scene, (45, 90))
    scene.cards["outline"] *= scale
    indexed = (scene.corners["mark"] > labels.JOKER) | (scene.corners["mark"] == labels.MIRRORED)
    legible = scene.corners[indexed & (scene.corners["shown"] > 0.6)]
    np.maximum.at(scene.cards["shown"], legible["card"], MUST_BE_LISTED)
    return pyramid.level(1)[0], scene.cards


def _tidy(rng: Rng, stock: UnseenStock) -> tuple[Array, Array]:
    """As `handscan synth` makes them."""
    shares = np.array([2.0 if deck.family == Family.FRENCH else 1.0 for deck in stock.decks])
    deck = stock.decks[rng.choice(len(shares), p=shares / shares.sum())]
    seed, photos, luck = _seed(rng), _surfaces(rng, stock), rng.random()
    if luck < 0.05:
        return _with_truth((covered.hide_indices, covered.hide_suit)[rng.integers(2)](deck, seed))
    if luck < 0.12:
        # Unlike a set's heap, this keeps the cards that barely show: to name one is no mistake.
        dealt = scenes.deal(rng, deck, "stack", int(rng.integers(2, 9)))
        quads = layouts.heap(rng, len(dealt), covered.aspect_of(deck))
        return _with_truth(scenes.compose(rng, deck, dealt, quads, "stack", _SIZE, photos), least=0)
    scene = scenes.make_scene(
        deck,
        seed,
        layout=str(rng.choice(["flat", "flat", "table", "fan", "fan", "stack"])),
        cards=int(rng.integers(1, 6)) if rng.random() < 0.5 else None,
        size=_SIZE,
        backgrounds=photos,
        spoil=str(rng.choice(_BY_THE_CAMERA)) if luck < 0.7 else None,
    )
    return _with_truth(scene)


def _plain(rng: Rng, stock: UnseenStock) -> tuple[Array, Array]:
    """Cards in good light, as most photos are: many in tight fans, some with a twin."""
    family = (Family.FRENCH, Family.SPANISH, Family.RED7)[rng.choice(3, p=[0.42, 0.47, 0.11])]
    decks = [deck for deck in stock.decks if stock.kind(deck) == family] + [builtin_deck(family)]
    deck, seed, photos = decks[rng.integers(len(decks))], _seed(rng), _surfaces(rng, stock)
    if (luck := rng.random()) < 0.1:
        return _with_truth((covered.hide_indices, covered.hide_suit)[luck > 0.03](deck, seed))
    if luck < 0.45 and family == Family.FRENCH:
        dealt = scenes.deal(rng, deck, "fan", int(rng.integers(2, 14)))
        if rng.random() < 0.4:
            twin = rng.integers(1, len(dealt))
            dealt[twin] = dealt[twin - 1]
        return _fanned(rng, deck, dealt, (rng.uniform(1, 9), rng.uniform(0.11, 0.24)), photos)
    if luck < 0.24 and family == Family.SPANISH:
        italian = [deck for deck in stock.decks if stock.kind(deck) == ITALIAN] or decks
        deck = italian[rng.integers(len(italian))]
        dealt = scenes.deal(rng, deck, "fan", 3)
        return _fanned(rng, deck, dealt, (rng.uniform(18, 36), rng.uniform(0.4, 0.7)), photos)
    if 0.5 < luck < 0.56 and family != Family.RED7:
        count, size = int(rng.integers(6, 16)), (1280, 960)
        melds = scenes.make_scene(
            deck, seed, layout="melds", cards=count, size=size, backgrounds=photos
        )
        return _with_truth(melds)
    layout, pack, hand = str(rng.choice(["flat", "table", "fan", "stack"])), deck, None
    if rng.random() < 0.3:
        dealt = scenes.deal(rng, deck, "table", int(rng.integers(1, 7)))
        pack, hand = stock.with_a_joker(rng, deck, dealt)
    scene = scenes.make_scene(pack, seed, layout=layout, cards=hand, size=_SIZE, backgrounds=photos)
    if luck > 0.88:
        _print_miniatures(rng, scene, deck)
    return _with_truth(scene)


def _strange(rng: Rng, stock: UnseenStock) -> tuple[Array, Array]:
    """Cards in good light, of a pattern that the networks do not know."""
    decks = [deck for deck in stock.decks if deck.family == Family.SPANISH]
    deck, layout = decks[rng.integers(len(decks))], str(rng.choice(["flat", "table", "fan"]))
    hand = scenes.deal(rng, deck, layout, int(rng.integers(1, 6)))
    pack = strange_deck(rng, deck, hand, indexed=stock.kind(deck) != ITALIAN)
    seed, photos = _seed(rng), _surfaces(rng, stock)
    scene = scenes.make_scene(pack, seed, layout=layout, cards=hand, size=_SIZE, backgrounds=photos)
    return _with_truth(scene)


def _seed(rng: Rng) -> int:
    """One that no user's set or measurement is likely to have."""
    return int(rng.integers(10**9, 2 * 10**9))


def _surfaces(rng: Rng, stock: UnseenStock) -> Sequence[Path]:
    return stock.backgrounds if rng.random() < 0.6 else ()


def _fanned(
    rng: Rng, deck: Deck, dealt: Sequence[Card], apart: tuple[float, float], photos: Sequence[Path]
) -> tuple[Array, Array]:
    quads = layouts.fan(rng, len(dealt), covered.aspect_of(deck), *apart)
    return _with_truth(scenes.compose(rng, deck, dealt, quads, "fan", _SIZE, photos))


def _print_miniatures(rng: Rng, scene: scenes.Scene, deck: Deck) -> None:
    """Add a picture of a card or two, as a cloth or a box has. It is too small to be in play."""
    seed, count = int(rng.integers(10**9)), int(rng.integers(1, 3))
    picture = scenes.make_scene(deck, seed, layout="fan", cards=count, size=(400, 300))
    outlines = [it.outline.astype(np.float32) for it in picture.cards]
    width = np.median([poses.outline_width(it.outline) for it in scene.cards])
    scale = rng.uniform(0.3, 0.55) * width / poses.outline_width(outlines[0])
    shape, taken = np.zeros((300, 400), np.uint8), np.zeros(_SIZE[::-1], np.uint8)
    for mask, quads in ((shape, outlines), (taken, [it.outline for it in scene.cards])):
        for quad in quads:
            cv2.fillConvexPoly(mask, quad.astype(np.int32), 1)
    blurred = cv2.GaussianBlur(picture.image, (0, 0), max(0.1, 0.4 / scale))
    for _ in range(20):
        warp = np.column_stack([np.eye(2) * scale, rng.uniform(0, _SIZE) - scale * np.r_[200, 150]])
        if not taken[there := cv2.warpAffine(shape, warp, _SIZE) > 0].any():
            scene.image[there] = cv2.warpAffine(blurred, warp, _SIZE)[there]
            return


def _with_truth(scene: scenes.Scene, least: float = MUST_BE_LISTED) -> tuple[Array, Array]:
    """Every card counts as showing by the ``least`` share at least."""
    rows = [
        (laid.outline, *labels.of_card(laid.card), max(laid.visible, least), True)
        for laid in scene.cards
    ]
    return scene.image, np.array(rows, truth.CARD)
