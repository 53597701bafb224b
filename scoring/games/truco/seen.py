"""What one player knows of a hand of Truco: from a seat's view, or from what advice is told."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from handscan.scoring.cards import Card
from handscan.scoring.games.truco import bets, brazil, spots
from handscan.scoring.games.truco.rules import RULE_SETS, Rules, Worth
from handscan.scoring.games.truco.tantos import MANO, MANO_LATE, PIE, QUIET, Chain
from handscan.scoring.games.truco.values import TrucoValue, hand_value

if TYPE_CHECKING:
    from handscan.scoring.play import View


class Turn(NamedTuple):
    """A rival's decision about the tricks. For a card, `choice` is its strength."""

    spot: spots.Spot
    decision: int
    choice: int


@dataclass(kw_only=True)
class Seen:
    """Seats count from the mano. Make one at the deal, and tell it what it `hears`."""

    rules: Rules
    players: int
    seat: int
    needs: tuple[int, int]
    """The points that the mano's side and the pie's still need."""
    dealt: tuple[Card, ...]
    turned: Card | None
    with_flor: bool
    may: frozenset[str] = frozenset()
    """The kinds of move that are legal now."""
    hands: dict[int, list[Card]] = field(default_factory=dict)
    """The unplayed cards that it sees, strongest first: its own, and at times its partner's."""
    played: dict[int, list[Card | None]] = field(default_factory=dict)
    """None is a card face down."""
    folded: set[int] = field(default_factory=set)
    sung: dict[int, int] = field(default_factory=dict)
    """The envidos that were sung."""
    flores: set[int] = field(default_factory=set)
    chain: Chain | None = None
    """The calls of the envido or flor that is still to be settled."""
    faces_truco: bool = False
    reckless: bool = False
    """Whether the rivals have lately raised at every chance."""
    signs: tuple[str, ...] | None = None
    """Those that its partner gives, at a table that has them."""
    turns: list[Turn] = field(default_factory=list)
    tantos_turns: dict[Chain, str] = field(default_factory=dict)
    """What the rivals chose about the envido or flor."""
    had_tantos: bool = False
    spot: spots.Spot = field(init=False)

    def __post_init__(self) -> None:
        self.spot = _first_spot(self.rules.name, self.players, self.turned).copy()
        if not self.may_raise:
            self.spot[spots.RIGHT] = spots.NEITHER

    @cached_property
    def worths(self) -> dict[Card, Worth]:
        return brazil.worths_under(self.rules, self.turned)

    @cached_property
    def value(self) -> TrucoValue:
        return hand_value(self.dealt, self.rules, self.turned, with_flor=self.with_flor)

    @property
    def side(self) -> int:
        return self.seat % 2

    @property
    def partner(self) -> int | None:
        """None between two players, and once the partner has folded."""
        return None if self.players == 2 or self.seat ^ 2 in self.folded else self.seat ^ 2

    @property
    def envido_is_open(self) -> bool:
        is_late = self.spot[spots.TRICK] or self.spot[spots.RAISES] > self.faces_truco
        return not (self.rules.last_hand or self.had_tantos or is_late)

    @property
    def may_raise(self) -> bool:
        """False at a last hand of Brazilian Truco."""
        return not self.rules.last_hand or min(self.needs) > self.rules.stakes[0]

    @property
    def chooses(self) -> bool:
        """Whether it is asked to play a last hand or give it up."""
        return not self.may_raise and "quiero" in self.may

    @property
    def next_raise(self) -> str | None:
        return next((call for call in self.rules.raises if call in self.may), None)

    def opening(self, seat: int) -> int:
        return PIE if seat % 2 else MANO_LATE if seat in self.played else MANO

    def unseen(self) -> list[Worth]:
        """The cards that the others may hold, weakest first."""
        known = set[Card | None]().union(*self.hands.values(), *self.played.values())
        return [
            worth for worth in _by_strength(self.rules.name, self.turned) if worth.card not in known
        ]

    def holds(self, seat: int, cards: tuple[Card, ...]) -> None:
        self.hands[seat] = sorted(cards, key=lambda card: -self.worths[card].strength)
        strengths = [self.worths[card].strength for card in self.hands[seat]]
        at = spots.HANDS + 3 * seat
        self.spot[at : at + 3] = [*strengths, 0, 0, 0][:3]

    def hears(self, kind: str, seat: int, card: Card | None = None, value: int = 0) -> None:
        spot = self.spot
        if seat % 2 != self.side:
            self._note(kind, seat, card)
        self.had_tantos |= kind in (*bets.ENVIDO_CALLS, "flor")
        if kind in ("play", "face-down"):
            self.skip_to(seat)
            spots.lay(spot, self.worths[card].strength if card and kind == "play" else 0)
            self.played.setdefault(seat, []).append(card)
        elif kind == "trick":
            while spot[spots.LAID]:
                spots.lay(spot, 0)
        elif kind == "mazo":
            self.folded.add(seat)
        elif kind in self.rules.raises:
            spot[spots.RAISES] += 1
            spot[spots.FRESH] |= self.faces_truco
            spot[spots.RIGHT], self.faces_truco = 1 - seat % 2, True
        elif kind == "quiero" and not self.chain and self.faces_truco:
            spot[spots.FRESH], self.faces_truco = 1, False
        elif kind == "flor":
            self.chain = self.chain if self.flores else Chain(seat % 2, (kind,))
            self.flores.add(seat)
        elif kind in bets.CALLS:
            self.chain = (self.chain or Chain(self.opening(seat))).then(kind)
        elif kind == "sing" and not self.flores:
            self.sung[seat] = value
        elif kind in ("envido-won", "flor-won"):
            self.chain = None

    def _note(self, kind: str, seat: int, card: Card | None) -> None:
        """Keep what a rival chose, which tells of their cards."""
        spot, raises = self.spot, self.rules.raises
        if kind in bets.CALLS and kind != "flor" and kind not in raises:
            self.tantos_turns[self.chain or Chain(self.opening(seat))] = kind
        elif self.chain and kind in ("quiero", "no-quiero"):
            self.tantos_turns[self.chain] = kind
        elif kind in ("play", "face-down", "quiero", *raises):
            if self.envido_is_open:
                self.tantos_turns[Chain(self.opening(seat))] = QUIET
            may_call = spot[spots.RIGHT] in (spots.BOTH, seat % 2) and raises[spot[spots.RAISES] :]
            if self.faces_truco:
                self.turns.append(Turn(spot.copy(), spots.ANSWER, 2 * (kind in raises)))
            elif may_call:
                self.turns.append(Turn(spot.copy(), spots.CALL, kind in raises))
            if card and kind == "play":
                self.turns.append(Turn(spot.copy(), spots.CARD, self.worths[card].strength))

    def skip_to(self, seat: int) -> None:
        """Those who folded play nothing."""
        while (skipped := spots.to_play(self.spot)) != seat and skipped in self.folded:
            spots.lay(self.spot, 0)


def seen_in(view: View) -> Seen:
    """A view has the events of the whole hand."""
    assert view.seat is not None
    players, options = view.setup.players, view.setup.options
    mano = (view.round - 1) % players
    scores = {fact.seat: int(fact.value) for fact in view.facts if fact.name == "score"}
    target = int(options["target"])
    seen = Seen(
        rules=RULE_SETS[view.setup.rules],
        players=players,
        seat=(view.seat - mano) % players,
        needs=(target - scores[mano], target - scores[(mano + 1) % players]),
        dealt=dealt_to(view),
        turned=turned_in(view),
        with_flor=not options["no_flor"],
        may=frozenset(move.kind for move in view.moves),
        reckless=_raise_at_every_chance(view),
        signs=next((tuple(str(f.value).split()) for f in view.facts if f.name == "signs"), None),
    )
    for event in view.events:
        if event.round == view.round:
            seat = ((event.seat or 0) - mano) % players
            seen.hears(event.kind, seat, next(iter(event.cards), None), event.value or 0)
    if "play" in seen.may:
        seen.skip_to(seen.seat)
    for zone in view.zones:
        if zone.name == "hand" and zone.seat is not None and not zone.hidden:
            seen.holds((zone.seat - mano) % players, zone.cards)
    return seen


def _raise_at_every_chance(view: View) -> bool:
    """Whether the rivals called in earlier hands, and have not once held back or given way."""
    rules, calls, last, raises, tantos = RULE_SETS[view.setup.rules], 0, None, None, False
    for event in view.events:
        kind, rival = event.kind, (event.seat or 0) % 2 != (view.seat or 0) % 2
        if kind == "deal":
            last, raises, tantos = None, 0, False
        elif raises is None:  # the beginning of this hand is forgotten
            continue
        elif kind in rules.raises:
            last, raises, calls = rival, raises + 1, calls + (rival and event.round < view.round)
        elif kind in bets.CALLS:
            tantos, calls = True, calls + (rival and event.round < view.round)
        elif kind in ("envido-won", "flor-won"):
            tantos = False
        elif rival and kind in ("no-quiero", "mazo"):
            return False
        elif rival and kind in ("play", "face-down", "quiero"):
            could_raise = not tantos and not last and raises < len(rules.raises)
            if could_raise:
                return False
    return calls >= 2


def dealt_to(view: View) -> tuple[Card, ...]:
    """The seat's cards of this hand, played or not."""
    own = (e for e in view.events if (e.round, e.seat) == (view.round, view.seat))
    return (*view.hand, *(c for e in own if e.kind in ("play", "face-down") for c in e.cards))


def turned_in(view: View) -> Card | None:
    return next(iter(view.cards("muestra") + view.cards("vira")), None)


@cache
def _by_strength(rules: str, turned: Card | None) -> list[Worth]:
    table = brazil.worths_under(RULE_SETS[rules], turned)
    return sorted(table.values(), key=lambda worth: worth.strength)


@cache
def _first_spot(rules: str, players: int, turned: Card | None) -> spots.Spot:
    table = brazil.worths_under(RULE_SETS[rules], turned)
    return spots.new_spot(players, (worth.strength for worth in table.values()))
