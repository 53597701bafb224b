"""One decision, as a player is told of it: the choice, why, its chance, and the points at stake."""

from __future__ import annotations

from dataclasses import dataclass, field

from handscan.scoring.cards import Card
from handscan.scoring.games.truco import bets, brazil
from handscan.scoring.games.truco.calls import spoken
from handscan.scoring.games.truco.chances import tantos_chance, tricks_chance
from handscan.scoring.games.truco.decisions import (
    Decision,
    Ground,
    Topic,
    break_even,
    tantos_points,
)
from handscan.scoring.games.truco.rules import Rules
from handscan.scoring.games.truco.seen import Seen
from handscan.scoring.games.truco.spots import RAISES
from handscan.scoring.games.truco.strategy import shipped
from handscan.scoring.games.truco.tantos import QUIET
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import Json

N_ = Messages("truco")

_BLUFF = 0.45  # a call with less of a chance than this
_STRONG = 0.85


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    topic: Topic
    choice: str
    """A kind of move, `QUIET`, or the code of a card to play."""
    shares: tuple[tuple[str, float], ...]
    """How often the computer player makes each choice here, the commonest first."""
    ground: Ground
    chance: float
    """Of winning this bet, against the hands that would have played and called so."""
    points: int
    """What the bet is played for, once the choice is accepted."""
    declined: int | None
    """What it pays if it is declined, where it can be."""
    needed: float
    """The chance at which accepting breaks even."""
    rules: Rules = field(repr=False)
    answers: str | None = None
    """The call that waits for this choice, if one does."""

    @property
    def is_call(self) -> bool:
        return self.choice in brazil.CALLS and self.choice != "flor"

    def to_json(self) -> Json:
        return {
            "bet": self.topic,
            "answers": self.answers,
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
        percent = _percent(self.chance)
        if self.answers:
            return N_("you win {percent}% against hands that call so", percent=percent)
        if self.topic == "envido":
            return N_("you win the envido in {percent}% of deals", percent=percent)
        if self.topic == "flor":
            return N_("your flor beats {percent}% of flores", percent=percent)
        return N_("you win the tricks in {percent}% of deals", percent=percent)

    def stakes(self) -> Message:
        if self.declined is None:
            return N_.plural("{n} point at stake", "{n} points at stake", self.points)
        return N_("{points} if accepted, {other} if not", points=self.points, other=self.declined)

    def reason(self) -> Message | None:
        """What decided a bet, in a few words."""
        if self.choice == QUIET:
            traps = self.topic == "envido" and self.chance > _STRONG
            return N_("With so good an envido, wait and raise their call") if traps else None
        if self.choice == "flor":
            return N_("A flor is lost unless it is declared now")
        if self.ground == "won":
            return N_("You cannot lose")
        if self.is_call:
            if self.ground == "score" and self.topic == "envido" and not self.answers:
                return N_("The score forces it, since they would call it anyway")
            if self.ground == "score":
                return N_("At this score a call risks nothing more")
            bluffs = self.chance < _BLUFF
            return N_("A bluff, in the hope that they decline") if bluffs else N_("Worth a call")
        needed = _percent(self.needed)
        if self.choice == "quiero":
            if self.ground == "score":
                return N_("At this score, declining costs as much as losing")
            if self.chance < self.needed:
                return N_("A long shot, taken so that their bluffs do not pay")
            return N_("Worth playing, since {percent}% would do", percent=needed)
        if self.ground == "lost":
            return N_("You cannot win")
        if self.chance < self.needed:
            return N_("Not worth playing, since it takes {percent}%", percent=needed)
        if self.topic == "truco":
            return N_("Too little to stand the raises that may follow")
        return N_("Too close to risk these points")

    def mix(self) -> Message:
        each = (listed((self.named(one), f"{share:.0%}"), " ") for one, share in self.shares)
        return N_("The computer mixes: {choices}", choices=listed(each))


def step_for(seen: Seen, decision: Decision, choice: str | None = None) -> Step:
    """By default the choice is the likeliest: of calling or not first, and then among the calls."""
    topic, mix, ground, search = decision
    ranked = sorted((one for one in mix if mix[one]), key=lambda one: -mix[one])
    if choice is None:
        calls = [one for one in ranked if one in bets.CALLS]
        bold = sum(mix[call] for call in calls) > mix[ranked[0]]
        choice = calls[0] if bold else ranked[0]
    if search is None:
        answers = seen.chain.calls[-1] if seen.chain else None
        chance = tantos_chance(seen, topic == "flor", shipped())
        points, declined = _tantos(seen, choice)
    else:
        answers = seen.rules.raises[seen.spot[RAISES] - 1] if seen.faces_truco else None
        codes = list(map(str, seen.hands[seen.seat]))
        wins = search.by_card[codes.index(choice)] if topic == "card" else None
        chance = tricks_chance(seen, search, shipped(), wins)
        points, declined = _truco(seen, choice)
    if choice in brazil.CALLS and (declined or 0) >= seen.needs[seen.side] and chance < _BLUFF:
        ground = "score"  # the rival cannot decline, so it is no bluff
    return Step(
        topic=topic,
        choice=choice,
        shares=tuple((one, round(mix[one] / sum(mix.values()), 2)) for one in ranked),
        ground=ground,
        chance=chance,
        points=points,
        declined=declined,
        needed=break_even(seen, shipped(), points, declined or 0),
        rules=seen.rules,
        answers=answers,
    )


def _percent(share: float) -> int:
    """Never rounded to a certainty that it is not."""
    percent = round(100 * share)
    return min(max(percent, 1), 99) if 0 < share < 1 else percent


def _tantos(seen: Seen, choice: str) -> tuple[int, int | None]:
    if choice == "flor":
        return bets.FLOR, None
    calls = seen.chain.calls if seen.chain else ()
    if choice in bets.CALLS or not calls:
        calls = (*calls, "envido" if choice == QUIET else choice)
    points, declined = tantos_points(seen, calls)
    return points, None if calls == ("flor",) else declined


def _truco(seen: Seen, choice: str) -> tuple[int, int | None]:
    stakes = seen.rules.stakes
    if not seen.may_raise:
        alone = max(seen.needs) > stakes[0]
        return stakes[alone], stakes[0] if seen.chooses else None
    raises = seen.spot[RAISES] + (choice in seen.rules.raises)
    pending = seen.faces_truco or choice in seen.rules.raises
    return stakes[raises], stakes[raises - 1] if pending else None
