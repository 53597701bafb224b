"""Runs handscan as its users do, whichever version it is: by its entry point, and over HTTP."""

import contextlib
import io
import shlex
import sqlite3
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import httpx

from handscan.cli import main

STORED = Path(__file__).with_name("stored")
SEAT = {"Seat-Secret": "a-secret-of-the-first-seat"}
SYNTH = "synth -n 1 -o set --seed 3 --size 240x200 --cards 1 --layout flat"
SPLIT = "synth -n 2 -o split --seed 4 --size 240x200 --cards 2 --layout stack --val 0.5"
FILM = "synth -n 1 -o films --seed 5 --size 240x200 --cards 2 --film heap --pace 0.1"


def call(line):
    """The exit status and the output of a command line."""
    with (
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()),
        patch.object(sys, "argv", ["handscan", *shlex.split(line)]),
    ):
        try:
            main()
        except SystemExit as end:
            return end.code, out.getvalue()


@contextlib.contextmanager
def serving(*arguments):
    """A client for the address that a serving command prints."""
    command = [sys.executable, "-m", "handscan", *arguments, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert address, f"{arguments} did not start"
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def restore_matches(release, home):
    """Puts the release's database in a data folder. Returns each match's kind by its id."""
    for stale in home.glob("matches.db*"):
        stale.unlink()
    with contextlib.closing(sqlite3.connect(home / "matches.db")) as database:
        database.executescript((STORED / release / "matches.sql").read_text(encoding="utf-8"))
        return dict(database.execute("SELECT id, kind FROM matches"))
