"""One labelled film of a deal of Brisca, from a deck, a seed and an index."""

from __future__ import annotations

import cmath
import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from handscan.datasets.builtin import builtin_deck
from handscan.datasets.decks import Deck
from handscan.scoring.cards import Card, Family
from handscan.scoring.play import Match, Setup
from handscan.synth import backdrops, camera, layouts, props
from handscan.synth.arrays import Array, Rng, Size, project, smooth_noise
from handscan.synth.canvas import Canvas
from handscan.synth.films import Lens, Shown, eased
from handscan.synth.scenes import _bgr, _surface, scene_rng
from handscan.synth.sprites import Pose, Sprite

GAME, PACK = "brisca", 40
_ARM = 7.0
"""An arm's length, in card widths."""


class PlayedTrick(NamedTuple):
    cards: tuple[Card, ...]
    leader: int
    winner: int


def play_deal(rng: Rng, players: int) -> tuple[Card, list[PlayedTrick]]:
    """The turned-up card, and the tricks of random legal moves as the referee settles them."""
    match = Match.deal(Setup.of(GAME, players=players), int(rng.integers(2**31)))
    (trump,), tricks = match.view(0).cards("trump"), []
    for _ in range(PACK // players):
        leader, cards = match.turn or 0, list[Card]()
        for _ in range(players):
            moves = match.legal_moves()
            move = moves[rng.integers(len(moves))]
            match, cards = match.play(move), [*cards, *move.cards]
        winner = next(it.seat for it in reversed(match.view(0).events) if it.kind == "trick")
        tricks.append(PlayedTrick(tuple(cards), leader, winner or 0))
    return trump, tricks


@dataclass(eq=False)
class _Actor:
    """A card, a back (None) or a seat's arm. It shows from its first key frame to its last."""

    look: Card | int | None
    times: list[float] = field(default_factory=list)
    poses: list[Pose] = field(default_factory=list)

    def at(self, time: float, place: complex, degrees: float = 0) -> _Actor:
        self.times.append(time)
        self.poses.append(Pose(place.real, place.imag, degrees))
        return self

    def stay(self, until: float) -> _Actor:
        return self.at(until, self.place, self.poses[-1].degrees)

    @property
    def place(self) -> complex:
        return complex(*self.poses[-1][:2])

    def pose(self, time: float) -> Pose:
        step = min(bisect_right(self.times, time), len(self.times) - 1)
        start, end = self.times[step - 1 : step + 1]
        return self.poses[step - 1].towards(self.poses[step], eased((time - start) / (end - start)))


class TrickFilm:
    """Film number `index` of the set `seed`: the first `cards` of a deal, in whole tricks.

    `pace` is the usual seconds from one card to the next. Seat 0 leads.
    """

    style = "tricks"

    def __init__(
        self,
        deck: Deck,
        seed: int,
        index: int = 0,
        *,
        players: int = 2,
        cards: int = PACK,
        pace: float = 1.0,
        rate: float = 30,
        size: Size = (1280, 720),
        backgrounds: Sequence[Path] = (),
    ) -> None:
        self.players, self.pace, self.rate, self.size = players, pace, rate, size
        self._deck, self._rng = deck, (rng := scene_rng(seed, index))
        self.trump, tricks = play_deal(rng, players)
        self.tricks = tricks[: max(1, cards // players)]
        self.cards = tuple(card for trick in self.tricks for card in trick.cards)
        self._seed = int(rng.integers(2**62))
        self._table = backdrops.from_photo(rng, _surface(rng, backgrounds, False), size)
        face = deck.faces[self.trump]
        self._aspect = face.height / face.width
        self._width = min(size) * rng.uniform(0.26, 0.34) / self._aspect
        self._slant = camera.slant(rng, np.array([[-1.0, -1], [1, 1]]), 0, rng.uniform(0.85, 1))
        first = cmath.exp(1j * (rng.integers(4) * math.pi / 2 + rng.uniform(-0.4, 0.4)))
        self._ways = [first * (-1j) ** (seat * 4 // players) for seat in range(players)]
        self._throws, self._spread = rng.random(players) < 0.25, rng.uniform(0.25, 0.85)
        along = rng.choice([-1, 1]) * max(size) * (1 if size[0] >= size[1] else 1j)
        self._centre = complex(*size) / 2 - 0.08 * along + self._jitter(0.1)
        self._stock = complex(*size) / 2 + 0.37 * along + self._jitter(0.1)
        self._crosswise = -along / abs(along) * cmath.exp(1j * rng.uniform(-0.3, 0.3))
        self._actors: list[_Actor] = []
        self.shown: list[Shown] = []
        """Each card, from when it lands until its trick is gathered."""
        self.length = round(self._stage() * rate)

    def frames(self) -> Iterator[Array]:
        """BGR frames, the same each time. What lies still is painted once."""
        rng = np.random.default_rng(self._seed)
        lens, lamps, sprite = Lens(rng, self.size), self._lamps(rng), cache(self._sprite)
        shutter = rng.uniform(0.4, 1) / max(self.rate, 30)
        actors = sorted(self._actors, key=lambda actor: isinstance(actor.look, int))
        painted, table = None, self._table
        for number in range(self.length):
            time = number / self.rate
            layers = [
                (actor.look, actor.pose(time), actor.pose(time + shutter))
                for actor in actors
                if actor.times[0] <= time < actor.times[-1]
            ]
            still = next((n for n, it in enumerate(layers) if it[1] != it[2]), len(layers))
            if layers[:still] != painted:
                painted, table = layers[:still], self._table.copy()
                for look, pose, _later in painted:
                    sprite(look).paint(table, pose)
            image = table.copy() if layers[still:] else table
            for look, pose, later in layers[still:]:
                sprite(look).paint(image, pose, (later.x - pose.x, later.y - pose.y))
            yield lens.see(cv2.multiply(image, next(lamps), scale=1 / 200), time)

    def _stage(self) -> float:
        """Give every card and arm its key frames. Returns the film's seconds."""
        rng, pace, lean = self._rng, self.pace, math.degrees(cmath.phase(self._crosswise))
        under = self._stock + self._crosswise * self._width * rng.uniform(0.75, 1.0)
        stock = [self._actor(self.trump).at(0, under, lean + 90)]
        stock += [self._actor(None).at(0, self._stock + self._jitter(0.02), lean) for _ in range(3)]
        left, time = PACK - 3 * self.players, 0.6 * pace
        for trick in self.tricks:
            lying, landed = [], []
            for turn, card in enumerate(trick.cards):
                seat = (trick.leader + turn) % self.players
                lying.append(self._lay(card, seat, time))
                landed.append(lying[-1].times[-1])
                time += pace * rng.uniform(0.8, 1.2)
                if (chance := rng.random()) < 0.16:
                    time = self._reach_over(lying[-1], seat, time, nudge=chance < 0.08)
            time += 0.2 * pace
            self.shown += [
                Shown(card, round(start, 3), round(time + 0.3 * pace, 3))
                for card, start in zip(trick.cards, landed, strict=True)
            ]
            time = self._sweep(lying, trick.winner, time)
            for turn in range(min(left, self.players)):
                drawn = stock.pop() if left <= len(stock) else None
                self._draw(drawn, (trick.winner + turn) % self.players, time, lean)
                left, time = left - 1, time + 0.4 * pace
            time += 0.2 * pace
        for actor in stock:
            actor.stay(math.inf)
        return time + 0.4 * pace

    def _lay(self, card: Card, seat: int, time: float) -> _Actor:
        rng, way = self._rng, self._ways[seat]
        place = self._centre + way * self._spread * self._width + self._jitter(0.15)
        degrees = math.degrees(cmath.phase(way)) - 90 + rng.normal(0, 18)
        outside, landed = self._outside(place, seat), time + self.pace * rng.uniform(0.3, 0.45)
        if not self._throws[seat]:
            grip = way * self._width * self._aspect * rng.uniform(0.1, 0.45)
            lifted = landed + self.pace * rng.uniform(0.02, 0.25)
            arm = self._actor(seat).at(time, outside + grip).at(landed, place + grip).stay(lifted)
            arm.at(lifted + 0.45 * self.pace, outside + self._jitter(0.5))
        card_in_flight = self._actor(card).at(time, outside, degrees + rng.uniform(-25, 25))
        return card_in_flight.at(landed, place, degrees)

    def _reach_over(self, card: _Actor, seat: int, time: float, *, nudge: bool) -> float:
        """An arm crosses the trick, or pushes its top card a little."""
        pace, start = self.pace, self._outside(card.place, seat)
        far = card.place if nudge else self._centre - 1.5 * self._width * self._ways[seat]
        push = self._jitter(0.15)
        arm = self._actor(seat).at(time, start).at(time + 0.35 * pace, far)
        arm.at(time + 0.6 * pace, far + push).at(time + pace, start)
        if nudge:
            card.stay(time + 0.35 * pace)
            card.at(time + 0.6 * pace, card.place + push, card.poses[-1].degrees + 6)
        return time + pace

    def _sweep(self, cards: list[_Actor], seat: int, time: float) -> float:
        reached, gathered, gone = (time + self.pace * share for share in (0.3, 0.55, 1.0))
        heap = self._centre + self._jitter(0.2)
        away, beyond = self._outside(heap, seat), self._centre - self._width * self._ways[seat]
        self._actor(seat).at(time, away).at(reached, beyond).at(gathered, heap).at(gone, away)
        for card in cards:
            offset, degrees = self._jitter(0.15), card.poses[-1].degrees + self._rng.normal(0, 12)
            card.stay(reached).at(gathered, heap + offset, degrees).at(gone, away + offset, degrees)
        return gone - 0.2 * self.pace

    def _draw(self, card: _Actor | None, seat: int, time: float, lean: float) -> None:
        """One of the stock's last cards, or else another back from its top."""
        reached, gone = time + 0.25 * self.pace, time + 0.65 * self.pace
        card = card.stay(reached) if card else self._actor(None).at(reached, self._stock, lean)
        away = self._outside(card.place, seat)
        self._actor(seat).at(time, away).at(reached, card.place).at(gone, away)
        card.at(gone, away, card.poses[-1].degrees + 15)

    def _outside(self, place: complex, seat: int) -> complex:
        """The nearest place out of sight on a seat's side."""
        way, margin = self._ways[seat], self._width * self._aspect * 0.7
        axes = zip((place.real, place.imag), (way.real, way.imag), self.size, strict=True)
        return place + way * min(
            ((side - at if step > 0 else at) + margin) / max(abs(step), 1e-6)
            for at, step, side in axes
        )

    def _jitter(self, widths: float) -> complex:
        return complex(*self._rng.normal(0, widths * self._width, 2))

    def _actor(self, look: Card | int | None) -> _Actor:
        self._actors.append(_Actor(look))
        return self._actors[-1]

    def _sprite(self, look: Card | int | None) -> Sprite:
        side = round(self._width * (2 * _ARM + 3 if isinstance(look, int) else 1.35 * self._aspect))
        view = camera.zoom(self._slant, self._width, np.full(2, side / 2))

        def draw(rng: Rng, canvas: Canvas) -> None:
            if isinstance(look, int):
                _draw_arm(rng, canvas, self._ways[look], self._width)
                return
            back = self._deck.back or builtin_deck(Family.SPANISH).back
            image = self._deck.faces[look] if look else back
            assert image is not None
            quad = layouts.card_at(np.zeros(2), 180 * (rng.random() < 0.5), self._aspect)
            canvas.lay(_bgr(image), project(view, quad))

        own = self.cards.index(look) + 4 if look in self.cards else 0
        return Sprite(side, self._seed, self._seed + (look if isinstance(look, int) else own), draw)

    def _lamps(self, rng: Rng) -> Iterator[Array]:
        """For each frame a map of the light, 200 for white. It drifts from one fall to another."""
        falls = smooth_noise(rng, (32, 18), (3, 2), 2) * rng.uniform(0.02, 0.12)
        period, held = rng.uniform(3, 12), max(1, round(self.rate / 5))
        for number in range(0, self.length, held):
            angle = number / self.rate / period
            light = 195 * np.exp(falls @ np.array([math.cos(angle), math.sin(angle)]))
            grey = cv2.resize(np.clip(light, 0, 255).astype(np.uint8), self.size)
            yield from [cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)] * held


def _draw_arm(rng: Rng, canvas: Canvas, way: complex, width: float) -> None:
    """Fingertips at the canvas's centre, and behind them a hand, a forearm and perhaps a sleeve."""
    view = camera.zoom(np.eye(3), width, np.full(2, len(canvas.image) / 2))
    skin, sleeve = props.skin_tone(rng), rng.uniform(20, 235) * rng.uniform(0.55, 1, 3) ** 0.7

    def limb(base: complex, tip: complex, radius: float, colour: Array) -> None:
        ends = (np.array([(way * end).real, (way * end).imag]) for end in (base, tip))
        props.limb(rng, canvas, view, next(ends), next(ends), radius, colour, nail=radius < 0.2)

    for across in (-0.36, -0.12, 0.12, 0.36):
        limb(1.1 + 1j * across, abs(across) * 0.6 + 1.1j * across, 0.125, skin)
    limb(1.7 + 0.4j, 0.8 + 0.8j, 0.15, skin)
    limb(_ARM, 2, 0.42, skin)
    limb(1.8, 1.3, 0.5, skin)
    if rng.random() < 0.65:
        limb(_ARM, rng.uniform(2.8, 3.8), 0.58, sleeve)
