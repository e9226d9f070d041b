"""`bring`, which moves a campaign in from files, and the exports for the week after."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tenfoot.campaign import Result
from tenfoot.cli import terminal
from tenfoot.cli.flags import Folder, Json, Paper, open_campaign
from tenfoot.cli.journal import show_entries
from tenfoot.errors import TenfootError
from tenfoot.formats.text import read_bytes
from tenfoot.library import chronicle

File = Annotated[str, Parameter(help="The file to read.")]
Out = Annotated[str, Parameter(help="The file to write.")]


def bring_party(file: File, /, *, campaign: Folder = "", json: Json = False) -> None:
    """Move a party in from a CSV or xlsx file.

    Give each character a row, under headings such as Name, Player, HP and Gear. Nothing is rolled or awarded.

    Examples:
      tenfoot bring party party.xlsx
    """
    with open_campaign(campaign) as game:
        _report(chronicle.bring_party(game, read_bytes(file), terminal.storable(Path(file).name)), json=json)


def bring_key(
    file: File,
    /,
    *,
    dungeon: Annotated[str, Parameter(help="Its name. Left out: the file's.")] = "",
    campaign: Folder = "",
    json: Json = False,
) -> None:
    """Key a dungeon from a text file of numbered rooms.

    Examples:
      tenfoot bring key mine.md --dungeon "The Old Mine"
    """
    with open_campaign(campaign) as game:
        _report(chronicle.bring_key(game, read_bytes(file), terminal.storable(Path(file).name), dungeon), json=json)


def bring_plan(
    file: File, dungeon: Annotated[str, Parameter(help="Its name.")], /, *, campaign: Folder = "", json: Json = False
) -> None:
    """Set a picture of its map beside a dungeon's key.

    Examples:
      tenfoot bring plan mine.png "The Old Mine"
    """
    with open_campaign(campaign) as game:
        _report(chronicle.bring_plan(game, read_bytes(file), file, dungeon), json=json)


def bring_notes(
    folder: Annotated[str, Parameter(help="The folder to read.")], /, *, campaign: Folder = "", json: Json = False
) -> None:
    """Take in a folder of Markdown notes, with their [[links]].

    Examples:
      tenfoot bring notes vault
    """
    with open_campaign(campaign) as game:
        _report(chronicle.bring_notes(game, chronicle.notes_in(folder)), json=json)


def export_recap(
    file: Out = "recap.html",
    /,
    *,
    session: Annotated[int | None, Parameter(help="Left out: the latest.")] = None,
    campaign: Folder = "",
    json: Json = False,
) -> None:
    """Write a session's recap as one file for the players, with their sheets and map.

    Examples:
      tenfoot export recap monday.html --session 12
    """
    with open_campaign(campaign) as game:
        _write(file, ".html", chronicle.recap_file(game, session).encode(), json=json)


def export_loose_ends(
    file: Out = "loose-ends.pdf", /, *, paper: Paper = "a4", campaign: Folder = "", json: Json = False
) -> None:
    """Write the referee's page of loose ends and foes as a PDF.

    Examples:
      tenfoot export loose-ends --paper letter
    """
    with open_campaign(campaign) as game:
        _write(file, ".pdf", chronicle.loose_ends_pdf(game, paper), json=json)


def _report(result: Result, *, json: bool) -> None:
    if json:
        terminal.say_json(result)
    else:
        show_entries(result.entries)


def _write(file: str, suffix: str, content: bytes, *, json: bool) -> None:
    path = Path(file)
    if path.is_file() and path.suffix.lower() != suffix:
        raise TenfootError(f"{file} is there already, and is something else. Give a name that ends in {suffix}.")
    path.write_bytes(content)
    terminal.report({"file": file}, f"Wrote {file}.", json=json)
