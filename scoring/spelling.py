"""Cuts typed text into cards, each with its reading in every deck that has one."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from handscan.scoring.cards import FAMILIES, Card, Family, jokers
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.vocabulary import (
    AND_WORDS,
    ARTICLES,
    JOKER_WORDS,
    LINK_WORDS,
    LONG_RANKS,
    LONG_SUITS,
    NICKNAMES,
    SHORT_RANKS,
    SHORT_SUITS,
    SPOKEN_RANKS,
    SPOKEN_SUITS,
)

N_ = Messages("rules")

_BREAKS = r"""[,;/+()\[\]{}"'`“”„‘’«»]|\.(?=[\s"'”’»)\]}]|$)"""
_RANK, _SUIT = r"(?:\d{1,2}|[ajqkt])", r"[a-z♠-♧]"
_RUN_TOGETHER = (f"{_RANK}{_SUIT}", f"{_SUIT}{_RANK}")
_RANK_WORDS = frozenset().union(*SPOKEN_RANKS.values())
_SUIT_WORDS = frozenset().union(*SPOKEN_SUITS.values())


class Spelling(NamedTuple):
    """One card as it was written, and what it is in each deck that reads it.

    The decks in `loosely` read it only by words that do not tell decks apart.
    """

    text: str
    readings: Mapping[Family, Card]
    loosely: tuple[Family, ...] = ()

    def points_to(self, family: Family) -> bool:
        return family in self.readings and family not in self.loosely


class _Word(NamedTuple):
    typed: str
    folded: str
    opens: bool
    """Whether it comes first, or after a comma or the like."""


_END = _Word("", "", True)


def fold(word: str) -> str:
    """Drop what never matters: letter case, accents, invisible marks and the kind of hyphen."""
    if word.isascii():
        return word.lower()
    kinds = ((c, unicodedata.category(c)) for c in unicodedata.normalize("NFD", word.casefold()))
    return "".join("-" if kind == "Pd" else c for c, kind in kinds if kind not in ("Mn", "Cf"))


def spell_text(text: str, family: Family | None = None) -> list[Spelling]:
    """The cards of a text. A refusal takes its examples from `family`, if there is one."""
    forms, typed = _short_forms(), text.split()
    if all(word.lower() in forms for word in typed):  # the usual case, and much the quickest
        return [Spelling(word, forms[word.lower()]) for word in typed]
    words = [
        _Word(word, fold(word), not place)
        for phrase in re.split(_BREAKS, _without_elisions(text))
        for place, word in enumerate(filter(fold, phrase.split()))
    ]
    return _Reader(words, family).cards()


def _without_elisions(text: str) -> str:
    """Italian joins some words: ``l'asso d'oro``."""
    text = re.sub(r"(?i)\bl['’](?=asso|otto)", "", text)
    return re.sub(r"(?i)\bd['’](?=or[oi])", "di ", text)


@cache
def spelling_of(card: Card) -> Spelling:
    """A card that nobody typed."""
    return Spelling(str(card), _short_forms()["jk"] if card.is_joker else {card.family: card})


def suit_letter(spelling: Spelling) -> str | None:
    """The letter that was typed for a French card's suit, if it was typed as a code."""
    card, text = spelling.readings.get(Family.FRENCH), fold(spelling.text)
    if card is None or card.is_joker or spelling is spelling_of(card) or text == "as":
        return None
    return card.suit if text in _short_forms() and card.suit in text else None


def examples(family: Family | None) -> Message:
    shown = FAMILIES[family].examples if family else N_("7 of swords, Q♦ or red 7")
    return N_("Write cards like {examples}.", examples=shown)


class _Reader:
    """Reads left to right, the long form first: ``as de paus`` before ``as``."""

    def __init__(self, words: Sequence[_Word], family: Family | None) -> None:
        self._words, self._family = words, family
        self._at = 0
        self._cards: list[Spelling] = []
        self._waiting: list[_Word] = []  # ranks whose suit is yet to come: 7 y 6 de espadas
        self._joined = False  # whether an "and" stands among them

    def cards(self) -> list[Spelling]:
        after_and = False
        while (word := self._word(0)) is not _END:
            is_and = word.folded in AND_WORDS and not after_and and self._word(1) is not _END
            if is_and and (self._cards or self._waiting):
                self._joined |= bool(self._waiting)
                self._at += 1
            elif not self._take_card():
                self._take_lone_word(word, word.opens or after_and)
            after_and = is_and
        self._settle_waiting()
        return self._cards

    def _word(self, ahead: int) -> _Word:
        return self._words[self._at + ahead] if self._at + ahead < len(self._words) else _END

    def _phrase(self, ahead: int = 0) -> list[_Word]:
        """The words that could make one card: up to three, with no comma between them."""
        phrase = [self._word(ahead)]
        while len(phrase) < 3 and not (word := self._word(ahead + len(phrase))).opens:
            phrase.append(word)
        return phrase if phrase[1:] and phrase[1].folded in LINK_WORDS else phrase[:2]

    def _take_card(self) -> bool:
        phrase = self._phrase()
        first, last = phrase[0], phrase[-1]
        if phrase[1:] and (card := _long_form(_typed(phrase), first.folded, last.folded)):
            if phrase[1].folded == "di" and Family.SPANISH in card.readings:  # spade are swords
                card = Spelling(card.text, {Family.SPANISH: card.readings[Family.SPANISH]})
            self._share_suit(phrase[1:])
            found, length = [card], len(phrase)
        else:
            found, length = _other_forms(phrase)
            if not found or first.folded == "as":  # which may yet share a suit
                return False
            self._settle_waiting()
        self._cards += found
        self._at += length
        return True

    def _take_lone_word(self, word: _Word, opens: bool) -> None:
        """An article, or a rank that shares the next card's suit."""
        if _is_linked(self._phrase()):
            raise self._refusal()
        if not self._is_article(word, opens):
            # In "2 a 5 de copas", the "a" is no ace.
            if word.folded not in _RANK_WORDS or (word.folded == "a" and not opens):
                raise self._refusal()
            self._waiting.append(word)
        self._at += 1

    def _is_article(self, word: _Word, opens: bool) -> bool:
        following = self._word(1)
        if word.folded not in ARTICLES or following.opens or following.folded in AND_WORDS:
            return False
        if following.folded in ARTICLES and following.folded not in _RANK_WORDS:
            return False
        if word.folded == "a":  # also an ace: A 2 3 de copas
            whole = self._phrase(1)[-1].folded in _SUIT_WORDS and following.folded.isdigit()
            return opens and (whole or (len(following.folded) > 1 and following.folded != "10"))
        return opens or word.folded != "o"  # between two cards, it is Spanish for "or"

    def _share_suit(self, suit: Sequence[_Word]) -> None:
        only_aces = all(word.folded == "as" for word in self._waiting) and not self._joined
        for word in self._waiting:
            text = _typed([word, *suit])
            card = _long_form(text, word.folded, suit[-1].folded)
            if only_aces:  # a lone "as" is the ace of spades, in the deck that has one
                shared = card.readings if card else {}
                readings = {**shared, **_short_forms()["as"]}
                card = Spelling(word.typed, readings, (Family.SPANISH,))
            if card is None:
                raise self._refuse(N_("{text} is not a card.", text=quoted(text)))
            self._cards.append(card)
        self._waiting, self._joined = [], False

    def _settle_waiting(self) -> None:
        for word in self._waiting:
            if word.folded != "as":
                raise self._refuse(N_("{text} has no suit.", text=quoted(word.typed)))
            self._cards.append(Spelling(word.typed, _short_forms()["as"]))
        self._waiting, self._joined = [], False

    def _refusal(self) -> Refusal:
        """Blames the word that is at fault, within the card that it was meant for."""
        phrase = self._phrase()
        first, last = phrase[0], phrase[-1]
        text = quoted(_typed(phrase))
        if first.folded in _SUIT_WORDS and self._waiting:
            self._settle_waiting()
        if last.folded in LINK_WORDS and first.folded in _RANK_WORDS:
            return self._refuse(N_("{text} has no suit.", text=text))
        if phrase[1:] and last.folded in _SUIT_WORDS:
            if first.folded in _RANK_WORDS:
                return self._refuse(N_("{text} is not a card.", text=text))
            fault = N_("In {text}, {word} is not a rank.", text=text, word=quoted(first.typed))
            return self._refuse(fault)
        if _is_linked(phrase) and first.folded in _RANK_WORDS:
            fault = N_("In {text}, {word} is not a suit.", text=text, word=quoted(last.typed))
            return self._refuse(fault)
        return self._refuse(N_("{text} is not a card.", text=quoted(first.typed)))

    def _refuse(self, fault: Message) -> Refusal:
        fitting = [f for f in Family if all(card.points_to(f) for card in self._cards)]
        family = self._family or (fitting[0] if len(fitting) == 1 else None)
        return Refusal(Cause.UNKNOWN_CARD, listed((fault, examples(family)), " "))


def _typed(words: Sequence[_Word]) -> str:
    return " ".join(word.typed for word in words)


def _is_linked(phrase: Sequence[_Word]) -> bool:
    return len(phrase) > 1 and phrase[1].folded in LINK_WORDS


def _long_form(text: str, rank: str, suit: str) -> Spelling | None:
    readings = {
        family: Card(family, ranks[rank], SPOKEN_SUITS[family][suit])
        for family, ranks in SPOKEN_RANKS.items()
        if rank in ranks and suit in SPOKEN_SUITS[family]
    }
    loosely = (f for f in readings if rank not in LONG_RANKS[f] or suit not in LONG_SUITS[f])
    return Spelling(text, readings, tuple(loosely)) if readings else None


def _other_forms(phrase: Sequence[_Word]) -> tuple[list[Spelling], int]:
    """A colour before its number, a nickname, or short forms; and how many words that took."""
    first, pair = phrase[0], phrase[:2]
    colour_first = len(pair) == 2 and first.folded in SPOKEN_SUITS[Family.RED7]
    if colour_first and (card := _long_form(_typed(pair), pair[1].folded, first.folded)):
        return [card], 2
    for words in (pair, [first]):
        if code := NICKNAMES.get(" ".join(word.folded for word in words)):
            return [Spelling(_typed(words), _short_forms()[code])], len(words)
    if first.folded in _short_forms():
        return [Spelling(first.typed, _short_forms()[first.folded])], 1
    return _run_together(first), 1


def _run_together(word: _Word) -> list[Spelling]:
    """``7e6e3o``, ``A♠K♥``. With the suit first, mere letters are a word: ``casa``."""
    shown = word.typed if len(word.typed) == len(word.folded) else word.folded
    for form in _RUN_TOGETHER[: 1 if word.folded.isalpha() else 2]:
        pieces = list(re.finditer(form, word.folded))
        if re.fullmatch(f"{form}(?:-?{form})+", word.folded) and all(
            piece[0] in _short_forms() for piece in pieces
        ):
            return [Spelling(shown[slice(*p.span())], _short_forms()[p[0]]) for p in pieces]
    return []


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
