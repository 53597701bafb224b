"""Pife's computer player: work towards three melds of three, on the pairs likeliest to fill."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations

from handscan.scoring.cards import Card, full_deck
from handscan.scoring.games.pife.melds import go_out, is_meld, melded_count
from handscan.scoring.games.pife.rules import wild_card
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Move, Setup, View
from handscan.scoring.play.shuffle import shuffled

N_ = Messages("play")

_MELDS = 3
_MELD = 1000
_PAIR = 100  # and one more for each unseen card that would complete it


def choose(view: View) -> Move:
    moves = {move.kind: move for move in view.moves}
    if winning := moves.get("go-out") or moves.get("claim"):
        return winning
    wild = wild_card(next(iter(view.cards("vira")), None))
    plain = [card for card in view.hand if card != wild]
    unseen = _whole_pack(view.setup).copy()
    unseen.subtract(card for zone in view.zones for card in zone.cards)
    if "take" not in moves:
        return Move("discard", (_least_useful(view, plain, unseen),))
    (top,) = moves["take"].cards
    melds_then = _plan([*plain, top], unseen)[0] // _MELD
    if top == wild or (melds_then and melds_then > _plan(plain, unseen)[0] // _MELD):
        return moves["take"]
    # A card that only lengthens a meld is worth taking if that goes out, which takes two melds.
    may_go_out = melds_then + len(view.hand) - len(plain) >= 2
    return moves["take" if may_go_out and go_out(melded_count((*view.hand, top), wild)) else "draw"]


def reason(view: View, move: Move) -> Message:
    match move.kind:
        case "go-out" | "claim":
            return N_("Your melds are complete.")
        case "take" if move.cards[0] == wild_card(next(iter(view.cards("vira")), None)):
            return N_("It is wild, and fits any meld.")
        case "take":
            return N_("It makes a meld with your cards.")
        case "draw":
            return N_("The top discard would give you no new meld.")
    if _stock_just_ran_out(view):
        return N_("A whole stock has not filled your pairs, so try others.")
    return N_("Of the cards that you can spare, it is the least likely to join a meld.")


def _least_useful(view: View, cards: Sequence[Card], unseen: Counter[Card]) -> Card:
    if _stock_just_ran_out(view):
        # What it waits for has not come in a whole stock, and may never leave another's hand.
        in_melds = _plan(cards, Counter())[1]
        loose = [card for index, card in enumerate(cards) if index not in in_melds]
        return shuffled(loose or cards, view.step, "change of plan")[0]
    kept = _plan(cards, unseen)[1]

    def use(index: int) -> int:
        outs = set().union(*(_completions(cards[index], other) for other in cards))
        return sum(unseen[card] for card in outs)

    spare = [index for index in range(len(cards)) if index not in kept]
    return cards[min(spare or list(range(len(cards))), key=use)]


def _stock_just_ran_out(view: View) -> bool:
    for event in reversed(view.events[:-1]):  # the last is its own draw
        if event.kind == "refill":
            return True
        if event.kind == "deal" or (event.kind in ("draw", "take") and event.seat == view.seat):
            break
    return False


def _plan(cards: Sequence[Card], unseen: Counter[Card]) -> tuple[int, frozenset[int]]:
    """The best three melds or pairs: their worth, and the indices of their cards."""
    groups = []
    for one, other in combinations(range(len(cards)), 2):
        if outs := _completions(cards[one], cards[other]):
            if live := sum(unseen[card] for card in outs):
                groups.append((_PAIR + live, frozenset((one, other))))
            thirds = (third for third in range(other + 1, len(cards)) if cards[third] in outs)
            groups += ((_MELD, frozenset((one, other, third))) for third in thirds)

    def best(start: int, used: frozenset[int], room: int) -> tuple[int, frozenset[int]]:
        found = (0, used)
        for index in range(start, len(groups) if room else 0):
            worth, group = groups[index]
            if worth * room <= found[0]:
                break
            if used.isdisjoint(group):
                more, held = best(index + 1, used | group, room - 1)
                if worth + more > found[0]:
                    found = (worth + more, held)
        return found

    groups.sort(key=lambda group: group[0], reverse=True)
    return best(0, frozenset(), _MELDS)


@cache
def _whole_pack(setup: Setup) -> Counter[Card]:
    return Counter(setup.pack)


def _completions(one: Card, other: Card) -> frozenset[Card]:
    """The cards that make a meld with these two."""
    return _thirds(one, other) if one.rank == other.rank or one.suit == other.suit else frozenset()


@cache
def _thirds(one: Card, other: Card) -> frozenset[Card]:
    return frozenset(card for card in full_deck(one.family) if is_meld((one, other, card)))
