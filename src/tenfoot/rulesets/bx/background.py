"""What a character did before."""

from typing import Annotated

from msgspec import Struct

from tenfoot.engine.actions import action
from tenfoot.engine.catalogs import Catalog
from tenfoot.engine.parameters import Arg
from tenfoot.engine.rules import rule
from tenfoot.rulesets.bx.state import BX, DATA, Adventurer, switch

HAS_BACKGROUNDS = switch("bx.backgrounds", "Characters have a background.")


class Background(Struct, frozen=True):
    name: str
    knows: str = ""


BACKGROUNDS = Catalog("backgrounds", Background, DATA / "backgrounds.csv")


def roll_background(table: BX) -> str:
    names = list(BACKGROUNDS(table)) or [""]
    return names[table.roll(f"1d{len(names)}", "table", label="background").natural - 1]


def knows(table: BX, who: Adventurer) -> str:
    listed = BACKGROUNDS.find(table, who.background)
    return listed.knows if listed else ""


@action("background", "Choose a background", example="Ada Sailor")
@rule("bx.backgrounds")
def set_background(
    table: BX,
    who: Adventurer,
    name: Annotated[str, Arg("Rolled, if left out.", choices=lambda table, _: BACKGROUNDS(table), open=True)] = "",
) -> None:
    """A background is chosen, rolled or designed with the referee at creation. It has at most one mechanical benefit.
    Where the referee finds it relevant, a skill roll is at 0 instead of −1. The list includes apothecary, bricklayer,
    farmer, noble heiress, oathbreaker, sailor and street urchin.

    Ours: the rest of the d100 list, and what each is likely to know.
    """
    HAS_BACKGROUNDS.require(table)
    listed = BACKGROUNDS.find(table, name)
    who.background = listed.name if listed else name or roll_background(table)
    table.say("{who}’s background: {background}.", who=who, background=who.background)
