"""The judge's scenes: tidy and crowded ones, most of them spoilt, with their true cards."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from handscan.datasets.builtin import builtin_deck
from handscan.datasets.decks import Deck, read_deck_folder
from handscan.scoring.cards import Card, Family, jokers
from handscan.synth import covered, layouts, scenes
from handscan.synth.arrays import Array, Rng
from handscan.vision.corners import labels, poses
from training import sources, truth
from training.batches.common import spoilt
from training.face import Face
from training.judging.marking import MUST_BE_LISTED
from training.scenes import make_scene
from training.stock import ITALIAN, Stock

_SIZE = (960, 720)


class JudgeStock(Stock):
    """Deals the designs kept for the judge. Jokers, Red7 and some other cards are drawn afresh."""

    def __init__(self, shared: Path | None) -> None:
        super().__init__(shared)
        folders = sources.deck_folders(shared) if shared else []
        self.backgrounds = sources.split_backgrounds(shared)[0] if shared else []
        self.decks = [read_deck_folder(it) for it in folders if it.name in sources.FOR_THE_JUDGE]
        self.decks = self.decks or [builtin_deck(Family.SPANISH), builtin_deck(Family.FRENCH)]
        self._italian_names = {it.name for it in folders if it.parent.name == "italian-decks"}
        self._dealing: list[tuple[str, sources.Design]] = []

    @cached_property
    def _designs_kept(self) -> list[tuple[str, sources.Design]]:
        return [(self.kind(deck), sources.design_of(deck)) for deck in self.decks]

    def shuffle(self, rng: Rng) -> None:
        """Choose the designs of the next scene."""
        order = rng.permutation(len(self.decks)).tolist() if rng.random() < 0.6 else []
        self._dealing = [self._designs_kept[number] for number in order]

    def face(self, rng: Rng, kind: str) -> Face:
        designs = [design for its_kind, design in self._dealing if its_kind == kind]
        if not designs or rng.random() < 0.08:
            while not (face := super().face(rng, kind)).honest:
                pass
            return face
        cards = [card for card in designs[0].faces if not card.is_joker]
        card = cards[rng.integers(len(cards))]
        return Face(designs[0].faces[card], card, 0 if kind == ITALIAN else 2)

    def with_a_joker(self, rng: Rng, deck: Deck) -> tuple[Deck, list[Card]]:
        """The deck with a joker drawn afresh, and some of its cards, that one among them."""
        dealt, joker = scenes.deal(rng, deck, "table", int(rng.integers(1, 7))), jokers(deck.family)
        drawn = Image.fromarray(self._joker(rng).image[..., ::-1]).resize(deck.faces[dealt[0]].size)
        faces = {it: deck.faces[it] for it in dealt} | dict.fromkeys(joker, drawn)
        place = rng.integers(len(dealt) + 1)
        return Deck(deck.name, deck.family, faces), [*dealt[:place], *joker, *dealt[place:]]

    def kind(self, deck: Deck) -> str:
        return ITALIAN if deck.name in self._italian_names else deck.family


def judge_scene(rng: Rng, stock: JudgeStock) -> tuple[Array, Array]:
    """A picture, and a `truth.CARD` for each thing in it."""
    if rng.random() < 0.55:
        return _tidy(rng, stock)
    stock.shuffle(rng)
    while ((scene := make_scene(rng, stock)).corners["mark"] == labels.MIRRORED).any():
        pass
    pyramid, scale = spoilt(rng, scene, (45, 90))
    scene.cards["outline"] *= scale
    legible = scene.corners[(scene.corners["mark"] > labels.JOKER) & (scene.corners["shown"] > 0.6)]
    np.maximum.at(scene.cards["shown"], legible["card"], MUST_BE_LISTED)
    return pyramid.level(1)[0], scene.cards


def _tidy(rng: Rng, stock: JudgeStock) -> tuple[Array, Array]:
    """As `handscan synth` makes them."""
    weights = np.array([2.0 if it.family == Family.FRENCH else 1.0 for it in stock.decks])
    deck = stock.decks[rng.choice(len(weights), p=weights / weights.sum())]
    seed, luck = int(rng.integers(10**9, 2 * 10**9)), rng.random()
    if luck < 0.05:
        scene = (covered.hide_indices, covered.hide_suit)[rng.integers(2)](deck, seed)
    else:
        scene = scenes.make_scene(
            deck,
            seed,
            layout=str(rng.choice(["flat", "flat", "table", "fan", "fan", "stack"])),
            cards=int(rng.integers(1, 6)) if rng.random() < 0.5 else None,
            size=_SIZE,
            backgrounds=stock.backgrounds if rng.random() < 0.6 else (),
            spoil=str(rng.choice(scenes.SPOILS)) if luck < 0.6 else None,
        )
    return _with_truth(scene)


def plain_scene(rng: Rng, stock: JudgeStock) -> tuple[Array, Array]:
    """Cards in good light, as most photos are: many in tight fans, some with a twin."""
    family = (Family.FRENCH, Family.SPANISH, Family.RED7)[rng.choice(3, p=[0.42, 0.43, 0.15])]
    decks = [it for it in stock.decks if stock.kind(it) == family] + [builtin_deck(family)]
    deck, seed = decks[rng.integers(len(decks))], int(rng.integers(10**9, 2 * 10**9))
    photos, luck = stock.backgrounds if rng.random() < 0.6 else (), rng.random()
    if luck < 0.12:
        return _with_truth((covered.hide_indices, covered.hide_suit)[luck > 0.03](deck, seed))
    if luck < 0.5 and family == Family.FRENCH:
        dealt = scenes.deal(rng, deck, "fan", int(rng.integers(2, 14)))
        if rng.random() < 0.4:
            twin = rng.integers(1, len(dealt))
            dealt[twin] = dealt[twin - 1]
        return _fanned(rng, deck, dealt, (rng.uniform(1, 9), rng.uniform(0.11, 0.24)), photos)
    if luck < 0.24 and family == Family.SPANISH:
        italian = [it for it in stock.decks if stock.kind(it) == ITALIAN] or decks
        deck = italian[rng.integers(len(italian))]
        dealt = scenes.deal(rng, deck, "fan", 3)
        return _fanned(rng, deck, dealt, (rng.uniform(18, 36), rng.uniform(0.4, 0.7)), photos)
    layout = str(rng.choice(["flat", "table", "fan", "stack"]))
    pack, hand = stock.with_a_joker(rng, deck) if rng.random() < 0.3 else (deck, None)
    scene = scenes.make_scene(pack, seed, layout=layout, cards=hand, size=_SIZE, backgrounds=photos)
    if luck > 0.86:
        _print_miniatures(rng, scene, deck)
    return _with_truth(scene)


def _fanned(
    rng: Rng, deck: Deck, dealt: Sequence[Card], apart: tuple[float, float], photos: Sequence[Path]
) -> tuple[Array, Array]:
    width, height = deck.faces[dealt[0]].size
    quads = layouts.fan(rng, len(dealt), height / width, *apart)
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


def _with_truth(scene: scenes.Scene) -> tuple[Array, Array]:
    rows = [
        (it.outline, *truth.label(it.card), max(it.visible, MUST_BE_LISTED), True)
        for it in scene.cards
    ]
    return scene.image, np.array(rows, truth.CARD)
