"""Names the candidates that the judge believes, and says which stay unread."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from handscan.scoring.cards import Card
from handscan.vision import quads
from handscan.vision.corners import labels
from handscan.vision.decide.candidates import Candidate
from handscan.vision.decide.evidence import Case, facts_of
from handscan.vision.decide.judge import Model
from handscan.vision.reading import FoundCard, Reading, UnreadCard

LEAST_CONFIDENCE = 0.55
"""Below this a card is not named, but shown as unread if it is more likely there than not."""

_GUESSES = 4
_SECOND_COPY = 0.1
"""How much less likely a card is once every copy of it has been seen."""
_CERTAIN = 0.9999
_NOT_SURE = 0.85
_BY_FACE_ALONE = 0.95
"""What the face reader must give a card without an index for that to be sure. The judge forgives
it more, having met only patterns that it knows; in a strange pattern its doubts are earned."""


@dataclass(frozen=True, eq=False)
class Ruling:
    """The chance that a candidate is a card, and that it is a card with each of its names."""

    candidate: Candidate
    real: float
    chances: dict[Card, float]

    def guesses(self) -> list[Card]:
        pack = labels.PACKS[self.candidate.family]
        rest = [card for n in np.argsort(-self.candidate.by_both)[:6] if (card := pack[n])]
        judged = sorted(self.chances, key=lambda card: -self.chances[card])
        return list(dict.fromkeys(judged + rest))


@dataclass(frozen=True)
class Decision:
    """A reading, with the rulings on the cards that it lists, leaves unread and drops."""

    reading: Reading
    listed: list[Ruling]
    unread: list[Ruling]
    dropped: list[Ruling]
    surplus: bool
    """Whether a card was seen more often than the pack has it."""

    def by_face_alone(self) -> list[FoundCard]:
        cards = zip(self.listed, self.reading.cards, strict=True)
        return [found for ruling, found in cards if not ruling.candidate.named]


def rule(case: Case, judge: Model) -> list[Ruling]:
    rows = list(facts_of(case))
    said: list[list[tuple[int, float, float]]] = [[] for _ in case.candidates]
    for (number, name, _), answer in zip(rows, judge([it[2] for it in rows]).tolist(), strict=True):
        said[number].append((name, answer[0], answer[1]))
    rulings = []
    for candidate, answers in zip(case.candidates, said, strict=True):
        pack, real = labels.PACKS[candidate.family], max(answers, key=lambda it: it[2])[1]
        total = max(1, sum(right for _, _, right in answers))
        chances = {
            card: min(real * right / total, _ceiling(candidate, name))
            for name, _, right in answers
            if (card := pack[name])
        }
        rulings.append(Ruling(candidate, real, chances))
    return rulings


def _ceiling(candidate: Candidate, name: int) -> float:
    return 1.0 if candidate.named or candidate.by_face[name] >= _BY_FACE_ALONE else _NOT_SURE


def decide(rulings: list[Ruling], copies: int) -> Decision:
    """The reading for a pack with ``copies`` of each card."""
    cards: list[FoundCard] = []
    listed: list[Ruling] = []
    unread: list[Ruling] = []
    dropped: list[Ruling] = []
    surplus = False
    taken: Counter[Card] = Counter()
    for ruling in sorted(rulings, key=lambda it: -max(it.chances.values(), default=0)):
        spent = [it for card, it in ruling.chances.items() if taken[card] >= copies]
        left = {card: it for card, it in ruling.chances.items() if taken[card] < copies}
        surplus |= max(spent, default=0) >= LEAST_CONFIDENCE
        best = max(left, key=left.__getitem__, default=None)
        ruled_out = (1 - _SECOND_COPY) * sum(spent)
        confidence = left[best] / (1 - ruled_out) if best else 0
        if best is None or confidence < LEAST_CONFIDENCE:
            ruling = replace(ruling, real=(ruling.real - ruled_out) / (1 - ruled_out))
            (unread if ruling.real > 0.5 else dropped).append(ruling)
            continue
        # A name that wins only because its rival is taken is never sure: that may be misread.
        most = _CERTAIN if left[best] >= LEAST_CONFIDENCE else _NOT_SURE
        others = tuple(card for card in ruling.guesses() if card != best)[:_GUESSES]
        outline = quads.as_outline(ruling.candidate.outline)
        cards.append(FoundCard(best, min(confidence, most), outline, others))
        listed.append(ruling)
        taken[best] += not best.is_joker
    nameless = tuple(
        UnreadCard(quads.as_outline(it.candidate.outline), tuple(it.guesses()[:_GUESSES]))
        for it in unread
    )
    reading = Reading(cards[0].card.family if cards else None, tuple(cards), nameless)
    return Decision(reading, listed, unread, dropped, surplus)
