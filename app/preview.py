"""A plain host on localhost, where a browser allows an app without HTTPS."""

from __future__ import annotations

import errno
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from handscan.app.runtimes import BuildError
from handscan.present.language import Catalogue

_ = Catalogue("app")


class Files(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012 - Windows' registry may say otherwise

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_arguments: object) -> None:
        pass


class _Host(ThreadingHTTPServer):
    request_queue_size = 64


def host(folder: Path, port: int) -> ThreadingHTTPServer:
    """Listening, on a free port if `port` is 0. It answers once it is told to `serve_forever`."""
    try:
        return _Host(("127.0.0.1", port), partial(Files, directory=str(folder)))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BuildError(_("port {port} is taken; choose another --port", port=port)) from error
        message = _("cannot listen on port {port}: {reason}", port=port, reason=error.strerror)
        raise BuildError(message) from error
