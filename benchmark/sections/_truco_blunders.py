"""Looks for Truco moves that another beats whatever the hidden cards are, by brute force.

It shares no code with the computer player. A card is beaten if another does better in some deal of
the hidden cards and worse in none, with best play on both sides. An answer is beaten if it accepts
a bet that every deal loses, or declines one that every deal wins.

Between two players it tries every deal. With four it starts from the true one, and where that
shows a fault it tries `TRIES` others for one that excuses the move.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations
from random import Random
from typing import NamedTuple

from benchmark.sections._truco_audit import Deal
from handscan.scoring.games.truco.referee import Referee
from handscan.scoring.play import Match, Move

TRIES = 50_000
LOST, DRAWN, WON = range(3)

Hands = tuple[tuple[int, ...], ...]


class _Table(NamedTuple):
    """A hand of Truco without its unplayed cards, as `side` judges it."""

    side: int
    leader: int
    laid: tuple[int, ...]
    results: tuple[int | None, ...]
    three_ties: int


def _worth(hands: Hands, table: _Table, only: int | None = None) -> int:
    """How the hand ends. `only` is the card that the seat in turn must play."""
    side, leader, laid, results, three_ties = table
    players = len(hands)
    if len(laid) == players:
        top = max(laid)
        taker = (leader + laid.index(top)) % players
        tied = top in laid[1 - laid.index(top) % 2 :: 2]
        results += (None if tied else taker % 2,)
        taken = [each for each in results if each is not None]
        if taken and (len(taken) < len(results) or taken.count(taken[-1]) == 2):
            return WON if taken[0 if len(taken) < len(results) else -1] == side else LOST
        if len(results) == 3:
            return three_ties
        return _rest(hands, _Table(side, leader if tied else taker, (), results, three_ties))
    seat = (leader + len(laid)) % players
    hand, goal = hands[seat], WON if seat % 2 == side else LOST
    best = WON - goal
    for card in set(hand) if only is None else (only,):
        at = hand.index(card)
        after = (*hands[:seat], hand[:at] + hand[at + 1 :], *hands[seat + 1 :])
        value = _worth(after, _Table(side, leader, (*laid, card), results, three_ties))
        if value == goal:
            return value
        best = DRAWN if value == DRAWN else best
    return best


_rest = lru_cache(maxsize=1 << 16)(_worth)


def blunder(match: Match, move: Move) -> str | None:
    """What is wrong with the move of the seat in turn, where nobody folds or plays face down."""
    state = match.state
    assert isinstance(state, Referee)
    answers = move.kind in ("quiero", "no-quiero")
    if not answers and (move.kind != "play" or len(state.hand) < 2):
        return None
    deal, seat = Deal(match.setup, state.seed, state.round), state.mover
    stakes = {fact.name: fact.value for fact in state.facts()}
    if answers and "quiero" not in stakes:
        return None
    if move.kind == "quiero":
        lacking = int(match.setup.options["target"]) - state.scores[1 - seat % 2]
        if int(stakes["no-quiero"]) >= min(lacking, int(stakes["quiero"])):
            return None  # declining is no cheaper
    if answers:
        outcomes = _envidos(match, deal) if state.tantos.waits else _endings(match, deal)
        pointless = LOST if move.kind == "quiero" else WON
        return f"{move.kind} in vain" if all(each == pointless for each in outcomes) else None
    hands, table, deals = _position(match, deal)
    played = hands[seat][state.hand.index(move.cards[0])]
    for card, other in zip(state.hand, hands[seat], strict=True):
        if other != played and _beats(other, played, hands, table, deals):
            return f"{card} beats {move.cards[0]}"
    return None


class _Deals:
    """The ways to deal the cards that a seat cannot see."""

    def __init__(self, hands: Hands, known: Hands, pool: Sequence[int], low: int, partner: int):
        self._hands, self._known, self._pool = hands, known, pool
        self._low, self._partner = low, partner

    def __iter__(self) -> Iterator[Hands]:
        lacking = [len(a) - len(b) for a, b in zip(self._hands, self._known, strict=True)]
        if len(lacking) == 2:
            for cards in set(combinations(self._pool, sum(lacking))):
                yield tuple(held or cards[:n] for held, n in zip(self._known, lacking, strict=True))
            return
        yield self._hands
        chance = Random(0)
        for _try in range(TRIES):
            # Most tries favour the weak cards or the strong, for the sake of the rare excuses.
            slope = chance.choice((0, 0.04, -0.04, 0.15, -0.15))
            pool = sorted(self._pool, key=lambda card: chance.random() + slope * card)
            dealt = list(self._known)
            for card in [card for card in pool if card < self._low][: lacking[self._partner]]:
                dealt[self._partner] += (card,)
                pool.remove(card)
            rest = pool[: sum(lacking) - lacking[self._partner]]
            chance.shuffle(rest)
            for seat in (self._partner ^ 1, self._partner ^ 3):
                dealt[seat] += tuple(rest.pop() for _card in range(lacking[seat]))
            yield tuple(dealt)


def _position(match: Match, deal: Deal) -> tuple[Hands, _Table, _Deals]:
    state, setup = match.state, match.setup
    assert isinstance(state, Referee)
    seat, strength = state.mover, {card: deal.strength(card) for card in setup.pack}
    hidden = match.hidden_from(seat)
    if setup.players == 2:  # all that matters of a rival's card is where it falls among those seen
        marks = {strength[card] for card in (*state.hand, *(laid.card for laid in state.trick))}
        strength = {c: sum((s > m) + (s >= m) for m in marks) for c, s in strength.items()}
    hands = tuple(tuple(strength[card] for card in hand) for hand in state.hands)
    known = [
        held if cards and cards[0] not in hidden else ()
        for held, cards in zip(hands, state.hands, strict=True)
    ]
    pool, low, partner = Counter(strength[card] for card in hidden), 99, seat ^ 2
    if setup.players == 4 and not setup.options["no_senas"] and not known[partner]:
        low = 9 if deal.rules in ("paulista", "mineiro") else 7  # the 3s, or the false aces
        known[partner] = tuple(card for card in hands[partner] if card >= low)
        pool.subtract(known[partner])
    if setup.players == 2:
        pool = Counter({card: min(copies, 3) for card, copies in pool.items()})
    mano_wins = WON if state.mano % 2 == seat % 2 else LOST
    table = _Table(
        seat % 2,
        state.leader,
        tuple(strength[laid.card] for laid in state.trick),
        tuple(None if result == "parda" else int(result) for result in state.results),
        DRAWN if deal.rules in ("paulista", "mineiro") else mano_wins,
    )
    return hands, table, _Deals(hands, tuple(known), sorted(pool.elements()), low, partner)


def _beats(card: int, played: int, hands: Hands, table: _Table, deals: Iterable[Hands]) -> bool:
    if len(hands) == 4:
        worth = _rest(hands, table, played)
        if worth == WON or _rest(hands, table, card) <= worth:
            return False
    is_better = False
    for dealt in deals:
        worth = _rest(dealt, table, played)
        if worth == LOST and is_better:
            continue
        gain = _rest(dealt, table, card) - worth
        if gain < 0:
            return False
        is_better |= gain > 0
    return is_better


def _endings(match: Match, deal: Deal) -> Iterator[int]:
    _hands, table, deals = _position(match, deal)
    return (_rest(dealt, table) for dealt in deals)


def _envidos(match: Match, deal: Deal) -> Iterator[int]:
    """How the envido or flor ends with each hand of a rival's. A partner may always save it."""
    state = match.state
    assert isinstance(state, Referee)
    seat, count = state.mover, deal.flor if state.tantos.is_flor else deal.envido
    own = count(seat) or 0
    if match.setup.players == 4:
        yield WON
    for rival in state.seats[1 - seat % 2 :: 2]:
        is_first = deal.order.index(rival) < deal.order.index(seat)
        shown = [card for card in state.dealt[rival] if card not in state.hands[rival]]
        others = combinations(match.hidden_from(seat), 3 - len(shown))
        for rest in chain([state.hands[rival]], others):
            deal.hands[rival] = (*shown, *rest)
            if (deal.flor(rival) is not None) == state.tantos.is_flor:
                yield WON if own >= (count(rival) or 0) + is_first else LOST
