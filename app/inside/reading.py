"""Photos and camera frames that the browser has decoded, read by the usual recogniser."""

from __future__ import annotations

from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

import cv2
import numpy as np

from handscan.api.requests.declined import DeclinedError
from handscan.api.requests.request import Needs, Request, Route
from handscan.api.scan import Scanner
from handscan.scoring.messages import Messages
from handscan.vision.load import formats
from handscan.vision.load.formats import PhotoCause, PhotoError
from handscan.vision.load.photo import Photo, reduction_for

N_ = Messages("app")


class _NotDecodedError(Exception):
    """Its argument is the scale at which the worker must first decode the photo."""


@dataclass(frozen=True, eq=False)
class DecodedPhoto(Photo):
    """`picture` is the worker's: see ``web/pictures.js``."""

    picture: Any = None

    @classmethod
    def of(cls, picture: Any, scale: int) -> DecodedPhoto:
        if (reduced := picture.reduced(scale)) is None:
            raise _NotDecodedError(scale)
        rgba = np.empty((reduced.height, reduced.width, 4), np.uint8)
        reduced.data.assign_to(rgba.data.cast("B"))
        pixels = cv2.cvtColor(rgba, cv2.COLOR_RGBA2BGR)
        return cls(pixels, scale, (picture.width, picture.height), picture=picture)

    def finer(self, times: int = 2) -> Photo:
        scale = max(self.picture.leastScale, self.scale // times)
        return self if scale >= self.scale else self.of(self.picture, scale)


def prepare() -> None:
    """Do now what would make the first photo slow."""
    import_module("handscan.api.requests.photos")
    Scanner().prepare()


def answer(route: Route, request: Request, picture: Any) -> object:
    """`picture` is None where a camera's count ends. A reply to `decode` is for the worker."""
    try:
        with formats.enough_memory():
            if route.needs == Needs.PHOTO:
                request = replace(request, photo=_photo(picture))
            elif picture is not None:
                request = replace(request, photo=DecodedPhoto.of(picture, 1))
            return route.answer(request)
    except _NotDecodedError as error:
        return {"decode": error.args[0]}
    except PhotoError as error:
        raise DeclinedError(422, error.cause, error.message) from None


def _photo(picture: Any) -> Photo:
    if not picture.width:
        message = N_("this is no photo that the browser can open, or it is cut off; try a JPEG")
        raise PhotoError(PhotoCause.NOT_AN_IMAGE, message)
    size = picture.width, picture.height
    formats.check_pixel_count(*size, formats.MAX_JPEG_PIXELS)
    scale = reduction_for(size, coarse=picture.isJpeg)
    return DecodedPhoto.of(picture, max(scale, picture.leastScale))
