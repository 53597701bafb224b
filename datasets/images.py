"""Opening an image file with Pillow, for photos and for the images of cards alike."""

from __future__ import annotations

import importlib
import io
import re
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

# Image.open would load every plugin, some of which start other programs, and its process-wide
# limit of 179 megapixels would refuse the photos of a 200-megapixel phone.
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


def image_in(data: bytes) -> Image | None:
    """A file's image, with only its header read; None if it is in no format that is read.

    Each decoder has its own kinds of error. The caller checks the size before it takes the pixels.
    """
    for signature, module, name in _PLUGINS:
        if re.match(signature, data, re.DOTALL):
            image: Image = getattr(importlib.import_module(module), name)(io.BytesIO(data))
            return image
    return None


def as_rgb(image: Image, behind: tuple[int, int, int]) -> Image:
    """The image as a screen shows it, with the colour `behind` where it is transparent."""
    from PIL import Image

    if image.mode.startswith(("I", "F")):  # grey of more than 8 bits, which `convert` would clip
        deep = image.convert("F")
        gain = 255 / max(1, *deep.getextrema())
        image = deep.point(lambda value: value * gain + 0.5).convert("L")
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, behind), image.convert("RGBA"))
    elif image.mode == "CMYK" and (inks := image.info.get("icc_profile")):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):
            screen = ImageCms.createProfile("sRGB")
            shown = ImageCms.profileToProfile(image, io.BytesIO(inks), screen, outputMode="RGB")
            image = shown or image
    return image if image.mode == "RGB" else image.convert("RGB")
