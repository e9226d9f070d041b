"""The kinds of place that a group can be in, and going from one to another."""

from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError

TOWN, CAMP, DUNGEON, OVERWORLD = "town", "camp", "dungeon", "overworld"


def must_be_free(table: AnyTable) -> None:
    if table.encounter:
        raise TenfootError(f"{table.group.name} is in an encounter. End it first.")


def change_scene(table: AnyTable, scene: str, place: str) -> None:
    """The room, its darkness and whatever had come up there are left behind."""
    group = table.group
    group.scene, group.place, group.room, group.dark, group.prompts = scene, place, "", False, []
