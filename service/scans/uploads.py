"""Reading a multipart form into memory, and refusing an oversized image from its first bytes.

Starlette's own reader spools files to disk and shows them only once they are whole.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header
from starlette.requests import Request

from handscan.scoring.errors import Cause
from handscan.scoring.messages import Messages
from handscan.service.problems import ProblemError
from handscan.service.safety.bodies import MAX_JSON_BYTES, too_large
from handscan.vision.load.formats import check_file_size, check_head

N_ = Messages("service")

MAX_PARTS = 32
NO_IMAGE = N_("send the photo as the field 'image' of a multipart form")

_HEAD_CHECKS = (4_000, 64_000, 1_000_000)  # a JPEG states its size only after its metadata


@dataclass
class Part:
    """One field of a form. A field without a `filename` is text."""

    name: str = ""
    filename: str | None = None
    data: bytearray = field(default_factory=bytearray)

    @property
    def is_file(self) -> bool:
        return self.filename is not None or self.name == "image"


async def read_form(request: Request, reserve: Callable[[int], None]) -> list[Part]:
    """The form's fields in order. `reserve` hears of each chunk's size, and may refuse it."""
    kind, options = parse_options_header(request.headers.get("content-type"))
    if kind.lower() != b"multipart/form-data" or not options.get(b"boundary"):
        raise ProblemError(415, Cause.BAD_INPUT, NO_IMAGE)
    form = _Form()
    try:
        parser = form.parser(options[b"boundary"])
        async for chunk in request.stream():
            reserve(len(chunk))
            parser.write(chunk)
    except FormParserError:
        form.ended = False
    if not form.ended:
        raise ProblemError(400, Cause.BAD_INPUT, N_("the multipart form is cut off or damaged"))
    return form.parts


class _Form:
    def __init__(self) -> None:
        self.parts: list[Part] = []
        self.ended = False
        self._header, self._value = bytearray(), bytearray()

    def parser(self, boundary: bytes) -> MultipartParser:
        return MultipartParser(
            boundary,
            {
                "on_part_begin": self._begin_part,
                "on_header_field": lambda data, start, end: self._header.extend(data[start:end]),
                "on_header_value": lambda data, start, end: self._value.extend(data[start:end]),
                "on_header_end": self._end_header,
                "on_part_data": self._add_data,
                "on_end": self._end,
            },
        )

    def _begin_part(self) -> None:
        if len(self.parts) == MAX_PARTS:
            message = N_("a form may have at most {most} fields", most=MAX_PARTS)
            raise ProblemError(413, "too-large", message)
        self.parts.append(Part())

    def _end_header(self) -> None:
        if self._header.lower() == b"content-disposition":
            options, part = parse_options_header(bytes(self._value))[1], self.parts[-1]
            part.name = options.get(b"name", b"").decode(errors="replace")
            if b"filename" in options:
                part.filename = options[b"filename"].decode(errors="replace")
        self._header.clear()
        self._value.clear()

    def _add_data(self, data: bytes, start: int, end: int) -> None:
        part = self.parts[-1]
        before = len(part.data)
        part.data += data[start:end]
        if part.is_file:
            check_file_size(len(part.data))
            if any(before < size <= len(part.data) for size in _HEAD_CHECKS):
                check_head(bytes(part.data))
        elif len(part.data) > MAX_JSON_BYTES:
            raise too_large(MAX_JSON_BYTES)

    def _end(self) -> None:
        self.ended = True
