"""Listening on a port and running the app there."""

from __future__ import annotations

import errno
import os
import socket
from collections.abc import Callable, Iterable
from dataclasses import replace

import uvicorn

from handscan.matches.errors import StoreError
from handscan.matches.store import Store
from handscan.present.language import Catalogue, translate
from handscan.service.app import create_app
from handscan.service.safety.access import Access, StartError
from handscan.service.safety.bodies import MAX_JSON_BYTES

_ = Catalogue("service")


def serve(
    port: int,
    database: str | None,
    *,
    lan: bool,
    hosts: Iterable[str],
    announce: Callable[[list[str]], None],
    workers: int | None = None,
) -> None:
    """Serve until interrupted. `announce` gets the links, best first, once they can be opened."""
    access = Access.for_lan() if lan else Access()
    access = replace(access, hosts=access.hosts | {host.lower() for host in hosts})
    with _listen("0.0.0.0" if lan else "127.0.0.1", port) as listener, _open(database) as store:
        config = uvicorn.Config(
            create_app(store, access, workers),
            log_level="warning",
            access_log=False,  # addresses hold secrets
            server_header=False,
            ws_max_size=MAX_JSON_BYTES,
            timeout_graceful_shutdown=3,
        )
        port = listener.getsockname()[1]
        announce([access.link(host, port) for host in access.addresses or ["127.0.0.1"]])
        uvicorn.Server(config).run([listener])


def _listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port), backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartError(_("port {port} is taken; choose another --port", port=port)) from error
        reason = os.strerror(error.errno or 0)
        message = _("cannot listen on port {port}: {reason}", port=port, reason=reason)
        raise StartError(message) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _open(database: str | None) -> Store:
    try:
        return Store(database)
    except StoreError as error:
        raise StartError(translate(error.message)) from error
