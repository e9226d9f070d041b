"""The dungeon on screen: the strip of coming turns, the room, and the key."""

from tenfoot.common.screens.scene import buttons_in
from tenfoot.engine import timing
from tenfoot.engine.clock import TURN, describe_moment
from tenfoot.engine.creatures import Creature
from tenfoot.engine.table import AnyTable
from tenfoot.engine.table_rolls import table_names
from tenfoot.engine.views import Block, Button, Field, Grid, Link, Panel, Row, Strip, Text, Tick, page, panel
from tenfoot.world.dungeon.key import DUNGEON, Dungeon, Room, dungeon_here
from tenfoot.world.dungeon.turns import check_due, turn_marks, without_buttons

_TURNS_SHOWN = 8


@panel(DUNGEON, order=10)
def dungeon_clock(table: AnyTable) -> Panel:
    dungeon, dark = dungeon_here(table), table.group.dark
    unkeyed = [
        Button("New space", "turn", {"new_space": True}, key="w"),
        Button("Known ground", "turn", {"known_ground": True}, key="b"),
    ]
    return Panel(
        "The coming turns",
        [
            Strip([_tick(table, ahead) for ahead in range(1, _TURNS_SHOWN + 1)]),
            [
                Button("Next turn", "turn", key="n", primary=True),
                *([] if dungeon and dungeon.rooms else unkeyed),
                Button("Loud noise", "noise", key="l"),
                Button("Meet foes", "meet", key="e"),
                Button("Timer", "timer", key="t"),
                Button("Leave", "leave"),
                Field("dark", "Dark", dark, acts=Button("", "darkness")),
            ],
        ],
    )


def _tick(table: AnyTable, ahead: int) -> Tick:
    turn, ends = table.group.turns + ahead, (table.now // TURN + ahead) * TURN
    marks = [Text("Check", "strong")] if check_due(table, turn, False) else []
    marks += [Text(mark) for mark in turn_marks(table, turn)]
    for bearer in timing.bearers(table):
        whose = f"{bearer.name.split()[0]}: " if isinstance(bearer, Creature) else ""
        ending = (e for e in bearer.effects if e.until is not None and ends - TURN < e.until <= ends)
        marks += [Text(f"{whose}{effect.kind} ends", "alarm") for effect in ending]
    return Tick(str(turn), marks, now=ahead == 1)


@panel(DUNGEON, order=20)
def room_here(table: AnyTable) -> Panel | None:
    dungeon = dungeon_here(table)
    room = dungeon.find_room(table.group.room) if dungeon else None
    if dungeon is None:
        return None
    key = Link("The key", "dungeons", dungeon.name)
    if room is None:
        elsewhere = Button("Go to a room", "go") if dungeon.rooms else None
        return Panel(
            dungeon.name,
            [["Play it from your own map, or key its rooms and choose its encounter table.", key], elsewhere],
        )
    ways = _ways(dungeon.beside(room))
    return Panel(
        str(room), [*room_text(table, room), [Text("Ways on", "faint"), *ways, Button("Elsewhere", "go"), key]]
    )


def _ways(rooms: list[Room]) -> list[Button]:
    """A room's key is the last digit of its number, unless another way ends in the same."""
    digits = [room.number[-1:] for room in rooms]
    keys = [digit if digit.isdecimal() and digits.count(digit) == 1 else "" for digit in digits]
    return [Button(str(r), "go", {"room": r.number}, key, hint=_seen(r)) for r, key in zip(rooms, keys, strict=True)]


def room_text(table: AnyTable, room: Room) -> list[Block]:
    return [Text(room.aloud, "aloud"), Text(without_buttons(room.secret), "secret"), buttons_in(table, room.secret)]


def _seen(room: Room) -> str:
    return "Not yet seen" if room.visited is None else f"Last seen {describe_moment(room.visited)}"


@page("dungeons", "Dungeons", order=30)
def dungeons(table: AnyTable, name: str) -> list[Panel]:
    if name:
        return [_key(table, table.state.get(Dungeon, name))]
    rows = [
        Row(
            [
                Link(d.name, "dungeons", d.name),
                len(d.rooms),
                d.encounters,
                Button("Enter", "enter", {"dungeon": d.name}),
            ]
        )
        for d in table.state.all(Dungeon)
    ]
    grid = Grid(
        ["Dungeon", "Rooms", "Encounters", ""], rows, "No dungeons yet. Make one; it needs no key to be played."
    )
    return [Panel("Dungeons", [grid, [Button("New dungeon", "dungeon", ask=("encounters",), primary=True)]])]


def _key(table: AnyTable, dungeon: Dungeon) -> Panel:
    settings, it = Button("", "dungeon", {"name": dungeon.name}), {"dungeon": dungeon.name}
    asked = ("name", "aloud", "secret", "exits", "dark")
    rows = [
        Row(
            [
                [Text(str(room), "strong"), Text(_seen(room), "faint")],
                [Text(room.aloud, "aloud"), Text(without_buttons(room.secret), "secret")],
                ", ".join(other.number for other in dungeon.beside(room)),
                Button(
                    "Edit", "room", {**it, "number": room.number, **{f: getattr(room, f) for f in asked}}, ask=asked
                ),
            ]
        )
        for room in dungeon.rooms
    ]
    return Panel(
        dungeon.name,
        [
            [
                Field("encounters", "Encounter table", dungeon.encounters, ["", *table_names(table)], acts=settings),
                Field("level", "Level", dungeon.level, acts=settings),
                Button("Key a room", "room", it, ask=asked, primary=True),
                Button("Enter", "enter", it),
            ],
            Grid(
                ["Room", "", "Ways", ""], rows, "No rooms are keyed. Key the first one, or play it from your own map."
            ),
        ],
    )
