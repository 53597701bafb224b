"""What is said at an Escova table."""

from __future__ import annotations

from collections.abc import Sequence

from handscan.scoring.games.escova.referee import sides
from handscan.scoring.games.escova.rules import RULE_SETS, count
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.options import TABLE
from handscan.scoring.play import Event, Fact, Move, View, Zone

N_ = Messages("play")

_CATEGORIES = {
    "best-cards": N_("Most cards"),
    "best-coins": N_("Most coins"),
    "best-seven": N_("Seven of coins"),
    "best-setenta": N_("Setenta"),
    "best-sevens": N_("Most sevens"),
    "sweeps": N_("Sweeps"),
}


def zone(zone: Zone) -> Message | None:
    return {"table": TABLE.label, "pile": N_("Captured")}.get(zone.name)


def fact(fact: Fact) -> Message | None:
    match fact.name, fact.value:
        case "sweeps", int(sweeps):
            return N_.plural("{n} sweep", "{n} sweeps", sweeps)
        case "pair", number:
            return N_("Pair {number}", number=number)
    return None


def move(move: Move, view: View) -> Message | None:
    card, taken = move.cards[:1], move.cards[1:]
    match move.kind:
        case "discard":
            return N_("Discard {card}", card=card)
        case "capture" if len(taken) == len(view.cards("table")) and _sweep_counts(view):
            return N_("{card} takes {cards}: a sweep", card=card, cards=taken)
        case "capture":
            return N_("{card} takes {cards}", card=card, cards=taken)
    return None


def event(event: Event, names: Sequence[str], view: View) -> Message | None:
    name = "" if event.seat is None else names[event.seat]
    side = "" if event.seat is None else " + ".join(names[event.seat :: sides(view.setup)])
    cards, number = event.cards, event.value or 0
    match event.kind:
        case "discard":
            return N_("{name} discards {card}.", name=name, card=cards)
        case "capture" if number:
            return N_(
                "{name} takes {cards} with {card}: a sweep!",
                name=name,
                card=cards[:1],
                cards=cards[1:],
            )
        case "capture":
            return N_(
                "{name} takes {cards} with {card}.", name=name, card=cards[:1], cards=cards[1:]
            )
        case "refill":
            return N_("Three more cards each.")
        case "opening":
            return N_.plural(
                "{name}, the dealer, takes the table, {cards}, as {n} sweep.",
                "{name}, the dealer, takes the table, {cards}, as {n} sweeps.",
                number,
                name=name,
                cards=cards,
            )
        case "leftovers":
            return N_("{name} captured last, and gets {cards}.", name=name, cards=cards)
        case "standing":
            return N_.plural(
                "{name}: {n} point in all.", "{name}: {n} points in all.", number, name=side
            )
    if event.kind not in _CATEGORIES:
        return None
    label = _category(event.kind, view)
    if event.seat is None:
        return N_("{category}: nobody.", category=label)
    return N_("{category}: {name}, +{points}.", points=number, name=side, category=label)


def note(view: View) -> Message | None:
    pictures = {count(c): str(c)[:-1] for c in view.setup.pack if count(c) != c.rank}
    counts = listed(
        N_("{rank} counts {points}", rank=rank, points=points)
        for points, rank in sorted(pictures.items())
    )
    if RULE_SETS[view.setup.rules].matches_count:
        return N_(
            "A card takes one of its own count, or else cards that add to it; {counts}.",
            counts=counts,
        )
    return N_("Cards must add to 15; {counts}.", counts=counts)


def _sweep_counts(view: View) -> bool:
    unplayed = sum(zone.size for zone in view.zones if zone.name in ("hand", "stock"))
    return unplayed > 1 or RULE_SETS[view.setup.rules].last_sweep_counts


def _category(kind: str, view: View) -> Message:
    word = dict(RULE_SETS[view.setup.rules].own_words).get(kind.removeprefix("best-"))
    return listed([word.title()]) if word else _CATEGORIES[kind]
