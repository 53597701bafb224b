"""A deck without numerals, left out of training and learnt from four generated photos."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from benchmark.frame import Figure, Run
from benchmark.sections._reading import SEED, Picture, deck_of, scenes, trial
from handscan.datasets.learnt import save_deck
from handscan.scoring.cards import Family
from handscan.synth.scenes import make_scene
from handscan.vision.learn import learn_from_photos, suits_to_learn
from handscan.vision.loading import load_photo
from handscan.vision.reading import Reading
from handscan.vision.recognise import recognise

DESIGN = "spanish/piacentine-modiano"


def learn(design: str) -> None:
    photo = partial(
        make_scene, deck_of(design), SEED, layout="spread", size=(2400, 1800), tidy=True
    )
    suits = enumerate(suits_to_learn(Family.SPANISH))
    photos = [photo(number, cards=suit).image for number, suit in suits]
    save_deck(learn_from_photos("learnt", Family.SPANISH, photos).deck, replace=True)


def untaught(picture: Picture) -> Reading:
    return recognise(load_photo(picture).pixels)


def measure(run: Run) -> Iterator[Figure]:
    run.shared(f"decks/{DESIGN}")
    learn(DESIGN)
    for layout, least in (("flat", 98), ("table", 90)):
        samples = scenes(run.count(100, quick=6), [DESIGN], [layout])
        yield from trial(samples, untaught, "not taught").figures(
            f"`piacentine-modiano`, {len(samples)} `{layout}` scenes",
            recall=least,
            precision=None,
            wrong_while_sure=None,
        )
