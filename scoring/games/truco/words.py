"""What is said at a Truco table. The calls keep their own names in every language."""

from __future__ import annotations

from collections.abc import Sequence

from handscan.scoring.games.truco import brazil
from handscan.scoring.games.truco.calls import spoken
from handscan.scoring.games.truco.rules import MUESTRA, RULE_SETS, VIRA, BrazilianRules
from handscan.scoring.games.truco.seen import dealt_to, turned_in
from handscan.scoring.games.truco.values import hand_value
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.play import Event, Fact, Move, View, Zone

N_ = Messages("truco")

_ZONES = {
    "trick": N_("Trick"),
    "played": N_("Played"),
    "face-down": N_("Face down"),
    "muestra": MUESTRA.label,
    "vira": VIRA.label,
}


def zone(zone: Zone) -> Message | None:
    return _ZONES.get(zone.name)


def fact(fact: Fact) -> Message | None:
    match fact.name, fact.value:
        case "stake", points:
            return N_("The hand is worth {points}", points=points)
        case "calls", str(calls):
            return listed(map(spoken, calls.split()), " + ")
        case "last-hand", name:
            return listed([name])
        case "quiero", points:
            return N_("Accepted: {points}", points=points)
        case "no-quiero", points:
            return N_("Declined: {points}", points=points)
        case "pardas", int(tricks):
            return N_.plural("{n} tied trick", "{n} tied tricks", tricks)
        case "tricks", int(tricks):
            return N_.plural("{n} trick", "{n} tricks", tricks)
        case "pair", number:
            return N_("Pair {number}", number=number)
        case "mano", _:
            return N_("mano")
        case "sung", value:
            return N_("sang {value}", value=value)
    return None


def move(move: Move, view: View) -> Message | None:
    match move.kind:
        case "play":
            return N_("Play {card}", card=move.cards)
        case "face-down":
            return N_("Play {card} face down", card=move.cards)
    return spoken(move.kind, RULE_SETS[view.setup.rules])


def event(event: Event, names: Sequence[str], view: View) -> Message | None:
    rules = RULE_SETS[view.setup.rules]
    name = "" if event.seat is None else names[event.seat]
    side = "" if event.seat is None else " + ".join(names[event.seat % 2 :: 2])
    match event.kind:
        case "turned":
            return N_("{card} is turned up.", card=event.cards)
        case "play":
            return N_("{name} plays {card}.", name=name, card=event.cards)
        case "face-down":
            return N_("{name} plays a card face down.", name=name)
        case "mazo":
            return N_("{name} folds.", name=name)
        case "trick" if name:
            return N_("{name} takes the trick.", name=name)
        case "trick":
            return N_("The trick is tied.")
        case "sing":
            return N_("{name}: “{words}”", name=name, words=event.value)
        case "son-buenas":
            return N_("{name}: “{words}”", name=name, words="Son buenas")
        case "show":
            return N_("{name} shows {cards}.", name=name, cards=event.cards)
        case "envido-won":
            return N_("{name}: +{points} for the envido.", name=side, points=event.value)
        case "flor-won":
            return N_("{name}: +{points} for the flor.", name=side, points=event.value)
        case "hand-won" if name:
            return N_("{name}: +{points} for the hand.", name=side, points=event.value)
        case "hand-won":
            return N_("Three tied tricks: nobody scores.")
        case "last-hand" if name:
            return N_("{hand} for {name}: nobody may raise.", hand=rules.last_hand, name=side)
        case "last-hand":
            return N_("{hand} for both sides: nobody may raise.", hand=rules.last_hand)
    if event.kind in (*brazil.CALLS, "quiero", "no-quiero"):
        return N_("{name}: “{words}”", name=name, words=spoken(event.kind, rules))
    return None


def note(view: View) -> Message | None:
    rules, turned, dealt = RULE_SETS[view.setup.rules], turned_in(view), dealt_to(view)
    if turned and turned not in view.setup.pack:
        return None
    if isinstance(rules, BrazilianRules):
        return N_("Manilhas, strongest first: {cards}", cards=brazil.manilhas(turned))
    if len(view.hand) < 2 or len(dealt) != 3 or {*dealt} - {*brazil.worths_under(rules, turned)}:
        return None
    value = hand_value(dealt, rules, turned, with_flor=not view.setup.options["no_flor"])
    return N_("Your hand: {value}", value=value.headline())
