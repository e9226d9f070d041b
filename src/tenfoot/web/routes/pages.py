"""The referee's screen: its pages, forms, command bar and live updates."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from litestar import get, post
from litestar.datastructures import State
from litestar.params import FromPath, FromQuery, JSONBody
from litestar.response import ServerSentEvent
from msgspec import Struct

from tenfoot.errors import unknown
from tenfoot.game.panels import scene_panels
from tenfoot.web import bar
from tenfoot.web.forms import form_for
from tenfoot.web.library import Opened
from tenfoot.web.markup import Place
from tenfoot.web.routes import HTML, SCRIPT, THREADED
from tenfoot.web.routes.api import Proposal
from tenfoot.web.screen import by_action, framed
from tenfoot.web.stale_screens import Seen

_JOURNAL_PAGE = 300


class FormWanted(Proposal, frozen=True):
    ask: list[str] = []


class Command(Struct, frozen=True):
    line: str


@get("/c/{name:str}", **HTML)
def scene(name: FromPath[str], campaign: Opened) -> str:
    with campaign.looking() as table:
        return framed(name, campaign, table, "", scene_panels(table))


@get("/c/{name:str}/journal", **HTML)
def journal(
    name: FromPath[str], campaign: Opened, before: FromQuery[int | None] = None, of: FromQuery[str] = ""
) -> str:
    with campaign.looking() as table:
        before = before and min(abs(before), 2**62)
        logged = campaign.store.entries(public=False, before=before, most=_JOURNAL_PAGE + 1, search=of)
        earlier = logged[1].number if len(logged) > _JOURNAL_PAGE else None
        shown = {"actions": by_action(logged[-_JOURNAL_PAGE:]), "earlier": earlier, "before": before, "search": of}
        return framed(name, campaign, table, "journal", [], "journal.html", **shown)


@get("/c/{name:str}/{page:str}", **HTML)
def any_page(name: FromPath[str], page: FromPath[str], campaign: Opened, of: FromQuery[str] = "") -> str:
    with campaign.looking() as table:
        pages = table.rulebook.pages
        if page not in pages:
            raise unknown("page", page, pages)
        return framed(name, campaign, table, page, pages[page][1](table, of))


@post(f"{SCRIPT}/form", **HTML)
def form(name: FromPath[str], campaign: Opened, data: JSONBody[FormWanted]) -> str:
    with campaign.looking() as table:
        return form_for(Place(name, table.rulebook), table, table.rulebook.action(data.action), data.args, data.ask)


@post(f"{SCRIPT}/command", **THREADED)
def command(name: FromPath[str], campaign: Opened, data: JSONBody[Command], seen: Seen = None) -> bar.Reply:
    return bar.obey(name, campaign, data.line, seen)


@get(f"{SCRIPT}/suggest", **THREADED)
def suggest(name: FromPath[str], campaign: Opened, line: FromQuery[str] = "") -> list[bar.Suggestion]:
    with campaign.looking() as table:
        return bar.suggest(Place(name, table.rulebook), table, line)


@get(f"{SCRIPT}/events")
async def events(name: FromPath[str], campaign: Opened, state: State) -> ServerSentEvent:
    async def versions() -> AsyncIterator[str]:
        async with aclosing(state.watches[name].versions()) as watched:
            async for version in watched:
                yield str(version)

    return ServerSentEvent(versions(), retry_duration=1000)


PRIVATE = [scene, journal, any_page, form, command, suggest, events]
