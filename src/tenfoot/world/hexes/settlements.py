"""Settlements, the roads between them, and the danger beyond."""

from heapq import heappop, heappush
from itertools import pairwise
from random import Random

from tenfoot.world.hexes.geometry import Cell
from tenfoot.world.hexes.key import HexMap
from tenfoot.world.hexes.land import Around
from tenfoot.world.hexes.lore import Lore
from tenfoot.world.hexes.routes import on_foot, retrace

_HEXES_A_SETTLEMENT = 42
_ELBOW_ROOM = 3
_DANGER_BY_DISTANCE = (1, 1, 2, 2, 3, 3, 4, 4, 5)


def settle(chart: HexMap, blank: list[Cell], around: Around, lore: Lore, rng: Random) -> None:
    """Found settlements on the best land, by rivers and shores, the largest on the best of all."""
    hexes, grid = chart.hexes, chart.header.grid

    def appeal(cell: Cell) -> float:
        shore = any(hexes[near].country.water for near in around[cell])
        return hexes[cell].country.settled * (1 + bool(hexes[cell].rivers) + shore / 2) * (0.5 + rng.random())

    crowded = {near for cell, place in hexes.items() if place.settlement for near in grid.within(cell, _ELBOW_ROOM)}
    wanted = max(round(len(blank) / _HEXES_A_SETTLEMENT), 0 if crowded else 2)
    open_land = [cell for cell in blank if hexes[cell].country.settled and not hexes[cell].keyed]
    founded, new = 0, set(blank)
    for cell in sorted(open_land, key=appeal, reverse=True):
        if founded < wanted and cell not in crowded:
            share = (founded + 0.5) / wanted
            size = "city" if share < 0.04 else "town" if share < 0.22 else "village" if share < 0.7 else "hamlet"
            hexes[cell].features = (lore.settlement(size),)
            founded += 1
            crowded.update(grid.within(cell, _ELBOW_ROOM))
            for near in (cell, *around[cell]):
                if near in new and hexes[near].terrain == "grassland" and rng.random() < 1 - share:
                    hexes[near].terrain = "farmland"


def build_roads(chart: HexMap, blank: list[Cell], around: Around, rng: Random) -> None:
    """Join all settlements that can be joined, by the cheapest roads, with a few trails that make loops."""
    hexes, new = chart.hexes, set(blank)
    spent, came_from, home = _hinterlands(chart, new, around)
    crossings: dict[tuple[Cell, Cell], tuple[float, Cell, Cell]] = {}
    for cell in home:
        for near in around[cell]:
            if near in home and home[cell] < home[near] and (cell in new or near in new):
                pair, crossing = (home[cell], home[near]), (spent[cell] + spent[near], cell, near)
                crossings[pair] = min(crossings.get(pair, crossing), crossing)
    network = {town: town for town in home.values()}

    def hub(town: Cell) -> Cell:
        while network[town] != town:
            network[town] = network[network[town]]
            town = network[town]
        return town

    trails = []
    for effort, cell, near in sorted(crossings.values()):
        cells = retrace(came_from, cell)[::-1] + retrace(came_from, near)
        if (a := hub(cells[0])) != (b := hub(cells[-1])):
            network[a] = b
            chart.draw("road", cells)
        elif effort < 10 and rng.random() < 0.35:
            trails.append(cells)
    for cells in trails:
        for step in pairwise(cells):
            if step[1] not in hexes[step[0]].roads:
                chart.draw("trail", step)


def _hinterlands(
    chart: HexMap, new: set[Cell], around: Around
) -> tuple[dict[Cell, float], dict[Cell, Cell], dict[Cell, Cell]]:
    """For each hex that a road may cross: the effort to its nearest settlement, the first step, and the settlement."""
    hexes, came_from = chart.hexes, {}
    spent: dict[Cell, float] = {}
    home: dict[Cell, Cell] = {}
    frontier = sorted((0.0, cell, cell) for cell, place in hexes.items() if place.settlement)
    while frontier:
        effort, cell, source = heappop(frontier)
        if cell in home:
            continue
        spent[cell], came_from[cell], home[cell] = effort, source, home.get(source, cell)
        here = hexes[cell]
        rivers = here.rivers
        for near in around[cell]:
            if near in home or not (near in new or near in here.roads or (cell in new and hexes[near].roads)):
                continue
            if (step := on_foot(here, hexes[near])) is None:
                continue
            # A road laid on top of a river would hide it.
            if (total := effort + step + (near in rivers)) < spent.get(near, total + 1):
                spent[near] = total
                heappush(frontier, (total, near, cell))
    return spent, came_from, home


def rate_danger(chart: HexMap, around: Around) -> None:
    """Give every hex without a danger one that rises with its distance from a settlement, and in wild country."""
    queue = [cell for cell, place in chart.hexes.items() if place.settlement]
    distance = dict.fromkeys(queue, 0)
    for cell in queue:
        for near in around[cell]:
            if near not in distance:
                distance[near] = distance[cell] + 1
                queue.append(near)
    for cell, place in chart.hexes.items():
        if place.danger is None and cell in distance:
            remoteness = distance[cell] + (distance[cell] > 1) * 2 * (place.country.danger > 2)
            place.danger = _DANGER_BY_DISTANCE[min(remoteness, len(_DANGER_BY_DISTANCE) - 1)]
        elif place.danger is None:
            place.danger = place.country.danger
