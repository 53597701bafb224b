"""What the recogniser asks of ``cv2``, under its names, done by OpenCV.js: ``web/opencv.js``.

The two have memories of their own, so each call copies its arrays there and its results back.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

import handscan_opencv
import numpy as np

from handscan.vision.pixels import Array

Size = Sequence[int]

_DEPTHS = {"B": "8U", "h": "16S", "i": "32S", "l": "32S", "f": "32F", "d": "64F"}
_DTYPES = {"8U": np.uint8, "16S": np.int16, "32S": np.int32, "32F": np.float32, "64F": np.float64}
_OUT, _OUTS = {"out": "one"}, {"out": "many"}
_LINEAR, _INVERSE = 1, 16
_CONSTANT, _DEFAULT_BORDER = 0, 4
_WORTH_CROPPING = 100_000


class error(Exception):
    """As ``cv2.error``."""


def __getattr__(name: str) -> Any:
    """The constants."""
    value = handscan_opencv.constant(name)
    if value is None:
        raise AttributeError(f"the app's OpenCV has no {name}")
    globals()[name] = value
    return int(value)


def _call(name: str, *arguments: Any) -> tuple[Any, list[Array]]:
    """The function's own result, and its `_OUT` arguments."""
    held = []

    def described(value: Any) -> Any:
        if not isinstance(value, np.ndarray):
            return value.item()
        if not (value.flags.c_contiguous or (value[0].flags.c_contiguous and value.ndim > 1)):
            held.append(value := np.ascontiguousarray(value))
        rows, columns, channels = (*value.shape, 1, 1)[:3]
        address, depth = _address(value), _DEPTHS[value.dtype.char]
        return {"mat": [address, value.strides[0], rows, columns, channels, depth]}

    answer = json.loads(handscan_opencv.call(name, json.dumps(arguments, default=described)))
    if "error" in answer:
        raise error(f"{name}: {answer['error']}")
    outputs = [np.empty(shape, _DTYPES[depth]) for depth, *shape in answer["outputs"]]
    if outputs:
        handscan_opencv.collect(str([*map(_address, outputs)]))
    return answer.get("result"), outputs


def _image(name: str, *arguments: Any) -> Array:
    return _call(name, *arguments)[1][0]


def _size(size: Size) -> dict[str, int]:
    return {"width": size[0], "height": size[1]}


def _colour(colour: float | Sequence[float]) -> list[float]:
    return [*np.atleast_1d(colour).tolist(), 0, 0, 0][:4]


def _address(array: Array) -> int:
    return int(array.__array_interface__["data"][0])


def _span(values: list[float], length: int) -> tuple[int, int]:
    low = min(max(int(min(values)) - 2, 0), length - 1)
    return low, min(max(int(max(values)) + 3, low + 1), length)


def _warp(name: str, src: Array, matrix: Array, size: Size, flags: int, border: int) -> Array:
    """Only the part of a large picture that the result shows is copied."""
    if flags & _INVERSE and src.size > _WORTH_CROPPING:
        whole = matrix if len(matrix) == 3 else np.vstack([matrix, [0, 0, 1]])
        corners = whole @ [[0, size[0], size[0], 0], [0, 0, size[1], size[1]], [1, 1, 1, 1]]
        if np.isfinite(corners).all() and (corners[2] > 1e-6).all():
            xs, ys = (corners[:2] / corners[2]).tolist()
            (left, right), (top, bottom) = _span(xs, src.shape[1]), _span(ys, src.shape[0])
            src = src[top:bottom, left:right]
            matrix = (whole - np.outer([left, top, 0], whole[2]))[: len(matrix)]
    return _image(name, src, _OUT, matrix, _size(size), flags, border)


def warpAffine(
    src: Array, M: Array, dsize: Size, flags: int = _LINEAR, borderMode: int = _CONSTANT
) -> Array:
    return _warp("warpAffine", src, M, dsize, flags, borderMode)


def warpPerspective(
    src: Array, M: Array, dsize: Size, flags: int = _LINEAR, borderMode: int = _CONSTANT
) -> Array:
    return _warp("warpPerspective", src, M, dsize, flags, borderMode)


def resize(
    src: Array, dsize: Size | None, fx: float = 0, fy: float = 0, interpolation: int = _LINEAR
) -> Array:
    return _image("resize", src, _OUT, _size(dsize or (0, 0)), fx, fy, interpolation)


def flip(src: Array, flipCode: int) -> Array:
    return _image("flip", src, _OUT, flipCode)


def cvtColor(src: Array, code: int) -> Array:
    return _image("cvtColor", src, _OUT, code)


def LUT(src: Array, lut: Array) -> Array:
    return _image("LUT", src, lut, _OUT)


def transform(src: Array, m: Array) -> Array:
    return _image("transform", src, _OUT, m)


def inRange(src: Array, lowerb: Array, upperb: Array) -> Array:
    return _image("inRange", src, lowerb, upperb, _OUT)


def blur(src: Array, ksize: Size, borderType: int = _DEFAULT_BORDER) -> Array:
    return _image("blur", src, _OUT, _size(ksize), {"x": -1, "y": -1}, borderType)


def GaussianBlur(src: Array, ksize: Size, sigmaX: float) -> Array:
    return _image("GaussianBlur", src, _OUT, _size(ksize), sigmaX)


def erode(src: Array, kernel: Array) -> Array:
    return _image("erode", src, _OUT, kernel)


def dilate(src: Array, kernel: Array) -> Array:
    return _image("dilate", src, _OUT, kernel)


def distanceTransform(src: Array, distanceType: int, maskSize: int) -> Array:
    return _image("distanceTransform", src, _OUT, distanceType, maskSize)


def connectedComponents(image: Array, connectivity: int = 8) -> tuple[int, Array]:
    count, (labels,) = _call("connectedComponents", image, _OUT, connectivity)
    return count, labels


def findContours(image: Array, mode: int, method: int) -> tuple[list[Array], None]:
    """Without the hierarchy."""
    *contours, _hierarchy = _call("findContours", image, _OUTS, _OUT, mode, method)[1]
    return [it.reshape(-1, 1, 2) for it in contours], None


def fillConvexPoly(img: Array, points: Array, color: Any, shift: int = 0) -> None:
    img[...] = _image("fillConvexPoly", {"drawn": img}, points, _colour(color), 8, shift)


def polylines(
    img: Array, pts: Sequence[Array], isClosed: bool, color: Any, thickness: int, shift: int = 0
) -> None:
    how = isClosed, _colour(color), thickness, 8, shift
    img[...] = _image("polylines", {"drawn": img}, {"mats": list(pts)}, *how)


def cornerMinEigenVal(src: Array, blockSize: int) -> Array:
    return _image("cornerMinEigenVal", src, _OUT, blockSize)


def calcOpticalFlowPyrLK(
    prevImg: Array, nextImg: Array, prevPts: Array, nextPts: Array, *how: Any
) -> list[Array]:
    _status, _error, window, levels, criteria, flags = how
    stop = dict(zip(("type", "maxCount", "epsilon"), criteria, strict=True))
    given = prevImg, nextImg, prevPts, {"drawn": nextPts}, _OUT, _OUT
    return _call("calcOpticalFlowPyrLK", *given, _size(window), levels, stop, flags)[1]


def estimateAffine2D(
    src: Array, dst: Array, _inliers: None, *how: float
) -> tuple[Array | None, None]:
    """Without the inliers."""
    affine = _image("estimateAffine2D", src, dst, _OUT, *how)
    return affine if affine.size else None, None


def getPerspectiveTransform(src: Array, dst: Array) -> Array:
    """Solving it here takes a third of the journey's time. OpenCV answers where none fits."""
    rows = []
    for (x, y), (u, v) in zip(src.tolist(), dst.tolist(), strict=True):
        rows += [[x, y, 1, 0, 0, 0, -x * u, -y * u], [0, 0, 0, x, y, 1, -x * v, -y * v]]
    try:
        return np.array([*np.linalg.solve(rows, dst.ravel()).tolist(), 1]).reshape(3, 3)
    except np.linalg.LinAlgError:
        return _image("getPerspectiveTransform", src, dst)


def perspectiveTransform(src: Array, m: Array) -> Array:
    """For so few points numpy is quicker than the journey."""
    moved = src @ m[:, :2].T + m[:, 2]
    depth = moved[..., 2:]
    return np.asarray(moved[..., :2] / np.where(abs(depth) > 1e-7, depth, np.inf), src.dtype)


def contourArea(contour: Array, oriented: bool = False) -> float:
    if contour.shape != (4, 2):
        return float(_call("contourArea", contour, oriented)[0] or 0)
    a, b, c, d = (complex(x, y) for x, y in contour.tolist())
    area = ((c - a).conjugate() * (d - b)).imag / 2
    return area if oriented else abs(area)


def isContourConvex(contour: Array) -> bool:
    return bool(_call("isContourConvex", contour)[0])


def pointPolygonTest(contour: Array, pt: Sequence[float], measureDist: bool) -> float:
    return float(_call("pointPolygonTest", contour, {"x": pt[0], "y": pt[1]}, measureDist)[0])


def intersectConvexConvex(p1: Array, p2: Array) -> tuple[float, Array]:
    area, (polygon,) = _call("intersectConvexConvex", p1, p2, _OUT)
    return area or 0, polygon


def approxPolyDP(curve: Array, epsilon: float, closed: bool) -> Array:
    return _image("approxPolyDP", curve, _OUT, epsilon, closed).reshape(-1, 1, 2)


def split(m: Array) -> list[Array]:
    return [m[..., channel] for channel in range(m.shape[2])]


def getNumThreads() -> int:
    return 1
