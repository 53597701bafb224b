"""The whole plan in miniature, with only the art that the project draws."""

from dataclasses import replace

import numpy as np
import pytest

from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Family
from handscan.synth.scenes import make_scene
from handscan.vision.faces.inputs import SHAPE, face_input
from handscan.vision.pyramid import Pyramid
from handscan.vision.recognise import recognise
from handscan.vision.weights import Network, Weights, shipped
from tests.training.decks import saved_deck
from training.manifest import stated
from training.material import Material
from training.plan import SHIPPED, TUNING, Round
from training.rounds import run_plan
from training.networks.supplies import Supplies


def test_training_goes_on_from_the_shipped_8_bit_weights():
    torch = pytest.importorskip("torch", reason="PyTorch is for training only")
    pytest.importorskip("onnx", reason="ONNX is for training only")
    from training.networks.inherit import inherit
    from training.networks import FaceReader

    scenes = [make_scene(builtin_deck(Family.SPANISH), 1, index) for index in range(4)]
    cuts = [face_input(Pyramid(it.image), card.outline) for it in scenes for card in it.cards]
    network, given = FaceReader(), torch.from_numpy(np.stack(cuts)).permute(0, 3, 1, 2)
    inherit(network, (shipped().folder / "face.onnx").read_bytes(), [given])
    ours, theirs = network.eval()(given)[0].detach().numpy(), shipped().face(face=cuts)[0]
    assert np.corrcoef(ours.ravel(), theirs.ravel())[0, 1] > 0.97


def test_idle_channels_change_no_answer_of_a_fresh_export(tmp_path, monkeypatch):
    pytest.importorskip("torch", reason="PyTorch is for training only")
    pytest.importorskip("onnx", reason="ONNX is for training only")
    from training.networks import export
    from training.networks import tasks
    from training.networks import widening

    widen, graphs = widening.widen, []

    def recording(model):
        graphs.append(model.SerializeToString())
        widen(model)
        graphs.append(model.SerializeToString())

    monkeypatch.setattr(widening, "widen", recording)
    plan = replace(TUNING, rounds=(Round(range(2), {"face": (3, 0.001)}),), scenes_per_shard=12)
    run_plan(plan, tmp_path, Material())
    supplies = Supplies(tmp_path, range(2), Material())
    export.export(tasks.TASKS["face"], tmp_path, supplies, tmp_path / "again.onnx")
    narrow, wide = map(Network, graphs)
    cuts = np.random.default_rng(0).normal(size=(2, *SHAPE, 3)).astype(np.float32)
    assert len(graphs[1]) > len(graphs[0])
    assert np.array_equal(narrow(face=cuts)[0], wide(face=cuts)[0])


def test_a_few_steps_are_trained_and_exported_and_read_cards(tmp_path):
    pytest.importorskip("torch", reason="PyTorch is for training only")
    pytest.importorskip("onnx", reason="ONNX is for training only")
    steps = Round(range(2), dict.fromkeys(SHIPPED.rounds[0].networks, (3, 0.001)))
    plan = replace(SHIPPED, rounds=(steps, steps), scenes_per_shard=12, judge_shards=range(2))
    weights = Weights(run_plan(plan, tmp_path, Material()))
    assert weights.manifest["plan"] == stated(plan)
    assert set(weights.manifest["networks"]) == set(shipped().manifest["networks"])

    scene = make_scene(builtin_deck(Family.FRENCH), 1)
    reading = recognise(scene.image, weights=weights)
    assert {it.card for it in reading.cards} >= {it.card for it in scene.cards}

    written = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    run_plan(plan, tmp_path, Material())
    assert written == {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}


def test_tuning_changes_the_face_reader_alone(tmp_path):
    pytest.importorskip("torch", reason="PyTorch is for training only")
    pytest.importorskip("onnx", reason="ONNX is for training only")
    plan = replace(TUNING, rounds=(Round(range(2), {"face": (3, 0.001)}),), scenes_per_shard=12)
    material = Material(None, (saved_deck(tmp_path / "mine"),), 0.5)
    tuned, before = Weights(run_plan(plan, tmp_path / "run", material)).manifest, shipped().manifest
    changed = [name for name, it in before["networks"].items() if tuned["networks"][name] != it]
    assert (changed, tuned["judge"]) == (["face.onnx"], before["judge"])
    assert tuned["images"]["networks"] == ["mine"]
