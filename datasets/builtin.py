"""The three decks that the project draws itself."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache

from PIL import Image

from handscan.datasets.art import french, red7, spanish
from handscan.datasets.art.backs import draw_back
from handscan.datasets.art.jokers import draw_joker
from handscan.datasets.decks import Deck
from handscan.scoring.cards import Card, Family, full_deck

# How a face is drawn, its height in hundredths of its width, and the colour of the back.
_DESIGNS = {
    Family.SPANISH: (spanish.draw_spanish, spanish.HEIGHT, (156, 30, 44)),
    Family.FRENCH: (french.draw_french, french.HEIGHT, (28, 58, 140)),
    Family.RED7: (red7.draw_red7, red7.HEIGHT, (34, 32, 40)),
}


@cache
def builtin_deck(family: Family) -> Deck:
    """The family's deck, with its back and, but for Red7, its joker.

    A face is drawn when first asked for and then shared: copy it before drawing on it.
    """
    family = Family(family)
    _, height, colour = _DESIGNS[family]
    back = draw_back(height=height, colour=colour)
    return Deck(f"builtin-{family}", family, _Faces(family), back)


class _Faces(Mapping[Card, Image.Image]):
    def __init__(self, family: Family) -> None:
        jokers = () if family == Family.RED7 else (Card.joker(family),)
        self._drawn: dict[Card, Image.Image | None] = dict.fromkeys(full_deck(family) + jokers)

    def __getitem__(self, card: Card) -> Image.Image:
        face = self._drawn[card]
        if face is None:
            draw, height, _ = _DESIGNS[card.family]
            face = self._drawn[card] = draw_joker(height=height) if card.is_joker else draw(card)
        return face

    def __contains__(self, card: object) -> bool:
        return card in self._drawn

    def __iter__(self) -> Iterator[Card]:
        return iter(self._drawn)

    def __len__(self) -> int:
        return len(self._drawn)
