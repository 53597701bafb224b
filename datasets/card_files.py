"""Which card an image file shows, by its name."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from handscan.scoring.cards import Card, Family, jokers
from handscan.scoring.errors import Refusal

SUIT_NAMES = {
    Family.SPANISH: {"oros": "o", "copas": "c", "espadas": "e", "bastos": "b"},
    Family.FRENCH: {"spades": "s", "hearts": "h", "diamonds": "d", "clubs": "c"},
    Family.RED7: {
        name: name[0] for name in ("red", "orange", "yellow", "green", "blue", "indigo", "violet")
    },
}
_ITALIAN_SUITS = {"denari": "oros", "coppe": "copas", "spade": "espadas", "bastoni": "bastos"}
_ITALIAN_RANKS = {"asso": "1", "fante": "10", "cavallo": "11", "re": "12"}
_BACKS = {"back", "dorso", "reverso", "verso", "retro"}
_JOKERS = {"joker", "jk", "comodin", "curinga", "coringa", "jolly"}


@dataclass(frozen=True)
class CardFiles:
    """A folder's images. A card has several files if it is doubled."""

    family: Family
    faces: dict[Card, list[Path]]
    back: Path | None
    ignored: list[Path]


def sort_card_files(paths: Sequence[Path], family: Family) -> CardFiles:
    """Sort images into the cards of one family. Of several jokers or backs, the first is kept."""
    faces: dict[Card, list[Path]] = {}
    backs, ignored = [], []
    for path in paths:
        words = _words(path.stem)
        if _BACKS.intersection(words):
            backs.append(path)
        elif _JOKERS.intersection(words):
            for joker in jokers(family):
                faces.setdefault(joker, [path])
        elif card := _card(words, family) or _in_suit_folder(path, family):
            faces.setdefault(card, []).append(path)
        else:
            ignored.append(path)
    return CardFiles(family, faces, backs[0] if backs else None, ignored)


def named_suits(paths: Sequence[Path], family: Family) -> dict[str, Path] | None:
    """The photos by suit letter, if each is named after another suit: ``deck-oros.jpg``."""
    found = {}
    for path in paths:
        cards = {_card(["1", word], family) for word in _words(path.stem) if len(word) > 2}
        suits = [card.suit for card in cards if card]
        if len(suits) != 1 or suits[0] in found:
            return None
        found[suits[0]] = path
    return found


def _words(name: str) -> list[str]:
    plain = re.sub("[\u0300-\u036f\ufe0f]", "", unicodedata.normalize("NFD", name.casefold()))
    words = re.findall(r"[1-9][0-9]*|[^\W\d_]+|[♠-♧]", plain)
    if _ITALIAN_SUITS.keys() & words:
        words = [(_ITALIAN_SUITS | _ITALIAN_RANKS).get(word, word) for word in words]
    return [word for word in words if word not in ("card", "carta", "di")]


def _in_suit_folder(path: Path, family: Family) -> Card | None:
    return _card(_words(f"{path.stem} {path.parent.name}"), family)


def _card(words: list[str], family: Family) -> Card | None:
    # A suit spelled out settles the family: "7-clubs" is no Spanish card.
    for named, suits in SUIT_NAMES.items():
        for word in suits.keys() & words:
            if named != family:
                return None
            with suppress(ValueError):
                rank = "".join(other for other in words if other != word).upper()
                return Card.from_code(rank + suits[word], family)
    from handscan.scoring.notation import parse_cards

    for text in (" ".join(words), "".join(words)):  # "sota de oros", then "7e"
        with suppress(Refusal):
            cards = parse_cards(text, family)
            return cards[0] if len(cards) == 1 else None
    return None
