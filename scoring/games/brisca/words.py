"""What is said at a Brisca table."""

from __future__ import annotations

from collections.abc import Sequence

from handscan.scoring.cards import FAMILIES, Family
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Event, Fact, Move, View, Zone

N_ = Messages("play")

_SUITS = FAMILIES[Family.SPANISH].suits


def zone(zone: Zone) -> Message | None:
    return {"trump": N_("Trump"), "trick": N_("Trick"), "pile": N_("Captured")}.get(zone.name)


def fact(fact: Fact) -> Message | None:
    match fact.name, fact.value:
        case "trump", str(suit) if suit in _SUITS:
            return N_("Trump: {suit}", suit=_SUITS[suit])
        case "points", int(points):
            return N_.plural("{n} point", "{n} points", points)
        case "score", int(deals):
            return N_.plural("{n} deal won", "{n} deals won", deals)
        case "target", int(deals):
            return N_.plural("First to {n} deal", "First to {n} deals", deals)
        case "pair", number:
            return N_("Pair {number}", number=number)
    return None


def move(move: Move, view: View) -> Message | None:
    return N_("Play {card}", card=move.cards) if move.kind == "play" else None


def event(event: Event, names: Sequence[str], view: View) -> Message | None:
    match event.kind, event.seat:
        case "trump", None:
            return N_("{card} is turned up, and sets the trump.", card=event.cards)
        case "play", int(seat):
            return N_("{name} plays {card}.", name=names[seat], card=event.cards)
        case "trick", int(seat):
            return N_("{name} takes the trick: +{points}.", name=names[seat], points=event.value)
        case "deal-won", int(side):
            name = " + ".join(names[side::2])
            return N_("{name}: the deal, with {points} points.", name=name, points=event.value)
        case "deal-won", None:
            return N_("60 points each: nobody wins the deal.")
    return None


def note(view: View) -> Message | None:
    return N_("Strongest first: 1 (11 points), 3 (10), 12 (4), 11 (3), 10 (2), then 7 to 2.")
