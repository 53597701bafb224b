"""The designs that are kept from the networks, to validate and to calibrate them on."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from handscan.datasets.builtin import builtin_deck
from handscan.datasets.decks import Deck, read_deck_folder
from handscan.scoring.cards import Card, Family, jokers
from handscan.synth.arrays import Rng
from handscan.synth.faces import ITALIAN, NO_INDEX, TWO_INDICES, Face
from training.designs import sources
from training.designs.stock import Deal, Stock


class UnseenStock:
    """Those designs as ``decks``, and a user's ``own``, which their weights will mostly read.

    Jokers, Red7 and some other cards are drawn afresh.
    """

    def __init__(self, stock: Stock, shared: Path | None, own: Sequence[Path] = ()) -> None:
        every = sources.deck_folders(shared) if shared else []
        folders = [folder for folder in every if folder.name in sources.FOR_CALIBRATION]
        self.backgrounds = sources.split_backgrounds(shared)[0] if shared else []
        self.decks = [read_deck_folder(folder) for folder in folders]
        self.decks = self.decks or [builtin_deck(Family.SPANISH), builtin_deck(Family.FRENCH)]
        self._stock = stock
        self._italian = {folder.name for folder in folders if folder.parent.name == "italian-decks"}
        self._deals = [self._deal(deck) for deck in self.decks]
        self.decks += [read_deck_folder(folder) for folder in own]

    def restart(self) -> None:
        self._stock.restart()

    def kind(self, deck: Deck) -> str:
        return ITALIAN if deck.name in self._italian else deck.family

    def shuffled(self, rng: Rng) -> Stock:
        """The stock for one cluttered scene."""
        order = rng.permutation(len(self._deals)).tolist() if rng.random() < 0.6 else []
        return self._stock.dealing(dict(self._deals[number] for number in order))

    def with_a_joker(self, rng: Rng, deck: Deck, hand: list[Card]) -> tuple[Deck, list[Card]]:
        """The deck with a joker drawn afresh, and the hand with that among its cards."""
        joker, size = jokers(deck.family), deck.faces[hand[0]].size
        drawn = Image.fromarray(self._stock.joker(rng).image[..., ::-1]).resize(size)
        faces = {card: deck.faces[card] for card in hand} | dict.fromkeys(joker, drawn)
        place = rng.integers(len(hand) + 1)
        return Deck(deck.name, deck.family, faces), [*hand[:place], *joker, *hand[place:]]

    def _deal(self, deck: Deck) -> Deal:
        indices = NO_INDEX if self.kind(deck) == ITALIAN else TWO_INDICES
        faces = sources.design_of(deck).faces.items()
        return self.kind(deck), [
            Face(art, card, indices) for card, art in faces if not card.is_joker
        ]
