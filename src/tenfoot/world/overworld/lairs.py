"""Joining dungeons and lairs to the hexes that they lie in."""

from tenfoot.engine.events import on
from tenfoot.engine.state import slug
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError
from tenfoot.world.dungeon.key import Dungeon, Sited
from tenfoot.world.overworld.chart import chart_of, hex_named
from tenfoot.world.overworld.keying import set_feature


@on(Sited)
def _put_on_the_map(table: AnyTable, sited: Sited) -> None:
    """With no map in the campaign, the hex is only a note."""
    dungeon = sited.dungeon
    if chart_of(table) is None:
        return
    if not _lies_in(table, dungeon, dungeon.hex):
        set_feature(table, dungeon.hex, dungeon.name, "dungeon")
    if sited.was not in ("", dungeon.hex) and _is_on_the_map(table, sited.was) and _lies_in(table, dungeon, sited.was):
        set_feature(table, sited.was, dungeon.name, remove=True)


def _is_on_the_map(table: AnyTable, name: str) -> bool:
    try:
        return bool(hex_named(table, name))
    except TenfootError:
        return False


def _lies_in(table: AnyTable, dungeon: Dungeon, name: str) -> bool:
    return any(slug(feature.title) == dungeon.id for feature in hex_named(table, name).features)
