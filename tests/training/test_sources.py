"""What training may see, and what the shipped weights say of it. These tests need no PyTorch."""

import hashlib
from pathlib import Path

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
    assert present - trained == FOR_MEASURING | sources.FOR_THE_JUDGE
    assert not FOR_MEASURING & sources.FOR_THE_JUDGE
    card = (ROOT / "docs" / "model-card.md").read_text(encoding="utf-8")
    assert [name for name in present if f"`{name}`" not in card] == []


def test_a_fifth_of_the_backgrounds_is_kept_out(shared):
    trained, kept_out = sources.split_backgrounds(shared)
    assert not set(trained) & set(kept_out)
    assert len(trained) // 4 == len(kept_out) > 0


def test_the_weights_fit_in_10_mb():
    assert 0 < sum(path.stat().st_size for path in shipped().folder.iterdir()) <= 10_000_000


def test_the_manifest_is_of_these_networks_and_of_the_committed_plan():
    manifest = shipped().manifest
    assert manifest["networks"] == {
        path.name: hashlib.sha256(path.read_bytes()).hexdigest()
        for path in shipped().folder.glob("*.onnx")
    }
    assert manifest["plan"] == stated(SHIPPED)
    assert len(manifest["commit"]) == 40 and len(manifest["images"]["sha256"]) == 64
    assert not FOR_MEASURING & {*manifest["images"]["networks"], *manifest["images"]["judge"]}


def test_the_manifest_has_a_label_for_every_card():
    for family in Family:
        assert labels.PACKS[family][:-1] == full_deck(family)
