"""Readings against their labels, photo by photo and card by card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

from handscan.scoring.cards import Card
from handscan.vision.reading import FoundCard, Reading


@dataclass(frozen=True, slots=True)
class Outcome:
    """One photo's reading beside its labels. Copies count: two of a card are not one.

    `groups` are the cards that lie together and `backs` a count, where the labels have them.
    """

    name: str
    labels: Sequence[Card | str]
    reading: Reading
    groups: Sequence[Sequence[Card | str]] | None = None
    backs: int | None = None

    @property
    def found(self) -> tuple[str, ...]:
        return tuple(str(found.card) for found in self.reading.cards)

    @property
    def missing(self) -> tuple[str, ...]:
        return tuple((Counter(map(str, self.labels)) - Counter(self.found)).elements())

    @property
    def extra(self) -> tuple[str, ...]:
        return tuple((Counter(self.found) - Counter(map(str, self.labels))).elements())

    @property
    def exact(self) -> bool:
        return not self.missing and not self.extra

    @property
    def wrong_while_sure(self) -> bool:
        return self.reading.sure and not self.exact

    @property
    def groups_right(self) -> bool | None:
        """Whether the same cards lie together, in whichever order."""
        if self.groups is None:
            return None
        found = (sorted(self.found[index] for index in group) for group in self.reading.groups)
        return sorted(found) == sorted(sorted(map(str, group)) for group in self.groups)

    @property
    def backs_right(self) -> bool | None:
        return None if self.backs is None else self.backs == len(self.reading.backs)

    @property
    def confusions(self) -> tuple[tuple[str, str], ...]:
        """Pairs of a missing card and the extra one that it was taken for.

        Labels do not say where a card lies. So the pairs go by the extra cards' next guesses, then
        by a shared rank or suit; and if one of each is left over, those two.
        """
        missing, surplus, extra = list(self.missing), Counter(self.extra), []
        for found in sorted(self.reading.cards, key=lambda it: it.confidence):
            if surplus[str(found.card)] > 0:
                surplus[str(found.card)] -= 1
                extra.append(found)
        pairs = []
        while options := [
            (_kinship(card, found), card, n) for card in missing for n, found in enumerate(extra)
        ]:
            kinship, card, number = max(options, key=lambda it: it[0])
            if not kinship and len(options) > 1:
                break
            missing.remove(card)
            pairs.append((card, str(extra.pop(number).card)))
        return tuple(pairs)

    def to_json(self) -> dict[str, object]:
        return {
            "image": self.name,
            "labels": list(map(str, self.labels)),
            "cards": list(self.found),
            "missing": list(self.missing),
            "extra": list(self.extra),
            "unread": len(self.reading.unread),
            "exact": self.exact,
            "sure": self.reading.sure,
            "groups_right": self.groups_right,
            "backs_right": self.backs_right,
        }


@dataclass(frozen=True, slots=True)
class Report:
    """Counts of photos, of cards, and of the photos whose groups and backs are labelled.

    A share of nothing is 1: no mistake was made.
    """

    photos: int
    exact: int
    sure: int
    wrong_while_sure: int
    cards_labelled: int
    cards_found: int
    cards_right: int
    grouped: int = 0
    groups_right: int = 0
    backs_counted: int = 0
    backs_right: int = 0

    @property
    def precision(self) -> float:
        return self.cards_right / self.cards_found if self.cards_found else 1.0

    @property
    def recall(self) -> float:
        return self.cards_right / self.cards_labelled if self.cards_labelled else 1.0

    def to_json(self) -> dict[str, object]:
        shares = {
            f"{name}_share": getattr(self, name) / max(self.photos, 1)
            for name in ("exact", "sure", "wrong_while_sure")
        }
        return {**asdict(self), **shares, "precision": self.precision, "recall": self.recall}


def confusions(outcomes: Iterable[Outcome]) -> list[tuple[str, str, int]]:
    """Which card was taken for which, and how often; the commonest first."""
    counts = Counter(pair for outcome in outcomes for pair in outcome.confusions)
    return [(card, taken_for, count) for (card, taken_for), count in counts.most_common()]


def _kinship(code: str, found: FoundCard) -> float:
    guesses, name = list(map(str, found.guesses)), str(found.card)
    guessed = 4 + 1 / (1 + guesses.index(code)) if code in guesses else 0
    return guessed + 2 * (code[:-1] == name[:-1]) + (code[-1] == name[-1])


def summarise(outcomes: Iterable[Outcome]) -> Report:
    photos = list(outcomes)
    return Report(
        photos=len(photos),
        exact=sum(photo.exact for photo in photos),
        sure=sum(photo.reading.sure for photo in photos),
        wrong_while_sure=sum(photo.wrong_while_sure for photo in photos),
        cards_labelled=sum(len(photo.labels) for photo in photos),
        cards_found=sum(len(photo.found) for photo in photos),
        cards_right=sum(len(photo.labels) - len(photo.missing) for photo in photos),
        grouped=sum(photo.groups is not None for photo in photos),
        groups_right=sum(bool(photo.groups_right) for photo in photos),
        backs_counted=sum(photo.backs is not None for photo in photos),
        backs_right=sum(bool(photo.backs_right) for photo in photos),
    )
