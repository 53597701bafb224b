"""Runs the shipped ONNX networks."""

import threading
from collections.abc import Sequence
from functools import cache
from importlib import resources

import cv2
import numpy as np

from handscan.vision.pixels import Array


class Network:
    """A loaded network. Calls from several threads take turns."""

    def __init__(self, onnx: bytes) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(onnx, np.uint8))
        self._turn = threading.Lock()

    def __call__(self, **images: Sequence[Array]) -> Array:
        """Each input is a batch of images, height x width x 3."""
        with self._turn:
            for name, batch in images.items():
                self._net.setInput(np.array([image.transpose(2, 0, 1) for image in batch]), name)
            return np.array(self._net.forward())


@cache
def shipped(name: str) -> Network:
    return Network((resources.files("handscan.vision") / "models" / f"{name}.onnx").read_bytes())
