"""Candidates are weeded and named, and a known deck's matches are added."""

from dataclasses import replace

import numpy as np
import pytest

from handscan.scoring.cards import Card, Family
from handscan.vision import poses, quads
from handscan.vision.assemble.merging import merge
from handscan.vision.assemble.naming import choose
from handscan.vision.calibrate.confidence import calibrate
from handscan.vision.read.corners import each_once
from handscan.vision.read.joining import join
from handscan.vision.reading import FoundCard, Reading
from handscan.vision.weights import shipped
from tests.vision import stages
from tests.vision.stages import assembled, assembled_from, codes, dealt, indices_of, saying


def spanish(code):
    return Card.from_code(code, Family.SPANISH)


@pytest.mark.parametrize("name", stages.SCENES)
def test_the_cards_are_kept_and_all_else_is_weeded(name):
    reading = calibrate(shipped(), assembled(name, copies=2))
    assert (codes(reading.cards), reading.sure, reading.backs) == (dealt(name), True, ())


def test_a_faint_index_on_the_table_is_weeded(monkeypatch):
    stray = saying("4b", np.array([[30.0, 30], [150, 0], [0, 225]]), score=0.3)
    assembly = assembled_from(monkeypatch, "flat", [*stages.corners("flat"), stray])
    assert (codes(assembly.named), assembly.unread) == (dealt("flat"), [])
    assert any(each.candidate.named and each.real < 0.1 for each in assembly.dropped)


def test_two_names_on_nearly_one_outline_are_one_card(monkeypatch):
    corners = stages.corners("flat")
    pose = indices_of(corners, "12o")[0].pose
    twin = saying("11o", poses.corrected(pose, np.array([[0.05, 0.03], [0, 0], [0, 0]])))
    reading = calibrate(shipped(), assembled_from(monkeypatch, "flat", each_once([*corners, twin])))
    assert len(reading.cards) == 3
    assert codes(reading.cards) == dealt("flat") or not reading.sure


def test_corners_count_for_less_where_the_face_contradicts_them(monkeypatch):
    corners = stages.corners("flat")
    indices = indices_of(corners, "6c")

    def doubt(code):
        said = [saying(code, index.pose) for index in indices]
        rest = [corner for corner in corners if corner not in indices]
        named = assembled_from(monkeypatch, "flat", rest + said).named
        return 1 - sum(each.chance for each in named if str(each.card) == code)

    assert doubt("3b") > 3 * doubt("6c")


def test_a_card_whose_corners_were_all_missed_is_found_by_its_face(monkeypatch):
    corners = stages.corners("flat")
    cards = (card.corners.values() for card in join(corners, Family.SPANISH))
    (missed,) = (card for card in cards if indices_of(card, "7e"))
    rest = [corner for corner in corners if corner not in missed]
    assert codes(assembled_from(monkeypatch, "flat", rest).named) == dealt("flat")


def test_a_copy_too_many_stays_unread():
    assembly = assembled("copies")
    assert (codes(assembly.named), len(assembly.surplus)) == (["5s", "Kh"], 1)
    assert [str(each.guesses()[0]) for each in assembly.unread] == ["5s"]


def test_a_name_that_is_taken_leaves_its_chance_to_the_next():
    assembly = assembled("flat")
    first, second = (named.source for named in assembly.named[:2])
    first = replace(first, chances={spanish("1o"): 0.99})
    second = replace(second, real=1, chances={spanish("1o"): 0.6, spanish("1c"): 0.4})
    assert codes(choose(assembly.readout, [second, first], 1).named) == ["1c", "1o"]
    assert codes(choose(assembly.readout, [second, first], 2).named) == ["1o", "1o"]


@pytest.fixture
def flat():
    return assembled("flat")


def matching(named, code, confidence=0.98):
    outline = quads.as_outline(named.source.candidate.outline)
    return Reading(Family.SPANISH, (FoundCard(spanish(code), confidence, outline),))


def test_a_match_names_a_card_in_doubt_or_unread(flat):
    first, *others = flat.named
    doubted = replace(flat, named=[replace(first, chance=0.6), *others])
    unread = replace(flat, named=others, unread=[first.source])
    for assembly in (doubted, unread):
        reading = calibrate(shipped(), merge(assembly, matching(first, "2b"), 1))
        assert (codes(reading.cards), reading.sure) == (sorted(["2b", *codes(others)]), True)


def test_two_readers_that_agree_are_surer_than_either(flat):
    first = replace(flat.named[0], chance=0.8)
    merged = merge(replace(flat, named=[first]), matching(first, str(first.card)), 1)
    assert (merged.named, merged.matched[0].confidence) == ([], pytest.approx(0.996))


def test_a_match_that_contradicts_a_plain_index_makes_a_doubt(flat):
    reading = calibrate(shipped(), merge(flat, matching(flat.named[0], "2b"), 1))
    (doubt,) = (found for found in reading.cards if not found.sure)
    assert (len(reading.cards), str(doubt.card), doubt.guesses[0]) == (3, "2b", flat.named[0].card)


def test_a_known_deck_overrules_a_face(monkeypatch):
    by_faces = assembled_from(monkeypatch, "flat", [])
    merged = merge(by_faces, matching(by_faces.named[0], "2b"), 1)
    assert (len(merged.named), codes(merged.matched), merged.matched[0].sure) == (2, ["2b"], True)


def test_a_match_accounts_for_one_unread_card_only(flat):
    heap = replace(flat, named=[], unread=[flat.named[0].source] * 2)
    assert len(merge(heap, matching(flat.named[0], "2b"), 1).unread) == 1


def test_a_card_that_is_matched_more_often_than_the_pack_has_it_is_listed_once(flat):
    twice = [found for named in flat.named[:2] for found in matching(named, "2b").cards]
    merged = merge(replace(flat, named=[]), Reading(Family.SPANISH, tuple(twice)), 1)
    reading = calibrate(shipped(), merged)
    assert (codes(reading.cards), len(reading.unread), reading.sure) == (["2b"], 1, False)
