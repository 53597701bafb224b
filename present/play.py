"""A seat's view of a match, put into words."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from handscan.present.cards import card_tag
from handscan.present.language import translate, using_language
from handscan.scoring.cards import Card
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Event, Fact, View, Zone
from handscan.scoring.play.parts import play_of

N_ = Messages("play")


@dataclass(frozen=True, slots=True)
class Narration:
    """Plain text for a view. `zones`, `facts`, `moves` and `events` run parallel to the view's.

    `note` is a reminder that helps with this hand, or empty.
    """

    title: str
    status: str
    note: str
    zones: tuple[str, ...]
    facts: tuple[str, ...]
    moves: tuple[str, ...]
    events: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return {k: list(v) if isinstance(v, tuple) else v for k, v in asdict(self).items()}


def default_names(
    players: int, bots: Collection[int] = (), language: str | None = None
) -> tuple[str, ...]:
    """A name for each seat, of which `bots` are played by the computer."""
    return tuple(
        translate(
            N_("Computer {number}", number=seat + 1)
            if seat in bots
            else N_("Player {number}", number=seat + 1),
            language,
        )
        for seat in range(players)
    )


def narrate(
    view: View,
    names: Sequence[str],
    language: str | None = None,
    *,
    show_card: Callable[[Card], str] = card_tag,
) -> Narration:
    """Describe a view, with one of `names` for each seat and `show_card` writing the cards."""
    words = play_of(view.setup.game).words

    def say(message: Message | None, otherwise: str = "") -> str:
        if message is None:  # such as a word that a later release's server sent
            return otherwise
        with using_language(language):
            return translate(message, show_card=show_card)

    return Narration(
        title=say(N_("{game}, round {number}", game=view.setup.heading, number=view.round)),
        status=say(_status(view, names)),
        note=say(words.note(view)),
        zones=tuple(say(words.zone(z) or _zone(z), z.name) for z in view.zones),
        facts=tuple(say(words.fact(f) or _fact(f), f"{f.name}: {f.value}") for f in view.facts),
        moves=tuple(say(words.move(move, view), move.kind) for move in view.moves),
        events=tuple(
            say(words.event(event, names, view) or _event(event, names), event.kind)
            for event in view.events
        ),
    )


def _status(view: View, names: Sequence[str]) -> Message:
    if view.turn is None and not view.winners:
        return N_("Round {number} is over.", number=view.round)
    if view.turn is None:
        winners = ", ".join(names[seat] for seat in view.winners)
        return N_.plural("{names} wins.", "{names} win.", len(view.winners), names=winners)
    if view.turn == view.seat:
        return N_("Your turn, {name}.", name=names[view.turn])
    return N_("Waiting for {name}.", name=names[view.turn])


def _zone(zone: Zone) -> Message | None:
    return {"hand": N_("Hand"), "stock": N_("Stock")}.get(zone.name)


def _fact(fact: Fact) -> Message | None:
    match fact.name, fact.value:
        case "score", int(points):
            return N_.plural("{n} point", "{n} points", points)
        case "target", points:
            return N_("Playing to {points}", points=points)
    return None


def _event(event: Event, names: Sequence[str]) -> Message | None:
    if event.kind == "deal" and event.seat is not None:
        name = names[event.seat]
        return N_("Round {number} is dealt. {name} starts.", number=event.round, name=name)
    return None
