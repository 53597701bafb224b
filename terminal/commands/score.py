"""``handscan score``: the value of typed cards, or the answers to a batch of questions."""

from __future__ import annotations

import json
import sys
from io import BufferedReader
from typing import Any, cast

import click

from handscan.api.score import Score, answer, score
from handscan.present.language import Catalogue, translate
from handscan.scoring.errors import Refusal
from handscan.scoring.messages import listed
from handscan.scoring.options import InputKind
from handscan.scoring.registry import INPUTS, find_rules
from handscan.scoring.results import Json
from handscan.scoring.valuation import choose_a_game
from handscan.terminal.answers import Style, explain_option, how_to_choose, how_to_give, say
from handscan.terminal.errors import Failure
from handscan.terminal.inputs.game_options import GameCommand, given_inputs
from handscan.terminal.inputs.pictures import family_option, paths_in, with_photos
from handscan.terminal.inputs.questions_file import read_questions

_ = Catalogue("terminal")


class _ScoreCommand(GameCommand):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Refuse ``7o --table 3e 5b``, which would otherwise put 5b in the hand."""
        valued = {
            flag
            for option in self.get_params(ctx)
            if isinstance(option, click.Option) and not option.is_flag
            for flag in option.opts
        }
        many_cards = {one.flag for one in INPUTS.values() if one.kind == InputKind.CARDS}
        words, last_flag, hand_began = iter(args), None, False
        for word in words:
            if word.startswith("-"):
                last_flag = word.partition("=")[0]
                if word in valued:
                    next(words, None)
            elif hand_began and last_flag in many_cards:
                raise Failure(
                    _(
                        "Is {card} in the hand or in {flag}? Put the cards of {flag} in quotes.",
                        card=word,
                        flag=last_flag,
                    )
                )
            else:
                last_flag, hand_began = None, True
        return super().parse_args(ctx, args)


@click.command(
    cls=_ScoreCommand,
    no_args_is_help=True,
    help=_(
        "Score typed cards.\n\n"
        "\b\n"
        'handscan score "7 of swords, 6 of swords and ace of coins"\n'
        'handscan score --game escoba 7o 2c --table "3e 5b knave of coins"\n'
        "handscan score --batch questions.jsonl\n\n"
        "Every option that takes cards also takes a photo. Exit status: 0 for an answer, 1 if "
        "such a photo is unsure, 2 for a refusal. A batch answers a refused line with its error "
        "and goes on."
    ),
)
@click.argument("cards", nargs=-1)
@family_option
@explain_option
@click.option("--json", "as_json", is_flag=True, help=_("Print one line of JSON."))
@click.option(
    "--batch",
    metavar="FILE",
    help=_("Answer the JSON lines in FILE, one line each; - is standard input."),
)
def command(
    cards: tuple[str, ...], explain: bool, as_json: bool, batch: str | None, **choices: Any
) -> None:
    style = Style(as_json, explain)
    options = {name: choices.pop(name, None) for name in ("game", "rules", "family")}
    inputs = with_photos(given_inputs(choices))
    if batch is not None:
        if cards or inputs or any(options.values()):
            raise Failure(_("--batch takes its cards, games and rules from the file alone."))
        _answer_batch(batch)
        return
    hand = " ".join(cards) if cards else None
    try:
        if paths_in(list(inputs.values())):
            from handscan.terminal.score_photos import score_with_photos

            sys.exit(score_with_photos(hand, {**options, **inputs}, style))
        scored = score(hand, language=style.language, **options, **inputs)
    except Refusal as refusal:
        if as_json:
            click.echo(json.dumps(refusal.to_json()))
        lacks_a_game = refusal.message.template == choose_a_game(1).template
        told = [translate(refusal.message), *([how_to_choose()] if lacks_a_game else [])]
        raise Failure(" ".join(told)) from None
    say([json.dumps(scored.to_json())] if as_json else _described(scored, explain))


def _described(scored: Score, explain: bool) -> list[str]:
    """The answer, its reasons, and last what was asked, so that a slip can be seen."""
    headline, *reasons = scored.describe(brief=not explain)
    game, rules = find_rules(scored.game, scored.rules)
    asked = listed(filter(None, (game.heading(rules), scored.cards)), ": ")
    return [headline, *(f"  {line}" for line in (*reasons, *how_to_give(scored))), translate(asked)]


def _answer_batch(name: str) -> None:
    with click.open_file(name, "rb") as stream:
        for question in read_questions(cast(BufferedReader, stream)):
            click.echo(json.dumps(_answered(question)))


def _answered(question: object) -> Json:
    if isinstance(question, Refusal):
        return question.to_json()
    try:
        return answer(question).to_json()
    except Refusal as refusal:
        return refusal.to_json()
