"""Cards as people type them: ``7e``, ``E7``, ``sota de oros``, ``Q♦``, ``red 7``.

Text is first cut into spellings, each with its reading in every deck that has one. Choosing the
deck is a second step, so that one deck can be chosen for a hand and a table together.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from handscan.scoring.cards import Card, Family, jokers
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.families import FAMILIES
from handscan.scoring.messages import Messages, listed
from handscan.scoring.vocabulary import (
    JOKER_WORDS,
    LINK_WORDS,
    LONG_RANKS,
    LONG_SUITS,
    SHORT_RANKS,
    SHORT_SUITS,
)

N_ = Messages("rules")

MAX_CHARACTERS = 10_000
DECK_NAMES = {family: kind.name for family, kind in FAMILIES.items()}
_NAMED_READINGS = 10

CardsLike = str | Card | Iterable[Card | str]
"""Cards as a caller may give them: typed text, cards, or a mixture."""


class Spelling(NamedTuple):
    """One card as it was written, and what it is in each deck that reads it."""

    text: str
    readings: Mapping[Family, Card]


def parse_cards(text: str, family: Family | str | None = None) -> tuple[Card, ...]:
    """Read typed cards. Without `family`, exactly one deck must read them all.

    >>> [str(card) for card in parse_cards("E7, sota de oros")]
    ['7e', '10o']

    Raises:
        Refusal: unknown-card, wrong-deck or ambiguous-card.
    """
    spellings = spell(text)
    if family is None and not spellings:
        return ()
    return in_family(spellings, only_family(spellings) if family is None else family_named(family))


def family_named(name: object) -> Family:
    try:
        return Family(fold(name) if isinstance(name, str) else "")
    except ValueError:
        message = N_(
            "There is no deck {name}; choose from {choices}.",
            name=quoted(name),
            choices=listed(Family),
        )
        raise Refusal(Cause.BAD_INPUT, message) from None


def fold(word: str) -> str:
    """Drop what never matters: letter case, accents, invisible marks and the kind of hyphen."""
    if word.isascii():
        return word.lower()
    kinds = ((c, unicodedata.category(c)) for c in unicodedata.normalize("NFD", word.casefold()))
    return "".join("-" if kind == "Pd" else c for c, kind in kinds if kind not in ("Mn", "Cf"))


def spell(cards: object) -> list[Spelling]:
    """Cut text, or a collection of cards and texts, into one spelling for each card."""
    spellings: list[Spelling] = []
    characters = 0
    for item in one_or_many(cards):
        characters += max(len(item), 1) if isinstance(item, str) else 1
        if characters > MAX_CHARACTERS:
            message = N_("Typed cards may have up to {limit} characters.", limit=MAX_CHARACTERS)
            raise Refusal(Cause.BAD_INPUT, message)
        if isinstance(item, Card):
            spellings.append(_spelling_of(item))
        elif isinstance(item, str):
            for phrase in re.split("[,;]", item):
                spellings += _spell_phrase(phrase)
        else:
            message = N_("Cards are given as text, and {value} is not.", value=quoted(item))
            raise Refusal(Cause.BAD_INPUT, message)
    return spellings


def one_or_many(value: object) -> Iterable[object]:
    """The items of a collection. Text and any other single value are one item."""
    if isinstance(value, (tuple, list)):  # the usual case, and much the quickest test
        return value
    if isinstance(value, (str, bytes, Mapping)) or not isinstance(value, Iterable):
        return (value,)
    return value


def only_family(spellings: Sequence[Spelling]) -> Family:
    """The one deck that reads every card. Never a guess."""
    if not spellings:
        raise Refusal(Cause.CARD_COUNT, N_("No cards were given."))
    families = [deck for deck in Family if all(deck in one.readings for one in spellings)]
    if len(families) == 1:
        return families[0]
    shown = spellings[:_NAMED_READINGS]
    if families:
        readings = (
            N_("{cards} in {deck}", cards=in_family(shown, family), deck=DECK_NAMES[family])
            for family in families
        )
        message = N_(
            "{text} fits several decks: {readings}. Name the game or the deck.",
            text=quoted(" ".join(one.text for one in shown)),
            readings=listed(readings, "; "),
        )
        raise Refusal(Cause.AMBIGUOUS_CARD, message)
    # The deck that reads most cards is the likely one, so name a card that it cannot read.
    likely = max(Family, key=lambda family: sum(family in one.readings for one in spellings))
    stranger = next(one for one in spellings if likely not in one.readings)
    message = N_(
        "No single deck has all these cards: {text} is not in {deck}, as others are.",
        text=quoted(stranger.text),
        deck=DECK_NAMES[likely],
    )
    raise Refusal(Cause.WRONG_DECK, message)


def in_family(spellings: Iterable[Spelling], family: Family) -> tuple[Card, ...]:
    """Each spelling as that deck reads it."""
    cards = []
    for text, readings in spellings:
        if family not in readings:
            message = N_(
                "{text} is a card of {other}, but {deck} is in use.",
                text=quoted(text),
                other=DECK_NAMES[next(iter(readings))],
                deck=DECK_NAMES[family],
            )
            raise Refusal(Cause.WRONG_DECK, message)
        cards.append(readings[family])
    return tuple(cards)


@cache
def _spelling_of(card: Card) -> Spelling:
    return Spelling(str(card), _short_forms()["jk"] if card.is_joker else {card.family: card})


def _spell_phrase(phrase: str) -> list[Spelling]:
    """Read left to right, the long form first: ``as de paus`` before ``as``."""
    typed = [word for word in phrase.split() if fold(word)]
    words = [*map(fold, typed), "", ""]
    spellings = []
    start = 0
    while start < len(typed):
        first, second, third = words[start : start + 3]
        linked = second in LINK_WORDS
        length = 3 if linked else 2
        readings = _long_form(first, third if linked else second, linked)
        if not readings and first in _short_forms():
            length, readings = 1, _short_forms()[first]
        if not readings:
            if not linked and not any(second in suits for suits in LONG_SUITS.values()):
                length = 1
            message = N_(
                "{text} is not a card. Write cards like 7e, sota de oros, Qd or red 7.",
                text=quoted(" ".join(typed[start : start + length])),
            )
            raise Refusal(Cause.UNKNOWN_CARD, message)
        spellings.append(Spelling(" ".join(typed[start : start + length]), readings))
        start += length
    return spellings


def _long_form(rank: str, suit: str, linked: bool) -> dict[Family, Card]:
    if not linked and rank in LONG_SUITS[Family.RED7]:
        rank, suit = suit, rank
    return {
        family: Card(family, ranks[rank], LONG_SUITS[family][suit])
        for family, ranks in LONG_RANKS.items()
        if rank in ranks and suit in LONG_SUITS[family]
    }


@cache
def _short_forms() -> dict[str, dict[Family, Card]]:
    joker = {family: card for family in Family for card in jokers(family)}
    forms = dict.fromkeys(JOKER_WORDS, joker)
    for family in Family:
        for (r, rank), (s, suit) in product(
            SHORT_RANKS[family].items(), SHORT_SUITS[family].items()
        ):
            card = Card(family, rank, suit)
            for form in (r + s, s + r, f"{r}-{s}", f"{s}-{r}"):
                forms.setdefault(form, {})[family] = card
    return forms
