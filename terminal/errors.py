"""Telling the user what went wrong, in one line on standard error."""

from __future__ import annotations

import unicodedata
from typing import IO, Any

import click

UNSURE = 1
BAD_USAGE = 2


def printable(text: object) -> str:
    """A user's text with its control characters spelled out, so that it cannot steer a terminal."""
    return "".join(
        ascii(letter)[1:-1] if unicodedata.category(letter) in ("Cc", "Cs") else letter
        for letter in str(text)
    )


def complain(message: object) -> None:
    click.echo(f"handscan: {printable(message)}", err=True)


class Failure(click.ClickException):
    """Ends a command with one line and exit status 2."""

    exit_code = BAD_USAGE

    def show(self, file: IO[Any] | None = None) -> None:
        complain(self.message)
