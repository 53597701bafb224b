"""A tally's settings: checked when they are chosen, and in the form in which they are stored."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Record, agreed
from handscan.scoring.keeper import Settings
from handscan.scoring.messages import Messages, listed
from handscan.scoring.names import checked_names
from handscan.scoring.registry import find_rules
from handscan.scoring.results import Json

N_ = Messages("tally")

VERSION = 1


def choose_settings(
    game: str, names: Sequence[str], *, rules: str | None = None, **options: Any
) -> Settings:
    """Settings with the rule set's defaults filled in. None and False are options not given."""
    found, rule_set = find_rules(game, rules, options.get("family"))
    keeper = found.keeper(rule_set)
    if len(names) not in keeper.sides:
        message = N_(
            "{rules} is kept for {sides} players or teams, not {given}",
            rules=rule_set.cited,
            sides=listed(keeper.sides, " / "),
            given=len(names),
        )
        raise Refusal(Cause.BAD_INPUT, message)
    usual = {"target": keeper.default_target(len(names))}
    given = Record(
        "settings", {k: v for k, v in options.items() if v is not False and v != usual.get(k)}
    )
    chosen = agreed(given, rule_set.options_for("tally"), rule_set, len(names))
    given.refuse_unread()
    return Settings.of(found.name, rule_set.name, checked_names(names), {**usual, **chosen})


def to_stored(settings: Settings) -> Json:
    named = {"game": settings.game, "rules": settings.rules, "names": settings.names}
    return {"version": VERSION, **named, **settings.options}


def from_stored(stored: Mapping[str, Any]) -> Settings:
    options = dict(stored)
    if options.pop("version") != VERSION:
        raise Refusal(Cause.BAD_INPUT, N_("this match was written by a newer handscan"))
    return Settings.of(options.pop("game"), options.pop("rules"), options.pop("names"), options)
