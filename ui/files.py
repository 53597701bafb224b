"""Choosing files, and saving the picture on show."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path

from PyQt5.QtCore import Qt
from PyQt5.QtWidgets import QFileDialog, QWidget

from handscan.datasets.files import IMAGE_SUFFIXES
from handscan.datasets.labels import add_photo
from handscan.datasets.outputs import write_output
from handscan.present.annotate import annotate, draw_reading
from handscan.present.language import Catalogue
from handscan.ui.appraisal import appraise, scan_of
from handscan.ui.session import Session
from handscan.ui.settings import Settings
from handscan.vision.load.photo import encode_image
from handscan.vision.load.video_kinds import VIDEO_SUFFIXES

_ = Catalogue("viewer")

_SAVED_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")

Chosen = Callable[[Path], None]


def ask_photo(parent: QWidget, settings: Settings, then: Chosen, *, videos: bool = False) -> None:
    def remember(path: Path) -> None:
        settings.photo_folder = str(path.parent)
        then(path)

    kinds = _filter(_("Photos"), IMAGE_SUFFIXES)
    if videos:
        kinds = _filter(_("Photos and videos"), IMAGE_SUFFIXES | VIDEO_SUFFIXES)
    dialog = _dialog(parent, _("Open"), settings.photo_folder, remember)
    dialog.setNameFilters([kinds, _("All files") + " (*)"])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_folder(parent: QWidget, title: str, start: str, then: Chosen) -> None:
    dialog = _dialog(parent, title, start, then)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def save_annotated(parent: QWidget, session: Session) -> None:
    """Ask where, and save the picture with its outlines and the score."""
    session.stop_feed()
    picture, found = session.shown, session.tableau.find(session.shown)
    if picture is None or found is None:
        return
    photo, reading = picture.photo, found[2].reading
    scan = scan_of(picture, session.tableau, appraise(session.tableau))

    def write(path: Path) -> Path:
        if not path.suffix:  # the dialog has not asked whether to replace a file of this name
            path = path.with_suffix(".png")
            if path.exists():
                raise ValueError(_("there is already a file called {name}", name=path.name))
        if path.suffix.lower() not in _SAVED_SUFFIXES:
            raise ValueError(
                _("the name must end in {endings}", endings=", ".join(_SAVED_SUFFIXES))
            )
        if scan is None:
            pixels = draw_reading(photo.pixels, reading.scaled(1 / photo.scale))
        else:
            pixels = annotate(photo.pixels, scan, photo.scale)
        write_output(path, encode_image(pixels, path.suffix))
        return path

    title = _("Save the annotated picture")
    dialog = _dialog(parent, title, session.settings.photo_folder, _saver(session, write))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(_filter(_("Pictures"), _SAVED_SUFFIXES))
    dialog.selectFile(f"{Path(picture.name).stem}-handscan.png")
    dialog.open()


def save_labelled(parent: QWidget, session: Session) -> None:
    """Ask for a folder, and add the untouched photo to it, labelled with the cards on show."""
    session.stop_feed()
    picture, found = session.shown, session.tableau.find(session.shown)
    if picture is None or found is None:
        return
    reading = found[2].reading
    if reading.unread or not all(each.sure for each in reading.cards):
        text = _("Labels must be right: first confirm, correct or remove the marked cards.")
        session.noticed.emit(text, True)
        return
    if reading.cards and not reading.sure and appraise(session.tableau).may_lack_a_card:
        session.noticed.emit(_("Labels must be right: first check that no card is missing."), True)
        return

    def write(folder: Path) -> Path:
        session.settings.labelled_folder = str(folder)
        data = picture.file or encode_image(picture.photo.pixels, ".png")
        return add_photo(folder, picture.name, data, [each.card for each in reading.cards])

    title = _("Folder of labelled photos")
    ask_folder(parent, title, session.settings.labelled_folder, _saver(session, write))


def _saver(session: Session, write: Callable[[Path], Path]) -> Chosen:
    def save(target: Path) -> None:
        session.worker.run(
            lambda: write(target),
            lambda path: session.noticed.emit(_("Saved {path}", path=path), False),
            lambda reason: session.noticed.emit(
                _("Cannot save to {path}: {reason}", path=target, reason=reason), True
            ),
        )

    return save


def _dialog(parent: QWidget, title: str, start: str, then: Chosen) -> QFileDialog:
    dialog = QFileDialog(parent, title, start)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    return dialog


def _filter(name: str, suffixes: Iterable[str]) -> str:
    patterns = (f"*{suffix} *{suffix.upper()}" for suffix in sorted(suffixes))
    return f"{name} ({' '.join(patterns)})"
