"""Telling a lack of memory from the faults that libraries report in the same way."""

from __future__ import annotations

import re

import numpy as np

_WORDS = r"(insufficient|out of) memory|bad.alloc|memory allocation|failed to allocate"
_BYTES_PER_PIXEL = 12  # what the hungriest decoder holds


def ran_out_of_memory(error: BaseException, pixels: int = 0) -> bool:
    """Whether `error` came of too little memory, while an image of so many `pixels` was decoded."""
    if isinstance(error, MemoryError) or re.search(_WORDS, str(error), re.IGNORECASE):
        return True
    try:  # some decoders call it broken data, so see whether there is room
        np.empty(pixels * _BYTES_PER_PIXEL, np.uint8)
    except MemoryError:
        return True
    return False
