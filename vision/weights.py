"""A set of weights: the networks' ONNX files, and the manifest that describes them."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from threading import Lock
from typing import Any

import cv2
import numpy as np

from handscan.vision.perceptron import Perceptron
from handscan.vision.pixels import Array

MANIFEST = "manifest.json"


class Network:
    """A loaded network, which uses as many threads as OpenCV does. Threads may share it."""

    def __init__(self, onnx: bytes) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import; it reports home otherwise
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = max(1, min(4, cv2.getNumThreads()))
        # Its threads spin between layers, which saves a sixth, but sleep between runs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.enable_mem_pattern = False  # which would keep a plan for every size of photo
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(onnx, options, ["CPUExecutionProvider"])

    def __call__(self, **images: Sequence[Array]) -> list[Array]:
        """Each input is a batch of images, height x width x 3."""
        batches = {
            name: np.array([image.transpose(2, 0, 1) for image in batch])
            for name, batch in images.items()
        }
        return list(self._session.run(None, batches))


class Weights:
    """The weights in a folder. Each file is loaded once, by the first thread that needs it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._loaded: dict[str, Network] = {}
        self._models: dict[str, Perceptron] = {}
        self._locks = {name: Lock() for name in ("finder", "reader", "face", "pinta")}

    @cached_property
    def manifest(self) -> dict[str, Any]:
        return dict(json.loads((self.folder / MANIFEST).read_bytes()))

    @cached_property
    def calibration(self) -> dict[str, Any]:
        """A folder of format 1 never had a fit of its own, and borrows the shipped one."""
        fitted = self if self.manifest["format_version"] > 1 else shipped()
        return dict(fitted.manifest["calibration"])

    def model(self, name: str) -> Perceptron:
        """The calibration's ``ranker``, ``card`` or ``photo``."""
        if name not in self._models:
            self._models[name] = Perceptron(self.calibration[name])
        return self._models[name]

    @property
    def finder(self) -> Network:
        return self._network("finder")

    @property
    def reader(self) -> Network:
        return self._network("reader")

    @property
    def face(self) -> Network:
        return self._network("face")

    @property
    def pinta(self) -> Network:
        return self._network("pinta")

    def _network(self, name: str) -> Network:
        with self._locks[name]:
            if name not in self._loaded:
                self._loaded[name] = Network((self.folder / f"{name}.onnx").read_bytes())
            return self._loaded[name]


@cache
def shipped() -> Weights:
    return Weights(Path(__file__).with_name("models"))
