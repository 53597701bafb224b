"""Each network with its data and its loss."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from torch import Tensor, nn

from handscan.synth.arrays import Rng
from handscan.vision.corners import inputs, pinta
from handscan.vision.faces.inputs import SHAPE
from training import losses, networks
from training.batches import face, finder, reader
from training.batches import pinta as strips
from training.batches.common import Batch
from training.supplies import Supplies


@dataclass(frozen=True)
class Task:
    """``inputs`` maps each input's name to a height and width.

    Where it goes on from earlier weights, the ``settled`` layers are not trained, which saves an
    eighth of a step.
    """

    name: str
    network: Callable[[], nn.Module]
    batches: Callable[[Rng, Supplies], Iterator[Batch]]
    loss: Callable[..., dict[str, Tensor]]
    inputs: dict[str, tuple[int, int]]
    outputs: tuple[str, ...]
    settled: tuple[str, ...] = ()


_ALL = (
    Task(
        "finder", networks.Finder, lambda rng, it: finder.batches(rng, it.scenes),
        losses.finder_loss, {"image": (finder.CROP, finder.CROP)}, ("corners", "votes"), ("to8.0",),
    ),
    Task(
        "reader", networks.Reader, lambda rng, it: reader.batches(rng, it.scenes),
        losses.reader_loss, {"index": inputs.INDEX_SHAPE, "top": inputs.TOP_SHAPE}, ("answer",),
        ("index.0", "top.0"),
    ),
    Task(
        "face", networks.FaceReader, lambda rng, it: face.batches(rng, it.scenes),
        losses.face_loss, {"face": SHAPE}, ("answer", "own"),
    ),
    Task(
        "pinta", networks.PintaReader, lambda rng, it: strips.batches(rng, it.stock),
        losses.pinta_loss, {"strip": pinta.SHAPE}, ("answer",),
    ),
)  # fmt: skip
TASKS = {task.name: task for task in _ALL}
