"""Photos to upload."""

import struct
import zlib
from functools import cache

from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Card, Family
from handscan.synth.scenes import make_scene
from handscan.vision.load.photo import encode_image


@cache
def photo_of(codes, family=Family.SPANISH, size=(1280, 960)):
    """A JPEG of these cards of the built-in deck, lying flat."""
    cards = [Card.from_code(code, family) for code in codes.split()]
    return encode_image(make_scene(builtin_deck(family), 1, cards=cards, size=size).image, ".jpg")


def png_header(width, height):
    """The start of a PNG that declares this size."""
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunk = struct.pack(">I", 13) + header + struct.pack(">I", zlib.crc32(header))
    return b"\x89PNG\r\n\x1a\n" + chunk + struct.pack(">I", 50_000_000) + b"IDAT"
