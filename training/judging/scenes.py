"""The judge's scenes: tidy and crowded ones, most of them spoilt, with their true cards."""

from functools import cached_property
from pathlib import Path

import numpy as np

from handscan.datasets.builtin import builtin_deck
from handscan.datasets.decks import Deck, read_deck_folder
from handscan.scoring.cards import Family
from handscan.synth import covered, layouts, scenes
from handscan.synth.arrays import Array, Rng
from handscan.vision.corners import labels
from training import sources, truth
from training.batches.common import spoilt
from training.face import Face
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
    """Indexed cards in good light, as most photos are: many in tight fans, some with a twin."""
    family = (Family.FRENCH, Family.SPANISH, Family.RED7)[rng.choice(3, p=[0.45, 0.3, 0.25])]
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
        width, height = deck.faces[dealt[0]].size
        apart = rng.uniform(1, 9), rng.uniform(0.11, 0.24)
        quads = layouts.fan(rng, len(dealt), height / width, *apart)
        return _with_truth(scenes.compose(rng, deck, dealt, quads, "fan", _SIZE, photos))
    layout = str(rng.choice(["flat", "table", "fan", "stack"]))
    return _with_truth(scenes.make_scene(deck, seed, layout=layout, size=_SIZE, backgrounds=photos))


def _with_truth(scene: scenes.Scene) -> tuple[Array, Array]:
    rows = [(it.outline, *truth.label(it.card), it.visible, True) for it in scene.cards]
    return scene.image, np.array(rows, truth.CARD)
