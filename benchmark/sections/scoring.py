"""Scoring typed cards."""

from __future__ import annotations

import contextlib
import random
import statistics
from collections.abc import Iterator
from functools import partial
from itertools import combinations

from benchmark.frame import Figure, Run, median_seconds
from benchmark.sections import _plain_rules as plain
from handscan import Card, Family, Refusal, parse_cards, score
from handscan.scoring.cards import full_deck
from handscan.scoring.games.escova.rules import RULE_SETS as ESCOVA
from handscan.scoring.games.pife.rules import RULE_SETS as PIFE
from handscan.scoring.games.truco.rules import RULE_SETS as TRUCO
from handscan.scoring.games.truco.values import hand_value
from handscan.scoring.results import Seen
from handscan.scoring.valuation import value_cards

# Eight of a rank and a wild make hundreds of sets: the slowest hand that is known.
HARD_PIFE_HAND, HARD_VIRA, HARD_WILD = "7h 7h 7s 7s 7d 7d 7c 7c 2s", "As", "2s"


def measure(run: Run) -> Iterator[Figure]:
    yield from _truco()
    yield from _pife(run)
    yield from _escova(run)
    yield from _buraco()


def _truco() -> Iterator[Figure]:
    rules = TRUCO["argentino"]
    hands = list(combinations(rules.deck(), 3))
    values = median_seconds(lambda: [hand_value(hand, rules) for hand in hands])
    bare = median_seconds(lambda: [plain.envido_and_flor(hand) for hand in hands])
    name = "Values of all 9,880 Truco hands"
    yield Figure(name, values, "s", bare, "bare sums, without strengths or records", at_most=0.2)
    checked = median_seconds(lambda: [score(hand, game="truco") for hand in hands], 3)
    yield Figure("The same through handscan.score, with its checks", checked, "s", values, "above")


def _pife(run: Run) -> Iterator[Figure]:
    chance = random.Random(0)
    hands = [chance.sample(PIFE["single-deck"].deck(), 9) for _ in range(run.count(200, quick=10))]
    times = [median_seconds(partial(score, hand, game="pife"), 3) for hand in hands]
    brute = statistics.median(median_seconds(partial(_plain_outs, hand), 1) for hand in hands[:3])
    for name, seconds in (("median", statistics.median(times)), ("slowest", max(times))):
        name = f"A Pife hand with its outs, {name} of {len(hands)}"
        yield Figure(name, seconds * 1000, "ms", brute * 1000, "brute force", at_most=20)

    hand, (vira, wild) = parse_cards(HARD_PIFE_HAND), parse_cards(f"{HARD_VIRA} {HARD_WILD}")
    seconds = median_seconds(lambda: score(hand, rules="cacheta", vira=vira))
    brute = median_seconds(partial(_plain_outs, hand, 2, vira, wild), 1)
    name = "A hard Cacheta hand with its outs"
    yield Figure(name, seconds * 1000, "ms", brute * 1000, "brute force", at_most=20)


def _plain_outs(*arguments: object) -> None:
    plain.is_meld.cache_clear()
    plain.outs(*arguments)  # type: ignore[arg-type]


def _escova(run: Run) -> Iterator[Figure]:
    def answered(hand: list[Card], table: list[Card]) -> None:
        with contextlib.suppress(Refusal):
            score(
                " ".join(map(str, hand)), game="escoba", table=" ".join(map(str, table))
            ).to_json()

    deck = sorted(ESCOVA["escoba"].deck())  # low cards first: they make the most captures
    hand, table = deck[:3], deck[3:23]
    tried = run.count(20, quick=14)
    brute = median_seconds(partial(plain.captures, hand, table[:tried]), 1)
    baseline = f"all subsets of {tried} cards"
    for name, work in (
        ("An Escova table of the 20 lowest cards", partial(answered, hand, table)),
        ("The other 37 cards as the table", partial(answered, hand, deck[3:])),
        ("A whole deck as the hand, refused", partial(answered, [*full_deck(Family.SPANISH)], [])),
    ):
        yield Figure(name, median_seconds(work), "s", brute, baseline, at_most=1)


def _buraco() -> Iterator[Figure]:
    melds = [
        parse_cards(f"{' '.join(ranks)} of {suit}", Family.FRENCH)
        for suit in ("spades", "hearts", "diamonds", "clubs")
        for ranks in ("3456789", "456789TJ")
    ]
    cards = [card for meld in melds for card in meld]
    touching = Seen([range(len(cards))])
    split = median_seconds(lambda: value_cards(cards, game="buraco", seen=touching))
    apart = median_seconds(lambda: score(game="buraco", melds=melds))
    name = "Eight Buraco melds of 60 cards that all touch, split and scored"
    yield Figure(name, split * 1000, "ms", apart * 1000, "the same melds given apart", at_most=100)
