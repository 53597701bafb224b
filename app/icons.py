"""The icon on the home screen: ``static/common/icon.svg``, with room for any phone's mask."""

from __future__ import annotations

import io

from PIL import Image, ImageDraw

_FELT = "#0f3d2e"
_UNIT = 16
_MARGIN = 5
_CARDS = (((14, 14, 40, 52), -14, (27, 52), "#d9cfb6"), ((23, 12, 50, 51), 10, (36, 52), "#fbf6e9"))
_COIN = (31.5, 22.5, 48.5, 39.5)


def icon(size: int) -> bytes:
    """A square PNG."""
    side = (64 + 2 * _MARGIN) * _UNIT
    picture = Image.new("RGBA", (side, side), _FELT)
    for box, turn, (x, y), colour in _CARDS:
        card = Image.new("RGBA", picture.size)
        ImageDraw.Draw(card).rounded_rectangle(_placed(*box), 4 * _UNIT, colour, _FELT, _UNIT)
        across, down = _placed(x, y)
        picture.alpha_composite(card.rotate(-turn, Image.Resampling.BICUBIC, center=(across, down)))
    ImageDraw.Draw(picture).ellipse(_placed(*_COIN), "#e9ae2b", "#9a6a08", 2 * _UNIT)
    encoded = io.BytesIO()
    picture.convert("RGB").resize((size, size), Image.Resampling.LANCZOS).save(encoded, "PNG")
    return encoded.getvalue()


def _placed(*values: float) -> list[float]:
    return [(value + _MARGIN) * _UNIT for value in values]
