"""The tricks and the truco bet as the strategy knows them: a *spot*, and its key for one seat.

A spot is a flat list of whole numbers, and the functions that change or read one use nothing else,
so that the solver can compile this very code. Seats count from the mano. A card is its strength,
and it is judged by its *danger*: twice the unseen cards that beat it, plus those that tie. That
makes one strategy serve every deck. A change here needs the strategy to be solved again.
"""

from __future__ import annotations

from collections.abc import Iterable

Spot = list[int]

PLAYERS, TRICK, LEADER, LAID, TOP, TAKER, TIED, FIRST, PAST, WINNER = range(10)
RAISES = 10
"""The calls of the truco bet so far, with any that waits for its answer."""
RIGHT = 11
"""The side that may raise, `BOTH` or `NEITHER`."""
FRESH = 12
"""Whether a call was accepted during this trick."""
HANDS = 13
"""Three places for each seat, its strongest card first."""
DANGER = HANDS + 4 * 3
"""By strength, counting every card that has not been played."""
STRENGTHS = 20
SIZE = DANGER + STRENGTHS

BOTH, NEITHER = 2, 3
PARDA, UNDECIDED = 2, -1

CARD, CALL, ANSWER = range(3)
"""The decisions: which card, strongest first; keep quiet or call; accept, decline or raise."""

_FINE = (0, 3, 7, 13, 21, 27, 35, 49, 61)
_MEDIUM = (0, 3, 7, 13, 21, 35)
_COARSE = (7, 21, 39)
_ROUGH = (21,)


def new_spot(players: int, deck: Iterable[int]) -> Spot:
    """Before the first card, with empty hands. `deck` has the strength of each card in play."""
    spot = [0] * SIZE
    spot[PLAYERS], spot[WINNER], spot[RIGHT] = players, UNDECIDED, BOTH
    for strength in deck:
        weigh(spot, strength, 1)
    return spot


def weigh(spot: Spot, strength: int, copies: int) -> None:
    """Add so many cards of a strength to those that are dangerous."""
    for other in range(STRENGTHS):
        spot[DANGER + other] += copies * ((other <= strength) + (other < strength))


def to_play(spot: Spot) -> int:
    return (spot[LEADER] + spot[LAID]) & (spot[PLAYERS] - 1)  # the remainder, without a division


def take(spot: Spot, index: int) -> int:
    """Take a card out of the hand of the seat in turn."""
    at = HANDS + 3 * to_play(spot)
    strength = spot[at + index]
    for place in range(index, 2):
        spot[at + place] = spot[at + place + 1]
    spot[at + 2] = 0
    return strength


def lay(spot: Spot, strength: int) -> None:
    """The seat in turn lays a card. One that is face down, or a folded seat's, has strength 0."""
    if strength:
        weigh(spot, strength, -1)
    advance(spot, strength)


def advance(spot: Spot, strength: int) -> None:
    """As `lay`, for a caller who reads no danger."""
    seat = to_play(spot)
    if spot[LAID] == 0 or strength > spot[TOP]:
        spot[TOP], spot[TAKER], spot[TIED] = strength, seat, 0
    elif strength == spot[TOP] and (seat - spot[TAKER]) % 2:
        spot[TIED] = 1
    spot[LAID] += 1
    if spot[LAID] < spot[PLAYERS]:
        return
    result = PARDA if spot[TIED] else spot[TAKER] % 2
    if spot[TRICK] == 0:
        spot[FIRST] = result
    elif result == PARDA:
        if spot[FIRST] != PARDA or spot[TRICK] == 2:
            spot[WINNER] = spot[FIRST]
    elif spot[TRICK] == 2 or spot[FIRST] != 1 - result:
        spot[WINNER] = result
    if result != PARDA:
        spot[LEADER] = spot[TAKER]
    spot[PAST] = spot[PAST] * 4 + level(spot[DANGER + spot[TOP]], _COARSE)
    spot[TRICK] += 1
    spot[LAID] = spot[TOP] = spot[TIED] = spot[FRESH] = 0


def level(danger: int, bounds: tuple[int, ...]) -> int:
    passed = 0
    for bound in bounds:
        passed += danger > bound
    return passed


def danger_to(spot: Spot, seat: int, strength: int) -> int:
    """The danger of a card, less that of the seat's own cards."""
    danger = spot[DANGER + strength]
    for place in range(3):
        own = spot[HANDS + 3 * seat + place]
        danger -= (own >= max(strength, 1)) + (own > strength)
    return danger


def key(spot: Spot, seat: int, decision: int) -> int:
    """All that the strategy remembers at a decision. It reads no other seat's hand."""
    side, trick, two = seat % 2, spot[TRICK], spot[PLAYERS] == 2
    waiting = (seat - spot[LEADER]) & (spot[PLAYERS] - 1) >= spot[LAID]
    last = waiting and spot[LAID] == spot[PLAYERS] - 1

    if decision == CARD:
        bet = 0 if spot[RIGHT] == BOTH else 1 if spot[RIGHT] == side else 2
    else:
        bet = 2 * spot[RAISES] + spot[FRESH]
    past = 0
    if trick:
        past = 1 + (2 if spot[FIRST] == PARDA else (spot[FIRST] + side) % 2)
        past = past * 32 + (side * 16 + spot[PAST] if two else 0)
    table = 0
    if spot[LAID]:
        holder = 2 if spot[TIED] else (spot[TAKER] + side) % 2
        danger = danger_to(spot, seat, spot[TOP])
        if two:
            top = level(danger, _COARSE) if waiting else level(danger, _FINE)
        else:
            top = 0 if last else level(danger, _COARSE)
        table = ((spot[LAID] * 2 + waiting) * 3 + holder) * 10 + top

    cards = beating = tying = 0
    for place in range(3 - trick - (not waiting)):
        strength = spot[HANDS + 3 * seat + place]
        if waiting and spot[LAID]:
            beating += strength > spot[TOP]
            tying |= strength == spot[TOP]
        danger = danger_to(spot, seat, strength)
        if last and trick == 2:
            continue
        if place == 0:
            cards = 28 * (level(danger, _FINE) if two else level(danger, _MEDIUM))
        elif place == 1:
            cards += 4 * (level(danger, _MEDIUM) if two else level(danger, _COARSE))
        else:
            cards += level(danger, _COARSE) if two else level(danger, _ROUGH)

    public = (((decision * 10 + bet) * 3 + trick) * 128 + past) * 240 + table
    return (public * 8 + beating * 2 + tying) * 280 + cards
