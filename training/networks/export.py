"""Writes a trained network as the 8-bit ONNX file that scanning loads."""

import logging
import os
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from handscan.synth.arrays import Array
from handscan.vision.weights import Network
from training.networks import fit
from training.networks.tasks import Task
from training.scenes.shards import Shards

_RANGE_BATCHES = 8
_MOST_LOST = 0.02
"""The share of right answers that 8 bits may cost."""


def export(task: Task, shards: Shards, models: Path) -> None:
    """Write the best checkpoint to ``models``, unless it validates much worse in 8 bits."""
    network = task.network().eval()
    network.load_state_dict(torch.load(fit.checkpoint(task, models, "best"), map_location="cpu"))
    free = {0: "batch"} | ({2: "height", 3: "width"} if task.name == "finder" else {})
    models.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=models) as folder:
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
        _quantise(exact, draft, _Samples(task, shards))
        checks = fit.check_batches(task, shards)
        floats = fit.validate(task, network.to(fit.DEVICE), checks)
        rounded = fit.validate(task, partial(_run, task, Network(draft.read_bytes())), checks)
        print(f"{task.name} in floats: {floats}; in 8 bits: {rounded}", flush=True)
        if rounded.right < floats.right - _MOST_LOST:
            raise SystemExit(f"the {task.name} network loses too much in 8 bits to be written")
        draft.replace(models / f"{task.name}.onnx")


def _run(task: Task, network: Network, *images: torch.Tensor) -> list[torch.Tensor]:
    arrays = (image.permute(0, 2, 3, 1).cpu().numpy() for image in images)
    answers = network(**dict(zip(task.inputs, arrays, strict=True)))
    return [torch.from_numpy(answer).to(fit.DEVICE) for answer in answers]


class _Samples:
    """Inputs that show ONNX Runtime how large each layer's values get."""

    def __init__(self, task: Task, shards: Shards) -> None:
        self._names = list(task.inputs)
        batches = task.batches(np.random.default_rng(0), shards, shards.names[::4])
        self._batches = islice(batches, _RANGE_BATCHES)

    def get_next(self) -> dict[str, Array] | None:
        images = zip(self._names, next(self._batches, []), strict=False)
        return {name: image.transpose(0, 3, 1, 2) for name, image in images} or None


def _quantise(exact: Path, target: Path, samples: _Samples) -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnx
    from onnxruntime import quantization

    from training.networks.widening import widen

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
