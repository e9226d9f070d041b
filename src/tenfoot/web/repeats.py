"""Requests that come too often, or twice."""

import asyncio
import time
from collections import OrderedDict
from copy import deepcopy

from litestar.datastructures import Headers
from litestar.enums import ScopeType
from litestar.types import ASGIApp, Message, Receive, Scope, Send

BURST = 60
_A_SECOND = 5
_REMEMBERED = 500


class Allowances:
    """Each link may make a burst of requests, and then a few a second."""

    def __init__(self) -> None:
        self._left: dict[str, tuple[float, float]] = {}

    def spend(self, handle: str) -> bool:
        now = time.monotonic()
        left, then = self._left.get(handle, (BURST, now))
        left = min(left + (now - then) * _A_SECOND, BURST)
        self._left[handle] = left - (left >= 1), now
        return left >= 1


class Once:
    """A request that repeats an earlier one's `Idempotency-Key` and credentials gets its reply, and does nothing."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._replies: OrderedDict[tuple[str, ...], asyncio.Future[list[Message]]] = OrderedDict()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers.from_scope(scope)
        if scope["type"] != ScopeType.HTTP or scope["method"] != "POST" or "idempotency-key" not in headers:
            return await self._app(scope, receive, send)
        named = ("idempotency-key", "authorization", "cookie", "origin", "host")
        key = scope["path"], scope["query_string"].hex(), *(headers.get(name, "") for name in named)
        if key not in self._replies:
            self._replies[key] = asyncio.ensure_future(self._act(key, scope, receive))
        for message in await asyncio.shield(self._replies[key]):
            await send(deepcopy(message))
        return None

    async def _act(self, key: tuple[str, ...], scope: Scope, receive: Receive) -> list[Message]:
        """A refusal changed nothing, and is forgotten."""
        reply: list[Message] = []

        async def keep(message: Message) -> None:
            reply.append(message)

        try:
            await self._app(scope, receive, keep)
        finally:
            if not any(message["type"] == "http.response.start" and message["status"] < 400 for message in reply):
                self._replies.pop(key, None)
            elif len(self._replies) > _REMEMBERED:
                self._replies.popitem(last=False)
        return reply
