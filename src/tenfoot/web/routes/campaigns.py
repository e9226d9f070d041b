"""The first page: the campaigns there are, shelving them, and making a new one."""

from litestar import get, post
from litestar.datastructures import State
from litestar.params import FromPath, JSONBody
from msgspec import Struct
from msgspec.structs import asdict

from tenfoot.api import shelf
from tenfoot.api.games import game_text
from tenfoot.api.shelf import Shelved, Status
from tenfoot.engine.names import numbered
from tenfoot.errors import TenfootError, unknown
from tenfoot.formats.text import decode
from tenfoot.house import first_choices, loading
from tenfoot.web.library import Library
from tenfoot.web.markup import render, root_of
from tenfoot.web.routes import API, HTML, SCRIPT, THREADED


class CampaignListed(Shelved, frozen=True, kw_only=True):
    href: str


class NewStatus(Struct, frozen=True):
    status: Status


class NewCampaign(Struct, frozen=True):
    rules: str = ""
    """Left out: a game of your own."""
    title: str = ""
    sample: bool = False
    game: bytes | None = None
    """Its file, in base 64. Left out: a small one to start from."""
    using: tuple[str, ...] = ()
    """Switches to turn on, and recipes to add."""


@get("/", **HTML)
def front_page(state: State) -> str:
    offered = [(ruleset, first_choices.offered(ruleset)) for ruleset in map(loading.ruleset, loading.names())]
    latest_first = sorted(_listed(state.library), key=lambda each: each.played, reverse=True)
    return render("campaigns.html", campaigns=latest_first, rulesets=offered, library=state.library)


@get("/api/campaigns", **THREADED)
def list_campaigns(state: State) -> list[CampaignListed]:
    """The campaigns on offer. `name` is what each is called in an address."""
    return [each for each in _listed(state.library) if each.status is not Status.DELETED]


@post("/api/campaigns", sync_to_thread=True)
def new_campaign(state: State, data: JSONBody[NewCampaign]) -> CampaignListed:
    """Make a campaign under a ruleset. A `sample` is ready to play."""
    if data.rules and data.rules not in loading.names():
        raise unknown("ruleset", data.rules, loading.names())
    game = None if data.rules else game_text() if data.game is None else decode(data.game) or "\n"
    ruleset = loading.rulebook(data.rules, game=game).ruleset
    title = data.title.strip() or _unused(state.library, f"{ruleset.title} {'sample' if data.sample else 'campaign'}")
    name = state.library.create(title, ruleset.name, sample=data.sample, game=game, using=data.using)
    return _describe(state.library, name)


@post(f"{API}/status", **THREADED)
def set_status(state: State, name: FromPath[str], data: JSONBody[NewStatus]) -> CampaignListed:
    """Put a campaign away, delete it, or bring it back into play. Nothing in it is lost."""
    shelf.set_status(state.library.folder_of(name, even_deleted=True), data.status)
    return _describe(state.library, name)


@post(f"{SCRIPT}/erase", **THREADED)
def erase(state: State, name: FromPath[str]) -> dict[str, str]:
    folder = state.library.folder_of(name, even_deleted=True)
    if not state.library.owns(name):
        raise TenfootError(f"This campaign is in a folder of your own, {folder}. Remove that yourself.")
    shelf.erase(folder)
    state.links.forget(folder)
    return {"erased": name}


def _unused(library: Library, title: str) -> str:
    taken = {each.title for each in _listed(library)}
    return next(it for it in numbered(title) if it not in taken)


def _listed(library: Library) -> list[CampaignListed]:
    return [_describe(library, name) for name in library.folders()]


def _describe(library: Library, name: str) -> CampaignListed:
    found = shelf.describe(name, library.folder_of(name, even_deleted=True))
    return CampaignListed(href=root_of(name), **asdict(found))


PUBLIC = [list_campaigns, new_campaign, set_status]
PRIVATE = [front_page, erase]
