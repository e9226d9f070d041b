"""A dungeon and its key."""

from typing import Annotated, ClassVar

from msgspec import Struct

from tenfoot.engine.actions import action
from tenfoot.engine.parameters import Arg, Given
from tenfoot.engine.state import Thing, slug
from tenfoot.engine.table import AnyTable
from tenfoot.engine.table_rolls import table_names
from tenfoot.errors import TenfootError, unknown

DUNGEON = "dungeon"


class Room(Struct, kw_only=True):
    number: str
    name: str = ""
    aloud: str = ""
    secret: str = ""
    exits: list[str] = []
    dark: bool = False
    visited: int | None = None

    def __str__(self) -> str:
        return f"{self.number}. {self.name}" if self.name else f"Room {self.number}"


class Dungeon(Thing, kw_only=True):
    shelf: ClassVar[str] = "dungeon"
    name: str
    encounters: str = ""
    """The name of its own encounter table."""
    level: int = 1
    rooms: list[Room] = []

    def find_room(self, text: str) -> Room | None:
        wanted = slug(text)
        return next((r for r in self.rooms if wanted and wanted in (slug(r.number), slug(r.name), slug(str(r)))), None)

    def room(self, text: str) -> Room:
        found = self.find_room(text)
        if found is None:
            raise unknown(f"room in {self.name} called", text, map(str, self.rooms))
        return found

    def beside(self, room: Room) -> list[Room]:
        """A way between two rooms need only be keyed in one of them."""
        return [other for other in self.rooms if other.number in room.exits or room.number in other.exits]


def dungeon_here(table: AnyTable) -> Dungeon | None:
    return table.state.find(Dungeon, slug(table.group.place)) if table.group.scene == DUNGEON else None


def must_be_inside(table: AnyTable) -> Dungeon:
    dungeon = dungeon_here(table)
    if dungeon is None:
        raise TenfootError(f"{table.group.name} is not in a dungeon. Enter one first.")
    return dungeon


def dungeon_names(table: AnyTable, _: Given) -> list[str]:
    return [dungeon.name for dungeon in table.state.all(Dungeon)]


DungeonName = Annotated[str, Arg(choices=dungeon_names, open=True)]


@action("dungeon", "New dungeon", example='"The Old Mine" --encounters "Mine encounters"')
def set_dungeon(
    table: AnyTable,
    name: DungeonName,
    encounters: Annotated[str, Arg("Its own encounter table.", choices=lambda table, _: table_names(table))] = "",
    level: Annotated[int | None, Arg(least=1, most=99)] = None,
) -> None:
    """Make a dungeon, or change its encounter table or level. It needs no key to be played."""
    dungeon = table.state.find(Dungeon, slug(name)) or table.state.add(Dungeon(id=slug(name), name=name))
    dungeon.encounters = encounters or dungeon.encounters
    dungeon.level = level or dungeon.level
    table.say("{name} is ready to be entered.", name=dungeon.name, secret=True)


@action("room", "Key a room", example='"The Old Mine" 3 --name "Flooded shaft" --exits 2,4')
def key_room(
    table: AnyTable,
    dungeon: Annotated[str, Arg(choices=dungeon_names)],
    number: str,
    name: str = "",
    aloud: Annotated[str, Arg("What the players are told.", label="Read aloud", long=True)] = "",
    secret: Annotated[str, Arg("For the referee alone.", long=True)] = "",
    exits: Annotated[list[str] | None, Arg("Room numbers, with commas between.")] = None,
    dark: bool | None = None,
) -> None:
    """Add a room to a dungeon's key, or change one."""
    keyed = table.state.get(Dungeon, dungeon)
    room = keyed.find_room(number)
    if room is None:
        keyed.rooms.append(room := Room(number=number))
    room.name, room.aloud, room.secret = name or room.name, aloud or room.aloud, secret or room.secret
    room.exits = exits or room.exits
    room.dark = room.dark if dark is None else dark
    table.say("Keyed {room} in {dungeon}.", room=room, dungeon=keyed.name, secret=True)
