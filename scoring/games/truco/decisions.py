"""What the strategy does with what a player has seen: each decision, and its mix of choices."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from handscan.scoring.games.truco import bets, spots
from handscan.scoring.games.truco.chances import informed, plain_card, tricks_chance
from handscan.scoring.games.truco.seen import Seen
from handscan.scoring.games.truco.strategy import Strategy
from handscan.scoring.games.truco.tantos import QUIET, Chain

Topic = Literal["envido", "flor", "truco", "last-hand", "card"]

_AGAINST_TWO = 1.5  # the power that lowers a percentile where there are two rivals to beat
# For a spot that the solver hardly met: the chances from which to accept, to call and to raise.
_ACCEPT, _CALL, _RAISE = 0.4, 0.7, 0.9


class Decision(NamedTuple):
    """`mix` weighs kinds of move, or `QUIET`; for the topic ``card``, the cards' codes."""

    topic: Topic
    mix: dict[str, int]


def decisions(seen: Seen, strategy: Strategy) -> Iterator[Decision]:
    """In the order in which they come. The next is reached by choosing `QUIET`."""
    if "flor" in seen.may:
        yield Decision("flor", {"flor": 1})
    elif seen.chain:
        yield _tantos(seen, seen.chain, strategy)
        return
    elif "envido" in seen.may:
        yield _tantos(seen, Chain(seen.opening(seen.seat)), strategy)
    if seen.chooses:
        plays = tricks_chance(seen) >= _worth_playing(seen, strategy)
        yield Decision("last-hand", {"quiero" if plays else "no-quiero": 1})
        return
    spot = informed(seen)
    if seen.faces_truco or seen.next_raise:
        yield _truco(seen, spot, strategy)
    if "play" in seen.may:
        hand = list(map(str, seen.hands[seen.seat]))
        shares = _shares(seen, spot, spots.CARD, strategy) if hand[1:] else None
        mix = dict(zip(hand, shares, strict=False)) if shares else {hand[plain_card(spot)]: 1}
        yield Decision("card", mix)


def percentile(seen: Seen, flor: bool, strategy: Strategy) -> float:
    """Where the player's envido or flor stands among all."""
    value = seen.value.flor if flor else seen.value.envido
    counted = "flor" if flor else "envido" if seen.with_flor else "no-flor"
    return 0 if value is None else strategy.percentile(seen.rules, counted, value)


def _tantos(seen: Seen, chain: Chain, strategy: Strategy) -> Decision:
    flor = chain.calls[:1] == ("flor",)
    standing = percentile(seen, flor, strategy)
    if seen.players > 2 and not flor:
        standing **= _AGAINST_TWO
    mix = strategy.tantos(seen.needs, chain, strategy.kind(standing), reckless=seen.reckless)
    if "quiero" in mix:
        given_up = bets.settle(chain.calls, False, (0, 0), 1).points
        mix = _not_throwing_the_match(mix, given_up, seen)
    return Decision("flor" if flor else "envido", mix)


def _truco(seen: Seen, spot: spots.Spot, strategy: Strategy) -> Decision:
    stakes, raises, call = seen.rules.stakes, spot[spots.RAISES], seen.next_raise
    calm = "quiero" if seen.faces_truco else QUIET
    shares = _shares(seen, spot, spots.ANSWER if seen.faces_truco else spots.CALL, strategy)
    if shares is None or seen.reckless:
        chance = tricks_chance(seen, rough=True)
        accept, bet = _ACCEPT, _RAISE if seen.faces_truco else _CALL
        if seen.reckless:  # its calls say nothing of its cards, and it cannot be bluffed
            accept = (1 - stakes[raises - 1] / stakes[raises]) / 2
            bet = _CALL if spot[spots.TRICK] else _RAISE
        shares = (chance < bet, chance >= bet, 0)
        if seen.faces_truco:
            shares = (accept <= chance < bet, chance < accept, chance >= bet)
    mix, bold = {calm: int(shares[0])}, int(shares[1 + seen.faces_truco])
    if call and stakes[raises] < seen.needs[seen.side]:
        mix[call] = bold
    else:  # the hand wins the match as it is
        mix[calm] += bold
    if seen.faces_truco:
        mix = _not_throwing_the_match(mix | {"no-quiero": int(shares[1])}, stakes[raises - 1], seen)
    return Decision("truco", mix)


def _shares(
    seen: Seen, spot: spots.Spot, decision: int, strategy: Strategy
) -> tuple[int, ...] | None:
    key = spots.key(spot, seen.seat, decision)
    return strategy.tricks(seen.rules, seen.players, seen.needs, key)


def _not_throwing_the_match(mix: dict[str, int], given_up: int, seen: Seen) -> dict[str, int]:
    if given_up < seen.needs[1 - seen.side]:
        return mix
    return mix | {"quiero": mix["quiero"] + mix["no-quiero"], "no-quiero": 0}


def _worth_playing(seen: Seen, strategy: Strategy) -> float:
    """The chance from which playing a last hand wins more matches than giving it up."""

    def after_losing(points: int) -> float:
        own, other = seen.needs[seen.side], seen.needs[1 - seen.side] - points
        if seen.side:  # the pie's side has the next mano
            return strategy.match_chance(seen.rules, (own, other))
        return 1 - strategy.match_chance(seen.rules, (other, own))

    given_up, lost = map(after_losing, seen.rules.stakes[:2])
    return (given_up - lost) / (1 - lost)
