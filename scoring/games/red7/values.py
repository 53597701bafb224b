"""Groups, leaders and winning moves of Red7, with their reasons."""

from __future__ import annotations

from dataclasses import dataclass, field

from handscan.scoring.cards import Card
from handscan.scoring.games.red7.advice import judge
from handscan.scoring.games.red7.rules import (
    COLOURS,
    RULE_NAMES,
    Rules,
    WinningMove,
    group,
    leader,
    points,
)
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import HandResult, Json, Result, codes

N_ = Messages("rules")


def _under(rule: str, what: object) -> Message:
    return N_("Under {rule}: {what}", rule=RULE_NAMES[rule], what=what or N_("no cards"))


@dataclass(frozen=True, slots=True)
class Groups(HandResult):
    """One palette's group under each rule."""

    palette: tuple[Card, ...]
    rule: str

    @property
    def groups(self) -> dict[str, tuple[Card, ...]]:
        return {rule: group(self.palette, rule) for rule in COLOURS}

    def to_json(self) -> Json:
        return {"groups": {rule: codes(cards) for rule, cards in self.groups.items()}}

    def headline(self) -> Message:
        return _under(self.rule, group(self.palette, self.rule))

    def explain(self) -> tuple[Message, ...]:
        return tuple(_under(rule, cards) for rule, cards in self.groups.items())


@dataclass(frozen=True, slots=True)
class Leaders(HandResult):
    """Who leads under each rule."""

    palettes: tuple[tuple[Card, ...], ...]
    rule: str

    @property
    def leaders(self) -> dict[str, int | None]:
        return {rule: leader(self.palettes, rule) for rule in COLOURS}

    def to_json(self) -> Json:
        return {"leaders": self.leaders}

    def headline(self) -> Message:
        return self._lead(self.rule)

    def explain(self) -> tuple[Message, ...]:
        return tuple(map(self._lead, COLOURS))

    def _lead(self, rule: str) -> Message:
        seat = leader(self.palettes, rule)
        if seat is None:
            return _under(rule, N_("nobody leads"))
        cards = group(self.palettes[seat], rule)
        return _under(rule, N_("palette {number} leads with {cards}", number=seat + 1, cards=cards))


@dataclass(frozen=True, slots=True)
class Moves(HandResult):
    """Every winning move of the first palette's owner."""

    moves: tuple[WinningMove, ...]
    before: Leaders
    rules: Rules = field(repr=False)
    hand: tuple[Card, ...] = field(default=(), repr=False)

    @property
    def best(self) -> WinningMove | None:
        """The computer player's choice, if the next player holds as many cards as this one."""
        palettes = self.before.palettes
        seen = set(self.hand).union(*palettes)
        unseen = [card for card in self.rules.deck() if card not in seen]
        held = min(len(self.hand), len(unseen))
        worth = judge(self.hand, palettes, self.before.rule, self.rules, unseen, held)

        def of_move(move: WinningMove) -> float:
            return worth((move.play,) if move.play else (), (move.discard,) if move.discard else ())

        return max(self.moves, key=of_move, default=None)

    def to_json(self) -> Json:
        return {"moves": [self._move_json(move) for move in self.moves]}

    def details(self) -> Json:
        return self.before.to_json()

    def headline(self) -> Message:
        return _action(best) if (best := self.best) else N_("No winning move")

    def tell(self) -> tuple[Message, ...]:
        best = self.best
        others = [self._spelled(move) for move in self.moves if move != best]
        if best is None or not others:
            return self.explain()
        heading = N_.plural("{n} other winning move:", "{n} other winning moves:", len(others))
        return (self._spelled(best), heading, *others, *self._before())

    def explain(self) -> tuple[Message, ...]:
        lines = [self._spelled(move) for move in self.moves]
        lines = lines or [N_("No move takes the lead, so the player is out")]
        return (*lines, *self._before())

    def _before(self) -> tuple[Message, ...]:
        return (N_("Before the move:"), *self.before.explain())

    def _move_json(self, move: WinningMove) -> Json:
        fields: Json = {
            "play": move.play and str(move.play),
            "discard": move.discard and str(move.discard),
        }
        if self.rules.empty_hand_wins:
            fields["ends"] = move.ends
        if self.rules.draws:
            fields["draw"] = move.draw
        return fields

    def _spelled(self, move: WinningMove) -> Message:
        play, discard = move.play, move.discard
        rule = discard.suit if discard else self.before.rule
        palette = self.before.palettes[0] + ((play,) if play else ())
        line = N_(
            "{action}: you lead under {rule} with {cards}",
            action=_action(move),
            cards=group(palette, rule),
            rule=RULE_NAMES[rule],
        )
        if move.ends:
            return N_("{move}, and the empty hand wins", move=line)
        return N_("{move}, and draws a card", move=line) if move.draw else line


def _action(move: WinningMove) -> Message:
    if move.discard is None:
        return N_("Play {card}", card=move.play)
    if move.play is None:
        return N_("Discard {card}", card=move.discard)
    return N_("Play {card} and discard {discard}", card=move.play, discard=move.discard)


@dataclass(frozen=True, slots=True)
class GroupPoints(Result):
    """What the winner of an advanced round scores."""

    cards: tuple[Card, ...]
    rule: str

    def to_json(self) -> Json:
        return {"cards": codes(self.cards), "points": points(self.cards)}

    def explain(self) -> tuple[Message, ...]:
        sum_ = listed((listed(self.cards, " + "), points(self.cards)), " = ")
        return (_under(self.rule, sum_ if self.cards else None),)
