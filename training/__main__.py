"""Make the scenes, train the networks and fit the calibration. Run it again to resume."""

import shutil
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from handscan.datasets.decks import DeckError, read_deck_folder
from handscan.datasets.labelled import LabelError
from handscan.datasets.labels import read_labels
from training.material import Material
from training.plan import SHIPPED, TUNING, WITH_MORE_IMAGES
from training.rounds import run_plan

_ROOT = Path(__file__).resolve().parents[1]
_SHARED = _ROOT.parent / "shared"
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_TUNED_SHARE = 0.5


@click.command()
@click.option(
    "--run",
    type=click.Path(file_okay=False, path_type=Path),
    default=_ROOT / "runs",
    help="The folder for scenes, checkpoints and each round's ONNX files.",
)
@click.option(
    "--shared",
    type=_FOLDER,
    help="A folder with decks/, italian-decks/, backgrounds/ and real/.  [default: ../shared]",
)
@click.option("--no-shared", is_flag=True, help="Do without ../shared, even if it is there.")
@click.option(
    "--cards",
    type=_FOLDER,
    multiple=True,
    help="A folder of one deck's card images, named like 7e.png, to learn too. Repeat it for more.",
)
@click.option(
    "--photos",
    type=_FOLDER,
    multiple=True,
    help="A folder of photos and its labels.csv, to learn too. Repeat it for more.",
)
@click.option(
    "--jobs", type=click.IntRange(1), default=2, show_default=True, help="How many cores to use."
)
@click.option(
    "--tune",
    type=click.Path(file_okay=False, path_type=Path),
    help="Only fine-tune the shipped weights on --cards or --photos, into this new folder.",
)
def main(
    run: Path,
    shared: Path | None,
    no_shared: bool,
    cards: tuple[Path, ...],
    photos: tuple[Path, ...],
    jobs: int,
    tune: Path | None,
) -> None:
    """Train the networks and their calibration, on a CUDA device if there is one."""
    if tune and not (cards or photos):
        raise click.UsageError("--tune needs --cards, your deck's images, or --photos")
    if tune and tune.exists() and any(tune.iterdir()):
        raise click.UsageError(f"{tune} is not empty; name a new folder for the weights")
    shared = None if no_shared else shared or (_SHARED if _SHARED.is_dir() else None)
    for part in ("decks", "italian-decks", "backgrounds") if shared else ():
        if shared and not (shared / part).is_dir():
            raise click.UsageError(f"{shared} has no {part}/; give --no-shared to do without it")
    try:
        for folder in cards:
            read_deck_folder(folder)
        for folder in photos:
            if not (folder / "labels.csv").is_file():
                raise click.UsageError(f"{folder} has no labels.csv; `handscan label` writes one")
            read_labels(folder)
    except (DeckError, LabelError) as error:
        raise click.ClickException(str(error)) from None
    if not (find_spec("torch") and find_spec("onnx")):
        raise click.ClickException("training needs PyTorch and ONNX: pip install -e '.[training]'")
    if tune:
        tune.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory() as scratch:
            material = Material(shared, cards, _TUNED_SHARE, photos)
            tuned = run_plan(TUNING, Path(scratch), material, jobs)
            shutil.copytree(tuned, tune, dirs_exist_ok=True)
    plan = WITH_MORE_IMAGES if cards or photos else SHIPPED
    weights = tune or run_plan(plan, run, Material(shared, cards, photos=photos), jobs)
    click.echo(f"Done. Scan with: handscan --weights {weights} photo.jpg")


if __name__ == "__main__":
    main(prog_name="python -m training")
