import json

import cv2
import pytest
from PyQt5.QtCore import QMimeData, QPoint, Qt, QUrl
from PyQt5.QtGui import QDragEnterEvent, QDropEvent, QImage
from PyQt5.QtWidgets import QApplication

from handscan.datasets.labels import read_labels
from handscan.terminal.main import run


def drop(player, url):
    data = QMimeData()
    data.setUrls([url])
    how = (QPoint(50, 200), Qt.CopyAction | Qt.MoveAction, data, Qt.LeftButton, Qt.ShiftModifier)
    for event in (QDragEnterEvent(*how), QDropEvent(*how)):
        QApplication.sendEvent(player.window, event)
        assert event.isAccepted() and event.dropAction() == Qt.CopyAction
    player.settle()


def test_a_dropped_photo_is_read(player, photo):
    drop(player, QUrl.fromLocalFile(str(photo)))
    assert player.headline == "Envido 33"


def test_what_is_not_a_local_file_is_refused(player):
    drop(player, QUrl("about:blank"))
    assert "neither a picture nor a file" in player.notice


def test_a_pasted_picture_is_read_and_pasted_text_is_refused(player, photo):
    QApplication.clipboard().setImage(QImage(str(photo)).copy(0, 0, 957, 720))
    player.click("paste")
    assert player.headline == "Envido 33"
    QApplication.clipboard().setText("hello")
    player.click("paste")
    assert "neither a picture nor a file" in player.notice
    assert player.headline == "Envido 33"


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (b"<b>text</b>", "not an image"), (None, "no such file")]
)
def test_a_bad_file_is_named_and_the_hand_is_kept(player, tmp_path, content, cause):
    path = tmp_path / "<i>bad.jpg"
    if content is not None:
        path.write_bytes(content)
    player.add("cards:0", "7e 6e 1o")
    drop(player, QUrl.fromLocalFile(str(path)))
    assert player.notice.startswith("Cannot open <i>bad.jpg: ")
    assert cause in player.notice
    assert player.window.stage.notice.label.textFormat() == Qt.PlainText
    assert player.headline == "Envido 33"


def test_the_annotated_picture_shows_corrections(player, photo, tmp_path):
    player.open(photo)
    player.click("annotated")
    player.answer_file_dialog(tmp_path / "first")
    player.click(player.tile("1o").remove_button)
    player.add("cards:0", "2e")
    player.click("annotated")
    player.answer_file_dialog(tmp_path / "second.png")
    assert player.notice == f"Saved {tmp_path / 'second.png'}"
    plain = cv2.imread(str(photo))
    first, second = (cv2.imread(str(tmp_path / name)) for name in ("first.png", "second.png"))
    assert first.shape == second.shape == plain.shape
    assert (cv2.absdiff(first, plain) > 60).mean() > 0.01
    assert (first != second).any()


def test_a_picture_that_cannot_be_saved_says_why(player, photo, tmp_path):
    player.open(photo)
    player.click("annotated")
    player.answer_file_dialog(tmp_path / "hand.txt")
    assert "must end in .png" in player.notice
    assert list(tmp_path.iterdir()) == []


def test_a_corrected_photo_is_saved_for_verify(player, photo, tmp_path, capsys):
    def save():
        player.press(Qt.Key_L, Qt.ControlModifier)
        player.answer_file_dialog(tmp_path)

    def exact():
        run(["verify", str(tmp_path), "--json"])
        return json.loads(capsys.readouterr().out)["exact"]

    player.open(photo)
    save()
    assert exact() == 1
    player.click(player.tile("6e"))
    player.pick("5e")
    save()
    (saved,) = read_labels(tmp_path)
    assert sorted(saved.cards) == ["1o", "5e", "7e"]
    assert saved.path.read_bytes() == photo.read_bytes()
    assert exact() == 0


def test_a_name_without_an_ending_replaces_no_file(player, photo, tmp_path):
    (mine := tmp_path / "holiday.png").write_bytes(b"mine")
    player.open(photo)
    player.click("annotated")
    player.answer_file_dialog(tmp_path / "holiday")
    assert (mine.read_bytes(), "already a file called holiday.png" in player.notice) == (
        b"mine",
        True,
    )
