"""The service, over loopback"""

from __future__ import annotations

import json
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from itertools import cycle

import cv2
import httpx
import psutil

from benchmark.frame import Figure, Run
from benchmark.sections._server import Server
from handscan.api.cores import usual_workers
from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Family
from handscan.scoring.registry import find_rules
from handscan.synth.scenes import make_scene
from handscan.vision.load.photo import encode_image

SCORE_CLIENTS = 8
UPLOADERS = 32

_ECHO = """
import socket, sys, fastapi, uvicorn
app = fastapi.FastAPI()
@app.post("/v1/score")
async def echo(request: fastapi.Request):
    return fastapi.responses.JSONResponse(await request.json())
listener = socket.socket(fileno=int(sys.argv[1]))
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
"""


def measure(run: Run) -> Iterator[Figure]:
    seconds = run.count(5, quick=2)
    with _echo_server() as (port, process):
        bare_rate, bare_cost = _score_rate(port, process, seconds)
    with Server(home=run.scratch) as server:
        process = psutil.Process(server.process.pid)
        rate, cost = _score_rate(server.port, process, seconds)
        bare = "bare FastAPI echo"
        yield Figure("/v1/score, Truco hands", rate, "/s", bare_rate, bare, at_least=1000)
        yield Figure("The server's CPU time for each", cost, "ms", bare_cost, bare)
        yield from _uploads(run, server.port, process)


def _score_rate(port: int, process: psutil.Process, seconds: int) -> tuple[float, float]:
    """Requests a second from clients that keep their connections, and CPU milliseconds for each."""
    deck = [str(card) for card in find_rules("truco")[1].deck()]
    hands = [f"{a} {b} {c}" for a in deck[:14] for b in deck[14:27] for c in deck[27:]]
    lines = [
        json.dumps({"game": "truco", "question": "value", "input": {"hand": hand}}).encode()
        for hand in hands
    ]

    def ask(client: int, until: float) -> int:
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            for count, line in enumerate(cycle(lines[client::SCORE_CLIENTS]), 1):
                if (status := _post(connection, "/v1/score", line, "application/json")[0]) != 200:
                    raise RuntimeError(f"/v1/score answered {status}")
                if time.perf_counter() >= until:
                    return count
        raise AssertionError("a cycle does not end")

    ask(0, 0)  # the server is up once it has answered
    start, used = time.perf_counter(), sum(process.cpu_times()[:2])
    with ThreadPoolExecutor(SCORE_CLIENTS) as pool:
        count = sum(pool.map(ask, range(SCORE_CLIENTS), [start + seconds] * SCORE_CLIENTS))
    elapsed = time.perf_counter() - start
    return count / elapsed, 1000 * (sum(process.cpu_times()[:2]) - used) / count


def _uploads(run: Run, port: int, process: psutil.Process) -> Iterator[Figure]:
    seconds = run.count(30, quick=6)
    scene = make_scene(builtin_deck(Family.SPANISH), 1, size=(2000, 1500)).image
    photo = encode_image(cv2.resize(scene, (4000, 3000), interpolation=cv2.INTER_CUBIC), ".jpg")
    form = httpx.Request("POST", "/", files={"image": ("photo.jpg", photo)})
    body, kind = form.read(), form.headers["content-type"]

    def upload(until: float, patient: bool) -> Counter[int]:
        statuses: Counter[int] = Counter()
        while not statuses or time.perf_counter() < until:
            with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
                status, pause = _post(connection, "/v1/scan", body, kind)
            statuses[status] += 1
            time.sleep(max(0, min(pause * patient, until - time.perf_counter())))
        return statuses

    def load(
        clients: int, seconds: float, patient: bool
    ) -> tuple[Counter[int], float, float, float]:
        """The statuses, scans a second, peak megabytes, and the slowest health check in ms."""
        start, peak, slowest = time.perf_counter(), 0.0, 0.0
        with ThreadPoolExecutor(clients) as pool:
            uploads = [pool.submit(upload, start + seconds, patient) for _ in range(clients)]
            while not all(future.done() for future in uploads):
                peak, slowest = max(peak, _megabytes(process)), max(slowest, _health_ms(port))
                time.sleep(0.05)
        statuses = sum((future.result() for future in uploads), Counter[int]())
        return statuses, statuses[200] / (time.perf_counter() - start), peak, slowest

    folder_rate = _folder_rate(run, photo)
    load(2 * usual_workers(), 2, False)  # starts the scanning processes
    one, alone = load(1, seconds / 8, True), "one client"
    title = f"{UPLOADERS} clients sending 12-megapixel photos ({len(photo) / 1e6:.1f} MB)"
    rate, scanning = load(UPLOADERS, seconds, True)[1], "a folder scan"
    name = f"{title} for {seconds} s, honouring `Retry-After`: scanned"
    yield Figure(name, rate, "/s", folder_rate, scanning, at_least=0.7 * folder_rate)
    statuses, rate, peak, slowest = load(UPLOADERS, seconds, False)
    others = statuses.total() - statuses[200] - statuses[503]
    yield Figure("The same, never pausing: scanned", rate, "/s", one[1], alone)
    yield Figure("Answered 503", statuses[503], "uploads", one[0][503], alone)
    failed = one[0].total() - one[0][200] - one[0][503]
    yield Figure("Answered neither 200 nor 503", others, "uploads", failed, alone, at_most=0)
    yield Figure("Peak memory of all its processes", peak, "MB", one[2], alone, at_most=1000)
    yield Figure("Slowest /healthz meanwhile", slowest, "ms", one[3], alone, at_most=200)


def _folder_rate(run: Run, photo: bytes) -> float:
    """Photos a second of ``handscan FOLDER``, from its first line on: the server too is warm."""
    folder, count = run.scratch / "photos", run.count(400, quick=40)
    folder.mkdir()
    (run.scratch / "photo.jpg").write_bytes(photo)
    for number in range(count):
        (folder / f"{number}.jpg").symlink_to(run.scratch / "photo.jpg")
    command = [sys.executable, "-m", "handscan", str(folder), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        times = [time.perf_counter() for line in process.stdout if json.loads(line).get("cards")]
    if len(times) != count:
        raise RuntimeError(f"a folder of {count} photos gave {len(times)} scans")
    return (count - 1) / (times[-1] - times[0])


def _post(connection: HTTPConnection, path: str, body: bytes, kind: str) -> tuple[int, float]:
    """The status, 0 for a connection that broke; and the seconds that it asks to wait."""
    try:
        connection.request("POST", path, body, {"Content-Type": kind})
        reply = connection.getresponse()
        reply.read()
    except (OSError, HTTPException):
        return 0, 0
    return reply.status, float(reply.getheader("Retry-After", "0"))


def _health_ms(port: int) -> float:
    start = time.perf_counter()
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", "/healthz")
        if (status := connection.getresponse().status) != 200:
            raise RuntimeError(f"/healthz answered {status}")
    return 1000 * (time.perf_counter() - start)


def _megabytes(server: psutil.Process) -> float:
    total = 0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


@contextmanager
def _echo_server() -> Iterator[tuple[int, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        command = [sys.executable, "-c", _ECHO, str(listener.fileno())]
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as process:
            try:
                yield listener.getsockname()[1], psutil.Process(process.pid)
            finally:
                process.kill()
