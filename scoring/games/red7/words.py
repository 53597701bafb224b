"""What is said at a Red7 table."""

from __future__ import annotations

from collections.abc import Sequence

from handscan.scoring.games.red7.referee import parts, rule_of
from handscan.scoring.games.red7.rules import PALETTES, RULE_NAMES
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.play import Event, Fact, Move, View, Zone

N_ = Messages("play")


def zone(zone: Zone) -> Message | None:
    return {"canvas": N_("Canvas"), "palette": PALETTES.label, "scored": N_("Won")}.get(zone.name)


def fact(fact: Fact) -> Message | None:
    match fact.name, fact.value:
        case "rule", str(rule) if rule in RULE_NAMES:
            return N_("Rule: {rule}", rule=RULE_NAMES[rule])
        case "leading", _:
            return N_("leads")
    return None


def move(move: Move, view: View) -> Message | None:
    played, discarded = parts(move)
    match move.kind:
        case "play":
            return N_("Play {card}", card=played)
        case "discard":
            return N_("Discard {card}", card=discarded)
        case "play-discard":
            return N_("Play {card}, discard {other}", card=played, other=discarded)
        case "give-up" if len(view.moves) == 1:
            return N_("Drop out: no move would make you lead")
        case "give-up":
            return N_("Give up")
    return None


def event(event: Event, names: Sequence[str], view: View) -> Message | None:
    name, cards = "" if event.seat is None else names[event.seat], event.cards
    rule = RULE_NAMES[rule_of(cards)]
    match event.kind:
        case "play":
            return N_("{name} plays {card}.", name=name, card=cards)
        case "discard":
            return N_(
                "{name} discards {card}: the rule is {rule}.", name=name, card=cards, rule=rule
            )
        case "play-discard":
            return N_(
                "{name} plays {card} and discards {other}: the rule is {rule}.",
                name=name,
                card=cards[:1],
                other=cards[1:],
                rule=rule,
            )
        case "draw" if cards:
            return N_("{name} draws {card}.", name=name, card=cards)
        case "draw":
            return N_("{name} draws a card.", name=name)
        case "give-up":
            return N_("{name} is out.", name=name)
        case "no-cards":
            return N_("{name} has no cards left, and is out.", name=name)
        case "emptied":
            return N_("{name} has no cards left.", name=name)
        case "round-won":
            return N_(
                "{name} wins the round with {cards}: +{points}.",
                name=name,
                cards=cards,
                points=event.value,
            )
        case "too-few":
            return N_("Too few cards are left for another deal.")
    return None


def note(view: View) -> Message | None:
    colours = {card.suit for move in view.moves for card in parts(move)[1]}
    rules = [name for colour, name in RULE_NAMES.items() if colour in colours]
    return N_("A discard sets the rule: {rules}.", rules=listed(rules)) if rules else None
