"""A real ``handscan serve`` process, for the benchmark and the tests."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import httpx


class Server:
    """``link`` is the address that it printed; ``url`` reaches it over loopback."""

    def __init__(self, *arguments: str, port: int = 0, home: Path | None = None) -> None:
        self._arguments = arguments
        self._environment = os.environ | ({"HANDSCAN_HOME": str(home)} if home else {})
        self.port = port
        self.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.stop()

    def start(self) -> None:
        """Start, on the same port as before, and wait until it answers."""
        command = [sys.executable, "-m", "handscan", "serve", "--port", str(self.port)]
        self.process = subprocess.Popen(
            [*command, *self._arguments],
            stdout=subprocess.PIPE,
            env=self._environment,
            encoding="utf-8",
        )
        assert self.process.stdout is not None
        self.output = self.process.stdout
        self.link = self.output.readline().strip()
        if not self.link:
            raise RuntimeError(f"the server did not start: status {self.process.wait()}")
        self.port = urlsplit(self.link).port or 80
        self.url = f"http://127.0.0.1:{self.port}"
        try:
            with self.client() as client:
                client.get("/healthz").raise_for_status()
        except BaseException:
            self.kill()
            raise

    def client(self, timeout: float = 120) -> httpx.Client:
        return httpx.Client(base_url=self.url, timeout=timeout, trust_env=False)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self.output.close()

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(60)
        finally:
            self.kill()

    def restart(self) -> None:
        self.stop()
        self.start()
