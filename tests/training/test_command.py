"""`python -m training` and a user's own decks, as far as they go without PyTorch."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from handscan.synth.faces import ITALIAN
from tests.training.decks import saved_deck
from training import rounds
from training.__main__ import main
from training.designs import own
from training.material import Material
from training.plan import TUNING
from training.scenes.shards import Shards


def refusal(*arguments):
    result = CliRunner().invoke(main, ["--no-shared", *map(str, arguments)])
    assert result.exit_code in (1, 2) and isinstance(result.exception, SystemExit)
    return result.output


def test_tuning_needs_cards(tmp_path):
    assert "--tune needs --cards" in refusal("--tune", tmp_path / "weights")


def test_tuning_overwrites_nothing(tmp_path):
    deck = saved_deck(tmp_path / "mine")
    assert "is not empty" in refusal("--cards", deck, "--tune", deck)


def test_a_folder_without_cards_is_named(tmp_path):
    assert f"no image in {tmp_path} is named after a card" in refusal("--cards", tmp_path)


def test_a_users_images_train_the_finder_and_both_readers(tmp_path, monkeypatch):
    plans = []
    monkeypatch.setattr("training.__main__.find_spec", bool)
    monkeypatch.setattr("training.__main__.run_plan", lambda plan, *_: plans.append(plan))
    CliRunner().invoke(main, ["--no-shared", "--cards", str(saved_deck(tmp_path / "mine"))])
    assert [set().union(*plan.rounds) for plan in plans] == [{"finder", "face", "reader"}]


def test_a_run_does_not_resume_on_other_images(tmp_path):
    (tmp_path / "images.sha256").write_text(Material().fingerprint())
    with pytest.raises(SystemExit, match="a run on other images"):
        rounds.run_plan(TUNING, tmp_path, Material(None, (saved_deck(tmp_path / "mine"),)))


def test_photos_need_their_labels(tmp_path):
    assert f"{tmp_path} has no labels.csv" in refusal("--photos", tmp_path)
    (tmp_path / "labels.csv").write_text("file,cards\na.jpg,7e 99x\n")
    (tmp_path / "a.jpg").touch()
    assert "99x" in refusal("--photos", tmp_path)


@pytest.mark.parametrize(
    ("indexed", "kind", "indices"), [(True, "spanish", (0, 2)), (False, ITALIAN, ())]
)
def test_an_own_deck_is_dealt_with_or_without_indices(tmp_path, indexed, kind, indices):
    folder = saved_deck(tmp_path / "mine", indexed)
    its_kind, faces = own.own_deck(folder)
    assert (its_kind, {face.indices for face in faces}) == (kind, {indices})
    assert {str(face.card) for face in faces} == {path.stem for path in folder.iterdir()}
    shards = Shards(tmp_path, replace(TUNING, scenes_per_shard=3), Material(None, (folder,), 1))
    shards.make_missing(["drawn-0000"])
    assert [scene.kind for scene in shards.read(["drawn-0000"])] == [kind] * 3
