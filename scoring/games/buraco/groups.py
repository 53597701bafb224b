"""A photo's groups as melds. The rules may point to a misread card, but never rename one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handscan.scoring.cards import Card
from handscan.scoring.games.buraco.melds import kind_of, splits
from handscan.scoring.games.buraco.rules import Rules
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import Doubt, Seen

N_ = Messages("rules")

_MOST_SUSPECTS = 3

Indices = tuple[int, ...]


class Laid(NamedTuple):
    """What the groups turned out to be, as indices into the cards."""

    melds: list[Indices]
    unmelded: list[Indices]
    repeated: list[Indices]
    """Melds that an earlier photo shows too."""
    doubts: list[Doubt]


def lay_out(cards: Sequence[Card], seen: Seen, rules: Rules) -> Laid:
    laid = Laid([], [], [], [])
    sightings: Counter[tuple[int, tuple[Card, ...]]] = Counter()
    counted: Counter[tuple[Card, ...]] = Counter()
    for number, group in enumerate(seen.groups):
        guesses = [seen.guesses[index] if seen.guesses else () for index in group]
        melds, doubt = _read_group(cards, tuple(group), guesses, rules)
        laid.doubts.extend(filter(None, [doubt]))
        if not melds:
            laid.unmelded.append(tuple(group))
        for meld in melds:
            same = tuple(sorted(cards[index] for index in meld))
            in_photo = seen.photos[number] if seen.photos else 0, same
            sightings[in_photo] += 1
            if sightings[in_photo] > counted[same]:
                counted[same] += 1
                laid.melds.append(meld)
            else:  # with two packs it may as well be a second one
                message = N_("{cards} is in two photos, and was counted once", cards=same)
                laid.repeated.append(meld)
                laid.doubts.append(Doubt(message, meld))
    return laid


def why_no_meld(cards: Sequence[Card], rules: Rules) -> Message:
    wilds = [card for card in cards if card.is_joker or card.rank == 2]
    plain = [card for card in cards if card not in wilds]
    suits = {card.suit for card in plain}
    if len(cards) < 3:
        why = N_("a meld has at least three cards")
    elif len(wilds) - any(card.suit in suits for card in wilds) > 1:
        why = N_("a meld holds at most one wild")
    elif rules.has_sets:
        why = N_("neither one suit in sequence nor one rank")
    elif len({card.rank for card in plain}) == 1:
        why = N_("sets count only in fechado")
    else:
        why = N_("not one suit in sequence")
    return N_("{cards} is no meld: {why}", cards=tuple(cards) or N_("no cards"), why=why)


def _read_group(
    cards: Sequence[Card], group: Indices, guesses: Sequence[Sequence[Card]], rules: Rules
) -> tuple[list[Indices], Doubt | None]:
    lying = [cards[index] for index in group]
    ways = splits(lying, rules)
    if not ways:
        suspects = _suspects(lying, guesses, rules)
        asked = [N_("Is {card} really {other}?", card=lying[at], other=to) for at, to in suspects]
        message = listed((why_no_meld(lying, rules), *asked[:1]), ". ")
        return [], Doubt(message, group, tuple((group[at], to) for at, to in suspects))
    melds = [tuple(group[place] for place in meld) for meld in ways[0]]
    if ways[1:]:
        message = N_("{cards} splits into melds in more than one way", cards=tuple(lying))
    elif melds[1:] and _one_card_off(lying, rules):
        message = N_("{cards} may be one meld with a card missed or misread", cards=tuple(lying))
    else:
        return melds, None
    return melds, Doubt(message, group)


def _renamings(lying: Sequence[Card], rules: Rules) -> Iterator[tuple[int, Card]]:
    """Each card that would complete one meld, with the place of the card that it replaces."""
    suits, ranks = {card.suit for card in lying}, {card.rank for card in lying}
    near = [card for card in rules.deck() if card.suit in suits or card.rank in ranks]
    for place in range(len(lying)):
        rest = [*lying[:place], *lying[place + 1 :]]
        yield from ((place, card) for card in near if kind_of([*rest, card], rules))


def _one_card_off(lying: Sequence[Card], rules: Rules) -> bool:
    lacks_one = any(kind_of([*lying, card], rules) for card in rules.deck())
    return lacks_one or any(_renamings(lying, rules))


def _suspects(
    lying: Sequence[Card], guesses: Sequence[Sequence[Card]], rules: Rules
) -> list[tuple[int, Card]]:
    """The reader's other guesses that make a meld, or else the mends of the one odd card."""
    guessed = sorted(
        (order, place, card)
        for place, others in enumerate(guesses)
        for order, card in enumerate(others)
        if kind_of([*lying[:place], card, *lying[place + 1 :]], rules)
    )
    if guessed:
        return [(place, card) for _order, place, card in guessed[:_MOST_SUSPECTS]]
    mends = [(place, card) for place, card in _renamings(lying, rules) if card.rank != 2]
    if len({place for place, _card in mends}) != 1:
        return []
    mends.sort(key=lambda mend: mend[1].rank != lying[mend[0]].rank)
    return mends[:_MOST_SUSPECTS]
