"""One decision, as a player is told of it: the choice, its chance, and the points at stake."""

from __future__ import annotations

from dataclasses import dataclass, field

from handscan.scoring.cards import Card
from handscan.scoring.games.truco import bets, brazil
from handscan.scoring.games.truco.calls import spoken
from handscan.scoring.games.truco.chances import tricks_chance
from handscan.scoring.games.truco.decisions import Decision, Topic
from handscan.scoring.games.truco.odds import Odds, flor_odds, percent
from handscan.scoring.games.truco.rules import Rules
from handscan.scoring.games.truco.seen import Seen
from handscan.scoring.games.truco.spots import RAISES
from handscan.scoring.games.truco.tantos import QUIET
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import Json

N_ = Messages("truco")

_BLUFF = 0.45  # a call with less of a chance than this


@dataclass(frozen=True, slots=True)
class Step:
    topic: Topic
    choice: str
    """A kind of move, `QUIET`, or the code of a card to play."""
    shares: tuple[tuple[str, float], ...]
    """How often the computer player makes each choice here, the commonest first."""
    chance: float
    """Of winning this bet against one hand drawn at random; for the tricks, against all rivals."""
    points: int
    """What the bet is played for, once the choice is accepted."""
    declined: int | None
    """What it pays if it is declined, where it can be."""
    rules: Rules = field(repr=False)
    answers: str | None = None
    """The call that waits for this choice, if one does."""

    @property
    def is_bluff(self) -> bool:
        return self.choice in brazil.CALLS and self.choice != "flor" and self.chance < _BLUFF

    def to_json(self) -> Json:
        return {
            "bet": self.topic,
            "choice": self.choice,
            "shares": dict(self.shares),
            "chance": self.chance,
            "points": self.points,
            "declined": self.declined,
        }

    def named(self, choice: str) -> Message:
        if self.topic == "card":
            return N_("Play {card}", card=(Card.from_code(choice, self.rules.families[0]),))
        if choice == QUIET:
            return N_("Call no envido") if self.topic == "envido" else N_("Do not raise")
        return spoken(choice, self.rules)

    def odds(self) -> Message:
        chance = percent(self.chance)
        if self.topic == "envido":
            return N_("your envido beats {chance} of all hands", chance=chance)
        if self.topic == "flor":
            return N_("your flor beats {chance} of all flores", chance=chance)
        rounded = min(max(round(100 * self.chance), self.chance > 0), 99 + (self.chance == 1))
        return N_("your cards win the tricks in about {percent}% of deals", percent=rounded)

    def stakes(self) -> Message:
        if self.declined is None:
            return N_.plural("{n} point at stake", "{n} points at stake", self.points)
        return N_("{points} if accepted, {other} if not", points=self.points, other=self.declined)

    def mix(self) -> Message:
        each = (listed((self.named(it), f"{share:.0%}"), " ") for it, share in self.shares)
        return N_("The computer mixes: {choices}", choices=listed(each))


def step_for(seen: Seen, decision: Decision, choice: str | None = None) -> Step:
    """By default the choice is the likeliest: of calling or not first, and then among the calls."""
    topic, mix = decision
    whole = sum(mix.values())
    ranked = sorted((it for it in mix if mix[it]), key=lambda it: -mix[it])
    if choice is None:
        calls = [it for it in ranked if it in bets.CALLS]
        bold = sum(mix[call] for call in calls) > mix[ranked[0]]
        choice = calls[0] if bold else ranked[0]
    shares = tuple((it, round(mix[it] / whole, 2)) for it in ranked)
    if topic in ("envido", "flor"):
        call = seen.chain.calls[-1] if seen.chain else None
        return Step(topic, choice, shares, *_tantos(seen, topic, choice), seen.rules, call)
    call = seen.rules.raises[seen.spot[RAISES] - 1] if seen.faces_truco else None
    return Step(topic, choice, shares, tricks_chance(seen), *_truco(seen, choice), seen.rules, call)


def _tantos(seen: Seen, topic: Topic, choice: str) -> tuple[float, int, int | None]:
    if topic == "flor" and seen.value.flor is not None:
        odds: Odds | None = flor_odds(seen.value.flor, seen.dealt, seen.rules, seen.turned)
    else:
        odds = seen.value.odds
    chance = 0 if odds is None else odds.as_pie if seen.seat else odds.as_mano
    if choice == "flor":
        return chance, bets.FLOR, None
    calls = seen.chain.calls if seen.chain else ()
    if choice in bets.CALLS or not calls:
        calls = (*calls, "envido" if choice == QUIET else choice)

    def points(accepted: bool) -> int:
        return bets.settle(calls, accepted, (0, 0), min(seen.needs)).points

    if calls == ("flor",):
        return chance, points(False), None
    return chance, points(True), points(False)


def _truco(seen: Seen, choice: str) -> tuple[int, int | None]:
    stakes = seen.rules.stakes
    if not seen.may_raise:
        alone = max(seen.needs) > stakes[0]
        return stakes[alone], stakes[0] if seen.chooses else None
    raises = seen.spot[RAISES] + (choice in seen.rules.raises)
    pending = seen.faces_truco or choice in seen.rules.raises
    return stakes[raises], stakes[raises - 1] if pending else None
