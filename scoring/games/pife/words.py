"""What is said at a Pife table."""

from __future__ import annotations

from collections.abc import Sequence

from handscan.scoring.cards import Card, Family, full_deck
from handscan.scoring.games.pife.melds import best_partitions, melded_count
from handscan.scoring.games.pife.rules import VIRA, wild_card
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.play import Event, Fact, Move, View, Zone

N_ = Messages("play")

_CARDS = {str(card): card for card in full_deck(Family.FRENCH)}


def zone(zone: Zone) -> Message | None:
    return {"discards": N_("Discards"), "vira": VIRA.label, "meld": N_("Meld")}.get(zone.name)


def fact(fact: Fact) -> Message | None:
    match fact.name, fact.value:
        case "lives", int(lives):
            return N_.plural("{n} life", "{n} lives", lives)
        case "wild", str(code) if code in _CARDS:
            return N_("{card} is wild", card=_CARDS[code])
    return None


def move(move: Move, view: View) -> Message | None:
    match move.kind:
        case "draw":
            return N_("Draw from the stock")
        case "take":
            return N_("Take {card}", card=move.cards)
        case "discard":
            return N_("Discard {card}", card=move.cards)
        case "go-out":
            return N_("Go out with {number}", number=melded_count(view.hand, _wild(view)))
        case "claim":
            number = melded_count(view.hand + move.cards, _wild(view))
            return N_("Claim {card} and go out with {number}", card=move.cards, number=number)
        case "decline":
            return N_("Let it go")
    return None


def event(event: Event, names: Sequence[str], view: View) -> Message | None:
    name = "" if event.seat is None else names[event.seat]
    match event.kind:
        case "draw" if event.cards:
            return N_("{name} draws {card}.", name=name, card=event.cards)
        case "draw":
            return N_("{name} draws a card.", name=name)
        case "take":
            return N_("{name} takes {card} from the discards.", name=name, card=event.cards)
        case "claim":
            return N_("{name} claims {card}.", name=name, card=event.cards)
        case "discard":
            return N_("{name} discards {card}.", name=name, card=event.cards)
        case "refill":
            return N_("The discards are shuffled into a new stock.")
        case "go-out":
            return N_("{name} goes out with {number}!", name=name, number=event.value)
        case "meld":
            return N_("{name} lays down {cards}.", name=name, cards=event.cards)
        case "lives" if event.value:
            return N_.plural(
                "{name} has {n} life left.", "{name} has {n} lives left.", event.value, name=name
            )
        case "lives":
            return N_("{name} has no lives left, and is out.", name=name)
    return None


def note(view: View) -> Message | None:
    melds, leftover = best_partitions(view.hand, _wild(view))[0]
    if not melds:
        return None
    if not leftover:
        return N_("Your melds: {melds}.", melds=listed(melds, " | "))
    return N_("Your melds: {melds}. Loose: {cards}.", melds=listed(melds, " | "), cards=leftover)


def _wild(view: View) -> Card | None:
    return wild_card(next(iter(view.cards("vira")), None))
