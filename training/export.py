"""Writes a trained network as the 8-bit ONNX file that scanning loads."""

import logging
import os
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from handscan.synth.arrays import Array
from training.fit import restored
from training.supplies import Supplies
from training.tasks import Task

_CALIBRATION_BATCHES = 8


def export(task: Task, run: Path, supplies: Supplies, target: Path) -> None:
    """Some batches show how large each layer's values get."""
    network = restored(task, run)[0].eval()
    free = {0: "batch"} | ({2: "height", 3: "width"} if task.name == "finder" else {})
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as folder:
        exact, draft = Path(folder, "exact.onnx"), Path(folder, "draft.onnx")
        torch.onnx.export(
            network,
            tuple(torch.zeros(1, 3, *shape) for shape in task.inputs.values()),
            exact,
            input_names=list(task.inputs),
            output_names=list(task.outputs),
            dynamic_axes={
                name: {axis: f"{name}_{size}" for axis, size in free.items()}
                for name in (*task.inputs, *task.outputs)
            },
            opset_version=17,
            dynamo=False,
        )
        _quantise(exact, draft, _Samples(task, supplies))
        draft.replace(target)


class _Samples:
    """Inputs, in the form that ONNX Runtime's calibration asks for."""

    def __init__(self, task: Task, supplies: Supplies) -> None:
        self._names = list(task.inputs)
        batches = task.batches(np.random.default_rng(0), supplies)
        self._batches = islice(batches, _CALIBRATION_BATCHES)

    def get_next(self) -> dict[str, Array] | None:
        images = zip(self._names, next(self._batches, []), strict=False)
        return {name: image.transpose(0, 3, 1, 2) for name, image in images} or None


def _quantise(exact: Path, target: Path, samples: _Samples) -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnx
    from onnxruntime import quantization

    from training.widening import widen

    logging.getLogger().setLevel(logging.ERROR)  # its advice on pre-processing is not for users
    heads = [node.name for node in onnx.load(exact).graph.node if "head" in node.name]
    quantization.quantize_static(
        exact,
        target,
        samples,
        op_types_to_quantize=["Conv", "Relu", "Add", "Resize", "MatMul"],
        per_channel=True,
        # Processors without VNNI add pairs of products in 16 bits, which 8-bit weights overflow.
        reduce_range=True,
        activation_type=quantization.QuantType.QUInt8,
        nodes_to_exclude=heads,
        extra_options={"CalibMovingAverage": True},
    )
    model = onnx.load(target)
    widen(model)
    onnx.save(model, target)
