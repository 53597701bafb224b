"""A deal of tricks as a camera saw it: who won each, the points, and what is in doubt.

It is worked out anew from all that was seen, so one correction mends all that follows.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from handscan.scoring.cards import Card
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields, check_players
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.notation import CardsLike
from handscan.scoring.registry import GAMES, find_rules, game_names
from handscan.scoring.results import Json, codes
from handscan.scoring.tricks.questions import Cantes, read_cantes
from handscan.scoring.tricks.rules import TrickRules

N_ = Messages("rules")


class SeenTrick(NamedTuple):
    """Cards in order of play, with None for an unread one, and the camera's reason for `doubt`."""

    cards: tuple[Card | None, ...]
    doubt: Message | None = None
    guesses: tuple[tuple[Card, ...], ...] = ()
    """For each card, what else it may be, best first."""


@dataclass(frozen=True)
class Trick:
    """`index` is that of the `SeenTrick`. Seats count from 0, in order of play.

    `sure` is of this trick's own cards. After an unsure trick, the seats are as doubtful as it.
    """

    index: int
    cards: tuple[Card | None, ...]
    why: Message | None = None
    corrected: bool = False
    deduced: tuple[int, ...] = ()
    """The place of a card that was not read, but is the one that the pack lacks."""
    leader: int = 0
    winner: int = 0
    points: int = 0

    @property
    def sure(self) -> bool:
        return self.why is None

    @property
    def read(self) -> tuple[Card, ...]:
        return tuple(filter(None, self.cards))

    def tell(self) -> Message:
        """One line for people, who count tricks and players from 1."""
        cards = [
            N_("{card} (deduced)", card=card) if place in self.deduced else card or "?"
            for place, card in enumerate(self.cards)
        ]
        line = N_(
            "Trick {number}: {cards}; player {player} takes {points}",
            number=self.index + 1,
            cards=listed(cards),
            player=self.winner + 1,
            points=self.points,
        )
        return line if self.why is None else N_("{line}. Unsure: {why}", line=line, why=self.why)

    def to_json(self, say: Callable[[Message], str] = str) -> Json:
        return {
            "index": self.index,
            "cards": [card and str(card) for card in self.cards],
            "leader": self.leader,
            "winner": self.winner,
            "points": self.points,
            "sure": self.sure,
            "why": self.why and say(self.why),
            "deduced": list(self.deduced),
            "corrected": self.corrected,
        }


@dataclass(frozen=True)
class Deal:
    """The play so far. Seat `n` plays for side ``n % 2``."""

    rules: TrickRules = field(repr=False)
    players: int
    trump: str | None
    tricks: tuple[Trick, ...]
    cantes: Cantes

    @property
    def over(self) -> bool:
        return len(self.tricks) * self.players >= len(self.rules.deck())

    @property
    def points(self) -> tuple[int, ...]:
        """By side, with the cantes, and what the last trick adds once it is played."""
        points = [sum(sung) for sung in self.cantes]
        for trick in self.tricks:
            points[trick.winner % 2] += trick.points
        if self.over:
            points[self.tricks[-1].winner % 2] += self.rules.last_trick
        return tuple(points)

    @property
    def unsure(self) -> tuple[int, ...]:
        """The `index` of each trick that needs a look."""
        return tuple(dict.fromkeys(trick.index for trick in self.tricks if not trick.sure))

    @property
    def doubts(self) -> tuple[Message, ...]:
        if not self.tricks:
            return (N_("No trick was seen"),)
        if not self.unsure:
            return ()
        doubt = N_.plural(
            "Unsure: check trick {numbers}, on which all that follows depends",
            "Unsure: check tricks {numbers}, on which all that follows depends",
            len(self.unsure),
            numbers=listed(index + 1 for index in self.unsure),
        )
        return (doubt,)

    @property
    def sure(self) -> bool:
        return not self.doubts

    @property
    def entry(self) -> Json | None:
        """The deal as an entry of a tally, once every card is in a whole trick."""
        played = [card for trick in self.tricks for card in trick.read]
        whole = all(len(trick.cards) == self.players for trick in self.tricks)
        if not whole or sorted(played) != sorted(self.rules.deck()):
            return None
        piles: list[list[str]] = [[], []]
        for trick in self.tricks:
            piles[trick.winner % 2] += codes(trick.read)
        entry: Json = {"piles": piles}
        if self.rules.last_trick:
            entry["last"] = self.tricks[-1].winner % 2
        return entry | ({"cantes": [*map(list, self.cantes)]} if self.rules.has_cantes else {})

    def tell(self) -> tuple[Message, ...]:
        """The points, and what is in doubt."""
        points = listed(self.points, " – ")
        if self.over:
            return (N_("Points: {points}", points=points), *self.doubts)
        return (N_("Points so far: {points}", points=points), *self.doubts)

    def to_json(self, say: Callable[[Message], str] = str) -> Json:
        """`say` puts a reason for doubt into words; by default into English."""
        return {
            "trump": self.trump,
            "tricks": [trick.to_json(say) for trick in self.tricks],
            "points": list(self.points),
            "cantes": [list(sung) for sung in self.cantes],
            "sure": self.sure,
            "over": self.over,
            "unsure": list(self.unsure),
            "entry": self.entry,
        }


def follow_tricks(
    game: str | None,
    rules: str | None,
    tricks: Sequence[SeenTrick],
    *,
    trump: str | None,
    players: int = 2,
    leader: int = 0,
    corrections: Mapping[int, CardsLike] | None = None,
    cantes: Sequence[object] = (),
) -> Deal:
    """The deal that `tricks` make, or the part of it. Raises `Refusal` for a bad option.

    `corrections` gives, by index, the cards that were really played. None at all drop a false
    trick, and those of two tricks put in one that was missed. `cantes` has a list for each side.
    """
    rule_set = _followed(game, rules)
    check_players(rule_set, players)
    given = Fields({"trump": trump, "leader": leader}, rule_set)
    suit = given.suit("trump") if given.has("trump") else None
    leader = given.number("leader", range(players))
    sung = read_cantes(cantes)
    if any(sung) and not rule_set.has_cantes:
        raise Refusal(Cause.BAD_INPUT, N_("{game} has no cantes.", game=rule_set.label))

    played = list(_corrected(tricks, corrections or {}, rule_set, players))
    played = _deduced(_without_known_misreadings(played, rule_set), rule_set, players)
    copies = Counter(card for trick in played for card in trick.read)
    lacking = set(rule_set.deck()) - set(copies)
    done = []
    for trick in played:
        why = trick.why or _fault(trick, copies, players, suit)
        if why and not trick.corrected:
            why = _with_suspect(why, trick, tricks[trick.index], copies, lacking)
        winner = (leader + _winning_place(trick.cards, rule_set, suit)) % players
        points = rule_set.points(trick.read)
        done.append(replace(trick, why=why, leader=leader, winner=winner, points=points))
        leader = winner
    return Deal(rule_set, players, suit, tuple(done), sung)


def _followed(game: str | None, rules: str | None) -> TrickRules:
    rule_set = find_rules(game, rules)[1] if game or rules else None
    if not isinstance(rule_set, TrickRules):
        names = game_names(each for each in GAMES.values() if each.follows)
        message = N_("The play can be followed in {choices}.", choices=listed(names))
        raise Refusal(Cause.BAD_INPUT, message)
    return rule_set


def _corrected(
    seen: Sequence[SeenTrick], corrections: Mapping[int, CardsLike], rules: TrickRules, players: int
) -> Iterator[Trick]:
    """All corrections are checked, also those of tricks that are yet to be seen."""
    mended = {index: Fields({}, rules).take(cards) for index, cards in corrections.items()}
    for cards in mended.values():
        if len(cards) % players:
            message = N_(
                "A trick has {players} cards, not {count}.", players=players, count=len(cards)
            )
            raise Refusal(Cause.CARD_COUNT, message)
    for index, trick in enumerate(seen):
        if index not in mended:
            yield Trick(index, tuple(trick.cards), trick.doubt)
            continue
        for start in range(0, len(mended[index]), players):
            yield Trick(index, mended[index][start : start + players], corrected=True)


def _without_known_misreadings(tricks: Sequence[Trick], rules: TrickRules) -> list[Trick]:
    """A card counts as unread if the pack has none, or a player put it in another trick."""
    free = set(rules.deck()).difference(*(trick.read for trick in tricks if trick.corrected))
    return [
        trick
        if trick.corrected
        else replace(trick, cards=tuple(card if card in free else None for card in trick.cards))
        for trick in tricks
    ]


def _deduced(tricks: list[Trick], rules: TrickRules, players: int) -> list[Trick]:
    """At the end of a deal, the one card that is not known is the one that the pack lacks."""
    read = [card for trick in tricks for card in trick.read]
    lacking = set(rules.deck()) - set(read)
    gaps = [at for at, trick in enumerate(tricks) if len(trick.read) != players]
    ended = len(tricks) * players == len(rules.deck())
    if not ended or len(lacking) != 1 or len(gaps) != 1 or len(read) != len(rules.deck()) - 1:
        return tricks
    trick, card = tricks[gaps[0]], lacking.pop()
    if len(trick.cards) > players:
        return tricks
    place, why = len(trick.read), trick.why
    if None in trick.cards:
        place = trick.cards.index(None)
    else:  # it was never seen, and its place decides who played the best card
        why = why or N_("it is not known who played {card}", card=card)
    cards = (*trick.read[:place], card, *trick.read[place:])
    mended = replace(trick, cards=cards, why=why, deduced=(place,))
    return [mended if each is trick else each for each in tricks]


def _fault(trick: Trick, copies: Counter[Card], players: int, trump: str | None) -> Message | None:
    if len(trick.cards) != players:
        return N_(
            "a trick has {players} cards, not {count}", players=players, count=len(trick.cards)
        )
    if None in trick.cards:
        return N_("a card could not be read")
    if twice := next((card for card in trick.read if copies[card] > 1), None):
        return N_("{card} was played twice", card=twice)
    if trump is None and len({card.suit for card in trick.read}) > 1:
        return N_("the trump is not known")
    return None


def _with_suspect(
    why: Message, trick: Trick, seen: SeenTrick, copies: Counter[Card], lacking: set[Card]
) -> Message:
    """Point to the reader's next guess for a card that is unread or played twice."""
    for card, guesses in zip(trick.cards, seen.guesses, strict=False):
        guess = next((other for other in guesses if other in lacking), None)
        if guess and (card is None or copies[card] > 1):
            return N_("{why}; it may be {card}", why=why, card=guess)
    return why


def _winning_place(cards: Sequence[Card | None], rules: TrickRules, trump: str | None) -> int:
    """Among the cards that were read."""
    read = [card for card in cards if card]
    return cards.index(read[rules.trick_winner(read, trump)]) if read else 0
