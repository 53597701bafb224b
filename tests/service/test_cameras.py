"""What a live camera's frames are answered."""

import secrets
from dataclasses import replace

import pytest

from handscan.api.requests.cameras import MOST_CAMERAS
from handscan.api.requests.routes import ROUTES
from handscan.vision.load.photo import load_photo
from tests.films import Table, heap

(WATCH,) = (route for route in ROUTES if route.path == "/page/watch")


def watch(frame, **query):
    photo = None if frame is None else load_photo(frame)
    return WATCH.answer(replace(WATCH.request(query.items(), None), photo=photo))


def replies(frames, pause=0.0, **about):
    """Each frame is sent twice, as by a phone that missed the reply."""
    about["camera"] = secrets.token_hex(8)
    for number, frame in enumerate([*frames, None]):
        time = number / 30 + pause * (number > len(frames) - 3)
        reply = watch(frame, number=number, time=time, **about)
        assert watch(frame, number=number, time=time, **about) == reply
        yield reply


def counted(frames, pause=0.0):
    *_others, last = replies(frames, pause, pile=True)
    return [found["card"] for found in last["reading"]["cards"]], last["reading"]["sure"]


@pytest.mark.slow
def test_a_pile_is_sure_only_if_no_card_can_have_passed_unseen():
    frames = heap("7o 1e").frames
    assert counted(frames) == (["7o", "1e"], True)
    assert counted(frames, pause=1) == (["7o", "1e"], False)


@pytest.mark.slow
def test_a_camera_that_is_forgotten_does_not_silently_begin_again():
    frame = Table().wait(1).frames[0][:64, :64]
    for name in range(MOST_CAMERAS + 1):
        watch(frame, camera=str(name), number=0, time=0)
    assert "lost" not in watch(frame, camera="1", number=1, time=1)
    assert watch(frame, camera="0", number=1, time=1) == {"lost": True}


@pytest.mark.slow
def test_events_are_told_once_each_and_so_are_lost_frames():
    told = replies(heap("7o 1e").frames, pause=1, events=True, game="brisca")
    events = [(event["event"], event["card"]) for reply in told for event in reply["events"]]
    assert events == [("laid", "7o"), ("laid", "1e"), ("lost", None)]
