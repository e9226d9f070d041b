"""Telling open screens that a campaign has changed, whether by this server or from a terminal."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress

from tenfoot.campaign import Campaign
from tenfoot.errors import TenfootError
from tenfoot.web.library import Library
from tenfoot.web.phones import Phones

_POLL = 0.25


class Watch:
    """One look at the campaign for however many screens are listening."""

    def __init__(self, library: Library, name: str) -> None:
        self._library = library
        self._name = name
        self._version = ""
        self._changed = asyncio.Condition()
        self._poked = asyncio.Event()
        self._listeners = 0
        self._nudges = 0
        self._task: asyncio.Task[None] | None = None
        self._closed = False
        self.phones = Phones(library, name)

    def poke(self) -> None:
        self._poked.set()

    async def nudge(self) -> None:
        """Have every listener look again, though the campaign is as it was."""
        async with self._changed:
            self._nudges += 1
            self._changed.notify_all()

    async def close(self) -> None:
        async with self._changed:
            self._closed = True
            self._changed.notify_all()

    async def versions(self) -> AsyncGenerator[str]:
        self._listeners += 1
        if self._task is None or self._task.done():
            self._version, self._task = "", asyncio.create_task(self._keep_looking())
        try:
            seen = "", self._nudges
            while True:
                async with self._changed:
                    while ((self._version, self._nudges) == seen or not self._version) and not self._closed:
                        await self._changed.wait()
                if self._closed:
                    return
                seen = self._version, self._nudges
                yield self._version
        finally:
            self._listeners -= 1

    async def _keep_looking(self) -> None:
        with suppress(TenfootError), self._library.open(self._name) as campaign:
            while self._listeners:
                self._poked.clear()
                version = await asyncio.to_thread(version_of, campaign)
                async with self._changed:
                    self._version = version
                    self._changed.notify_all()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._poked.wait(), _POLL)


def version_of(campaign: Campaign) -> str:
    """Differs whenever the referee's screen would."""
    fault = campaign.check_house_rules()
    return f"{campaign.store.revision}.{len(fault)}"


class Watches(dict[str, Watch]):
    def __init__(self, library: Library) -> None:
        self._library = library

    def __missing__(self, name: str) -> Watch:
        return self.setdefault(name, Watch(self._library, name))
