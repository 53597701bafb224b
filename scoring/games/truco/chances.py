"""How often a bet is won, against the hands that would have played and called as the rivals did.

Between two players each hand is weighed by how often the strategy makes the rival's choices with
it. Pairs are judged more roughly, by their calls alone.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise

from handscan.scoring.games.truco import signs, spots
from handscan.scoring.games.truco.rules import Worth, envido_cards, flor_cards, is_flor, total
from handscan.scoring.games.truco.search import Search
from handscan.scoring.games.truco.seen import Seen, Turn
from handscan.scoring.games.truco.spots import Spot
from handscan.scoring.games.truco.strategy import PARTS, Strategy

Hand = Sequence[Worth]

# How often a rival makes a choice that the strategy does not: any choice; a card, which the search
# may have changed; and after the first trick, a raise with a hand that wins. Fitted on self-play.
_WHIM, _OTHER_CARD, _SURE_RAISE = 0.004, 0.03, 0.04
_AGAINST_TWO = 1.5  # the power that lowers a percentile where there are two rivals to beat
# What a pair's choice does to the odds of beating it, by its decision; fitted on self-play.
_TELLS = {
    (spots.CALL, 0): 1.4,
    (spots.CALL, 1): 0.13,
    (spots.ANSWER, 0): 2,
    (spots.ANSWER, 2): 0.08,
}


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


def rough_chance(seen: Seen, share: float, trust: float = 1) -> float:
    """Of taking the hand, from the `share` of all deals that it wins and the rivals' calls."""
    if seen.reckless or share == 1:
        return share
    odds = share / (1 - share)
    for turn in seen.turns:
        odds *= _TELLS.get((turn.decision, turn.choice), 1) ** trust
    return odds / (1 + odds)


def tricks_chance(seen: Seen, search: Search, strategy: Strategy, wins: int | None = None) -> float:
    """Of taking the hand if it is played out: in the deals `wins`, by default its best card's."""
    wins = search.wins if wins is None else wins
    share = search.share(wins)
    is_told = seen.turns or seen.tantos_turns
    if seen.players > 2 or seen.reckless or share in (0, 1) or not is_told:
        return rough_chance(seen, share)
    won = whole = 0.0
    results = f"{wins:0{search.deals.every.bit_length()}b}"[::-1]
    tricks, tantos = _tricks_weigher(seen, strategy), _tantos_weigher(seen, strategy)
    hands = list(_rival_hands(seen))
    for result, (rest, hand) in zip(results, hands * (len(results) // len(hands)), strict=True):
        if weight := tantos(hand):
            weight *= tricks(tuple([worth.strength for worth in rest]), result == "0")
            won, whole = won + weight * (result == "1"), whole + weight
    return won / whole if whole else share


def tantos_chance(seen: Seen, flor: bool, strategy: Strategy) -> float:
    """Of having the better envido or flor, if they are sung."""
    own = seen.value.flor if flor else seen.value.envido
    if seen.players > 2:
        return _pairs_tantos(seen, flor, strategy)
    weigh, won, whole = _tantos_weigher(seen, strategy), 0.0, 0.0
    for _rest, hand in _rival_hands(seen):
        if (seen.with_flor and is_flor(*hand)) == flor and (weight := weigh(hand)):
            whole += weight
            won += weight * (own is not None and own >= _counted(seen, hand, flor) + seen.side)
    return won / whole if whole else 0


def may_end(seen: Seen, flor: bool, *, won: bool) -> bool:
    """Whether the hidden cards may be such that the envido or flor is won, or else lost."""
    if won and seen.partner is not None:
        return True
    own = (seen.value.flor if flor else seen.value.envido) or 0
    pool = sorted(seen.unseen(), reverse=not won)  # the likeliest to settle it first
    return any(
        (own >= _counted(seen, hand, flor) + (rival < seen.seat)) == won
        for rival in range(1 - seen.side, seen.players, 2)
        for _rest, hand in _hands_of(seen, rival, pool)
        if rival not in seen.folded and (seen.with_flor and is_flor(*hand)) == flor
    )


def percentile(seen: Seen, flor: bool, strategy: Strategy) -> float:
    """Where the player's envido or flor stands among all."""
    value = seen.value.flor if flor else seen.value.envido
    return 0 if value is None else strategy.percentile(seen.rules, _scale(seen, flor), value)


def standing(seen: Seen, flor: bool, strategy: Strategy) -> float:
    """The `percentile` with which one player would be as well off as this side is."""
    if seen.players == 2 or flor:
        return percentile(seen, flor, strategy)
    if seen.signs is None:
        return float(percentile(seen, flor, strategy) ** _AGAINST_TWO)
    scale = _scale(seen, flor)
    return sum(
        share * strategy.percentile(seen.rules, scale, value) ** 2
        for value, share in _pairs_envidos(seen, strategy)
    )


def _scale(seen: Seen, flor: bool) -> str:
    return "flor" if flor else "envido" if seen.with_flor else "no-flor"


def _counted(seen: Seen, hand: Hand, flor: bool) -> int:
    return total(flor_cards(tuple(hand), seen.rules) if flor else envido_cards(*hand))


def _pairs_envidos(seen: Seen, strategy: Strategy) -> list[tuple[int, float]]:
    """What its side may sing, and how often, by its partner's sign."""
    own, shares = seen.value.envido or 0, strategy.shares(seen.rules, _scale(seen, False))
    if seen.partner is None:
        return [(own, 1)]
    band = range(len(shares))
    if seen.signs is not None:
        bands = signs.envido_bands(seen.rules)
        band = bands[next((sign for sign in seen.signs if sign in bands), None)]
    whole = sum(shares[value] for value in band)
    return [(max(own, value), shares[value] / whole) for value in band if shares[value]]


def _pairs_tantos(seen: Seen, flor: bool, strategy: Strategy) -> float:
    scale, rivals = _scale(seen, flor), 1 if flor else 2
    ours = [(seen.value.flor or 0, 1.0)] if flor else _pairs_envidos(seen, strategy)
    below = [share**rivals for share in strategy.index["below"][seen.rules.name][scale]]
    weights = [
        (up_to - under) * _tantos_weight(seen, (under + up_to) / 2, strategy)
        for under, up_to in pairwise(below)
    ]
    won = sum(share * (sum(weights[:value]) + weights[value] / 2) for value, share in ours)
    return float(won / sum(weights))


def _rival_hands(seen: Seen) -> Iterator[tuple[Hand, Hand]]:
    """Those of the one rival, in the order of `Deals`."""
    return _hands_of(seen, 1 - seen.seat, seen.unseen())


def _hands_of(seen: Seen, seat: int, pool: Hand) -> Iterator[tuple[Hand, Hand]]:
    """The cards that a seat may still hold, and its whole hand, sorted by count."""
    played = seen.played.get(seat, [])
    shown = [seen.worths[card] for card in played if card]
    for rest in combinations(pool, 3 - len(played)):
        yield rest, sorted((*shown, *rest), reverse=True)


def _tantos_weight(seen: Seen, place: float, strategy: Strategy) -> float:
    """How often the rivals' choices are made with an envido or flor at this percentile."""
    weight = 1.0
    for chain, choice in () if seen.reckless else seen.tantos_turns.items():
        if (chain.calls[:1] == ("flor",)) == bool(seen.flores):
            mix = strategy.tantos(seen.needs, chain, strategy.kind(place), reckless=False)
            weight *= _WHIM + mix.get(choice, 0) / sum(mix.values())
    return weight


def _tantos_weigher(seen: Seen, strategy: Strategy) -> Callable[[Hand], float]:
    """How well a hand fits what the one rival has sung, called and left uncalled."""
    if seen.rules.last_hand:
        return lambda _hand: 1
    rival = 1 - seen.seat
    has_flor, sung = rival in seen.flores, seen.sung.get(rival)
    has_spoken = bool(seen.turns or seen.tantos_turns)

    @cache
    def weight(value: int) -> float:
        if sung is not None:
            return value == sung
        place = strategy.percentile(seen.rules, _scale(seen, has_flor), value)
        return _tantos_weight(seen, place, strategy)

    def weigh(hand: Hand) -> float:
        if (seen.with_flor and is_flor(*hand)) == has_flor:
            return weight(_counted(seen, hand, has_flor))
        if has_flor:
            return 0
        return _WHIM * weight(_counted(seen, hand, False)) if has_spoken else 1

    return weigh


def _tricks_weigher(seen: Seen, strategy: Strategy) -> Callable[[tuple[int, ...], bool], float]:
    """How often the rival plays and raises as they did: by what they hold, and if it wins."""
    rival, stakes = 1 - seen.seat, seen.rules.stakes
    laid = [seen.worths[card].strength if card else 0 for card in seen.played.get(rival, ())]

    def share(turn: Turn, hand: list[int]) -> float:
        spot, at = turn.spot, spots.HANDS + 3 * rival
        spot[at : at + 3] = [*hand, 0, 0, 0][:3]
        key = spots.key(spot, rival, turn.decision)
        shares = strategy.tricks(seen.rules, 2, seen.needs, key)
        if turn.decision == spots.CARD:
            if shares is None:
                return hand[plain_card(spot)] == turn.choice
            return (
                sum(n for n, card in zip(shares, hand, strict=False) if card == turn.choice) / PARTS
            )
        if shares is None:
            return _WHIM
        if stakes[spot[spots.RAISES]] >= min(seen.needs):  # the score, not the cards, said to raise
            return 1 - shares[1] / PARTS * (turn.decision == spots.ANSWER)
        return shares[turn.choice] / PARTS

    @cache
    def weigh(rest: tuple[int, ...], wins: bool) -> float:
        weight = 1.0
        for turn in seen.turns:
            spot = turn.spot
            has_laid = (rival - spot[spots.LEADER]) % 2 < spot[spots.LAID]
            hand = sorted((*rest, *laid[spot[spots.TRICK] + has_laid :]), reverse=True)
            if turn.decision != spots.CARD:
                is_sure = wins and turn.choice and spot[spots.TRICK]
                weight *= (_SURE_RAISE if is_sure else _WHIM) + share(turn, hand)
            elif hand[1:]:
                weight *= _OTHER_CARD + share(turn, hand)
        return weight

    return weigh


def informed(seen: Seen) -> Spot:
    """The spot, with each card as dangerous as what the one rival has sung makes it."""
    rival = 1 - seen.seat
    has_sung = rival in seen.sung or rival in seen.flores
    # An envido or flor says little of a hand's strength until one of its cards is seen.
    if seen.players > 2 or not has_sung or rival not in seen.played:
        return seen.spot
    held: Counter[int] = Counter()
    for rest, hand in _rival_hands(seen):
        if (
            is_flor(*hand)
            if rival in seen.flores
            else _counted(seen, hand, False) == seen.sung[rival]
        ):
            held.update(worth.strength for worth in rest)
    if not held:
        return seen.spot
    spot, each = seen.spot.copy(), len(seen.unseen()) / held.total()
    for strength in range(spots.STRENGTHS):
        danger = held[strength] + 2 * sum(n for other, n in held.items() if other > strength)
        # Only a card that nothing can beat or tie has no danger at all.
        wanted = max(round(danger * each), danger > 0)
        spot[spots.DANGER + strength] += wanted - spots.danger_to(spot, seen.seat, strength)
    return spot
