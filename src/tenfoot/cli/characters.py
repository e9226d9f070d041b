"""`character` and `print`."""

from typing import Annotated

from cyclopts import Parameter

import tenfoot
from tenfoot import TenfootError
from tenfoot.api.exports import party_sheets
from tenfoot.cli import layout, terminal
from tenfoot.cli.flags import PATH, Dice, Folder, Json, Paper, Seed, any_campaign, open_campaign
from tenfoot.cli.styles import show, show_apart
from tenfoot.cli.writing import write_file
from tenfoot.engine.views import Sheet
from tenfoot.house import loading

_MOST_IN_FULL = 6
Roster = Annotated[bool, Parameter(help="Put everyone on one list, in place of a page each.")]
Copies = Annotated[int, Parameter(help="How many copies of the roster.")]


def character(
    ruleset: Annotated[str, Parameter(help=f"One of: {', '.join(loading.names())}.")],
    /,
    *,
    class_: Annotated[str, Parameter(help="Left out: any.")] = "",
    level: Annotated[int, Parameter(help="Left out: 1.")] = 1,
    count: Annotated[int, Parameter(help=f"More than {_MOST_IN_FULL} are shown a line each.")] = 1,
    out: Annotated[
        str, Parameter(alias="--pdf", metavar="FILE", help="Write their sheets to this file, a page each."), PATH
    ] = "",
    roster: Roster = False,
    copies: Copies = 1,
    paper: Paper = "a4",
    seed: Seed = None,
    dice: Dice = "",
    campaign: Folder = "",
    json: Json = False,
) -> None:
    """Roll up characters.

    They join no campaign; `tenfoot do generate` does that.

    Examples:
      tenfoot character odd
      tenfoot character bx --class cleric --level 3
      tenfoot character bx --count 30 --out pile.pdf --paper letter
    """
    made = tenfoot.characters(
        ruleset, class_=class_, level=level, count=count, seed=seed, dice=dice, campaign=any_campaign(campaign)
    )
    sheets = [each.sheet for each in made]
    if out:
        _write(out, sheets, roster, copies, paper)
    if json:
        terminal.say_json([{"name": each.name, **each.facts, "sheet": each.sheet} for each in made])
    elif out:
        terminal.say(_written(out, sheets))
    elif roster or count > _MOST_IN_FULL:
        show(layout.roster(sheets))
    else:
        show_apart(map(layout.sheet, sheets))


def print_sheets(
    *names: Annotated[str, Parameter(help="Left out: the whole party.")],
    out: Annotated[
        str, Parameter(alias="--pdf", metavar="FILE", help="The file to write. Left out: party.pdf."), PATH
    ] = "party.pdf",
    roster: Roster = False,
    copies: Copies = 1,
    paper: Paper = "a4",
    campaign: Folder = "",
    json: Json = False,
) -> None:
    """Write the party's sheets, or a roster, as a PDF.

    Secret conditions are left off, so the pages can go to the players.

    Examples:
      tenfoot print
      tenfoot print Ada --out ada.pdf
      tenfoot print --roster --copies 5 --paper letter
    """
    with open_campaign(campaign) as game:
        sheets = party_sheets(game, names)
    if not sheets:
        raise TenfootError("There is nobody in the party to print. Add someone with `tenfoot do generate`.")
    _write(out, sheets, roster, copies, paper)
    terminal.report({"pdf": out, "names": [each.name for each in sheets]}, _written(out, sheets), json=json)


def _write(file: str, sheets: list[Sheet], roster: bool, copies: int, paper: str) -> None:
    if copies != 1 and not roster:
        raise TenfootError("--copies is for a roster. Add --roster, or leave it out.")
    made = tenfoot.roster_pdf(sheets, copies, paper) if roster else tenfoot.sheets_pdf(sheets, paper)
    write_file(file, made, ".pdf")


def _written(file: str, sheets: list[Sheet]) -> str:
    return f"Wrote {sheets[0].name if len(sheets) == 1 else f'{len(sheets):,} characters'} to {file}."
