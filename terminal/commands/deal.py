"""``handscan deal -o FILE``."""

from __future__ import annotations

import json
import sys
from pathlib import Path

import click

from handscan.api.deal import deal
from handscan.datasets.outputs import write_output
from handscan.present.language import Catalogue, translate
from handscan.scoring.cards import Card, Family
from handscan.scoring.messages import listed
from handscan.scoring.notation import parse_cards
from handscan.scoring.registry import INPUTS, game_names
from handscan.synth.scenes import LAYOUTS
from handscan.terminal.inputs.outputs import check_output, force_option
from handscan.terminal.inputs.pictures import deck_files, deck_option, family_option
from handscan.vision.load.photo import encode_image

_ = Catalogue("terminal")


@click.command(
    no_args_is_help=True,
    help=_(
        "Deal a random hand as a picture, and print its cards.\n\n"
        "Where cards lie open, such as a vira or Cinquillo's table, a second line gives them as "
        "the option that a scan takes."
    ),
)
@click.option(
    "--output",
    "-o",
    required=True,
    metavar="FILE",
    type=click.Path(path_type=Path),
    help=_("The picture to write, such as hand.png."),
)
@click.option("--seed", type=int, help=_("The same seed gives the same picture."))
@click.option(
    "--game",
    metavar="GAME",
    help=_("{games}. By default that of the deck.", games=", ".join(game_names())),
)
@click.option("--rules", metavar="NAME", help=_("The game's rule set."))
@family_option
@deck_option
@click.option("--layout", type=click.Choice(LAYOUTS), help=_("By default no card covers another."))
@click.option("--json", "as_json", is_flag=True, help=_("Print the deal as JSON."))
@force_option
def command(
    output: Path,
    seed: int | None,
    game: str | None,
    rules: str | None,
    family: Family | None,
    deck: str | None,
    layout: str | None,
    as_json: bool,
    force: bool,
) -> None:
    check_output(output, deck_files(deck), force)
    dealt = deal(game, rules, seed=seed, family=family, deck=deck, layout=layout)
    write_output(output, encode_image(dealt.image, output.suffix))
    cards = list(map(str, dealt.cards))
    if as_json:
        about = {"game": dealt.game, "rules": dealt.rules, "seed": dealt.seed}
        click.echo(json.dumps({"image": str(output), "cards": cards, **about, **dealt.inputs}))
        return
    # A pipe gets the codes, as JSON does; a person gets names, which can be typed as well.
    written = _as_names if sys.stdout.isatty() else _as_codes
    click.echo(written(dealt.cards))
    for name, text in dealt.inputs.items():
        shown = written(parse_cards(text, dealt.cards[0].family))
        click.echo(
            f'{INPUTS[name].flag} "{shown}"' if " " in shown else f"{INPUTS[name].flag} {shown}"
        )


def _as_names(cards: tuple[Card, ...]) -> str:
    return translate(listed([cards]))


def _as_codes(cards: tuple[Card, ...]) -> str:
    return " ".join(map(str, cards))
