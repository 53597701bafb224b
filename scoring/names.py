"""The names of players and teams, checked once for tallies and tables."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.messages import Messages

N_ = Messages("tally")

NAME_LENGTH = 40


def readable(name: str) -> str:
    """A name with U+FFFD for each control character or half of a surrogate pair."""
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in name)


def checked_name(given: object) -> str:
    """A name as it is stored: composed, and with single spaces. Raises `Refusal`."""
    name = unicodedata.normalize("NFC", " ".join(given.split())) if isinstance(given, str) else ""
    visible = any(unicodedata.category(letter)[0] not in "CMZ" for letter in name)
    if not visible or name != readable(name) or len(name) > NAME_LENGTH:
        message = N_(
            "a name has 1 to {most} printable characters, unlike {name}",
            most=NAME_LENGTH,
            name=quoted(given),
        )
        raise Refusal(Cause.BAD_INPUT, message)
    return name


def checked_names(given: Sequence[object]) -> tuple[str, ...]:
    """The same for all the sides of a match, which must differ."""
    names = tuple(map(checked_name, given))
    for index, name in enumerate(names):
        if name in names[:index]:
            raise Refusal(Cause.BAD_INPUT, N_("two sides are called {name}", name=quoted(name)))
    return names
