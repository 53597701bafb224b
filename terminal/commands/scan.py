"""``handscan IMAGE...``, the default command."""

from __future__ import annotations

import itertools
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import click

from handscan import __version__
from handscan.datasets.files import find_images
from handscan.present.language import Catalogue
from handscan.scoring.messages import Messages
from handscan.scoring.registry import INPUTS
from handscan.terminal.answers import Style, explain_option, report
from handscan.terminal.errors import UNSURE, Failure, complain
from handscan.terminal.inputs.batch import BatchScanner, Failed, Job
from handscan.terminal.inputs.game_options import GameCommand, given_inputs
from handscan.terminal.inputs.outputs import (
    annotated_paths,
    force_option,
    identity,
)
from handscan.terminal.inputs.pictures import (
    deck_files,
    deck_option,
    family_option,
    paths_in,
    weights_option,
    with_photos,
)
from handscan.terminal.parallel import jobs_option, map_in_order
from handscan.vision.load.formats import MAX_FILE_BYTES
from handscan.vision.load.video_kinds import HEAD_BYTES, is_video, starts_a_video

_ = Catalogue("terminal")
N_ = Messages("terminal")

_READING = ("game", "rules", "family", "deck", "weights")


class _DefaultContext(click.Context):
    @property
    def command_path(self) -> str:
        return "handscan"


class _DefaultCommand(GameCommand):
    """Its help is the program's, so it lists the other commands too."""

    context_class = _DefaultContext

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        cast(click.Group, ctx.find_root().command).format_commands(ctx, formatter)
        formatter.write_paragraph()
        formatter.write_text(_("Each command has its own --help."))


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
@family_option
@deck_option
@weights_option
@explain_option
@click.option("--json", "as_json", is_flag=True, help=_("One line of JSON for each image."))
@click.option(
    "--together",
    is_flag=True,
    help=_("The images show one pile, or one side's melds; give one result."),
)
@click.option(
    "--annotate",
    metavar="OUT",
    help=_("Draw the cards and score on a copy. For several images OUT is a folder."),
)
@force_option
@click.option(
    "--camera",
    metavar="[N]",
    type=click.IntRange(0, 99),
    is_flag=False,
    flag_value=0,
    help=_("Watch a camera, by default number 0, until Ctrl-C."),
)
@click.option("--events", is_flag=True, help=_("Tell when each card of a video is laid and taken."))
@click.option("--follow", is_flag=True, help=_("Follow a video of a game of tricks, and score it."))
@click.option("--players", type=click.Choice([2, 4]), help=_("With --follow. By default 2."))
@click.option(
    "--trump",
    metavar="SUIT",
    help=_("With --follow. By default that of the card under the stock."),
)
@click.option(
    "--correct",
    metavar="N=CARDS",
    multiple=True,
    help=_("With --follow: the true cards of trick N, in the order of play. Repeatable."),
)
@jobs_option
@click.option("--lang", metavar="en|es|pt", expose_value=False, help=_("For every command."))
@click.version_option(__version__, message="handscan %(version)s", help=_("Show the version."))
def command(
    images: tuple[str, ...],
    explain: bool,
    as_json: bool,
    together: bool,
    annotate: str | None,
    force: bool,
    camera: int | None,
    events: bool,
    follow: bool,
    jobs: int | None,
    **choices: Any,
) -> None:
    style = Style(as_json, explain)
    play = {name: choices.pop(name) for name in ("players", "trump", "correct")}
    options = {name: choices.pop(name, None) for name in _READING}
    inputs = with_photos(given_inputs(choices))
    options |= {"language": style.language, **inputs}
    if camera is not None and images:
        raise click.UsageError(_("name files or --camera, not both"))
    if not images and not inputs and camera is None:
        raise click.UsageError(_("name at least one image"))
    for name, value in play.items():
        if value not in (None, ()) and not follow:
            raise click.UsageError(
                _("{option} is for {other}", option=f"--{name}", other="--follow")
            )
    work = [job for image in images for job in _jobs_for(image)]
    if camera is not None:
        work = [Job(f"camera-{camera}", b"")]
    videos = {job.name for job in work if camera is not None or _is_video(job)}
    if events or follow:
        others = {"--together": together, "--annotate": annotate, "--events": events and follow}
        others |= {INPUTS[name].flag: True for name in inputs}
        _check_alone("--follow" if follow else "--events", others, work, videos)
        sys.exit(_tell(work[0], camera, as_json, options, play if follow else None))
    only_watched = videos and len(videos) == len(work) and not _piled(work, together)
    scanner = None if only_watched else BatchScanner(options)
    # A side has one hand and goes out once, so with such options its photos are one table.
    together |= len(work) > 1 and bool(scanner and scanner.adds_up and inputs)
    if annotate is not None:
        if not work or (videos and _piled(work, together)):
            raise Failure(_("--annotate needs photos, or one video at a time"))
        read = [job.source for job in work if isinstance(job.source, Path)]
        read += [*paths_in(list(inputs.values())), *deck_files(options["deck"])]
        several = len(images) > 1 or any(Path(image).is_dir() for image in images)
        sources = [(job.name, job.name in videos) for job in work]
        paths = annotated_paths(annotate, sources, [*read, 0], several, force)
        work = [replace(job, annotated=path) for job, path in zip(work, paths, strict=True)]
    if scanner and (together or not work):
        sys.exit(report(scanner.together(work), style, named=False))
    status, named = 0, len(work) > 1
    for moving, run in itertools.groupby(work, lambda job: job.name in videos):
        if moving or scanner is None:
            status = max(
                status, *(_watch(job, camera, together, options, style, named) for job in run)
            )
            continue
        with closing(map_in_order(scanner, list(run), jobs)) as results:
            status = max(status, *(report(result, style, named=named) for result in results))
    if named and scanner and scanner.adds_up and not as_json:
        complain(_("if these photos show one side's table, add --together for its total"))
    sys.exit(status)


def _piled(work: list[Job], together: bool) -> bool:
    return together and len(work) > 1


def _check_alone(flag: str, others: dict[str, Any], work: list[Job], videos: set[str]) -> None:
    """Refuse all but one video. A file that is not there is left for the reader to name."""
    if given := [other for other, value in others.items() if value]:
        raise click.UsageError(_("{option} does not go with {other}", option=given[0], other=flag))
    missing = [job for job in work if isinstance(job.source, Path) and not identity(job.source)]
    if len(work) != 1 or not (videos or missing):
        raise click.UsageError(_("{option} takes one video, or --camera", option=flag))


def _tell(
    job: Job,
    camera: int | None,
    as_json: bool,
    options: dict[str, Any],
    play: dict[str, Any] | None,
) -> int:
    """Print a video's events, or with `play` its tricks."""
    from handscan.terminal import watching

    assert not isinstance(job.source, Failed)
    given = job.name, job.source if camera is None else camera, as_json, options
    if play is None:
        return watching.print_events(*given)
    return watching.print_play(
        *given, trump=play["trump"], players=play["players"], corrections=play["correct"]
    )


def _is_video(job: Job) -> bool:
    if isinstance(job.source, bytes):
        return len(job.source) <= MAX_FILE_BYTES and starts_a_video(job.source[:HEAD_BYTES])
    return isinstance(job.source, Path) and is_video(job.source)


def _watch(
    job: Job,
    camera: int | None,
    together: bool,
    options: dict[str, Any],
    style: Style,
    named: bool,
) -> int:
    """Print a video's results. Its status is that of the last one that has cards."""
    from handscan.terminal.watching import watched

    assert not isinstance(job.source, Failed)
    source, status = job.source if camera is None else camera, UNSURE
    with closing(watched(job.name, source, job.annotated, together, options)) as results:
        for result in results:
            its = report(result, style, named=named, timed=not together)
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
