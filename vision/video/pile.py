"""Counting a pile from the card events: every card that is shown, once."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from handscan.scoring.cards import Card
from handscan.vision.pixels import Pixels
from handscan.vision.reading import SURE_PHOTO, Advice, FoundCard, Reading, UnreadCard
from handscan.vision.recognise import Recogniser
from handscan.vision.video.cards import CardTracker
from handscan.vision.video.events import CardEvent, Change
from handscan.vision.video.looking import Mark
from handscan.vision.video.register import most_copies
from handscan.vision.video.tracker import Tracker, reading_of


class PileCounter(Tracker):
    """The cards are in the order in which they were shown."""

    def __init__(self, recognise: Recogniser, copies: int = 1) -> None:
        self._follower = self._cards = CardTracker(recognise, copies, passing=True)
        self._copies, self._whole = copies, True
        self._shown: dict[int, CardEvent] = {}
        self._taken: set[int] = set()
        self.gaps: list[CardEvent] = []
        """Where frames are missing, and so perhaps cards."""

    def push(
        self, frame: Pixels | None, time: float, small: Pixels | None = None
    ) -> Reading | None:
        return self._count(events) if (events := self._cards.push(frame, time, small)) else None

    def finish(self, *, whole: bool = True) -> Reading | None:
        self._whole &= whole
        return self._count(self._cards.finish())

    def in_view(self) -> Reading:
        held = self._cards.outlines(held=True).items()
        now = {self._shown[number].outline: at for number, at in held if number in self._shown}
        return self.reading.redrawn(lambda outline: now.get(outline, ()))

    def _count(self, events: list[CardEvent]) -> Reading | None:
        for event in events:
            if event.id is None:
                self.gaps.append(event)
            elif event.event is Change.TAKEN:
                self._taken.add(event.id)
            else:
                self._shown[event.id] = replace(
                    event, outline=self._shown.get(event.id, event).outline
                )
        shown = [event for _number, event in sorted(self._shown.items())]
        reading, advice = self._of_one_pack(shown)
        advice += [each for event in shown if not event.sure for each in event.advice]
        # Cards that were there from the start may hide another, for as long as they stay.
        hiding = [it for it in shown if it.complete < SURE_PHOTO and it.id not in self._taken]
        if self.gaps or not self._whole:
            reading = reading.judged(0.0, advice, complete=0.0)
        elif hiding or not reading.sure:
            confidence = min([reading.confidence, *(event.complete for event in hiding)])
            advice += [each for event in hiding for each in event.advice]
            reading = reading.judged(confidence, advice or [Advice.HOLD_STILL])
        return self._news(reading)

    def _of_one_pack(self, shown: list[CardEvent]) -> tuple[Reading, list[Advice]]:
        """The surest sightings keep their names. One too many, or of another deck, is unread."""
        marks = [*map(mark_of, shown)]
        families = Counter(event.card.family for event in shown if event.card)
        seen: Counter[Card] = Counter()
        advice = []
        for number, event in sorted(enumerate(shown), key=lambda pair: -pair[1].confidence):
            if card := event.card:
                seen[card] += 1
                surplus = seen[card] > most_copies(card, self._copies)
                if surplus or card.family != families.most_common(1)[0][0]:
                    marks[number] = UnreadCard(event.outline, (card, *event.guesses))
                    advice += [Advice.TWO_DECK] * (surplus and event.sure and self._copies == 1)
        return reading_of(marks), advice


def mark_of(event: CardEvent) -> Mark:
    if event.card is None:
        return UnreadCard(event.outline, event.guesses)
    return FoundCard(event.card, event.confidence, event.outline, event.guesses)
