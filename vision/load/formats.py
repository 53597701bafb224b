"""Image files: which formats are read, their limits, and what their headers say."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import TYPE_CHECKING

import numpy as np

from handscan.scoring.messages import Message, Messages

if TYPE_CHECKING:
    from PIL.Image import Image

N_ = Messages("scan")

MAX_FILE_BYTES = 100_000_000
MAX_JPEG_PIXELS = 250_000_000
MAX_PIXELS = 64_000_000

_NO_MEMORY = r"(insufficient|out of) memory|bad.alloc|memory allocation|failed to allocate"
_BYTES_PER_PIXEL = 12  # what the hungriest decoder holds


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


def unopenable(error: OSError | ValueError) -> PhotoError:
    """What a failure to open a path means. A `ValueError` is for a name that no file can have."""
    if isinstance(error, FileNotFoundError | NotADirectoryError | ValueError):
        return PhotoError(PhotoCause.MISSING, N_("no such file or folder"))
    message = N_("the file cannot be read: {reason}", reason=error.strerror)
    return PhotoError(PhotoCause.UNREADABLE, message)


def out_of_memory() -> PhotoError:
    message = N_("there is not enough memory for this image; close other programs, or shrink it")
    return PhotoError(PhotoCause.OUT_OF_MEMORY, message)


def ran_out_of_memory(error: BaseException, pixels: int = 0) -> bool:
    """Whether `error` came of too little memory, while an image of so many `pixels` was decoded."""
    if isinstance(error, MemoryError) or re.search(_NO_MEMORY, str(error), re.IGNORECASE):
        return True
    try:  # some decoders call it broken data, so see whether there is room
        np.empty(pixels * _BYTES_PER_PIXEL, np.uint8)
    except MemoryError:
        return True
    return False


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
    from PIL.Image import DecompressionBombError

    from handscan.datasets.images import image_in
    from handscan.vision.load.raw import raw_format

    if not data:
        raise PhotoError(PhotoCause.EMPTY, N_("the file is empty"))
    check_file_size(len(data))
    if raw := raw_format(data):
        message = N_("a camera's raw file ({format}) is not read; export it as JPEG", format=raw)
        raise PhotoError(PhotoCause.NOT_AN_IMAGE, message)
    try:
        image = image_in(data)
    except DecompressionBombError:
        message = N_(
            "the image is too large: over the limit of {mp} megapixels", mp=MAX_PIXELS // 10**6
        )
        raise PhotoError(PhotoCause.TOO_LARGE, message) from None
    except Exception as error:  # each decoder has its own kinds of error
        import imagesize

        # The HEIC, AVIF and WebP decoders fail on a huge image without telling its size.
        width, height = imagesize.get(io.BytesIO(data))
        is_jpeg = data.startswith(b"\xff\xd8")
        check_pixel_count(width, height, MAX_JPEG_PIXELS if is_jpeg else MAX_PIXELS)
        raise undecodable(error, 0 if is_jpeg else max(0, width * height)) from error
    if image is None:
        message = N_("not an image (JPEG, PNG, WebP, HEIC, AVIF, TIFF, BMP and GIF are read)")
        raise PhotoError(PhotoCause.NOT_AN_IMAGE, message)
    check_pixel_count(*image.size, MAX_JPEG_PIXELS if image.format == "JPEG" else MAX_PIXELS)
    return image


def check_head(head: bytes) -> None:
    """Raise `PhotoError` if the first bytes of a file already show that it is too large."""
    try:
        open_image(head)
    except PhotoError as error:
        if error.cause == PhotoCause.TOO_LARGE:
            raise
