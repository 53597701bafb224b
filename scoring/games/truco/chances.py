"""What the others may hold, and how often a hand wins the tricks against that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from random import Random

from handscan.scoring.cards import Card
from handscan.scoring.games.truco import spots
from handscan.scoring.games.truco.rules import Worth, envido_cards, is_flor, total
from handscan.scoring.games.truco.seen import Seen
from handscan.scoring.games.truco.spots import Spot

_DEALS = 120  # tried with four players, where there are too many to count
_ROUGH_DEALS = 50


def plain_card(spot: Spot) -> int:
    """Lead the best card; take the trick with the least that will do, or else throw the worst."""
    seat, worst = spots.to_play(spot), 2 - spot[spots.TRICK]
    if not spot[spots.LAID]:
        return 0
    if spot[spots.TAKER] % 2 == seat % 2 and not spot[spots.TIED]:
        return worst
    tie_wins = spot[spots.TRICK] > 0 and spot[spots.FIRST] == seat % 2
    for enough in (spot[spots.TOP] + (not tie_wins), spot[spots.TOP]):
        for index in range(worst, -1, -1):
            if spot[spots.HANDS + 3 * seat + index] >= enough:
                return index
    return worst


def tricks_chance(seen: Seen, *, rough: bool = False) -> float:
    """The share of the others' possible hands that lose, if all go on with `plain_card`.

    Between two players every hand is counted, unless a `rough` share will do.
    """
    won = deals = 0
    for spot, count in _deals(seen, rough):
        while spot[spots.WINNER] == spots.UNDECIDED:
            spots.advance(spot, spots.take(spot, plain_card(spot)))
        winner = spot[spots.WINNER]
        if winner == spots.PARDA and not seen.rules.last_hand:
            winner = 0
        won, deals = won + count * (winner == seen.side), deals + count
    return won / deals


def informed(seen: Seen) -> Spot:
    """The spot, with each card as dangerous as what the one rival has sung makes it."""
    if not _tells_of_cards(seen):
        return seen.spot
    held: Counter[int] = Counter()
    for hand, count in _rival_hands(seen).items():
        for strength in hand:
            held[strength] += count
    if not held:
        return seen.spot
    spot, each = seen.spot.copy(), len(_unseen(seen)) / held.total()
    for strength in range(spots.STRENGTHS):
        danger = held[strength] + 2 * sum(n for other, n in held.items() if other > strength)
        # Only a card that nothing can beat or tie has no danger at all.
        wanted = max(round(danger * each), danger > 0)
        spot[spots.DANGER + strength] += wanted - spots.danger_to(spot, seen.seat, strength)
    return spot


def _tells_of_cards(seen: Seen) -> bool:
    """An envido or flor says little of a hand's strength until one of its cards is seen."""
    rival = 1 - seen.seat
    told = rival in seen.sung or rival in seen.flores
    return seen.players == 2 and told and rival in seen.played


def _unseen(seen: Seen) -> list[Worth]:
    known = set[Card | None]().union(*seen.hands.values(), *seen.played.values())
    unseen = (worth for card, worth in seen.worths.items() if card not in known)
    return sorted(unseen, key=lambda worth: -worth.strength)


def _rival_hands(seen: Seen) -> Counter[tuple[int, ...]]:
    """The strengths of the one rival's unplayed cards, and in how many ways each can be."""
    rival, unseen = 1 - seen.seat, _unseen(seen)
    played = seen.played.get(rival, [])
    if not _tells_of_cards(seen):
        return Counter(combinations([worth.strength for worth in unseen], 3 - len(played)))
    shown, hands = [seen.worths[card] for card in played if card], Counter[tuple[int, ...]]()
    for rest in combinations(unseen, 3 - len(played)):
        hand = sorted((*shown, *rest), reverse=True)
        if rival in seen.flores:
            fits = is_flor(*hand)
        else:
            fits = total(envido_cards(*hand)) == seen.sung[rival]
        if fits:
            hands[tuple(worth.strength for worth in rest)] += 1
    return hands


def _deals(seen: Seen, rough: bool) -> Iterator[tuple[Spot, int]]:
    if seen.players == 2 and (not rough or 1 - seen.seat in seen.played):
        at = spots.HANDS + 3 * (1 - seen.seat)
        for hand, count in _rival_hands(seen).items():
            spot = seen.spot.copy()
            spot[at : at + len(hand)] = hand
            yield spot, count
        return
    unseen, chance = [worth.strength for worth in _unseen(seen)], Random(0)
    others = [s for s in range(seen.players) if s not in seen.hands and s not in seen.folded]
    for _deal in range(_ROUGH_DEALS if rough else _DEALS):
        spot, drawn = seen.spot.copy(), chance.sample(unseen, 3 * len(others))
        for number, seat in enumerate(others):
            held = drawn[3 * number : 3 * number + 3 - len(seen.played.get(seat, ()))]
            at = spots.HANDS + 3 * seat
            spot[at : at + len(held)] = sorted(held, reverse=True)
        yield spot, 1
