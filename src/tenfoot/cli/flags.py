"""The flags that several commands share, and the campaign that they point to."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from tenfoot import TenfootError
from tenfoot.cli import terminal
from tenfoot.import_guard import holds_campaign

if TYPE_CHECKING:
    from tenfoot.campaign import Campaign

PATH = "path"
"""Marks a word that may name a file, and so is left as the system gave it. Every other is made fit to store."""
flag_group = Parameter(name="*")
"""Marks a dataclass whose fields are flags of any command that takes it."""

File = Annotated[str, Parameter(help="The file to read."), PATH]
OutInstead = Annotated[str, Parameter(metavar="FILE", help="The file to write, in place of FILE."), PATH]
Json = Annotated[bool, Parameter(help="Answer in JSON.")]
Seed = Annotated[int | None, Parameter(metavar="N", help="Roll the same dice every time.")]
Dice = Annotated[str, Parameter(metavar="FACES", help="Faces rolled by hand, in the order asked for: 3,5.")]
Answers = Annotated[str, Parameter(metavar="ROLLS", help="Rolled by hand: faces (3,5), a total (=8) or “hit, 7”.")]
Folder = Annotated[str, Parameter(metavar="DIR", help="Left out: TENFOOT_CAMPAIGN, else the current folder."), PATH]
OddsFlag = Annotated[bool, Parameter(help="Give the chance of each outcome, and roll nothing.")]
Player = Annotated[bool, Parameter(help="Only what the players know.")]
Paper = Annotated[str, Parameter(help="a4 or letter.")]
HelpFlag = Annotated[bool, Parameter(show=False)]
"""For a command whose help depends on its first word. Flags that it does not know are among its words."""


def campaign_folder(named: str) -> Path | None:
    """The one named, or else the current folder if it holds a campaign."""
    if named := named or os.environ.get("TENFOOT_CAMPAIGN", ""):
        return Path(named)
    return Path() if holds_campaign(".") else None


def the_campaign(named: str) -> Path:
    """For a command that needs a campaign. If the folder holds none, opening it says what to do."""
    return campaign_folder(named) or Path()


def open_campaign(named: str) -> "Campaign":
    from tenfoot.campaign import Campaign

    return Campaign(the_campaign(named))


def any_campaign(named: str) -> Path | None:
    """For a command that can do without one. Only --campaign must name one that is there."""
    folder = campaign_folder(named)
    if folder and not named and not holds_campaign(folder):
        terminal.note(f"TENFOOT_CAMPAIGN names {folder}, which holds no campaign, so no house rules apply.")
        return None
    return folder


def read_faces(dice: str) -> list[int] | None:
    words = re.findall(r"[^\s,;]+", dice.replace("−", "-"))
    for word in words:
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", word):
            raise TenfootError(f"“{word[:40]}” is no face of a die. Give each face as a number, as in --dice 3,5.")
    return list(map(int, words)) or None


def refuse_with_odds(dice: str) -> None:
    if dice:
        raise TenfootError("--odds rolls nothing, so it has no use for --dice. Leave one of them out.")
