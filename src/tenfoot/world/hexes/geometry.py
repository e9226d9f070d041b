"""Where hexes lie and what they are called."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from tenfoot.errors import TenfootError, unknown

Numbering = Literal["0203", "B 3", "B3", "2.3"]

_FLAT = {
    "north": (0, -1),
    "north-east": (1, -1),
    "south-east": (1, 0),
    "south": (0, 1),
    "south-west": (-1, 1),
    "north-west": (-1, 0),
}
_POINTY = {
    "north-east": (-1, 1),
    "east": (0, 1),
    "south-east": (1, 0),
    "south-west": (1, -1),
    "west": (0, -1),
    "north-west": (-1, 0),
}
_NUMBERS = re.compile(r"(-?\d\d)(-?\d\d)|(\d{3})(\d{3})|(-?\d{1,6})\s*[.,/:\s]\s*(-?\d{1,6})")
_LETTERS = re.compile(r"([A-Za-z]{1,4})[\s.,-]*(\d{1,6})")


class Cell(NamedTuple):
    """A place on the grid, in the referee's own numbers. Column A is 1."""

    col: int
    row: int


class Bounds(Struct, frozen=True):
    """A block of cells, both corners included."""

    first: Cell = Cell(1, 1)
    last: Cell = Cell(0, 0)

    @classmethod
    def around(cls, cells: Iterable[Cell]) -> "Bounds":
        listed = list(cells)
        if not listed:
            return cls()
        cols, rows = zip(*listed, strict=True)
        return cls(Cell(min(cols), min(rows)), Cell(max(cols), max(rows)))

    @property
    def columns(self) -> int:
        return max(0, self.last.col - self.first.col + 1)

    @property
    def rows(self) -> int:
        return max(0, self.last.row - self.first.row + 1)

    def __contains__(self, cell: Cell) -> bool:
        return self.first.col <= cell.col <= self.last.col and self.first.row <= cell.row <= self.last.row

    def widened(self, by: int) -> "Bounds":
        first, last = self.first, self.last
        return Bounds(Cell(first.col - by, first.row - by), Cell(last.col + by, last.row + by))

    def cells(self) -> Iterator[Cell]:
        for col in range(self.first.col, self.last.col + 1):
            for row in range(self.first.row, self.last.row + 1):
                yield Cell(col, row)


class Grid(Struct, frozen=True):
    """How a map is ruled and numbered. North is up, and the defaults are Text Mapper's."""

    pointy: bool = False
    shifted: Literal["odd", "even"] = "odd"
    """The columns that sit half a hex higher or, with pointy tops, the rows that sit half a hex to the left."""
    numbering: Numbering = "0203"
    row_first: bool = False
    from_east: bool = False
    from_south: bool = False
    miles: Annotated[float, Meta(ge=0.01, le=1000)] = 6.0

    @property
    def directions(self) -> tuple[str, ...]:
        """The six directions, clockwise from the top: a d6 picks one."""
        return tuple(_POINTY if self.pointy else _FLAT)

    def name(self, cell: Cell) -> str:
        a, b = (cell.row, cell.col) if self.row_first else cell
        if self.numbering[0] == "B" and a > 0 and b >= 0:
            return f"{_letters(a)}{self.numbering[1:-1]}{b}"
        if self.numbering != "0203":
            return f"{a}.{b}"
        if abs(a) > 99 or abs(b) > 99:
            return f"{_padded(a, 3)}.{_padded(b, 3)}"
        return _padded(a, 2) + _padded(b, 2)

    def cell(self, name: str) -> Cell:
        """The cell that `name` means, in any of the numberings."""
        if found := _NUMBERS.fullmatch(name.strip()):
            a, b = (int(part) for part in found.groups() if part)
        elif found := _LETTERS.fullmatch(name.strip()):
            a = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(found[1].upper())))
            b = int(found[2])
        else:
            raise TenfootError(f"“{name[:40]}” is not a hex number. Write one like {self.name(Cell(2, 3))}.")
        return Cell(b, a) if self.row_first else Cell(a, b)

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The six cells around, in the order of `directions`."""
        q, r = self._axial(cell)
        return [self._cell(q + dq, r + dr) for dq, dr in (_POINTY if self.pointy else _FLAT).values()]

    def step(self, cell: Cell, direction: str) -> Cell:
        if direction not in self.directions:
            raise unknown("direction", direction, self.directions)
        return self.neighbours(cell)[self.directions.index(direction)]

    def distance(self, a: Cell, b: Cell) -> int:
        (aq, ar), (bq, br) = self._axial(a), self._axial(b)
        return max(abs(aq - bq), abs(ar - br), abs(aq + ar - bq - br))

    def within(self, cell: Cell, reach: int) -> list[Cell]:
        """Every cell at most `reach` hexes away, this one included."""
        q, r = self._axial(cell)
        span = range(-reach, reach + 1)
        return [self._cell(q + dq, r + dr) for dq in span for dr in span if abs(dq + dr) <= reach]

    def line(self, a: Cell, b: Cell) -> list[Cell]:
        """The cells on the straight line from `a` to `b`, both included."""
        (aq, ar), (bq, br), steps = self._axial(a), self._axial(b), self.distance(a, b)
        shares = (step / max(steps, 1) for step in range(steps + 1))
        # The nudge keeps a line that runs along an edge on one side of it.
        return [self._nearest(aq + (bq - aq) * t + 1e-6, ar + (br - ar) * t + 2e-6) for t in shares]

    def centre(self, cell: Cell) -> tuple[float, float]:
        """Miles east and miles south of the grid's origin."""
        q, r = self._axial(cell)
        across, along = q * self.miles * math.sqrt(3) / 2, (r + q / 2) * self.miles
        return (along, across) if self.pointy else (across, along)

    def at(self, east: float, south: float) -> Cell:
        """The cell that holds a point, given as by `centre`."""
        across, along = (south, east) if self.pointy else (east, south)
        q = across / (self.miles * math.sqrt(3) / 2)
        return self._nearest(q, along / self.miles - q / 2)

    def bearing(self, a: Cell, b: Cell) -> float:
        """Degrees clockwise from north."""
        (ax, ay), (bx, by) = self.centre(a), self.centre(b)
        return math.degrees(math.atan2(bx - ax, ay - by)) % 360

    def _axial(self, cell: Cell) -> tuple[int, int]:
        x, y = -cell.col if self.from_east else cell.col, -cell.row if self.from_south else cell.row
        q, along = (y, x) if self.pointy else (x, y)
        return q, along - (q + (self.shifted == "odd")) // 2

    def _cell(self, q: int, r: int) -> Cell:
        along = r + (q + (self.shifted == "odd")) // 2
        x, y = (along, q) if self.pointy else (q, along)
        return Cell(-x if self.from_east else x, -y if self.from_south else y)

    def _nearest(self, q: float, r: float) -> Cell:
        whole_q, whole_r, whole_s = round(q), round(r), round(-q - r)
        off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s + q + r)
        if off_q > off_r and off_q > off_s:
            whole_q = -whole_r - whole_s
        elif off_r > off_s:
            whole_r = -whole_q - whole_s
        return self._cell(whole_q, whole_r)


def _padded(number: int, digits: int) -> str:
    return f"{number:0{digits + (number < 0)}d}"


def _letters(number: int) -> str:
    rest, last = divmod(number - 1, 26)
    return (_letters(rest) if rest else "") + chr(65 + last)
