from copy import deepcopy
from statistics import mean

import msgspec
import pytest

from tenfoot.errors import TenfootError
from tenfoot.world.hexes import Bounds, Cell, Feature, Grid, Header, Hex, Landmark, Region, route
from tenfoot.world.hexes.generation import blank_map, fill, generate, names, reroll


@pytest.fixture(scope="module", params=enumerate(["temperate", "cold", "arid", "tropical"]))
def chart(request):
    seed, climate = request.param
    return generate(24, 20, seed, climate=climate, grid=Grid(pointy=seed == 1, from_south=seed == 2))


def test_a_seed_gives_one_map():
    assert generate(8, 8, 1) == generate(8, 8, 1) != generate(8, 8, 2)


def test_every_document_survives_json(chart):
    for document in (chart.header, *chart.hexes.values()):
        assert msgspec.json.decode(msgspec.json.encode(document), type=type(document)) == document


def test_terrain_lies_in_patches(chart):
    pairs = [(a, chart.hexes.get(b)) for a in chart.hexes.values() for b in chart.header.grid.neighbours(a.cell)]
    assert mean(a.terrain == b.terrain for a, b in pairs if b) > 0.4


def test_rivers_run_downhill_to_water_or_the_edge(chart):
    downstream = {step.start: step.end for step in chart.stretches() if step.kind == "river"}
    assert downstream
    for start, end in downstream.items():
        if below := chart.hexes.get(end):
            assert below.feet < chart.hexes[start].feet
            assert below.country.water or end in downstream


def test_roads_join_settlements_that_can_be_walked_between(chart):
    first, *others = [cell for cell, place in chart.hexes.items() if place.settlement]
    grid, lookup = chart.header.grid, chart.hexes.get
    assert others
    for other in others:
        by_road = route(grid, lookup, first, other, lambda a, b: 1 if b.cell in a.roads else None)
        assert bool(by_road) == bool(route(grid, lookup, first, other))


def test_danger_rises_away_from_settlements(chart):
    towns = [cell for cell, place in chart.hexes.items() if place.settlement]
    rings = {}
    for cell, place in chart.hexes.items():
        rings.setdefault(min(chart.header.grid.distance(cell, town) for town in towns), []).append(place.danger)
    assert mean(rings[0]) == 1 < mean(rings[2]) < mean(rings[4])


def test_landmarks_differ_even_where_the_words_run_short():
    lake = blank_map(60, 60)
    for place in lake.hexes.values():
        place.terrain = "lake"
    assert len({place.landmark.name for place in fill(lake, 1).hexes.values()}) == 3600


def test_there_are_lairs_with_monsters_and_dungeons(chart):
    features = [feature for place in chart.hexes.values() for feature in place.features]
    assert {"lair", "dungeon"} <= {feature.kind for feature in features if feature.monster}
    assert not any("{" in feature.name + feature.text for feature in features)


def test_filling_keeps_the_referees_hexes_and_carries_their_country_on():
    start = blank_map(1, 20)
    for cell in start.hexes:
        start.hexes[cell] = Hex(cell, "desert", 5, landmark=Landmark(f"Dune {cell.row}"), key="Mine.")
    before = deepcopy(start)
    filled = fill(start, 3, bounds=Bounds(Cell(1, 1), Cell(12, 20)))
    assert start == before
    assert all(filled.hexes[cell] == place for cell, place in start.hexes.items())
    assert sum(filled.hexes[Cell(2, row)].terrain == "desert" for row in range(1, 21)) > 10
    assert all(place.terrain and place.landmark for place in filled.hexes.values())


def test_a_keyed_village_is_never_drowned():
    start = blank_map(6, 6)
    for place in start.hexes.values():
        place.features = (Feature("settlement", "Home"),)
    assert not any(place.country.water for place in fill(start, 1).hexes.values())


def test_a_reroll_is_new_but_keeps_roads_rivers_and_shores(chart):
    taken = set(names(chart.hexes.values()))
    for place in list(chart.hexes.values())[::9]:
        fresh = reroll(chart.header.grid, chart.hexes.get, place, 7, taken)
        assert fresh.landmark.name not in taken
        assert (fresh.ways, fresh.country.water) == (place.ways, place.country.water)


def test_a_hexs_own_table_and_figures_come_first():
    header = Header(regions={"Fen": Region("fen by day", "fen by night")})
    place = Hex(Cell(1, 1), "desert", hunt=2, region="Fen", night_table="ghosts")
    assert [header.table(place, night=night) for night in (False, True)] == ["fen by day", "ghosts"]
    assert place.figures == (3, 3, 0, 2)


@pytest.mark.parametrize("size", [(0, 5), (400, 400)])
def test_impossible_sizes_are_refused(size):
    with pytest.raises(TenfootError):
        generate(*size, 1)
