"""Searches the rest of a hand: in which deals each card wins it, if all could see every card."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, reduce
from operator import and_, or_

from handscan.scoring.games.truco import spots
from handscan.scoring.games.truco.deals import Deals, Held, Mask
from handscan.scoring.games.truco.seen import Seen

# A card is a number: three times its seat, plus its place in that seat's hand.
Cards = Sequence[int]

_OTHER_TWO = [(3 * s + a, 3 * s + b) for s in range(4) for a, b in ((1, 2), (0, 2), (0, 1))]


class Search:
    """Every mask is of the deals that the side of `seen` wins."""

    def __init__(self, seen: Seen, *, read_signs: bool = True) -> None:
        spot, self._seen = seen.spot, seen
        self.deals = deals = Deals(seen, read_signs=read_signs)
        self._trick, self._every, self._ties = spot[spots.TRICK], deals.every, deals.ties
        self._order = [(spot[spots.LEADER] + n) % 4 for n in range(4)]
        laid = [seat for seat in self._order if seat < seen.players][: spot[spots.LAID]]
        tops = [spot[spots.TAKER], (spot[spots.TAKER] + 1) % seen.players][: 1 + spot[spots.TIED]]
        held: dict[int, Held] = {}
        self._choices: list[Cards] = []
        for seat, hand in enumerate(deals.hands):
            # A card on the table comes first, as its seat's only choice.
            on_table = [spot[spots.TOP] * (seat in tops)] if seat in laid else []
            cards = [*on_table, *hand][: 3 - self._trick]
            held |= enumerate(cards, 3 * seat)
            is_free = seat not in laid and cards[0] != 0
            self._choices.append(range(3 * seat, 3 * seat + (len(cards) if is_free else 1)))
        self._beats = [[0] * 12 for _card in range(12)]
        for card, one in held.items():
            for other, another in held.items():
                apart = abs(card // 3 - other // 3)
                if apart % 2 or (apart and not self._trick):
                    self._beats[card][other] = deals.beats(one, another)

    @cached_property
    def by_card(self) -> list[Mask]:
        """For each of its own cards, strongest first, on its turn to play."""
        seat, options = self._seen.seat, list(self._choices)
        found = []
        for card in self._choices[seat]:
            options[seat] = (card,)
            found.append(self._value(options, [0] * 4, 0))
        return found

    @cached_property
    def wins(self) -> Mask:
        """With the card that wins most often, on its turn to play."""
        if spots.to_play(self._seen.spot) == self._seen.seat:
            return max(self.by_card, key=self.share)
        return self._value(self._choices, [0] * 4, 0)

    @property
    def is_won(self) -> bool:
        return not self.deals.likely & ~self.wins

    @property
    def is_lost(self) -> bool:
        return not self.deals.likely & self.wins

    def share(self, mask: Mask) -> float:
        return (mask & self.deals.likely).bit_count() / self.deals.likely.bit_count()

    def sound_cards(self) -> list[int]:
        """The places of its cards that no other beats: none wins the same deals, and more."""
        places = list(range(len(self.by_card)))
        for among in (self.deals.likely, self.deals.possible):
            places = _unbeaten(places, [mask & among for mask in self.by_card])
        won = {self.by_card[place] & self.deals.possible for place in places}
        if self._seen.signs is not None and len(won) < len(places):
            blind = Search(self._seen, read_signs=False)
            kept = _unbeaten(places, [mask & blind.deals.possible for mask in blind.by_card])
            places = kept or places
        return places

    def _value(self, options: Sequence[Cards], trick: list[int], turn: int) -> Mask:
        if turn == 4:
            return self._after_later(trick) if self._trick else self._after_first(trick)
        seat, values = self._order[turn], []
        for card in options[seat]:
            trick[seat] = card
            values.append(self._value(options, trick, turn + 1))
        return reduce(or_ if seat % 2 == self._seen.side else and_, values)

    def _result(self, cards: Cards) -> tuple[Mask, Mask]:
        """Where it wins, and where it loses, a trick of these four seats' cards."""
        side, beats = self._seen.side, self._beats
        a, c, b, d = cards[side], cards[side + 2], cards[1 - side], cards[3 - side]
        return (
            beats[a][b] & beats[a][d] | beats[c][b] & beats[c][d],
            beats[b][a] & beats[b][c] | beats[d][a] & beats[d][c],
        )

    def _after_later(self, trick: Cards) -> Mask:
        """The second trick, and the third that follows from it; or the third alone."""
        first, every = self._seen.spot[spots.FIRST], self._every
        is_ours = first == self._seen.side
        tie = self._ties if first == spots.PARDA else every * is_ours
        won, lost = self._result(
            [_OTHER_TWO[card][0] for card in trick] if self._trick == 1 else trick
        )
        third = won | tie & (every ^ lost)
        if self._trick == 2:
            return third
        won, lost = self._result(trick)
        if first == spots.PARDA:
            return won | third & (every ^ lost)
        return third | (every ^ lost) if is_ours else third & won

    def _after_first(self, trick: Cards) -> Mask:
        beats, every, side = self._beats, self._every, self._seen.side
        left = [_OTHER_TWO[card] for card in trick]
        value, tied = 0, every
        for turn, seat in enumerate(self._order):
            card, partner = trick[seat], trick[seat ^ 2]
            takes = beats[card][trick[seat ^ 1]] & beats[card][trick[seat ^ 3]]
            takes &= every ^ beats[partner][card] if turn < 2 else beats[card][partner]
            if takes:
                tied ^= takes
                upset = takes & self._upset(*left[seat:], *left[:seat])
                value |= takes ^ upset if seat % 2 == side else upset
        if tied:
            ours, theirs = left[side::2], left[1 - side :: 2]
            won, lost = self._result([high for high, _low in left])
            later = self._second(ours, theirs) | self._ties & (every ^ self._second(theirs, ours))
            value |= tied & (won | later & (every ^ lost))
        return value

    def _upset(self, leader: Cards, second: Cards, third: Cards, last: Cards) -> Mask:
        """Where the side that lost the first trick takes both of the others.

        One of its cards must beat all four, and be played after their best. Another must beat the
        rest, whichever trick that leaves to it.
        """
        (a, low_a), (c, low_c) = leader, third
        b, low_b, d, low_d = (self._beats[card] for card in (*second, *last))
        lows = low_b[low_a] & low_b[low_c] | low_d[low_a] & low_d[low_c]
        but_a, but_c = b[low_a] & b[c] | low_d[low_a] & low_d[c], low_d[a] & low_d[low_c]
        return d[a] & d[c] & (but_a | but_c | b[a] & b[low_c] & lows) | b[a] & b[c] & (
            d[low_a] & d[c] | low_b[low_a] & low_b[c]
        )

    def _second(self, side: Sequence[Cards], rivals: Sequence[Cards]) -> Mask:
        """Where a side's second best card beats its rivals' second best."""
        (b, low_b), (d, low_d) = rivals
        a, low_a, c, low_c = (
            beats[low_b] & beats[d] | beats[b] & beats[low_d]
            for beats in (self._beats[card] for hand in side for card in hand)
        )
        return a & c | low_a | low_c


def _unbeaten(places: list[int], wins: Sequence[Mask]) -> list[int]:
    def is_beaten(own: Mask) -> bool:
        return any(own != wins[other] and own | wins[other] == wins[other] for other in places)

    return [place for place in places if not is_beaten(wins[place])]
