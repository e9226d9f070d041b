"""The first page: the campaigns there are, and making a new one."""

from urllib.parse import quote

from litestar import MediaType, get, post
from litestar.datastructures import State
from litestar.params import JSONBody
from msgspec import Struct

from tenfoot import rulesets
from tenfoot.errors import TenfootError
from tenfoot.web.library import Library
from tenfoot.web.markup import render


class Listed(Struct, frozen=True):
    href: str
    title: str
    about: str


class NewCampaign(Struct, frozen=True):
    rules: str
    title: str = ""
    sample: bool = False


@get("/", media_type=MediaType.HTML, sync_to_thread=True, include_in_schema=False)
def front_page(state: State) -> str:
    offered = [rulesets.ruleset(name) for name in rulesets.names()]
    return render("campaigns.html", campaigns=_listed(state.library), rulesets=offered, home=state.library.folder)


@get("/api/campaigns", sync_to_thread=True)
def list_campaigns(state: State) -> list[Listed]:
    return _listed(state.library)


@post("/api/campaigns", sync_to_thread=True)
def new_campaign(state: State, data: JSONBody[NewCampaign]) -> Listed:
    title = data.title.strip() or f"{rulesets.ruleset(data.rules).title} {'sample' if data.sample else 'campaign'}"
    return _describe(state.library, state.library.create(title, data.rules, sample=data.sample))


def _listed(library: Library) -> list[Listed]:
    return [_describe(library, name) for name in library.folders()]


def _describe(library: Library, name: str) -> Listed:
    href = f"/c/{quote(name)}"
    try:
        with library.open(name) as campaign, campaign.looking() as table:
            about = (table.rulebook.ruleset.title, table.calendar.describe(table.now), table.group.place)
            return Listed(href, table.game.name, " · ".join(filter(None, about)))
    except TenfootError as error:
        return Listed(href, name, str(error))


ROUTES = [front_page, list_campaigns, new_campaign]
