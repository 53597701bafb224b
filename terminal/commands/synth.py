"""``handscan synth -n N -o DIR``."""

from __future__ import annotations

import re
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from handscan.api.cores import usual_workers
from handscan.api.decks import choose_deck
from handscan.datasets.outputs import check_replaceable
from handscan.present.language import Catalogue
from handscan.scoring.cards import Family
from handscan.scoring.errors import quoted
from handscan.synth.film_sets import KINDS, FilmRecipe, FilmSet, write_film
from handscan.synth.films import STYLES
from handscan.synth.scenes import LAYOUTS, SPOILS
from handscan.synth.sets import DataSet, Recipe, write_image
from handscan.terminal.errors import printable
from handscan.terminal.inputs.outputs import a_number, force_option, val_option
from handscan.terminal.inputs.pictures import family_option
from handscan.terminal.parallel import jobs_option, map_in_order
from handscan.vision.load.video_writing import video_writer

_ = Catalogue("terminal")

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


def _some_of(
    kinds: tuple[str, ...],
    usual: tuple[str, ...],
    context: click.Context,
    option: click.Parameter,
    text: str | None,
) -> object:
    """The `kinds` that are named; ``all`` stands for the `usual` ones."""
    names = [] if text is None else re.findall(r"[^\s,]+", text.lower()) or [text]
    if unknown := [name for name in names if name not in (*kinds, "all")]:
        choices = ", ".join((*kinds, "all"))
        message = _("{name} is not one of {choices}", name=quoted(unknown[0]), choices=choices)
        raise click.BadParameter(message)
    return tuple(kind for kind in kinds if kind in names or ("all" in names and kind in usual))


@click.command(
    no_args_is_help=True,
    help=_(
        "Make a labelled data set: labels.csv, YOLO and COCO.\n\n"
        "An image depends only on the options and its own number, so --start makes any part "
        "of a set alone, and --jobs changes nothing but the speed. The cards are Spanish by "
        "default, and French in melds."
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
@click.option(
    "--deck",
    "decks",
    metavar="NAME",
    multiple=True,
    help=_(
        "A learnt deck, a folder of card images, or a family's built-in deck. Repeat it to mix "
        "several."
    ),
)
@click.option(
    "--layout", type=click.Choice(LAYOUTS), help=_("By default flat, table and fan in turn.")
)
@click.option("--cards", type=int, metavar="N", help=_("Cards in each image."))
@click.option(
    "--size",
    metavar="WxH",
    callback=_size,
    help=_("By default 1280x960; spreads and melds 4000x3000."),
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
    callback=partial(_some_of, SPOILS, SPOILS),
    help=_(
        "Spoil the images as cameras do, in each of these ways in turn: {choices}. "
        "Name some, with commas, to have only those.",
        choices=", ".join(SPOILS),
    ),
)
@val_option
@click.option(
    "--film",
    metavar="[KINDS]",
    is_flag=False,
    flag_value="all",
    callback=partial(_some_of, KINDS, STYLES),
    help=_(
        "Make films of a pile being dealt, in each of these ways in turn: {choices}. "
        "Name some, with commas, to have only those. Or make films of Brisca being played: "
        "tricks.",
        choices=", ".join(STYLES),
    ),
)
@click.option(
    "--pace",
    metavar="SECONDS",
    type=click.FloatRange(0.1, 10),
    callback=a_number,
    help=_("Seconds for each card of a film; by default 0.5, and 1 for tricks."),
)
@click.option("--players", type=click.Choice([2, 4]), help=_("With --film tricks. By default 2."))
@force_option
@jobs_option
def command(
    count: int,
    output: Path,
    seed: int,
    start: int,
    family: Family | None,
    decks: tuple[str, ...],
    layout: str | None,
    cards: int | None,
    size: tuple[int, int] | None,
    backgrounds: str | None,
    spoil: tuple[str, ...],
    val: float | None,
    film: tuple[str, ...],
    pace: float | None,
    players: int | None,
    force: bool,
    jobs: int | None,
) -> None:
    families = [choose_deck(name, family)[1] for name in decks]
    family = next(iter(families), family) or (
        Family.FRENCH if layout == "melds" else Family.SPANISH
    )
    first = decks[0] if decks else None
    recipe = Recipe(
        seed, family, first, layout, cards, size, backgrounds, spoil, decks[1:], val or 0
    )
    numbers = range(start, start + count)
    if players is not None and "tricks" not in film:
        raise click.UsageError(
            _("{option} is for {other}", option="--players", other="--film tricks")
        )
    if film:
        for option, given in (("--layout", layout), ("--spoil", spoil), ("--val", val)):
            if given:
                raise click.UsageError(
                    _("{option} does not go with {other}", option=option, other="--film")
                )
        films = FilmRecipe(recipe, film, pace, players or 2)
        done = _films(films, output, numbers, force, jobs)
    elif pace:
        raise click.UsageError(_("{option} is for {other}", option="--pace", other="--film"))
    else:
        done = _images(recipe, output, numbers, force, jobs)
    click.echo(printable(done))


def _images(recipe: Recipe, folder: Path, numbers: range, force: bool, jobs: int | None) -> str:
    data_set, work = (
        DataSet(recipe, folder, force),
        partial(write_image, recipe, folder, force=force),
    )
    with closing(map_in_order(work, numbers, jobs)) as entries:
        data_set.add(entries)
    return _.plural(
        "{n} labelled image in {path}", "{n} labelled images in {path}", len(numbers), path=folder
    )


def _films(recipe: FilmRecipe, folder: Path, numbers: range, force: bool, jobs: int | None) -> str:
    film_set, work = (
        FilmSet(recipe, folder, force),
        partial(write_film, recipe, folder, video_writer),
    )
    for number in () if force else numbers:
        check_replaceable(folder / f"films/{number:06d}.mp4")
    with closing(map_in_order(work, numbers, jobs or usual_workers())) as films:
        film_set.add(films)
    return _.plural(
        "{n} labelled film in {path}", "{n} labelled films in {path}", len(numbers), path=folder
    )
