"""The fast way to read an ordinary JPEG. Anything unusual is left to Pillow.

The orientation tag is read here because each library that reads it is slow to import: Pillow
35 ms, ExifRead 48 ms and imagesize 80 ms, beside 130 ms for OpenCV. OpenCV's own decoder applies
the tag, but passes a cut-off file as whole.
"""

from __future__ import annotations

import struct

import simplejpeg

from handscan.vision.load import formats
from handscan.vision.pixels import Pixels

ORIENTATION_TAG = 0x0112

_EXIF_MARKER = 0xE1
_START_OF_SCAN = 0xDA
_LOST_DATA = ("premature end", "bad huffman code", "bad arithmetic code", "instead of rst")


def plain_size(data: bytes) -> tuple[int, int] | None:
    """The width and height of a sound grey or colour JPEG header; None for all else."""
    try:
        height, width, colours, _sampling = simplejpeg.decode_jpeg_header(data)
    except (ValueError, KeyError):
        return None
    return None if colours in ("CMYK", "YCCK") or not width * height else (width, height)


def decode(data: bytes, size: tuple[int, int]) -> Pixels | None:
    """The pixels as stored, at no less than `size`; None for a harmless quirk of the file."""
    try:
        pixels: Pixels = simplejpeg.decode_jpeg(data, "BGR", min_width=size[0], min_height=size[1])
    except ValueError as error:
        if any(loss in str(error).lower() for loss in _LOST_DATA):
            raise formats.damaged() from error
        return None
    return pixels


def orientation(data: bytes) -> int:
    """The orientation tag, or 1 if there is none or the metadata is damaged."""
    try:
        tiff = _exif_block(data)
        order = "<" if tiff.startswith(b"II") else ">"
        (table,) = struct.unpack_from(f"{order}I", tiff, 4)
        (entries,) = struct.unpack_from(f"{order}H", tiff, table)
        for entry in range(table + 2, table + 2 + 12 * entries, 12):
            tag, kind = struct.unpack_from(f"{order}HH", tiff, entry)
            if tag == ORIENTATION_TAG:  # a 16-bit number; some programs write 32 bits
                return int(struct.unpack_from(order + "HI"[kind == 4], tiff, entry + 8)[0])
    except struct.error:
        pass
    return 1


def _exif_block(data: bytes) -> bytes:
    at = 2
    while True:
        marker, length = struct.unpack_from(">xBH", data, at)
        if marker == _START_OF_SCAN:
            return b""
        if marker == _EXIF_MARKER and data.startswith(b"Exif\0", at + 4):
            return data[at + 10 : at + 2 + length]
        at += 1 if marker == 0xFF else 2 + length  # a marker may be padded
