"""Names the candidates that the ranker believes, and says which stay unread."""

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from handscan.scoring.cards import Card
from handscan.vision import poses
from handscan.vision.assemble.colour import shows_a_colour
from handscan.vision.assemble.courts import with_its_pinta
from handscan.vision.assemble.features import features_of, names_to_rank
from handscan.vision.perceptron import Perceptron, sigmoid
from handscan.vision.pixels import Array
from handscan.vision.read import labels
from handscan.vision.read.candidates import Candidate, Readout
from handscan.vision.read.faces import FaceReading
from handscan.vision.reading import FoundCard, UnreadCard
from handscan.vision.weights import Weights

_LEAST_CHANCE = 0.5
"""Below this a card is not named, but shown as unread if it is more likely there than not."""
_SECOND_COPY = 0.1
"""How much less likely a card is once every copy of it has been seen."""
_GUESSES = 4


@dataclass(frozen=True, eq=False)
class Ranked:
    """The chance that a candidate is a card, and that it is a card with each of its names.

    ``ranked`` are the ranker's own chances, before the pinta and the pack had their say.
    """

    candidate: Candidate
    real: float
    chances: dict[Card, float]
    ranked: dict[Card, float]

    def guesses(self, besides: Card | None = None) -> tuple[Card, ...]:
        pack = labels.PACKS[self.candidate.family]
        rest = [card for n in np.argsort(-self.candidate.by_both)[:6] if (card := pack[n])]
        best = sorted(self.chances, key=lambda card: -self.chances[card])
        return tuple(card for card in dict.fromkeys(best + rest) if card != besides)[:_GUESSES]


@dataclass(frozen=True, eq=False)
class Named:
    """A card that is listed, and its chance among the names that the pack has left."""

    card: Card
    chance: float
    source: Ranked


@dataclass(frozen=True, eq=False)
class Assembly:
    """The final cards of a photo, in the pixels of its detections.

    ``matched`` are those that a deck's templates named, and ``unmatched`` those that they named
    once too often. ``surplus`` are the candidates that came more often than the pack has them, and
    so are also ``unread`` or ``dropped``.
    """

    readout: Readout
    named: list[Named]
    unread: list[Ranked]
    dropped: list[Ranked]
    surplus: list[Ranked]
    backs: list[Array]
    matched: list[FoundCard] = field(default_factory=list)
    unmatched: list[UnreadCard] = field(default_factory=list)


def assemble(weights: Weights, readout: Readout, copies: int = 1) -> Assembly:
    """The cards of a pack with ``copies`` of each."""
    picture, weighed = readout.detections.picture, []
    for each in rank(readout, weights.model("ranker")):
        readable = shows_a_colour(picture, each.candidate)
        chances = with_its_pinta(weights, picture, each.candidate, each.real, each.chances)
        weighed.append(replace(each, chances=chances if readable else {}))
    return choose(readout, weighed, copies)


def rank(readout: Readout, ranker: Perceptron) -> list[Ranked]:
    """The ranker says whether a candidate is a card not yet counted, and a name then right."""
    if not (names := names_to_rank(readout)):
        return []
    said: list[list[tuple[int, float, float]]] = [[] for _ in readout.candidates]
    answers = sigmoid(ranker(features_of(readout, names))).tolist()
    for (number, name), (real, right) in zip(names, answers, strict=True):
        said[number].append((name, real, right))
    ranked = []
    for candidate, rows in zip(readout.candidates, said, strict=True):
        pack, real = labels.PACKS[candidate.family], max(rows, key=lambda row: row[2])[1]
        total = max(1, sum(right for _, _, right in rows))
        chances = {card: real * right / total for name, _, right in rows if (card := pack[name])}
        ranked.append(Ranked(candidate, real, chances, chances))
    return ranked


def choose(readout: Readout, ranked: list[Ranked], copies: int) -> Assembly:
    """The surest candidates take their names first."""
    named: list[Named] = []
    unread: list[Ranked] = []
    dropped: list[Ranked] = []
    surplus: list[Ranked] = []
    taken: Counter[Card] = Counter()
    for each in sorted(ranked, key=lambda each: -max(each.chances.values(), default=0)):
        spent = [chance for card, chance in each.chances.items() if taken[card] >= copies]
        left = {card: chance for card, chance in each.chances.items() if taken[card] < copies}
        surplus += [each] * (max(spent, default=0) >= _LEAST_CHANCE)
        best = max(left, key=left.__getitem__, default=None)
        ruled_out = (1 - _SECOND_COPY) * sum(spent)
        if best and (chance := left[best] / (1 - ruled_out)) >= _LEAST_CHANCE:
            named.append(Named(best, chance, each))
            taken[best] += not best.is_joker
        else:
            each = replace(each, real=(each.real - ruled_out) / (1 - ruled_out))
            (unread if each.real > 0.5 else dropped).append(each)
    backs = _distinct(readout.backs, [each.source.candidate.face for each in named])
    return Assembly(readout, named, unread, dropped, surplus, backs)


def _distinct(backs: list[FaceReading], fronts: list[FaceReading]) -> list[Array]:
    """The outline of each back that shows where no card and no surer back does, stacks aside."""
    kept: list[FaceReading] = []
    for back in sorted(backs, key=lambda back: -back.marks[labels.BACK] * back.shown):
        if len(spots := back.own_spots) and back not in fronts:
            claims = [other.own_at(spots)[1] for other in kept + fronts] or [np.zeros(1)]
            apart = poses.gaps([back.outline], [other.outline for other in kept])
            if np.max(claims, axis=0).mean() < 0.5 and (apart > poses.SQUARED).all():
                kept.append(back)
    return [back.outline for back in kept]
