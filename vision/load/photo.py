"""A file, its bytes or an array in; upright pixels out."""

from __future__ import annotations

import contextlib
import io
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, runtime_checkable

import cv2
import numpy as np

from handscan.scoring.messages import Messages
from handscan.vision.load import formats, jpeg
from handscan.vision.load.formats import PhotoCause, PhotoError
from handscan.vision.pixels import Array, Pixels

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["Photo", "PhotoCause", "PhotoError", "Source", "encode_image", "load_photo"]

N_ = Messages("scan")

LONG_SIDE = 1900
"""A large image is halved for as long as its long side stays at least this many pixels."""

_REDUCTIONS = (8, 4, 2)  # those that a JPEG decoder makes at a saving
_PART_BYTES = 1 << 20
_SIDEWAYS = (5, 6, 7, 8)
_FLIPS = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}
_TABLE_GREY = (96, 96, 96)  # shows through transparency: white and dark cards stand out on it

_Stored = tuple[Pixels, tuple[int, int], int]
"""A file's pixels, perhaps reduced and not yet upright; its full size; its orientation tag."""


@dataclass(frozen=True, eq=False)
class Photo:
    """Upright BGR pixels, `scale` times smaller than the full image of `size` (width, height)."""

    pixels: Pixels
    scale: int
    size: tuple[int, int]
    encoded: bytes = field(default=b"", repr=False)

    @property
    def coarse(self) -> bool:
        """Whether it is reduced further than `load_photo` does unasked."""
        return self.scale > _scale_for(self.size)

    def finer(self, times: int = 2) -> Photo:
        """The photo at twice or four ``times`` the resolution, and at most at its full size."""
        return self if self.scale == 1 else _decode(self.encoded, max(1, self.scale // times))


@runtime_checkable
class OpenFile(Protocol):
    def read(self, size: int, /) -> bytes: ...


Source: TypeAlias = (
    "str | os.PathLike[str] | bytes | bytearray | memoryview | OpenFile | Array | Image | Photo"
)


@formats.enough_memory()
def load_photo(source: Source, *, full_size: bool = False, coarse: bool = False) -> Photo:
    """Load a path, a file's bytes, an open file, a Pillow image, or a grey, BGR or BGRA array.

    The format is found from the content and the orientation tag is applied. A large file is
    reduced to no less than `LONG_SIDE` unless `full_size` is set. With `coarse` a large JPEG is
    halved once more, which is enough to read large cards. Raises `PhotoError`.
    """
    if isinstance(source, Photo):
        return _decode(source.encoded, 1) if full_size and source.scale > 1 else source
    if isinstance(source, str | os.PathLike):
        source = read_file(Path(source))
    elif isinstance(source, OpenFile):
        source = read_open_file(source)
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
        return _decode(data, 1 if full_size else _coarse_scale(data) if coarse else None)
    pixels = _from_array(source) if isinstance(source, np.ndarray) else _from_image(source)
    return Photo(pixels, 1, (pixels.shape[1], pixels.shape[0]))


def read_file(path: Path) -> bytes:
    """The bytes of an image file, or of a pipe; never more than the limit allows."""
    try:
        if path.is_dir():
            raise PhotoError(PhotoCause.UNREADABLE, N_("this is a folder, not an image"))
        with path.open("rb") as file:
            length = os.fstat(file.fileno()).st_size
            formats.check_file_size(length)
            return file.read(length or formats.MAX_FILE_BYTES + 1)
    except PhotoError:
        raise
    except (OSError, ValueError) as error:
        raise formats.unopenable(error) from None


def read_open_file(file: OpenFile) -> bytes:
    """Its bytes, from the start if it can seek, as Pillow reads it. It is left open."""
    if isinstance(file, io.TextIOBase):
        raise PhotoError(PhotoCause.UNREADABLE, N_("the file is open as text; open it with 'rb'"))
    data = bytearray()
    try:
        with contextlib.suppress(AttributeError, OSError):
            file.seek(0)  # type: ignore[attr-defined]
        while len(data) <= formats.MAX_FILE_BYTES and (part := file.read(_PART_BYTES)):
            data += part
    except (OSError, ValueError) as error:  # the latter for a closed file
        reason = getattr(error, "strerror", None) or str(error)
        message = N_("the file cannot be read: {reason}", reason=reason)
        raise PhotoError(PhotoCause.UNREADABLE, message) from None
    formats.check_file_size(len(data))
    return bytes(data)


def encode_image(pixels: Pixels, suffix: str) -> bytes:
    """The bytes of an image file of the format that `suffix` (``.png``) names."""
    encoded, data = cv2.imencode(suffix.lower(), pixels)
    if not encoded:
        raise ValueError(f"an image of shape {pixels.shape} cannot be saved as {suffix}")
    return data.tobytes()


@formats.enough_memory()
def _decode(data: bytes, scale: int | None) -> Photo:
    formats.check_file_size(len(data))
    pixels, size, orientation = _plain_jpeg(data, scale) or _any_image(data, scale)
    scale = scale or _scale_for(size)
    if pixels.shape[1::-1] != _divided(size, scale):
        pixels = cv2.resize(pixels, _divided(size, scale), interpolation=cv2.INTER_AREA)
    size = size[::-1] if orientation in _SIDEWAYS else size
    return Photo(_upright(pixels, orientation), scale, size, data if scale > 1 else b"")


def _plain_jpeg(data: bytes, scale: int | None) -> _Stored | None:
    if (size := jpeg.plain_size(data)) is None:
        return None
    formats.check_pixel_count(*size, formats.MAX_JPEG_PIXELS)
    pixels = jpeg.decode(data, _divided(size, scale or _scale_for(size)))
    return None if pixels is None else (pixels, size, jpeg.orientation(data))


def _any_image(data: bytes, scale: int | None) -> _Stored:
    image = formats.open_image(data)
    try:
        if image.format == "TIFF":
            _pass_thumbnail(image)
        if image.format != "JPEG":
            image.load()  # which turns a TIFF upright, and so may change its size
        width, height = size = image.size
        scale = scale or _scale_for(size)
        image.draft(None, (max(1, width // scale), max(1, height // scale)))
        return _pixels_of(image), size, _orientation(image)
    except PhotoError:
        raise
    except Exception as error:  # each decoder has its own kinds of error
        raise formats.undecodable(error, image.width * image.height) from error


def _pass_thumbnail(tiff: Any) -> None:
    """Some scanners put a small copy before the page itself."""
    from handscan.vision.load.raw import SUBFILE_TYPE

    if tiff.tag_v2.get(SUBFILE_TYPE) == 1 and tiff.is_animated:
        tiff.seek(1)
        formats.check_pixel_count(tiff.width, tiff.height, formats.MAX_PIXELS)


def reduction_for(size: tuple[int, int], *, coarse: bool = False) -> int:
    """By how much `load_photo` reduces an image of this size; with `coarse`, a JPEG."""
    scale = _scale_for(size)
    return 2 * scale if coarse and 1 < scale < _REDUCTIONS[0] else scale


def _scale_for(size: tuple[int, int]) -> int:
    return next((scale for scale in _REDUCTIONS if max(size) >= scale * LONG_SIDE), 1)


def _coarse_scale(data: bytes) -> int | None:
    size = jpeg.plain_size(data)
    return None if size is None else reduction_for(size, coarse=True)


def _divided(size: tuple[int, int], scale: int) -> tuple[int, int]:
    return -(-size[0] // scale), -(-size[1] // scale)


def _pixels_of(image: Image) -> Pixels:
    from handscan.datasets.images import as_rgb

    return cv2.cvtColor(np.asarray(as_rgb(image, _TABLE_GREY)), cv2.COLOR_RGB2BGR)


def _orientation(image: Image) -> int:
    try:
        tag = image.getexif().get(jpeg.ORIENTATION_TAG)
    except Exception:  # damaged metadata is no reason to refuse sound pixels
        return 1
    return tag if isinstance(tag, int) else 1


def _upright(pixels: Pixels, orientation: int) -> Pixels:
    if orientation == 6:  # a phone held upright; flipping rows is far quicker than columns
        return cv2.transpose(cv2.flip(pixels, 0))
    if orientation in _SIDEWAYS:
        pixels = cv2.transpose(pixels)
    return cv2.flip(pixels, _FLIPS[orientation]) if orientation in _FLIPS else pixels


def _from_image(image: Any) -> Pixels:
    from PIL.Image import Image

    if not isinstance(image, Image):
        raise TypeError(f"expected a path, bytes, an array or an image, not {type(image).__name__}")
    formats.check_pixel_count(*image.size, formats.MAX_JPEG_PIXELS)
    try:
        return _upright(_pixels_of(image), _orientation(image))
    except (OSError, cv2.error) as error:
        raise formats.undecodable(error) from error


def _from_array(array: Array) -> Pixels:
    channels = array.shape[2] if array.ndim == 3 else 1
    if (
        array.ndim not in (2, 3)
        or channels not in (1, 3, 4)
        or array.size == 0
        or array.dtype not in (np.uint8, np.uint16)
    ):
        message = N_(
            "expected an array of height × width × 3 (BGR), 4 (BGRA) or 1, of uint8 or uint16, "
            "not shape {shape} of {dtype}",
            shape=str(array.shape),
            dtype=str(array.dtype),
        )
        raise PhotoError(PhotoCause.BAD_ARRAY, message)
    formats.check_pixel_count(array.shape[1], array.shape[0], formats.MAX_JPEG_PIXELS)
    if array.dtype == np.uint16:
        array = (array >> 8).astype(np.uint8)
    array = np.ascontiguousarray(array)
    if channels == 3:
        return array
    if channels == 1:
        return cv2.cvtColor(array, cv2.COLOR_GRAY2BGR)
    from PIL import Image

    return _pixels_of(Image.fromarray(cv2.cvtColor(array, cv2.COLOR_BGRA2RGBA)))
