"""Drawing phones and the shared display: once for each change, however many are looking.

The journal, party and places are drawn once for all. A player's sheets are drawn again only if they can have changed.
"""

import asyncio
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from threading import Lock

import msgspec
from markupsafe import Markup

from tenfoot.campaign.keepsakes import Keepsakes
from tenfoot.campaign.outlook import Outlook, business, character, situation
from tenfoot.campaign.permits import own_characters
from tenfoot.engine.party import Player
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError
from tenfoot.printing.partymap import party_map_svg
from tenfoot.web.library import Library
from tenfoot.web.links import DISPLAY, PhoneLink
from tenfoot.web.markup import Place, render


class Phones:
    def __init__(self, library: Library, name: str) -> None:
        self._library = library
        self._name = name
        self._lock = Lock()
        self._revision = -1
        self._draw: Callable[[PhoneLink], str] | None = None
        self._sheets: Keepsakes[Markup] = Keepsakes()
        self._events: dict[PhoneLink, tuple[int, asyncio.Future[bytes]]] = {}

    def screen(self, link: PhoneLink, revision: int | None = None) -> str:
        """As of that revision or later; or else as of now."""
        with self._lock:
            if self._draw is None or revision is None or revision > self._revision:
                with self._library.open(self._name) as campaign:
                    campaign.check_house_rules()
                    if (now := campaign.store.revision) != self._revision or self._draw is None:
                        self._revision, self._draw = now, self._drawer(Outlook(campaign))
            return self._draw(link)

    async def event(self, link: PhoneLink, revision: int) -> bytes:
        """The screen as a server-sent event, made once for all who hold this link."""

        def encoded() -> bytes:
            return b"event: screen\ndata: %s\n\n" % msgspec.json.encode(self.screen(link, revision))

        if link not in self._events or self._events[link][0] != revision:
            self._events[link] = revision, asyncio.ensure_future(asyncio.to_thread(encoded))
        return await asyncio.shield(self._events[link][1])

    def _drawer(self, outlook: Outlook) -> Callable[[PhoneLink], str]:
        place, table = Place(self._name, outlook.veil.rulebook), outlook.veil.table()
        maps = [
            Markup(party_map_svg(group.map, f"known{at}")) for at, group in enumerate(outlook.state.groups) if group.map
        ]
        shared = Markup(render("phone/shared.html", outlook=outlook, calendar=outlook.calendar, place=place, maps=maps))

        def sheets(player: Player, table: AnyTable) -> Markup:
            panels = business(table, player)
            panels += [panel for who in own_characters(table, player) for panel in character(table, player, who)]
            return Markup(render("phone/sheets.html", place=place, panels=panels))

        @cache
        def draw(link: PhoneLink) -> str:
            if link.player == DISPLAY:
                return _framed(link, "", render("phone/display.html", name=outlook.state.name, shared=shared))
            if (player := outlook.players.get(link.player)) is None:
                raise TenfootError("This link is for nobody at the table now. Ask the referee for another.")
            own = self._sheets.get(outlook.veil, player.id, partial(sheets, player))
            body = render(
                "phone/player.html",
                outlook=outlook,
                player=player,
                place=place,
                sheets=own,
                shared=shared,
                root=link.root,
            )
            return _framed(link, situation(table, player), body)

        return draw


def _framed(link: PhoneLink, seen: str, body: str) -> str:
    """Its version is a digest of what it shows, and so counts nothing else."""
    kind = "display" if link.player == DISPLAY else "phone"
    frame = Markup('<div id="{}" data-root="{}" data-seen="{}" data-version="{}">')
    return f"{frame.format(kind, link.root, seen, sha256(body.encode()).hexdigest()[:16])}{body}</div>"
