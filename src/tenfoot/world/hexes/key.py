"""A map and its key. Each hex is a document complete in itself, and the header holds the rest."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, field

from tenfoot.errors import TenfootError
from tenfoot.world.hexes.geometry import Bounds, Cell, Grid
from tenfoot.world.hexes.terrain import Terrain, terrain_named

MAX_HEXES = 100_000
ROADS = ("road", "trail")

Rating = Annotated[int, Meta(ge=1, le=5)]
Chance = Annotated[int, Meta(ge=0, le=5)]


class Landmark(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a hex is known by from afar: "the Belled Oak", "a lone oak, hung with rusted bells"."""

    name: str
    look: str = ""


class Feature(Struct, frozen=True, omit_defaults=True, gc=False):
    """Something to discover: a settlement, stronghold, lair, dungeon, ruin, shrine, wonder, or any other kind."""

    kind: str
    name: str = ""
    text: str = ""
    """For the referee alone."""
    size: str = ""
    """Of a settlement: hamlet, village, town or city."""
    monster: str = ""

    @property
    def title(self) -> str:
        return self.name or self.size or self.kind

    @property
    def plain_to_see(self) -> bool:
        """Whether travellers notice it without a discovery."""
        return self.kind in ("settlement", "stronghold")


class Way(Struct, frozen=True, order=True, omit_defaults=True, gc=False):
    """A road, trail, river or other line between this hex's centre and a neighbour's. Both hexes hold it."""

    kind: str
    to: Cell
    onward: bool = False
    """Whether the line was drawn towards `to`: for a river, downstream."""
    name: str = ""


class Stretch(NamedTuple):
    """One step of a line, in the direction it was drawn."""

    kind: str
    start: Cell
    end: Cell
    name: str = ""


class Figures(NamedTuple):
    danger: int
    navigation: int
    forage: int
    hunt: int


class Hex(Struct, omit_defaults=True, gc=False):
    """One hex. An empty `terrain` means that it is still blank; a figure left as None is its terrain's."""

    cell: Cell
    terrain: str = ""
    danger: Rating | None = None
    navigation: Chance | None = None
    forage: Chance | None = None
    hunt: Chance | None = None
    landmark: Landmark | None = None
    features: tuple[Feature, ...] = ()
    ways: tuple[Way, ...] = ()
    key: str = ""
    region: str = ""
    day_table: str = ""
    night_table: str = ""
    feet: int | None = None
    label: str = ""
    words: tuple[str, ...] = ()
    """The words that an imported file drew it with."""
    notes: tuple[tuple[str, str], ...] = ()
    """Whatever else an imported file said, as (heading, text)."""

    @property
    def country(self) -> Terrain:
        return terrain_named(self.terrain)

    @property
    def figures(self) -> Figures:
        """The figures in force: the hex's own, or else its terrain's."""
        usual = self.country
        return Figures(
            self.danger or usual.danger,
            usual.navigation if self.navigation is None else self.navigation,
            usual.forage if self.forage is None else self.forage,
            usual.hunt if self.hunt is None else self.hunt,
        )

    @property
    def keyed(self) -> bool:
        """Whether it holds more than country and a landmark."""
        return bool(self.features or self.key or self.label)

    @property
    def roads(self) -> list[Cell]:
        """The neighbours that a road or trail leads to."""
        return [way.to for way in self.ways if way.kind in ROADS]

    @property
    def rivers(self) -> list[Cell]:
        """The neighbours that a river leads to, up or down."""
        return [way.to for way in self.ways if way.kind == "river"]

    @property
    def settlement(self) -> Feature | None:
        return next((feature for feature in self.features if feature.kind == "settlement"), None)


Lookup = Callable[[Cell], Hex | None]


class Region(Struct, frozen=True, omit_defaults=True):
    day_table: str = ""
    night_table: str = ""


class Scan(Struct, frozen=True):
    """Where a picture of a paper map lies under the grid, in the miles of `Grid.centre`."""

    east: float
    south: float
    width: float
    height: float
    degrees: float = 0.0


class Header(Struct, omit_defaults=True):
    """What is true of the whole map."""

    name: str = ""
    grid: Grid = Grid()
    bounds: Bounds = Bounds()
    seed: int | None = None
    regions: dict[str, Region] = field(default_factory=dict)
    """Only the regions that have tables of their own."""
    scan: Scan | None = None
    loose: list[Stretch] = field(default_factory=list)
    """Lines that touch no hex."""

    def table(self, place: Hex, *, night: bool) -> str:
        """The referee's own encounter table for a hex: its own, or else its region's, or else ""."""
        region = self.regions.get(place.region, Region())
        return (place.night_table or region.night_table) if night else (place.day_table or region.day_table)


class HexMap(Struct):
    """A header with some or all of its hexes. `hexes.get` is a `Lookup`."""

    header: Header
    hexes: dict[Cell, Hex]

    @classmethod
    def of(cls, header: Header, hexes: Iterable[Hex]) -> "HexMap":
        return cls(header, {place.cell: place for place in hexes})

    def draw(self, kind: str, cells: Iterable[Cell], name: str = "") -> None:
        """Lay a line through neighbouring cells, a river from its source. A stretch already there is kept."""
        for start, end in pairwise(cells):
            if start not in self.hexes and end not in self.hexes:
                self.header.loose.append(Stretch(kind, start, end, name))
            for here, there in ((start, end), (end, start)):
                place = self.hexes.get(here)
                if place and not any(way.kind == kind and way.to == there for way in place.ways):
                    place.ways = tuple(sorted((*place.ways, Way(kind, there, here == start, name))))

    def erase(self, kind: str, cells: Iterable[Cell]) -> None:
        """Rub out a line between neighbouring cells."""
        for start, end in pairwise(cells):
            for here, there in ((start, end), (end, start)):
                if place := self.hexes.get(here):
                    place.ways = tuple(way for way in place.ways if (way.kind, way.to) != (kind, there))

    def stretches(self) -> Iterator[Stretch]:
        """Every step of every line, once."""
        for cell, place in self.hexes.items():
            for way in place.ways:
                if way.onward:
                    yield Stretch(way.kind, cell, way.to, way.name)
                elif way.to not in self.hexes:
                    yield Stretch(way.kind, way.to, cell, way.name)
        yield from self.header.loose


def check_size(hexes: int) -> None:
    if hexes > MAX_HEXES:
        raise TenfootError(
            f"A map holds at most {MAX_HEXES:,} hexes, and this one has more. Split it into smaller maps."
        )
