"""The steady reading of the cards that are in view."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from handscan.scoring.cards import Card
from handscan.vision.pixels import Array, Pixels
from handscan.vision.reading import SURE_PHOTO, Advice, FoundCard, Outline, Reading, UnreadCard
from handscan.vision.recognise import Recogniser
from handscan.vision.video import places
from handscan.vision.video.evidence import Evidence
from handscan.vision.video.following import AT_REST, cells_of
from handscan.vision.video.looking import Mark, confidence_of, cut, marks_of, outline_in_frame
from handscan.vision.video.picking import window
from handscan.vision.video.places import Place, place_of
from handscan.vision.video.tracker import Stepper, Tracker, reading_of
from handscan.vision.video.visits import patches_of_cards

_PATIENCE = 0.6
"""A change that does not come to rest is read after this many seconds."""
_QUICK_LOOKS = 3
"""A doubt is given out only after this many looks. Later ones come ever more slowly."""
_QUICK, _SLOW, _SLOWEST = 0.09, 0.5, 4.0
_SAME_PLACE = 0.3
_LEAST_CHANGE = 0.015
_LEAST_SHOWN = 0.2
"""A card leaves the reading when later ones leave less than this of it in sight."""
_FACE = np.array([(x + 0.5) / 5 + 1j * (y + 0.5) / 8 for x in range(5) for y in range(8)])


@dataclass(eq=False)
class _Track:
    evidence: Evidence
    place: Place
    """In the anchor."""
    shown: Array
    """The points of it that no later card has covered, as shares of its width and height."""


class HandTracker(Stepper, Tracker):
    """Reads again only what has changed or is in doubt.

    A card keeps what is known of it for as long as the part that shows stays the same, so that
    neither a finger nor a card laid over it brings it into doubt.
    """

    def __init__(self, recognise: Recogniser, copies: int = 1) -> None:
        self._follower, self._recognise, self._copies = self, recognise, copies
        self._steady = self.reading

    def push(
        self, frame: Pixels | None, time: float, small: Pixels | None = None
    ) -> Reading | None:
        if frame is not None:
            self._take(frame, time, small)
        return None if self._steady is self.reading else self._news(self._steady)

    def finish(self, *, whole: bool = True) -> Reading | None:
        if self.started:
            self._end()
        return self._news(self._steady)

    def in_view(self) -> Reading:
        if not self.holding:
            return self.reading.redrawn(lambda _outline: ())
        now = {outline: self._outline_now(place) for outline, place in self._given}
        return self.reading.redrawn(lambda outline: now.get(outline, ()))

    def _outline_now(self, place: Place) -> Outline:
        return outline_in_frame(self._view, self._view.cards.of(place))

    def _begin(self) -> None:
        self._tracks: list[_Track] = []
        self._given: list[tuple[object, Place]] = []
        self._wholes: list[float] = []
        self._advice: tuple[Advice, ...] = ()
        self._looks = self._unsaid = 0
        self._changed_at: float | None = None
        self._look(~self._view.moving, ~self._view.moving)

    def _step(self) -> None:
        view = self._view
        changed, of_cards = self._changes()
        if of_cards.any():
            view.earlier.clear()
            self._changed_at = view.time if self._changed_at is None else self._changed_at
            at_rest = places.share(view.still >= AT_REST, of_cards) > 0.85
            overdue = view.time - self._changed_at >= _PATIENCE
            if at_rest or overdue:
                self._look(changed, of_cards)
            return
        self._changed_at = None
        if view.time >= self._due:
            self._look(changed, of_cards)
        elif view.time >= self._due - 2 * _QUICK and view.holding and not changed.any():
            view.keep_frame()

    def _end(self) -> None:
        """A change in the last frames that never came to rest is no steady reading."""
        if self._unsaid:
            self._give()

    def _changes(self) -> tuple[Array, Array]:
        """The cells that have changed since the last look, and those that call for another."""
        view = self._view
        differs = view.differs(view.anchored)
        changed = cells_of(differs)
        if not changed.any():
            return changed, changed
        of_cards = view.colours(differs).of_cards(differs)
        for track in self._tracks:
            card = view.filled([view.cards.of(track.place)])
            if places.share(changed, card) > (0.2 if track.evidence.sure else 0.03):
                of_cards |= changed & card
        return changed, of_cards & bool(patches_of_cards(view, of_cards))

    def _look(self, changed: Array, of_cards: Array) -> None:
        view = self._view
        for track in self._tracks:
            track.place = view.cards.of(track.place)
        self._given = [(outline, view.cards.of(place)) for outline, place in self._given]
        before = Counter(track.evidence.card for track in self._tracks)
        whole = self._whole() if self._tracks else 1.0
        reading = self._read_change(of_cards) if self._tracks and of_cards.any() else None
        partial = reading is not None
        if reading is None:
            reading = cut(view).read(self._recognise)
            self._advice = reading.advice
        self._update(marks_of(reading), changed, of_cards, partial)
        if before != Counter(track.evidence.card for track in self._tracks):
            self._looks, self._wholes = 0, []
        if partial:
            self._wholes = [min(whole, reading.confidence)]
        elif reading.cards and not reading.unread:
            # What is left of the photo's doubt once that of its single cards is taken out.
            named = math.prod(found.confidence for found in reading.cards)
            all_sure = all(found.sure for found in reading.cards)
            rest = reading.confidence / (1 if all_sure else max(named, 1e-6))
            self._wholes = [*self._wholes[-4:], min(1.0, rest)]
        sure = [track.place for track in self._tracks if track.evidence.sure]
        if sure:
            view.learn(sure[-1])
        view.anchor([track.place for track in self._tracks])
        self._plan()

    def _read_change(self, of_cards: Array) -> Reading | None:
        """The changed part alone, if the cards that are read there account for all of it."""
        view = self._view
        part = window(view, of_cards, [it.place for it in self._tracks])
        cells, known = view.filled([part]), view.filled([it.place for it in self._tracks])
        if view.size(cells) > 2.5 and places.share(cells, known) > 0.5:
            return None
        reading = cut(view, part, alone=True).read(self._recognise)
        cards = [place_of(found.outline) for found in reading.cards]
        whole = places.share(view.filled([part], 0.1), view.filled(cards)) > 0.85
        explained = places.share(view.filled(cards, 0.1), of_cards) > 0.9
        return reading if reading.sure and whole and explained else None

    def _update(self, marks: list[Mark], changed: Array, of_cards: Array, partial: bool) -> None:
        view = self._view
        pairs = _paired(marks, self._tracks)
        arrivals = [it for it in marks if it not in pairs.values()]
        above = [place_of(it.outline) for it in arrivals]
        above = [it for it in above if places.share(of_cards, view.filled([it])) > 0.1]
        covered, in_sight = view.filled(above), ~view.filled(above, 0.1)
        kept = []
        for track in self._tracks:
            mark, own = pairs.get(track), view.filled([track.place]) & in_sight
            track.shown = track.shown[~_hidden(track, covered)]
            altered = view.size(of_cards & own) >= _LEAST_CHANGE
            intact = view.size(changed & own) < 0.15 and view.size(of_cards & own) < 0.08
            shows = len(track.shown) >= _LEAST_SHOWN * len(_FACE)
            if mark and (not altered or _names(mark, track)):
                track.evidence.add(mark)
                track.place = _laid_like(place_of(mark.outline), track.place)
                kept.append(track)
            elif mark:
                arrivals.append(mark)
            elif (partial or track.evidence.sure) and shows and intact:
                kept.append(track)
        new = [_Track(Evidence(it), place_of(it.outline), _FACE) for it in arrivals]
        self._tracks = _possible([*kept, *new], self._copies)

    def _whole(self) -> float:
        """The chance that no card is missing, by the looks since the cards last changed."""
        return sorted(self._wholes)[len(self._wholes) // 2] if self._wholes else 0.0

    def _plan(self) -> None:
        self._looks, self._unsaid, self._changed_at = self._looks + 1, self._unsaid + 1, None
        sure = self._whole() >= SURE_PHOTO and all(it.evidence.sure for it in self._tracks)
        quick = bool(self._tracks) and self._looks < _QUICK_LOOKS
        slow = min(_SLOWEST, _SLOW * 2 ** min(self._looks, 9) / (4 if self._tracks else 1))
        self._due = (
            math.inf if sure and self._tracks else self._view.time + (_QUICK if quick else slow)
        )
        if sure or not quick or self._unsaid > _QUICK_LOOKS:
            self._give()

    def _give(self) -> None:
        self._unsaid = 0
        marks = [it.evidence.verdict(self._outline_now(it.place)) for it in self._tracks]
        self._given = [
            (mark.outline, it.place) for mark, it in zip(marks, self._tracks, strict=True)
        ]
        reading = reading_of(marks).left_to_right()
        confidence = min([self._whole() * bool(marks), *map(confidence_of, marks)])
        self._steady = reading.judged(confidence, self._advice or [Advice.HOLD_STILL])


def _paired(marks: list[Mark], tracks: list[_Track]) -> dict[_Track, Mark]:
    """Each track's mark: one at its place, and of its name if there is one."""
    options = [
        (not _names(mark, track), gap, number, track)
        for number, mark in enumerate(marks)
        for track in tracks
        if (gap := places.apart(place_of(mark.outline), track.place)) < _SAME_PLACE
    ]
    pairs: dict[_Track, int] = {}
    for _other, _gap, number, track in sorted(options, key=lambda it: it[:3]):
        if track not in pairs and number not in pairs.values():
            pairs[track] = number
    return {track: marks[number] for track, number in pairs.items()}


def _names(mark: Mark, track: _Track) -> bool:
    return isinstance(mark, FoundCard) and mark.card == track.evidence.card


def _laid_like(place: Place, old: Place) -> Place:
    """The same corners, starting at the same one."""
    return np.roll(place, -int(np.abs(place - old[0]).argmin()))


def _hidden(track: _Track, covered: Array) -> Array:
    """Which of the points that showed lie in the `covered` cells."""
    corner, across, _opposite, down = track.place
    points = corner + (across - corner) * track.shown.real + (down - corner) * track.shown.imag
    rows, columns = (
        np.clip(values // places.CELL, 0, most - 1).astype(int)
        for values, most in zip((points.imag, points.real), covered.shape, strict=True)
    )
    return np.asarray(covered[rows, columns])


def _possible(tracks: list[_Track], copies: int) -> list[_Track]:
    """The tracks that can be of one pack. The later ones were read last, and go first."""
    named = [it.evidence.card for it in tracks if it.evidence.card]
    seen: Counter[Card | None] = Counter()
    kept = []
    for track in reversed(tracks):
        seen[card := track.evidence.card] += 1
        if card and (
            card.family != named[-1].family or (seen[card] > copies and not card.is_joker)
        ):
            track = _Track(Evidence(UnreadCard((), (card,))), track.place, track.shown)
        kept.append(track)
    return kept[::-1]
