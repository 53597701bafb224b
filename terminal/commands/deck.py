"""``handscan deck``: teach, list and remove the user's own decks."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from handscan.datasets import learnt
from handscan.datasets.outputs import write_output
from handscan.present.language import Catalogue, translate
from handscan.scoring.cards import FAMILIES, Family
from handscan.terminal.errors import Failure, complain, printable
from handscan.terminal.inputs.outputs import check_output, force_option
from handscan.terminal.inputs.pictures import deck_files

if TYPE_CHECKING:
    from handscan.vision.learn import Lesson

_ = Catalogue("decks")


@click.group("deck", help=_("Teach, list and remove your own decks."))
def command() -> None:
    pass


@command.command(
    "learn",
    help=_(
        "Learn a deck from a folder of card images, or from one photo of each suit.\n\n"
        "Name images after their cards: 7-espadas.jpg, 7e.png, Qd.png.\n\n"
        "For a photo, lay one suit on a plain, dark surface: upright, a little apart, in rows "
        "from the ace up. Name each photo after its suit, or give them in order: oros, copas, "
        "espadas, bastos; spades, hearts, diamonds, clubs; or red to violet."
    ),
)
@click.argument("name")
@click.argument(
    "sources", metavar="FOLDER | PHOTO...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option(
    "--family",
    type=click.Choice([family.value for family in Family]),
    help=_("The kind of deck; by default found from the names or the number of cards."),
)
@click.option("--size", type=int, help=_("Cards in the deck: 40 or 48 Spanish, 52 or 40 French."))
@click.option(
    "--sheet",
    type=click.Path(path_type=Path, dir_okay=False),
    help=_("Where to save the contact sheet, instead of showing it."),
)
@click.option("--replace", is_flag=True, help=_("Replace the deck of this name."))
@click.option("--accept", is_flag=True, help=_("Save the deck even if some names are in doubt."))
@force_option
def learn(
    name: str,
    sources: tuple[Path, ...],
    family: str | None,
    size: int | None,
    sheet: Path | None,
    replace: bool,
    accept: bool,
    force: bool,
) -> None:
    from handscan.vision.learn import learn_from_files

    name = learnt.check_name(name)
    if not replace and learnt.is_taken(name):
        raise Failure(_("there is already a deck called {name}; add --replace", name=name))
    if sheet is not None:
        inputs = [path for source in sources for path in deck_files(str(source)) or [source]]
        check_output(sheet, inputs, force)
    lesson = learn_from_files(name, sources, Family(family) if family else None, size)
    for problem in lesson.problems:
        click.echo(printable(translate(problem)))
    _show_sheet(lesson, sheet)
    if lesson.doubtful and not accept:
        click.echo(_("Not saved. If the contact sheet is right, add --accept."))
        sys.exit(1)
    learnt.save_deck(lesson.deck, replace=replace)
    cards = _cards(lesson.deck.family, len(lesson.deck.faces))
    click.echo(_("Learnt {name}: {cards}.", name=name, cards=cards))
    sys.exit(1 if lesson.missing or lesson.doubtful else 0)


@command.command("list", help=_("List the learnt decks."))
@click.option("--json", "as_json", is_flag=True, help=_("One line of JSON for each deck."))
def list_decks(as_json: bool) -> None:
    decks = learnt.list_decks()
    if not decks:
        click.echo(_("No decks yet; teach one with: handscan deck learn NAME FOLDER"), err=True)
    width = max((len(deck.name) for deck in decks), default=0)
    for deck in decks:
        if as_json:
            problem = None if deck.problem is None else str(deck.problem)
            line = {"name": deck.name, "family": deck.family, "cards": [*map(str, deck.cards)]}
            click.echo(json.dumps(line | {"problem": problem}))
        elif deck.problem is not None:
            complain(f"{deck.name}: {translate(deck.problem)}")
        elif deck.family is not None:
            click.echo(printable(f"{deck.name:{width}}  {_cards(deck.family, len(deck.cards))}"))


@command.command("remove", help=_("Forget a learnt deck."))
@click.argument("name")
def remove(name: str) -> None:
    learnt.remove_deck(name)
    click.echo(printable(_("Removed {name}.", name=name)))


def _cards(family: Family, count: int) -> str:
    return _.plural(
        "{n} card ({family})", "{n} cards ({family})", count, family=FAMILIES[family].title
    )


def _show_sheet(lesson: Lesson, chosen: Path | None) -> None:
    import numpy as np

    from handscan.present.deck_sheet import deck_sheet
    from handscan.vision.load.photo import encode_image

    path = chosen or learnt.sheet_path(lesson.deck.name)
    write_output(path, encode_image(np.asarray(deck_sheet(lesson))[..., ::-1], path.suffix))
    click.echo(printable(_("Contact sheet: {path}", path=path)))
    has_screen = sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ))
    if chosen is None and has_screen and sys.stdout.isatty():
        click.launch(str(path))
