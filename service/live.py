"""Pushing a stream of messages down a WebSocket for as long as someone listens."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from starlette.status import WS_1013_TRY_AGAIN_LATER
from starlette.websockets import WebSocket, WebSocketDisconnect

from handscan.matches.errors import StoreError


async def push(websocket: WebSocket, messages: AsyncGenerator[str, None]) -> None:
    """Send `messages` on an accepted socket until they end or the client leaves.

    The text ``ping`` is answered with ``pong``: a page has no other way to notice a dead line.
    """

    async def send() -> None:
        with suppress(WebSocketDisconnect):
            try:
                async with aclosing(messages):
                    async for message in messages:
                        await websocket.send_text(message)
            except StoreError:
                await websocket.close(WS_1013_TRY_AGAIN_LATER)
            else:
                await websocket.close()

    async with asyncio.TaskGroup() as tasks:
        sending = tasks.create_task(send())
        while (heard := await websocket.receive())["type"] != "websocket.disconnect":
            if heard.get("text") == "ping":
                with suppress(WebSocketDisconnect, RuntimeError):  # it has just been closed
                    await websocket.send_text("pong")
        sending.cancel()
