"""Each network with its data and its loss."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from torch import Tensor, nn

from handscan.synth.arrays import Rng
from handscan.vision.read import corner_crops, face_crops, pinta
from training.networks import losses, models
from training.networks.batches import face, finder, reader
from training.networks.batches import pinta as strips
from training.networks.batches.common import Batch
from training.scenes.shards import Shards


@dataclass(frozen=True)
class Task:
    """``batches`` are cut from the shards named. ``right`` is the share of its answers that are.
    ``inputs`` maps each input's name to a height and width.

    Where it goes on from earlier weights, the ``settled`` layers are not trained, which saves a
    sixth of a step.
    """

    name: str
    network: Callable[[], nn.Module]
    batches: Callable[[Rng, Shards, Sequence[str]], Iterator[Batch]]
    loss: Callable[..., dict[str, Tensor]]
    right: Callable[..., Tensor]
    inputs: dict[str, tuple[int, int]]
    outputs: tuple[str, ...]
    settled: tuple[str, ...] = ()


_ALL = (
    Task(
        "finder", models.Finder, lambda rng, shards, names: finder.batches(rng, shards.read(names)),
        losses.finder_loss, losses.corners_found,
        {"image": (finder.CROP, finder.CROP)}, ("corners", "votes"), ("to8.0", "to8.1"),
    ),
    Task(
        "reader", models.Reader, lambda rng, shards, names: reader.batches(rng, shards.read(names)),
        losses.reader_loss, losses.marks_read,
        {"index": corner_crops.INDEX_SHAPE, "top": corner_crops.TOP_SHAPE}, ("answer",),
        ("index.0", "top.0"),
    ),
    Task(
        "face", models.FaceReader, lambda rng, shards, names: face.batches(rng, shards.read(names)),
        losses.face_loss, losses.marks_read,
        {"face": face_crops.SHAPE}, ("answer", "own"), ("top.0",),
    ),
    Task(
        "pinta", models.PintaReader, lambda rng, shards, _: strips.batches(rng, shards.stock),
        losses.pinta_loss, losses.marks_read, {"strip": pinta.SHAPE}, ("answer",),
    ),
)  # fmt: skip
TASKS = {task.name: task for task in _ALL}
