"""What training may see. These tests need no PyTorch."""

from pathlib import Path

from handscan.scoring.cards import Family
from training import sources

ROOT = Path(__file__).parents[2]


def test_left_out_designs_are_not_loaded_and_the_model_card_names_the_rest(shared):
    trained = {design.name for family in Family for design in sources.designs(shared, family)}
    present = {path.name for path in (shared / "decks").glob("*/*") if path.is_dir()}
    assert present - trained == {
        "catalan-rosette",
        "mexican-don-clemente",
        "piacentine-modiano",
        "uspcc",
        "rulebook",
    }
    card = (ROOT / "docs" / "model-card.md").read_text(encoding="utf-8")
    assert [name for name in present if f"`{name}`" not in card] == []


def test_a_fifth_of_the_backgrounds_is_kept_out(shared):
    trained, kept_out = sources.split_backgrounds(shared)
    assert not set(trained) & set(kept_out)
    assert len(trained) // 4 == len(kept_out) > 0


def test_the_weights_fit_in_10_mb():
    sizes = [path.stat().st_size for path in (ROOT / "vision" / "models").glob("*.onnx")]
    assert len(sizes) == 2 and sum(sizes) <= 10_000_000
