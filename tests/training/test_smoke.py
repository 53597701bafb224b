"""The whole plan in miniature, with only the art that the project draws."""

from dataclasses import replace

import numpy as np
import pytest

from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Family
from handscan.synth.scenes import make_scene
from handscan.vision.pyramid import Pyramid
from handscan.vision.read.face_crops import SHAPE, face_input
from handscan.vision.recognise import recognise
from handscan.vision.weights import Network, Weights, shipped
from tests.training.decks import saved_deck, saved_photos
from training import manifest
from training.material import Material
from training.plan import AS_SHIPPED, Plan
from training.rounds import run_plan
from training.scenes.shards import Shards

torch = pytest.importorskip("torch", reason="PyTorch is for training only")
pytest.importorskip("onnx", reason="ONNX is for training only")

STEPS = (3, 0.001)
TUNING = Plan(AS_SHIPPED, ({"face": STEPS},), 12, range(2), range(1), range(2), 1)


@pytest.fixture(autouse=True)
def few_checks(monkeypatch):
    monkeypatch.setattr("training.networks.fit._CHECK_BATCHES", 4)


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    """A run of two workers, on a user's deck and photos."""
    folder = tmp_path_factory.mktemp("tuning")
    saved_photos(folder / "photos")
    material = Material(None, (saved_deck(folder / "mine"),), 0.5, (folder / "photos",))
    return Shards(folder / "run", TUNING, material), run_plan(TUNING, folder / "run", material)


def test_training_goes_on_from_the_shipped_8_bit_weights():
    from training.networks.inherit import inherit
    from training.networks.models import FaceReader

    scenes = [make_scene(builtin_deck(Family.SPANISH), 1, index) for index in range(4)]
    cuts = [face_input(Pyramid(each.image), card.outline) for each in scenes for card in each.cards]
    network, given = FaceReader(), torch.from_numpy(np.stack(cuts)).permute(0, 3, 1, 2)
    inherit(network, (shipped().folder / "face.onnx").read_bytes(), [given])
    ours, theirs = network.eval()(given)[0].detach().numpy(), shipped().face(face=cuts)[0]
    assert np.corrcoef(ours.ravel(), theirs.ravel())[0, 1] > 0.97


def test_tuning_changes_the_face_reader_and_fits_its_own_calibration(tuned):
    stated, before = Weights(tuned[1]).manifest, shipped().manifest
    changed = [name for name, sha in before["networks"].items() if stated["networks"][name] != sha]
    assert changed == ["face.onnx"]
    assert stated["calibration"].keys() == before["calibration"].keys()
    assert all(part != before["calibration"][name] for name, part in stated["calibration"].items())
    assert stated["calibration"]["scale"]["card"] != [1, 0]
    assert stated["images"]["networks"] == ["mine", "photos"]
    assert stated["commits"] == {"face": [manifest.commit()], "calibration": [manifest.commit()]}


def test_idle_channels_change_no_answer_of_a_fresh_export(tuned, monkeypatch):
    from training.networks import export, tasks, widening

    widen, graphs = widening.widen, []

    def recording(model):
        graphs.append(model.SerializeToString())
        widen(model)
        graphs.append(model.SerializeToString())

    monkeypatch.setattr(widening, "widen", recording)
    export.export(tasks.TASKS["face"], *tuned)
    narrow, wide = map(Network, graphs)
    cuts = np.random.default_rng(0).normal(size=(2, *SHAPE, 3)).astype(np.float32)
    assert len(graphs[1]) > len(graphs[0])
    assert np.array_equal(narrow(face=cuts)[0], wide(face=cuts)[0])


def test_a_network_that_8_bits_have_spoilt_is_not_written(tuned, monkeypatch):
    from training.networks import export, tasks

    run, before = export._run, (tuned[1] / "face.onnx").stat().st_mtime_ns
    monkeypatch.setattr(export, "_run", lambda *given: [-answer for answer in run(*given)])
    with pytest.raises(SystemExit, match="loses too much in 8 bits"):
        export.export(tasks.TASKS["face"], *tuned)
    assert (tuned[1] / "face.onnx").stat().st_mtime_ns == before


def test_the_best_checkpoint_is_kept_and_not_the_last(tuned, tmp_path, monkeypatch):
    from training.networks import fit, tasks

    losses, saved = iter([5, 3, 2, 4]), []

    def validate(task, network, batches):
        saved.append(network.head.bias.detach().clone())
        return fit.Validation(next(losses), 0)

    monkeypatch.setattr(fit, "_SAVE_EVERY", 1)
    monkeypatch.setattr(fit, "validate", validate)
    task, models = tasks.TASKS["face"], tmp_path / "round-1"
    fit.fit(task, tuned[0], models, *STEPS, shipped().folder / "face.onnx")
    best = torch.load(fit.checkpoint(task, models, "best"))["head.bias"]
    assert [torch.equal(best, bias) for bias in saved] == [False, False, True, False]


def test_a_few_steps_are_trained_and_exported_and_read_cards(tmp_path, capsys):
    rounds = ({"finder": STEPS}, dict.fromkeys(("face", "reader", "pinta"), STEPS))
    plan = replace(TUNING, rounds=rounds)
    weights = Weights(run_plan(plan, tmp_path, Material(), jobs=1))
    assert "finder step 3/3" in (said := capsys.readouterr().out) and "validation loss" in said
    assert weights.manifest["plan"] == manifest.stated(plan)
    assert set(weights.manifest["networks"]) == set(shipped().manifest["networks"])

    scene = make_scene(builtin_deck(Family.FRENCH), 1)
    reading = recognise(scene.image, weights=weights)
    assert {found.card for found in reading.cards} >= {laid.card for laid in scene.cards}

    written = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    run_plan(plan, tmp_path, Material(), jobs=1)
    assert written == {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}


def test_the_scale_of_a_timid_model_is_fitted_bolder():
    from training.calibration.perceptrons import fitted_scale

    rng = np.random.default_rng(0)
    logits = rng.normal(0, 2, 20_000)
    answers = rng.random(len(logits)) < 1 / (1 + np.exp(-1.5 * logits - 1))
    assert fitted_scale(logits, answers) == pytest.approx([1.5, 1], abs=0.08)
