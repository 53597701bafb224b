"""One labelled scene from a deck, a seed and an index."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from handscan.datasets.art.backs import draw_back
from handscan.datasets.decks import Deck
from handscan.scoring.cards import Card
from handscan.synth import backdrops, camera, layouts, melds, props
from handscan.synth.arrays import Array, Rng, Size, project
from handscan.synth.canvas import Canvas
from handscan.synth.light import photograph

_COUNTS = {
    "flat": (3, 3),
    "table": (4, 12),
    "fan": (2, 9),
    "stack": (2, 6),
    "spread": (20, 48),
    "melds": (12, 40),
}
LAYOUTS = tuple(_COUNTS)
MOST_IN_A_FAN = 15
SPOILS = ("grey", "dark", "far", "glare", "steep", "defocus", "shake", "heap")
LEAST_IN_A_HEAP = 0.15
"""A card of a heap is labelled if this share of it shows."""


@dataclass(frozen=True, eq=False)
class SceneCard:
    """A face-up card: its 4x2 ``outline``, the box around what shows, and the share that shows.

    ``parts`` are the polygons of what shows, each n x 2.
    """

    card: Card
    outline: Array
    box: tuple[int, int, int, int]
    visible: float
    parts: tuple[Array, ...] = ()


@dataclass(frozen=True, eq=False)
class Scene:
    """A BGR image and its face-up cards, lowest first, with the outlines of its ``backs``.

    ``groups`` are the cards that touch or overlap, as indices into ``cards``.
    """

    image: Array
    cards: tuple[SceneCard, ...]
    groups: tuple[tuple[int, ...], ...] = ()
    backs: tuple[Array, ...] = ()


Laid = Card | Image.Image | None
"""A card, the picture of a back, or None for the deck's own back."""


def make_scene(
    deck: Deck,
    seed: int,
    index: int = 0,
    *,
    layout: str = "flat",
    cards: int | Sequence[Card] | None = None,
    size: Size = (1280, 960),
    backgrounds: Sequence[Path] = (),
    tidy: bool = False,
    spoil: str | None = None,
) -> Scene:
    """Scene number ``index`` of the set ``seed``; it depends on no other. Each card shows an index.

    ``cards`` is how many to deal, or which. Without ``backgrounds`` the surface is drawn.
    A ``tidy`` scene is one to show to people: upright cards on felt or wood, in even light.
    ``spoil`` is one of the `SPOILS`, which may hide an index; a heap takes the layout's place.
    """
    if spoil not in (None, *SPOILS):
        raise ValueError(f"unknown way to spoil {spoil!r}; choose from {', '.join(SPOILS)}")
    if layout not in LAYOUTS:
        raise ValueError(f"unknown layout {layout!r}; choose from {', '.join(LAYOUTS)}")
    rng = scene_rng(seed, index)
    if layout == "melds" and spoil != "heap":
        return compose(rng, deck, *_melds(rng, deck, cards), layout, size, backgrounds, tidy, spoil)
    dealt: list[Laid] = [*deal(rng, deck, layout, cards)]
    if layout == "table" and deck.back is not None and rng.random() < 0.25:
        dealt.insert(0, None)
    top = _face(deck, dealt[-1])
    if spoil == "heap":
        quads = layouts.heap(rng, len(dealt), top.height / top.width)
        heap = compose(rng, deck, dealt, quads, "stack", size, backgrounds, tidy)
        shown = tuple(card for card in heap.cards if card.visible >= LEAST_IN_A_HEAP)
        return Scene(heap.image, shown, (tuple(range(len(shown))),))
    quads = _arrange(rng, layout, len(dealt), top.height / top.width)
    if tidy:
        quads = [quad if quad[3, 1] > quad[0, 1] else np.roll(quad, 2, axis=0) for quad in quads]
    return compose(rng, deck, dealt, quads, layout, size, backgrounds, tidy, spoil)


def scene_rng(seed: int, index: int) -> Rng:
    return np.random.default_rng([abs(seed), int(seed < 0), index])


def compose(
    rng: Rng,
    deck: Deck,
    dealt: Sequence[Laid],
    quads: Sequence[Array],
    layout: str,
    size: Size,
    backgrounds: Sequence[Path] = (),
    tidy: bool = False,
    spoil: str | None = None,
) -> Scene:
    """Photograph cards that lie at ``quads`` of the table plane."""
    view = _aim(rng, layout, np.concatenate(quads), size)
    placed = [project(view, quad) for quad in quads]
    width = float(np.median([np.linalg.norm(quad[1] - quad[0]) for quad in placed]))

    canvas = Canvas(rng, backdrops.from_photo(rng, _surface(rng, backgrounds, tidy), size))
    skin = props.skin_tone(rng)
    if layout == "fan":
        props.palm(rng, canvas, view, skin)
    for card, quad in zip(dealt, placed, strict=True):
        canvas.lay(_bgr(_face(deck, card)), quad)
    if layout == "fan":
        props.thumb(rng, canvas, view, skin, rng.uniform(0.0, 0.25))
        canvas.bend(camera.Bend.random(rng, size, width, rng.uniform(0, 0.015)))
    harshness = 0.0 if tidy else 0.35 if layout == "flat" or spoil else 0.65
    image = photograph(rng, canvas.image, width, harshness)
    if spoil:
        # Imported here: scikit-image takes a second to load.
        from handscan.synth.spoil import spoil as spoilt

        image, view = spoilt(rng, image, np.array(canvas.quads), spoil)
        canvas.reframe(view)
    fronts = {number: card for number, card in enumerate(dealt) if isinstance(card, Card)}
    labels = tuple(_label(canvas, number, card) for number, card in fronts.items())
    backs = tuple(quad for number, quad in enumerate(canvas.quads) if number not in fronts)
    return Scene(image, labels, layouts.groups([quads[number] for number in fronts]), backs)


def deal(rng: Rng, deck: Deck, layout: str, cards: int | Sequence[Card] | None) -> list[Card]:
    """``cards``, that many of the deck, or as many as the layout usually has."""
    if cards is None or isinstance(cards, int):
        jokers = cards is None and layout == "table"
        pack = sorted(card for card in deck.faces if jokers or not card.is_joker)
        fewest, most = _COUNTS[layout]
        count = min(int(rng.integers(fewest, most + 1)), len(pack)) if cards is None else cards
        if not 1 <= count <= len(pack):
            raise ValueError(f"cannot deal {count} cards: the deck {deck.name} has {len(pack)}")
        cards = [pack[number] for number in rng.permutation(len(pack))[:count]]
    if not cards:
        raise ValueError("a scene needs at least one card")
    if missing := [str(card) for card in cards if card not in deck.faces]:
        raise ValueError(f"the deck {deck.name} has no {' '.join(missing)}")
    if layout == "fan" and len(cards) > MOST_IN_A_FAN:
        raise ValueError(f"a fan holds up to {MOST_IN_A_FAN} cards, not {len(cards)}")
    return list(cards)


def _melds(
    rng: Rng, deck: Deck, cards: int | Sequence[Card] | None
) -> tuple[list[Laid], list[Array]]:
    """Cards that are named lie as one meld. Up to two backs lie apart, after the melds."""
    if cards is None or isinstance(cards, int):
        fewest, most = _COUNTS["melds"]
        usual = min(int(rng.integers(fewest, most + 1)), len(deck.faces))
        runs = melds.deal_melds(rng, deck.faces, usual if cards is None else cards)
    else:
        runs = [deal(rng, deck, "melds", cards)]
    width, height = deck.faces[runs[0][0]].size
    backs = [deck.back or draw_back(random.Random(rng.random()))] * int(rng.integers(3))
    lengths = [*map(len, runs), *[1] * len(backs)]
    laid: list[Laid] = [*(card for run in runs for card in run), *backs]
    return laid, melds.lay_melds(rng, lengths, height / width, deck.family)


def _arrange(rng: Rng, layout: str, count: int, aspect: float) -> list[Array]:
    if layout == "fan":
        step = rng.uniform(8, min(30, 130 / max(1, count - 1)))
        return layouts.fan(rng, count, aspect, step, strip=rng.uniform(0.4, 0.55))
    if layout == "stack":
        shift = np.array([(0.55, 0.0), (0.05, 0.62), (0.4, 0.35)][rng.integers(3)])
        return layouts.stack(rng, count, aspect, shift, wobble=3)
    arrange = {"flat": layouts.flat, "table": layouts.table, "spread": layouts.spread}[layout]
    return arrange(rng, count, aspect)


def _aim(rng: Rng, layout: str, points: Array, size: Size) -> Array:
    roll, flattest, least_fill = {
        "flat": (8, 0.93, 0.68),
        "table": (20, 0.8, 0.82),
        "fan": (25, 0.78, 0.6),
        "stack": (30, 0.8, 0.65),
        "spread": (3, 0.93, 0.88),
        "melds": (4, 0.88, 0.88),
    }[layout]
    view = camera.slant(rng, points, rng.uniform(-roll, roll), rng.uniform(flattest, 1))
    return camera.frame(rng, view, points, size, rng.uniform(least_fill, 0.94))


def _surface(rng: Rng, backgrounds: Sequence[Path], tidy: bool) -> Array:
    if not backgrounds:
        return backdrops.drawn_surface(rng, tidy)
    with Image.open(backgrounds[int(rng.integers(len(backgrounds)))]) as photo:
        return _bgr(photo)


def _face(deck: Deck, card: Laid) -> Image.Image:
    image = deck.faces[card] if isinstance(card, Card) else card or deck.back
    assert image is not None
    return image


def _bgr(image: Image.Image) -> Array:
    return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)


def _label(canvas: Canvas, number: int, card: Card) -> SceneCard:
    outline = canvas.quads[number]
    low, high = canvas.window(outline, 8)
    shown = (canvas.owner[low[1] : high[1], low[0] : high[0]] == number).astype(np.uint8)
    x, y, width, height = cv2.boundingRect(shown)
    x, y = x + int(low[0]), y + int(low[1])
    visible = min(1.0, cv2.countNonZero(shown) / cv2.contourArea(outline.astype(np.float32)))
    parts = tuple(part + low for part in _polygons(shown))
    return SceneCard(card, outline, (x, y, x + width, y + height), visible, parts)


def _polygons(mask: Array) -> list[Array]:
    """Around the pixels, where a contour would run through their centres."""
    corners = cv2.dilate(np.pad(mask, ((0, 1), (0, 1))), np.ones((2, 2), np.uint8))
    contours, _ = cv2.findContours(corners, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    simple = [cv2.approxPolyDP(it, 0.9, True) for it in contours]
    return [(b if len(b) > 2 else a)[:, 0] for a, b in zip(contours, simple, strict=True)]
