"""``handscan play --join``, as separate processes against a real server."""

import json
import os
import select
import socket
import socketserver
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress

import pytest

from handscan.cli import run
from handscan.matches.played import load_game
from handscan.matches.store import Store
from handscan.terminal.errors import Failure
from handscan.terminal.table.link import Link
from handscan.terminal.table.seats import Keyring
from tests.service.tabling import SECRETS, Player, seeded_table

PROMPT = "q to quit"


class Relay(socketserver.ThreadingTCPServer):
    """Stands between a client and the server, like a Wi-Fi that can `drop`."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.target, self.open = port, set()
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, near, _address):
        self.open.add(near)
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.target)) as far:
            while data := (source := select.select([near, far], [], [])[0][0]).recv(65536):
                (far if source is near else near).sendall(data)
        self.open.discard(near)

    def drop(self):
        assert self.open
        for near in list(self.open):
            with suppress(OSError):
                near.shutdown(socket.SHUT_RDWR)

    def __exit__(self, *_exception):
        self.shutdown()
        self.server_close()


class Terminal:
    """A client process, with all that it has printed so far."""

    def __init__(self, *arguments):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "handscan", "play", "--join", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        )
        self.printed, self.answered = b"", 0

    @property
    def output(self):
        return self.printed.decode(errors="replace")

    def read(self):
        assert select.select([self.process.stdout], [], [], 120)[0], self.output
        chunk = os.read(self.process.stdout.fileno(), 65536)
        self.printed += chunk
        return chunk

    def wait_for(self, text, times=1):
        while self.output.count(text) < times:
            assert self.read(), self.output

    def answer(self, line):
        self.answered += 1
        self.wait_for(PROMPT, self.answered)
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()

    def finish(self):
        while self.read():
            pass
        return self.process.wait()


@pytest.fixture
def join():
    with ExitStack() as running:

        def start(*arguments):
            terminal = Terminal(*arguments)
            running.enter_context(terminal.process)
            running.callback(terminal.process.kill)
            terminal.wait_for("You are seated")
            return terminal

        yield start


def match_at(store, table, step):
    """The stored match, once it has `step` moves."""
    for _ in range(2400):
        if len((match := load_game(store, table, kind="table").match).moves) >= step:
            return match
        threading.Event().wait(0.05)
    pytest.fail(f"move {step} was never made")


@pytest.mark.parametrize(("game", "options"), [("escova", {"target": 5}), ("red7", {})])
def test_two_processes_finish_a_match_across_a_drop_and_a_restart(
    start_server, join, game, options
):
    server = start_server()
    with Store() as store, Relay(server.port) as relay:
        table = seeded_table(store, 2, game, **options)
        north = join(f"{server.url}/table/{table}", "--name", "North")
        south = join(f"{relay.url}/table/{table}", "--name", "South")
        step = 0
        while (match := match_at(store, table, step)).turn is not None:
            mover = (north, south)[match.turn]
            mover.wait_for(PROMPT, mover.answered + 1)
            if step == 1:
                relay.drop()
            if step == 3:
                server.kill()
            mover.answer(1)
            if step == 3:  # the move is typed while no server listens
                mover.wait_for("the connection is lost")
                server.start()
            step += 1
        assert (north.finish(), south.finish()) == (0, 0)
    assert step == len(match.moves) >= 4
    for terminal in north, south:
        assert f"{['North', 'South'][match.winners[0]]} wins." in terminal.output
        assert "the connection is lost" in terminal.output


def test_a_player_who_quits_or_is_killed_comes_back_to_the_same_seat(start_server, join):
    server = start_server()
    with Store() as store:
        link = f"{server.url}/table/{seeded_table(store, 2, 'escova')}"
    first, second = join(link), join(link)
    assert "seated as Player 2" in second.output
    first.answer("q")
    assert first.finish() == 0
    own_link = first.output.split()[-1].strip("'")
    again = join(link)
    assert "seated as Player 1" in again.output
    for terminal in again, second:
        terminal.process.kill()
        terminal.process.wait()
    assert "seated as Player 2" in join(link, "--name", "player 2").output
    assert "seated as Player 1" in join(own_link).output


def test_the_key_in_a_link_is_passed_on(start_server, join, monkeypatch, capsys):
    monkeypatch.setenv("HANDSCAN_SECRET", "k" * 20)
    server = start_server("--lan")
    with Store() as store:
        link = f"{server.url}/table/{seeded_table(store, 2, 'escova', bots=[1])}"
    assert run(["play", "--join", link]) == 2
    assert "the whole link" in capsys.readouterr().err
    join(f"{link}?key={'k' * 20}").wait_for(PROMPT)


def test_a_table_that_cannot_be_joined_says_why(server, capsys):
    with server.client() as client:
        table = client.post("/v1/tables", json={"game": "pife", "bots": 1}).json()["id"]
        Player(client, table).sit()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for link, reason in [
            (f"{server.url}/table/{table}", "every seat at this table is taken"),
            (f"{server.url}/table/{table}?seat={SECRETS[1]}", "is not at this table"),
            (f"{server.url}/table/{'x' * 22}", "no match has this address"),
            (f"http://127.0.0.1:{deaf.getsockname()[1]}/table/{table}", "cannot reach"),
        ]:
            assert run(["play", "--join", link]) == 2
            assert reason in capsys.readouterr().err


@pytest.mark.parametrize(
    "link",
    [
        "",
        "http://127.0.0.1:8000/",
        "http://127.0.0.1:8000/tally/abc",
        "ftp://127.0.0.1/table/abc",
        "http://127.0.0.1:99999/table/abc",
        "http://[::1/table/abc",
        "http:///table/abc",
        "http://127.0.0.1/table/../abc",
        "http://127.0.0.1/table/abc?key=a%0D%0Ab",
    ],
)
def test_what_is_no_tables_link_is_refused(link):
    with pytest.raises(Failure, match="not a table's link"):
        Link.parse(link)


def test_a_link_may_lack_its_scheme_and_carry_a_language():
    link = Link.parse(" 127.0.0.1:8000/table/abc/?lang=pt&key=0123456789abcdef\n")
    assert link == Link(False, "127.0.0.1:8000", "abc", "0123456789abcdef", None)


def test_a_kept_seat_of_format_1_opens_and_a_later_one_is_refused(handscan_home):
    folder = handscan_home / "seats" / "abc"
    folder.mkdir(parents=True)
    (folder / "1.json").write_text('{"version": 1, "secret": "0123456789abcdefghijklmn"}')
    assert Keyring("abc").idle_secrets() == ["0123456789abcdefghijklmn"]
    (folder / "1.json").write_text(json.dumps({"version": 2}))
    with pytest.raises(Failure, match="later handscan"):
        Keyring("abc").idle_secrets()
