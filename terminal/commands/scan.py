"""``handscan IMAGE...``, the default command."""

from __future__ import annotations

import itertools
import json
import sys
from collections.abc import Collection
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import click

from handscan import __version__
from handscan.datasets.files import find_images
from handscan.present.language import Catalogue, translate
from handscan.present.scans import describe_scan
from handscan.scoring.errors import Refusal
from handscan.scoring.messages import Messages
from handscan.scoring.notation import parse_cards
from handscan.terminal.answers import how_to_give, warn_of_clubs
from handscan.terminal.errors import BAD_USAGE, UNSURE, Failure, complain, printable
from handscan.terminal.inputs.batch import BatchScanner, Failed, Job, Result
from handscan.terminal.inputs.game_options import game_options, given_inputs
from handscan.terminal.inputs.outputs import (
    WRITTEN_SUFFIXES,
    check_output,
    force_option,
    identity,
    outputs_in,
)
from handscan.terminal.inputs.pictures import (
    deck_files,
    deck_option,
    paths_in,
    weights_option,
    with_photos,
)
from handscan.terminal.parallel import jobs_option, map_in_order
from handscan.vision.load.formats import MAX_FILE_BYTES
from handscan.vision.video.kinds import HEAD_BYTES, VIDEO_SUFFIXES, is_video, starts_a_video

_ = Catalogue("terminal")
N_ = Messages("terminal")


class _DefaultContext(click.Context):
    @property
    def command_path(self) -> str:
        return "handscan"


class _DefaultCommand(click.Command):
    """Its help is the program's, so it lists the other commands too."""

    context_class = _DefaultContext

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        _program().format_commands(ctx, formatter)
        formatter.write_paragraph()
        formatter.write_text(_("Each command has its own --help."))


def _program() -> click.Group:
    return cast(click.Group, click.get_current_context().find_root().command)


@click.command(
    cls=_DefaultCommand,
    no_args_is_help=True,
    help=_(
        "Name the playing cards in photos, and score them.\n\n"
        "IMAGE is a file, a folder, or - for standard input. Every option that takes cards "
        "also takes a photo, or several joined by commas.\n\n"
        "A video gives a result each time the steady reading changes; with --together, one for "
        "every card that it shows.\n\n"
        "Exit status: 0 if all was read with confidence, 1 if a photo is unsure or has no "
        "cards, 2 for bad usage or an unreadable file."
    ),
)
@click.argument("images", metavar="IMAGE...", nargs=-1)
@game_options
@deck_option
@weights_option
@click.option(
    "--camera",
    metavar="[N]",
    type=click.IntRange(0, 99),
    is_flag=False,
    flag_value=0,
    help=_("Watch a camera, by default number 0, until Ctrl-C."),
)
@click.option("--together", is_flag=True, help=_("The images show one pile; count each card once."))
@click.option("--json", "as_json", is_flag=True, help=_("One line of JSON for each image."))
@click.option(
    "--annotate",
    metavar="OUT",
    help=_("Draw the cards and score on a copy. For several images OUT is a folder."),
)
@force_option
@jobs_option
@click.option("--lang", metavar="en|es|pt", expose_value=False, help=_("For every command."))
@click.version_option(__version__, message="handscan %(version)s", help=_("Show the version."))
def command(
    images: tuple[str, ...],
    deck: str | None,
    weights: str | None,
    camera: int | None,
    together: bool,
    as_json: bool,
    annotate: str | None,
    force: bool,
    jobs: int | None,
    **choices: Any,
) -> None:
    options = {name: choices.pop(name) for name in ("game", "rules", "family")}
    inputs = with_photos(given_inputs(choices))
    options |= {"deck": deck, "weights": weights, **inputs}
    if camera is not None and images:
        raise click.UsageError(_("name files or --camera, not both"))
    if not images and not inputs and camera is None:
        raise click.UsageError(_("name at least one image"))
    work = [job for image in images for job in _jobs_for(image)]
    if camera is not None:
        work = [Job(f"camera-{camera}", b"")]
    videos = {job.name for job in work if camera is not None or _is_video(job)}
    one_pile = (together and not (videos and len(work) == 1)) or not work
    if annotate is not None:
        if one_pile:
            raise Failure(_("--annotate draws on single images, not on a pile of several"))
        read_too = [*paths_in(list(inputs.values())), *deck_files(deck)]
        several = len(images) > 1 or any(Path(image).is_dir() for image in images)
        work = _with_outputs(work, annotate, several, read_too, videos, force)
    if one_pile:
        sys.exit(_report(BatchScanner(options).together(work), inputs, as_json, named=False))
    status, scanner = 0, None if len(videos) == len(work) else BatchScanner(options)
    for moving, run in itertools.groupby(work, lambda job: job.name in videos):
        if moving or scanner is None:
            for job in run:
                status = max(
                    status, _watch(job, camera, together, options, inputs, as_json, len(work) > 1)
                )
            continue
        with closing(map_in_order(scanner, list(run), jobs)) as results:
            for result in results:
                status = max(status, _report(result, inputs, as_json, named=len(work) > 1))
    sys.exit(status)


def _is_video(job: Job) -> bool:
    if isinstance(job.source, bytes):
        return len(job.source) <= MAX_FILE_BYTES and starts_a_video(job.source[:HEAD_BYTES])
    return isinstance(job.source, Path) and is_video(job.source)


def _watch(
    job: Job,
    camera: int | None,
    together: bool,
    options: dict[str, Any],
    inputs: dict[str, Any],
    as_json: bool,
    named: bool,
) -> int:
    """Print a video's results. Its status is that of the last one that has cards."""
    from handscan.terminal.watching import watched

    assert not isinstance(job.source, Failed)
    source, status = job.source if camera is None else camera, UNSURE
    with closing(watched(job.name, source, job.annotated, together, options)) as results:
        for result in results:
            its = _report(result, inputs, as_json, named=named, timed=not together)
            if result.scan is None or result.scan.cards or result.scan.unread:
                status = its
    return status


def _jobs_for(image: str) -> list[Job]:
    if image == "-":
        return [Job(image, sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b"")]
    if not (image and identity(Path(image)) and Path(image).is_dir()):
        return [Job(image, Path(image))]
    try:
        found = [Job(str(path), path) for path in find_images(Path(image))]
    except OSError as error:
        cause = N_("the file cannot be read: {reason}", reason=error.strerror)
        return [Job(image, Failed("unreadable", cause))]
    return found or [Job(image, Failed("empty", N_("no images in this folder")))]


def _with_outputs(
    work: list[Job],
    out: str,
    several: bool,
    read_too: list[Path],
    videos: Collection[str],
    force: bool,
) -> list[Job]:
    """Give each job the path of its annotated copy."""
    inputs: list[Path | int] = [job.source for job in work if isinstance(job.source, Path)]
    inputs += [*read_too, 0]
    target = Path(out)
    names_a_folder = target.is_dir() or out.endswith(("/", "\\"))
    names_a_file = target.suffix.lower() in (*WRITTEN_SUFFIXES, *VIDEO_SUFFIXES) or target.is_file()
    if names_a_folder or (several and not names_a_file):
        names = [_copy_name(Path(job.name), job.name in videos) for job in work]
        paths = outputs_in(target, names, inputs, force)
        return [replace(job, annotated=path) for job, path in zip(work, paths, strict=True)]
    if len(work) > 1:
        raise Failure(_("for several images, --annotate takes a folder, not {path}", path=out))
    suffixes: Collection[str] = WRITTEN_SUFFIXES
    if videos:
        from handscan.vision.video.writing import CODECS

        suffixes = CODECS
    check_output(target, inputs, force, suffixes)
    return [replace(work[0], annotated=target)]


def _copy_name(source: Path, is_video: bool) -> str:
    suffix = ".mp4" if is_video else ".png" if source.suffix.lower() == ".png" else ".jpg"
    return f"{'stdin' if source.name == '-' else source.stem}-annotated{suffix}"


def _report(
    result: Result, inputs: dict[str, Any], as_json: bool, *, named: bool, timed: bool = False
) -> int:
    """Print one result, and return the exit status that it calls for."""
    name, scan, failure = result.name, result.scan, result.failure
    if scan and inputs:
        warn_of_clubs(None, inputs, scan.family)
    if as_json and scan:
        click.echo(json.dumps({"image": name, **scan.to_json()}))
    elif as_json and failure:
        click.echo(json.dumps({"image": name, **failure.to_json()}))
    elif scan:
        lines = [*describe_scan(scan), *how_to_give(scan.score)]
        title = [name] * named + ([f"{scan.time:.2f} s"] if timed else [])
        if title:
            lines = [f"{', '.join(map(str, title))}:", *(f"  {line}" for line in lines)]
        click.echo("\n".join(map(printable, lines)))
    if failure:
        complain(f"{name}: {translate(failure.message)}{_suggestion(name or '', failure)}")
        return BAD_USAGE
    return 0 if scan and scan.sure else UNSURE


def _suggestion(name: str, failure: Failed) -> str:
    """A misspelt command, or a typed card, arrives here as an image that does not exist."""
    from difflib import get_close_matches

    if failure.cause != "missing" or Path(name).suffix:
        return ""
    meant = get_close_matches(name, _program().list_commands(click.get_current_context()), 1, 0.7)
    if not meant:
        try:
            meant = ["score"] if parse_cards(name) else []
        except Refusal as refusal:
            meant = ["score"] if refusal.cause == "ambiguous-card" else []
    return _("; did you mean handscan {command}?", command=meant[0]) if meant else ""
