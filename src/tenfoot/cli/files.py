"""`table`, `monster` and `map`: a look at other people's files, with no campaign."""

from typing import Annotated, Any

from cyclopts import Parameter

import tenfoot
from tenfoot import TenfootError
from tenfoot.cli import terminal
from tenfoot.cli.flags import Dice, File, Json, Seed
from tenfoot.cli.styles import columns, show
from tenfoot.engine.random_tables import RandomTable
from tenfoot.formats.monsters import stated

_HEADINGS = {"ac": "AC", "aac": "AAC", "hd": "HD", "hp": "HP", "armor": "Armour"}


def list_tables(file: File, /, *, json: Json = False) -> None:
    """List the random tables in a file.

    Examples:
      tenfoot table list rumours.md
    """
    found = tenfoot.read_tables(file)
    if json:
        terminal.say_json([{**_summary(each.table), "warnings": each.warnings} for each in found])
        return
    rows = [(at, each.table.name, each.table.dice, len(each.table.rows)) for at, each in enumerate(found)]
    show(columns(["Index", "Table", "Dice", "Rows"], rows, right=(0, 3)))
    terminal.note(*(f"{each.table.name}: {warning}" for each in found for warning in each.warnings))


def roll_table(
    file: File,
    /,
    *,
    index: Annotated[int | None, Parameter(help="Which table, counting from 0. Left out: the first.")] = None,
    name: Annotated[str, Parameter(help="Which table, by its name.")] = "",
    result: Annotated[int | None, Parameter(help="Look this total up instead of rolling it.")] = None,
    column: Annotated[str, Parameter(help="Only this result column: its heading, or its place from 0.")] = "",
    seed: Seed = None,
    dice: Dice = "",
    json: Json = False,
) -> None:
    """Roll on a random table in a file.

    Dice in the result are rolled, and so are the file's other tables where it names them in brackets.

    Examples:
      tenfoot table roll rumours.md
      tenfoot table roll encounters.csv --index 2 --result 7 --column Night
    """
    if name and index is not None:
        raise TenfootError("--name and --index each choose a table. Leave one of them out.")
    chosen = int(column) if column.isdecimal() and len(column) < 9 else column or None
    found = tenfoot.read_tables(file)
    rolled = tenfoot.roll_table(found, name or index or 0, result=result, column=chosen, seed=seed, dice=dice)
    terminal.report({"text": rolled}, rolled, json=json)


def list_monsters(file: File, /, *, json: Json = False) -> None:
    """List the stat blocks in a file, with the figures that it states.

    Examples:
      tenfoot monster list bestiary.md
    """
    blocks = tenfoot.read_monsters(file)
    figures = [stated(block) for block in blocks]
    if json:
        terminal.say_json([{"name": b.name, "stated": stated(b), "warnings": b.warnings} for b in blocks])
        return
    used = [key for key in figures[0] if any(each[key] is not None for each in figures)]
    rows = [(block.name, *(each[key] for key in used)) for block, each in zip(blocks, figures, strict=True)]
    show(columns(["Monster", *(_HEADINGS.get(key, key.title()) for key in used)], rows, right=range(1, len(used) + 1)))
    terminal.note(*(f"{block.name}: {warning}" for block in blocks for warning in block.warnings))


def show_map(file: File, /, *, json: Json = False) -> None:
    """List the hexes of a Text Mapper map or a hex key.

    Examples:
      tenfoot map show marches.txt
    """
    found = tenfoot.read_map(file)
    if json:
        terminal.say_json(found)
        return
    terminal.say(f"{found['name']}: {len(found['hexes']):,} hexes")
    terminal.say("\n".join(map(_hex_line, found["hexes"])))
    terminal.note(*found["warnings"])
    if found["unplaced"]:
        terminal.note(f"These words mean nothing to Tenfoot: {', '.join(found['unplaced'])}.")


def _summary(table: RandomTable) -> dict[str, object]:
    return {"name": table.name, "dice": table.dice, "rows": len(table.rows), "columns": table.columns}


def _hex_line(place: dict[str, Any]) -> str:
    notable = dict.fromkeys(filter(None, (place["label"], *(each["name"] for each in place["features"]), place["key"])))
    return f"{place['id']}  {place['terrain'] or '':<10}  {' '.join(' · '.join(notable).split())}".rstrip()
