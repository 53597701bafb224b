"""What to answer, call or play, between two players: the computer player's choice."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from handscan.scoring.cards import Card
from handscan.scoring.fields import Fields
from handscan.scoring.games.truco.calls import in_sentence
from handscan.scoring.games.truco.decisions import decisions
from handscan.scoring.games.truco.reasons import for_card
from handscan.scoring.games.truco.seen import Seen
from handscan.scoring.games.truco.steps import Step, step_for
from handscan.scoring.games.truco.strategy import shipped
from handscan.scoring.games.truco.tantos import QUIET
from handscan.scoring.games.truco.told import position, truco_moves
from handscan.scoring.games.truco.values import Counsel, TrucoValue
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import Json

N_ = Messages("truco")

_CLEARLY = 0.15  # over the chance that breaks even, which leaves out the raises that may follow


@dataclass(frozen=True, slots=True)
class Advice(Counsel):
    """The player's decisions in order: up to the first move, and the answer to a waiting truco.

    There may be none, or only those to keep quiet, where it is the rival's turn.
    """

    steps: tuple[Step, ...]
    why_card: Message | None
    assumed: Card | None
    """The card that the player is taken to have led, where the rival's call came after one."""
    lacks_lead: bool
    """Whether the rival is mano, and their card was not given."""

    @property
    def moves(self) -> list[Step]:
        return [step for step in self.steps if step.choice != QUIET]

    def headline(self) -> Message | None:
        moves = self.moves
        said = [_heading(step, comes_first=step is not moves[-1]) for step in moves]
        return listed(said, " · ") if said else None

    def to_json(self) -> Json:
        step = next(iter(self.moves), None)
        is_card = step is not None and step.topic == "card"
        return {
            "move": step and ("play" if is_card else step.choice),
            "card": step.choice if step and is_card else None,
            "chance": step and step.chance,
            "points": step and step.points,
            "declined": step and step.declined,
            "assumed_lead": self.assumed and str(self.assumed),
            "steps": [each.to_json() for each in self.steps],
        }

    def summary(self) -> tuple[Message, ...]:
        return (*map(self._line, self.moves), *self._supposing())

    def explain(self) -> tuple[Message, ...]:
        lines = []
        for step in self.steps:
            if step.choice == QUIET and step.topic == "truco":
                lines.append(step.named(QUIET))  # the card's line has the chance
            else:
                lines.append(self._line(step))
            if step.topic == "card" and self.why_card:
                lines.append(self.why_card)
            if step.shares[1:]:
                lines.append(step.mix())
        return (*lines, *self._supposing())

    def _line(self, step: Step) -> Message:
        lead = step.named(step.choice)
        if step.topic != "card" and (reason := step.reason()):
            lead = listed((lead, reason), ". ")
        return N_(
            "{choice}: {odds} ({stakes})", choice=lead, odds=step.odds(), stakes=step.stakes()
        )

    def _supposing(self) -> Iterator[Message]:
        if self.assumed:
            yield N_("This supposes that you led {card}", card=self.assumed)
        if not self.moves:
            if self.lacks_lead:
                yield N_("Once the rival has led a card, give it for advice on the tricks")
            else:
                yield N_("It is the rival's turn")


def _heading(step: Step, *, comes_first: bool) -> Message:
    if step.topic == "card":
        return step.named(step.choice)
    choice = in_sentence(step.choice, step.rules)
    if step.answers:
        return N_("To {call}: {answer}", call=in_sentence(step.answers), answer=choice)
    if step.topic == "last-hand":
        return listed((step.rules.last_hand, choice), ": ")
    if comes_first and step.topic == "envido":
        return N_("The envido comes first: {call}", call=choice)
    return N_("The flor comes first") if comes_first else N_("Call {call}", call=choice)


def advise(value: TrucoValue, turned: Card | None, fields: Fields) -> Advice:
    seen, assumed = position(value, turned, fields)
    steps, why_card = _until_a_move(seen)
    if seen.faces_truco and steps and steps[-1].topic != "truco":
        seen.chain, seen.may = None, frozenset(truco_moves(seen))
        steps += _until_a_move(seen)[0]
    return Advice(tuple(steps), why_card, assumed, bool(seen.seat) and not seen.played)


def _until_a_move(seen: Seen) -> tuple[list[Step], Message | None]:
    """The steps, and the reason for the card if the last is to play one."""
    steps = []
    for decision in decisions(seen, shipped()) if seen.may else ():
        steps.append(step := _by_its_chance(step_for(seen, decision)))
        if step.topic == "card":
            card = Card.from_code(step.choice, seen.rules.families[0])
            return steps, for_card(seen, decision, seen.worths[card].strength)
        if step.choice != QUIET:
            break
    return steps, None


def _by_its_chance(step: Step) -> Step:
    """The strategy also guards against bluffs that it would never make. Advice goes by the odds."""
    if not step.answers or step.ground != "odds" or step.declined is None:
        return step
    if step.choice == "quiero" and step.chance < step.needed:
        return replace(step, choice="no-quiero", shares=(("no-quiero", 1.0),))
    if step.choice == "no-quiero" and step.chance > step.needed + _CLEARLY:
        return replace(step, choice="quiero", shares=(("quiero", 1.0),))
    return step
