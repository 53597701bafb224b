"""What would most help a reading that is unsure."""

from statistics import median

import numpy as np

from handscan.scoring.cards import Family
from handscan.vision.decide.candidates import Candidate
from handscan.vision.decide.naming import Decision
from handscan.vision.pixels import Pixels
from handscan.vision.reading import Advice

SMALL = 95
"""The width in pixels below which an index is hard to read."""
_DARK = 105
_BLURRED = 0.27
_COVERED = 0.62


def advise(pixels: Pixels, decision: Decision | None, copies: int) -> tuple[Advice, ...]:
    """One thing at least, the likeliest first. It is told by the cards that are in doubt."""
    if decision is None or not (decision.listed or decision.unread):
        dark = np.sort(pixels[::16, ::16].max(2), axis=None)[::-1]
        return (Advice.MORE_LIGHT if dark[len(dark) // 50] < _DARK else Advice.COME_CLOSER,)
    if decision.surplus and copies == 1 and decision.reading.family == Family.FRENCH:
        return (Advice.TWO_DECK,)
    cards = zip(decision.listed, decision.reading.cards, strict=True)
    doubts = decision.unread + [ruling for ruling, found in cards if not found.sure]
    seen = [it.candidate for it in decision.listed + decision.unread]
    small = median(it.width for it in seen) < SMALL
    plain = [it for it in doubts if _shown(it.candidate, seen) >= _COVERED]
    faults = {
        Advice.MORE_LIGHT: median(it.quality.light for it in seen) < _DARK,
        Advice.COME_CLOSER: small,
        Advice.HOLD_STILL: not small and median(it.quality.sharpness for it in seen) < _BLURRED,
        Advice.SPREAD_CARDS: len(plain) < len(doubts),
    }
    advice = [name for name, found in faults.items() if found]
    if plain and not set(advice) - {Advice.SPREAD_CARDS}:
        advice.insert(0, Advice.TEACH_DECK)
    covered = any(it.face.shown < _COVERED for it in seen)
    return tuple(advice or [Advice.SPREAD_CARDS if covered else Advice.COME_CLOSER])


def _shown(candidate: Candidate, seen: list[Candidate]) -> float:
    """Where only a corner shows, the face reader takes the card above for the candidate's own."""
    spots = candidate.face.own_spots
    above = [it.face.own_at(spots)[1] for it in seen if it is not candidate and len(spots)]
    return candidate.face.shown * (1 - float(np.max(above, 0).mean()) if above else 1)
