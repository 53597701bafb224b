"""``handscan verify DIR``."""

from __future__ import annotations

import itertools
import json
import sys
from collections import deque
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from handscan.api.scan import Scan, Scanner
from handscan.datasets.labels import read_labels
from handscan.datasets.outputs import write_output
from handscan.datasets.sets import FILMS_FILE
from handscan.present.language import Catalogue, translate
from handscan.present.reports import (
    SHEET_PHOTOS,
    Tile,
    contact_sheet,
    describe_confusions,
    describe_miss,
    describe_report,
)
from handscan.terminal.errors import BAD_USAGE, UNSURE, Failure, complain, printable
from handscan.terminal.inputs.batch import BatchScanner, Failed, Job, Result
from handscan.terminal.inputs.outputs import check_output, force_option
from handscan.terminal.inputs.pictures import (
    deck_files,
    reading_options,
)
from handscan.terminal.parallel import jobs_option, map_in_order
from handscan.terminal.verifying_deals import labelled_deals, verify_deals
from handscan.vision.load.photo import Photo, PhotoError, encode_image, load_photo
from handscan.vision.load.video import VideoFile
from handscan.vision.load.video_kinds import is_video
from handscan.vision.measure import Outcome, confusions, summarise
from handscan.vision.reading import Reading

_ = Catalogue("terminal")


@click.command(
    no_args_is_help=True,
    help=_(
        "Scan a labelled folder and report how well it was read.\n\n"
        "DIR holds labels.csv, with the columns file and cards, or YOLO or COCO labels. It may "
        "also be a part of a set, such as set/images/val, or a file of labels.\n\n"
        "Exit status: 0 if every photo was read exactly and with confidence, 1 if not, 2 for "
        "bad labels or an unreadable photo."
    ),
)
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@reading_options
@click.option("--json", "as_json", is_flag=True, help=_("The report as one line of JSON."))
@click.option(
    "--sheet",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help=_("Draw the misses on a contact sheet."),
)
@force_option
@jobs_option
def command(
    folder: Path,
    as_json: bool,
    sheet: Path | None,
    force: bool,
    jobs: int | None,
    **options: Any,
) -> None:
    if folder.name == FILMS_FILE:
        folder = folder.parent
    if deals := labelled_deals(folder):
        for option, given in (("--sheet", sheet), ("--game", options.pop("game"))):
            if given:
                raise Failure(_("{option} does not go with films of tricks", option=option))
        sys.exit(verify_deals(deals, options, as_json, jobs))
    photos = read_labels(folder, options["family"])
    if not (options["game"] or options["rules"]) and any(photo.groups for photo in photos):
        options["game"] = "none"  # melds are dealt from two packs
    if sheet:
        check_output(
            sheet, [*(photo.path for photo in photos), *deck_files(options["deck"])], force
        )
    scanner = partial(_read, BatchScanner(options, score=False), options)
    work = [Job(photo.name, photo.path) for photo in photos]
    outcomes, errors = [], []
    with closing(map_in_order(scanner, work, jobs)) as results:
        for photo, result in zip(photos, results, strict=True):
            reading = result.scan.reading if result.scan else Reading(None)
            outcome = Outcome(photo.name, photo.cards, reading, photo.groups, photo.backs)
            if result.failure:
                complain(f"{photo.path}: {translate(result.failure.message)}")
                errors.append({"image": photo.name, **result.failure.to_json()})
                continue
            outcomes.append(outcome)
            if _is_miss(outcome) and not as_json:
                click.echo(printable(f"{photo.name}: {describe_miss(outcome)}"))
    report = summarise(outcomes)
    misses = list(filter(_is_miss, outcomes))
    if as_json:
        details = {"errors": errors, "results": [outcome.to_json() for outcome in outcomes]}
        taken = [{"card": a, "taken_for": b, "count": n} for a, b, n in confusions(outcomes)]
        click.echo(json.dumps({**report.to_json(), "confusions": taken, **details}))
    else:
        click.echo("\n".join([""] * bool(misses) + describe_report(report)))
        if lines := describe_confusions(confusions(outcomes)):
            click.echo("\n".join(["", *lines]))
        if errors:
            click.echo(
                _.plural(
                    "{n} unreadable photo is not counted",
                    "{n} unreadable photos are not counted",
                    len(errors),
                )
            )
    if sheet:
        _write_sheet(sheet, misses, {photo.name: photo.path for photo in photos})
    sys.exit(BAD_USAGE if errors else UNSURE if misses else 0)


def _read(photos: BatchScanner, options: dict[str, Any], job: Job) -> Result:
    """A video is labelled with every card that it shows."""
    if not (isinstance(job.source, Path) and is_video(job.source)):
        return photos(job)
    try:
        reading = Scanner(**options).count(job.source)
    except PhotoError as error:
        return Result(job.name, None, Failed(error.cause, error.message))
    return Result(job.name, Scan(reading, reading.sure, None, None, None, None))


def _picture(path: Path) -> Photo:
    """Of a video, the middle frame."""
    if not is_video(path):
        return load_photo(path)
    with VideoFile(path) as video:
        (middle,) = deque(itertools.islice(video, video.length // 2 + 1), maxlen=1)
    return load_photo(middle[0])


def _is_miss(outcome: Outcome) -> bool:
    """A photo labelled as having no cards cannot be sure, and need not be."""
    if False in (outcome.groups_right, outcome.backs_right):
        return True
    return not outcome.exact or (bool(outcome.labels) and not outcome.reading.sure)


def _write_sheet(sheet: Path, misses: list[Outcome], paths: dict[str, Path]) -> None:
    if not misses:
        complain(_("there are no misses, so {path} was not written", path=sheet))
        return
    worst = sorted(misses, key=lambda miss: (not miss.wrong_while_sure, miss.exact))
    shown = worst[:SHEET_PHOTOS]
    picture = contact_sheet(
        Tile(
            _picture(paths[miss.name]),
            miss.reading,
            miss.name,
            describe_miss(miss),
            miss.wrong_while_sure,
        )
        for miss in shown
    )
    write_output(sheet, encode_image(picture, sheet.suffix))
    if len(shown) < len(misses):
        complain(_("{path} shows the {shown} worst misses", path=sheet, shown=len(shown)))
