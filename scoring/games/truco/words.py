"""What is said at a Truco table. The calls keep their own names in every language."""

from __future__ import annotations

from collections.abc import Sequence

from handscan.scoring.games.truco import bets, brazil, spots
from handscan.scoring.games.truco.calls import in_sentence, spoken
from handscan.scoring.games.truco.rules import MUESTRA, RULE_SETS, VIRA, BrazilianRules
from handscan.scoring.games.truco.seen import dealt_to, seen_in, turned_in
from handscan.scoring.games.truco.signs import signs_under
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
        case "signs", str(names):
            known = {name: sign for rules in RULE_SETS for name, sign in signs_under(rules).items()}
            said = (known[name].meaning for name in names.split() if name in known)
            return N_("signs {signs}", signs=listed(said))
        case "opinion", _:
            return N_("asks you")
    return None


def move(move: Move, view: View) -> Message | None:
    match move.kind:
        case "play":
            return N_("Play {card}", card=move.cards)
        case "face-down":
            return N_("Play {card} face down", card=move.cards)
        case "mazo" if view.seat is not None:
            if points := _cost_of_folding(view):
                return N_("Fold (gives {points})", points=points)
            return N_("Fold (your partner plays on)")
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
        case "consult" if event.seat is not None and len(names) == 4:
            return N_(
                "{name} leaves the answer to {partner}.", name=name, partner=names[event.seat ^ 2]
            )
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
    notes = [each for each in (_opinion(view), _own_hand(view), _gestures(view)) if each]
    return listed(notes, " · ") if notes else None


def _opinion(view: View) -> Message | None:
    for fact in view.facts:
        if fact.name == "opinion" and fact.seat != view.seat:
            answer = in_sentence(str(fact.value), RULE_SETS[view.setup.rules])
            return N_("Your partner's advice: {answer}", answer=answer)
    return None


def _gestures(view: View) -> Message | None:
    """Until its first card, a seat is shown how its partner's signs are made."""
    table = signs_under(view.setup.rules)
    names = (name for f in view.facts if f.name == "signs" for name in str(f.value).split())
    gestures = [table[name].gesture for name in names if name in table]
    if not gestures or len(view.hand) < 3:
        return None
    return N_("Señas: {gestures}", gestures=listed(gestures))


def _cost_of_folding(view: View) -> int:
    """The points that the rivals get at once."""
    try:
        seen = seen_in(view)
    except (KeyError, IndexError):  # a view that no referee made
        return 0
    declined = bets.settle(seen.chain.calls, False, (0, 0), 1).points if seen.chain else 0
    spot = seen.spot
    points = seen.rules.stakes[spot[spots.RAISES] - seen.faces_truco]
    if not seen.may_raise:
        points = seen.rules.stakes[max(seen.needs) > points]
    if seen.partner is None:
        return points + declined + seen.envido_is_open
    if "play" in seen.may:  # the trick may end without its card, and the hand with it
        seen.folded.add(seen.seat)
        spots.lay(spot, 0)
        while spot[spots.LAID] and spots.to_play(spot) in seen.folded:
            spots.lay(spot, 0)
        return points if spot[spots.WINNER] == 1 - seen.side else 0
    return declined if seen.flores and seen.partner not in seen.flores else 0


def _own_hand(view: View) -> Message | None:
    rules, turned, dealt = RULE_SETS[view.setup.rules], turned_in(view), dealt_to(view)
    if turned and turned not in view.setup.pack:
        return None
    if isinstance(rules, BrazilianRules):
        return N_("Manilhas, strongest first: {cards}", cards=brazil.manilhas(turned))
    if len(view.hand) < 2 or len(dealt) != 3 or {*dealt} - {*brazil.worths_under(rules, turned)}:
        return None
    value = hand_value(dealt, rules, turned, with_flor=not view.setup.options["no_flor"])
    return N_("Your hand: {value}", value=value.headline())
