"""Run the sections and print a Markdown table for each."""

from __future__ import annotations

import importlib
import os
import pkgutil
import platform
import tempfile
from pathlib import Path
from unittest import mock

import click

from benchmark import sections
from benchmark.counts import HEADINGS, Counts
from benchmark.frame import Figure, Run, Skipped

SECTIONS = [m.name for m in pkgutil.iter_modules(sections.__path__) if not m.name.startswith("_")]


def amount(value: float, unit: str) -> str:
    """Three significant digits; percentages keep two decimals, so that 99.96 is not 100."""
    if unit == "%":
        return f"{round(value, 2):g}%"
    number = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return f"{number}{unit}" if unit in ("", "x", "/s") else f"{number} {unit}"


def heading(figure: Figure | Counts) -> str:
    names = HEADINGS if isinstance(figure, Counts) else ("figure", "measured", "baseline")
    return f"\n| {' | '.join(names)} | goal |\n{'| --- ' * (len(names) + 1)}|"


def row(figure: Figure | Counts) -> str:
    if isinstance(figure, Counts):
        return f"| {' | '.join(figure.cells())} |"
    baseline = figure.baseline_name
    if figure.baseline is not None:
        baseline = f"{amount(figure.baseline, figure.unit)} ({figure.baseline_name})"
    bounds = (("at least", figure.at_least), ("at most", figure.at_most))
    goal = ", ".join(f"{word} {amount(n, figure.unit)}" for word, n in bounds if n is not None)
    verdict = {None: "", True: ": met", False: ": MISSED"}[figure.met]
    return f"| {figure.name} | {amount(figure.value, figure.unit)} | {baseline} | {goal}{verdict} |"


def machine() -> str:
    processor = platform.processor() or platform.machine()
    if (info := Path("/proc/cpuinfo")).exists():
        names = (line for line in info.read_text().splitlines() if line.startswith("model name"))
        processor = next(names, f":{processor}").partition(":")[2].strip()
    return (
        f"{processor}, {os.cpu_count()} cores, {platform.system()}, "
        f"Python {platform.python_version()}"
    )


def run_section(name: str, quick: bool) -> int:
    """Print one section's figures as they come, and return how many missed their goal."""
    module = importlib.import_module(f"{sections.__name__}.{name}")
    click.echo(f"\n## {(module.__doc__ or name).splitlines()[0].rstrip('.')} (`{name}`)")
    missed, table = 0, ""
    with (
        tempfile.TemporaryDirectory() as scratch,
        tempfile.TemporaryDirectory() as home,  # the user's own decks would change the figures
        mock.patch.dict(os.environ, HANDSCAN_HOME=home),
    ):
        try:
            for figure in module.measure(Run(quick, Path(scratch))):
                if heading(figure) != table:
                    click.echo(table := heading(figure))
                click.echo(row(figure))
                missed += figure.met is False
        except Skipped as reason:
            click.echo(f"\nSkipped: {reason}.")
    return missed


@click.command(epilog=f"Sections: {', '.join(SECTIONS)}.")
@click.argument("names", metavar="[SECTION]...", nargs=-1, type=click.Choice(SECTIONS))
@click.option("--quick", is_flag=True, help="Small samples: a check that it runs, not a result.")
def main(names: tuple[str, ...], quick: bool) -> None:
    """Measure handscan. Exits with 1 if a figure misses its goal."""
    click.echo(machine() + (" (quick run)" if quick else ""))
    if missed := sum(run_section(name, quick) for name in names or SECTIONS):
        raise click.ClickException(f"goals missed: {missed}")


if __name__ == "__main__":
    main(prog_name="python -m benchmark")
