"""The JSON of Watabou's One Page Dungeon: its notes as a key in Markdown, and its floor plan."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Annotated, get_args

import msgspec
from msgspec import Meta, Struct

from tenfoot.errors import TenfootError
from tenfoot.world.dungeon.passages import Passages
from tenfoot.world.dungeon.plan import Door, DoorKind, FloorPlan, Space

_KINDS: tuple[DoorKind, ...] = get_args(DoorKind)
"""In the order of the file's numbers for them."""
_OBSTACLES = {"secret": "secret door", "locked": "locked door", "barred": "barred door", "portcullis": "portcullis"}
_MOST_SQUARES = 1_000_000
_Figure = Annotated[float, Meta(ge=-100_000, le=100_000)]
_Length = Annotated[int, Meta(ge=1, le=1_000)]


class _Point(Struct):
    x: _Figure
    y: _Figure

    @property
    def square(self) -> tuple[int, int]:
        return int(self.x // 1), int(self.y // 1)


class _Rect(_Point):
    w: _Length
    h: _Length
    rotunda: bool = False


class _Door(_Point):
    dir: _Point
    type: int = 1


class _Note(Struct):
    text: str
    ref: str | int
    pos: _Point


class _File(Struct):
    rects: list[_Rect]
    title: str | None = None
    story: str | None = None
    doors: list[_Door] = []
    notes: list[_Note] = []
    columns: list[_Point] = []
    water: list[_Point] = []


def is_watabou(text: str) -> bool:
    return bool(re.search(r'"rects"\s*:\s*\[', text))


def read_watabou(text: str, name: str) -> tuple[str, FloorPlan]:
    """The room nearest the entrance comes first, since a group enters at the first."""
    try:
        file = msgspec.json.decode(re.sub(r"\A\s*```\w*|```\s*\Z", "", text), type=_File, strict=False)
    except msgspec.DecodeError as error:
        raise TenfootError(f"{name} is no whole One Page Dungeon ({error}). Export it as JSON again.") from None
    if not file.notes or sum(rect.w * rect.h for rect in file.rects) > _MOST_SQUARES:
        cause = f"covers more than {_MOST_SQUARES:,} squares" if file.notes else "has no notes, and so no rooms"
        raise TenfootError(f"{name} {cause}. Export another, with its notes shown.")
    refs = [str(note.ref).strip() for note in file.notes]
    is_numbered = len(set(refs)) == len(refs) and all(re.fullmatch("[0-9]{1,4}", ref) for ref in refs)
    notes = dict(zip(refs if is_numbered else map(str, range(1, len(refs) + 1)), file.notes, strict=True))
    plan = FloorPlan(
        tuple(Space(*rect.square, rect.w, rect.h, rect.rotunda) for rect in file.rects),
        tuple(Door(*door.square, door.dir.square, _kind(door.type)) for door in file.doors),
        tuple(square.square for square in file.water),
        tuple((column.x, column.y) for column in file.columns),
        {number: (note.pos.x, note.pos.y) for number, note in notes.items()},
    )
    routes = _Routes(plan)
    first = routes.nearest_the_entrance()
    parts = [f"# {_one_line(file.title)}" * bool(file.title), _one_line(file.story)]
    for number in sorted(notes, key=lambda number: (number != first, int(number))):
        ways = sorted(routes.from_room(number), key=lambda way: int(way[0]))
        exits = ", ".join(f"{other} ({obstacle})" if obstacle else other for other, obstacle in ways)
        parts.append(f"## {number}.\n{_one_line(notes[number].text)}" + f"\nExits: {exits}" * bool(exits))
    return "\n\n".join(filter(None, parts)), plan


def _kind(number: int) -> DoorKind:
    return _KINDS[number] if number in range(len(_KINDS)) else "door"


def _one_line(text: str | None) -> str:
    return " ".join((text or "").split())


class _Routes:
    """Two rooms adjoin if one can be reached from the other through spaces that have no key."""

    def __init__(self, plan: FloorPlan) -> None:
        self._plan, self._passages = plan, Passages(plan)
        self._keyed: dict[Space, list[str]] = defaultdict(list)
        for number, space in self._passages.homes.items():
            self._keyed[space].append(number)
        self._doors: dict[Space, list[tuple[Space, str]]] = defaultdict(list)
        for door in plan.doors:
            if len(sides := self._sides(door)) == 2:
                for here, there in (sides, sides[::-1]):
                    self._doors[here].append((there, _OBSTACLES.get(door.kind, "")))

    def from_room(self, number: str) -> list[tuple[str, str]]:
        """Each room that adjoins, with the first obstacle on the way if there is no open one."""
        home = self._passages.homes.get(number)
        return [way for way in self._reached(home, leaving=True) if way[0] != number] if home else []

    def nearest_the_entrance(self) -> str:
        halls = (space for door in self._plan.doors if door.kind == "entrance" for space in self._sides(door))
        return next((number for hall in halls for number, _ in self._reached(hall, leaving=False)), "")

    def _sides(self, door: Door) -> list[Space]:
        squares = ((door.x + step * door.facing[0], door.y + step * door.facing[1]) for step in (1, -1))
        return [space for square in squares if (space := self._passages.at(*square))]

    def _reached(self, start: Space, *, leaving: bool) -> Iterator[tuple[str, str]]:
        open_ways, barred, seen = deque([(start, "")]), deque[tuple[Space, str]](), set[Space]()
        while open_ways or barred:
            space, obstacle = (open_ways or barred).popleft()
            if space in seen:
                continue
            seen.add(space)
            yield from ((number, obstacle) for number in self._keyed.get(space, ()))
            if space not in self._keyed or (leaving and space is start):
                for there, door in self._doors[space]:
                    (barred if obstacle or door else open_ways).append((there, obstacle or door))
