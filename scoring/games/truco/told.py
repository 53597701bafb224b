"""What a player tells in order to be advised, put back into the order in which it happened."""

from __future__ import annotations

from collections.abc import Sequence

from handscan.scoring.cards import Card
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields, Record
from handscan.scoring.games.truco import bets, brazil, spots
from handscan.scoring.games.truco.asking import MOST_SUNG
from handscan.scoring.games.truco.calls import Called, read_calls, understood
from handscan.scoring.games.truco.deals import Deals
from handscan.scoring.games.truco.decisions import decisions
from handscan.scoring.games.truco.rules import Rules
from handscan.scoring.games.truco.seen import Seen
from handscan.scoring.games.truco.strategy import shipped
from handscan.scoring.games.truco.values import TrucoValue
from handscan.scoring.messages import Messages

N_ = Messages("truco")

_MANOS = ("me", "rival")


def with_played(
    hand: Sequence[Card], rules: Rules, turned: Card | None, fields: Fields
) -> tuple[Card, ...]:
    """The cards still held, and the player's own among those played."""
    played, seat = _played(rules, turned, fields), _seat(fields)
    seats = _seats(played, rules, turned)
    own = (card for card, who in zip(played, seats, strict=False) if who == seat)
    dealt = tuple(dict.fromkeys((*hand, *own)))
    if len(dealt) != 3:
        message = N_(
            "Your hand and the cards that you played make {count}, not 3.", count=len(dealt)
        )
        raise Refusal(Cause.CARD_COUNT, message)
    return dealt


def position(value: TrucoValue, turned: Card | None, fields: Fields) -> tuple[Seen, Card | None]:
    """What the player has seen, and the card that they are supposed to have led, if any."""
    rules, seat = value.rules, _seat(fields)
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
    played, assumed = _played(rules, turned, fields), None
    if not rules.last_hand and fields.has("sung"):
        seen.sung[1 - seat] = _number(fields, "sung", range(MOST_SUNG + 1), 0)
    openers = _openers(called, seat)
    if not played and not seat and called.truco and openers[1] and not called.tantos_wait:
        seen.may = frozenset(["play"])
        leads = next(decisions(seen, shipped())).mix
        assumed = Card.from_code(max(leads, key=leads.__getitem__), fields.family)
        played = (assumed,)
    _check(seen, called, played, openers)
    _tell(seen, called, played, openers)
    seen.holds(seat, tuple(card for card in value.hand if card not in played))
    if not Deals(seen).likely:
        message = N_("No hand with the rival's cards has the envido or flor that they sang.")
        raise Refusal(Cause.BAD_INPUT, message)
    seen.may = frozenset(_moves(seen, called))
    return seen, assumed


def truco_moves(seen: Seen) -> set[str]:
    """The kinds of move that the player has once no envido or flor waits."""
    raises = seen.spot[spots.RAISES]
    has_right = seen.spot[spots.RIGHT] in (spots.BOTH, seen.side)
    calls = seen.rules.raises[raises : raises + 1] if has_right else ()
    if seen.faces_truco:
        return {"quiero", "no-quiero", *calls} if has_right else set()
    return {"play", *calls} if spots.to_play(seen.spot) == seen.seat else set()


def _seat(fields: Fields) -> int:
    if not fields.has("mano"):
        raise Refusal(Cause.BAD_INPUT, N_("For advice, say who is mano: me or rival."))
    who = Record("mano", {"mano": understood(fields.text("mano"))})
    return _MANOS.index(who.choice("mano", _MANOS))


def _number(fields: Fields, name: str, allowed: Sequence[int], default: int) -> int:
    """A menu gives its number as text."""
    given = fields.value(name) if fields.has(name) else default
    if isinstance(given, str) and given.isascii() and given.isdigit() and len(given) < 10:
        given = int(given)
    return Record(name, {name: given}).number(name, allowed)


def _played(rules: Rules, turned: Card | None, fields: Fields) -> tuple[Card, ...]:
    def taken(name: str, sizes: Sequence[int] | None = None) -> tuple[Card, ...]:
        # From a pack of their own, since the player's are in the hand too.
        pack = Fields({}, rules, fields.family)
        pack.take([turned] if turned else [])
        return pack.take(fields.value(name), sizes, N_("The card led")) if fields.has(name) else ()

    led, played = taken("led", (1,)), taken("played")
    if led and played[:1] not in ((), led):
        message = N_("The cards played begin with the card led, {card}.", card=led[0])
        raise Refusal(Cause.BAD_INPUT, message)
    return played or led


def _seats(played: Sequence[Card], rules: Rules, turned: Card | None) -> list[int]:
    """Who played each card, and last who is to play."""
    spot, seats = spots.new_spot(2, ()), [0]
    for card in played:
        spots.advance(spot, brazil.worths_under(rules, turned)[card].strength)
        if spot[spots.WINNER] != spots.UNDECIDED:
            raise Refusal(Cause.ILLEGAL_MOVE, N_("The hand is over after {card}.", card=card))
        seats.append(spots.to_play(spot))
    return seats


def _openers(called: Called, seat: int) -> tuple[int, int]:
    """The seats that opened the envido or flor, and the truco. A last call is the rival's."""
    tantos, truco = (
        (seat + len(calls)) % 2 if is_mine is None else seat ^ (not is_mine)
        for calls, is_mine in zip((called.tantos, called.truco), called.opened, strict=True)
    )
    if called.truco_first and called.tantos[0] != "flor":  # the envido answered the truco
        by_tantos = called.opened[1] is None and (
            called.tantos_wait or called.opened[0] is not None
        )
        return (tantos, 1 - tantos) if by_tantos else (1 - truco, truco)
    return tantos, truco


def _check(seen: Seen, called: Called, played: Sequence[Card], openers: tuple[int, int]) -> None:
    for card, seat in zip(played, _seats(played, seen.rules, seen.turned), strict=False):
        if seat == seen.seat and card not in seen.dealt:
            message = N_("{card} came on your turn, but is not one of your three.", card=card)
            raise Refusal(Cause.BAD_INPUT, message)
        if seat != seen.seat and card in seen.dealt:
            message = N_("{card} came on the rival's turn, but is in your hand.", card=card)
            raise Refusal(Cause.DUPLICATE_CARD, message)
    tantos, problem = called.tantos, None
    if called.truco and not seen.may_raise:
        problem = N_("Nobody may raise at a last hand.")
    elif called.plays_last_hand and seen.may_raise:
        problem = N_("There is no call to answer.")
    elif "flor" in tantos and not seen.with_flor:
        problem = N_("The table plays without flor.")
    elif "flor" in tantos and (tantos[1:] or openers[0] == seen.seat) and not seen.value.flor:
        problem = N_("{call} takes a flor, and your hand has none.", call=tantos[-1])
    elif called.tantos_wait and tantos != ("flor",) and played[1:]:
        problem = N_("{call} was answered in the first trick; give the answer.", call=tantos[-1])
    if problem:
        raise Refusal(Cause.ILLEGAL_MOVE, problem)


def _tell(seen: Seen, called: Called, played: Sequence[Card], openers: tuple[int, int]) -> None:
    """Nobody said when each bet came. It is put on its caller's latest turn that could have it."""
    seats = _seats(played, seen.rules, seen.turned)
    ends = (*called.accepted, *([len(called.truco)] if called.truco_waits else ()))
    said: list[list[tuple[str, int]]] = [[] for _turn in seats]
    latest = len(played)
    for start, end in reversed(list(zip((0, *ends), ends, strict=False))):
        calls = [(called.truco[n], (openers[1] + n) % 2) for n in range(start, end)]
        latest = min(latest, 1) if called.truco_first and not start else latest
        latest = max((n for n in range(latest + 1) if seats[n] == calls[0][1]), default=0)
        answer = [("quiero", 1 - calls[-1][1])] if end in called.accepted else []
        said[latest][:0] = [*calls, *answer]

    tantos = [(call, (openers[0] + n) % 2) for n, call in enumerate(called.tantos)]
    if tantos and called.tantos_answer:
        tantos.append((called.tantos_answer, 1 - tantos[-1][1]))
    unopposed = called.tantos == ("flor",) and (
        openers[0] == seen.seat or len(played) > seen.seat or not seen.value.flor
    )
    if tantos and (unopposed or not called.tantos_wait):
        tantos.append(("envido-won", seen.seat))
    if called.truco_first:
        said[latest][1:1] = tantos
    else:
        said[min(openers[0], latest)][:0] = tantos
    for turn, seat in enumerate(seats):
        for kind, speaker in said[turn]:
            seen.hears(kind, speaker)
        if turn < len(played):
            seen.hears("play", seat, played[turn])


def _moves(seen: Seen, called: Called) -> set[str]:
    unplayed = seen.seat not in seen.played
    if seen.chain:
        moves = set(seen.chain.choices) if seen.chain.side == seen.side else set()
    elif not seen.may_raise and seen.needs[seen.side] < max(seen.needs) and not seen.played:
        chooses = max(seen.needs) > seen.rules.stakes[0] and not called.plays_last_hand
        moves = {"quiero", "no-quiero"} if chooses else truco_moves(seen)
    else:
        moves = truco_moves(seen)
        is_open = seen.envido_is_open and not seen.sung and seen.value.envido is not None
        if is_open and (moves if seen.faces_truco else unplayed):
            moves.update(bets.ENVIDO_CALLS)
    tantos = called.tantos
    silent = not tantos or (called.tantos_wait and tantos[0] != "flor" and not tantos[1:])
    if not seen.rules.last_hand and seen.value.flor and unplayed and silent:
        moves.add("flor")
    return moves
