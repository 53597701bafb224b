"""Following each card of a video: frames go in, and card events come out."""

from __future__ import annotations

import numpy as np

from handscan.vision.pixels import Array, Pixels
from handscan.vision.reading import FoundCard, Outline, Reading
from handscan.vision.recognise import Recogniser
from handscan.vision.video import places
from handscan.vision.video.clock import Clock
from handscan.vision.video.events import CardEvent
from handscan.vision.video.evidence import Evidence
from handscan.vision.video.following import AT_REST
from handscan.vision.video.ledger import Ledger
from handscan.vision.video.looking import Mark, confidence_of, cut, marks_of
from handscan.vision.video.picking import Pick, choose, in_doubt, pick
from handscan.vision.video.places import CELL, place_of
from handscan.vision.video.register import CARD_SIZED, Coming, Entry, Register
from handscan.vision.video.tracker import Stepper
from handscan.vision.video.visits import Flight, Visit, Visits

_PATIENCE = 0.4
"""A slow patch that does not come to rest is read after this many seconds."""
_STILL = 0.85
"""A card is at rest when this share of it is."""
_LOOKS, _BETWEEN_LOOKS = 3, 0.09
_LEAST_PAPER = 0.12
"""This share of a card in new paper, where no card is found, is a card unread."""
_LARGEST = 5
"""A patch of more cards' size than this, in which none is found, is a change of light."""
_BARE_TABLE = 0.8
"""Where a pack has run out, what shows is at least this like the table around it."""
_REMEMBERED = 10
"""Unless all are counted, a card is forgotten this many seconds after it was taken."""


class CardTracker(Stepper):
    """A card is read as it comes to rest, and only what is new in the picture can be a new card.

    With `passing`, whatever else of a card's size and colour goes through the picture must be a
    known card that leaves. If it is not, it has passed: as read in its clearest frames, or unread.
    """

    def __init__(self, recognise: Recogniser, copies: int = 1, *, passing: bool = False) -> None:
        self._recognise, self._copies, self._passing = recognise, copies, passing
        self._register, self._clock = Register(copies, passing), Clock()
        self._maybe_left: Entry | None = None

    def push(
        self, frame: Pixels | None, time: float, small: Pixels | None = None
    ) -> list[CardEvent]:
        """As `Tracker.push` takes them."""
        lost = self._clock.tick(frame, time)
        if frame is None:
            return lost
        self._take(frame, time, small)
        return lost + self._register.events(self._view)

    def finish(self, *, whole: bool = True) -> list[CardEvent]:
        if not self.started:
            return self._clock.stop(whole)
        self._end()
        return self._register.events(self._view, last=True) + self._clock.stop(whole)

    def outlines(self, *, held: bool = False) -> dict[int, Outline]:
        """Where the cards that lie there now are, by id; or just those `held`, the last read."""
        register = self._register
        entries = (register.held if self.holding else []) if held else self._lying()
        return {entry.id: register.outline_now(self._view, entry) for entry in entries}

    def _lying(self) -> list[Entry]:
        return [entry for entry in self._register.entries if entry.footprint]

    def _begin(self) -> None:
        view, register, self._visits = self._view, self._register, Visits()
        register.held = []
        for entry in register.entries:
            entry.gone, entry.footprint, entry.taken_at = True, None, view.time
        reading = cut(view).read(self._recognise)
        cards = choose(view, reading, ~view.moving, [], False)
        self._ledger = Ledger(view, [place_of(it.outline) for it in marks_of(reading)])
        held = self._counted([it for it in cards if self._shows(it, cards)], reading, Coming())
        spread = len(held) > 1 and not reading.unread and all(it.sure for it in reading.cards)
        for entry in held:
            entry.since, entry.complete = None, reading.confidence if spread else 1.0
        self._ledger.note_paper()
        register.held, self._looked = held, view.time
        view.anchor([it.place for it in held])

    def _step(self) -> None:
        view, register = self._view, self._register
        fresh = self._ledger.fresh()
        if self._notice_taken():
            fresh = self._ledger.fresh()
        on_top = [it for it in register.entries if not (it.buried or it.gone)]
        origins = [(it, places.centre(register.place_now(view, it))) for it in on_top]
        self._close(self._visits.follow(view, fresh, self._ledger.colours.white, origins))
        for visit in self._visits.open:
            view.earlier.clear()
            if (cells := self._at_rest(visit)) is not None:
                self._look(visit, cells)
            elif self._passing:
                self._glance(visit)
        self._look_again(fresh)
        self._look_for_a_twin()

    def _end(self) -> None:
        for visit in self._visits.open:
            if visit.pause:
                self._look(visit, visit.cells)
        self._close(self._visits.open)
        self._visits = Visits()

    def _notice_taken(self) -> bool:
        """A card is taken when the table shows in its place, or the next card of its pack."""
        view, register, lying = self._view, self._register, self._lying()
        emptied = self._ledger.emptied([it.footprint for it in lying if it.footprint])
        cleared = np.zeros_like(view.moving)
        for entry, empty in zip(lying, emptied, strict=True):
            if entry.footprint and (empty or (entry.seen_leaving and entry.replaced)):
                cleared |= entry.footprint.cells & empty
                entry.footprint, entry.taken_at = None, view.time
        if self._passing or not cleared.any():
            return False
        for entry in lying:
            entry.gone = not entry.footprint
        recent = view.time - _REMEMBERED
        register.entries = [it for it in register.entries if it.footprint or it.taken_at > recent]
        moved = register.places_now(view)
        register.held = [it for it in register.held if not it.gone]
        self._anchor(self._ledger.bare() | (cleared & ~self._ledger.fresh()), [], moved)
        return True

    def _at_rest(self, visit: Visit) -> Array | None:
        """The cells to read now, if any. The next card may already be running into them."""
        view = self._view
        still = visit.cells & (view.still >= AT_REST)
        if still.any():
            spanned = view.filled([places.hull(places.points_of(still))])
            enough = places.share(still, visit.cells) > 0.8 or view.size(spanned) > 0.75
            if enough and places.share(view.still >= AT_REST, spanned) > _STILL:
                return still
        slow = abs(visit.step) < 0.08 * view.card_width and not visit.at_edge
        overdue = view.time - visit.waiting_since > _PATIENCE
        return visit.cells if slow and overdue and view.size(visit.cells) > CARD_SIZED else None

    def _look(self, visit: Visit, cells: Array) -> None:
        view, ledger, register = self._view, self._ledger, self._register
        width, under = view.card_width, [view.cards.of(it.place) for it in register.held]
        owed = sorted(self._card_sized(visit), key=lambda it: it.source(width) is not None)
        from_afar = any(it.came_from_afar(width) for it in owed)
        coming = Coming(
            from_afar, [it.source(width) for it in visit.flights], ledger.was_under_a_hand(cells)
        )
        paper = ledger.fresh_paper(cells) >= _LEAST_PAPER
        picks = pick(view, self._recognise, cells, under, from_afar, self._passing)
        moved = register.places_now(view)
        held = self._counted(picks.cards, picks.reading, coming)
        settled = view.filled([it.place for it in picks.cards], 0.12)
        if not held:
            settled = places.spread(cells, steps=2)
            paper &= view.size(cells) < _LARGEST
            replaced = any(places.share(cells, view.filled([it])) > 0.25 for it in under)
            if not marks_of(picks.reading) and ledger.like_the_table(cells, under) > _BARE_TABLE:
                # A pack has run out. The place that it left is a patch too, which goes nowhere.
                owed = [it for it in owed if abs(it.end - it.start) > width]
            elif from_afar or paper or (replaced and not coming.uncovered):
                place, size = places.box(places.points_of(cells)), cells.sum() * CELL**2
                blank = not picks.reading.backs and ledger.is_a_lone_card(cells)
                if blank or self._passing:
                    held = [register.add_unread(view, place, size, ledger.colours.white)]
                    held[0].cut_off = visit.at_edge
                    self._lay(held if blank else [])
        elif places.share(settled, cells) > 0.5:
            # Where the card before has left a pack, the edges of the next ones show.
            settled |= view.filled(under, 0.12) & (view.still >= AT_REST)
        if not (settled & cells).any():
            settled |= cells
        # A card that only lay there all along does not account for one that came.
        stayed = [it for it in held if it in moved and places.apart(it.place, moved[it]) < 0.1]
        came = len(held) - len(stayed) * from_afar
        visit.flights, visit.pause, visit.waiting_since = owed[came:], None, view.time
        visit.cells = visit.cells & ~settled
        self._anchor(settled, held, moved)

    def _counted(self, cards: list[Pick], reading: Reading, coming: Coming) -> list[Entry]:
        cards = sorted(cards, key=lambda it: places.centre(it.place).real)
        entries = [self._register.count(self._view, it, coming) for it in cards]
        for entry in entries:
            entry.advice = reading.advice or entry.advice
        for entry in self._lying() if cards and not coming.from_afar else ():
            if entry not in entries and places.apart(entry.place, cards[0].place) < 0.3:
                entry.replaced = True
        self._lay(entries)
        return list(dict.fromkeys(entries))

    def _lay(self, entries: list[Entry]) -> None:
        lying = [entry.place for entry in self._lying()]
        for entry in entries:
            entry.since = self._ledger.since(entry.place)
            entry.footprint = self._ledger.footprint(entry.place, lying)

    def _shows(self, card: Pick, cards: list[Pick]) -> bool:
        """One that shows no more than its edge is the pack's next, to be shown in its turn."""
        others = self._view.filled([it.place for it in cards if it is not card])
        hidden = places.share(others, self._view.filled([card.place]))
        return not card.covered or hidden < 0.75 or Evidence(*card.marks).sure

    def _anchor(self, settled: Array, held: list[Entry], moved: dict[Entry, Array]) -> None:
        view, register = self._view, self._register
        above, bare = view.filled([it.place for it in held]), self._ledger.bare()
        for entry, place in moved.items():
            if entry not in held:
                entry.place, cells = place, view.filled([place])
                entry.buried |= places.share(above, cells) > 0.4
                entry.gone = places.share(bare, cells) > 0.6 or not cells.any()
        lying = [] if self._passing else [it.place for it in self._lying()]
        self._ledger.enter(settled, [it.place for it in held], lying)
        register.held = held or [it for it in register.held if view.holding]
        view.anchor([it.place for it in register.held])
        self._looked = view.time

    def _glance(self, visit: Visit) -> None:
        """A card that shows for a frame or two, and is replaced in place, makes no flight."""
        view, register = self._view, self._register
        if visit.pause and places.share(view.moving, visit.cells) > 0.25:
            for found in visit.pause.read(self._recognise).cards:
                if found.sure and not register.named(found.card):
                    entry = register.add(view, Evidence(in_doubt(found)), place_of(found.outline))
                    entry.gone = True
            visit.pause = None
        flickers = visit.stationary > 1 and places.share(view.moving, visit.cells) > 0.5
        paused = flickers or places.share(view.still > 0, visit.cells) > 0.8
        if paused and view.size(visit.cells) > CARD_SIZED / 2:
            patch = places.hull(places.points_of(visit.cells), CELL + 0.15 * view.card_width)
            visit.pause = cut(view, patch, alone=True)

    def _look_again(self, fresh: Array) -> None:
        """At the cards on top that are in doubt, in several frames laid over one another."""
        view = self._view
        doubts = [it for it in self._register.held if it.looks < _LOOKS and not it.evidence.sure]
        if not doubts or not view.held_throughout or view.time == self._looked:
            return
        cards = [view.cards.of(it.place) for it in doubts]
        if places.share(fresh | view.moving, view.filled(cards)) > 0.03:
            view.earlier.clear()
        elif view.time - self._looked < _BETWEEN_LOOKS:
            view.keep_frame()
        else:
            around = places.hull(np.concatenate(cards), 0.1 * view.card_width)
            marks = marks_of(cut(view, around, alone=doubts[0].looks == 1).read(self._recognise))
            for entry, place in zip(doubts, cards, strict=True):
                there = [it for it in marks if places.apart(place_of(it.outline), place) < 0.25]
                entry.evidence.add(*there)
                entry.looks += 1
            self._looked = view.time

    def _look_for_a_twin(self) -> None:
        """Something left a card that seems to lie there still. A seven may have bared a five."""
        view, register, entry = self._view, self._register, self._maybe_left
        if entry is None or not self._is_on_top(entry):
            return
        place = view.cards.of(entry.place)
        cells = view.filled([place])
        if places.share(view.still >= AT_REST, cells) < _STILL:
            return
        self._maybe_left = None
        picks = pick(view, self._recognise, cells, [place], False, self._passing)
        there = [it for it in picks.cards if places.apart(it.place, place) < 0.25][:1]
        if there and Evidence(*there[0].marks).card not in (None, entry.evidence.card):
            entry.gone = entry.seen_leaving = True
            moved = register.places_now(view)
            held = self._counted(there, picks.reading, Coming())
            self._anchor(view.filled([place, there[0].place], 0.12), held, moved)

    def _card_sized(self, visit: Visit) -> list[Flight]:
        return [it for it in visit.flights if it.size >= CARD_SIZED * self._view.card_area]

    def _close(self, visits: list[Visit]) -> None:
        """Account for the flights that did not end in a card at rest."""
        left: dict[Entry, Visit] = {}
        for visit in visits:
            for flight in self._card_sized(visit):
                source = flight.source(self._view.card_width)
                # A card and the hand that takes it may leave as two patches, but not as one twice.
                if source is None or left.get(source) is visit:
                    self._read_in_flight(flight, doubt=True)
                elif not self._is_on_top(source):
                    left[source] = visit
                else:  # the hand that laid the card, or the card over one very like it
                    self._maybe_left = source
                    if self._copies > 1:
                        self._read_in_flight(flight, doubt=False)
        for entry in left:
            entry.gone = entry.seen_leaving = True

    def _is_on_top(self, entry: Entry) -> bool:
        """The next card of a pack is like enough to be held in its place, and yet differs."""
        view, held = self._view, entry in self._register.held
        cells = view.filled([view.cards.of(entry.place)])
        return held and view.holding and places.share(self._ledger.fresh(), cells) < 0.02

    def _read_in_flight(self, flight: Flight, doubt: bool) -> None:
        """A blurred card is sure only if two frames are. With `doubt`, none found is one unread."""
        if not self._passing:
            return
        view, register, width = self._view, self._register, self._view.card_width
        marks: list[Mark] = []
        sure: list[FoundCard] = []
        for _clarity, snapshot in flight.snapshots:
            seen = marks_of(snapshot.read(self._recognise))
            if flight.came_from_afar(width) or abs(flight.end - flight.start) > width:
                seen = [it for it in seen if not self._lies_there(it)]
            marks += sorted(seen, key=confidence_of)[-1:]
            sure = [it for it in marks if isinstance(it, FoundCard) and it.sure]
            if len(sure) > 1 or (sure and register.named(sure[0].card)):
                break
        if not marks:
            if doubt and flight.size < _LARGEST * view.card_area:
                register.add_unread(view, flight.place, flight.size, flight.white).gone = True
            return
        evidence = Evidence(*(in_doubt(it) if sure == [it] else it for it in marks))
        known = register.named(evidence.card) if sure else []
        settled = all(it.evidence.sure or it.thumbnail is None for it in known)
        if len(known) >= self._copies and Evidence(*marks).sure and settled:
            known[-1].evidence.add(*sure)
        else:
            register.add(view, evidence, place_of(marks[0].outline)).gone = True

    def _lies_there(self, mark: Mark) -> bool:
        """Whether this is a counted card over which something flew."""
        card, name = place_of(mark.outline), Evidence(mark).card
        return any(
            places.apart(card, place) < (0.8 if name == entry.evidence.card else 0.15)
            for entry, place in self._register.places_now(self._view).items()
        )
