"""Uploads: their results, their limits and their queue."""

import asyncio
import json
import os
import socket
from contextlib import ExitStack, closing, suppress
from functools import partial
from http.client import HTTPResponse

import psutil
import pytest

from handscan.cli import run
from handscan.service.safety import bodies
from handscan.service.scans import queue as scan_queue
from tests.service.photos import photo_of, png_header

pytestmark = pytest.mark.slow

FORM = {"Content-Type": "multipart/form-data; boundary=cut"}
FORM_START = b'--cut\r\nContent-Disposition: form-data; name="image"; filename="a"\r\n\r\n'


@pytest.fixture
def http(server):
    with server.client() as client:
        yield client


def begin_upload(server, length, start=b""):
    """A connection that has announced `length` bytes of a form, and sent only its start."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    head = f"POST /v1/scan HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n"
    head += f"Content-Type: {FORM['Content-Type']}\r\n\r\n"
    connection.sendall(head.encode() + FORM_START + start)
    return connection


def reply_on(connection):
    with closing(connection), HTTPResponse(connection) as reply:
        reply.begin()
        return reply.status, json.loads(reply.read())


def test_a_scan_returns_the_json_of_the_command(http, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mão.jpg").write_bytes(photo := photo_of("7e 6e 1o"))
    run(["mão.jpg", "--json"])
    found = http.post("/v1/scan", files={"image": ("mão.jpg", photo)}).json()
    assert found == json.loads(capsys.readouterr().out)
    assert found["value"]["envido"] == 33


def test_flags_are_fields_or_query_parameters_and_cards_may_be_photos(http):
    image = {"image": photo_of("7e 6e 1o")}
    found = http.post("/v1/scan?rules=uruguayo", files=image, data={"muestra": "3o"}).json()
    assert (found["rules"], found["value"]["envido"]) == ("uruguayo", 33)
    found = http.post(
        "/v1/scan?game=escoba", files={**image, "table": photo_of("2c 4b 12o")}
    ).json()
    assert [sorted(capture["take"]) for capture in found["value"]["captures"]] == [["12o", "4b"]]
    piles = {
        "game": "escoba",
        "pile": ["7o", "2c 3c 10b 4b 5b 6b"],
        "sweeps": "0,0,2",
        "sevens": "true",
    }
    assert http.post("/v1/scan", files=image, data=piles).json()["value"]["points"] == [0, 1, 3]


def test_several_photos_are_scanned_together_only_if_that_is_asked_for(http):
    photos = [("image", photo_of(cards)) for cards in ("1o 3o", "1c 12e")]
    assert "twice" in http.post("/v1/scan?game=brisca", files=photos).json()["detail"]
    found = http.post("/v1/scan?game=brisca&together=true", files=photos).json()
    assert sorted(card["card"] for card in found["cards"]) == ["12e", "1c", "1o", "3o"]


def test_cards_are_named_with_their_groups_and_not_scored(http):
    found = http.post("/v1/scan?game=none", files={"image": photo_of("7e 6e 1o")}).json()
    assert (found["sure"], found["value"], found["problem"]) == (True, None, None)
    assert sorted(index for group in found["groups"] for index in group) == [0, 1, 2]


def test_a_deck_is_a_name_and_never_a_folder(http, tmp_path):
    image = {"image": photo_of("7e 6e 1o")}
    assert http.post("/v1/scan?deck=spanish", files=image).json()["value"]["envido"] == 33
    assert http.post("/v1/scan", files=image, data={"deck": str(tmp_path)}).status_code == 422


@pytest.mark.parametrize(
    ("files", "data", "status", "detail"),
    [
        ({"image": b"Dear Ana"}, {}, 415, "not an image"),
        ({"image": b""}, {}, 422, "empty"),
        ({"image": png_header(10, 10)}, {}, 422, "cut off or damaged"),
        ({"image": png_header(9000, 9000)}, {}, 413, "megapixels"),
        ({"table": b"x"}, {}, 422, "field 'image'"),
        (None, {"image": "x"}, 415, "multipart form"),
        ({"image": b"x"}, {"game": "poker"}, 422, "no game 'poker'"),
        ({"image": b"x"}, {"mustra": "3o"}, 422, "'mustra'"),
        ({"image": b"x"}, {"game": ["truco", "pife"]}, 422, "twice"),
        ({"image": b"x"}, {"pile": ["7o"] * 40}, 413, "at most 32 fields"),
    ],
)
def test_a_bad_upload_is_named(http, files, data, status, detail):
    reply = http.post("/v1/scan", files=files, data=data)
    assert reply.status_code == status
    assert detail in reply.json()["detail"]


def test_a_form_that_is_cut_off_is_refused(http):
    assert http.post("/v1/scan", content=FORM_START + b"x", headers=FORM).status_code == 400


def test_no_field_names_a_file_of_the_server(http, tmp_path):
    (tmp_path / "7e.jpg").write_bytes(photo := photo_of("7e 6e 1o"))
    for data in ({"deck": str(tmp_path)}, {"game": "escoba", "table": str(tmp_path / "7e.jpg")}):
        assert http.post("/v1/scan", files={"image": photo}, data=data).status_code == 422


@pytest.mark.parametrize(
    ("length", "start", "detail"),
    [
        (101_000_000, b"", "100 MB"),
        (50_000_000, png_header(9000, 9000) + bytes(5000), "megapixels"),
    ],
    ids=["bytes", "pixels"],
)
def test_an_upload_past_the_limits_is_refused_before_it_is_sent(server, length, start, detail):
    status, problem = reply_on(begin_upload(server, length, start))
    assert status == 413
    assert detail in problem["detail"]


def test_an_upload_of_unstated_length_is_refused_at_the_limit(http):
    chunks = iter([FORM_START, *[bytes(10**6)] * 101])
    assert http.post("/v1/scan", content=chunks, headers=FORM).status_code == 413


def test_a_full_queue_answers_503_and_recovers(start_server):
    server = start_server()
    with server.client() as http:
        with ExitStack() as waiting:
            for _ in range(scan_queue.PLACES):
                waiting.enter_context(begin_upload(server, 10_000))
            assert http.get("/healthz").json() == {"status": "ok"}
            # Far more than a socket holds: the answer must survive the unread body.
            reply = http.post("/v1/scan", files={"image": bytes(20_000_000)})
            assert (reply.status_code, reply.json()["error"]) == (503, "busy")
            assert int(reply.headers["Retry-After"]) > 0
        http.get("/healthz")
        assert http.post("/v1/scan", files={"image": b"text"}).status_code == 415


def test_scans_run_side_by_side_and_a_crash_costs_only_its_own():
    async def there():
        return False

    async def work():
        with closing(scan_queue.ScanQueue(2)) as queue:
            both = await asyncio.gather(*(queue.run(os.getpid, there) for _ in range(2)))
            jobs = queue.run(partial(os._exit, 1), there), queue.run(os.getpid, there)
            return both, await asyncio.gather(*jobs, return_exceptions=True)

    processes, (crashed, answered) = asyncio.run(work())
    assert len(set(processes)) == 2
    assert (isinstance(crashed, scan_queue.ProblemError), answered in processes) == (True, True)


def test_the_queue_bounds_its_bytes_too():
    queue = scan_queue.ScanQueue()
    with queue.place() as first:
        first(scan_queue.BYTES - 1)
        with pytest.raises(scan_queue.ProblemError, match="503"), queue.place() as second:
            second(2)
    with queue.place() as third:
        third(scan_queue.BYTES)


def test_an_upload_that_stalls_gives_up_its_place(client, monkeypatch):
    monkeypatch.setattr(bodies, "BODY_SECONDS", 0.05)
    headers = [(b"host", b"localhost"), (b"content-length", b"9")]
    headers.append((b"content-type", FORM["Content-Type"].encode()))
    scope = {"type": "http", "method": "POST", "path": "/v1/scan", "query_string": b""}
    sent = []

    async def receive():
        while not sent:
            await asyncio.sleep(0.01)
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    asyncio.run(client.app({**scope, "headers": headers}, receive, send))
    assert sent[0]["status"] == 408


def test_the_scanning_process_is_replaced_stores_nothing_and_ends_with_the_server(
    start_server, handscan_home
):
    server, photo = start_server(), photo_of("7e 6e 1o")

    def scanner():
        children = psutil.Process(server.process.pid).children()
        return next(child for child in children if "spawn_main" in " ".join(child.cmdline()))

    with server.client() as http:
        assert http.post("/v1/scan", files={"image": b"text"}).status_code == 415
        scanner().kill()
        statuses = [http.post("/v1/scan", files={"image": photo}).status_code for _ in range(2)]
    assert statuses in ([200, 200], [503, 200])
    worker, patience = scanner(), iter(range(1, 600))
    server.kill()
    with suppress(psutil.NoSuchProcess):
        while worker.status() != psutil.STATUS_ZOMBIE:
            with suppress(psutil.TimeoutExpired):
                worker.wait(0.1)
            assert next(patience, None), "the scanning process outlived the server"
    kept = [path for path in handscan_home.rglob("*") if path.is_file()]
    assert not [path for path in kept if photo[1000:1100] in path.read_bytes()]
