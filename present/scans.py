"""A scan in words. The score of an unsure reading is never given as if it were certain."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from handscan.present.advice import advice_lines
from handscan.present.language import Catalogue, translate
from handscan.scoring.messages import Message, listed
from handscan.scoring.registry import INPUTS
from handscan.scoring.results import Doubt, Part
from handscan.vision.reading import FoundCard, Reading

_ = Catalogue("scan")

_GUESSES_SHOWN = 2


class Scored(Protocol):
    def describe(self, *, brief: bool = False) -> Sequence[str]: ...


class SidePhoto(Protocol):
    @property
    def input(self) -> str: ...
    @property
    def name(self) -> str | None: ...
    @property
    def reading(self) -> Reading: ...


class Scanned(Protocol):
    """What is shown of a `handscan.Scan`."""

    @property
    def reading(self) -> Reading: ...
    @property
    def sure(self) -> bool: ...
    @property
    def score(self) -> Scored | None: ...
    @property
    def problem(self) -> Message | None: ...
    @property
    def other_photos(self) -> Sequence[SidePhoto]: ...
    @property
    def value(self) -> object: ...
    @property
    def groups(self) -> Sequence[Sequence[int]]: ...
    @property
    def parts(self) -> Sequence[Part]: ...
    @property
    def doubts(self) -> Sequence[Doubt]: ...


def describe_scan(scan: Scanned, explain: bool = False) -> list[str]:
    """The cards, what is in doubt, and the score with its sum, in the current language.

    To `explain` is to give all the score's reasons, and how the cards lie.
    """
    reading, lines = scan.reading, []
    if reading.cards:
        lies = explain or scan.parts or scan.value is None
        lines.append(cards_read(reading, scan.groups if lies else ()))
    if reading.backs and (explain or scan.value is None):
        lines.append(_.plural("{n} face down", "{n} face down", len(reading.backs)))
    lines += describe_photos(scan.other_photos, grouped=bool(scan.parts))
    if not any(photo.input == "cards" for photo in scan.other_photos):
        lines += doubts(scan.reading)
    lines += [translate(doubt.message) for doubt in scan.doubts]
    reasons = scan.score.describe(brief=not explain)[1:] if scan.score else ()
    return [*lines, headline(scan), *reasons]


def describe_photos(photos: Sequence[SidePhoto], *, grouped: bool = False) -> list[str]:
    """What each further photo was read as, so that a player can check it."""
    lines = []
    for photo in photos:
        groups = photo.reading.groups if grouped else ()
        cards = cards_read(photo.reading, groups) or _("no cards were found")
        label = translate(INPUTS[photo.input].label) if photo.input in INPUTS else _("Cards")
        lines += [f"{photo.name or label}: {cards}"]
        lines += [f"  {doubt}" for doubt in doubts(photo.reading)]
    return lines


def headline(scan: Scanned) -> str:
    """The score in a few words, or why there is none."""
    if scan.score:
        return qualified(scan.score.describe()[0], scan.sure)
    return _("No score: {problem}", problem=translate(scan.problem) if scan.problem else "")


def qualified(score: str, sure: bool) -> str:
    return score if sure else _("Unsure. Only if the cards were read right: {score}", score=score)


def cards_read(reading: Reading, groups: Sequence[Sequence[int]] = ()) -> str:
    """``7 of swords, 6 of swords (?), ?``: a doubtful card is marked, and an unread one a mark.

    Bars part the `groups`, if some cards touch and others do not.
    """
    cards = [
        found.card if found.sure else listed((found.card, "(?)"), " ") for found in reading.cards
    ]
    if not 0 < len(groups) < len(cards):
        groups = [range(len(cards))]
    laid: list[list[object]] = [[cards[index] for index in group] for group in groups]
    laid[-1] += "?" * len(reading.unread)
    return " | ".join(translate(listed([tuple(group)])) for group in laid)


def running_count(reading: Reading) -> str:
    """``7 cards``, or ``7 cards, 1 in doubt``."""
    count = _.plural("{n} card", "{n} cards", len(reading.cards) + len(reading.unread))
    doubted = len(reading.unread) + sum(not found.sure for found in reading.cards)
    return _("{count}, {doubted} in doubt", count=count, doubted=doubted) if doubted else count


def card_codes(reading: Reading) -> str:
    """``7e 6e? ?``: a doubtful card has a question mark, and an unread card is one."""
    return " ".join([*map(card_code, reading.cards), *"?" * len(reading.unread)])


def card_code(found: FoundCard) -> str:
    return f"{found.card}{'' if found.sure else '?'}"


def doubts(reading: Reading) -> list[str]:
    """What is in doubt, and what would help."""
    lines = []
    for found in reading.cards:
        if not found.sure:
            percent = int(found.confidence * 100)
            doubt = _("Not sure of {card} ({percent}%)", card=found.card, percent=percent)
            lines.append(_with_guesses(doubt, found.guesses))
    if count := len(reading.unread):
        doubt = _.plural("{n} card could not be read", "{n} cards could not be read", count)
        lines.append(_with_guesses(doubt, reading.unread[0].guesses if count == 1 else ()))
    if reading.cards and not lines and not reading.sure:
        percent = int(reading.confidence * 100)
        lines.append(_("Not sure that these are all the cards ({percent}%)", percent=percent))
    return lines + advice_lines(reading.advice, commands=True)


def _with_guesses(doubt: str, guesses: Sequence[object]) -> str:
    cards = translate(listed(guesses[:_GUESSES_SHOWN]))
    return _("{doubt}; it may be {cards}", doubt=doubt, cards=cards) if cards else doubt
