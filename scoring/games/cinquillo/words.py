"""What is said at a Cinquillo table."""

from __future__ import annotations

from collections.abc import Sequence

from handscan.scoring.games.cinquillo.rules import ACE_OF_COINS
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Event, Fact, Move, View, Zone

N_ = Messages("play")

_ROWS = {"oros": N_("Coins"), "copas": N_("Cups"), "espadas": N_("Swords"), "bastos": N_("Batons")}


def zone(zone: Zone) -> Message | None:
    return _ROWS.get(zone.name)


def fact(fact: Fact) -> Message | None:
    match fact.name:
        case "pot":
            return N_("Laying {card} earns {points}", card=ACE_OF_COINS, points=fact.value)
        case "last-round":
            return N_("Last round")
    return None


def move(move: Move, view: View) -> Message | None:
    return {"lay": N_("Lay {card}", card=move.cards), "pass": N_("Pass")}.get(move.kind)


def event(event: Event, names: Sequence[str], view: View) -> Message | None:
    name = "" if event.seat is None else names[event.seat]
    match event.kind, event.value:
        case "lay", None:
            return N_("{name} lays {card}.", name=name, card=event.cards)
        case "pass", None:
            return N_("{name} passes.", name=name)
        case "ace", points:
            return N_(
                "{name} takes the pot: +{points}. This round is the last.", name=name, points=points
            )
        case "went-out", None:
            return N_("{name} has no cards left.", name=name)
        case "went-out", points:
            return N_("{name} has no cards left: +{points}.", name=name, points=points)
    return None


def note(view: View) -> Message | None:
    return None
