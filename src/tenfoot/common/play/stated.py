"""Foes met straight from a stat line in a note."""

from typing import Annotated

import msgspec

from tenfoot.common import slots
from tenfoot.common.bestiary import MOST_AT_ONCE
from tenfoot.common.play.encounters import bring_in
from tenfoot.common.play.health import amount_of
from tenfoot.common.statblock import StatBlock
from tenfoot.engine.actions import action
from tenfoot.engine.creatures import Role
from tenfoot.engine.parameters import Arg
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError


@action("meet-stated", "Meet foes from a note", example="--block name=Orc,ac=6,hd=1 --count 4")
def meet_stated(
    table: AnyTable,
    block: Annotated[dict[str, str], Arg("The figures of a stat line, as its button gives them.")],
    count: Annotated[str, Arg("A number, or dice.")] = "1",
) -> None:
    """Meet foes whose figures stand in a note, without adding them to the bestiary."""
    try:
        stated = msgspec.convert({name: _value(name, text) for name, text in block.items()}, StatBlock)
    except msgspec.ValidationError as error:
        raise TenfootError(f"That is not a stat block: {error}. Press the stat line’s own button.") from None
    with table.quietly():
        number = amount_of(table, count, "number")
        if not 1 <= number <= MOST_AT_ONCE:
            raise TenfootError(f"{number} of {stated.name} cannot be met. Give a number from 1 to {MOST_AT_ONCE}.")
        foes = [slots.convert(table, stated) for _ in range(number)]
    for foe in foes:
        foe.name, foe.kind, foe.role = stated.name, stated.name, Role.NPC
    bring_in(table, foes)


def _value(name: str, text: str) -> object:
    """JSON, or a bare word."""
    try:
        return text if name == "hd" and not text.startswith('"') else msgspec.json.decode(text)
    except msgspec.DecodeError:
        return text
