"""Reading a batch of questions: JSON lines, as editors and shells really save them."""

from __future__ import annotations

import codecs
import io
import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, TextIO

from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.messages import Messages

N_ = Messages("terminal")

MAX_LINE = 1_000_000
_MAX_ARRAY_LINES = 1_000_000


def read_questions(stream: IO[bytes]) -> Iterator[object]:
    """Each line's JSON value as soon as it arrives, or a `Refusal` in place of a bad line.

    A file that is one JSON array of objects, like the case file, gives its items instead.
    """
    # Only a real file or pipe can be peeked at; anything else is UTF-8.
    start = stream.peek(2)[:2] if hasattr(stream, "peek") else b""
    if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        lines = _lines(io.TextIOWrapper(stream, "utf-16", errors="replace"))
    else:
        lines = _lines(io.TextIOWrapper(stream, "utf-8", errors="surrogateescape"))
    head = list(islice(lines, 1))
    if head and head[0][1].startswith("["):
        head += islice(lines, _MAX_ARRAY_LINES)
        whole = _parsed(1, "\n".join(line for _number, line in head))
        if isinstance(whole, list) and all(isinstance(item, dict) for item in whole):
            yield from whole
            head = []
    for number, line in chain(head, lines):
        if len(line) > MAX_LINE:
            message = N_("Line {line} has over {limit} characters.", line=number, limit=MAX_LINE)
            yield Refusal(Cause.BAD_INPUT, message)
        else:
            yield _parsed(number, line.removesuffix(","))  # as copied out of an array


def _lines(text: TextIO) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not blank. Of an overlong one, just enough to tell."""
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
        if len(line) > MAX_LINE and not line.endswith("\n"):
            while (rest := text.readline(MAX_LINE)) and not rest.endswith("\n"):
                pass
            yield number, line
        elif content := _mended(line).strip().lstrip("\ufeff"):
            yield number, content


def _mended(line: str) -> str:
    """A line that is not UTF-8 comes from a Windows editor's Western encoding."""
    try:
        line.encode()
    except UnicodeEncodeError:
        return line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    return line


def _parsed(number: int, line: str) -> object:
    try:
        return json.loads(line, object_pairs_hook=_without_repeats)
    except Refusal as refusal:
        return refusal
    except json.JSONDecodeError as error:
        message = N_(
            "Line {line} is not valid JSON, at column {column}.", line=number, column=error.colno
        )
    except (ValueError, RecursionError):
        message = N_("Line {line} has a number too long or nesting too deep.", line=number)
    return Refusal(Cause.BAD_INPUT, message)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            message = N_("The field {name} is given twice.", name=quoted(name))
            raise Refusal(Cause.BAD_INPUT, message)
        fields[name] = value
    return fields
