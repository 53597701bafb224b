"""The cards of a pile so far, and whether one that is read is among them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from handscan.scoring.cards import Card
from handscan.vision.pixels import Array
from handscan.vision.reading import Advice, FoundCard, Outline, Reading, UnreadCard
from handscan.vision.video import places, tones
from handscan.vision.video.evidence import Evidence
from handscan.vision.video.following import Follower
from handscan.vision.video.likeness import likeness, thumbnail
from handscan.vision.video.looking import Mark, confidence_of, enlarged
from handscan.vision.video.picking import Pick
from handscan.vision.video.places import Place
from handscan.vision.video.tracker import reading_of

CARD_SIZED = 0.4
"""A patch of this share of a card's area has to be accounted for."""
_ALIKE, _UNLIKE = 0.88, 0.4


@dataclass(eq=False)
class Entry:
    """One card that was shown. `place` is in the anchor, and `outline` where it was first read."""

    evidence: Evidence
    place: Place
    outline: Outline
    thumbnail: Array | None = None
    advice: tuple[Advice, ...] = (Advice.HOLD_STILL,)
    cut_off: bool = False
    """Whether the frame's edge hid a part of it."""
    buried: bool = False
    gone: bool = False
    seen_leaving: bool = False
    looks: int = 1


@dataclass(frozen=True)
class Coming:
    """How a card came to where it is read."""

    from_afar: bool = False
    sources: Sequence[Entry | None] = ()
    """The counted cards from whose places something moved here."""
    uncovered: bool = False
    """Whether all that is new of it was under a hand."""


class Register:
    def __init__(self, copies: int) -> None:
        self._copies = copies
        self.entries: list[Entry] = []
        self.held: list[Entry] = []
        """Those that were read last, which the follower holds."""
        self._early: list[tuple[Entry, float, Array]] = []
        self._spreads: list[tuple[list[Entry], Reading]] = []

    def count(self, view: Follower, card: Pick, coming: Coming) -> Entry:
        """The entry of a card that was read: its earlier one, or a new one."""
        evidence, face = Evidence(*card.marks), thumbnail(view.tones, card.place)
        entry = self._held_as(view, card, face, coming) or self._namesake(view, card, face, coming)
        if entry is None:
            entry = self.add(view, evidence, card.place)
        else:
            entry.evidence.add(*card.marks)
            entry.place, entry.buried, entry.gone, entry.seen_leaving = (
                card.place,
                card.covered,
                False,
                False,
            )
        if entry.thumbnail is None or (evidence.sure and not card.covered):
            entry.thumbnail = face
        in_frame = view.size(view.filled([card.place])) * view.card_area
        entry.cut_off = in_frame < 0.9 * places.area(card.place)
        if not (entry.cut_off or card.covered) and (
            evidence.sure or (evidence.card and view.white is None)
        ):
            view.learn(card.place)
            self._sift(view)
        return entry

    def add(self, view: Follower, evidence: Evidence, place: Place) -> Entry:
        self.entries.append(Entry(evidence, place, places.outline_of(enlarged(view, place))))
        return self.entries[-1]

    def add_unread(self, view: Follower, place: Place, size: float, white: Array) -> Entry:
        """Something of `size` pixels in which no card was found. `white` is its paper's colour."""
        entry = self.add(view, Evidence(UnreadCard(())), place)
        if view.white is None:
            self._early.append((entry, size, white))
        return entry

    def add_spread(self, entries: list[Entry], reading: Reading) -> None:
        """Cards that were there from the start may hide another, for as long as they stay."""
        if len(entries) > 1 and not reading.unread and all(it.sure for it in reading.cards):
            self._spreads.append((entries, reading))

    def named(self, card: Card | None) -> list[Entry]:
        return [it for it in self.entries if card and it.evidence.card == card]

    def place_now(self, view: Follower, entry: Entry) -> Place:
        return (view.cards if entry in self.held else view.camera).of(entry.place)

    def reading(self) -> Reading:
        """The surest sightings keep their names. One too many, or of another deck, is unread."""
        marks: list[Mark] = [it.evidence.verdict(it.outline) for it in self.entries]
        families = Counter(it.card.family for it in marks if isinstance(it, FoundCard))
        seen: Counter[Card] = Counter()
        advice = [each for it in self.entries if not it.evidence.sure for each in it.advice]
        for number in sorted(range(len(marks)), key=lambda it: -confidence_of(marks[it])):
            if isinstance(mark := marks[number], FoundCard):
                seen[mark.card] += 1
                surplus = seen[mark.card] > self._most(mark.card)
                if surplus or mark.card.family != families.most_common(1)[0][0]:
                    marks[number] = UnreadCard(mark.outline, (mark.card, *mark.guesses))
                    advice += [Advice.TWO_DECK] * (surplus and mark.sure and self._copies == 1)
        reading = reading_of(marks)
        staying = [it for entries, it in self._spreads if not all(each.gone for each in entries)]
        doubted = [it for it in staying if it.doubts_the_whole]
        if reading.sure and not doubted:
            return reading
        advice += [each for it in doubted for each in it.advice]
        confidence = min([reading.confidence, *(it.confidence for it in doubted)])
        return reading.judged(confidence, advice or [Advice.HOLD_STILL])

    def _held_as(self, view: Follower, card: Pick, face: Array, coming: Coming) -> Entry | None:
        """The card that was on top, if this is it: with less of it hidden, or moved a little."""
        evidence, cells = Evidence(*card.marks), view.filled([card.place])
        for entry in self.held:
            there = places.share(cells, view.filled([self.place_now(view, entry)])) > 0.7
            there &= not coming.from_afar and not card.covered
            if there and view.held_throughout and (coming.uncovered or not card.changed):
                return entry
            if entry.cut_off and not entry.evidence.sure and (entry in coming.sources or there):
                return entry
            likely = evidence.card in entry.evidence.verdict(()).guesses[:2]
            if (
                not entry.evidence.sure
                and likely
                and (entry in coming.sources or there)
                and likeness(entry.thumbnail, face) > _ALIKE
            ):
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
            if likeness(entry.thumbnail, face) < (_UNLIKE if both_sure else _ALIKE) and not (
                moved and both_sure
            ):
                continue
            if moved or (here and not entry.buried and not coming.from_afar):
                return entry
            in_the_heap = entry.buried and not entry.gone and coming.from_afar
            if evidence.card and len(namesakes) >= self._most(evidence.card) and not in_the_heap:
                return entry
        return None

    def _most(self, card: Card) -> int:
        return 2 * self._copies if card.is_joker else self._copies

    def _sift(self, view: Follower) -> None:
        """Now that a card has been seen, forget what had neither its size nor its colour."""
        for entry, size, white in self._early:
            assert view.white is not None
            paper = tones.pale(white, view.white) and not tones.skin(white, view.white)
            if not entry.evidence.card and not (paper and size > CARD_SIZED * view.card_area):
                self.entries.remove(entry)
        self._early = []
