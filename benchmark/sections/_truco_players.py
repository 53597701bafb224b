"""Truco players to measure against: at random, always raising, and by rules of thumb."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from handscan.scoring.games.truco import bets, brazil, spots
from handscan.scoring.games.truco.chances import informed, percentile, plain_card
from handscan.scoring.games.truco.seen import Seen, seen_in
from handscan.scoring.games.truco.strategy import shipped
from handscan.scoring.play import Move, View

Player = Callable[[View, Random], Move]

_BOTH = (True, False)


def at_random(view: View, chance: Random) -> Move:
    """Any move but folding, which would only make it easier to beat."""
    return chance.choice([move for move in view.moves if move.kind != "mazo"])


def always_raising(view: View, chance: Random) -> Move:
    """Any call that it may make. Without one it accepts, and plays its cards sensibly."""
    if calls := [move for move in view.moves if move.kind in brazil.CALLS]:
        return chance.choice(calls)
    if Move("quiero") in view.moves:
        return Move("quiero")
    seen = seen_in(view)
    return Move("play", (seen.hands[seen.seat][plain_card(seen.spot)],))


@dataclass(frozen=True)
class RuleBased:
    """Thresholds on an envido's percentile and on an estimate of the tricks, with bluffs.

    It counts the cards played, reads a sung envido, and minds the end of the match.
    """

    open_envido: float = 0.55
    envido_bluff: float = 0.15
    accept_envido: float = 0.5
    raise_envido: float = 0.89
    call: float = 0.62
    truco_bluff: float = 0.15
    accept: float = 0.38
    reraise: float = 0.87

    def __call__(self, view: View, chance: Random) -> Move:
        seen = seen_in(view)
        if "flor" in seen.may:
            return Move("flor")
        if seen.chain:
            return Move(self._answer_tantos(seen, seen.chain.calls, chance))
        if "envido" in seen.may and (call := self._open(seen, chance)):
            return Move(call)
        spot = informed(seen)
        wins, index = _tricks(seen, spot)
        if seen.chooses:
            return Move("quiero" if wins > 0.45 else "no-quiero")
        stake, raises = seen.rules.stakes[spot[spots.RAISES]], spot[spots.RAISES]
        own, other = seen.needs[seen.side], seen.needs[1 - seen.side]
        call = seen.next_raise if stake < own else None
        if seen.faces_truco:
            bluffs = wins < 0.2 and raises == 1 and chance.random() < self.truco_bluff / 3
            if call and (wins > self.reraise or bluffs or (stake >= other and wins > self.accept)):
                return Move(call)
            doomed = seen.rules.stakes[raises - 1] >= other
            return Move("quiero" if doomed or wins > self.accept + 0.04 * raises else "no-quiero")
        bluffs = wins < 0.25 and spot[spots.TRICK] > 0 and chance.random() < self.truco_bluff
        wanted = self.call + 0.12 * raises + 0.12 * (spot[spots.TRICK] == 0)
        if call and (wins > wanted or bluffs or stake >= other):
            return Move(call)
        return Move("play", (seen.hands[seen.seat][index],))

    def _open(self, seen: Seen, chance: Random) -> str | None:
        standing = _standing(seen, flor=False)
        if seen.needs[1 - seen.side] <= 2 and standing > 0.35:
            return "falta-envido"
        if standing > self.open_envido:
            return "real-envido" if standing > 0.9 and chance.random() < 0.3 else "envido"
        return "envido" if chance.random() < self.envido_bluff else None

    def _answer_tantos(self, seen: Seen, calls: Sequence[str], chance: Random) -> str:
        standing, other = _standing(seen, flor=calls[0] == "flor"), seen.needs[1 - seen.side]
        if calls == ("flor",):
            return "contraflor" if standing > 0.25 else "no-quiero"
        points, given_up = (bets.settle(calls, a, (0, 0), min(seen.needs)).points for a in _BOTH)
        raises = bets.raises(calls)
        if raises and standing > 0.96:
            return raises[-1]
        bluffs = calls == ("envido",) and standing < 0.3 and chance.random() < self.envido_bluff / 3
        if "real-envido" in raises and (standing > self.raise_envido or bluffs):
            return "real-envido"
        wanted = min(0.92, self.accept_envido + 0.11 * (points - 2) - 0.05 * (given_up - 1))
        if points >= other and other < seen.needs[seen.side]:
            wanted -= 0.1
        return "quiero" if given_up >= other or standing > wanted else "no-quiero"


def _standing(seen: Seen, *, flor: bool) -> float:
    return float(percentile(seen, flor, shipped()) ** (1 if seen.players == 2 else 1.3))


def _tricks(seen: Seen, spot: spots.Spot) -> tuple[float, int]:
    """Roughly the chance of winning the hand, and the card to play."""

    def power(strength: int) -> float:
        alone = max(0.0, 1 - spots.danger_to(spot, seen.seat, strength) / 72)
        return alone if seen.players == 2 else 0.2 + 0.8 * float(alone**1.5)

    strengths = [seen.worths[card].strength for card in seen.hands[seen.seat]]
    held, trick, top = list(map(power, strengths)), spot[spots.TRICK], spot[spots.TOP]
    first = spot[spots.FIRST] if spot[spots.FIRST] == spots.PARDA else spot[spots.FIRST] ^ seen.side

    def after(won: bool, rest: Sequence[float]) -> float:
        if trick == 0:
            high, low = rest
            spread = (high - low) ** 2
            return 1 - (1 - low) ** 2 + spread if won else high**2 - spread
        return rest[0] if trick == 1 and first == int(won) else float(won)

    laid = spot[spots.LAID]
    to_come = sum((spot[spots.LEADER] + n - seen.seat) % 2 for n in range(laid, seen.players))
    ours = laid and spot[spots.TAKER] % 2 == seen.side and not spot[spots.TIED]

    def worth(strength: int, rest: Sequence[float]) -> float:
        best = max(strength, top if ours else 0)
        if laid and not ours and best <= top:
            tied = best == top or spot[spots.TIED]
            return (float(first == 0) if trick else rest[0] ** 2) if tied else after(False, rest)
        holds = power(best) ** ((3 - trick) * bool(to_come))
        return holds * after(True, rest) + (1 - holds) * after(False, rest)

    if len(held) < 3 - trick:
        return worth(0, held), 0
    each = [worth(card, held[:n] + held[n + 1 :]) for n, card in enumerate(strengths)]
    return max((wins, index) for index, wins in enumerate(each))
