"""One labelled film of a pile being dealt, from a deck, a seed and an index."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from handscan.datasets.decks import Deck
from handscan.scoring.cards import Card
from handscan.synth import backdrops, camera, layouts, props
from handscan.synth.arrays import Array, Rng, Size, project
from handscan.synth.canvas import Canvas
from handscan.synth.scenes import _bgr, _surface, deal, scene_rng
from handscan.synth.sprites import Pose, Sprite

STYLES = ("heap", "pack", "pass")
"""Cards land on one heap; slide off a pack in the hand; or are each brought in and taken away."""
_LEAD = 0.2
"""The seconds before the first card's turn, and after the last's."""
_PACK_SHOWN = 3

_Layer = tuple[Sprite, Pose]


@dataclass(frozen=True)
class Shown:
    """A card, and the seconds between which it lies uncovered and at rest."""

    card: Card
    start: float
    end: float


class Film:
    """Film number `index` of the set `seed`; it depends on no other. `pace` is seconds a card."""

    def __init__(
        self,
        deck: Deck,
        seed: int,
        index: int = 0,
        *,
        style: str = "heap",
        cards: int | Sequence[Card] = 20,
        pace: float = 0.5,
        rate: float = 30,
        size: Size = (1280, 720),
        backgrounds: Sequence[Path] = (),
    ) -> None:
        if style not in STYLES:
            raise ValueError(f"unknown style {style!r}; choose from {', '.join(STYLES)}")
        self.style, self.pace, self.rate, self.size = style, pace, rate, size
        self._deck, rng = deck, scene_rng(seed, index)
        self.cards = tuple(deal(rng, deck, "stack", cards))
        self.length = round((2 * _LEAD + pace * len(self.cards)) * rate)
        self._seed = int(rng.integers(2**62))
        self._table = backdrops.from_photo(rng, _surface(rng, backgrounds, False), size)
        face = deck.faces[self.cards[0]]
        self._aspect = face.height / face.width
        self._width = min(size) * rng.uniform(0.4, 0.6) / self._aspect
        self._slant = camera.slant(rng, np.array([[-1.0, -1], [1, 1]]), 0, rng.uniform(0.85, 1))
        self._centre = np.array(size) * (0.5 + rng.uniform(-0.07, 0.07, 2))
        self._skin = props.skin_tone(rng)
        self._by_hand = style != "heap" or rng.random() < 0.5
        self._shutter = rng.uniform(0.4, 1) / max(rate, 30)
        self._sway = rng.uniform(0.01, 0.05) * self._width * (style != "heap")
        self._moves = (
            rng.uniform(0.3, 0.5, len(self.cards)) * (0.6 if style == "pass" else 1) * pace
        )
        self._rests, self._outside = self._poses(rng)

    @property
    def shown(self) -> tuple[Shown, ...]:
        spans = []
        for number, (card, move) in enumerate(zip(self.cards, self._moves.tolist(), strict=True)):
            start = _LEAD + number * self.pace
            start, end = (
                start + move * (self.style != "pack"),
                start + self.pace - move * (self.style != "heap"),
            )
            spans.append(Shown(card, round(start, 3), round(end, 3)))
        return tuple(spans)

    def frames(self) -> Iterator[Array]:
        """BGR frames, the same each time."""
        lens = Lens(np.random.default_rng(self._seed), self.size)
        self._sprites: dict[int, Sprite] = {}
        self._hand = self._hand_sprite()
        table, landed = self._table.copy(), 0
        for number in range(self.length):
            time = number / self.rate
            while self.style == "heap" and landed < self._turn(time)[0]:
                self._sprite(landed).paint(table, self._rests[landed])
                landed += 1
            image = table.copy()
            for (sprite, pose), later in zip(
                self._layers(time, 0), self._layers(time, self._shutter), strict=True
            ):
                sprite.paint(image, pose, (later[1].x - pose.x, later[1].y - pose.y))
            yield lens.see(image, time)

    def _poses(self, rng: Rng) -> tuple[list[Pose], list[Pose]]:
        """Where each card rests, and a place out of sight that it comes from or goes to."""
        loose = self.style != "pack" and rng.random() < 0.8
        scatter = self._width * (rng.uniform(0.04, 0.2) if loose else 0.015)
        twist, lean = rng.uniform(4, 25) if loose else 1.5, rng.uniform(-15, 15)
        side = rng.choice([0, math.pi]) + rng.uniform(-0.5, 0.5)
        room = np.maximum(
            np.array(self.size) / 2
            - 0.62 * self._aspect * self._width
            - np.abs(self._centre - np.divide(self.size, 2)),
            0,
        )
        rests, outside = [], []
        for _ in self.cards:
            x, y = self._centre + np.clip(rng.normal(0, scatter, 2), -room, room)
            rests.append(Pose(x, y, lean + rng.normal(0, twist)))
            way = side + rng.uniform(-0.3, 0.3)
            far = (0.57 * self.size[0] + self._width * self._aspect * 0.7) / max(
                abs(math.cos(way)), 0.8
            )
            outside.append(
                Pose(
                    x + far * math.cos(way),
                    y + far * math.sin(way),
                    rests[-1].degrees + rng.uniform(-25, 25),
                )
            )
        self._side = side
        return rests, outside

    def _turn(self, time: float) -> tuple[int, float]:
        """Whose turn it is, and how many seconds into it."""
        number = min(max(0, math.floor((time - _LEAD) / self.pace)), len(self.cards) - 1)
        return number, time - _LEAD - number * self.pace

    def _layers(self, time: float, delay: float) -> list[_Layer]:
        """What moves, lowest first, `delay` seconds after `time`."""
        number, since = self._turn(time)
        since, move = since + delay, self._moves[number]
        rest, outside = self._swayed(self._rests[number], time + delay), self._outside[number]
        coming, going = eased(since / move), 1 - eased((self.pace - since) / move)
        if self.style == "heap":
            pose = outside.towards(rest, coming)
            hand = pose.towards(outside, 1 - eased(1 - (since - move) / (0.7 * (self.pace - move))))
            return [
                (self._sprite(number), pose),
                *[(self._hand, hand._replace(degrees=0))] * self._by_hand,
            ]
        if self.style == "pass":
            beyond = Pose(2 * rest.x - outside.x, 2 * rest.y - outside.y, outside.degrees)
            pose = outside.towards(rest, coming).towards(beyond, going)
            return [(self._sprite(number), pose), (self._hand, pose)]
        under = range(min(number + _PACK_SHOWN, len(self.cards) - 1), number, -1)
        layers = [(self._sprite(it), self._swayed(self._rests[it], time + delay)) for it in under]
        thumb = self._swayed(self._rests[0], time + delay)
        return [*layers, (self._sprite(number), rest.towards(outside, going)), (self._hand, thumb)]

    def _swayed(self, pose: Pose, time: float) -> Pose:
        x, y = self._sway * math.sin(3.1 * time), self._sway * math.sin(2.3 * time + 1)
        return Pose(pose.x + x, pose.y + y, pose.degrees + 40 * x / self._width)

    def _sprite(self, number: int) -> Sprite:
        def draw(rng: Rng, canvas: Canvas) -> None:
            quad = layouts.card_at(np.zeros(2), 180 * (rng.random() < 0.3), self._aspect)
            canvas.lay(_bgr(self._deck.faces[self.cards[number]]), project(self._view(side), quad))

        side = round(1.35 * self._aspect * self._width)
        if number not in self._sprites:
            near = {n: it for n, it in self._sprites.items() if abs(n - number) <= _PACK_SHOWN}
            self._sprites = {**near, number: Sprite(side, self._seed, self._seed + number, draw)}
        return self._sprites[number]

    def _hand_sprite(self) -> Sprite:
        """A thumb on the card's edge, and the hand and wrist behind it."""

        def draw(rng: Rng, canvas: Canvas) -> None:
            way = np.array([math.cos(self._side), math.sin(self._side)])
            edge = 0.5
            if self.style != "heap":
                way, edge = np.array([0.2, 0.98]), self._aspect / 2
            view = self._view(side)
            props.limb(rng, canvas, view, way * (edge + 1.5), way * (edge + 0.6), 0.4, self._skin)
            props.limb(
                rng,
                canvas,
                view,
                way * (edge + 0.6),
                way * (edge - 0.08),
                0.14,
                self._skin,
                nail=True,
            )

        side = round(self._width * (self._aspect + 4.6))
        return Sprite(side, self._seed, self._seed - 1, draw)

    def _view(self, side: int) -> Array:
        return camera.zoom(self._slant, self._width, np.full(2, side / 2))


class Lens:
    """The camera: on a stand or in a hand, with a drifting exposure, a tint and noise."""

    def __init__(self, rng: Rng, size: Size) -> None:
        self._rng, self._size = rng, size
        self._shake = rng.uniform(0.002, 0.012) * min(size) * (rng.random() < 0.5)
        self._phases, self._speeds = (
            rng.uniform(0, 7, (2, 3)),
            rng.uniform([[1], [8]], [[4], [20]], (2, 3)),
        )
        self._drift, self._period = rng.uniform(0, 0.15), rng.uniform(0.5, 2)
        tint = np.exp(rng.uniform(-0.3, 0.6) * rng.random() * np.array([-0.55, -0.12, 0.12]))
        self._light = rng.uniform(0.7, 1.05) * tint / tint.max()
        grain = rng.standard_normal((size[1] + 64, size[0] + 64), np.float32) * rng.uniform(0, 6)
        self._grain = cv2.cvtColor(
            np.clip(grain + 128, 0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR
        )

    def see(self, image: Array, time: float) -> Array:
        width, height = self._size
        if self._shake:
            x, y, roll = self._shake * (
                np.sin(self._speeds * time + self._phases) * [[1], [0.3]]
            ).sum(0)
            move = cv2.getRotationMatrix2D((width / 2, height / 2), 60 * roll / width, 1)
            move[:, 2] += x, y
            image = cv2.warpAffine(image, move, self._size, borderMode=cv2.BORDER_REPLICATE)
        gain = self._light * (1 + self._drift * math.sin(time / self._period))
        image = cv2.transform(image, np.diag(gain))
        left, top = self._rng.integers(64, size=2)
        return cv2.addWeighted(
            image, 1, self._grain[top : top + height, left : left + width], 1, -127.5
        )


def eased(share: float) -> float:
    """Fast at first, and slowing to a stop."""
    return 1 - (1 - min(max(share, 0.0), 1.0)) ** 2
