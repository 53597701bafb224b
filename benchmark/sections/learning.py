"""A deck without numerals, left out of training and learnt from four generated photos."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from benchmark.counts import Counts
from benchmark.frame import Run
from benchmark.sections._reading import SEED, counts, deck_of, read_all, scenes
from handscan.datasets.learnt import save_deck
from handscan.scoring.cards import Family
from handscan.synth.scenes import make_scene
from handscan.vision.learn import learn_from_photos, suits_to_learn

DESIGN = "piacentine-modiano"


def learn(design: str) -> None:
    photo = partial(
        make_scene, deck_of(design), SEED, layout="spread", size=(2400, 1800), tidy=True
    )
    suits = enumerate(suits_to_learn(Family.SPANISH))
    photos = [photo(number, cards=suit).image for number, suit in suits]
    save_deck(learn_from_photos("learnt", Family.SPANISH, photos).deck, replace=True)


def measure(run: Run) -> Iterator[Counts]:
    run.shared(f"decks/spanish/{DESIGN}")
    learn(DESIGN)
    for layout, least in (("flat", 1.0), ("table", 0.957)):
        taught = read_all(scenes(run.count(100, quick=6), [DESIGN], [layout]))
        yield counts(f"`{DESIGN}`, taught, `{layout}`", taught, cards_read=least)
