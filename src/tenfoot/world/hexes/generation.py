"""Making a map from a seed, or the parts of one that the referee has left blank."""

from collections.abc import Iterable, Iterator
from copy import copy
from random import Random

from msgspec.structs import replace

from tenfoot.errors import TenfootError
from tenfoot.world.hexes import land, settlements
from tenfoot.world.hexes.geometry import Bounds, Cell, Grid
from tenfoot.world.hexes.key import Header, Hex, HexMap, Lookup, check_size
from tenfoot.world.hexes.lore import Lore


def blank_map(
    columns: int, rows: int, *, name: str = "", grid: Grid | None = None, first: Cell | None = None
) -> HexMap:
    """A map of hexes with nothing in them, numbered from `first`."""
    if columns < 1 or rows < 1:
        raise TenfootError(f"A map cannot be {columns} by {rows} hexes. Give at least one column and one row.")
    check_size(columns * rows)
    first = first or Cell(1, 1)
    bounds = Bounds(first, Cell(first.col + columns - 1, first.row + rows - 1))
    return HexMap.of(Header(name, grid or Grid(), bounds), map(Hex, bounds.cells()))


def generate(
    columns: int, rows: int, seed: int, *, name: str = "", grid: Grid | None = None, climate: str = "temperate"
) -> HexMap:
    """A whole map. The same arguments give the same map."""
    chart = fill(blank_map(columns, rows, grid=grid), seed, climate=climate)
    chart.header.name = name or Lore(Random(seed)).name("map")
    return chart


def fill(chart: HexMap, seed: int, *, climate: str = "temperate", bounds: Bounds | None = None) -> HexMap:
    """A copy in which every hex without terrain is generated, and so is every missing hex within `bounds`.

    Nothing already keyed changes. A hex that has terrain gains only a landmark or danger that it lacks, and the
    end of a new road or river that joins its own.
    """
    chart = _extended(chart, bounds or Bounds())
    chart.header.seed = seed
    rng, hexes, grid = Random(seed), chart.hexes, chart.header.grid
    lore = Lore(rng, names(hexes.values()))
    blank = [cell for cell, place in hexes.items() if not place.terrain]
    around = {cell: [hexes[near].cell for near in grid.neighbours(cell) if near in hexes] for cell in hexes}
    land.shape(chart, blank, around, climate, rng)
    land.water(chart, blank, around, lore)
    settlements.settle(chart, blank, around, lore, rng)
    settlements.build_roads(chart, blank, around, rng)
    settlements.rate_danger(chart, around)
    land.name_regions(chart, blank, around, lore)
    for place in hexes.values():
        place.landmark = place.landmark or lore.landmark(place)
    for place in map(hexes.__getitem__, blank):
        if not place.keyed:
            place.features = lore.features(place)
    return chart


def reroll(grid: Grid, lookup: Lookup, place: Hex, seed: int, taken: Iterable[str] = ()) -> Hex:
    """The hex with a new landmark and features, and terrain like its own or a neighbour's.

    Water stays water and a settlement stays a settlement, so that roads and rivers still make sense. What the
    referee wrote is kept. Pass `names` of the map's hexes as `taken` to keep every name different.
    """
    rng = Random(f"{seed} {place.cell.col} {place.cell.row}")
    nearby = [place, *filter(None, map(lookup, grid.neighbours(place.cell)))]
    lore = Lore(rng, [*taken, *names(nearby)])
    alike = [near.terrain for near in nearby if near.terrain and near.country.water == place.country.water]
    fresh = replace(place, terrain=rng.choice(alike or ["grassland"]))
    fresh.landmark = lore.landmark(fresh)
    fresh.features = (lore.settlement(place.settlement.size),) if place.settlement else lore.features(fresh)
    return fresh


def names(hexes: Iterable[Hex]) -> Iterator[str]:
    """Every name in use in these hexes."""
    for place in hexes:
        if place.landmark:
            yield place.landmark.name
        yield from (named.name for named in place.features)
        yield from (way.name for way in place.ways)
        yield place.region


def _extended(chart: HexMap, bounds: Bounds) -> HexMap:
    check_size(bounds.columns * bounds.rows)
    cells = sorted({*chart.hexes, *bounds.cells()})
    check_size(len(cells))
    header = replace(chart.header, bounds=Bounds.around(cells), loose=[])
    larger = HexMap.of(header, (copy(chart.hexes.get(cell) or Hex(cell)) for cell in cells))
    for kind, start, end, name in chart.stretches():
        larger.draw(kind, (start, end), name)
    return larger
