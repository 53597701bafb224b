"""Writes a trained network as the ONNX file that scanning loads."""

from pathlib import Path

import torch

from training.fit import FINDER, Task, restored


def export(task: Task, run: Path, folder: Path) -> None:
    network = restored(task, run)[0].eval()
    free = {2: "height", 3: "width"} if task is FINDER else {0: "corners"}
    folder.mkdir(parents=True, exist_ok=True)
    torch.onnx.export(
        network,
        tuple(torch.zeros(1, 3, *shape) for shape in task.inputs.values()),
        folder / f"{task.name}.onnx",
        input_names=list(task.inputs),
        output_names=["answer"],
        dynamic_axes=dict.fromkeys([*task.inputs, "answer"], free),
        dynamo=False,
    )
