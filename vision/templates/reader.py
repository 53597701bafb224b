"""From outlines and local features to comparisons, and from their verdicts to a reading."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from handscan.datasets.decks import Deck
from handscan.scoring.cards import Card, Family
from handscan.vision import quads
from handscan.vision.pixels import Array, Pixels
from handscan.vision.pyramid import Pyramid
from handscan.vision.reading import FoundCard, Reading, UnreadCard
from handscan.vision.templates.bank import THUMB, Bank, bank_of, signatures, thumb
from handscan.vision.templates.compare import Comparison, identify
from handscan.vision.templates.contours import Candidate, find_outlines
from handscan.vision.templates.features import guess_poses
from handscan.vision.templates.judge import Verdict, is_card, judge, share_shown

OUTLINE_SIDE = 720
SMALLEST_PICTURE = 24
FRAME_GROWTH = (1.16, 1.1)
"""An outline may be the frame printed on a card, which is about this much wider and taller."""
LEAST_CORRELATION = 0.55
MOST_OUTLINES = 600
PATIENCE = 12
"""How many guesses in a row may come to nothing before the weaker ones are given up."""
LEAST_CONFIDENCE = 0.45
"""Below this a card is not named."""


def match_cards(pixels: Pixels, decks: Sequence[Deck], *, features: bool = True) -> Reading:
    """Read the cards of ``decks``; outlines are in the pixels of the array given.

    ``features=False`` skips the slow search for cards that have no outline of their own, such as
    partly covered ones. A card that lies twice is listed twice. Of several families, the one with
    most evidence is kept. Backs are left out, and what is plainly a face but matches no template
    is unread.
    """
    banks = [bank_of(deck) for deck in decks if deck.faces]
    if not banks or min(pixels.shape[:2]) < SMALLEST_PICTURE:
        return Reading(None)
    picture = Pyramid(pixels)
    small, shrink = picture.reduced(OUTLINE_SIDE)
    outlines = [
        Candidate(quads.enlarged(outline.corners, shrink), outline.whole)
        for outline in find_outlines(small)[:MOST_OUTLINES]
    ]
    found = _match_outlines(picture, banks, outlines)
    if features:
        found += _match_features(picture, [deck for deck in decks if deck.faces], found)
    verdicts = judge(found)
    return _reading(verdicts, list(_strangers(picture, outlines, verdicts)))


def _is_settled(found: Comparison) -> bool:
    """Whether a card matches all over, so that nothing else need be tried in its place."""
    return bool(found.visible.mean() > 0.97 and found.fit > 0.92)


def _match_outlines(
    picture: Pyramid, banks: Sequence[Bank], outlines: Sequence[Candidate]
) -> list[Comparison]:
    places = [outline.corners for outline in outlines]
    grown = (quads.rectangle(1, 1) - 0.5) * FRAME_GROWTH + 0.5
    places += [
        quads.mapped(grown, cv2.getPerspectiveTransform(quads.rectangle(1, 1), outline.corners))
        for outline in outlines
        if outline.whole
    ]
    # Seen at a slant, a card's long sides may look the shorter.
    places += [
        np.roll(outline.corners, 1, axis=0)
        for outline in outlines
        if outline.whole and np.divide(*quads.size(outline.corners)) > 0.7
    ]
    if not places:
        return []
    seen = signatures(
        np.stack([thumb(picture.cut(place, 2 * THUMB[0], 2 * THUMB[1])) for place in places])
    )
    tries = []
    for bank in banks:
        correlations = seen @ bank.thumbs.T
        best = zip(correlations.max(axis=1), correlations.argmax(axis=1), places, strict=True)
        tries += [(score, bank, int(index), place) for score, index, place in best]
    found: list[Comparison] = []
    failures = 0
    for score, bank, index, place in sorted(tries, key=lambda item: -item[0]):
        if score < LEAST_CORRELATION or failures >= PATIENCE:
            break
        if any(_rules_out(other, bank, place) for other in found):
            continue
        best_here = identify(picture, bank, index, place)
        if best_here is not None and is_card(best_here):
            found.append(best_here)
            failures = 0
        else:
            failures += 1
    return found


def _rules_out(found: Comparison, bank: Bank, place: Array) -> bool:
    if _is_settled(found):
        return quads.share_inside(place, found.corners) > 0.6
    distance = quads.distances(place, found.corners[None])[0]
    return bank is found.bank and bool(distance < 0.15 * quads.size(place)[0])


def _match_features(
    picture: Pyramid, decks: Sequence[Deck], known: Sequence[Comparison]
) -> list[Comparison]:
    settled = [found.corners for found in known if _is_settled(found)]
    families = {found.bank.family for found in known if _is_settled(found) and found.card}
    banks = [bank_of(d, features=True) for d in decks if d.family in families or not families]
    found: dict[Comparison, float] = {}
    failures = 0
    for guess in guess_poses(picture, banks, settled):
        if failures >= PATIENCE + len(found):
            break
        # Marks that a card explains are tried again only by a guess nearly as well supported.
        if any(
            quads.share_inside(guess.corners, other.corners) > 0.1
            and share_shown(guess.points, other) > 0.5
            and (
                guess.weight < 0.6 * weight
                or _is_settled(other)
                or _rules_out(other, guess.bank, guess.corners)
            )
            for other, weight in found.items()
        ):
            continue
        best_here = identify(picture, guess.bank, guess.index, guess.corners)
        if best_here is not None and is_card(best_here):
            found[best_here] = guess.weight
            failures = 0
        else:
            failures += 1
    return list(found)


def _strangers(
    picture: Pyramid, outlines: Sequence[Candidate], verdicts: Sequence[Verdict]
) -> Iterator[Array]:
    """Outlines that match no template, yet have a card's shape, margin and print."""
    taken = [verdict.found.corners for verdict in verdicts]
    widths = [quads.size(corners)[0] for corners in taken]
    for outline in outlines:
        corners = outline.corners
        if (
            outline.whole
            and (not widths or 0.6 * min(widths) < quads.size(corners)[0] < 1.6 * max(widths))
            and not any(
                max(quads.share_inside(corners, other), quads.share_inside(other, corners)) > 0.5
                for other in taken
            )
            and _looks_like_a_face(picture, corners)
        ):
            taken.append(corners)
            yield corners


def _looks_like_a_face(picture: Pyramid, corners: Array) -> bool:
    width, height = quads.size(corners)
    if not 1.25 < height / width < 2 or width < 0.06 * max(picture.width, picture.height):
        return False
    card = picture.cut(corners, 48, 72).astype(np.float32)
    margin = np.concatenate([card[2, 4:-4], card[-3, 4:-4], card[4:-4, 2], card[4:-4, -3]])
    paper = np.median(margin, axis=0) + 1
    if paper.min() < 90 or paper.min() < 0.6 * paper.max():
        return False
    darkness = 1 - (card[4:-4, 4:-4] / paper).min(axis=2)
    ink = darkness > 0.45
    ends = min(ink[:21].mean(), ink[-21:].mean(), ink[:, :20].mean(), ink[:, 20:].mean())
    return bool(
        (np.abs(margin / paper - 1).max(axis=1) < 0.2).mean() > 0.85
        and (darkness < 0.15).mean() > 0.25
        and ink.mean() > 0.03
        and ends > 0.01
    )


def _reading(verdicts: Sequence[Verdict], strangers: Sequence[Array]) -> Reading:
    faces: list[tuple[Card, Verdict]] = [(v.found.card, v) for v in verdicts if v.found.card]
    evidence: Counter[Family] = Counter()
    for card, verdict in faces:
        if verdict.confidence >= LEAST_CONFIDENCE:
            evidence[card.family] += round(100 * verdict.confidence**2)
    family = evidence.most_common(1)[0][0] if evidence else None
    cards, unread = [], [UnreadCard(quads.as_outline(corners)) for corners in strangers]
    for card, verdict in sorted(faces, key=lambda face: face[1].found.corners[:, 0].mean()):
        corners = verdict.found.corners
        outline = quads.as_outline(quads.turned(corners) if verdict.found.index % 2 else corners)
        if card.family == family and verdict.confidence >= LEAST_CONFIDENCE:
            cards.append(FoundCard(card, verdict.confidence, outline, verdict.guesses))
        else:
            guesses = (card, *verdict.guesses)[:3] if family in (None, card.family) else ()
            unread.append(UnreadCard(outline, guesses))
    return Reading(family, tuple(cards), tuple(unread))
