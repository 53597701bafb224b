"""The Italian cards of one scene are printed alike."""

import numpy as np

from handscan.scoring.cards import Family, full_deck
from training.italian import ItalianPress
from training.sources import Design
from training.stock import ITALIAN, Stock


def test_an_edition_s_cards_share_their_inks_and_margins_and_another_s_differ():
    red = np.full((440, 280, 3), (40, 40, 200), np.uint8)
    press = ItalianPress([Design("plain", dict.fromkeys(full_deck(Family.SPANISH), red), None)])
    rng = np.random.default_rng(0)

    def looks(edition):
        images = [edition.card(rng).image for _ in range(8)]
        return {(it.shape, tuple(it[len(it) // 2, it.shape[1] // 2])) for it in images}

    seen = [looks(press.edition(rng)) for _ in range(6)]
    assert [len(it) for it in seen] == [1] * 6
    assert len(set.union(*seen)) == 6


def test_most_scenes_are_dealt_from_one_edition_and_some_from_many():
    stock, rng, of_one = Stock(None), np.random.default_rng(0), 0
    for _ in range(40):
        stock.shuffle(rng)
        faces = [stock.face(rng, ITALIAN) for _ in range(5)]
        of_one += len({it.image.shape for it in faces if it.card}) == 1
    assert 24 <= of_one < 40
