"""The question that Buraco answers, with its input checked."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from handscan.scoring.cards import Card
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields, ReadCards, Record
from handscan.scoring.games.buraco.groups import lay_out, why_no_meld
from handscan.scoring.games.buraco.melds import kind_of
from handscan.scoring.games.buraco.rules import Rules
from handscan.scoring.games.buraco.values import BuracoPoints, Meld, Unmelded
from handscan.scoring.messages import Messages
from handscan.scoring.results import Seen

N_ = Messages("rules")


def evaluate(rules: Rules, fields: Fields) -> BuracoPoints:
    """The main cards are the side's table: a photo's groups, or one group if they were typed."""
    cards = fields.value("laid") if fields.has("laid") else ReadCards()
    assert isinstance(cards, ReadCards)
    seen = fields.seen or Seen([range(len(cards))] if cards else [])
    if sorted(index for group in seen.groups for index in group) != list(range(len(cards))):
        raise Refusal(Cause.BAD_INPUT, N_("Each card must be in exactly one group."))
    laid = lay_out(cards, seen, rules)

    def take(indices: Sequence[int]) -> tuple[Card, ...]:
        return fields.take(ReadCards(cards[index] for index in indices))

    melds = tuple(_meld(take(at), rules)._replace(indices=at) for at in laid.melds)
    unmelded = tuple(Unmelded(tuple(cards[index] for index in at), at) for at in laid.unmelded)
    if fields.seen is None and laid.doubts:
        advice = N_("{doubt}. Give each meld apart.", doubt=laid.doubts[0].message)
        raise Refusal(Cause.BAD_MELD, advice if len(cards) >= 6 else laid.doubts[0].message)
    apart = [meld for meld in fields.items("melds") if meld] if fields.has("melds") else ()
    typed = side_points(rules, fields, fields, apart)
    doubts = tuple(laid.doubts)
    return replace(typed, melds=melds + typed.melds, unmelded=unmelded, photo_doubts=doubts)


def score(rules: Rules, fields: Fields) -> BuracoPoints:
    return side_points(rules, fields, fields, fields.items("melds"))


def side_points(rules: Rules, pack: Fields, side: Record, melds: Sequence[object]) -> BuracoPoints:
    """What a `side` scores with these melds. Its cards come out of the `pack`."""
    laid = [pack.take(meld) for meld in melds]
    hand = pack.take(side.value("hand")) if side.has("hand") else ()
    out, no_morto = side.flag("out", False), side.flag("no_morto", False)
    if out and no_morto:
        raise Refusal(Cause.BAD_INPUT, N_("A side cannot go out without its morto."))
    return BuracoPoints(tuple(_meld(cards, rules) for cards in laid), hand, out, no_morto)


def _meld(cards: tuple[Card, ...], rules: Rules) -> Meld:
    if (kind := kind_of(cards, rules)) is None:
        raise Refusal(Cause.BAD_MELD, why_no_meld(cards, rules))
    return Meld(cards, kind)


QUESTIONS = {"score": score}
