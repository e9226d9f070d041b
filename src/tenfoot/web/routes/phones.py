"""Players' phones and the shared display, and the referee's page for handing them out."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import segno
from litestar import Response, Router, get, post
from litestar.datastructures import State
from litestar.exceptions import NotAuthorizedException
from litestar.params import FromPath, FromQuery, JSONBody
from litestar.response import Stream
from markupsafe import Markup
from msgspec import Struct

from tenfoot.api.maps import explored_png
from tenfoot.campaign.player_actions import PlayerActions
from tenfoot.game.players import players
from tenfoot.players.offers import warning_of
from tenfoot.players.permissions import PLAYER, WHO, characters_by_player
from tenfoot.screens.book.panels import players_rulebook
from tenfoot.web import authentication
from tenfoot.web.authentication import AnyRequest, link_of
from tenfoot.web.forms import form_for
from tenfoot.web.library import Opened
from tenfoot.web.links import DISPLAY, PhoneLink
from tenfoot.web.markup import Place, render
from tenfoot.web.network import lan_addresses
from tenfoot.web.routes import HTML, SCRIPT, THREADED
from tenfoot.web.routes.api import Proposal
from tenfoot.web.routes.pages import FormWanted
from tenfoot.web.screen import framed
from tenfoot.web.stale_screens import Seen

MOST_REQUEST = 8_000
_ACTS: dict[str, Any] = THREADED | {"opt": authentication.PLAYER, "request_max_body_size": MOST_REQUEST}


class Token(Struct, frozen=True):
    token: str


class Said(Token, frozen=True):
    value: str


class Preference(Struct, frozen=True):
    real_dice: bool


class Whose(Struct, frozen=True):
    player: str


class Done(Struct, frozen=True):
    """All that a player learns of it comes by their screen."""


class Handout(Struct, frozen=True):
    name: str
    plays: list[str]
    link: PhoneLink
    address: str
    code: Markup


def _campaign_of(request: AnyRequest) -> str:
    link = link_of(request)
    for name, folder in request.app.state.library.folders().items():
        if str(folder) == link.folder:
            return str(name)
    raise NotAuthorizedException("The referee does not have this campaign open.")


@contextmanager
def _seat(request: AnyRequest) -> Iterator[PlayerActions]:
    with request.app.state.library.open(_campaign_of(request)) as campaign:
        yield PlayerActions(campaign, link_of(request).player)


@get("/phone/{handle:str}", opt=authentication.WATCHER, **HTML)
def phone(request: AnyRequest, state: State) -> str:
    screen = state.watches[_campaign_of(request)].phones.screen(link_of(request))
    return render("phone/page.html", screen=Markup(screen))


@get("/phone/{handle:str}/rules", opt=authentication.WATCHER, **HTML)
def rules(request: AnyRequest, state: State) -> str:
    with state.library.open(_campaign_of(request)) as campaign, campaign.looking() as table:
        place, panels = Place("", table.rulebook), players_rulebook(table)
        return render("phone/rules.html", place=place, panels=panels, root=link_of(request).root)


@get("/explored", opt=authentication.WATCHER, **THREADED)
def explored(request: AnyRequest, state: State, of: FromQuery[str] = "") -> Response[bytes]:
    with state.library.open(_campaign_of(request)) as campaign:
        return Response(explored_png(campaign, of), media_type="image/png")


@post("/form", **(HTML | _ACTS))
def form(request: AnyRequest, data: JSONBody[FormWanted]) -> str:
    with _seat(request) as seat:
        table, action, given = seat.prepare(data.action, data.args)
        place, warning = Place("", table.rulebook), warning_of(table, action, given)
        return form_for(place, table, action, given, data.ask, fixed=(WHO, PLAYER), warning=warning)


@post("/do", **_ACTS)
def act(request: AnyRequest, data: JSONBody[Proposal], seen: Seen = None) -> Done:
    with _seat(request) as seat:
        seat.do(data.action, data.args, seen=seen)
    return Done()


@post("/answer", **_ACTS)
def reply(request: AnyRequest, data: JSONBody[Said]) -> Done:
    with _seat(request) as seat:
        seat.answer(data.token, data.value)
    return Done()


@post("/cancel", **_ACTS)
def withdraw(request: AnyRequest, data: JSONBody[Token]) -> Done:
    with _seat(request) as seat:
        seat.withdraw(data.token)
    return Done()


@post("/prefer", **_ACTS)
def prefer(request: AnyRequest, data: JSONBody[Preference]) -> Done:
    with _seat(request) as seat:
        seat.prefer(real_dice=data.real_dice)
    return Done()


@get("/events", opt=authentication.WATCHER, include_in_schema=False)
async def screens(request: AnyRequest, state: State) -> Stream:
    link = link_of(request)
    events = state.watches[_campaign_of(request)].screens(link, lambda: state.links.find(link.handle) == link)
    return Stream(events, media_type="text/event-stream")


@get("/c/{name:str}/phones", **HTML)
def handouts(request: AnyRequest, name: FromPath[str], campaign: Opened, state: State, of: FromQuery[str] = "") -> str:
    addresses = lan_addresses() if state.lan else []
    host = of if of in addresses else next(iter(addresses), "127.0.0.1")

    def handout(title: str, plays: list[str], player: str) -> Handout:
        link = state.links.of(campaign.folder, player)
        address = f"http://{host}:{request.url.port or 80}{link.root}?key={link.key}"
        code = segno.make(address).svg_inline(omitsize=True, light="#fff", title=f"The code for {title}")
        return Handout(title, plays, link, address, Markup(code))

    with campaign.looking() as table:
        plays = characters_by_player(table)
        seats = [handout(player.name, [who.name for who in plays[player.id]], player.id) for player in players(table)]
        more = {"seats": seats, "display": handout("The shared display", [], DISPLAY), "addresses": addresses}
        return framed(name, campaign, table, "characters", [], "phone/handouts.html", lan=state.lan, host=host, **more)


@post(f"{SCRIPT}/revoke", status_code=200)
async def revoke(name: FromPath[str], campaign: Opened, state: State, data: JSONBody[Whose]) -> Done:
    """Give a player a new link, and cut off whoever holds the old one. No player means the shared display."""
    player = data.player and PlayerActions(campaign, data.player).player.id
    state.links.of(campaign.folder, player, afresh=True)
    await state.watches[name].nudge()
    return Done()


PRIVATE = [
    phone,
    rules,
    handouts,
    revoke,
    Router("/phone/{handle:str}/-", route_handlers=[explored, form, act, reply, withdraw, prefer, screens]),
]
