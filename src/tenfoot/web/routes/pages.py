"""The referee's screen and its pages."""

from typing import Any

from litestar import MediaType, get, post
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Struct

from tenfoot.common.screens.scene import scene_panels
from tenfoot.errors import unknown
from tenfoot.web.forms import form_for
from tenfoot.web.library import Opened
from tenfoot.web.markup import Place
from tenfoot.web.screen import by_action, framed

_JOURNAL_PAGE = 300
HTML: dict[str, Any] = {"media_type": MediaType.HTML, "sync_to_thread": True, "include_in_schema": False}


class FormWanted(Struct, frozen=True):
    action: str
    args: dict[str, Any] = {}
    ask: list[str] = []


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


@post("/c/{name:str}/form", status_code=200, **HTML)
def form(name: FromPath[str], campaign: Opened, data: JSONBody[FormWanted]) -> str:
    with campaign.looking() as table:
        return form_for(Place(name, table.rulebook), table, table.rulebook.action(data.action), data.args, data.ask)


ROUTES = [scene, journal, any_page, form]
