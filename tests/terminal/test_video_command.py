"""Videos and cameras on the command line."""

import errno
import io
import json
import sys

import av
import cv2
import numpy as np
import pytest

from handscan.present import annotate
from handscan.vision.load.video import VideoFile
from handscan.vision.load.video_kinds import is_video
from tests.films import Table, heap, saved

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def dealt():
    return heap("7o 3e").frames


@pytest.fixture
def film(dealt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return saved(tmp_path / "a.mp4", dealt).rename("mão 100%d.mp4")


@pytest.fixture
def plug_in(monkeypatch):
    """A camera that shows some frames, and then does as `then` does."""

    def plug_in(frames, then):
        waiting = iter(frames)

        class Camera:
            def __init__(self, number):
                self.isOpened = lambda: number == 0

            def read(self):
                return (True, frame) if (frame := next(waiting, None)) is not None else then()

            get = set = release = lambda *_: 30

        monkeypatch.setattr(cv2, "VideoCapture", Camera)

    return plug_in


def cards(output):
    lines = map(json.loads, output.splitlines())
    return [
        (sorted(it["card"] for it in line["cards"]), line["sure"])
        for line in lines
        if "cards" in line
    ]


def test_each_steady_reading_has_its_time(cli, film):
    status, output, _errors = cli(film, "--json")
    assert (status, cards(output)[0]) == (0, (["7o"], True))
    first, last = map(json.loads, output.splitlines())
    assert (first["image"], first["time"], last["time"]) == (film.name, 0.3, 0.633)
    assert cli(film)[1].splitlines()[:2] == ["0.30 s:", "  7 of coins"]


def test_the_shared_heap(cli, shared):
    status, output, _errors = cli(
        shared / "photos/hard/heap.mp4", "--together", "--json", "--game", "escoba"
    )
    pile = json.loads(output)
    assert " ".join(it["card"] for it in pile["cards"]) == "12o 2o 10e 4c 5e 11c 10c 10b"
    assert (status, pile["sure"], pile["value"] is None) == (0, True, False)


def test_a_film_may_be_a_pile_beside_others_or_come_on_standard_input(cli, film, monkeypatch):
    cv2.imwrite("more.png", Table().put("1c").wait(1).frames[0])
    assert cards(cli(film, "more.png", "--together", "--json")[1]) == [(["1c", "3e", "7o"], True)]
    piles = json.loads(cli("--game", "escoba", "--pile", film, "--pile", "2b", "--json")[1])
    assert (piles["sure"], piles["other_photos"][0]["image"]) == (True, film.name)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(film.read_bytes())))
    assert cards(cli("-", "--together", "--json")[1]) == [(["3e", "7o"], True)]


def test_the_annotated_video_has_every_frame_and_never_replaces_the_input(cli, film, dealt):
    assert cli(film, "--together", "--annotate", "out/drawn.avi")[0] == 0
    with VideoFile(film.parent / "out/drawn.avi") as video:
        drawn = [frame for frame, _time in video]
    green = [np.count_nonzero(cv2.inRange(it, (60, 180, 30), (120, 230, 90))) for it in drawn]
    assert (len(drawn), green[0], green[-1] > 300) == (len(dealt), 0, True)
    before = film.read_bytes()
    for out, said in ((film, "is an input"), ("drawn.png", "one of .mp4")):
        status, _output, errors = cli(film, "--annotate", out)
        assert (status, said in errors, film.read_bytes()) == (2, True, before)


def test_a_film_that_breaks_off_gives_its_cards_but_is_not_sure(cli, dealt, tmp_path):
    path = saved(tmp_path / "a.avi", [*dealt, *heap("1c 2c 4c").frames])
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 45 // 100])
    status, output, errors = cli(path, "--together", "--json")
    ((read, sure),) = cards(output)
    assert (status, "7o" in read, sure) == (2, True, False)
    assert "cut off or damaged after" in errors


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "the file is empty"),
        (b"#EXTM3U\nother.ts\n", "it is not a video"),
        (b"\0\0\0\x18ftypisom" + bytes(99), "the video is damaged"),
    ],
)
def test_a_bad_video_is_named_in_one_line(cli, tmp_path, content, said):
    (tmp_path / "bad.mp4").write_bytes(content)
    status, _output, errors = cli(tmp_path / "bad.mp4", "--annotate", tmp_path / "out.mp4")
    assert (status, errors.count("\n"), said in errors) == (2, 1, True)
    assert [it.name for it in tmp_path.iterdir()] == ["bad.mp4"]


def test_videos_and_photos_are_told_apart_by_content(film, pytestconfig):
    heic = (pytestconfig.rootpath / "tests/samples/7e-6e-11o.heic").read_bytes()
    photo = film.rename("film.jpg")
    assert is_video(photo)
    photo.write_bytes(heic)
    assert not is_video(photo.rename("photo.mp4"))


def test_ctrl_c_ends_the_count_of_a_camera(cli, dealt, plug_in):
    def interrupt():
        raise KeyboardInterrupt

    plug_in(dealt, interrupt)
    status, output, _errors = cli("--camera", "--together", "--json")
    assert (status, cards(output)) == (0, [(["3e", "7o"], True)])


def test_a_camera_that_is_missing_or_unplugged(cli, dealt, plug_in):
    plug_in(dealt[:12], lambda: (False, None))
    status, output, errors = cli("--camera", "--json")
    assert (status, cards(output), "camera 0 stopped" in errors) == (2, [(["7o"], True)], True)
    assert "camera 1 was not found" in cli("--camera", 1)[2]
    assert "not both" in cli("a.mp4", "--camera")[2]


def test_an_annotated_mp4_is_what_browsers_play(cli, film, dealt):
    assert cli(film, "--annotate", "drawn.mp4")[0] in (0, 1)
    with av.open("drawn.mp4") as drawn:
        (stream,) = drawn.streams
        assert (stream.codec.name, stream.pix_fmt, stream.frames) == ("h264", "yuv420p", len(dealt))
    content = (film.parent / "drawn.mp4").read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")


def test_an_annotated_video_replaces_only_its_own_kind(cli, film):
    theirs = film.parent / "theirs.mp4"
    theirs.write_bytes(film.read_bytes())
    status, _output, errors = cli(film, "--annotate", theirs)
    assert (status, "--force" in errors, theirs.read_bytes()) == (2, True, film.read_bytes())
    assert cli(film, "--annotate", theirs, "--force")[0] != 2
    assert cli(film, "--annotate", theirs)[0] != 2


@pytest.mark.parametrize("trouble", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
def test_an_annotated_video_that_is_cut_short_leaves_the_earlier_one(
    cli, film, monkeypatch, trouble
):
    cli(film, "--annotate", "drawn.mp4")
    before = {path: path.read_bytes() for path in film.parent.glob("*.mp4")}
    frames = iter(range(12))

    def draw(frame, *_scan, **_options):
        if next(frames, None) is None:
            raise trouble
        return frame

    monkeypatch.setattr(annotate, "annotate", draw)
    assert cli(film, "--annotate", "drawn.mp4")[0] not in (0, 1)
    assert {path: path.read_bytes() for path in film.parent.glob("*.mp4")} == before


def test_ctrl_c_keeps_the_recording_of_a_camera(cli, dealt, plug_in, tmp_path):
    def interrupt():
        raise KeyboardInterrupt

    plug_in(dealt, interrupt)
    cli("--camera", "--annotate", tmp_path / "seen.mp4")
    with av.open(str(tmp_path / "seen.mp4")) as seen:
        assert seen.streams.video[0].frames == len(dealt)


def test_a_film_that_lacks_frames_says_where(cli, dealt, tmp_path):
    path = saved(tmp_path / "a.mp4", [*dealt[:12], *[None] * 18, *dealt[12:]])
    status, output, errors = cli(path, "--together", "--json")
    assert (status, cards(output)) == (1, [(["3e", "7o"], False)])
    assert "frames are missing from 0.4 to 1.0 s" in errors
