"""Files that a campaign moves in from, a dungeon's map, the recap and the referee's page."""

from typing import Literal

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Struct

from tenfoot.api import chronicle
from tenfoot.api.maps import scan_path
from tenfoot.campaign import Result
from tenfoot.errors import TenfootError
from tenfoot.formats.text import decode
from tenfoot.web.library import Opened
from tenfoot.web.routes import MOST_IN_BASE64, SCRIPT, THREADED, as_download, as_pdf, as_picture
from tenfoot.world.dungeon.key import Dungeon


class Brought(Struct, frozen=True):
    files: dict[str, bytes]
    """In base 64, by their paths."""
    of: str = ""
    """The dungeon that they are for."""


@post(f"{SCRIPT}/bring/{{what:str}}", request_max_body_size=MOST_IN_BASE64, **THREADED)
def bring(
    campaign: Opened,
    what: FromPath[Literal["party", "key", "adventure", "plan", "notes", "rules"]],
    data: JSONBody[Brought],
) -> Result:
    if what == "notes":
        return chronicle.bring_notes(campaign, data.files)
    if len(data.files) != 1:
        raise TenfootError("That takes one file. Choose one.")
    ((file, content),) = data.files.items()
    if what == "rules":
        return campaign.do("rules-open", {"text": decode(content)})
    if what == "party":
        return chronicle.bring_party(campaign, content, file)
    if what == "plan":
        return chronicle.bring_plan(campaign, content, file, data.of)
    return chronicle.bring_key(campaign, content, file, data.of, review=what == "adventure")


@get("/c/{name:str}/plan", **THREADED)
def plan(campaign: Opened, of: FromQuery[str] = "") -> Response[bytes]:
    with campaign.looking() as table:
        return as_picture(scan_path(campaign, table.state.get(Dungeon, of).picture), "That map")


@get("/c/{name:str}/recap.html", **THREADED)
def recap(campaign: Opened, of: FromQuery[int | None] = None) -> Response[bytes]:
    name = f"session-{of}.html" if of else "recap.html"
    return as_download(chronicle.recap_file(campaign, of).encode(), name, "text/html")


@get("/c/{name:str}/loose-ends.pdf", **THREADED)
def loose_ends(campaign: Opened, paper: FromQuery[str] = "a4") -> Response[bytes]:
    return as_pdf(chronicle.loose_ends_pdf(campaign, paper), "loose-ends.pdf")


PRIVATE = [bring, plan, recap, loose_ends]
