"""The ground of a hex map: washes, coasts, terrain marks and the grid."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from msgspec.structs import replace

from tenfoot.printing.pen import Point, art, between, figure, loop, tag, use, wobble, xy
from tenfoot.world.hexes import Bounds, Cell, Grid, Hex, terrain_named

# Whole numbers make shared corners equal and tiles seamless, at the price of hexes 0.5% too tall.
ACROSS, ALONG = 150, 174
_CORNERS = ((-50, -87), (50, -87), (100, 0), (50, 87), (-50, 87), (-100, 0))
_POINTY_CORNERS = ((0, -100), (87, -50), (87, 50), (0, 100), (-87, 50), (-87, -50))
_TILE = 4
_BLOCK = 16


class Page:
    """Where a grid's hexes fall in the drawing's units. The origin is the grid's, so separate windows line up."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.corners = _POINTY_CORNERS if grid.pointy else _CORNERS
        across, along = ACROSS / (grid.miles * 3**0.5 / 2), ALONG / grid.miles
        self.per_mile = (along, across) if grid.pointy else (across, along)

    def point(self, east: float, south: float) -> Point:
        return round(east * self.per_mile[0]), round(south * self.per_mile[1])

    def centre(self, cell: Cell) -> Point:
        return self.point(*self.grid.centre(cell))

    def cell(self, point: Point) -> Cell:
        return self.grid.at(point[0] / self.per_mile[0], point[1] / self.per_mile[1])

    def box(self, bounds: Bounds) -> tuple[float, float, float, float]:
        """The left, top, width and height of a block of hexes."""
        (a, b), (c, d) = bounds.first, bounds.last
        cols, rows = (a, min(a + 1, c), c), (b, min(b + 1, d), d)
        xs, ys = zip(*(self.centre(Cell(col, row)) for col in cols for row in rows), strict=True)
        return min(xs) - 100, min(ys) - 100, max(xs) - min(xs) + 200, max(ys) - min(ys) + 200

    def outlines(self, cells: Collection[Cell]) -> Iterator[list[Point]]:
        """The loops of corners around these cells."""
        edges: set[tuple[Point, Point]] = set()
        for x, y in map(self.centre, cells):
            for a, b in pairwise([(x + dx, y + dy) for dx, dy in (*self.corners, self.corners[0])]):
                if (b, a) in edges:
                    edges.remove((b, a))
                else:
                    edges.add((a, b))
        onward = dict(sorted(edges))
        while onward:
            points = list(onward.popitem())
            while points[-1] in onward:
                points.append(onward.pop(points[-1]))
            yield points[:-1]

    def shape(self, cells: Collection[Cell]) -> str:
        return "".join(f"M{' '.join(map(xy, points))}Z" for points in self.outlines(cells))

    def tile(self, name: str, drawings: list[str]) -> str:
        """A pattern that puts one of these drawings at the centre of every hex."""
        page = Page(replace(self.grid, from_east=False, from_south=False))
        inside = ""
        for col, row in Bounds(Cell(0, 0), Cell(_TILE, _TILE)).cells():
            choice = (col % _TILE * 7 + row % _TILE * 5 + col % _TILE * (row % _TILE) // 2) % len(drawings)
            inside += use(drawings[choice], page.centre(Cell(col, row)))
        width, height = (ALONG, ACROSS) if self.grid.pointy else (ACROSS, ALONG)
        return tag(
            "pattern", inside, id=name, width=width * _TILE, height=height * _TILE, patternUnits="userSpaceOnUse"
        )


def washes(page: Page, terrain: dict[Cell, str], extent: str) -> str:
    """Water, then land with rippled shores, then each terrain's tint."""
    tints: dict[str, list[Cell]] = {}
    for cell, name in terrain.items():
        if not terrain_named(name).water:
            tints.setdefault(art().ground[name].wash if name else "paper", []).append(cell)
    land = [cell for cells in tints.values() for cell in cells]
    coast = "".join(loop(_ragged(points)) for points in page.outlines(land))
    drawn = tag("path", d=extent, fill="water")
    if len(land) < len(terrain):
        for colour, width in (("river", 58), ("water", 56), ("river", 30), ("shoal", 27)):
            drawn += tag("path", d=coast, fill="none", stroke=colour, stroke_width=width, kind="ripple")
    drawn += tag("path", d=coast, fill="meadow")
    for tint, cells in tints.items():
        if tint != "meadow":
            drawn += tag("path", d="".join(loop(_ragged(points)) for points in page.outlines(cells)), fill=tint)
    return drawn + tag("path", d=coast, fill="none", stroke="ink", stroke_width=4, kind="coast")


def _ragged(corners: list[Point]) -> list[Point]:
    """A hex outline as a hand would draw it. An edge is bent the same way from both sides."""
    points = []
    for a, b in pairwise([*corners, corners[0]]):
        points += [wobble(a, 13), shore(a, b)]
    return points


def shore(a: Point, b: Point) -> Point:
    """Where an outline crosses the middle of an edge, given its corners or the centres on either side."""
    return wobble(between(a, b), 19)


def marks(page: Page, hexes: list[Hex], prefix: str) -> str:
    """Each terrain's marks, as a few shapes filled with a pattern, which costs far less than a symbol a hex."""
    kinds: dict[str, dict[tuple[int, int], list[Cell]]] = {}
    for place in hexes:
        if place.terrain:
            block = place.cell.col // _BLOCK, place.cell.row // _BLOCK
            kinds.setdefault(place.terrain, {}).setdefault(block, []).append(place.cell)
    defined, drawn = "", ""
    for name, blocks in kinds.items():
        ground, key = art().ground[name], f"{prefix}-{name.replace(' ', '-')}"
        for number, spots in enumerate(ground.spots):
            figures = (
                figure(art().marks[ground.marks[n % len(ground.marks)]], transform=f"translate({xy(spot)})")
                for n, spot in enumerate(spots)
            )
            ink = "river" if terrain_named(name).water else "pencil"
            defined += tag("g", "".join(figures), id=f"{key}{number}", stroke=ink, stroke_width=2.8)
        defined += page.tile(key, [f"{key}{number}" for number in range(len(ground.spots))])
        shapes = "".join(tag("path", d=page.shape(cells)) for cells in blocks.values())
        drawn += tag("g", shapes, fill=f"url(#{key})", data_terrain=name)
    return tag("defs", defined) + tag("g", drawn, kind="marks")


def ruling(page: Page, shape: str, prefix: str) -> str:
    """The grid over a shape."""
    hexagon = f"M{' '.join(map(xy, page.corners))}Z"
    cell = tag("path", id=f"{prefix}-hex", d=hexagon, fill="none", stroke="pencil", stroke_width=1.6)
    defined = tag("defs", cell + page.tile(f"{prefix}-grid", [f"{prefix}-hex"]))
    return defined + tag("path", d=shape, fill=f"url(#{prefix}-grid)", fill_opacity=0.35, kind="grid")
