"""The easiest way from one hex to another."""

from collections.abc import Callable
from functools import cache
from heapq import heappop, heappush

from tenfoot.world.hexes.geometry import Cell, Grid
from tenfoot.world.hexes.key import Hex, Lookup

ROAD_COST = 2 / 3

Cost = Callable[[Hex, Hex], float | None]


def on_foot(here: Hex, there: Hex) -> float | None:
    """The effort of one step, open country being 1, or None if it cannot be walked. A road bridges water."""
    if there.cell in here.roads:
        return ROAD_COST
    return None if there.country.water and not there.settlement else 1 / there.country.speed


def route(grid: Grid, lookup: Lookup, start: Cell, goal: Cell, cost: Cost = on_foot) -> list[Cell] | None:
    """The cheapest cells from `start` to `goal`, both included, or None if there is no way.

    Each hex is looked up at most once. `cost` must never be under `ROAD_COST`.
    """
    find = cache(lookup)
    first, last = find(start), find(goal)
    if first is None or last is None:
        return None
    doors = filter(None, map(find, grid.neighbours(goal)))
    if start != goal and all(cost(door, last) is None for door in doors):
        return None
    spent, came_from, done = {start: 0.0}, {start: start}, set()
    frontier = [(0.0, start, first)]
    while frontier:
        _, cell, here = heappop(frontier)
        if cell == goal:
            return retrace(came_from, goal)[::-1]
        if cell in done:
            continue
        done.add(cell)
        for near in grid.neighbours(cell):
            if (there := find(near)) is None or (step := cost(here, there)) is None:
                continue
            if (total := spent[cell] + step) < spent.get(near, float("inf")) - 1e-9:
                spent[near], came_from[near] = total, cell
                heappush(frontier, (total + grid.distance(near, goal) * ROAD_COST, near, there))
    return None


def retrace(came_from: dict[Cell, Cell], cell: Cell) -> list[Cell]:
    """The cells from `cell` back to the one that came from itself."""
    cells = [cell]
    while came_from[cells[-1]] != cells[-1]:
        cells.append(came_from[cells[-1]])
    return cells
