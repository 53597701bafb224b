"""Solve Truco. Run it again to resume."""

from pathlib import Path

import click

from training.truco.compiled import HAS_NUMBA
from training.truco.plan import RUN, SHIPPED, STRATEGY
from training.truco.steps import OtherPlanError, Run


@click.command()
@click.option(
    "--run",
    type=click.Path(file_okay=False, path_type=Path),
    default=RUN,
    help="The folder for each finished step, the strategy and the best response to it.",
)
def main(run: Path) -> None:
    """Solve Truco's strategy on one core, and train a best response to it."""
    if not HAS_NUMBA:
        raise click.ClickException("this needs Numba: pip install numba")
    try:
        Run(SHIPPED, run, click.echo).finish()
    except OtherPlanError as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Done. To ship the strategy, copy {run / STRATEGY} to scoring/games/truco.")


if __name__ == "__main__":
    main(prog_name="python -m training.truco")
