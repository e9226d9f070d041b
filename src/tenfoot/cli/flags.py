"""The flags that several commands share, and the campaign that they point to."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

import tenfoot
from tenfoot import TenfootError
from tenfoot.cli import terminal

if TYPE_CHECKING:
    from tenfoot.campaign import Campaign

Json = Annotated[bool, Parameter(help="Answer in JSON.")]
Seed = Annotated[int | None, Parameter(metavar="N", help="Roll the same dice every time.")]
Dice = Annotated[str, Parameter(metavar="FACES", help="Faces rolled by hand, in the order asked for: 3,5.")]
Answers = Annotated[str, Parameter(metavar="ROLLS", help="Rolled by hand: faces (3,5), a total (=8) or “hit, 7”.")]
Folder = Annotated[str, Parameter(metavar="DIR", help="Left out: TENFOOT_CAMPAIGN, else the current folder.")]
OddsFlag = Annotated[bool, Parameter(help="Give the chance of each outcome, and roll nothing.")]
Player = Annotated[bool, Parameter(help="Only what the players know.")]
Paper = Annotated[str, Parameter(help="a4 or letter.")]
HelpFlag = Annotated[bool, Parameter(show=False)]
"""For a command whose help depends on its first word. Flags that it does not know are among its words."""


def campaign_folder(named: str) -> Path | None:
    """The one named, or else the current folder if it holds a campaign."""
    from tenfoot.campaign.database import FILE

    if named := named or os.environ.get("TENFOOT_CAMPAIGN", ""):
        return Path(named)
    return Path() if Path(FILE).is_file() else None


def open_campaign(named: str) -> "Campaign":
    return tenfoot.Campaign(campaign_folder(named) or Path())


@contextmanager
def any_campaign(named: str) -> Iterator["Campaign | None"]:
    """For a command that can do without one. Only --campaign must name one that is there."""
    from tenfoot.campaign.database import FILE

    folder = campaign_folder(named)
    if folder and (named or (folder / FILE).is_file()):
        with tenfoot.Campaign(folder) as campaign:
            yield campaign
    else:
        if folder:
            terminal.warn(f"Note: TENFOOT_CAMPAIGN names {folder}, which holds no campaign, so no house rules apply.")
        yield None


def read_faces(dice: str) -> list[int] | None:
    words = re.findall(r"[^\s,;]+", dice.replace("−", "-"))
    for word in words:
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", word):
            raise TenfootError(f"“{word[:40]}” is no face of a die. Give each face as a number, as in --dice 3,5.")
    return list(map(int, words)) or None


def refuse_with_odds(dice: str) -> None:
    if dice:
        raise TenfootError("--odds rolls nothing, so it has no use for --dice. Leave one of them out.")
