import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tenfoot.errors import TenfootError
from tenfoot.world.hexes import Cell, Grid, route
from tenfoot.world.hexes.generation import blank_map

cells = st.builds(Cell, st.integers(-120, 120), st.integers(-120, 120))
flags = st.booleans()
numberings = st.sampled_from(["0203", "B 3", "B3", "2.3"])
grids = st.builds(Grid, flags, st.sampled_from(["odd", "even"]), numberings, flags, flags, flags)


def test_odd_columns_sit_higher_and_directions_run_clockwise_from_north():
    assert Grid().neighbours(Cell(1, 1)) == [(1, 0), (2, 0), (2, 1), (1, 2), (0, 1), (0, 0)]
    assert Grid(shifted="even").step(Cell(1, 1), "north-east") == (2, 1)
    assert Grid(from_south=True).step(Cell(1, 1), "north") == (1, 2)


def test_hexes_keep_the_referees_numbering():
    assert Grid(numbering="B 3").name(Cell(28, 7)) == "AB 7"
    assert [Grid().name(cell) for cell in (Cell(-1, 2), Cell(100, 2))] == ["-0102", "100.002"]
    with pytest.raises(TenfootError, match="like B 3"):
        Grid(numbering="B 3").cell("the inn")


@settings(derandomize=True, deadline=None)
@given(grids, cells, cells)
def test_every_grid_agrees_with_itself(grid, a, b):
    assert grid.cell(grid.name(a)) == grid.at(*grid.centre(a)) == a
    for turn, near in enumerate(grid.neighbours(a)):
        assert math.dist(grid.centre(a), grid.centre(near)) == pytest.approx(6)
        assert round(grid.bearing(a, near)) % 360 == 60 * turn + 30 * grid.pointy
    line = grid.line(a, b)
    assert (line[0], line[-1], len(line)) == (a, b, grid.distance(a, b) + 1)
    assert all(there in grid.neighbours(here) for here, there in pairwise(line))


def test_a_route_goes_round_water_and_fails_when_it_cannot():
    chart = blank_map(5, 5)
    for row in range(1, 5):
        chart.hexes[Cell(3, row)].terrain = "lake"
    assert Cell(3, 5) in route(Grid(), chart.hexes.get, Cell(1, 1), Cell(5, 1))
    chart.hexes[Cell(3, 5)].terrain = "sea"
    assert route(Grid(), chart.hexes.get, Cell(1, 1), Cell(5, 1)) is None
    assert route(Grid(), chart.hexes.get, Cell(1, 1), Cell(9, 9)) is None


def test_a_route_takes_a_longer_road_and_loads_few_hexes():
    chart, loaded = blank_map(40, 40), []
    road = [Cell(1, 1), Cell(2, 1), Cell(2, 2), Cell(2, 3), Cell(1, 4)]
    chart.draw("road", road)
    assert route(Grid(), lambda cell: loaded.append(cell) or chart.hexes.get(cell), road[0], road[-1]) == road
    assert len(loaded) == len(set(loaded)) < 40
    chart.erase("road", road)
    assert len(route(Grid(), chart.hexes.get, road[0], road[-1])) == 4
