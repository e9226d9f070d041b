"""Names for people, and ids for anyone who joins the game."""

from itertools import count
from pathlib import Path

from msgspec import Struct

from tenfoot.engine.catalogs import Catalog
from tenfoot.engine.creatures import Creature
from tenfoot.engine.state import slug
from tenfoot.engine.table import AnyTable


class NameList(Struct, frozen=True):
    names: tuple[str, ...]


NAMES = Catalog("names", NameList, Path(__file__).parent / "data" / "names.toml")


def random_name(table: AnyTable) -> str:
    return " ".join(table.pick(NAMES.get(table, part).names) for part in ("given", "family"))


def is_taken(table: AnyTable, name: str) -> bool:
    return table.state.find(Creature, slug(name)) is not None


def admit(table: AnyTable, who: Creature, *, numbered: bool = False) -> None:
    """Keep someone in the game, with a number after their name if it is taken or if they are one of several."""
    if numbered or is_taken(table, who.name):
        who.name = next(name for n in count(1 if numbered else 2) if not is_taken(table, name := f"{who.name} {n}"))
    who.id = slug(who.name)
    table.state.add(who)


def refile(table: AnyTable, who: Creature) -> None:
    """File someone who has been renamed under their new name, if it is free. Nothing else may hold their id."""
    if not is_taken(table, who.name):
        table.state.remove(who)
        admit(table, who)
