"""Printing a scan or a score, with what the command line adds: the option that it waits for."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from handscan.present.language import Catalogue, current_language, translate
from handscan.scoring.errors import Refusal
from handscan.scoring.notation import parse_cards
from handscan.scoring.registry import INPUTS, game_names
from handscan.terminal.errors import BAD_USAGE, UNSURE, complain, printable

if TYPE_CHECKING:
    from handscan.api.scanned import Scan
    from handscan.api.score import Score
    from handscan.terminal.inputs.batch import Failed, Result

_ = Catalogue("terminal")

explain_option = click.option(
    "--explain", is_flag=True, help=_("Give all the reasons for the score, and not only its sum.")
)


class Style(NamedTuple):
    """How results are printed."""

    as_json: bool
    explain: bool = False

    @property
    def language(self) -> str | None:
        """That in which cards were typed. Whoever asks for JSON is taken to give codes."""
        return None if self.as_json else current_language()


def say(lines: Iterable[str]) -> None:
    click.echo("\n".join(map(printable, lines)))


def how_to_give(scored: Score | None) -> list[str]:
    if scored is None or (name := scored.value.waits_for) is None:
        return []
    wanted = INPUTS[name]
    if wanted.holds_cards:
        return [_("Add {flag} with those cards in quotes, or with a photo.", flag=wanted.flag)]
    choices = "|".join(value for value, _label in wanted.choices)
    return [_("Add {flag} {choices}.", flag=wanted.flag, choices=choices)]


def how_to_choose() -> str:
    return _("Add --game NAME, one of: {games}.", games=", ".join(game_names()))


def report(result: Result, style: Style, *, named: bool, timed: bool = False) -> int:
    """Print one scan, and return the exit status that it calls for."""
    name, scan, failure = result.name, result.scan, result.failure
    if style.as_json and (told := scan or failure):
        click.echo(json.dumps({"image": name, **told.to_json()}))
    elif scan:
        lines = _described(scan, style.explain)
        if title := [str(name)] * named + ([f"{scan.time:.2f} s"] if timed else []):
            lines = [f"{', '.join(title)}:", *(f"  {line}" for line in lines)]
        say(lines)
    if failure:
        complain(f"{name}: {translate(failure.message)}{_suggestion(name or '', failure)}")
        return BAD_USAGE
    return 0 if scan and scan.sure else UNSURE


def _described(scan: Scan, explain: bool) -> list[str]:
    from handscan.present.scans import describe_scan

    lacks_a_game = bool(scan.cards) and scan.game is None
    last = [how_to_choose()] if lacks_a_game else how_to_give(scan.score)
    return [*describe_scan(scan, explain), *last]


def _suggestion(name: str, failure: Failed) -> str:
    """A misspelt command, or a typed card, arrives here as an image that does not exist."""
    from difflib import get_close_matches

    if failure.cause != "missing" or Path(name).suffix:
        return ""
    root = click.get_current_context().find_root()
    commands = root.command.list_commands(root) if isinstance(root.command, click.Group) else []
    meant = get_close_matches(name, commands, 1, 0.7)
    if not meant:
        try:
            meant = ["score"] if parse_cards(name) else []
        except Refusal as refusal:
            meant = ["score"] if refusal.cause == "ambiguous-card" else []
    return _("; did you mean handscan {command}?", command=meant[0]) if meant else ""
