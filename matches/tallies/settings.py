"""A tally's settings: checked when they are chosen, and read back from the store."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import asdict

from handscan.matches.errors import UnknownMatchError
from handscan.matches.store import Match
from handscan.matches.tallies.games import keeper_for
from handscan.matches.tallies.keeper import Settings
from handscan.scoring.cards import Family
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.fields import Record
from handscan.scoring.game import Json
from handscan.scoring.games.escova.rules import SEVENS
from handscan.scoring.messages import Messages, listed
from handscan.scoring.registry import find_rules

N_ = Messages("service")

KIND = "tally"
VERSION = 1
NAME_LENGTH = 40
MOST_TARGET = 999


def choose_settings(
    game: str,
    names: Sequence[str],
    *,
    rules: str | None = None,
    target: int | None = None,
    family: str | None = None,
    sevens: bool = False,
) -> Settings:
    """Settings with the rule set's defaults filled in. Raises `Refusal`."""
    found, rule_set = find_rules(game, rules)
    keeper = keeper_for(rule_set)
    if len(names) not in keeper.sides:
        message = N_(
            "{rules} is kept for {sides} players or teams, not {given}",
            rules=rule_set.name,
            sides=listed(keeper.sides, " / "),
            given=len(names),
        )
        raise Refusal(Cause.BAD_INPUT, message)
    usual = keeper.default_target(len(names))
    given = Record("settings", {"target": target, "family": family, "sevens": sevens or None})
    offered = [each for each in keeper.targets or [usual] if each]
    if target is not None and offered:
        target = given.number("target", range(1, MOST_TARGET + 1) if keeper.any_target else offered)
    deck = (
        given.choice("family", rule_set.families) if given.has("family") else rule_set.families[0]
    )
    sevens = SEVENS in rule_set.inputs and given.flag("sevens", False)
    given.refuse_unread()
    return Settings(found.name, rule_set.name, _names(names), target or usual, Family(deck), sevens)


def to_stored(settings: Settings) -> Json:
    return {"version": VERSION, **asdict(settings)}


def stored_settings(match: Match) -> Settings:
    stored = match.settings
    if match.kind != KIND:
        raise UnknownMatchError
    if stored["version"] != VERSION:
        raise Refusal(Cause.BAD_INPUT, N_("this match was written by a newer handscan"))
    names, family = tuple(stored["names"]), Family(stored["family"])
    return Settings(
        stored["game"], stored["rules"], names, stored["target"], family, stored["sevens"]
    )


def _names(given: Sequence[str]) -> tuple[str, ...]:
    names = tuple(unicodedata.normalize("NFC", " ".join(name.split())) for name in given)
    for index, name in enumerate(names):
        unprintable = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)
        if unprintable or not 1 <= len(name) <= NAME_LENGTH:
            message = N_(
                "a name has 1 to {most} printable characters, unlike {name}",
                most=NAME_LENGTH,
                name=quoted(name),
            )
            raise Refusal(Cause.BAD_INPUT, message)
        if name in names[:index]:
            raise Refusal(Cause.BAD_INPUT, N_("two sides are called {name}", name=quoted(name)))
    return names
