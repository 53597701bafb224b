"""What would most help a reading that is unsure."""

from statistics import median

import numpy as np

from handscan.scoring.cards import Family
from handscan.vision import poses
from handscan.vision.assemble.naming import Assembly
from handscan.vision.read.candidates import Candidate
from handscan.vision.reading import SURE_CONFIDENCE, Advice

_SMALL = 95
"""The width in pixels below which an index is hard to read."""
_DARK = 105
_BLURRED = 0.27
_COVERED = 0.62


def advise(assembly: Assembly, confidences: list[float]) -> tuple[Advice, ...]:
    """One thing at least, the likeliest first. It is told by the cards that are in doubt."""
    doubts = [each.candidate for each in assembly.unread]
    named = [each.source.candidate for each in assembly.named]
    if not (seen := named + doubts):
        pixels, _ = assembly.readout.detections.picture.level(1)
        bright = np.sort(pixels[::16, ::16].max(2), axis=None)[::-1]
        return (Advice.MORE_LIGHT if bright[len(bright) // 50] < _DARK else Advice.COME_CLOSER,)
    if seen[0].family == Family.FRENCH and _shows_two_copies(assembly):
        return (Advice.TWO_DECK,)
    doubts += [
        each for each, sure in zip(named, confidences, strict=True) if sure < SURE_CONFIDENCE
    ]
    small = median(card.width for card in seen) < _SMALL
    blurred = median(card.face.quality.sharpness for card in seen) < _BLURRED
    plain = [card for card in doubts if _shown(card, seen) >= _COVERED]
    faults = {
        Advice.MORE_LIGHT: median(card.face.quality.light for card in seen) < _DARK,
        Advice.COME_CLOSER: small,
        Advice.HOLD_STILL: blurred and not small,
        Advice.SPREAD_CARDS: len(plain) < len(doubts),
    }
    advice = [name for name, found in faults.items() if found]
    if plain and not set(advice) - {Advice.SPREAD_CARDS}:
        advice.insert(0, Advice.TEACH_DECK)
    covered = any(card.face.shown < _COVERED for card in seen)
    return tuple(advice or [Advice.SPREAD_CARDS if covered else Advice.HOLD_STILL])


def _shows_two_copies(assembly: Assembly) -> bool:
    """One card that glare has cut in two has two outlines, but its own index on only one."""
    for extra in assembly.surplus:
        twins = [
            each.source.candidate for each in assembly.named if each.card in extra.guesses()[:1]
        ]
        apart = poses.gaps([extra.candidate.outline], [twin.outline for twin in twins])
        indexed = extra.candidate.named and all(twin.named for twin in twins)
        if len(twins) == 1 and (indexed or (apart > 1).all()):
            return True
    return False


def _shown(card: Candidate, seen: list[Candidate]) -> float:
    """Where only a corner shows, the face reader takes the card above for the candidate's own."""
    spots = card.face.own_spots
    above = [other.face.own_at(spots)[1] for other in seen if other is not card and len(spots)]
    return card.face.shown * (1 - float(np.max(above, 0).mean()) if above else 1)
