"""Image files: which formats are read, their limits, and what their headers say."""

from __future__ import annotations

import importlib
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING

from handscan.scoring.messages import Message, Messages
from handscan.vision.load.memory import ran_out_of_memory
from handscan.vision.load.raw import raw_format

if TYPE_CHECKING:
    from PIL.Image import Image

N_ = Messages("scan")

MAX_FILE_BYTES = 100_000_000
MAX_JPEG_PIXELS = 250_000_000
MAX_PIXELS = 64_000_000
_HEAD_BYTES = 65_536

# The plugin is chosen here, not by Image.open, which would load every plugin, some of which start
# other programs, and would apply a process-wide size limit that is lower than ours.
_PLUGINS = (
    (rb"\xff\xd8\xff", "PIL.JpegImagePlugin", "JpegImageFile"),
    (rb"\x89PNG", "PIL.PngImagePlugin", "PngImageFile"),
    (rb"RIFF....WEBP", "PIL.WebPImagePlugin", "WebPImageFile"),
    (rb"....ftyp(....){0,8}avi[fs]", "PIL.AvifImagePlugin", "AvifImageFile"),
    (rb"....ftyp(he[iv][cxms]|m[is]f1)", "pillow_heif.as_plugin", "HeifImageFile"),
    (rb"II[*+]\0|MM\0[*+]", "PIL.TiffImagePlugin", "TiffImageFile"),
    (rb"BM.{12}.\0\0\0", "PIL.BmpImagePlugin", "BmpImageFile"),
    (rb"GIF8[79]a", "PIL.GifImagePlugin", "GifImageFile"),
)


class PhotoCause(StrEnum):
    """Why a photo could not be read."""

    MISSING = "missing"
    UNREADABLE = "unreadable"
    EMPTY = "empty"
    NOT_AN_IMAGE = "not-an-image"
    DAMAGED = "damaged"
    TOO_LARGE = "too-large"
    OUT_OF_MEMORY = "out-of-memory"
    BAD_ARRAY = "bad-array"


class PhotoError(ValueError):
    """A photo that cannot be read. ``str`` gives the English; `message` can be translated."""

    def __init__(self, cause: PhotoCause, message: Message) -> None:
        super().__init__(cause, message)
        self.cause = cause
        self.message = message

    def __str__(self) -> str:
        return str(self.message)


def damaged() -> PhotoError:
    return PhotoError(PhotoCause.DAMAGED, N_("the image is cut off or damaged"))


def out_of_memory() -> PhotoError:
    message = N_("there is not enough memory for this image; close other programs, or shrink it")
    return PhotoError(PhotoCause.OUT_OF_MEMORY, message)


def undecodable(error: Exception, pixels: int = 0) -> PhotoError:
    """What a decoder's `error` means, for an image of so many `pixels`."""
    return out_of_memory() if ran_out_of_memory(error, pixels) else damaged()


@contextmanager
def enough_memory() -> Iterator[None]:
    """Raises `PhotoError` in place of any library's way of saying that memory ran out."""
    try:
        yield
    except PhotoError:
        raise
    except Exception as error:
        if ran_out_of_memory(error):
            raise out_of_memory() from error
        raise


def check_file_size(length: int) -> None:
    if length > MAX_FILE_BYTES:
        message = N_("the file is larger than the limit of {mb} MB", mb=MAX_FILE_BYTES // 10**6)
        raise PhotoError(PhotoCause.TOO_LARGE, message)


def check_pixel_count(width: int, height: int, limit: int) -> None:
    if width * height > limit:
        message = N_(
            "the image is too large: {width} × {height} pixels, over the limit of {mp} megapixels",
            width=width,
            height=height,
            mp=limit // 10**6,
        )
        raise PhotoError(PhotoCause.TOO_LARGE, message)


def open_image(data: bytes) -> Image:
    """Read the header alone, by content, and refuse an image that is past the limits."""
    if not data:
        raise PhotoError(PhotoCause.EMPTY, N_("the file is empty"))
    check_file_size(len(data))
    if raw := raw_format(data):
        message = N_("a camera's raw file ({format}) is not read; export it as JPEG", format=raw)
        raise PhotoError(PhotoCause.NOT_AN_IMAGE, message)
    for signature, module, name in _PLUGINS:
        if re.match(signature, data, re.DOTALL):
            plugin = getattr(importlib.import_module(module), name)
            break
    else:
        message = N_("not an image (JPEG, PNG, WebP, HEIC, AVIF, TIFF, BMP and GIF are read)")
        raise PhotoError(PhotoCause.NOT_AN_IMAGE, message)
    from PIL.Image import DecompressionBombError

    try:
        image: Image = plugin(io.BytesIO(data))
    except DecompressionBombError:
        message = N_(
            "the image is too large: over the limit of {mp} megapixels", mp=MAX_PIXELS // 10**6
        )
        raise PhotoError(PhotoCause.TOO_LARGE, message) from None
    except Exception as error:  # each decoder has its own kinds of error
        # To the HEIC and AVIF decoders, a huge size is just another kind of damage.
        for size in re.findall(rb"\0\0\0\x14ispe\0{4}(.{8})", data[:_HEAD_BYTES], re.DOTALL):
            check_pixel_count(int.from_bytes(size[:4]), int.from_bytes(size[4:]), MAX_PIXELS)
        # The WebP decoder takes its memory before it tells the size.
        raise undecodable(error, _webp_pixels(data)) from error
    check_pixel_count(*image.size, MAX_JPEG_PIXELS if image.format == "JPEG" else MAX_PIXELS)
    return image


def _webp_pixels(data: bytes) -> int:
    """How many the header of a WebP file states, up to the limit; 0 for any other file."""
    kind, little = data[8:16], partial(int.from_bytes, byteorder="little")
    width, height = {
        b"WEBPVP8X": (little(data[24:27]), little(data[27:30])),
        b"WEBPVP8L": (little(data[21:25]) & 0x3FFF, little(data[21:25]) >> 14 & 0x3FFF),
        b"WEBPVP8 ": (little(data[26:28]) & 0x3FFF, little(data[28:30]) & 0x3FFF),
    }.get(kind, (0, 0))
    return min(width * height, MAX_PIXELS)


def check_head(head: bytes) -> None:
    """Raise `PhotoError` if the first bytes of a file already show that it is too large."""
    try:
        open_image(head)
    except PhotoError as error:
        if error.cause == PhotoCause.TOO_LARGE:
            raise
