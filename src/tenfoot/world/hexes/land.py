"""The lie of the land: heights, terrain and rivers."""

from collections.abc import Iterable, Iterator
from functools import cache
from heapq import heapify, heappop, heappush
from random import Random

from msgspec import Struct

from tenfoot.errors import unknown
from tenfoot.world.hexes.geometry import Cell, Grid
from tenfoot.world.hexes.key import Hex, HexMap
from tenfoot.world.hexes.lore import Lore
from tenfoot.world.hexes.terrain import load

Around = dict[Cell, list[Cell]]

_SUMMIT_FEET = 7000
_SMALLEST_SEA = 14
_SMALLEST_REGION = 5
_RIVER_CATCHMENT = 7
_LIKENESS = 0.8


class _Band(Struct):
    below: float
    dry_to_wet: list[str]


@cache
def _climates() -> dict[str, list[_Band]]:
    return load("climates", dict[str, list[_Band]])


def shape(chart: HexMap, blank: list[Cell], around: Around, climate: str, rng: Random) -> None:
    """Give the blank hexes terrain and a height."""
    if climate not in _climates():
        raise unknown("climate", climate, _climates())
    heights = _noise(chart.header.grid, blank, rng, {11: 1.0, 5: 0.7, 2.2: 0.3})
    wetness = _noise(chart.header.grid, blank, rng, {6: 1.0, 2.5: 0.5})
    for cell in blank:
        band = next(band for band in _climates()[climate] if heights[cell] < band.below)
        place = chart.hexes[cell]
        place.terrain = band.dry_to_wet[int(wetness[cell] * len(band.dry_to_wet))]
        place.feet = round(heights[cell] * _SUMMIT_FEET)
    _blend(chart, set(blank), around, rng)
    for waters in patches([cell for cell in blank if chart.hexes[cell].terrain == "sea"], around):
        inland = all(len(around[cell]) == 6 for cell in waters)
        shores = {near for cell in waters for near in around[cell]}.difference(waters)
        if inland and len(waters) < _SMALLEST_SEA and all(chart.hexes[near].terrain != "sea" for near in shores):
            for cell in waters:
                chart.hexes[cell].terrain = "lake"
    for cell in blank:
        place = chart.hexes[cell]
        if place.country.water and (place.features or place.roads):
            place.terrain = "grassland"


def _noise(grid: Grid, cells: list[Cell], rng: Random, waves: dict[float, float]) -> dict[Cell, float]:
    """Smooth noise from waves of (length in hexes: strength), ranked so that it spreads evenly from 0 to 1."""
    totals = [0.0] * len(cells)
    points = [grid.centre(cell) for cell in cells]
    for length, strength in waves.items():
        corner = cache(lambda _x, _y: rng.random())
        span, shift = length * grid.miles, rng.random()
        for index, (east, south) in enumerate(points):
            (x, u), (y, v) = divmod(east / span + shift, 1), divmod(south / span + shift, 1)
            u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
            top, bottom = corner(x, y) * (1 - u) + corner(x + 1, y) * u, corner(x, y + 1) * (1 - u)
            totals[index] += strength * (top * (1 - v) + (bottom + corner(x + 1, y + 1) * u) * v)
    ranked = sorted(range(len(cells)), key=totals.__getitem__)
    return {cells[index]: (rank + 0.5) / len(cells) for rank, index in enumerate(ranked)}


def _blend(chart: HexMap, blank: set[Cell], around: Around, rng: Random) -> None:
    """Let the referee's terrain run on into the new country, less likely with each hex."""
    ring = [cell for cell in chart.hexes if cell not in blank]
    for depth in (1, 2, 3):
        sources: dict[Cell, list[Cell]] = {}
        for cell in ring:
            for near in around[cell]:
                if near in blank:
                    sources.setdefault(near, []).append(cell)
        blank.difference_update(sources)
        for cell, models in sources.items():
            if rng.random() < _LIKENESS**depth:
                place, model = chart.hexes[cell], chart.hexes[rng.choice(models)]
                place.terrain, place.feet = model.terrain, _feet(model) + rng.randrange(100)
        ring = list(sources)


def _feet(place: Hex) -> int:
    return round(place.country.height * _SUMMIT_FEET) if place.feet is None else place.feet


def patches(cells: Iterable[Cell], around: Around) -> Iterator[list[Cell]]:
    """The groups of these cells that touch."""
    listed = list(cells)
    left = set(listed)
    for first in listed:
        if first in left:
            left.remove(first)
            patch = [first]
            for cell in patch:
                joined = [near for near in around[cell] if near in left]
                left.difference_update(joined)
                patch += joined
            yield patch


def water(chart: HexMap, blank: list[Cell], around: Around, lore: Lore) -> None:
    """Run rivers down the new country to a sea, a lake, a river of the referee's or the edge."""
    drains = _drainage(chart, set(blank), around)
    flow = dict.fromkeys(drains, 0.0)
    for cell in reversed(drains):
        place = chart.hexes[cell]
        flow[cell] += _RIVER_CATCHMENT if place.rivers else 0.4 + 1.2 * place.country.height
        if drains[cell] in flow:
            flow[drains[cell]] += flow[cell]
    wet = [cell for cell in drains if flow[cell] >= _RIVER_CATCHMENT]
    feeder = {drains[cell]: cell for cell in sorted(drains, key=flow.__getitem__)}
    for mouth in wet:
        if drains[mouth] in drains and feeder[drains[mouth]] == mouth:
            continue
        course = [drains[mouth], mouth]
        while course[-1] in feeder and flow[feeder[course[-1]]] >= _RIVER_CATCHMENT / 3:
            course.append(feeder[course[-1]])
        chart.draw("river", course[::-1], lore.name("river") if len(course) > 5 else "")


def _drainage(chart: HexMap, blank: set[Cell], around: Around) -> dict[Cell, Cell]:
    """Where each new hex drains, lowest first. Flooding inwards from the outlets fills every hollow on the way."""
    hexes, drains = chart.hexes, {}
    dry = {cell for cell in blank if not hexes[cell].country.water}
    unqueued = set(dry)
    frontier: list[tuple[int, Cell, Cell]] = []
    for cell, place in hexes.items():
        if place.country.water or (place.rivers and cell not in blank and not _ends_in(place, blank)):
            frontier += [
                (max(_feet(hexes[near]), _feet(place) + 1), near, cell) for near in around[cell] if near in dry
            ]
        elif len(around[cell]) < 6 and cell in dry:
            beyond = next(near for near in chart.header.grid.neighbours(cell) if near not in hexes)
            # Without the lip, most rivers would slip off the edge before they had formed.
            frontier.append((_feet(place) + _SUMMIT_FEET // 16, cell, beyond))
    heapify(frontier)
    while frontier:
        feet, cell, outlet = heappop(frontier)
        if cell in drains:
            continue
        drains[cell], hexes[cell].feet = outlet, feet
        for near in around[cell]:
            if near in unqueued:
                unqueued.remove(near)
                heappush(frontier, (max(_feet(hexes[near]), feet + 1), near, cell))
    return drains


def _ends_in(place: Hex, cells: set[Cell]) -> bool:
    return any(way.kind == "river" and way.onward and way.to in cells for way in place.ways)


def name_regions(chart: HexMap, blank: list[Cell], around: Around, lore: Lore) -> None:
    """Name each sizeable stretch of like country, or join it to the referee's region that it touches."""
    groups: dict[str, list[Cell]] = {}
    for cell in blank:
        groups.setdefault(chart.hexes[cell].country.group, []).append(cell)
    for group, cells in groups.items():
        for patch in patches(cells, around):
            beside = (chart.hexes[near] for cell in patch for near in around[cell])
            name = next((place.region for place in beside if place.region and place.country.group == group), "")
            if not name and len(patch) >= (2 if group == "lake" else _SMALLEST_REGION):
                name = lore.name(group)
            for cell in patch:
                chart.hexes[cell].region = chart.hexes[cell].region or name
