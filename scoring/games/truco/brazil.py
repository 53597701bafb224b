"""Brazilian Truco: the manilhas, and what a hand is played for. Nothing here checks its input."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from math import comb

from handscan.scoring.cards import Card, Family, short_deck
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.games.truco.bets import CALLS as SPANISH_CALLS
from handscan.scoring.games.truco.bets import Bet, check_order, unanswered
from handscan.scoring.games.truco.odds import percent
from handscan.scoring.games.truco.ranks import place
from handscan.scoring.games.truco.rules import BRAZILIAN_TARGET, BrazilianRules, Rules, Worth
from handscan.scoring.games.truco.rules import worths as spanish_worths
from handscan.scoring.games.truco.values import TrucoValue
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import Json, Result, codes

N_ = Messages("rules")

CALLS = (*SPANISH_CALLS, "seis", "nove", "dez", "doze")
"""Those of any rule set: one that is not of this table is out of order, and no unknown word."""

NICKNAMES = {14: "zap", 13: "copas", 12: "espadilha", 11: "pica-fumo"}
"""Of the manilhas, by strength."""

_RANKS = (4, 5, 6, 7, 12, 11, 13, 1, 2, 3)  # weakest first
_FIXED_MANILHAS = (4, 7, 1, 7)
_MANILHA_SUITS = "chsd"


def manilhas(vira: Card | None) -> tuple[Card, ...]:
    """Strongest first: of the rank after the vira's, or without one the four that are fixed."""
    ranks = _FIXED_MANILHAS if vira is None else (_RANKS[_RANKS.index(vira.rank) - 9],) * 4
    return tuple(Card(Family.FRENCH, *each) for each in zip(ranks, _MANILHA_SUITS, strict=True))


@cache
def worths(vira: Card | None) -> dict[Card, Worth]:
    """The worth of every card that can be held when `vira` is turned up."""
    strengths = {card: _RANKS.index(card.rank) + 1 for card in short_deck(Family.FRENCH)}
    strengths |= zip(manilhas(vira), NICKNAMES, strict=True)
    return {
        c: Worth(0, False, strength, c.suit, c) for c, strength in strengths.items() if c != vira
    }


def worths_under(rules: Rules, turned: Card | None = None) -> dict[Card, Worth]:
    """Those of any rule set, given its vira or muestra."""
    return worths(turned) if isinstance(rules, BrazilianRules) else spanish_worths(turned)


@dataclass(frozen=True, slots=True)
class BrazilianValue(TrucoValue):
    """The strengths and manilhas of three cards. `envido`, `flor` and `value` are None."""

    vira: Card | None = field(kw_only=True)

    @property
    def value(self) -> None:  # type: ignore[override]
        return None

    @property
    def manilhas(self) -> tuple[Card, ...]:
        """Those in the hand, strongest first."""
        return tuple(card for card in manilhas(self.vira) if card in self.hand)

    def to_json(self) -> Json:
        return {**TrucoValue.to_json(self), "manilhas": codes(self.manilhas)}

    def _worth(self) -> Message:
        names = [name for strength, name in NICKNAMES.items() if strength in self.strengths]
        if not names:
            return N_("No manilha")
        return N_.plural("Manilha: {names}", "Manilhas: {names}", len(names), names=listed(names))

    def _sum_up(self) -> tuple[Message, ...]:
        return ()

    def _explain_worth(self) -> tuple[Message, ...]:
        return self.explain_points()

    def explain_ranks(self) -> tuple[Message, ...]:
        table = worths(self.vira)
        cards = self._strongest_first()
        return tuple(place(card, NICKNAMES.get(table[card].strength), table) for card in cards)

    def explain_points(self) -> tuple[Message, ...]:
        unseen = [one.strength for one in worths(self.vira).values() if one.card not in self.hand]
        harmless = sum(strength <= max(self.strengths) for strength in unseen)
        chance = N_(
            "Chance that an opponent has no card above your best: {chance}",
            chance=percent(comb(harmless, 3) / comb(len(unseen), 3)),
        )
        four = listed(
            N_("{card} ({nickname})", card=card, nickname=name)
            for card, name in zip(manilhas(self.vira), NICKNAMES.values(), strict=True)
        )
        which = (
            N_(
                "The manilhas with vira {vira}, strongest first: {cards}",
                vira=self.vira,
                cards=four,
            )
            if self.vira
            else N_("The manilhas, strongest first: {cards}", cards=four)
        )
        return *self.explain_ranks(), chance, which


def hand_value(hand: Sequence[Card], rules: BrazilianRules, vira: Card | None) -> BrazilianValue:
    strengths = tuple(worths(vira)[card].strength for card in hand)
    return BrazilianValue(tuple(hand), None, None, strengths, None, rules, False, vira=vira)


@dataclass(frozen=True, slots=True)
class Stake(Result):
    """What the next hand is played for. The side that `chooses` may give up a `plain` hand."""

    points: int
    may_raise: bool = True
    chooses: int | None = None
    plain: int = 1
    name: str = ""

    def to_json(self) -> Json:
        return {"points": self.points, "may_raise": self.may_raise, "chooses": self.chooses}

    def explain(self, names: Sequence[object] = ()) -> tuple[Message, ...]:
        if self.may_raise:
            line = N_("The hand is worth {points}, and may be raised", points=self.points)
        elif self.chooses is None:
            line = N_(
                "Both sides are at the last hand: it is worth {points}, and nobody may raise",
                points=self.points,
            )
        else:
            line = N_(
                "{hand} for {side}: play for {points} or give up {plain}; nobody may raise",
                hand=self.name,
                side=names[self.chooses] if names else N_("side {number}", number=self.chooses + 1),
                points=self.points,
                plain=self.plain,
            )
        return (line,)


def stake(scores: Sequence[int], rules: BrazilianRules) -> Stake:
    plain, raised = rules.stakes[:2]
    last = [side for side, score in enumerate(scores) if score + plain >= BRAZILIAN_TARGET]
    if len(last) == 1:
        return Stake(raised, False, last[0], plain, rules.last_hand)
    return Stake(plain, not last)


def settle(
    calls: Sequence[str], accepted: bool | None, scores: Sequence[int], rules: BrazilianRules
) -> Bet:
    """The points of a chain of raises. A declined one pays what the hand was worth before it."""
    following = zip((None, *rules.raises), rules.raises, strict=False)
    check_order(calls, {before: (call,) for before, call in following})
    if not stake(scores, rules).may_raise:
        points = BRAZILIAN_TARGET - rules.stakes[0]
        message = N_("Nobody may raise once a side has {points}.", points=points)
        raise Refusal(Cause.ILLEGAL_MOVE, message)
    if accepted is None:
        raise unanswered(calls[-1])
    points = rules.stakes[len(calls) - (not accepted)]
    return Bet.answered(points, calls, accepted, points)
