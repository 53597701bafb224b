"""The picture behind a scan, which is kept so that the scan can be drawn on it."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

import cv2
import numpy as np

from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.messages import Messages
from handscan.vision.load.photo import (
    OpenFile,
    Photo,
    PhotoError,
    Source,
    load_photo,
    read_open_file,
)
from handscan.vision.pixels import Pixels
from handscan.vision.reading import Reading

N_ = Messages("scan")

Channels: TypeAlias = Literal["bgr", "rgb"]
"""The order of an array's colours. Files and Pillow images state their own."""


def channels_named(name: str) -> Channels:
    match str(name).lower():
        case "bgr" | "bgra":
            return "bgr"
        case "rgb" | "rgba":
            return "rgb"
    message = N_("{name} is not one of {choices}", name=quoted(str(name)), choices="bgr, rgb")
    raise Refusal(Cause.BAD_INPUT, message)


def in_order(pixels: Pixels, channels: Channels) -> Pixels:
    """From BGR to `channels`, or back."""
    return cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB) if channels == "rgb" else pixels


@dataclass(frozen=True, eq=False)
class Original:
    """A source as it was given, and not its pixels, so that many scans of files weigh little."""

    source: Source | None = None
    channels: Channels = "bgr"
    in_view: Reading | None = None
    """For a video's frame: the reading, with outlines only for the cards that it shows."""

    @classmethod
    def of(cls, source: Source, channels: Channels) -> Original:
        if isinstance(source, str | os.PathLike):
            return cls(Path(source).absolute(), channels)
        return cls(read_open_file(source) if isinstance(source, OpenFile) else source, channels)

    @property
    def is_array(self) -> bool:
        return isinstance(self.source, np.ndarray)

    def load(self, *, full_size: bool = False, coarse: bool = False) -> Photo:
        if self.source is None:
            message = N_("this scan is not of one picture; give plot() the picture to draw on")
            raise Refusal(Cause.BAD_INPUT, message)
        photo = load_photo(self.source, full_size=full_size, coarse=coarse)
        if self.is_array:
            return Photo(in_order(photo.pixels, self.channels), photo.scale, photo.size)
        return photo

    def loaded_if_there(self) -> Photo | None:
        """None where there is no one picture, or its file has gone."""
        try:
            return None if self.source is None else self.load()
        except PhotoError:
            return None

    def __reduce__(self) -> tuple[type[Original], tuple[Path | None, Channels]]:
        """A scan that goes to another process takes no pixels along."""
        return Original, (self.source if isinstance(self.source, Path) else None, self.channels)

    def __deepcopy__(self, memo: object) -> Original:
        return self
