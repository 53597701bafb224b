"""Make the scenes, train the networks and fit the judge. Run it again to resume."""

from pathlib import Path

import click

from training.plan import SHIPPED
from training.rounds import run_plan

_ROOT = Path(__file__).resolve().parents[1]


@click.command()
@click.option(
    "--run",
    type=click.Path(file_okay=False, path_type=Path),
    default=_ROOT / "runs",
    help="The folder for scenes, checkpoints and each round's ONNX files.",
)
@click.option(
    "--shared",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=_ROOT.parent / "shared",
    help="The folder that holds decks/, italian-decks/ and backgrounds/.",
)
def main(run: Path, shared: Path) -> None:
    """Train the finder, both readers and the judge on two cores."""
    weights = run_plan(SHIPPED, run, shared)
    click.echo(f"Done. To ship the weights, copy {weights}/* to vision/models.")


if __name__ == "__main__":
    main(prog_name="python -m training")
