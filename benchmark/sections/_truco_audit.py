"""Truco's points and secrets, worked out again from the deals and moves, apart from its rules."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from handscan.scoring.cards import Card
from handscan.scoring.play import Event, Match, Move, Setup, Zone
from handscan.scoring.play.shuffle import shuffled

_LADDERS = {"paulista": (1, 3, 6, 9, 12), "mineiro": (2, 4, 6, 10, 12)}
_RAISES = ("truco", "retruco", "vale-cuatro", "seis", "nove", "dez", "doze")
_ENVIDOS = {"envido": 2, "real-envido": 3, "falta-envido": 0}
_FLORES = ("flor", "contraflor", "contraflor-al-resto")
_SPANISH = "4 5 6 7 10 11 12 1 2 3 7o 7e 1b 1e".split()  # noqa: SIM905
_FRENCH = list("4567QJKA23")

Told = list[tuple[str, int | None, int | None]]
"""What a hand's events must say of envidos, flores and points: kind, seat and value."""

_TOLD = ("sing", "son-buenas", "envido-won", "flor-won", "show", "hand-won")


class Deal:
    """One hand's cards, and what they are worth."""

    def __init__(self, setup: Setup, seed: int, number: int) -> None:
        pack, self.rules = shuffled(setup.pack, seed, f"deal {number}"), setup.rules
        self.hands = [pack[3 * seat : 3 * seat + 3] for seat in range(setup.players)]
        self.turned = pack[3 * setup.players]
        self.order = [(number - 1 + n) % setup.players for n in range(setup.players)]
        self.with_flor = not setup.options["no_flor"]
        self.piezas: list[str] = []
        if self.rules == "uruguayo":
            ranks = (12 if rank == self.turned.rank else rank for rank in (10, 11, 5, 4, 2))
            self.piezas = [f"{rank}{self.turned.suit}" for rank in ranks]

    def strength(self, card: Card) -> int:
        order = _SPANISH + self.piezas
        if self.rules == "mineiro":
            order = [*_FRENCH, "7d", "As", "7h", "4c"]
        elif self.rules == "paulista":
            rank = (_FRENCH * 2)[_FRENCH.index(str(self.turned)[:-1]) + 1]
            order = _FRENCH + [rank + suit for suit in "dshc"]
        return order.index(str(card) if str(card) in order else str(card)[:-1])

    def _count(self, card: Card) -> int:
        if str(card) in self.piezas:
            return (7, 7, 8, 9, 10)[self.piezas.index(str(card))]
        return card.rank if card.rank < 10 else 0

    def _match(self, cards: Sequence[Card]) -> bool:
        return len({card.suit for card in cards if str(card) not in self.piezas}) <= 1

    def flor(self, seat: int) -> int | None:
        if not self.with_flor or not self._match(self.hands[seat]):
            return None
        counts = sorted(map(self._count, self.hands[seat]))
        return 20 + sum(counts[self.rules == "flor-cap-33" and sum(counts) > 13 :])

    def envido(self, seat: int) -> int | None:
        if self.piezas and self.flor(seat):
            return None
        pairs = filter(self._match, combinations(self.hands[seat], 2))
        sums = [20 + sum(map(self._count, pair)) for pair in pairs]
        return max(sums or map(self._count, self.hands[seat]))


class _Hand:
    """Follows one hand's moves, and notes what has to be told."""

    def __init__(self, deal: Deal, scores: list[int], target: int) -> None:
        self.deal, self.scores, self.target = deal, scores, target
        self.ladder = _LADDERS.get(deal.rules, (1, 2, 3, 4))
        self.brazilian = deal.rules in _LADDERS
        last = [self.brazilian and score + self.ladder[0] >= target for score in scores]
        self.raises, self.pending = 0, last[0] != last[1]
        self.live = list(deal.order)
        self.holders = [] if self.brazilian else [s for s in deal.order if deal.flor(s)]
        self.declared: list[int] = []
        self.calls: list[tuple[str, int]] = []
        self.answer: str | None = None
        self.settled = self.over = False
        self.trick: list[tuple[int, int]] = []
        self.results: list[int | None] = []
        self.showing: list[int] = []
        self.told: Told = []

    def hear(self, event: Event) -> None:
        kind, seat = event.kind, event.seat or 0
        betting = self.calls and not self.settled
        in_flor = bool(self.declared)
        if kind in ("play", "face-down"):
            self.trick.append((self.deal.strength(event.cards[0]) if kind == "play" else -1, seat))
        elif kind in _RAISES:
            self.raises, self.pending = self.raises + self.pending, True
        elif kind == "flor":
            self.calls, self.answer = self.calls if in_flor else [(kind, seat)], None
            self.declared.append(seat)
        elif kind in (*_ENVIDOS, *_FLORES):
            self.calls.append((kind, seat))
        elif kind in ("quiero", "no-quiero") and betting:
            self.answer = kind
        elif kind == "quiero":
            self.raises, self.pending = self.raises + 1, False
        elif kind == "no-quiero":
            self._end(1 - seat % 2)
        elif kind == "mazo":
            self._fold(seat)
        else:
            return
        if seat in self.holders and (
            kind in ("play", *_ENVIDOS) or (self.answer == kind and not in_flor)
        ):
            self.holders = [s for s in self.holders if s != seat or s in self.declared]
        if self.calls and not self.settled and self._is_due():
            self._settle()
        waits = self.pending or (self.calls and not self.settled)
        if not self.over and not waits and {*self.live} <= {seat for _, seat in self.trick}:
            self._take_trick()

    def _is_due(self) -> bool:
        if not self.declared:
            return self.answer is not None and not self.holders
        side = self.declared[0] % 2
        silent = [s for s in self.holders if s % 2 == side and s not in self.declared]
        return not silent and bool(self.answer or all(s % 2 == side for s in self.holders))

    def _fold(self, seat: int) -> None:
        self.live.remove(seat)
        self.holders = [other for other in self.holders if other != seat]
        alone = not any(other % 2 == seat % 2 for other in self.live)
        if self.calls and not self.settled:
            if alone or (self.declared and not any(s % 2 == seat % 2 for s in self.holders)):
                self.answer = "no-quiero"
                self._settle()
        elif alone and not (self.brazilian or self.calls or self.results or self.raises):
            self._pay("envido-won", 1 - seat % 2, 1)
        if alone:
            self._end(1 - seat % 2)

    def _settle(self) -> None:
        self.settled, flor = True, bool(self.declared)
        names, side = [call for call, _ in self.calls], self.calls[-1][1] % 2
        standing = names if self.answer == "quiero" else names[:-1]
        if standing and standing[-1] in ("falta-envido", "contraflor-al-resto"):
            points = self.target - max(self.scores)
        elif not flor:
            points = sum(_ENVIDOS[call] for call in standing) or 1
        elif self.answer:
            points = 6 if "contraflor" in standing else 4
        else:
            points = 3 * len(self.declared)
        if self.answer == "quiero":
            best = -1
            for seat in self.holders if flor else self.live:
                value = self.deal.flor(seat) if flor else self.deal.envido(seat)
                if value is not None and value > best:
                    best, self.showing = value, [seat]
                    self.told.append(("sing", seat, value))
                else:
                    self.told.append(("son-buenas", seat, None))
            side = (self.showing or self.deal.order)[0] % 2
        elif flor:
            spoke = {*self.declared, *(seat for _, seat in self.calls)}
            self.showing = sorted(seat for seat in spoke if seat % 2 == side and seat in self.live)
        self.holders = []
        self._pay("flor-won" if flor else "envido-won", side, points)

    def _take_trick(self) -> None:
        top = max(self.trick)[0]
        sides = {seat % 2 for strength, seat in self.trick if strength == top}
        self.trick = []
        self.results.append(sides.pop() if len(sides) == 1 else None)
        won = [side for side in self.results if side is not None]
        if won and (won.count(won[-1]) == 2 or len(won) < len(self.results)):
            self._end(won[-1] if won.count(won[-1]) == 2 else won[0])
        elif len(self.results) == 3 and self.brazilian:
            self.told.append(("hand-won", None, None))
        elif len(self.results) == 3:
            self._end(self.deal.order[0] % 2)

    def _end(self, side: int) -> None:
        if not self.over:
            self._show()
            self._pay("hand-won", side, self.ladder[self.raises])
        self.over = True

    def _pay(self, kind: str, side: int, points: int) -> None:
        self.scores[side] += points
        self.told.append((kind, side, points))
        if self.scores[side] >= self.target:
            self._show()
            self.over = True

    def _show(self) -> None:
        self.told += [("show", seat, None) for seat in self.showing]
        self.showing = []


def recount(match: Match, rounds: list[list[Event]]) -> tuple[list[int], list[int]]:
    """Each seat's points and the winners; neither if anything else was sung, shown or paid."""
    scores, target = [0, 0], int(match.setup.options["target"])
    for number, events in enumerate(rounds, 1):
        hand = _Hand(Deal(match.setup, match.state.seed, number), scores, target)
        played_on = max(scores) >= target
        for event in events:
            hand.hear(event)
        if played_on or hand.told != [(e.kind, e.seat, e.value) for e in events if e.kind in _TOLD]:
            return [], []
    points = [scores[seat % 2] for seat in range(match.setup.players)]
    return points, [seat for seat, each in enumerate(points) if each >= target]


def leak(match: Match) -> str | None:
    """What some seat or a spectator is sent of this hand, and may not know."""
    setup, state = match.setup, match.state
    pack = shuffled(setup.pack, state.seed, f"deal {state.round}")
    hands = [set(pack[3 * seat : 3 * seat + 3]) for seat in state.seats]
    events = [event for event in match.events if event.round == state.round]
    public = {c for e in events if e.kind in ("play", "show") for c in e.cards}
    if setup.rules in ("uruguayo", "paulista"):
        public.add(pack[3 * setup.players])
    sung = {(event.seat, event.value) for event in events if event.kind == "sing"}
    sharing = {event.seat for event in events if event.kind == "last-hand"}
    for seat in (None, *state.seats):
        view, known = match.view(seat), public
        if seat is not None:
            known = public.union(*(hands[seat % 2 :: 2] if seat % 2 in sharing else [hands[seat]]))
        told = (event for event in view.events if event.round == state.round)
        parts: tuple[Zone | Move | Event, ...] = (*view.zones, *view.moves, *told)
        sent = {card for part in parts for card in part.cards}
        if sent - known:
            return f"seat {seat} is sent {min(sent - known)}"
        for fact in view.facts:
            usual = fact.seat is None or fact.name in ("score", "pair", "mano", "tricks")
            if fact.name in ("signs", "opinion"):
                usual = seat is not None and fact.seat in (seat, seat ^ 2)
            if not usual and (fact.seat, fact.value) not in sung:
                return f"seat {seat} is sent {fact}"
    return None
