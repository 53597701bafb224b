"""What a live camera's frames are answered."""

from handscan.service.photo_answers import MOST_CAMERAS, Cameras
from tests.films import Table, heap


def counted(frames, pause=0.0):
    cameras, about = Cameras(), {"camera": "one", "pile": True}
    for number, frame in enumerate([*frames, None]):
        time = number / 30 + pause * (number > len(frames) - 3)
        reply = cameras.watch(frame, number=number, time=time, **about)
        assert cameras.watch(frame, number=number, time=time, **about) == reply
    return [it["card"] for it in reply["reading"]["cards"]], reply["reading"]["sure"]


def test_a_pile_is_sure_only_if_no_card_can_have_passed_unseen():
    frames = heap("7o 1e").frames
    assert counted(frames) == (["7o", "1e"], True)
    assert counted(frames, pause=1) == (["7o", "1e"], False)


def test_a_camera_that_is_forgotten_does_not_silently_begin_again():
    cameras, frame = Cameras(), Table().wait(1).frames[0][:64, :64]
    for name in range(MOST_CAMERAS + 1):
        cameras.watch(frame, camera=str(name), number=0, time=0)
    assert cameras.watch(frame, camera="0", number=1, time=1) == {"lost": True}
    assert "lost" not in cameras.watch(frame, camera="1", number=1, time=1)
