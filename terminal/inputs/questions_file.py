"""Reading a batch of questions: JSON lines, as editors and shells really save them."""

from __future__ import annotations

import json
from collections.abc import Iterator
from io import BufferedReader, StringIO
from itertools import chain, islice

from handscan.datasets.labelled import decode_text
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.messages import Messages

N_ = Messages("terminal")

MAX_LINE = 1_000_000
_MAX_ARRAY_LINES = 1_000_000


def read_questions(stream: BufferedReader) -> Iterator[object]:
    """Each line's JSON value as soon as it arrives, or a `Refusal` in place of a bad line.

    A file that is one JSON array of objects, like the case file, gives its items instead.
    """
    lines = _lines(stream)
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


def _lines(stream: BufferedReader) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not blank. UTF-16, which has zero bytes, is not cut as bytes."""
    pieces = [stream.read()] if b"\0" in stream.peek(8)[:8] else stream
    lines = (line for piece in pieces for line in StringIO(decode_text(piece), newline=None))
    for number, line in enumerate(lines, 1):
        if content := line.strip():
            yield number, content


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
