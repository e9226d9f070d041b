"""Uploads of tables and monsters, and downloads of what a campaign holds."""

from collections.abc import Callable

from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from tenfoot.api import exports
from tenfoot.api.sharing import share_rules
from tenfoot.campaign import Campaign, Result
from tenfoot.errors import unknown
from tenfoot.web.library import Opened
from tenfoot.web.routes import MOST_IN_BASE64, SCRIPT, THREADED, as_download

_DOWNLOADS: dict[str, Callable[[Campaign], str]] = {
    "journal.md": exports.export_journal,
    "players-journal.md": lambda campaign: exports.export_journal(campaign, player=True),
    "characters.txt": exports.export_characters,
    "characters.csv": lambda campaign: exports.export_characters(campaign, csv=True),
    "tables.md": exports.export_tables,
    "tables.csv": lambda campaign: exports.export_tables(campaign, csv=True),
    "house-rules.toml": lambda campaign: share_rules(campaign.folder).text,
    "house-rules-with-secrets.toml": lambda campaign: share_rules(campaign.folder, secrets=True).text,
    "game.toml": lambda campaign: campaign.game_text(),
}


class Upload(Struct, frozen=True):
    kind: str
    text: str = ""
    files: dict[str, str] = {}
    """Each file's name, and its bytes in base64."""


@post(f"{SCRIPT}/import", **THREADED, request_max_body_size=MOST_IN_BASE64)
def upload(campaign: Opened, data: JSONBody[Upload]) -> Result:
    return campaign.do("import", {"kind": data.kind, "text": data.text, "files": data.files})


@get("/c/{name:str}/exported/{file:str}", **THREADED)
def download(campaign: Opened, file: FromPath[str]) -> Response[bytes]:
    if file not in _DOWNLOADS:
        raise unknown("export", file, _DOWNLOADS)
    csv = file.endswith(".csv")
    return as_download(exports.as_file(_DOWNLOADS[file](campaign), csv=csv), file, "text/csv" if csv else "text/plain")


PRIVATE = [upload, download]
