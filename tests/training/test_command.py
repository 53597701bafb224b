"""`python -m training` and a user's own decks, as far as they go without PyTorch."""

import numpy as np
import pytest
from click.testing import CliRunner

from tests.training.decks import saved_deck
from training.designs import own
from training import rounds
from training.__main__ import main
from training.material import Material
from training.plan import TUNING
from handscan.synth.faces import ITALIAN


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


def test_a_run_does_not_resume_on_other_images(tmp_path):
    (tmp_path / "images.sha256").write_text(Material().fingerprint())
    with pytest.raises(SystemExit, match="a run on other images"):
        rounds.run_plan(TUNING, tmp_path, Material(None, (saved_deck(tmp_path / "mine"),)))


@pytest.mark.parametrize(("indexed", "kind"), [(True, "spanish"), (False, ITALIAN)])
def test_an_own_deck_is_dealt_with_or_without_indices(tmp_path, indexed, kind):
    stock = own.OwnStock(Material(None, (saved_deck(tmp_path / "mine", indexed),), 1))
    rng = np.random.default_rng(1)
    assert stock.scene(rng).kind == kind
    faces = [stock.face(rng, kind) for _ in range(12)]
    assert {str(it.card) for it in faces} <= {it.stem for it in (tmp_path / "mine").iterdir()}
    assert {it.indices for it in faces} == {2 * indexed}
