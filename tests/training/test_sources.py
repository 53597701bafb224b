"""What training may see, and what the shipped weights say of it. These tests need no PyTorch."""

import hashlib
import shutil
from pathlib import Path

from PIL import ImageFont

from handscan.scoring.cards import Family, full_deck
from handscan.vision.read import labels
from handscan.vision.weights import shipped
from training.designs import sources
from training.manifest import stated
from training.plan import SHIPPED

ROOT = Path(__file__).parents[2]
FOR_MEASURING = {
    "bolognesi-invido",
    "catalan-rosette",
    "mexican-don-clemente",
    "napoletane-alvi",
    "piacentine-modiano",
    "rulebook",
    "uspcc",
}


def test_left_out_designs_are_not_loaded_and_the_model_card_names_the_rest(shared):
    loaded = [design for family in Family for design in sources.designs(shared, family)]
    trained = {design.name for design in loaded + sources.italian_designs(shared)}
    present = {path.name for path in sources.deck_folders(shared)}
    assert present - trained == FOR_MEASURING | sources.FOR_CALIBRATION
    assert not FOR_MEASURING & sources.FOR_CALIBRATION
    card = (ROOT / "docs" / "model-card.md").read_text(encoding="utf-8")
    assert [name for name in present if f"`{name}`" not in card] == []


def test_a_fifth_of_the_backgrounds_is_kept_out(shared):
    trained, kept_out = sources.split_backgrounds(shared)
    assert not set(trained) & set(kept_out)
    assert len(trained) // 4 == len(kept_out) > 0


def test_the_weights_fit_in_10_mb():
    sizes = {path.name: path.stat().st_size for path in shipped().folder.iterdir()}
    assert set(sizes) == {"finder.onnx", "reader.onnx", "face.onnx", "pinta.onnx", "manifest.json"}
    assert sum(sizes.values()) <= 10_000_000


def test_a_font_that_comes_in_one_size_is_passed_over(tmp_path, monkeypatch):
    def truetype(path, size):
        if path.name == "emoji.ttf":
            raise OSError("invalid pixel size")
        return load(path, size)

    load = ImageFont.truetype
    (tmp_path / "emoji.ttf").touch()
    shutil.copy(sources._OWN_FONT, tmp_path / "plain.ttf")
    monkeypatch.setattr(ImageFont, "truetype", truetype)
    monkeypatch.setattr(sources, "_FONT_FOLDERS", [tmp_path])
    assert sources.font_families() == [[tmp_path / "plain.ttf"]]


def test_the_manifest_is_of_these_networks_and_of_the_committed_plan():
    manifest = shipped().manifest
    assert manifest["networks"] == {
        path.name: hashlib.sha256(path.read_bytes()).hexdigest()
        for path in shipped().folder.glob("*.onnx")
    }
    assert manifest["plan"] == stated(SHIPPED)
    assert set(manifest["commits"]) == {"calibration"}.union(*SHIPPED.rounds)
    assert {len(commit) for commits in manifest["commits"].values() for commit in commits} == {40}
    images = manifest["images"]
    assert not FOR_MEASURING & {*images["networks"], *images["calibration"]}
    assert not set(images["networks"]) & set(images["calibration"])
    assert set(images["calibration"]) >= sources.HELD_OUT_SOURCES


def test_the_manifest_has_a_label_for_every_card():
    for family in Family:
        assert labels.PACKS[family][:-1] == full_deck(family)
