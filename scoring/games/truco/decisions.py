"""What the computer player does with what it has seen: each decision, and its mix of choices.

The solved strategy proposes, and the search strikes out whatever another choice beats.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from handscan.scoring.games.truco import bets, spots
from handscan.scoring.games.truco.chances import (
    informed,
    may_end,
    plain_card,
    rough_chance,
    standing,
    tricks_chance,
)
from handscan.scoring.games.truco.search import Search
from handscan.scoring.games.truco.seen import Seen
from handscan.scoring.games.truco.strategy import PARTS, Strategy
from handscan.scoring.games.truco.tantos import QUIET, Chain

Topic = Literal["envido", "flor", "truco", "last-hand", "card"]
Ground = Literal["odds", "won", "lost", "score", "search"]
"""What settled a decision: the usual reckoning; that the bet is won, or lost, whatever the hidden
cards are; the score; or that the search left one card."""

# Where it bets by its chance alone: from what chance it calls in each trick, and raises a call.
_CALL, _RAISE = (0.8, 0.68, 0.62), 0.85
_CALL_WITH_SIGNS, _BLUFFS_WITH_SIGNS = (0.65, 0.65, 0.62), 1  # tuned against a pair without
_MARGIN = 0.05  # over the chance at which accepting breaks even, for the raises that may follow
_TRUST = 0.5  # in what the rivals' calls tell, since it would be easy to bluff at 1
_BLUFF_UNDER, _BLUFFS = 0.25, 3  # after the first trick; of `PARTS`


class Decision(NamedTuple):
    """`mix` weighs kinds of move, or `QUIET`; for the topic ``card``, the cards' codes."""

    topic: Topic
    mix: dict[str, int]
    ground: Ground = "odds"
    search: Search | None = None


def decisions(seen: Seen, strategy: Strategy) -> Iterator[Decision]:
    """In the order in which they come. The next is reached by choosing `QUIET`."""
    if "flor" in seen.may:
        yield Decision("flor", {"flor": 1})
    elif seen.chain:
        yield _tantos(seen, seen.chain, strategy)
        return
    elif "envido" in seen.may:
        yield _tantos(seen, Chain(seen.opening(seen.seat)), strategy)
    search, spot = Search(seen), informed(seen)
    if seen.chooses:
        needed = break_even(seen, strategy, seen.rules.stakes[1], seen.rules.stakes[0])
        plays = tricks_chance(seen, search, strategy) >= needed
        yield Decision("last-hand", {"quiero" if plays else "no-quiero": 1}, search=search)
        return
    if seen.faces_truco or seen.next_raise:
        yield _truco(seen, spot, search, strategy)
    if "play" in seen.may:
        yield _card(seen, spot, search, strategy)


def break_even(seen: Seen, strategy: Strategy, points: int, given_up: int) -> float:
    """The chance from which playing for `points` wins more matches than giving some up."""

    def after(won: int, lost: int) -> float:
        own, other = seen.needs[seen.side] - won, seen.needs[1 - seen.side] - lost
        if seen.side:  # the pie's side has the next mano
            return strategy.match_chance(seen.rules, (own, other))
        return 1 - strategy.match_chance(seen.rules, (other, own))

    lost = after(0, points)
    return max(0, (after(0, given_up) - lost) / max(after(points, 0) - lost, 1e-9))


def tantos_points(seen: Seen, calls: tuple[str, ...]) -> tuple[int, int]:
    """What a chain of calls pays if it is accepted, and if it is declined."""
    declined = bets.settle(calls, False, (0, 0), min(seen.needs)).points
    if calls == ("flor",):
        return declined, declined
    return bets.settle(calls, True, (0, 0), min(seen.needs)).points, declined


def _moved(decision: Decision, source: str | None, target: str, ground: Ground) -> Decision:
    """The decision with the weight of one choice given to another."""
    mix = dict(decision.mix)
    if source is not None:
        mix[target], mix[source] = mix.get(target, 0) + mix.get(source, 0), 0
    return decision._replace(mix=mix, ground=ground)


def _tantos(seen: Seen, chain: Chain, strategy: Strategy) -> Decision:
    flor = chain.calls[:1] == ("flor",)
    kind = strategy.kind(standing(seen, flor, strategy))
    mix = strategy.tantos(seen.needs, chain, kind, reckless=seen.reckless)
    decision = Decision("flor" if flor else "envido", mix)
    if not chain.calls:
        has_the_match = seen.needs[seen.side] == 1 and Search(seen).is_won
        return decision._replace(mix={QUIET: 1}) if has_the_match else decision
    stays = "quiero" if "quiero" in mix else "contraflor"
    points, given_up = tantos_points(seen, chain.calls)
    if given_up >= seen.needs[1 - seen.side] or (stays == "quiero" and given_up >= points):
        return _moved(decision, "no-quiero", stays, "score")
    if not may_end(seen, flor, won=False):
        return _moved(decision, "no-quiero", stays, "won")
    if stays == "quiero" and not may_end(seen, flor, won=True):
        return _moved(decision, "quiero", "no-quiero", "lost")
    return decision


def _truco(seen: Seen, spot: spots.Spot, search: Search, strategy: Strategy) -> Decision:
    stakes, raises = seen.rules.stakes, spot[spots.RAISES]
    own, other = seen.needs[seen.side], seen.needs[1 - seen.side]
    calm, call = "quiero" if seen.faces_truco else QUIET, seen.next_raise
    decision = Decision("truco", _proposed(seen, spot, search, strategy), search=search)
    if call is None or stakes[raises] >= own:  # the hand wins the match as it is
        decision, call = _moved(decision, call or "", calm, "odds"), None
    if seen.faces_truco and stakes[raises - 1] >= other:
        decision = _moved(decision, "no-quiero", calm, "score")
    elif search.is_lost:
        calm = "no-quiero" if seen.faces_truco else QUIET
        decision = _moved(decision, "quiero" if seen.faces_truco else None, calm, "lost")
        is_futile = raises > 1 or _is_plainly_lost(seen)  # who has raised back will hardly decline
        return _moved(decision, call if is_futile else None, calm, "lost")
    elif search.is_won:
        decision = _moved(decision, "no-quiero" if seen.faces_truco else None, calm, "won")
        if call and _may_end_unasked(seen):
            return _moved(decision, calm, call, "won")
    if call and stakes[raises] >= other:  # losing the hand loses the match already
        return _moved(decision, calm, call, "score")
    return decision


def _proposed(seen: Seen, spot: spots.Spot, search: Search, strategy: Strategy) -> dict[str, int]:
    """The strategy's mix, if it knows the spot and all that is known there; else by the chance."""
    call = seen.next_raise or ""
    shares = _shares(seen, spot, spots.ANSWER if seen.faces_truco else spots.CALL, strategy)
    if shares is None or seen.reckless or seen.signs is not None:
        stakes, raises, trick = seen.rules.stakes, spot[spots.RAISES], spot[spots.TRICK]
        chance = rough_chance(seen, search.share(search.wins), _TRUST)
        if seen.faces_truco:
            accept = break_even(seen, strategy, stakes[raises], stakes[raises - 1]) + _MARGIN
            shares = (accept <= chance < _RAISE, chance < min(accept, _RAISE), chance >= _RAISE)
        else:
            calls, bluffs = _CALL, 0 if seen.reckless else _BLUFFS
            if seen.signs is not None and not seen.reckless:
                calls, bluffs = _CALL_WITH_SIGNS, _BLUFFS_WITH_SIGNS
            bold = PARTS if chance >= calls[trick] else bluffs * (trick and chance < _BLUFF_UNDER)
            shares = (PARTS - bold, bold)
    choices = ("quiero", "no-quiero", call) if seen.faces_truco else (QUIET, call)
    return dict(zip(choices, map(int, shares), strict=False))


def _may_end_unasked(seen: Seen) -> bool:
    """Whether its side may have no later turn on which to raise."""
    spot = seen.spot
    is_last = spot[spots.LAID] >= seen.players - 1
    decides = spot[spots.FIRST] != 1 - seen.side and is_last
    return spot[spots.TRICK] == 2 or (spot[spots.TRICK] == 1 and decides)


def _is_plainly_lost(seen: Seen) -> bool:
    """Whether the rivals know that they have won, so that no bluff can move them."""
    spot, trick = seen.spot, seen.spot[spots.TRICK]
    first_is_theirs = spot[spots.FIRST] == 1 - seen.side
    if not spot[spots.LAID] or trick == 0 or (trick == 1 and spot[spots.FIRST] == seen.side):
        return False
    ours = (seat for seat in (seen.seat, seen.partner) if seat is not None)
    if all(len(seen.played.get(seat, ())) > trick for seat in ours):
        return True
    if spot[spots.TAKER] % 2 == seen.side and not spot[spots.TIED]:
        return False
    top = spot[spots.TOP]
    played = {card for cards in seen.played.values() for card in cards}
    left = (worth.strength for card, worth in seen.worths.items() if card not in played)
    return max(left) < top + first_is_theirs and (first_is_theirs or not spot[spots.TIED])


def _card(seen: Seen, spot: spots.Spot, search: Search, strategy: Strategy) -> Decision:
    hand = seen.hands[seen.seat]
    if len(hand) == 1:
        return Decision("card", {str(hand[0]): 1}, search=search)
    sound = _unwasted(seen, search)
    shares = _shares(seen, spot, spots.CARD, strategy) if seen.players == 2 else None
    mix = {str(hand[place]): shares[place] for place in sound} if shares else {}
    if not any(mix.values()):
        plain = plain_card(spot)
        best = max(sound, key=lambda at: (search.share(search.by_card[at]), at == plain, at))
        mix = {str(hand[best]): 1}
    beaten = any(search.by_card[sound[0]] != other for other in search.by_card)
    return Decision("card", mix, "search" if beaten and not sound[1:] else "odds", search)


def _unwasted(seen: Seen, search: Search) -> list[int]:
    """The places of the sound cards, less those that do no more for the trick than a lower one."""
    spot, sound = seen.spot, search.sound_cards()
    if not spot[spots.LAID]:
        return sound
    top, strengths = spot[spots.TOP], spot[spots.HANDS + 3 * seen.seat :]
    to_come = (
        (spot[spots.LEADER] + n) % seen.players for n in range(spot[spots.LAID], seen.players)
    )
    threatened = any(seat % 2 != seen.side and seat not in seen.folded for seat in to_come)
    is_safe = not threatened or top > search.deals.pool[-1].strength
    if is_safe and spot[spots.TAKER] % 2 == seen.side and not spot[spots.TIED]:
        return sound[-1:]

    def effect(place: int) -> int:
        return max(top - 1, min(strengths[place], spots.STRENGTHS if threatened else top + 1))

    return list({effect(place): place for place in sound}.values())


def _shares(
    seen: Seen, spot: spots.Spot, decision: int, strategy: Strategy
) -> tuple[int, ...] | None:
    key = spots.key(spot, seen.seat, decision)
    return strategy.tricks(seen.rules, seen.players, seen.needs, key)
