"""Telling the user what went wrong, in one line on standard error."""

from __future__ import annotations

import codecs
import unicodedata
from typing import IO, Any

import click

from handscan.present.language import translate
from handscan.scoring.cards import FAMILIES
from handscan.scoring.spelling import fold

UNSURE = 1
BAD_USAGE = 2

SPELLED_OUT = "handscan"
"""What a stream does with a character that its encoding lacks: a suit's sign becomes its name."""

_SUITS = {sign: kind.suits[suit] for kind in FAMILIES.values() for suit, sign in kind.signs.items()}
_STEERING = "\u2028\u2029\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"  # lines, direction


def _spell_out(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    if letter in _SUITS:
        return f" {fold(translate(_SUITS[letter]))}".encode(), error.start + 1
    return letter.encode("ascii", "backslashreplace"), error.start + 1


codecs.register_error(SPELLED_OUT, _spell_out)


def printable(text: object) -> str:
    """A user's text with its control characters spelled out, so that it cannot steer a terminal."""
    return "".join(
        ascii(letter)[1:-1]
        if unicodedata.category(letter) in ("Cc", "Cs") or letter in _STEERING
        else letter
        for letter in str(text)
    )


def complain(message: object) -> None:
    click.echo(f"handscan: {printable(message)}", err=True)


class Failure(click.ClickException):
    """Ends a command with one line and exit status 2."""

    exit_code = BAD_USAGE

    def show(self, file: IO[Any] | None = None) -> None:
        complain(self.message)
