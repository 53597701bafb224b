"""Where a command may write: never over an input, and only with --force over the user's files."""

from __future__ import annotations

import contextlib
import itertools
import math
import os
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

import click

from handscan.datasets.outputs import check_replaceable
from handscan.present.language import Catalogue
from handscan.terminal.errors import Failure
from handscan.vision.load.video_kinds import VIDEO_SUFFIXES

_ = Catalogue("terminal")

WRITTEN_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff")

force_option = click.option(
    "--force", is_flag=True, help=_("Replace files that are not handscan's own output.")
)


def a_number(context: click.Context, option: click.Parameter, number: float | None) -> object:
    """Click takes ``nan`` to lie in every range."""
    if number is not None and math.isnan(number):
        raise click.BadParameter(_("expected a number"))
    return number


val_option = click.option(
    "--val",
    metavar="SHARE",
    type=click.FloatRange(0.001, 1, max_open=True),
    callback=a_number,
    help=_("Split the set, with this share of it for validation, such as 0.2."),
)


def check_output(
    path: Path,
    inputs: Iterable[Path | int],
    force: bool,
    suffixes: Collection[str] = WRITTEN_SUFFIXES,
) -> None:
    """Refuse a path that has no known format, is one of the inputs by any name, or is not ours."""
    if path.suffix.lower() not in suffixes or path.is_dir():
        endings = ", ".join(suffixes)
        raise Failure(
            _("{path}: name a file that ends in one of {endings}", path=path, endings=endings)
        )
    if (target := identity(path)) and target in map(identity, inputs):
        raise Failure(_("{path} is an input, and will not be overwritten", path=path))
    if not force:
        check_replaceable(path)


def annotated_paths(
    out: str,
    sources: Sequence[tuple[str, bool]],
    inputs: list[Path | int],
    several: bool,
    force: bool,
) -> list[Path]:
    """What ``--annotate OUT`` writes for each source, given by its name and whether it is a video.

    `OUT` is a folder if it is written as one, or `several` images were named.
    """
    target = Path(out)
    is_a_file = target.suffix.lower() in (*WRITTEN_SUFFIXES, *VIDEO_SUFFIXES) or target.is_file()
    if target.is_dir() or out.endswith(("/", "\\")) or (several and not is_a_file):
        names = [_copy_name(Path(name), is_video) for name, is_video in sources]
        return _outputs_in(target, names, inputs, force)
    if len(sources) > 1:
        raise Failure(_("for several images, --annotate takes a folder, not {path}", path=out))
    suffixes: Collection[str] = WRITTEN_SUFFIXES
    if sources[0][1]:
        from handscan.vision.load.video_writing import CODECS

        suffixes = CODECS
    check_output(target, inputs, force, suffixes)
    return [target]


def _copy_name(source: Path, is_video: bool) -> str:
    suffix = ".mp4" if is_video else ".png" if source.suffix.lower() == ".png" else ".jpg"
    return f"{'stdin' if source.name == '-' else source.stem}-annotated{suffix}"


def _outputs_in(
    folder: Path, names: Sequence[str], inputs: Iterable[Path | int], force: bool
) -> list[Path]:
    """A path for each name, numbered where the name is another's or an input's."""
    protected = set(map(identity, inputs)) - {None}
    paths: dict[str, Path] = {}
    for name in names:
        path, numbers = folder / name, itertools.count(2)
        while path.name.lower() in paths or identity(path) in protected:
            path = (folder / name).with_stem(f"{Path(name).stem}-{next(numbers)}")
        if not force:
            check_replaceable(path)
        paths[path.name.lower()] = path
    folder.mkdir(parents=True, exist_ok=True)
    return list(paths.values())


def identity(file: Path | int) -> tuple[int, int] | None:
    """What is the same for every name of one file: links, other letter case, a descriptor."""
    with contextlib.suppress(OSError, ValueError):
        status = os.stat(file)  # noqa: PTH116
        return status.st_dev, status.st_ino
    return None
