"""Cameras' raw files. Many are TIFFs whose first image is a thumbnail, which must not be read."""

from __future__ import annotations

import io
import re
import struct
from contextlib import suppress

_SIGNATURES = {
    rb"II\*\0....CR\x02": "CR2",
    rb"....ftypcrx ": "CR3",
    rb"FUJIFILMCCD-RAW": "RAF",
    rb"IIR[OS]|MMOR": "ORF",
    rb"IIU\0": "RW2",
}
SUBFILE_TYPE = 254
"""The TIFF tag that is 1 for a small copy of another image."""
_PHOTOMETRIC, _SUB_IMAGES, _DNG_VERSION = 262, 330, 50706
_SENSOR_DATA = (32803, 34892)


def raw_format(data: bytes) -> str | None:
    """The name of the raw format that a file is in, if it is in one."""
    for signature, name in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return name
    if not re.match(rb"II[*+]\0|MM\0[*+]", data):
        return None
    from PIL.TiffImagePlugin import ImageFileDirectory_v2

    # A header too damaged to tell is left for the decoder to refuse.
    with suppress(OSError, OverflowError, SyntaxError, ValueError, struct.error):
        tags, file = ImageFileDirectory_v2(data[: 16 if b"+" in data[2:4] else 8]), io.BytesIO(data)
        file.seek(tags.next)
        tags.load(file)
        if _DNG_VERSION in tags:
            return "DNG"
        is_thumbnail = tags.get(SUBFILE_TYPE) == 1 and _SUB_IMAGES in tags
        if is_thumbnail or tags.get(_PHOTOMETRIC) in _SENSOR_DATA:
            return "RAW"
    return None
