"""Gives the final cards their confidence. Nothing changes it afterwards."""

import math

from handscan.vision import quads
from handscan.vision.assemble.naming import Assembly
from handscan.vision.calibrate.advice import advise
from handscan.vision.calibrate.features import card_features, photo_features
from handscan.vision.perceptron import Features, sigmoid
from handscan.vision.reading import Back, FoundCard, Reading, UnreadCard
from handscan.vision.weights import Weights


def calibrate(weights: Weights, assembly: Assembly) -> Reading:
    """A photo is exact if each card is right and, that given, no other card is there."""
    chances = scaled(weights, "card", card_features(assembly)) if assembly.named else []
    cards = [
        FoundCard(
            named.card,
            chance,
            quads.as_outline(named.source.candidate.outline),
            named.source.guesses(besides=named.card),
        )
        for named, chance in zip(assembly.named, chances, strict=True)
    ]
    cards += assembly.matched
    unread = tuple(
        UnreadCard(quads.as_outline(each.candidate.outline), each.guesses())
        for each in assembly.unread
    ) + tuple(assembly.unmatched)
    backs = tuple(Back(quads.as_outline(outline)) for outline in assembly.backs)
    reading = Reading(cards[0].card.family if cards else None, tuple(cards), unread, backs=backs)
    (complete,) = scaled(weights, "photo", photo_features(assembly)) if cards else [0.0]
    confidence = complete * math.prod(found.confidence for found in cards)
    sure = reading.judged(confidence, complete=complete).sure
    return reading.judged(confidence, () if sure else advise(assembly, chances), complete)


def scaled(weights: Weights, model: str, features: Features) -> list[float]:
    """The model ranks, as it learnt on generated scenes. Its scale was fitted on real photos."""
    slope, shift = weights.calibration["scale"][model]
    return list(sigmoid(slope * weights.model(model)(features)[:, 0] + shift).tolist())
