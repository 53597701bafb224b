"""What to answer or call with a whole hand, between two players: the computer player's choice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from handscan.scoring.cards import Card
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields, Record
from handscan.scoring.games.truco import bets, brazil, spots
from handscan.scoring.games.truco.calls import Called, read_calls, spoken
from handscan.scoring.games.truco.decisions import decisions
from handscan.scoring.games.truco.seen import Seen
from handscan.scoring.games.truco.steps import Step, step_for
from handscan.scoring.games.truco.strategy import shipped
from handscan.scoring.games.truco.tantos import MANO, MANO_LATE, PIE, QUIET, Chain
from handscan.scoring.games.truco.values import Counsel, TrucoValue
from handscan.scoring.messages import Message, Messages
from handscan.scoring.results import Json

N_ = Messages("truco")

_STRONG = 0.85


@dataclass(frozen=True, slots=True)
class Advice(Counsel):
    """The player's decisions in order, up to the first that is a move.

    There may be none, or only those to keep quiet, where it is the rival's turn.
    """

    steps: tuple[Step, ...]
    assumed: Card | None
    """The card that the player is taken to have led, where the rival's call came after one."""
    lacks_lead: bool
    """Whether the rival is mano, and their card was not given."""

    @property
    def move(self) -> Step | None:
        return next((step for step in self.steps if step.choice != QUIET), None)

    def headline(self) -> Message | None:
        if (step := self.move) is None:
            return None
        choice = step.named(step.choice)
        if step.choice not in brazil.CALLS or step.choice == "flor":
            return choice
        return N_("Raise: {call}", call=choice) if step.answers else N_("Call: {call}", call=choice)

    def to_json(self) -> Json:
        step = self.move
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

    def explain(self) -> tuple[Message, ...]:
        lines = []
        for step in self.steps:
            choice, odds = step.named(step.choice), step.odds()
            if step.answers:
                choice = N_("To {call}, {choice}", call=spoken(step.answers), choice=choice)
            if step.choice == QUIET and step.topic == "truco":
                lines.append(choice)  # the card's line has the chance
            else:
                lines.append(
                    N_(
                        "{choice}: {odds} ({stakes})",
                        choice=choice,
                        odds=odds,
                        stakes=step.stakes(),
                    )
                )
            if step.is_bluff:
                lines.append(N_("This is a bluff: it counts on the rival declining"))
            if step.choice == QUIET and step.topic == "envido" and step.chance > _STRONG:
                lines.append(N_("With so good an envido, it hopes to raise the rival's call"))
            if step.shares[1:]:
                lines.append(step.mix())
        if self.move and self.move.choice == "no-quiero" and self.move.topic != "last-hand":
            lines.append(N_("Whoever calls tends to hold more than a hand drawn at random"))
        if self.assumed:
            lines.append(N_("This supposes that you led {card}", card=self.assumed))
        if self.lacks_lead and (not self.move or self.move.topic == "truco"):
            lines.append(N_("Once the rival has led a card, give it for advice on the tricks"))
        elif not self.move:
            lines.append(N_("It is the rival's turn"))
        return tuple(lines)


def advise(value: TrucoValue, turned: Card | None, fields: Fields) -> Advice:
    rules = value.rules
    if not fields.has("mano"):
        raise Refusal(Cause.BAD_INPUT, N_("For advice, say who is mano: me or rival."))
    seat = ("me", "rival").index(fields.choice("mano", ("me", "rival")))
    targets = rules.options_for("play")["target"]
    target = _number(fields, "play_to", targets.allowed, int(targets.default or 0))
    own, other = (target - _number(fields, n, range(target), 0) for n in ("mine", "theirs"))
    seen = Seen(
        rules=rules,
        players=2,
        seat=seat,
        needs=(other, own) if seat else (own, other),
        dealt=value.hand,
        turned=turned,
        with_flor=value.with_flor,
    )
    seen.holds(seat, value.hand)
    called = read_calls(fields.text("calls") if fields.has("calls") else "", rules)
    led, assumed = _led(seen, fields), None
    if not led and not seat and len(called.truco) % 2 and not called.tantos_wait:
        seen.may = frozenset(["play"])
        first = next(decisions(seen, shipped())).mix
        led = assumed = Card.from_code(max(first, key=first.__getitem__), fields.family)
    if led:
        seen.hears("play", 0, led)
        seen.holds(seat, tuple(card for card in value.hand if card != led))
    _tell(seen, called)
    steps = []
    for decision in decisions(seen, shipped()):
        steps.append(step_for(seen, decision))
        if steps[-1].choice != QUIET:
            break
    return Advice(tuple(steps), assumed, bool(seat) and not led)


def _led(seen: Seen, fields: Fields) -> Card | None:
    if not fields.has("led"):
        return None
    # The player's own card is in the hand too, and must not be counted twice.
    pack = fields if seen.seat else Fields({}, seen.rules)
    (led,) = pack.take(fields.value("led"), (1,), N_("The card led"))
    if not seen.seat and led not in seen.dealt:
        message = N_("You are mano, so the card led is one of your three, not {card}.", card=led)
        raise Refusal(Cause.BAD_INPUT, message)
    return led


def _number(fields: Fields, name: str, allowed: Sequence[int], default: int) -> int:
    """A menu gives its number as text."""
    given = fields.value(name) if fields.has(name) else default
    if isinstance(given, str) and given.isascii() and given.isdigit() and len(given) < 10:
        given = int(given)
    return Record(name, {name: given}).number(name, allowed)


def _tell(seen: Seen, called: Called) -> None:
    """Bring `seen` to the player's turn. The last call of each bet is the rival's."""
    rules, tantos, truco = seen.rules, called.tantos, called.truco
    has_flor = not rules.last_hand and seen.value.flor is not None
    _check(seen, called, has_flor)
    for number, call in enumerate(truco):
        seen.hears(call, (seen.seat + len(truco) - number) % 2)
    if truco and not called.truco_waits:
        seen.hears("quiero", seen.seat)

    may, unplayed = set[str](), seen.seat not in seen.played
    if called.tantos_wait and (has_flor or tantos != ("flor",)):
        opener = (seen.seat + len(tantos)) % 2
        late = called.truco_first and tantos[0] != "flor"
        seen.chain = Chain(PIE if opener else MANO_LATE if late else MANO, tantos)
        may.update(seen.chain.choices)
    elif not seen.may_raise and seen.needs[seen.side] <= rules.stakes[0] < max(seen.needs):
        may.update(() if seen.played else ("quiero", "no-quiero"))
    elif not tantos and not rules.last_hand and len(truco) == called.truco_waits:
        may.update(bets.ENVIDO_CALLS if unplayed or truco else ())
    silent = not tantos or (called.tantos_wait and tantos[0] != "flor" and not tantos[1:])
    if has_flor and unplayed and silent:
        may.add("flor")
    if not seen.chain and (seen.faces_truco or spots.to_play(seen.spot) == seen.seat):
        may.update(("quiero", "no-quiero") if seen.faces_truco else ("play",))
        may.update(rules.raises[len(truco) : len(truco) + 1] if seen.may_raise else ())
    if not rules.last_hand and seen.value.envido is None and not seen.chain:
        may -= {*bets.ENVIDO_CALLS}
    seen.may = frozenset(may)


def _check(seen: Seen, called: Called, has_flor: bool) -> None:
    message = None
    if called.truco and not seen.may_raise:
        message = N_("Nobody may raise at a last hand.")
    elif "flor" in called.tantos and not seen.with_flor:
        message = N_("The table plays without flor.")
    elif "flor" in called.tantos and called.tantos[1:] and not has_flor:
        message = N_("{call} takes two flores, and your hand has none.", call=called.tantos[-1])
    if message:
        raise Refusal(Cause.ILLEGAL_MOVE, message)
