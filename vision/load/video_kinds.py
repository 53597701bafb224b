"""Telling a video from a photo."""

from __future__ import annotations

import re
from pathlib import Path

VIDEO_SUFFIXES = frozenset(
    ".3gp .avi .flv .m2ts .m4v .mkv .mov .mp4 .mpeg .mpg .mts .ogv .ts .webm .wmv".split()  # noqa: SIM905
)
HEAD_BYTES = 400

_STILL_BRANDS = rb"(....){0,8}avi[fs]|he[iv][cxms]|m[is]f1|crx "
_CONTAINERS = (
    rb"....ftyp(?!" + _STILL_BRANDS + rb")",
    rb"\0...(moov|mdat|wide|free|skip)",
    rb"\x1a\x45\xdf\xa3",
    rb"RIFF....AVI ",
    rb"\0\0\x01[\xba\xb3]",
    rb"G.{187}G.{187}G|....G.{191}G.{191}G",
    rb"OggS|FLV\x01|\x30\x26\xb2\x75",
)
_USUAL_IMAGES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8")
_IMAGES = rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP|....ftyp|II[*+]\0|MM\0[*+]|BM|GIF8"


def starts_a_video(head: bytes) -> bool:
    """Whether these are the first bytes of a container. A playlist, which names others, is none."""
    return not head.startswith(_USUAL_IMAGES) and any(
        re.match(it, head, re.DOTALL) for it in _CONTAINERS
    )


def is_video(path: Path) -> bool:
    """By its content; or by its name, if it holds no image either. A pipe is left unread."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except (OSError, ValueError):
        return False
    named = path.suffix.lower() in VIDEO_SUFFIXES and not re.match(_IMAGES, head, re.DOTALL)
    return named or starts_a_video(head)
