"""Joining, weeding and merging, on recorded corners."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from handscan.scoring.cards import Card, Family
from handscan.vision.read import labels
from handscan.vision import poses
from handscan.vision.corners import reader
from handscan.vision.corners import triage
from handscan.vision.decide import naming
from handscan.vision.decide.by_networks import Hearing
from handscan.vision.decide.candidates import gather
from handscan.vision.decide.evidence import Case
from handscan.vision.decide.joining import join
from handscan.vision.decide.judge import judge_of
from handscan.vision.decide.merging import merge
from handscan.vision.decide.whole import photo_facts
from handscan.vision.faces.reader import Faces
from handscan.vision.pyramid import Pyramid
from handscan.vision.reading import SURE_PHOTO, Reading, UnreadCard
from handscan.vision.weights import shipped
from tests.vision import recorded


def dealt(name):
    return sorted(str(it.card) for it in recorded.scene(name).cards)


def codes(reading):
    return sorted(str(it.card) for it in reading.cards)


def name_of(chances, family=Family.SPANISH):
    return str(labels.PACKS[family][chances.argmax()])


def indices_of(corners, code):
    return [it for it in corners if it.named > 0.5 and name_of(it.cards(Family.SPANISH)) == code]


def saying(code, pose, score=0.8):
    card = Card.from_code(code, Family.SPANISH)
    logits = np.zeros((1, labels.MARK_COUNT + labels.SUIT_COUNT))
    logits[0, labels.MARK_OF[card.family, card.rank]] = 10
    logits[0, labels.MARK_COUNT + labels.SUIT_OF[card.family, card.suit]] = 10
    return reader.corners_of(pose[None], np.array([score]), logits)[0]


def heard(name, corners, copies=1):
    pyramid, sighting = Pyramid(recorded.scene(name).image), recorded.sighting(name)
    found = gather(corners, sighting.bodies, Faces(shipped().face, pyramid), None)
    case = Case(found, [sighting], pyramid.size)
    return case, naming.decide(naming.rule(case, judge_of(shipped()).card), copies)


def chance(case, decision):
    return Hearing(judge_of(shipped()), SimpleNamespace(case=case), decision).reading.confidence


@pytest.mark.parametrize("name", recorded.SCENES)
def test_corners_join_into_the_cards_that_were_dealt(name):
    cards = recorded.scene(name).cards
    family = cards[0].card.family
    groups = [it for it in join(recorded.corners(name), family) if it.clarity > 0.6]
    assert sorted(name_of(it.named[0], family) for it in groups) == dealt(name)
    apart = poses.gaps([it.outline for it in cards], [it.outline for it in groups])
    assert apart.min(1).max() < 0.2


def test_a_card_in_full_view_has_its_four_corners_and_two_indices():
    groups = [it for it in join(recorded.corners("flat"), Family.SPANISH) if it.clarity > 0.9]
    assert [(sorted(it.corners), len(it.named)) for it in groups] == [([0, 1, 2, 3], 2)] * 3


@pytest.mark.parametrize(("look", "cards"), [(0, 2), (1, 1)])
def test_two_like_indices_are_two_copies_only_if_one_look_saw_both(look, cards):
    first = saying("6c", np.array([[100.0, 100], [200, 0], [0, 300]]))
    beside = replace(saying("6c", first.pose + np.diag([36, 0, 0])[:, :2]), looks=frozenset({look}))
    assert len(join([first, beside], Family.SPANISH)) == cards


def test_the_far_index_goes_with_the_copy_that_it_fits_better():
    top = np.array([[150.0, 100], [200, 0], [0, 300]])
    far = saying("6c", np.vstack([poses.points(top, np.ones((1, 2)))[0], -top[1:]]), 0.8)
    far.pose[0] -= top[0] - poses.points(top, np.zeros((1, 2)))[0]
    under = saying("6c", top - np.diag([50, 0, 0])[:, :2], score=0.9)
    upper = saying("6c", top, score=0.7)
    groups = join([under, far, upper], Family.SPANISH)
    assert {frozenset(it.corners.values()) for it in groups} == {
        frozenset({far, upper}),
        frozenset({under}),
    }


def test_the_order_of_the_corners_does_not_matter():
    def outlines(corners):
        return sorted(it.outline.round().tolist() for it in join(corners, Family.SPANISH))

    assert outlines(recorded.corners("fan")) == outlines(recorded.corners("fan")[::-1])


@pytest.mark.parametrize("name", recorded.SCENES)
def test_the_cards_are_kept_and_all_else_is_weeded(name):
    case, decision = heard(name, recorded.corners(name), copies=2)
    assert (codes(decision.reading), decision.reading.sure) == (dealt(name), True)
    assert chance(case, decision) >= (0.85 if name == "copies" else SURE_PHOTO)  # a tight fan


@pytest.mark.parametrize(
    ("indexed", "by_face", "sure"), [(False, 0.92, False), (False, 0.99, True), (True, 0.92, True)]
)
def test_a_face_alone_must_be_plain_however_bold_the_judge(indexed, by_face, sure):
    case, _ = heard("flat", recorded.corners("flat") if indexed else [])
    first = case.candidates[0]
    first.by_face = first.by_face / first.by_face.max() * by_face

    def bold(rows):
        return np.array([[0.999, 0.999 * (it["by both"] > 0)] for it in rows])

    (found,) = naming.decide(naming.rule(case, bold)[:1], 1).reading.cards
    assert (str(found.card) in dealt("flat"), found.sure) == (True, sure)


def test_a_faint_index_on_the_table_is_weeded():
    stray = saying("4b", np.array([[30.0, 30], [150, 0], [0, 225]]), score=0.3)
    _, decision = heard("flat", [*recorded.corners("flat"), stray])
    assert (codes(decision.reading), decision.reading.unread) == (dealt("flat"), ())
    assert any(it.candidate.named and it.real < 0.1 for it in decision.dropped)


def test_two_names_on_nearly_one_outline_are_one_card():
    corners = recorded.corners("flat")
    pose = indices_of(corners, "12o")[0].pose
    twin = saying("11o", poses.corrected(pose, np.array([[0.05, 0.03], [0, 0], [0, 0]])))
    _, decision = heard("flat", triage.pooled([*corners, twin]))
    assert len(decision.reading.cards) == 3
    assert codes(decision.reading) == dealt("flat") or not decision.reading.sure


def test_corners_count_for_less_where_the_face_contradicts_them():
    corners = recorded.corners("flat")
    indices = indices_of(corners, "6c")

    def doubt(code):
        said = [saying(code, it.pose) for it in indices]
        cards = heard("flat", [it for it in corners if it not in indices] + said)[1].reading.cards
        return 1 - sum(it.confidence for it in cards if str(it.card) == code)

    assert doubt("3b") > 3 * doubt("6c")


def test_a_card_whose_corners_were_all_missed_is_found_by_its_face():
    corners = recorded.corners("flat")
    (group,) = (it for it in join(corners, Family.SPANISH) if indices_of(it.corners.values(), "7e"))
    _, decision = heard("flat", [it for it in corners if it not in group.corners.values()])
    assert codes(decision.reading) == dealt("flat")


def test_face_that_nothing_explains_makes_the_photo_unsure():
    case, whole = heard("flat", recorded.corners("flat"))
    short = naming.decide(whole.listed[1:], 1)
    assert short.reading.sure and chance(case, short) < SURE_PHOTO


def test_a_card_that_is_missed_within_a_fan_leaves_another_covered_by_nothing():
    case, decision = heard("fan", recorded.corners("fan"))
    rest = [it for it in decision.listed if str(it.guesses()[0]) != "3o"]
    cards = tuple(it for it in decision.reading.cards if str(it.card) != "3o")
    without = replace(decision, listed=rest, reading=replace(decision.reading, cards=cards))
    whole, missed = (
        photo_facts(case, it, it.reading)["covered by nothing listed"] for it in (decision, without)
    )
    assert len(rest) == 3
    assert whole < 0.2 < 0.35 < missed


def test_a_plausible_candidate_that_is_dropped_makes_the_photo_unsure():
    case, whole = heard("flat", recorded.corners("flat"))
    doubted = naming.decide([*whole.listed, replace(whole.listed[0], real=0.4, chances={})], 1)
    assert doubted.reading.sure and chance(case, doubted) < SURE_PHOTO


def test_a_copy_too_many_stays_unread():
    _, decision = heard("copies", recorded.corners("copies"))
    assert (codes(decision.reading), decision.surplus) == (["5s", "Kh"], True)
    assert [str(it.guesses[0]) for it in decision.reading.unread] == ["5s"]


@pytest.fixture
def flat():
    return heard("flat", recorded.corners("flat"))[1].reading


def matching(found, code):
    card = Card.from_code(code, Family.SPANISH)
    return Reading(card.family, (replace(found, card=card, confidence=0.98),))


def test_a_match_names_a_card_in_doubt_or_unread(flat):
    first, *others = flat.cards
    doubted = replace(flat, cards=(replace(first, confidence=0.6), *others))
    unread = replace(flat, cards=tuple(others), unread=(UnreadCard(first.outline),))
    for reading in (doubted, unread):
        merged = merge(reading, matching(first, "2b"), 1)
        assert codes(merged) == sorted(["2b", *(str(it.card) for it in others)])
        assert merged.sure


def test_two_readers_that_agree_are_surer_than_either(flat):
    networks, templates = (
        Reading(flat.family, (replace(flat.cards[0], confidence=it),)) for it in (0.8, 0.98)
    )
    assert merge(networks, templates, 1).cards[0].confidence == pytest.approx(0.996)


def test_a_match_that_contradicts_a_sure_card_makes_a_doubt(flat):
    merged = merge(flat, matching(flat.cards[0], "2b"), 1)
    (doubt,) = (it for it in merged.cards if not it.sure)
    assert (len(merged.cards), str(doubt.card), doubt.guesses[0]) == (3, "2b", flat.cards[0].card)


def test_a_taught_deck_overrules_a_face(flat):
    merged = merge(flat, matching(flat.cards[0], "2b"), 1, yielding=flat.cards[:1])
    assert (merged.sure, "2b" in codes(merged), len(merged.cards)) == (True, True, 3)


def test_a_match_accounts_for_one_unread_card_only(flat):
    heap = Reading(None, (), (UnreadCard(flat.cards[0].outline),) * 2)
    assert len(merge(heap, matching(flat.cards[0], "2b"), 1).unread) == 1
