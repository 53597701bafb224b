"""``handscan synth -n N -o DIR``."""

from __future__ import annotations

import re
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from handscan.api.decks import choose_deck
from handscan.present.language import Catalogue
from handscan.scoring.cards import Family
from handscan.scoring.errors import quoted
from handscan.synth.scenes import LAYOUTS, SPOILS
from handscan.synth.sets import DataSet, Recipe, write_image
from handscan.terminal.errors import printable
from handscan.terminal.inputs.pictures import deck_option, family_option
from handscan.terminal.parallel import jobs_option, map_in_order

_ = Catalogue("scan")

_SIDES = range(200, 8001)


def _size(context: click.Context, option: click.Parameter, text: str | None) -> object:
    if text is None:
        return None
    sides = re.fullmatch(r"([0-9]{1,5})[x×]([0-9]{1,5})", text.lower())
    if not sides or not all(int(side) in _SIDES for side in sides.groups()):
        message = _(
            "expected a size such as 1280x960, each side from {least} to {most}",
            least=_SIDES[0],
            most=_SIDES[-1],
        )
        raise click.BadParameter(message)
    return int(sides[1]), int(sides[2])


def _spoils(context: click.Context, option: click.Parameter, text: str | None) -> object:
    names = [] if text is None else re.findall(r"[^\s,]+", text.lower()) or [text]
    if unknown := [name for name in names if name not in (*SPOILS, "all")]:
        choices = ", ".join((*SPOILS, "all"))
        message = _("{name} is not one of {choices}", name=quoted(unknown[0]), choices=choices)
        raise click.BadParameter(message)
    return tuple(kind for kind in SPOILS if kind in names or "all" in names)


@click.command(
    no_args_is_help=True,
    help=_(
        "Make a labelled data set: labels.csv, YOLO and COCO.\n\n"
        "An image depends only on the options and its own number, so --start makes any part "
        "of a set alone, and --jobs changes nothing but the speed. The cards are Spanish by "
        "default."
    ),
)
@click.option(
    "--count",
    "-n",
    required=True,
    type=click.IntRange(1, 10**6),
    metavar="N",
    help=_("How many images."),
)
@click.option(
    "--output",
    "-o",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help=_("A new folder, or one that holds other parts of the same set."),
)
@click.option("--seed", type=int, default=0, show_default=True, help=_("Names the set."))
@click.option(
    "--start",
    type=click.IntRange(0, 10**9),
    default=0,
    metavar="N",
    help=_("The first image's number."),
)
@family_option
@deck_option
@click.option(
    "--layout", type=click.Choice(LAYOUTS), help=_("By default flat, table and fan in turn.")
)
@click.option("--cards", type=int, metavar="N", help=_("Cards in each image."))
@click.option(
    "--size", metavar="WxH", callback=_size, help=_("By default 1280x960; spreads 4000x3000.")
)
@click.option(
    "--backgrounds",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False),
    help=_("Photos to lay the cards on, in place of drawn surfaces."),
)
@click.option(
    "--spoil",
    metavar="[KINDS]",
    is_flag=False,
    flag_value="all",
    callback=_spoils,
    help=_(
        "Spoil the images as cameras do, in each of these ways in turn: {choices}. "
        "Name some, with commas, to have only those.",
        choices=", ".join(SPOILS),
    ),
)
@jobs_option
def command(
    count: int,
    output: Path,
    seed: int,
    start: int,
    family: Family | None,
    deck: str | None,
    layout: str | None,
    cards: int | None,
    size: tuple[int, int] | None,
    backgrounds: str | None,
    spoil: tuple[str, ...],
    jobs: int | None,
) -> None:
    family = choose_deck(deck, family)[1] or Family.SPANISH
    recipe = Recipe(seed, family, deck, layout, cards, size, backgrounds, spoil)
    data_set = DataSet(recipe, output)
    numbers = range(start, start + count)
    with closing(map_in_order(partial(write_image, recipe, output), numbers, jobs)) as entries:
        data_set.add(entries)
    done = _.plural(
        "{n} labelled image in {path}", "{n} labelled images in {path}", count, path=output
    )
    click.echo(printable(done))
