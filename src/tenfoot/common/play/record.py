"""Notes, loose dice and random tables."""

import re
from typing import Annotated

from tenfoot.dice import parse
from tenfoot.engine.actions import action
from tenfoot.engine.creatures import Creature
from tenfoot.engine.journal import Kind
from tenfoot.engine.parameters import Arg
from tenfoot.engine.state import slug
from tenfoot.engine.table import AnyTable
from tenfoot.engine.table_rolls import KeptTable, WrittenTable, roll_on, table_names
from tenfoot.errors import TenfootError
from tenfoot.world.dungeon.turns import BUTTON, without_buttons

TableName = Annotated[str, Arg(choices=lambda table, _: table_names(table))]
_NUMBERED = re.compile(r"([0-9]{1,9}(?:\s*[-–]\s*[0-9]{1,9})?)[.:)]?\s+(.+)")


@action("note", example="The innkeeper is lying --secret")
def note(table: AnyTable, text: Annotated[str, Arg(long=True)], secret: bool = False) -> None:
    """Write in the journal."""
    table.say(text, secret=secret, style=Kind.NOTE)


@action("roll", "Roll dice", example="2d6+1", player=True)
def roll(table: AnyTable, expression: str, who: Creature | None = None, secret: bool = False) -> int:
    """Roll any dice into the journal."""
    label = expression.partition("#")[2].strip() or "roll"
    return table.roll(expression, "dice", by=who, label=label, secret=secret).total


@action("table", "Roll on a table", example="Loot")
def roll_table(
    table: AnyTable,
    name: TableName,
    result: Annotated[int | None, Arg("Look this total up instead of rolling.")] = None,
    secret: bool = False,
) -> str:
    """Roll on a random table."""
    text = roll_on(table, name, secret=secret, result=result)
    table.say("{name}: {text}", name=name, text=without_buttons(text), secret=secret)
    if BUTTON.search(text):
        table.group.prompts.append(text)
    return without_buttons(text)


@action("add-table", "Write a table", example='Weather "1-3 Rain; 4-5 Fog; 6 [1d4] hours of hail"')
def add_table(
    table: AnyTable,
    name: str,
    rows: Annotated[
        str, Arg("A row to a line, such as “1-3 Rain”. [2d6] rolls dice and [Loot] rolls that table.", long=True)
    ],
    die: Annotated[str, Arg("Such as 2d6, if it is not one die that covers the rows.")] = "",
) -> None:
    """Keep a random table of your own, in place of any with the same name."""
    lines = [line.strip() for line in (rows.splitlines() if "\n" in rows else rows.split(";")) if line.strip()]
    numbered = [found for line in lines if (found := _NUMBERED.fullmatch(line))]
    if not lines or len({found[1] for found in numbered}) not in (0, len(lines)):
        raise TenfootError("Some rows have no number, or the same one. Give each row its own number, or give none any.")
    made = WrittenTable(name, {found[1]: found[2] for found in numbered} or lines, die).as_table()
    parse(made.dice)
    table.state.add(KeptTable(id=slug(name), table=made))
    table.say(
        "The table “{name}” is kept: {dice}, {rows} rows.", name=name, dice=made.dice, rows=len(lines), secret=True
    )


@action("remove-table", "Remove a table", example="Weather")
def remove_table(
    table: AnyTable,
    name: Annotated[str, Arg(choices=lambda table, _: [kept.table.name for kept in table.state.all(KeptTable)])],
) -> None:
    """Remove one of your own tables."""
    table.state.remove(table.state.get(KeptTable, name))
    table.say("The table “{name}” is removed.", name=name, secret=True)
