"""One picture saved in every form in which people have their photos."""

import io
import struct
import zlib

import cv2
import numpy as np
from PIL import Image

# What a camera stores, for each orientation tag, so that the picture shows upright.
STORED = {
    1: lambda a: a,
    2: np.fliplr,
    3: lambda a: np.rot90(a, 2),
    4: np.flipud,
    5: lambda a: a.transpose(1, 0, 2),
    6: np.rot90,
    7: lambda a: np.rot90(a, 2).transpose(1, 0, 2),
    8: lambda a: np.rot90(a, -1),
}


def saved(bgr, kind, mode="RGB", **options):
    image = Image.fromarray(bgr[..., ::-1].copy())
    image = image.quantize(256) if mode == "P" else image.convert(mode)
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def tagged(bgr, kind, orientation, **options):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return saved(STORED[orientation](bgr), kind, exif=exif, **options)


def deep(bgr, suffix):
    return cv2.imencode(suffix, bgr.astype(np.uint16) * 257)[1].tobytes()


FORMS = {
    "jpeg": lambda a: saved(a, "JPEG", quality=92),
    "jpeg progressive": lambda a: saved(a, "JPEG", quality=92, progressive=True),
    "jpeg cmyk": lambda a: saved(a, "JPEG", "CMYK", quality=92),
    "jpeg with a video after it": lambda a: saved(a, "JPEG", quality=92) + b"\0\0\0\x18ftypmp42",
    "jpeg with stray bytes": lambda a: saved(a, "JPEG", quality=92)[:-2] + b"\1" * 40 + b"\xff\xd9",
    **{f"jpeg tag {n}": lambda a, n=n: tagged(a, "JPEG", n, quality=92) for n in STORED},
    "png": lambda a: saved(a, "PNG", compress_level=1),
    "png alpha": lambda a: saved(a, "PNG", "RGBA", compress_level=1),
    "png palette": lambda a: saved(a, "PNG", "P", compress_level=1),
    "png 16 bits": lambda a: deep(a, ".png"),
    "png tag 6": lambda a: tagged(a, "PNG", 6, compress_level=1),
    "webp": lambda a: saved(a, "WEBP", quality=90, method=0),
    "webp tag 8": lambda a: tagged(a, "WEBP", 8, quality=90, method=0),
    "avif": lambda a: saved(a, "AVIF", speed=10),
    "avif tag 6": lambda a: tagged(a, "AVIF", 6, speed=10),
    "tiff": lambda a: saved(a, "TIFF"),
    "tiff 16 bits": lambda a: deep(a, ".tiff"),
    "tiff tag 6": lambda a: tagged(a, "TIFF", 6),
    "tiff lzw tag 7": lambda a: tagged(a, "TIFF", 7, compression="tiff_lzw"),
    "bmp": lambda a: saved(a, "BMP"),
    "gif": lambda a: saved(a, "GIF", "P"),
}


def claiming(kind, width, height):
    """A tiny file whose header claims this size."""
    data = bytearray(saved(np.zeros((8, 8, 3), np.uint8), kind))
    if kind == "JPEG":
        struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, height, width)
    elif kind == "PNG":
        struct.pack_into(">II", data, 16, width, height)
        struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    elif kind == "BMP":
        struct.pack_into("<ii", data, 18, width, height)
    elif kind == "GIF":
        struct.pack_into("<HH", data, 6, width, height)
    elif kind == "TIFF":
        struct.pack_into("<I", data, 18, width)
        struct.pack_into("<I", data, 30, height)
    elif kind == "AVIF":
        struct.pack_into(">II", data, data.index(b"ispe") + 8, width, height)
    elif kind == "WEBP":
        struct.pack_into("<HH", data, 26, width, height)
    return bytes(data)
