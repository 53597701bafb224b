"""Pictures and videos that handscan writes for the user, and how it knows them again.

Each ends with a signature that holds the checksum of all before it. So a file that was edited since
is the user's, even if the editor kept the signature. Decoders ignore what follows an image, and
to a video player the signature is an MP4 ``free`` box.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from handscan.datasets.files import errors_naming, replacing, write_atomically
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Messages

N_ = Messages("decks")

_SIGNATURE_BYTES = 20
_MARK = _SIGNATURE_BYTES.to_bytes(4) + b"freehandscan"
_PART_BYTES = 1 << 20


def write_output(path: Path, data: bytes) -> None:
    """Write a picture's bytes, signed, in one step. See `check_replaceable` first."""
    write_atomically(path, data + _MARK + zlib.crc32(data).to_bytes(4))


@contextmanager
def own_output(path: Path) -> Iterator[Path]:
    """As `replacing`, and the draft is signed when the block has ended."""
    with replacing(path) as draft:
        yield draft
        with errors_naming(path), draft.open("r+b") as file:
            if length := draft.stat().st_size:
                signature = _signature(file, length)
                file.seek(length)
                file.write(signature)


def is_replaceable(path: Path) -> bool:
    """Whether nothing is lost by writing there: no file, an empty one, or our own output."""
    if not path.is_file() or not (length := path.stat().st_size):
        return True
    with path.open("rb") as file:
        file.seek(max(0, length - _SIGNATURE_BYTES))
        last = file.read()
        return last.startswith(_MARK) and last == _signature(file, length - _SIGNATURE_BYTES)


def check_replaceable(path: Path) -> None:
    if not is_replaceable(path):
        raise not_ours(path)


def not_ours(path: Path) -> Refusal:
    message = N_(
        "{path} is not handscan's own output; write elsewhere, or add --force to replace it",
        path=path,
    )
    return Refusal(Cause.BAD_INPUT, message)


def _signature(file: BinaryIO, length: int) -> bytes:
    """That of the file's first `length` bytes."""
    file.seek(0)
    checksum = 0
    for start in range(0, length, _PART_BYTES):
        checksum = zlib.crc32(file.read(min(_PART_BYTES, length - start)), checksum)
    return _MARK + checksum.to_bytes(4)
