"""``handscan label DIR -o SET``."""

from __future__ import annotations

import hashlib
import itertools
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import click

from handscan.datasets.labelling import OWN_FOLDERS, SHEETS_FOLDER, UNSURE_FILE, PhotoSet
from handscan.datasets.outputs import check_replaceable, is_replaceable, write_output
from handscan.datasets.scanned import UNBOXED_FOLDER, ScannedPhoto
from handscan.present.language import Catalogue, translate
from handscan.present.reports import SHEET_PHOTOS, Tile, contact_sheet
from handscan.present.scans import card_codes
from handscan.scoring.cards import Family
from handscan.terminal.errors import BAD_USAGE, UNSURE, Failure, complain, printable
from handscan.terminal.inputs.batch import BatchScanner, Failed
from handscan.terminal.inputs.outputs import force_option, val_option
from handscan.terminal.inputs.pictures import images_in, reading_options
from handscan.terminal.inputs.set_photos import Source, reading_of, scan_for_set
from handscan.terminal.parallel import jobs_option, map_in_order
from handscan.terminal.signals import unwinding_on_signals
from handscan.vision.load.photo import encode_image, load_photo

_ = Catalogue("terminal")


@click.command(
    no_args_is_help=True,
    help=_(
        "Turn a folder of photos into a data set: labels.csv, YOLO and COCO.\n\n"
        "Only photos that are read with confidence are labelled. The others are listed in "
        "unsure.csv: type their cards there, and run the command again. It goes on from where it "
        "stopped.\n\n"
        "Exit status: 0 if every photo is labelled, 1 if some are unsure, 2 for bad usage or an "
        "unreadable photo."
    ),
)
@click.argument(
    "photos", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option(
    "--output",
    "-o",
    required=True,
    metavar="SET",
    type=click.Path(file_okay=False, path_type=Path),
    help=_("A new folder, or one that this command began."),
)
@reading_options
@val_option
@click.option("--retry", is_flag=True, help=_("Read the unsure photos again."))
@force_option
@jobs_option
def command(
    photos: Path,
    output: Path,
    val: float | None,
    retry: bool,
    force: bool,
    jobs: int | None,
    **options: str | None,
) -> None:
    scanner, paths = BatchScanner(options, score=False), _outside(output, photos)
    family = options["family"]
    data_set = PhotoSet(output, val, Family(family) if family else None, force)
    sources = [Source(path.relative_to(photos).as_posix(), path, _digest(path)) for path in paths]
    known = (data_set.find(source.name, source.digest) for source in sources)
    work = [
        source
        for source, photo in zip(sources, known, strict=True)
        if photo is None or (retry and photo.labels is None)
    ]
    if done := len(sources) - len(work):
        said = _.plural("{n} photo was read before", "{n} photos were read before", done)
        click.echo(said, err=True)
    failures = 0
    with unwinding_on_signals(), _drafts_in(output) as drafts:
        try:
            with closing(map_in_order(partial(scan_for_set, scanner, drafts), work, jobs)) as scans:
                for number, (source, scan) in enumerate(zip(work, scans, strict=True), done + 1):
                    if isinstance(scan, Failed):
                        complain(f"{source.path}: {translate(scan.message)}")
                        failures += 1
                    else:
                        line = (
                            f"{number}/{len(sources)} {source.name}: {_said(data_set.add(*scan))}"
                        )
                        click.echo(printable(line), err=True)
        finally:
            data_set.save()
    unsure = [photo for photo in data_set.photos() if photo.labels is None]
    _write_sheets(data_set, unsure, force)
    click.echo("\n".join(map(printable, _summary(data_set))))
    sys.exit(BAD_USAGE if failures else UNSURE if unsure else 0)


def _outside(output: Path, photos: Path) -> list[Path]:
    """The folder's images, but for the set's own, where one lies within the other."""
    own = [output.resolve() / name for name in OWN_FOLDERS]
    paths = [path for path in images_in(photos) if not any(map(path.resolve().is_relative_to, own))]
    if not paths:
        raise Failure(_("the photos lie in the set's own folders; choose another -o"))
    return paths


def _digest(path: Path) -> str:
    with suppress(OSError), path.open("rb") as file:  # the scan says what is wrong with it
        return hashlib.file_digest(file, "sha256").hexdigest()
    return ""


@contextmanager
def _drafts_in(output: Path) -> Iterator[Path]:
    """Where workers leave pictures. Those of a run that was killed go too."""
    try:
        yield output / ".drafts"
    finally:
        shutil.rmtree(output / ".drafts", ignore_errors=True)


def _said(photo: ScannedPhoto) -> str:
    cards = card_codes(reading_of(photo)) or _("no cards were found")
    return cards if photo.labels is not None else _("unsure: {cards}", cards=cards)


def _write_sheets(data_set: PhotoSet, unsure: Sequence[ScannedPhoto], force: bool) -> None:
    for page in itertools.count():
        path = data_set.folder / SHEETS_FOLDER / f"unsure-{page + 1}.jpg"
        if photos := unsure[page * SHEET_PHOTOS : (page + 1) * SHEET_PHOTOS]:
            if not force:
                check_replaceable(path)
            tiles = (
                Tile(
                    load_photo(data_set.path_of(photo)), reading_of(photo), photo.name, _said(photo)
                )
                for photo in photos
            )
            write_output(path, encode_image(contact_sheet(tiles), path.suffix))
        elif path.is_file() and is_replaceable(path):
            path.unlink()
        else:
            return


def _summary(data_set: PhotoSet) -> Iterator[str]:
    photos, folder = data_set.photos(), data_set.folder
    labelled = [photo for photo in photos if photo.labels is not None]
    yield _.plural(
        "{n} labelled image in {path}", "{n} labelled images in {path}", len(labelled), path=folder
    )
    if unboxed := sum(photo.boxed() is None for photo in labelled):
        yield _.plural(
            "{n} of them has a card without a box, so only labels.csv has it; see {path}",
            "{n} of them have a card without a box, so only labels.csv has them; see {path}",
            unboxed,
            path=folder / UNBOXED_FOLDER,
        )
    if unsure := len(photos) - len(labelled):
        yield _.plural(
            "{n} photo is unsure; see it in {path}",
            "{n} photos are unsure; see them in {path}",
            unsure,
            path=folder / SHEETS_FOLDER,
        )
        yield _(
            "In {path}, type the cards of each, or ok for the guess, or none. Then run this again.",
            path=folder / UNSURE_FILE,
        )
