"""Brisca's computer player: weigh a trick against what each card would be worth later.

Between two players the last three tricks have no unknown card, and it plays them out exactly.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from handscan.scoring.cards import Card
from handscan.scoring.games.brisca.rules import RULES
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Move, View
from handscan.scoring.play.computer import expected_best
from handscan.scoring.play.referee import Cards, without

N_ = Messages("play")

# What a card is worth while it is held, in points of lead.
_TRUMP = 2.0
_TRUMP_STRENGTH = 0.3
_TRUMP_POINT = 0.8
_STRENGTH = 0.05
_POINT = 0.3


def choose(view: View) -> Move:
    trump = _trump(view)
    trick, unseen, players = view.cards("trick"), tuple(view.unseen()), view.setup.players
    turned = view.cards("trump")
    if players == 2 and not turned:
        return max(
            view.moves, key=lambda m: _played_out(m.cards[0], view.hand, unseen, trick, trump)
        )
    # The loser of the last trick before the stock runs out draws the card turned up.
    prize = sum(_kept(card, trump) for card in turned if view.size("stock") < players)

    def worth(card: Card, before: Cards) -> float:
        """For the side that plays it, if the trick ended there."""
        played = (*before, card)
        taken = RULES.points(played) - prize
        ours = RULES.trick_winner(played, trump) % 2 == len(before) % 2
        return (taken if ours else -taken) - _kept(card, trump)

    def after_reply(move: Move) -> float:
        (card,) = move.cards
        if len(trick) == players - 1:
            return worth(card, trick)
        replies = Counter(worth(other, (*trick, card)) for other in unseen)
        return -expected_best(replies.items(), len(view.hand)) - _kept(card, trump)

    return max(view.moves, key=after_reply)


def reason(view: View, move: Move) -> Message:
    trick = view.cards("trick")
    if view.setup.players == 2 and not view.cards("trump"):
        return N_("Every card is known by now, and this one ends the deal best.")
    if not trick:
        return N_("It risks the least against the likely replies.")
    played = (*trick, *move.cards)
    if RULES.trick_winner(played, _trump(view)) % 2 != len(trick) % 2:
        return N_("It gives the trick up cheaply, and keeps your better cards.")
    return N_.plural(
        "It puts your side ahead in a trick of {n} point.",
        "It puts your side ahead in a trick of {n} points.",
        RULES.points(played),
    )


def _trump(view: View) -> str:
    return next(str(fact.value) for fact in view.facts if fact.name == "trump")


def _kept(card: Card, trump: str) -> float:
    strength, value = RULES.strength(card), RULES.worth(card)
    if card.suit == trump:
        return _TRUMP + _TRUMP_STRENGTH * strength + _TRUMP_POINT * value
    return _STRENGTH * strength + _POINT * value


def _played_out(card: Card, hand: Cards, other: Cards, trick: Sequence[Card], trump: str) -> int:
    """The points that the holder of `hand` takes from here on, less those of the `other`."""
    hand = without(hand, [card])

    def best(mover: Cards, waiting: Cards, led: Cards = ()) -> int:
        return max((_played_out(each, mover, waiting, led, trump) for each in mover), default=0)

    if not trick:
        return -best(other, hand, (card,))
    taken = RULES.points((*trick, card))
    return (
        taken + best(hand, other)
        if RULES.beats(card, trick[0], trump)
        else -taken - best(other, hand)
    )
