"""What the recogniser asks of ``onnxruntime``, done by its WebAssembly build: ``web/onnx.js``."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

import handscan_onnx
import numpy as np

from handscan.vision.pixels import Array


class SessionOptions:
    """They are about threads and logs, of which the browser has none."""

    def add_session_config_entry(self, _key: str, _value: str) -> None:
        pass


class InferenceSession:
    """For networks whose inputs and outputs are all float32."""

    def __init__(self, onnx: bytes, *_options: Any) -> None:
        model = np.frombuffer(onnx, np.uint8)
        self._session = handscan_onnx.open(_address(model), model.size)

    def run(self, _outputs: None, inputs: Mapping[str, Array]) -> list[Array]:
        batches = {name: np.ascontiguousarray(it, np.float32) for name, it in inputs.items()}
        given = {name: [_address(it), it.shape] for name, it in batches.items()}
        outputs = [
            np.empty(it, np.float32) for it in json.loads(self._session.run(json.dumps(given)))
        ]
        self._session.collect(*map(_address, outputs))
        return outputs


def _address(array: Array) -> int:
    return int(array.__array_interface__["data"][0])
