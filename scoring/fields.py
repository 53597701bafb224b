"""The checked reading of a question's input, which may be any JSON at all."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from handscan.scoring.cards import SUITS, Card, Family
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.notation import in_family, spell
from handscan.scoring.options import Input, InputKind, OptionValue
from handscan.scoring.results import Seen
from handscan.scoring.rule_sets import RuleSet
from handscan.scoring.spelling import fold
from handscan.scoring.vocabulary import SPOKEN_SUITS

N_ = Messages("rules")

_THE_HAND = N_("The hand")
_SCORE = N_("A score")
_TYPED_BY_PLAYERS = dict.fromkeys(("points", "totals"), _SCORE) | {
    "sweeps": N_("A count of sweeps"),
    "target": N_("The target"),
}

POINTS = range(1_000_000)
"""Any score that a match could reach."""


class Record:
    """Named values. Each method returns one of the right type, or raises a bad-input `Refusal`.

    A value that is None counts as missing.
    """

    def __init__(self, name: str, values: object) -> None:
        if not isinstance(values, (dict, Mapping)):
            raise _wrong(name, values, N_("an object with named fields"))
        self._values = values
        self._read: set[str] = set()

    def has(self, name: str) -> bool:
        self._read.add(name)
        return self._values.get(name) is not None

    def value(self, name: str) -> object:
        if not self.has(name):
            raise Refusal(Cause.BAD_INPUT, N_("A value for {name} is missing.", name=quoted(name)))
        return self._values[name]

    def text(self, name: str) -> str:
        value = self.value(name)
        if not isinstance(value, str):
            raise _wrong(name, value, N_("text"))
        return value

    def flag(self, name: str, default: bool | None = None) -> bool:
        if default is not None and not self.has(name):
            return default
        value = self.value(name)
        if not isinstance(value, bool):
            raise _wrong(name, value, N_("true or false"))
        return value

    def number(self, name: str, allowed: Sequence[int], default: int | None = None) -> int:
        if default is not None and not self.has(name):
            return default
        return whole_number(name, self.value(name), allowed)

    def numbers(self, name: str, allowed: Sequence[int]) -> tuple[int, ...]:
        return tuple(whole_number(name, value, allowed) for value in self.items(name))

    def choice(self, name: str, allowed: Collection[str]) -> str:
        return _choice(name, self.value(name), allowed)

    def choices(self, name: str, allowed: Collection[str]) -> tuple[str, ...]:
        return tuple(_choice(name, value, allowed) for value in self.items(name))

    def items(self, name: str) -> Sequence[object]:
        value = self.value(name)
        if not isinstance(value, list | tuple):
            raise _wrong(name, value, N_("a list"))
        return value

    def option(self, one: Input) -> OptionValue | None:
        """What was chosen for an option of a match, or else its default."""
        if one.kind == InputKind.FLAG:
            return self.flag(one.name, False)
        if not self.has(one.name):
            return one.default
        if one.kind == InputKind.NUMBER:
            return self.number(one.name, one.allowed)
        return self.choice(one.name, dict(one.choices))

    def refuse_unread(self, *ignored: str) -> None:
        """A field that nobody asked for is a slip, and ignoring it could give a wrong score."""
        self._read.update(ignored)
        for name, value in self._values.items():
            if name not in self._read and value is not None:
                message = N_("The field {name} has no meaning here.", name=quoted(name))
                raise Refusal(Cause.BAD_INPUT, message)


class ReadCards(tuple[Card, ...]):
    """Cards already read in the question's deck, which `Fields` need not read again."""

    __slots__ = ()


class Fields(Record):
    """A record that also holds cards. All that are read come from one pack, and are counted.

    `seen` is how the main cards lay, if they were photographed.
    """

    def __init__(
        self, values: object, rules: RuleSet, family: Family | None = None, seen: Seen | None = None
    ) -> None:
        super().__init__("input", values)
        self.seen = seen
        self._rules = rules
        self._taken: dict[Card, int] = {}
        if family is None and self.has("deck"):
            family = Family(self.choice("deck", rules.families))
        self.family = family or rules.families[0]

    def cards(self, name: str) -> tuple[Card, ...]:
        return self.take(self.value(name))

    def hand(self, sizes: Sequence[int]) -> tuple[Card, ...]:
        return self.take(self.value("hand"), sizes, _THE_HAND)

    def suit(self, name: str) -> str:
        """A suit, given by its letter or in words."""
        named = SPOKEN_SUITS[self.family].get(fold(self.text(name).strip()))
        return named or self.choice(name, tuple(SUITS[self.family]))

    def piles(self) -> Sequence[object]:
        """The main cards, if there are any, and then the other piles."""
        others = self.items("piles") if self.has("piles") else ()
        return [self.value("hand"), *others] if self.has("hand") or not others else others

    def turned_up(self, name: str, label: Message) -> Card | None:
        """The card turned up after the deal, if the rule set has one by that name."""
        given = self.has(name) and bool(spell(self.value(name), self.family))
        needed = self._rules.takes(name)
        if given == needed:
            return self.take(self.value(name), (1,), label)[0] if given else None
        if needed:
            raise not_turned_up(self._rules, name)
        message = N_("The rule set {rules} has no {name}.", rules=self._rules.cited, name=name)
        raise Refusal(Cause.BAD_INPUT, message)

    def take(
        self, source: object, sizes: Sequence[int] | None = None, what: Message | None = None
    ) -> tuple[Card, ...]:
        """Take cards out of the pack; `what` names them if their number is not among `sizes`."""
        if isinstance(source, ReadCards):
            cards = tuple(source)
        else:
            cards = in_family(spell(source, self.family), self.family)
        if sizes is not None and len(cards) not in sizes:
            message = N_.plural(
                "{what} has {n} card; it must have {sizes}.",
                "{what} has {n} cards; it must have {sizes}.",
                len(cards),
                what=what,
                sizes=_span(sizes),
            )
            raise Refusal(Cause.CARD_COUNT, message)
        for card in cards:
            self._count(card)
        return cards

    def _count(self, card: Card) -> None:
        rules, in_pack = self._rules, self._rules.copies_of(card)
        if card.is_joker and not in_pack:
            message = N_("The rule set {rules} is played without jokers.", rules=rules.cited)
            raise Refusal(Cause.CARD_NOT_IN_PLAY, message)
        if not in_pack:
            message = N_(
                "{card} is not in play: {rules} uses forty cards, with no {rank}.",
                card=card,
                rules=rules.cited,
                rank=card.rank,
            )
            raise Refusal(Cause.CARD_NOT_IN_PLAY, message)
        self._taken[card] = copies = self._taken.get(card, 0) + 1
        if copies > in_pack:
            message = N_(
                "{card} is given {times} times, but the pack has only {copies}.",
                card=card,
                times=copies,
                copies=in_pack,
            )
            raise Refusal(Cause.DUPLICATE_CARD, message)


def not_turned_up(rules: RuleSet, name: str) -> Refusal:
    message = N_(
        "The rule set {rules} needs the {name}, the card turned up after the deal.",
        rules=rules.cited,
        name=name,
    )
    return Refusal(Cause.BAD_INPUT, message)


def check_players(rules: RuleSet, players: int) -> None:
    if players not in rules.players:
        message = N_(
            "The rule set {rules} is for {allowed} players, not {players}.",
            rules=rules.cited,
            allowed=_span(rules.players),
            players=players,
        )
        raise Refusal(Cause.BAD_INPUT, message)


def agreed(
    given: Record, options: Mapping[str, Input], rules: RuleSet, players: int
) -> dict[str, OptionValue]:
    """Check what a table chose among `options`, and fill in the rest."""
    chosen = {}
    for name, one in options.items():
        value = given.option(one)
        if value and one.players and players not in one.players:
            message = N_(
                "{name} takes {allowed} players under the rule set {rules}, not {players}.",
                name=quoted(name),
                allowed=_span(one.players),
                rules=rules.cited,
                players=players,
            )
            raise Refusal(Cause.BAD_INPUT, message)
        if value is not None:
            chosen[name] = value
    return chosen


def _span(numbers: Sequence[int]) -> Message:
    """One number, two, or an unbroken range, in words."""
    if len(numbers) == 1:
        return listed(numbers)
    if len(numbers) == 2:
        return N_("{one} or {other}", one=numbers[0], other=numbers[1])
    return N_("{least} to {most}", least=numbers[0], most=numbers[-1])


def whole_number(name: str, value: object, allowed: Sequence[int]) -> int:
    if isinstance(value, float) and value.is_integer():  # JSON does not tell 2.0 from 2
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int) or value not in allowed:
        raise _wrong(name, value, N_("a whole number ({span})", span=_span(allowed)))
    return value


def _choice(name: str, value: object, allowed: Collection[str]) -> str:
    word = "-".join(fold(value).split()) if isinstance(value, str) else None
    if word is None or word not in allowed:
        raise _wrong(name, value, N_("one of {choices}", choices=listed(allowed)))
    return word


def _wrong(name: str, value: object, wanted: Message) -> Refusal:
    label = _TYPED_BY_PLAYERS.get(name) or quoted(name)
    message = N_(
        "{name} takes {wanted}, not {value}.", name=label, wanted=wanted, value=quoted(value)
    )
    return Refusal(Cause.BAD_INPUT, message)
