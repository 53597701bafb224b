"""Real photos made hard: seen from another angle, partly covered, or cut out and dealt again."""

from collections import Counter, defaultdict

import cv2
import numpy as np

from handscan.scoring.cards import Family
from handscan.synth import backdrops, camera, layouts, props
from handscan.synth.arrays import Array, Rng, onto, project
from handscan.synth.canvas import NOBODY, Canvas
from handscan.synth.clutter import SIDE, Table
from handscan.synth.faces import ITALIAN, Face
from handscan.vision import poses, quads
from handscan.vision.pyramid import Pyramid
from training.designs import sources
from training.designs.stock import Stock, real_face
from training.scenes.photos import RealCard, RealPhoto

_WHOLE, _SHARP = 0.82, 110
"""A card is cut out if this share of its crop is its own, and it is this many pixels wide."""
_WITHIN_THE_EDGE = (quads.rectangle(1, 1) - 0.5) * (0.965, 0.975) + 0.5
_LEAST_IN_A_DECK = 8


def shares_of(photos: list[RealPhoto]) -> Array:
    """How often to take each: more for its cards, and less if its source has many photos."""
    alike = Counter(photo.source for photo in photos)
    shares = np.sqrt([(len(photo.cards) + 0.5) / alike[photo.source] for photo in photos])
    return np.asarray(shares / shares.sum())


def restaged(rng: Rng, photo: RealPhoto, stock: Stock) -> Table:
    """A part of the photo at another size and slant, at times with more laid on it."""
    image = photo.image()
    outlines = [card.outline for card in photo.cards] or [quads.rectangle(*image.shape[1::-1])]
    aim = outlines[rng.integers(len(outlines))]
    native = poses.outline_width(aim)
    width = min(float(np.exp(rng.uniform(np.log(60), np.log(220)))), 1.5 * native)
    around = aim.mean(0) + rng.normal(0, 0.6 * native, 2) + np.outer([-1, 1], [1, 1]) * native * 3
    flatness = rng.uniform(0.4, 0.8) if rng.random() < 0.45 else rng.uniform(0.85, 1)
    view = camera.slant(rng, around, rng.uniform(0, 360), flatness)
    view = camera.zoom(view, width / native, np.full(2, SIDE / 2))
    source, shrink = Pyramid(image).level(1.4 * native / width)
    from_source = np.array(
        [[shrink, 0, (shrink - 1) / 2], [0, shrink, (shrink - 1) / 2], [0, 0, 1]]
    )
    backdrop = backdrops.from_photo(rng, stock.surface(rng), (SIDE, SIDE))
    if rng.random() < 0.6:
        backdrop[:] = np.median(image[::16, ::16], axis=(0, 1)) * (rng.random() < 0.7)
    size, clear = (SIDE, SIDE), cv2.BORDER_TRANSPARENT
    canvas = Canvas(rng, cv2.warpPerspective(source, view @ from_source, size, backdrop, 1, clear))
    owner = np.asarray(cv2.imdecode(photo.owner, cv2.IMREAD_GRAYSCALE))
    canvas.owner = cv2.warpPerspective(owner, view, size, None, cv2.INTER_NEAREST, 0, [NOBODY])
    canvas.quads = [project(view, card.outline) for card in photo.cards]
    faces = [real_face(image, card.card, card.indices) for card in photo.cards]
    kind = kind_of(photo.cards)
    # The plane in which the card aimed at is one unit wide and lies at the origin.
    plane = view @ onto(aim) @ np.linalg.inv(onto(layouts.card_at(np.zeros(2), 0, poses.ASPECT)))
    while faces and rng.random() < 0.33:
        faces.append(_one_more(rng, stock, kind))
        place = layouts.card_at(rng.normal(0, 0.9, 2), rng.normal(0, 40), poses.ASPECT)
        if quads.is_plausible(quad := project(plane, place).astype(np.float32)):
            canvas.lay(faces[-1].image, quad)
        else:
            faces.pop()
    if faces and rng.random() < 0.15:
        props.thumb(rng, canvas, plane, props.skin_tone(rng), rng.uniform(-0.3, 0.6))
    return Table(canvas, faces, width, kind)


def cut_out(photos: list[RealPhoto]) -> list[tuple[str, list[Face]]]:
    """For each source, its kind and the cards that show whole, as a deck to deal."""
    decks: dict[tuple[str, str], list[Face]] = defaultdict(list)
    for photo in photos:
        if not (whole := [*filter(_shows_whole, photo.cards)]):
            continue
        picture = Pyramid(photo.image())
        for card in whole:
            if ((card.outline > 0) & (card.outline < picture.size)).all():
                inner = project(onto(card.outline), _WITHIN_THE_EDGE).astype(np.float32)
                image = picture.cut(inner, sources.FACE_WIDTH, round(1.5 * sources.FACE_WIDTH))
                face = real_face(sources.whitened(image), card.card, card.indices)
                decks[photo.source, kind_of(photo.cards)].append(face)
    return [(kind, faces) for (_, kind), faces in decks.items() if len(faces) >= _LEAST_IN_A_DECK]


def kind_of(cards: list[RealCard]) -> str:
    family = cards[0].card.family if cards else Family.FRENCH
    return ITALIAN if family == Family.SPANISH and not any(c.indices for c in cards) else family


def _shows_whole(card: RealCard) -> bool:
    opposite = {(turn + 2) % 4 for turn in card.indices} == set(card.indices)
    return opposite and card.shown > _WHOLE and poses.outline_width(card.outline) > _SHARP


def _one_more(rng: Rng, stock: Stock, kind: str) -> Face:
    """Jokers most, since one beside real cards is what the finder most often passes over."""
    luck = rng.random()
    if luck < 0.4 and kind in (Family.FRENCH, Family.SPANISH):
        return stock.joker(rng)
    return stock.back(rng) if luck < 0.6 else stock.face(rng, kind)
