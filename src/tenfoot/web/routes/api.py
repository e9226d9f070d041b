"""The JSON API of one campaign."""

from typing import Any

from litestar import Router, get, post
from litestar.datastructures import State
from litestar.params import FromPath, FromQuery, JSONBody
from litestar.response import ServerSentEvent
from msgspec import Struct

from tenfoot.campaign import Result
from tenfoot.dice import fraction_text
from tenfoot.engine.commands import usage
from tenfoot.web import bar
from tenfoot.web.freshness import Seen, still
from tenfoot.web.library import Opened
from tenfoot.web.markup import Place

ACTS: dict[str, Any] = {"status_code": 200, "sync_to_thread": True}


class Order(Struct, frozen=True):
    action: str
    args: dict[str, Any] = {}
    dice: str = ""
    ask: bool | None = None
    seed: int | None = None


class Waiting(Struct, frozen=True):
    pending: int


class Answer(Waiting, frozen=True):
    value: str
    step: int | None = None


class Command(Struct, frozen=True):
    line: str


class Named(Struct, frozen=True):
    title: str


class ActionListed(Struct, frozen=True):
    name: str
    summary: str
    usage: str


class Chances(Struct, frozen=True):
    outcomes: dict[str, str]
    omitted: str


@post("/do", **ACTS)
def do(campaign: Opened, data: JSONBody[Order], seen: Seen = None) -> Result:
    with still(campaign, seen):
        return campaign.do(data.action, data.args, dice=data.dice, ask=data.ask, seed=data.seed)


@post("/odds", **ACTS)
def odds(campaign: Opened, data: JSONBody[Order]) -> Chances:
    found = campaign.odds(data.action, data.args)
    return Chances({outcome: fraction_text(p) for outcome, p in found.outcomes.items()}, fraction_text(found.omitted))


@post("/answer", **ACTS)
def answer(campaign: Opened, data: JSONBody[Answer]) -> Result:
    return campaign.answer(data.pending, data.value, step=data.step)


@post("/cancel", **ACTS)
def cancel(campaign: Opened, data: JSONBody[Waiting]) -> Named:
    return Named(campaign.cancel(data.pending))


@post("/undo", **ACTS)
def undo(campaign: Opened, seen: Seen = None) -> Named:
    with still(campaign, seen, exactly=True):
        return Named(campaign.undo())


@post("/redo", **ACTS)
def redo(campaign: Opened, seen: Seen = None) -> Named:
    with still(campaign, seen, exactly=True):
        return Named(campaign.redo())


@get("/state", sync_to_thread=True)
def show(campaign: Opened) -> dict[str, Any]:
    return campaign.show()


@get("/log", sync_to_thread=True)
def log(campaign: Opened) -> list[dict[str, Any]]:
    return campaign.log()


@get("/actions", sync_to_thread=True)
def actions(campaign: Opened) -> list[ActionListed]:
    with campaign.looking() as table:
        return [ActionListed(each.name, each.summary, usage(each)) for each in table.rulebook.actions.values()]


@post("/command", include_in_schema=False, **ACTS)
def command(name: FromPath[str], campaign: Opened, data: JSONBody[Command]) -> bar.Reply:
    return bar.obey(name, campaign, data.line)


@get("/suggest", sync_to_thread=True, include_in_schema=False)
def suggest(name: FromPath[str], campaign: Opened, line: FromQuery[str] = "") -> list[bar.Suggestion]:
    with campaign.looking() as table:
        return bar.suggest(Place(name, table.rulebook), table, line)


@get("/events", include_in_schema=False)
async def events(name: FromPath[str], campaign: Opened, state: State) -> ServerSentEvent:
    return ServerSentEvent((str(version) async for version in state.watches[name].versions()), retry_duration=1000)


ROUTES = [
    Router(
        "/api/c/{name:str}",
        route_handlers=[do, odds, answer, cancel, undo, redo, show, log, actions, command, suggest, events],
    )
]
