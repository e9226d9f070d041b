"""Bringing in tables and monsters: read into a preview, corrected there, and then kept."""

import base64
import re
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.dice import parse
from tenfoot.engine.actions import action
from tenfoot.engine.creatures import FOES
from tenfoot.engine.names import numbered
from tenfoot.engine.parameters import Arg, Given
from tenfoot.engine.random_tables import RandomTable
from tenfoot.engine.state import Thing, slug
from tenfoot.engine.table import AnyTable
from tenfoot.engine.table_rolls import find_table, keep_table
from tenfoot.errors import TenfootError
from tenfoot.game.armour_class import MonsterAC
from tenfoot.game.basegame.monsters import attacks_text
from tenfoot.game.bestiary import MOST_AT_ONCE, make_foe
from tenfoot.game.encounters import bring_in, must_be_fighting
from tenfoot.game.marked_text import part_text
from tenfoot.game.monsters import keep_monster
from tenfoot.game.statblock import StatBlock
from tenfoot.house.table_loops import refuse_circle

Kind = Literal["tables", "monsters"]
_Found = TypeVar("_Found")


class DraftTable(Struct, frozen=True):
    table: RandomTable
    warnings: tuple[str, ...] = ()


class Preview(Thing, kw_only=True):
    """What has been read and not yet kept, by name."""

    shelf: ClassVar[str] = "import preview"
    tables: dict[str, DraftTable] = {}
    monsters: dict[str, StatBlock] = {}

    def free_name(self, name: str) -> str:
        taken = {slug(each) for each in (*self.tables, *self.monsters)}
        return next(each for each in numbered(name) if slug(each) not in taken)


def _previewed(table: AnyTable, _: Given) -> list[str]:
    return [*table.state.one(Preview).tables, *table.state.one(Preview).monsters]


Previewed = Annotated[list[str] | None, Arg("Left out: all of them.", choices=_previewed)]
MonsterName = Annotated[str, Arg(choices=lambda table, _: table.state.one(Preview).monsters)]


@action("import", "Preview an import", example='monsters "Orc: AC 6, HD 1, Att 1 × axe (1d8), ML 8"')
def read_in(
    table: AnyTable,
    kind: Kind,
    text: Annotated[str, Arg("What you would paste.", long=True)] = "",
    files: Annotated[dict[str, str] | None, Arg("For scripts: each file's name, and its bytes in base64.")] = None,
    keep: Annotated[bool, Arg("Keep it all at once, with no preview.")] = False,
) -> None:
    """Read random tables or stat blocks, to be looked over on the Import page and then kept."""
    from tenfoot.formats import bounded

    preview = Preview() if keep else table.state.one(Preview)
    for name, data in _sources(text, files or {}):
        for found in bounded.read_tables(data, name) if kind == "tables" else ():
            title = preview.free_name(found.table.name)
            preview.tables[title] = DraftTable(replace(found.table, name=title), found.warnings)
        for block in bounded.read_monsters(data, name) if kind == "monsters" else ():
            title = preview.free_name(block.name)
            preview.monsters[title] = replace(block, name=title)
    if keep:
        _keep(table, preview, None)


@action("import-keep", "Keep")
def keep_previewed(table: AnyTable, names: Previewed = None) -> None:
    """Keep previewed tables and monsters. Any of yours with the same names are kept too, as “earlier”."""
    _keep(table, _filled_preview(table), names)


@action("import-fight", "Keep and fight", example="Orc --count 4")
def keep_and_fight(
    table: AnyTable, name: MonsterName, count: Annotated[int, Arg(least=1, most=MOST_AT_ONCE)] = 1
) -> None:
    """Keep a previewed monster, and start a fight with it."""
    _keep(table, table.state.one(Preview), [name])
    bring_in(table, [make_foe(table, name) for _ in range(count)], FOES, hidden=False)
    must_be_fighting(table)


@action("import-discard", "Discard")
def discard(table: AnyTable, names: Previewed = None) -> None:
    """Drop tables and monsters from the preview."""
    preview = _filled_preview(table)
    for name in names or _previewed(table, {}):
        preview.tables.pop(name, None)
        preview.monsters.pop(name, None)


@action("import-correct-table", "Correct a table", example='Weather --rows "1-3 Rain; 4-6 Sun"')
def correct_table(
    table: AnyTable,
    name: Annotated[str, Arg(choices=lambda table, _: table.state.one(Preview).tables)],
    title: Annotated[str, Arg(label="Name")] = "",
    die: Annotated[str, Arg(label="Dice")] = "",
    rows: Annotated[str, Arg("A row to a line, with | between columns.", long=True)] = "",
) -> None:
    """Change the name, the dice or the rows of a table in the preview."""
    from tenfoot.formats.tables.rows import read_rows, write_rows

    preview = table.state.one(Preview)
    was = preview.tables[name].table
    title = _renamed(preview, name, title)
    found = read_rows(title, rows or write_rows(was), die or was.dice, was.columns)
    draft = DraftTable(replace(found.table, credit=was.credit), found.warnings)
    preview.tables = _exchanged(preview.tables, name, title, draft)


@action("import-correct-monster", "Correct a monster", example="Orc --morale 9")
def correct_monster(
    table: AnyTable,
    name: MonsterName,
    title: Annotated[str, Arg(label="Name")] = "",
    ac: MonsterAC | None = None,
    hd: Annotated[str, Arg("Such as “1”, “4+1” or “1/2”.", label="Hit dice")] = "",
    hp: Annotated[int | None, Arg(label="Hit points", least=1, most=10_000)] = None,
    morale: Annotated[int | None, Arg(least=2, most=12)] = None,
    attacks: Annotated[str, Arg("Such as “2 × claw (1d4), 1 × bite (1d8)”.")] = "",
) -> None:
    """Change what was read of a monster in the preview."""
    from tenfoot.formats.monsters.attacks import routines
    from tenfoot.formats.monsters.blocks import settled

    preview = table.state.one(Preview)
    block = preview.monsters[name]
    block = replace(block, name=_renamed(preview, name, title))
    if ac is not None and ac != block.ac:
        block = replace(settled(block, "ac"), ac=ac, aac=None, armor=None)
    if hd and hd != block.hd:
        if not re.fullmatch(r"[0-9]{1,3}(/[1-9]|[-+][0-9]{1,3})?", hd):
            raise TenfootError(f"Hit dice cannot be “{hd[:40]}”. Write them as 1, 4+1 or 1/2.")
        block = replace(settled(block, "hd"), hd=hd, hp_roll=None, thac0=None, attack_bonus=None)
    if hp and hp != block.hp:
        block = replace(settled(block, "hp"), hp=hp, hp_each=(), hp_roll=str(hp))
    if morale and morale != block.morale:
        block = replace(settled(block, "morale"), morale=morale)
    if attacks and attacks != attacks_text(block):
        block = replace(block, attacks=routines(attacks))
    preview.monsters = _exchanged(preview.monsters, name, block.name, block)


@action("add-table", "Write a table", example='Weather "1-3 Rain; 4-5 Fog; 6 [1d4] hours of hail"')
def add_table(
    table: AnyTable,
    name: str,
    rows: Annotated[
        str, Arg("A row to a line, such as “1-3 Rain”. [2d6] rolls dice and [Loot] rolls that table.", long=True)
    ],
    die: Annotated[str, Arg("Such as “2d6”, if it is not one die that covers the rows.")] = "",
) -> None:
    """Keep a random table of your own. One that had its name is kept too, as “earlier”."""
    from tenfoot.formats.tables.rows import read_rows

    found = read_rows(name, rows, die)
    _keep(table, Preview(tables={name: DraftTable(found.table, found.warnings)}), None)


def what_players_get(made: RandomTable) -> str:
    heads = [f"{head}: " for head in made.headings] if len(made.columns) > 1 else [""] * len(made.headings)
    rows = (" · ".join(head + cell for head, cell in zip(heads, row.cells, strict=False) if cell) for row in made.rows)
    kept = dict.fromkeys(f"“{kept}”" for row in rows if (kept := part_text(row, brackets="").kept))
    but = f", except {', '.join(kept)}" if kept else ""
    return f"Players get its name and the whole row when you roll it in the open{but}."


def _sources(text: str, files: dict[str, str]) -> Iterator[tuple[str, bytes | str]]:
    if not text and not files:
        raise TenfootError("There is nothing to read. Paste some text, or choose a file.")
    if text:
        yield "", text
    for name, encoded in files.items():
        try:
            data = base64.b64decode(encoded, validate=True)
        except ValueError:
            raise TenfootError(f"{name[:80]} is not in base64. Use `tenfoot table import FILE` for a file.") from None
        yield name, data


def _filled_preview(table: AnyTable) -> Preview:
    if not _previewed(table, {}):
        raise TenfootError("Nothing is in the preview. Paste a table or a monster on the Import page first.")
    return table.state.one(Preview)


def _renamed(preview: Preview, name: str, title: str) -> str:
    if title and slug(title) != slug(name) and preview.free_name(title) != title:
        raise TenfootError(f"Something else in the preview is called “{title}”. Choose another name.")
    return title or name


def _exchanged(listed: dict[str, _Found], old: str, new: str, found: _Found) -> dict[str, _Found]:
    """The new entry takes the old one's place in the order."""
    return dict((new, found) if name == old else (name, each) for name, each in listed.items())


def _keep(table: AnyTable, preview: Preview, names: list[str] | None) -> None:
    drafts = [preview.tables.pop(name) for name in list(preview.tables) if not names or name in names]
    for draft in drafts:
        made = draft.table
        parse(made.dice)
        kept = "replaces the one of that name" if find_table(table, made.name) else "is kept"
        keep_table(table, made)
        told = f"The table “{made.name}” {kept}: {made.dice}, {len(made.rows)} rows."
        table.say(" ".join((told, *draft.warnings, what_players_get(made))), secret=True)
    refuse_circle(table, *(draft.table.name for draft in drafts))
    for name in [name for name in preview.monsters if not names or name in names]:
        keep_monster(table, preview.monsters.pop(name))
