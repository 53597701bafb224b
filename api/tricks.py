"""Cutting a camera's card events into tricks. What the tricks are worth is for the rules to say."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from handscan.scoring.cards import Card
from handscan.scoring.following import SeenTrick
from handscan.scoring.messages import Message, Messages
from handscan.vision.reading import centre_of, width_of
from handscan.vision.video.events import CardEvent, Change

N_ = Messages("video")

_TOGETHER = 0.15
"""Cards that come within this many seconds of each other have no order."""
_FLEETING = 0.3
"""What lies for fewer seconds than this may be a trick as it is gathered up."""
_SWEEP = 1.5
"""A sweep takes at most this many seconds."""

_Span = tuple[float, float]


@dataclass(eq=False)
class _Play:
    """A card from when it was laid, with the latest that was `seen` of it.

    The times are those of `CardEvent`, on one clock for all runs of the camera.
    """

    seen: CardEvent
    laid: float
    since: float | None
    taken: float = math.inf


@dataclass
class _Trick:
    plays: list[_Play]
    doubt: Message | None = None


class Seen(NamedTuple):
    tricks: list[SeenTrick]
    settled: int
    """How many of the tricks are swept away, or have the next on top of them."""
    current: tuple[Card | None, ...]
    """The cards of the trick in play."""
    trump: str | None


def cut_into_tricks(
    runs: Sequence[Sequence[CardEvent]],
    players: int,
    pack: Sequence[Card],
    trump: str | None,
    *,
    ended: bool,
) -> Seen:
    """`runs` has the events of each run of the camera, and `pack` is the cards of a whole deal.

    Without a `trump`, the card that was turned up sets it.
    """
    plays, gaps = _plays(runs)
    heaps = _heaps(plays, players)
    turned_up = _left_lying(heaps[0], players, over=ended or len(heaps) > 1)
    tricks: list[_Trick] = []
    current: list[_Play] = []
    in_play = False
    played = [
        [it for it in heap if not any(_is_again(it, up) for up in turned_up)] for heap in heaps
    ]
    free = set(pack) - {it.seen.card for heap in played if len(heap) == players for it in heap}
    for heap, cards in zip(heaps, played, strict=True):
        cards = _without_strays(cards, tricks, players, free)
        in_play = heap is heaps[-1] and not ended and any(it.taken == math.inf for it in cards)
        if in_play and (odd := len(cards) % players):
            cards, current = cards[:-odd], cards[-odd:]
        tricks += _split(cards, players)
    _mark_gaps(tricks, gaps, ended)
    names = _names([play for trick in tricks for play in trick.plays], len(pack))
    trump = trump or _trump(turned_up, tricks)
    return Seen(
        [_seen(trick, names) for trick in tricks],
        len(tricks) - (in_play and not current),
        tuple(play.seen.card for play in current),
        trump,
    )


def _plays(runs: Sequence[Sequence[CardEvent]]) -> tuple[list[_Play], list[_Span]]:
    """The cards as they were laid, and the spans in which others may have been.

    A restart is such a span unless it finds the table as it was.
    """
    plays: list[_Play] = []
    gaps, now = [], 0.0
    for number, events in enumerate(runs):
        lying = [play for play in plays if play.taken == math.inf]
        start, by_id, changed = now + _SWEEP * bool(number), dict[int | None, _Play](), False
        for event in events:
            now = max(now, time := start + event.time)
            since = start + (event.since or 0)
            if event.event is Change.LOST:
                gaps.append((since, time))
            elif event.event is Change.LAID:
                same = [it for it in lying if event.since is None and it.seen.card == event.card]
                if same:
                    lying.remove(same[0])
                else:
                    changed |= event.since is None
                    plays.append(_Play(event, time, since if number or event.since else None))
                by_id[event.id] = same[0] if same else plays[-1]
            elif event.id in by_id and event.event is Change.RENAMED:
                by_id[event.id].seen = event
            elif event.id in by_id:
                by_id[event.id].taken = time
        for play in lying if events else ():
            play.taken, changed = start, True
        gaps += [(start - _SWEEP, start)] * bool(number and changed)
    return plays, gaps


def _heaps(plays: list[_Play], players: int) -> list[list[_Play]]:
    """What was laid between two sweeps."""
    heaps: list[list[_Play]] = [[]]
    for play in plays:
        heap = heaps[-1]
        left = [it for it in heap if it.taken > play.laid]
        same = [it for it in heap if play.seen.card and it.seen.card == play.seen.card]
        but_one = len(left) == 1 < len(heap) and (len(heap) >= players or left[0].since is None)
        trick_gone = len(heap) - len(left) >= players
        swept = bool(heap) and (not left or but_one or trick_gone)
        if same and play.laid < same[0].taken + _SWEEP and not trick_gone:
            same[0].taken = play.taken  # it was only moved, or seen anew
            same[0].seen = max(same[0].seen, play.seen, key=lambda seen: seen.confidence)
        elif swept:
            heaps.append([play])
        else:
            heap.append(play)
    return heaps


def _left_lying(heap: list[_Play], players: int, *, over: bool) -> list[_Play]:
    """The cards of the first heap that are no part of its trick, as the one under the stock."""
    from_the_start, stayed = [play for play in heap if play.since is None], _outlasting(heap)
    if len(heap) - len(from_the_start) == players:
        return from_the_start
    if len(heap) - len(stayed) >= players:
        return stayed
    swept = over and len(stayed) < len(heap)
    return [play for play in (stayed if swept else heap[:1]) if play.since is None]


def _outlasting(heap: list[_Play]) -> list[_Play]:
    swept = max((play.taken for play in heap if play.taken < math.inf), default=0)
    first = min((play.taken for play in heap), default=0)
    return [play for play in heap if play.taken > min(swept, first + _SWEEP)]


def _is_again(play: _Play, earlier: _Play) -> bool:
    """Whether this is the earlier card in its place, where a hand may make it seem another."""
    here, there = play.seen.outline, earlier.seen.outline
    if not (here and there):
        return play is earlier
    widths = math.dist(centre_of(here), centre_of(there)) / max(width_of(there), 1)
    may_be_it = play.seen.card == earlier.seen.card or not play.seen.sure
    return widths < (1 if may_be_it else 0.6 * (play.laid < earlier.taken))


def _without_strays(
    heap: list[_Play], tricks: list[_Trick], players: int, free: set[Card]
) -> list[_Play]:
    """Won cards may come to rest in view, and half a card or a white cuff may pass for a card.

    Such are left out only where the rest make whole tricks, so a true card is missed in the next.
    `free` are the cards of the pack that are in no heap of just one trick.
    """
    last = {play.seen.card for trick in tricks[-1:] for play in trick.plays}
    again = {play for play in heap if play.seen.card and play.seen.card in last}
    unsure = {play for play in heap if not play.seen.sure}
    blank = {play for play in unsure if not (play.seen.card or play.seen.guesses)}
    fleeting = {play for play in heap if play.taken - play.laid < _FLEETING}
    if len(heap) <= players:
        return (
            [] if len(again) == len(heap) or len(blank | fleeting) == len(heap) < players else heap
        )
    stayed = set(_outlasting(heap))
    known = again | fleeting
    spent = {play for play in heap if play.seen.card and play.seen.card not in free}
    likely = known, again, set[_Play](), spent, known | spent, known | blank, known | unsure
    for strays in (*likely, stayed, stayed | known | unsure):
        rest = [play for play in heap if play not in strays]
        if rest and len(rest) % players == 0:
            return rest
    return heap


def _split(heap: list[_Play], players: int) -> list[_Trick]:
    """Tricks that are not swept away are told apart by their count, if that comes out even."""
    count = max(len(heap) // players, len(heap[:1]))
    starts = [number * players for number in range(count)]
    uneven = count > 1 and len(heap) % players
    doubt = N_("it is not known where the trick ends") if uneven else None
    ends = [*starts[1:], len(heap)][:count]
    return [_Trick(heap[start:end], doubt) for start, end in zip(starts, ends, strict=True)]


def _trump(turned_up: list[_Play], tricks: list[_Trick]) -> str | None:
    """A doubt falls on the tricks of two suits, until the card is drawn and played in the open.

    It is none of the cards that are played while it lies there.
    """
    best = max(turned_up, key=lambda play: play.seen.confidence, default=None)
    if best is None or any(it.seen.sure and it.seen.card != best.seen.card for it in turned_up):
        return None
    played = [play for trick in tricks for play in trick.plays if play.seen.sure]
    later = {play.seen.card for play in played if play.laid > best.taken}
    meanwhile = set() if best.seen.sure else {play.seen.card for play in played} - later
    if not (names := [it for it in _guesses(best) if it not in meanwhile]):
        return None
    card, suits = names[0], {guess.suit for guess in names if guess in later}
    borne_out = card == best.seen.card and suits == {card.suit}
    for trick in () if best.seen.sure or borne_out else tricks:
        if len({play.seen.card and play.seen.card.suit for play in trick.plays}) > 1:
            trick.doubt = trick.doubt or N_("the trump, {card}, is in doubt", card=card)
    return card.suit


def _mark_gaps(tricks: list[_Trick], gaps: list[_Span], ended: bool) -> None:
    """Doubt the tricks that lay there as frames were lost, or else the next one, or the last."""
    for since, until in gaps:
        later = [trick for trick in tricks if trick.plays[-1].taken >= since]
        during = [trick for trick in later if trick.plays[0].laid <= until + _TOGETHER]
        for trick in during or later[:1] or tricks[-1:] * ended:
            trick.doubt = N_("frames are missing")


def _names(plays: list[_Play], pack: int) -> dict[_Play, tuple[Card | None, bool]]:
    """Each card, and whether it is sure. Doubtful names that just fill the pack are borne out.

    Alone in a whole deal, a doubtful card is left unread, for the rules to deduce.
    """
    sure = {play.seen.card for play in plays if play.seen.sure}
    doubtful = [play for play in plays if not play.seen.sure]
    whole = len(plays) == pack
    filled = whole and len({play.seen.card for play in plays} - {None}) == pack
    names = {play: (play.seen.card, True) for play in plays}
    for play in doubtful:
        card = play.seen.card
        swappable = any(
            card in other.seen.guesses and other.seen.card in play.seen.guesses
            for other in doubtful
        )
        if card in sure or card is None or (whole and len(doubtful) == 1):
            names[play] = None, True
        else:
            names[play] = card, filled and not swappable
    return names


def _seen(trick: _Trick, names: dict[_Play, tuple[Card | None, bool]]) -> SeenTrick:
    doubt, plays = trick.doubt, trick.plays
    for first, second in pairwise(plays):
        if (second.since or 0) - (
            first.since or 0
        ) < _TOGETHER or second.laid - first.laid < _TOGETHER:
            doubt = doubt or N_("two cards landed together")
    for card, sure in map(names.__getitem__, plays):
        if not sure:
            doubt = doubt or N_("{card} is in doubt", card=card)
    return SeenTrick(tuple(names[play][0] for play in plays), doubt, tuple(map(_guesses, plays)))


def _guesses(play: _Play) -> tuple[Card, ...]:
    return (*filter(None, [play.seen.card]), *play.seen.guesses)
