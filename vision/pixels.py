"""Array types of the vision package."""

from typing import Any

from numpy.typing import NDArray

Pixels = NDArray[Any]
"""An upright image: height x width x 3, 8 bits, in OpenCV's BGR order."""

Array = NDArray[Any]
"""Any other array; its shape is stated where it is used."""
