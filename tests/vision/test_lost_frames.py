"""A film that lacks frames is never sure, and a sound one is never called damaged."""

import av
import pytest

import handscan
from handscan.vision.load.video import VideoFile
from handscan.vision.video.clock import Clock
from tests.films import Table, handheld, saved


@pytest.fixture(scope="module")
def frames():
    return list(handheld(Table().wait(2).deal("7e").take().deal("3o").take().deal("2c").frames))


def gaps(frames):
    clock = Clock()
    found = [gap for number, frame in enumerate(frames) for gap in clock.tick(frame, number / 30)]
    return [(round(gap.since * 30), round(gap.time * 30)) for gap in found + clock.stop(whole=True)]


def test_the_clock_finds_each_kind_of_gap(frames):
    none, start, rest = [None] * 12, frames[:20], frames[32:]
    assert gaps(frames) == gaps([*start, None, None, *frames[22:], None]) == []
    assert gaps([*start, *none, *rest]) == [(19, 32)]
    assert gaps([*none, *start]) == [(0, 12)]
    assert gaps([*start, *none]) == [(19, 31)]
    assert gaps([*start, *[start[-1]] * 12, *rest]) == [(20, 32)]


def test_a_still_film_without_grain_has_no_gap():
    assert gaps(Table().deal("7e", rest=30).take(rest=30).put("3o").wait(30).frames) == []


def spoil_the_middle(path):
    with av.open(str(path)) as film:
        packets = list(film.demux())
        first, last = packets[21].pos, packets[33].pos
    content = path.read_bytes()
    path.write_bytes(content[: first + 30] + bytes(last - first - 30) + content[last:])
    return path


LACKING = {
    "None frames": lambda frames, _path: [*frames[:20], *[None] * 14, *frames[34:]],
    "a frozen picture": lambda frames, _path: [*frames[:20], *[frames[19]] * 14, *frames[34:]],
    "a gap": lambda frames, path: saved(path, [*frames[:20], *[None] * 14, *frames[34:]]),
    "a damaged middle": lambda frames, path: spoil_the_middle(saved(path, frames)),
}


@pytest.mark.slow
@pytest.mark.parametrize("way", LACKING)
def test_a_pile_that_lacks_frames_is_unsure(frames, tmp_path, way):
    (pile,) = handscan.watch(LACKING[way](frames, tmp_path / "a.mp4"), together=True)
    assert {"7e", "2c"} <= {str(found.card) for found in pile.cards}
    assert (pile.sure, pile.reading.confidence) == (False, 0)


@pytest.mark.slow
def test_a_camera_that_stalls_leaves_the_pile_unsure(frames):
    watcher = handscan.Watcher(together=True)
    for number, frame in enumerate(frames[:22]):
        watcher.push(frame, number / 30)
    assert watcher.latest.sure
    assert not watcher.push(frames[22], 1.5).sure


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options", "shown"),
    [("a.mp4", {"start": 18}, 12), ("a.mp4", {"sound": 4}, 30), ("a.mkv", {"sound": 4}, 30)],
    ids=["trimmed", "longer sound", "longer sound in Matroska"],
)
def test_a_sound_film_is_read_to_its_end(frames, tmp_path, name, options, shown):
    with VideoFile(saved(tmp_path / name, frames[:30], **options)) as video:
        times = [time for _frame, time in video]
    assert times == pytest.approx([number / 30 for number in range(shown)], abs=0.002)
