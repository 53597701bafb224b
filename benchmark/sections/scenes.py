"""Generated scenes, and photos without cards."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import cv2

import handscan
from benchmark.frame import Figure, Run
from benchmark.sections._reading import (
    SEED,
    Picture,
    Sample,
    Trial,
    deck_of,
    read_all,
    scene,
    scenes,
    templates_alone,
    told,
    trial,
)
from handscan.api.scan import read
from handscan.scoring.cards import Family
from handscan.scoring.registry import find_rules
from handscan.synth.covered import Hider, hide_indices, hide_suit
from handscan.vision.measure import Outcome
from training.sources import split_backgrounds

LEFT_OUT = ("spanish/catalan-rosette", "spanish/mexican-don-clemente")
RULEBOOK_HAND = ("3o", "2v", "5r", "5g", "1r", "3y", "7i")
LIGHTS = {"warm": (0.62, 0.85, 1), "cold": (1, 0.88, 0.74)}
"""Gains of blue, green and red, on top of the tint that every scene has."""


def measure(run: Run) -> Iterator[Figure]:
    yield from built_in(run)
    run.shared("decks")
    for part in (left_out, hidden, backgrounds, red7, piles):
        yield from part(run)


def built_in(run: Run) -> Iterator[Figure]:
    deals = [partial(_truco_deal, index) for index in range(run.count(1000, quick=20))]
    dealt = trial(deals, templates_alone, "templates alone")
    title = f"Built-in deck (trained on), {len(deals):,} `flat` deals"
    yield from dealt.figures(title, exact=100, sure=None)
    ours, alone = (_scored_right(side, "truco") for side in (dealt.outcomes, dealt.baseline))
    yield Figure(f"{title}: right envido and flor", ours, "%", alone, "templates", at_least=100)
    yield from Trial(dealt.baseline, dealt.outcomes, "both readers").figures(
        f"{title}, template reader alone", exact=99
    )


def _truco_deal(index: int) -> tuple[str, Sequence[str], Picture]:
    hand = random.Random(index).sample(find_rules("truco")[1].deck(), 3)
    return scene("spanish", "flat", index, cards=hand)


def _scored_right(outcomes: Sequence[Outcome], game: str) -> float:
    """The share whose cards are exact, and whose value is that of the labels typed in."""

    def right(outcome: Outcome) -> bool:
        value = handscan.scan(outcome.reading, game=game).value
        labels = sorted(map(str, outcome.labels), key=outcome.found.index)
        return value == handscan.score(" ".join(labels), game=game).value

    return 100 * sum(outcome.exact and right(outcome) for outcome in outcomes) / len(outcomes)


def left_out(run: Run) -> Iterator[Figure]:
    samples = scenes(run.count(1000, quick=24), LEFT_OUT, ("table", "fan"))
    first = trial(samples[:300], *told(Family.SPANISH))
    title = f"Two left-out Spanish designs, {len(first.outcomes)} `table` and `fan` scenes"
    yield from first.figures(
        title, recall=97, precision=99, exact=None, sure=None, wrong_while_sure=1
    )
    outcomes = [*first.outcomes, *(outcome for (outcome,) in read_all(samples[300:], read))]
    name = f"The same, {len(outcomes):,} scenes: cards of confidence 0.99 or more that are right"
    yield Figure(name, _right(outcomes, 0.99), "%", _right(outcomes, 0), "all cards", at_least=99)
    french = scenes(run.count(100, quick=12), ["french/uspcc"], ("table", "fan"))
    yield from trial(french, *told(Family.FRENCH)).figures(
        f"Left-out French design, {len(french)} scenes", recall=None, precision=None
    )


def _right(outcomes: Sequence[Outcome], least: float) -> float:
    listed = right = 0
    for outcome in outcomes:
        cards = Counter(str(it.card) for it in outcome.reading.cards if it.confidence >= least)
        listed += cards.total()
        right += (cards & Counter(map(str, outcome.labels))).total()
    return 100 * right / max(listed, 1)


def hidden(run: Run) -> Iterator[Figure]:
    for name, hide in (("both indices", hide_indices), ("all but its numeral", hide_suit)):
        samples = [partial(_covered, hide, index) for index in range(run.count(100, quick=12))]
        yield from trial(samples, *told(Family.SPANISH)).figures(
            f"Left-out designs, {len(samples)} scenes with a card that has {name} hidden",
            sure=None,
            wrong_while_sure=None,
        )


def _covered(hide: Hider, index: int) -> tuple[str, Sequence[str], Picture]:
    made = hide(deck_of(LEFT_OUT[index % 2]), SEED, index)
    return str(index), [str(each.card) for each in made.cards], made.image


def backgrounds(run: Run) -> Iterator[Figure]:
    trained, kept_out = split_backgrounds(run.shared())
    empty = trial([partial(_empty, path) for path in kept_out + trained], templates_alone, "")

    def without_cards(outcomes: Sequence[Outcome], count: int) -> float:
        return 100 * sum(not outcome.reading.cards for outcome in outcomes[:count]) / count

    for name, count in (("all", len(empty.outcomes)), ("those not trained on", len(kept_out))):
        ours, alone = without_cards(empty.outcomes, count), without_cards(empty.baseline, count)
        title = f"Backgrounds, {name} ({count}): no card reported"
        yield Figure(title, ours, "%", alone, "templates alone", at_least=99)


def _empty(path: Path) -> tuple[str, Sequence[str], Picture]:
    return path.name, (), path


def red7(run: Run) -> Iterator[Figure]:
    for light, tint in LIGHTS.items():
        samples = scenes(
            run.count(90, quick=12), ["red7/rulebook"], ("flat", "table", "fan"), tint=tint
        )
        yield from trial(samples, *told(Family.RED7)).figures(
            f"Red7 rulebook cards, {len(samples)} scenes, {light} light",
            recall=97,
            wrong_while_sure=None,
        )
    hand: Sample = partial(_rulebook_hand, next(run.shared("decks/red7").rglob("*-hand.jpg")))
    yield from trial([hand], *told(Family.RED7)).figures("Red7 rulebook's fan of 7", recall=100)


def _rulebook_hand(path: Path) -> tuple[str, Sequence[str], Picture]:
    return path.name, RULEBOOK_HAND, path


def piles(run: Run) -> Iterator[Figure]:
    spread = trial(
        [partial(_pile, index) for index in range(run.count(40, quick=2))], *told(Family.SPANISH)
    )
    title = f"40 left-out Spanish cards in 12 MP, {len(spread.outcomes)} scenes"
    ours, given = (_scored_right(side, "escoba") for side in (spread.outcomes, spread.baseline))
    name = f"{title}: exact, with the right Escoba points"
    yield Figure(name, ours, "%", given, spread.baseline_name, at_least=95)
    yield from spread.figures(title, sure=None, wrong_while_sure=None)


def _pile(index: int) -> tuple[str, Sequence[str], Picture]:
    name, labels, image = scene(LEFT_OUT[0], "spread", index, cards=40, size=(4000, 3000))
    return name, labels, cv2.imencode(".jpg", image)[1].tobytes()
