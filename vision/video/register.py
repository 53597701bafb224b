"""The cards that are followed, whether one that is read is among them, and their events."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from handscan.scoring.cards import Card
from handscan.vision.pixels import Array
from handscan.vision.reading import Advice, FoundCard, Outline, UnreadCard
from handscan.vision.video import places, tones
from handscan.vision.video.events import CardEvent, Change
from handscan.vision.video.evidence import Evidence
from handscan.vision.video.following import Follower
from handscan.vision.video.ledger import Footprint
from handscan.vision.video.likeness import likeness, thumbnail
from handscan.vision.video.looking import confidence_of, outline_in_frame
from handscan.vision.video.picking import Pick, in_doubt
from handscan.vision.video.places import Place

CARD_SIZED = 0.4
"""A patch of this share of a card's area has to be accounted for."""
_ALIKE, _UNLIKE, _ON_IT, _HIDDEN = 0.88, 0.4, 0.7, 0.25
_NUDGE, _LIFTED = 1.0, 0.6
"""A card that is back within this many widths, and this many seconds, was only nudged."""


@dataclass(eq=False)
class Entry:
    """One card that was shown. `place` is in the anchor, and the rest as `CardEvent` has it."""

    id: int
    evidence: Evidence
    place: Place
    since: float | None = None
    complete: float = 1.0
    thumbnail: Array | None = None
    advice: tuple[Advice, ...] = (Advice.HOLD_STILL,)
    cut_off: bool = False
    """Whether the frame's edge hid a part of it."""
    buried: bool = False
    gone: bool = False
    seen_leaving: bool = False
    looks: int = 1
    footprint: Footprint | None = None
    """Set for as long as it lies where it was read at rest."""
    replaced: bool = False
    """Whether another card has come to light in its place."""
    taken_at: float = 0.0
    told: CardEvent | None = None


@dataclass(frozen=True)
class Coming:
    """How a card came to where it is read."""

    from_afar: bool = False
    sources: Sequence[Entry | None] = ()
    """The counted cards from whose places something moved here."""
    uncovered: bool = False
    """Whether all that is new of it was under a hand."""


def most_copies(card: Card, copies: int) -> int:
    return 2 * copies if card.is_joker else copies


class Register:
    def __init__(self, copies: int, piled: bool) -> None:
        self._copies, self._piled = copies, piled
        self.entries: list[Entry] = []
        self.held: list[Entry] = []
        """Those that were read last, which the follower holds."""
        self._early: list[tuple[Entry, float, Array]] = []
        self._ids = count(1)

    def count(self, view: Follower, card: Pick, coming: Coming) -> Entry:
        """The entry of a card that was read: its earlier one, or a new one."""
        evidence, face = Evidence(*card.marks), thumbnail(view.tones, card.place)
        entry = None if self._piled else self._lying_as(view, card)
        glimpsed = None if entry or self._piled else self._glimpsed(view, card, coming)
        if glimpsed and (glimpsed.evidence.sure or not evidence.sure):
            return glimpsed
        entry = entry or glimpsed or self._held_as(view, card, face, coming)
        entry = entry or self._namesake(view, card, face, coming)
        if entry and not self._piled and self._lies_elsewhere(view, entry, card.place):
            entry, evidence = None, Evidence(*map(in_doubt, card.marks))
        if entry is None:
            entry = self.add(view, evidence, card.place)
        else:
            entry.evidence.add(*card.marks)
            entry.place, entry.buried = card.place, card.covered
            entry.gone = entry.seen_leaving = entry.replaced = False
        if entry.thumbnail is None or (evidence.sure and not card.covered):
            entry.thumbnail = face
        in_frame = view.size(view.filled([card.place])) * view.card_area
        entry.cut_off = in_frame < 0.9 * places.area(card.place)
        tells_the_size = evidence.sure or (evidence.card and view.white is None)
        if tells_the_size and not (entry.cut_off or card.covered):
            view.learn(card.place)
            self._sift(view)
        return entry

    def add(self, view: Follower, evidence: Evidence, place: Place) -> Entry:
        self.entries.append(Entry(next(self._ids), evidence, place, view.time))
        return self.entries[-1]

    def add_unread(self, view: Follower, place: Place, size: float, white: Array) -> Entry:
        """Something of `size` pixels in which no card was found. `white` is its paper's colour."""
        entry = self.add(view, Evidence(UnreadCard(())), place)
        if view.white is None:
            self._early.append((entry, size, white))
        return entry

    def named(self, card: Card | None) -> list[Entry]:
        return [it for it in self.entries if card and it.evidence.card == card]

    def place_now(self, view: Follower, entry: Entry) -> Place:
        return (view.cards if entry in self.held else view.camera).of(entry.place)

    def places_now(self, view: Follower) -> dict[Entry, Place]:
        return {entry: self.place_now(view, entry) for entry in self.entries if not entry.gone}

    def outline_now(self, view: Follower, entry: Entry) -> Outline:
        return outline_in_frame(view, self.place_now(view, entry))

    def events(self, view: Follower, *, last: bool = False) -> list[CardEvent]:
        """What has not been told yet. A card that is lifted waits for a moment, or for the next."""
        withheld = [] if last else [entry for entry, _size, _white in self._early]
        news: list[CardEvent] = []
        for entry in self.entries:
            told, card = entry.told, entry.evidence.card
            lay = told is not None and told.event is Change.LAID
            if lay and told and entry.footprint and entry.footprint.time == view.time:
                now, then = map(places.place_of, (self.outline_now(view, entry), told.outline))
                if abs(now.mean() - then.mean()) > _NUDGE * places.width(now):
                    news.append(replace(told, event=Change.TAKEN, time=entry.since or view.time))
                    lay = False
            if entry.footprint and not lay:
                news.append(self._tell(view, entry, Change.LAID))
            elif told is None and (card or entry not in withheld):
                news.append(self._tell(view, entry, Change.PASSED))
            elif told and (card, entry.evidence.sure) != (told.card, told.sure):
                news.append(replace(self._tell(view, entry, told.event), event=Change.RENAMED))
        due = last or any(event.event is Change.LAID for event in news)
        for entry in self.entries:
            lifted = entry.told and entry.told.event is Change.LAID and not entry.footprint
            if entry.told and lifted and (due or view.time > entry.taken_at + _LIFTED):
                entry.told = replace(entry.told, event=Change.TAKEN, time=entry.taken_at)
                news.append(entry.told)
        return sorted(news, key=lambda event: (event.time, event.event is not Change.TAKEN))

    def _tell(self, view: Follower, entry: Entry, change: Change) -> CardEvent:
        mark = entry.evidence.verdict(self.outline_now(view, entry))
        card = mark.card if isinstance(mark, FoundCard) else None
        named = card, confidence_of(mark), mark.guesses, mark.outline
        whence = entry.since, entry.complete, entry.advice
        entry.told = CardEvent(change, view.time, entry.id, *named, *whence)
        return entry.told

    def _lying_as(self, view: Follower, card: Pick) -> Entry | None:
        """The card that lies there already. On a pile, a like one may land just there."""
        evidence = Evidence(*card.marks)
        for entry in reversed(self.entries):
            place = self.place_now(view, entry)
            if not entry.footprint or (gap := places.apart(card.place, place)) > 0.6:
                continue
            if evidence.card and evidence.card == entry.evidence.card and self._copies == 1:
                return entry
            unchanged = likeness(entry.thumbnail, thumbnail(view.tones, place)) > _ALIKE
            just_laid = gap < 0.15 and view.time - entry.footprint.time < _LIFTED
            if (just_laid or unchanged) and not (evidence.sure and entry.evidence.sure):
                return entry
        return None

    def _glimpsed(self, view: Follower, card: Pick, coming: Coming) -> Entry | None:
        """Where no card came, this is a part of the one that lies there: beside a hand, say.

        A sure name is overruled only while a hand is on that card, and the rest of it still shows.
        """
        evidence, cells = Evidence(*card.marks), view.filled([card.place])
        skin = view.colours(view.filled([card.place], 0, 1)).skin
        for entry in reversed([it for it in self.entries if it.footprint]):
            place = self.place_now(view, entry)
            if places.share(view.filled([place], 0.1), cells) > _ON_IT:
                came = coming.from_afar or entry in coming.sources
                alike = not evidence.card or evidence.may_be(entry.evidence)
                hidden = places.share(skin, view.filled([place], 0, 1)) > _HIDDEN
                hidden &= likeness(entry.thumbnail, thumbnail(view.tones, place)) > _UNLIKE
                namesake = self._copies == 1 and entry in self.named(evidence.card)
                if namesake or (alike and not came and (hidden or not evidence.sure)):
                    return entry
        return None

    def _lies_elsewhere(self, view: Follower, entry: Entry, place: Place) -> bool:
        own = self.place_now(view, entry)
        shows = likeness(entry.thumbnail, thumbnail(view.tones, own)) > _UNLIKE
        return bool(entry.footprint) and shows and places.apart(place, own) > _NUDGE

    def _held_as(self, view: Follower, card: Pick, face: Array, coming: Coming) -> Entry | None:
        """The card that was on top, if this is it: with less of it hidden, or moved a little."""
        evidence, cells = Evidence(*card.marks), view.filled([card.place])
        for entry in self.held:
            there = places.share(cells, view.filled([self.place_now(view, entry)])) > 0.7
            there &= not coming.from_afar and not card.covered
            if there and view.held_throughout and (coming.uncovered or not card.changed):
                return entry
            if not entry.evidence.sure and (entry in coming.sources or there):
                likely = evidence.card in entry.evidence.verdict(()).guesses[:2]
                if entry.cut_off or (likely and likeness(entry.thumbnail, face) > _ALIKE):
                    return entry
        return None

    def _namesake(self, view: Follower, card: Pick, face: Array, coming: Coming) -> Entry | None:
        """A name in doubt may be that of a like card, so it takes a closer likeness."""
        evidence = Evidence(*card.marks)
        namesakes = self.named(evidence.card)
        for entry in reversed(namesakes):
            both_sure = evidence.sure and entry.evidence.sure
            here = not entry.gone and places.apart(card.place, self.place_now(view, entry)) < 0.5
            if entry.thumbnail is None or (card.covered and here):
                return entry
            moved = entry in coming.sources
            unlike = likeness(entry.thumbnail, face) < (_UNLIKE if both_sure else _ALIKE)
            if unlike and not (moved and both_sure):
                continue
            if moved or (here and not entry.buried and not coming.from_afar):
                return entry
            in_the_heap = entry.buried and not entry.gone and coming.from_afar
            all_seen = evidence.card and len(namesakes) >= most_copies(evidence.card, self._copies)
            if all_seen and not in_the_heap:
                return entry
        return None

    def _sift(self, view: Follower) -> None:
        """Now that a card has been seen, forget what had neither its size nor its colour."""
        for entry, size, white in self._early:
            assert view.white is not None
            paper = tones.pale(white, view.white) and not tones.skin(white, view.white)
            if not entry.evidence.card and not (paper and size > CARD_SIZED * view.card_area):
                self.entries.remove(entry)
        self._early = []
