"""Each network with its data and its loss."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from torch import Tensor, nn

from handscan.synth.arrays import Rng
from handscan.vision.corners import inputs
from handscan.vision.faces.inputs import SHAPE
from training import losses, networks
from training.batches import face, finder, reader
from training.batches.common import Batch
from training.scenes import TrainingScene


@dataclass(frozen=True)
class Task:
    """``inputs`` maps each input's name to a height and width.

    Where it goes on from earlier weights, the ``settled`` layers are not trained, which saves an
    eighth of a step.
    """

    name: str
    network: Callable[[], nn.Module]
    batches: Callable[[Rng, list[TrainingScene]], Iterator[Batch]]
    loss: Callable[..., dict[str, Tensor]]
    inputs: dict[str, tuple[int, int]]
    outputs: tuple[str, ...]
    settled: tuple[str, ...] = ()


_ALL = (
    Task(
        "finder", networks.Finder, finder.batches, losses.finder_loss,
        {"image": (finder.CROP, finder.CROP)}, ("corners", "votes"), ("to8.0",),
    ),
    Task(
        "reader", networks.Reader, reader.batches, losses.reader_loss,
        {"index": inputs.INDEX_SHAPE, "top": inputs.TOP_SHAPE}, ("answer",),
        ("index.0", "top.0"),
    ),
    Task(
        "face", networks.FaceReader, face.batches, losses.face_loss,
        {"face": SHAPE}, ("answer", "own"),
    ),
)  # fmt: skip
TASKS = {task.name: task for task in _ALL}
