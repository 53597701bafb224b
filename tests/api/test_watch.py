"""The steady reading of moving pictures."""

import cv2
import numpy as np
import pytest

import handscan
from handscan.api import scan as scanning
from handscan.present.scans import card_codes
from handscan.vision.load.video import VideoFile
from tests.films import Table, handheld, heap, saved
from tests.readings import reading

pytestmark = pytest.mark.slow

SPOTS = (170, 185, 12), (320, 175, 0), (470, 185, -12)


def hand(codes="7e 6e 1o"):
    table = Table()
    table.lying = list(zip(codes.split(), SPOTS, strict=False))
    return table


def told(scans):
    return [(card_codes(scan.reading), scan.sure) for scan in scans]


@pytest.fixture
def looks(monkeypatch):
    """The widths of the pictures that the recogniser is given."""
    widths, recognise = [], scanning.recognise

    def noting(pixels, **options):
        widths.append(getattr(pixels, "pixels", pixels).shape[1])
        return recognise(pixels, **options)

    monkeypatch.setattr(scanning, "recognise", noting)
    return widths


def test_a_swaying_hand_is_read_once_and_its_outlines_follow_it(looks):
    watcher, frames = handscan.Watcher(), list(handheld(hand().wait(24).frames, shake=12))
    assert told(filter(None, map(watcher.push, frames))) == [("7e 6e 1o", True)]
    assert (len(looks), watcher.finish()) == (1, None)
    followed, read = (np.array(it.boxes) for it in (watcher.in_view(), handscan.scan(frames[-1])))
    assert np.abs(followed - read).max() < 10 < np.abs(watcher.latest.boxes - read).max()


def test_each_change_is_told_with_its_time_and_only_what_moved_is_read(looks):
    table = hand().wait().take().deal("5e", SPOTS[2])
    table.lying = []
    scans = list(handscan.watch(table.wait().frames, fps=20))
    assert told(scans) == [("7e 6e 1o", True), ("7e 6e", True), ("7e 6e 5e", True), ("", False)]
    assert [scan.time for scan in scans] == pytest.approx([0, 0.55, 1.1, 1.35], abs=0.11)
    assert scans[2].value == handscan.score("7e 6e 5e").value
    assert (scans[2].size, scans[2].plot().shape) == ((640, 360), (360, 640, 3))
    assert sum(width == 640 for width in looks) == 3


def test_bad_frames_change_nothing():
    good, other = hand().wait(1).frames[0], hand("7e 4c 1o").wait(1).frames[0]
    frames = [good, good, other, good, good * 0, None, good, cv2.blur(good, (41, 41)), good, other]
    assert told(handscan.watch(frames)) == [("7e 6e 1o", True)]


def test_a_card_keeps_its_name_under_a_finger_and_under_another_card():
    table = (
        hand("7e 6e").wait().put("hand", (-70, 60, -10)).wait().put("1o", (375, 200, -8)).wait(9)
    )
    assert told(handscan.watch(table.frames)) == [("7e 6e", True), ("7e 6e 1o", True)]


@pytest.mark.parametrize(
    ("seen", "steady"),
    [
        (["7e? 6e 3o 0.5:", "7e 6e? 3o 0.5:"], ("7e 6e 3o", True)),
        (["7e? 6e 3o 0.5:", "5e? 6e 3o 0.5:", "7e? 6e 3o 0.5:"], ("7e? 6e 3o", False)),
        (["7e 6e 3o 0.6:"] * 3, ("7e 6e 3o", False)),
        (["7e 6e ? 0:", "7e 6e 3o 0.99:"], ("7e 6e 3o", True)),
    ],
    ids=["each card in another frame", "never", "a card may be missing", "unread at first"],
)
def test_evidence_adds_up_over_frames(monkeypatch, seen, steady):
    readings = map(reading, seen)
    monkeypatch.setattr(scanning, "recognise", lambda pixels, **options: next(readings))
    assert told(handscan.watch(hand().wait(12).frames)) == [steady]


def test_a_doubt_is_read_in_frames_laid_over_one_another(monkeypatch):
    noise = []

    def recognise(pixels, **options):
        noise.append(pixels[300:350, 20:600, 1].std())
        return reading("7e? 6e 3o 0.5:")

    monkeypatch.setattr(scanning, "recognise", recognise)
    list(handscan.watch(handheld(hand().wait(6).frames, shake=0, noise=12, drift=0)))
    assert noise[1] < 0.75 * noise[0]


def test_a_pile_is_one_scan_from_frames_of_any_kind_or_from_a_file(tmp_path):
    frames = heap("1o 3e 12c").frames
    (rgb,) = handscan.watch(
        (it[..., ::-1] for it in frames), together=True, channels="rgb", game="brisca"
    )
    (filed,) = handscan.watch(saved(tmp_path / "a.mp4", frames), together=True, game="brisca")
    assert told([rgb, filed]) == [("1o 3e 12c", True)] * 2
    assert (rgb.value, rgb.time) == (
        handscan.score("1o 3e 12c", game="brisca").value,
        pytest.approx(filed.time),
    )


def test_frames_may_change_their_size():
    frames = hand().wait(2).frames
    frames += [cv2.resize(frames[0], (800, 450))] * 2
    for together in (False, True):
        assert told(handscan.watch(frames, together=together)) == [("7e 6e 1o", True)]


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("frames", [[], [None], [np.zeros((1, 1, 3), np.uint8)] * 3], ids=len)
def test_nothing_is_told_as_such(frames, together):
    assert told(handscan.watch(frames, together=together)) == [("", False)]


def test_slips_are_named(tmp_path):
    frame = np.zeros((40, 40, 3), np.uint8)
    with pytest.raises(handscan.Refusal, match="for one picture, use scan"):
        handscan.watch(frame)
    with pytest.raises(handscan.Refusal, match="fps must be more than 0"):
        handscan.watch([frame], fps=0)
    with pytest.raises(handscan.PhotoError, match=r"read it with handscan\.watch"):
        handscan.scan(saved(tmp_path / "a.mp4", Table().wait(1).frames))
    watcher = handscan.Watcher()
    watcher.push(frame, 2)
    with pytest.raises(handscan.Refusal, match="not after the one before"):
        watcher.push(frame, 1)


def test_a_file_is_read_as_its_decoded_frames_are(tmp_path):
    path = saved(tmp_path / "a.mp4", list(handheld(heap("1o 3e 12c").frames)))
    with VideoFile(path) as video:
        frames = [frame for frame, _time in video]
    (filed,), (pushed,) = (handscan.watch(it, together=True) for it in (path, frames))
    assert card_codes(filed.reading) == "1o 3e 12c"
    assert filed.reading == pushed.reading
