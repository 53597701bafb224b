import cv2
import numpy as np
import pytest

from handscan.api.scan import read
from handscan.ui import camera
from tests.films import heap, saved
from tests.ui.driver import PATIENCE, picture_of

HAND = ["1o", "6e", "7e"]


@pytest.fixture(scope="module")
def frames():
    """A shaking hand. Three frames are spoilt: by another card, by darkness, and by blur."""
    rng = np.random.default_rng(0)
    good, other = picture_of("7e 6e 1o"), picture_of("7e 4c 1o")
    spoilt = {4: other, 9: good * 0, 13: cv2.blur(good, (61, 61))}
    shaken = []
    for number in range(14):
        move = cv2.getRotationMatrix2D((480, 360), rng.uniform(-2, 2), 1)
        move[:, 2] += rng.uniform(-6, 6, 2)
        frame = spoilt.get(number, good)
        shaken.append(cv2.warpAffine(frame, move, (960, 720), borderMode=cv2.BORDER_REPLICATE))
    return shaken


@pytest.fixture(scope="module")
def video(frames, tmp_path_factory):
    path = tmp_path_factory.mktemp("video") / "hand.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 30, (960, 720))
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path.rename(path.with_name("mão 100%d.avi"))


@pytest.fixture
def plugged_in(frames, monkeypatch):
    """Puts a camera that shows one frame in OpenCV's place."""

    class Camera:
        present = sending = True
        released = False

        def open(self, number):
            return self

        def isOpened(self):
            return self.present

        def get(self, name):
            return 30

        def set(self, name, value):
            return True

        def read(self):
            camera.time.sleep(0.03)
            return (True, frames[0]) if self.sending else (False, None)

        def release(self):
            self.released = True

    device = Camera()
    monkeypatch.setattr(cv2, "VideoCapture", lambda number: device.open(number))
    return device


def wait_for_end(player):
    player.qtbot.waitUntil(lambda: player.session.feed is None, timeout=PATIENCE)
    player.settle()


@pytest.mark.slow
def test_a_video_gives_a_steady_right_reading(player, video, frames):
    assert "4c" in [str(found.card) for found in read(frames[4]).cards]
    shown = []

    def note():
        if player.session.feed and player.session.tableau.spots():
            cards = sorted(str(spot.card) for spot in player.window.stage.view.spots)
            shown.append((cards, player.headline))

    player.session.changed.connect(note)
    player.open(video)
    wait_for_end(player)
    assert shown == [(HAND, "Envido 33")] * 4
    assert (player.cards(), player.headline, player.notice) == (HAND, "Envido 33", None)

    # Outlines are redrawn every third frame, and 13 is blurred.
    held = player.session.shown.photo.pixels
    assert np.argmin([cv2.absdiff(held, frame).mean() for frame in frames]) == 10
    player.click(player.tile("6e"))
    player.pick("5e")
    assert player.headline == "Envido 32"


@pytest.mark.slow
def test_a_dealt_pile_is_counted_as_it_grows(player, tmp_path):
    counts = []
    player.session.changed.connect(lambda: counts.append(player.session.count()))
    player.play("Brisca")
    player.click("count")
    player.open(saved(tmp_path / "pile.mp4", heap("1o 3e 12c").frames))
    wait_for_end(player)
    assert list(dict.fromkeys(counts)) == ["0 cards", "1 card", "2 cards", "3 cards"]
    assert (player.cards(), player.notice) == (["12c", "1o", "3e"], "Counted: 3 cards")
    assert "25" in player.headline and player.window.appraisal.sure
    assert [str(spot.card) for spot in player.window.stage.view.spots] == ["12c"]

    player.press_main_button()  # which would read the one frame, and lose the pile
    assert len(player.cards()) == 3
    assert not player.window.menus.named["labelled"].isEnabled()

    player.open(saved(tmp_path / "more.mp4", heap("7b").frames))
    player.answer("Add to them")
    wait_for_end(player)
    assert player.cards() == ["12c", "1o", "3e", "7b"]


def test_the_main_button_holds_the_cameras_hand_and_frees_the_camera(player, plugged_in):
    player.click("camera")
    player.qtbot.waitUntil(lambda: player.headline == "Envido 33", timeout=PATIENCE)
    assert player.window.buttons["camera"].text().strip() == "Stop"
    player.press_main_button()
    player.qtbot.waitUntil(lambda: plugged_in.released, timeout=PATIENCE)
    assert (player.session.feed, player.cards(), player.headline) == (None, HAND, "Envido 33")


def test_an_unplugged_camera_is_reported(player, plugged_in):
    player.click("camera")
    player.qtbot.waitUntil(lambda: player.cards() == HAND, timeout=PATIENCE)
    plugged_in.sending = False
    wait_for_end(player)
    assert (player.notice, player.cards()) == ("Camera 1 stopped sending pictures.", HAND)


def test_a_missing_camera_is_reported_and_the_hand_is_kept(player):
    player.add("cards:0", "7e 6e 1o")
    player.session.settings.camera = 98
    player.click("camera")
    wait_for_end(player)
    assert player.notice.startswith("Camera 99 was not found.")
    assert player.headline == "Envido 33"


@pytest.mark.parametrize(
    ("content", "said"), [(b"", "the file is empty"), (b"text" * 99, "it is not a video")]
)
def test_a_bad_video_is_reported(player, tmp_path, content, said):
    (tmp_path / "bad.mp4").write_bytes(content)
    player.open(tmp_path / "bad.mp4")
    wait_for_end(player)
    assert player.notice == f"Cannot open bad.mp4: {said}"


@pytest.mark.parametrize("allowed", [True, False])
def test_on_macos_the_camera_is_opened_on_the_main_thread(player, plugged_in, monkeypatch, allowed):
    threads = []
    monkeypatch.setattr(camera, "ASKS_ON_MAIN_THREAD", True)
    plugged_in.open = lambda number: threads.append(camera.threading.current_thread()) or plugged_in
    plugged_in.present = allowed
    player.click("camera")
    player.qtbot.waitUntil(lambda: bool(player.headline or player.notice), timeout=PATIENCE)
    assert threads == [camera.threading.main_thread()]
    assert ("System Settings" in (player.notice or "")) != allowed
