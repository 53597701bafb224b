"""The secrets of the seats taken from this computer, kept so that a player can come back."""

from __future__ import annotations

import json
import re
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from handscan.datasets.files import write_atomically
from handscan.datasets.home import data_home
from handscan.present.language import Catalogue
from handscan.terminal.errors import Failure

_ = Catalogue("tables")

FORMAT_VERSION = 1


class Keyring:
    """The seats of one table.

    A running client locks its seat's file, so that a second terminal takes a seat of its own.
    """

    def __init__(self, table_id: str) -> None:
        self._folder = data_home() / "seats" / table_id

    def idle_secrets(self) -> list[str]:
        """Those that no running client holds, oldest first."""
        idle = []
        for path in sorted(self._folder.glob("*.json"), key=lambda path: path.stat().st_mtime):
            with suppress(Timeout), _lock(path):
                idle.append(_read(path))
        return idle

    @contextmanager
    def holding(self, secret: str) -> Iterator[None]:
        """Keep a secret, before any server hears of it, and mark it as in use."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        kept = (path for path in self._folder.glob("*.json") if _read(path) == secret)
        path = next(kept, self._folder / f"{secrets.token_hex(4)}.json")
        with ExitStack() as held:
            with suppress(Timeout):  # one seat in two terminals is allowed
                held.enter_context(_lock(path, patience=1))
            if not path.exists():
                record = {"version": FORMAT_VERSION, "secret": secret}
                write_atomically(path, json.dumps(record).encode())
            yield


def _lock(path: Path, patience: float = 0) -> FileLock:
    return FileLock(path.with_suffix(".lock"), timeout=patience)


def _read(path: Path) -> str:
    with suppress(ValueError):
        match json.loads(path.read_bytes()):
            case {"version": 1, "secret": str(secret)} if re.fullmatch("[A-Za-z0-9_-]+", secret):
                return secret
    raise Failure(_("{path} is damaged, or was written by a later handscan", path=path))
