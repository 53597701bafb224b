"""Speed and memory of a scan."""

from __future__ import annotations

import compileall
import os
import pkgutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import fmean, median
from unittest import mock

import cv2
import numpy as np
from PIL import Image

import handscan
from benchmark.frame import Figure, Run, Usage, median_seconds, run_process
from benchmark.sections.photos import HANDS
from benchmark.sections.tables import buraco_table
from handscan.datasets.labels import read_labels
from handscan.vision.load.formats import MAX_FILE_BYTES

HANDSCAN = (sys.executable, "-m", "handscan")
PLAIN_READ = (sys.executable, "-c", "import cv2, sys; cv2.imread(sys.argv[1])")
STAGES = {
    "load": "api.pictured.load_photo",
    "find": "vision.recognise.find",
    "read": "vision.recognise.read",
    "assemble": "vision.recognise.assemble",
    "calibrate": "vision.recognise.calibrate",
}
DETECTOR = "a YOLOv8n detector"


def measure(run: Run) -> Iterator[Figure]:
    keep_bytecode()
    yield from refusals(run)
    detect = detector(run)
    hands = [photo.path for name in HANDS for photo in read_labels(run.shared(f"photos/{name}"))]
    yield from warm_scan(hands[:: run.count(1, quick=40)], detect)
    yield table(run, detect)
    photos = sorted(run.shared("photos/spanish").glob("in-hand-*"))[: run.count(10, quick=3)]
    yield from whole_process(run, photos)
    yield from folder(run, photos)


def detector(run: Run) -> Callable[[Path], object]:
    """What a YOLO-sized network takes to see a file, before its boxes are decoded."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.force_spinning_stop", "1")
    session = onnxruntime.InferenceSession(run.shared("baseline/detector.onnx"), options)

    def detect(path: Path) -> object:
        blob = cv2.dnn.blobFromImage(np.asarray(cv2.imread(str(path))), 1 / 255, (640, 640))
        return session.run(None, {"images": blob})

    return detect


def keep_bytecode() -> None:
    """As installing does, and a first run unless ``PYTHONDONTWRITEBYTECODE`` is set."""
    for path in Path(handscan.__file__).parent.iterdir():
        (compileall.compile_dir if path.is_dir() else compileall.compile_file)(path, quiet=2)


def scanned(*arguments: str | Path, statuses: Sequence[int] = (0, 1)) -> Usage:
    """A run that failed would be a fast one, so it stops the benchmark."""
    usage = run_process([*HANDSCAN, *arguments])
    if usage.status not in statuses or (usage.status < 2 and not usage.output):
        raise RuntimeError(f"handscan {arguments} ended with status {usage.status}")
    return usage


def warm_scan(photos: Sequence[Path], detect: Callable[[Path], object]) -> Iterator[Figure]:
    works = handscan.scan, detect
    times = [
        [median_seconds(partial(work, photo), repeats=1) for work in works] for photo in photos
    ]
    name, taken = f"A warm scan of {len(photos)} real photos", 1000 * np.array(times)
    ours, theirs = taken.mean(0)
    yield Figure(f"{name}: mean", ours, "ms", theirs, DETECTOR, 0.8 * theirs)
    slow, their_slow = np.percentile(taken, 95, axis=0)
    yield Figure(f"{name}: 95th percentile", slow, "ms", their_slow, DETECTOR, 1.3 * their_slow)
    spent = [stage_seconds(photo) for photo in photos]
    for stage in STAGES:
        mean = 1000 * fmean(each[stage] for each in spent)
        yield Figure(f"The same, stage {stage}: mean", mean, "ms", ours, "the whole scan")


def stage_seconds(photo: Path) -> dict[str, float]:
    spent = dict.fromkeys(STAGES, 0.0)

    def timed(stage: str, work: Callable[..., object], *given: object, **named: object) -> object:
        start = time.perf_counter()
        try:
            return work(*given, **named)
        finally:
            spent[stage] += time.perf_counter() - start

    with ExitStack() as patches:
        for stage, name in STAGES.items():
            work = pkgutil.resolve_name(f"handscan.{name}")
            patches.enter_context(mock.patch(f"handscan.{name}", partial(timed, stage, work)))
        handscan.scan(photo)
    return spent


def whole_process(run: Run, photos: Sequence[Path]) -> Iterator[Figure]:
    pairs = [
        (scanned(photo), run_process([*PLAIN_READ, photo]))
        for photo in list(photos) * run.count(3, quick=1)
    ]
    ours, plain = (median(usage.seconds for usage in side) for side in zip(*pairs, strict=True))
    baseline = "Python importing OpenCV and reading it"
    yield Figure("12 MP photo: the whole process", ours, "s", plain, baseline, 1.3 * plain)
    ours, plain = (max(usage.peak_mb for usage in side) for side in zip(*pairs, strict=True))
    yield Figure("12 MP photo: peak memory", ours, "MB", plain, baseline, 400)


def folder(run: Run, photos: Sequence[Path]) -> Iterator[Figure]:
    def scan_copies(count: int, *options: str) -> Usage:
        copies = run.scratch / f"{count}-photos{len(options)}"
        copies.mkdir()
        for number in range(count):
            (copies / f"{number}.jpg").symlink_to(photos[number % len(photos)])
        usage = scanned(copies, "--json", *options)
        if len(usage.output.splitlines()) != count:
            raise RuntimeError(f"a folder of {count} photos gave another number of lines")
        return usage

    few, many = run.count(100, quick=15), run.count(1000, quick=45)
    alone, small, large = scan_copies(few, "--jobs", "1"), scan_copies(few), scan_copies(many)
    name = f"Folder of {many:,} photos of 12 MP"
    yield Figure(f"{name}: photos", many / large.seconds, "/s", few / alone.seconds, "`--jobs 1`")
    busy, busy_alone = large.cpu_seconds / large.seconds, alone.cpu_seconds / alone.seconds
    yield Figure(f"{name}: cores busy", busy, "", busy_alone, "`--jobs 1`", at_least=1.7)
    yield Figure(
        f"{name}: peak memory of a process",
        large.peak_mb,
        "MB",
        small.peak_mb,
        f"{few} photos",
        at_most=1.1 * small.peak_mb,
    )


def table(run: Run, detect: Callable[[Path], object]) -> Figure:
    def milliseconds(index: int) -> list[float]:
        path = run.scratch / "table.jpg"
        cv2.imwrite(str(path), buraco_table(index, cards=60).image)
        works = partial(handscan.scan, path, game="buraco"), partial(detect, path)
        return [1000 * median_seconds(work, repeats=3) for work in works]

    ours, theirs = np.mean([*map(milliseconds, range(run.count(5, quick=1)))], axis=0)
    return Figure("A table of 60 cards in 12 MP", ours, "ms", theirs, DETECTOR, 4 * theirs)


def refusals(run: Run) -> Iterator[Figure]:
    """The slowest and the largest of three: a JPEG, a PNG and a file, each just past its limit."""
    jpeg, png, large = (run.scratch / name for name in ("big.jpg", "big.png", "long.png"))
    Image.new("L", (20_000, 12_600)).save(jpeg)
    Image.new("L", (8_100, 8_000)).save(png, compress_level=1)
    Image.new("L", (8, 8)).save(large)
    os.truncate(large, MAX_FILE_BYTES + 1)
    usages = [scanned(path, "--json", statuses=[2]) for path in (jpeg, png, large)]
    if not all('"too-large"' in usage.output for usage in usages):
        raise RuntimeError("an image past the limits was refused for another cause")
    plain = run_process([*PLAIN_READ, jpeg])
    name, baseline = "Refusing an image past the limits", "`cv2.imread` of the JPEG"
    yield Figure(name, max(it.seconds for it in usages), "s", plain.seconds, baseline, 1)
    peak = max(usage.peak_mb for usage in usages)
    yield Figure(f"{name}: peak memory", peak, "MB", plain.peak_mb, baseline, 300)
