import io
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tenfoot.errors import TenfootError
from tenfoot.formats.maps import describe, read_map, write_text_mapper
from tenfoot.world.hexes import Cell, Feature, Grid, Landmark, Region
from tenfoot.world.hexes.generation import generate

KEY = "Hex,Terrain,Name,Danger,Forage,Features,Description,Rumour\n"
KEY += "0102,Pine forest,Owlwood,4,no,cave: The Maw,Dark.,Gold\n"


def only(text, **options):
    (place,) = read_map(text, **options).map.hexes.values()
    return place


@pytest.mark.parametrize(
    ("words", "terrain"),
    [
        ("dark-grey swamp2", "swamp"),
        ("water", "lake"),
        ("green fir-hill cliff2", "wooded hills"),
        ("forest-mountains", "mountains"),
        ("Dead_Trees", "forest"),
        ("village", "farmland"),
        ("goo", ""),
    ],
)
def test_words_give_terrain(words, terrain):
    assert only(f"0101 {words}").terrain == terrain


@pytest.mark.parametrize(
    "rest",
    ['"Dun" 30', "“Dun”", '"Aside" 20 rotate(30) "Dun"', '"Other" name="Dun"', '"a page|Dun"', '"Dun', '"Dun" # x'],
)
def test_a_label_names_the_hex_and_its_settlement(rest):
    place = only(f"0101 soil town {rest}\t")
    assert (place.words, place.label, place.settlement.name) == (("soil", "town"), "Dun", "Dun")


@pytest.mark.parametrize(("number", "cell"), [("-01-02", (-1, -2)), ("0000", (0, 0)), ("120.003.01", (120, 3))])
def test_every_way_of_numbering_is_read(number, cell):
    assert only(f"{number} hill").cell == cell


def test_unplaced_words_are_listed_until_the_referee_maps_them():
    text = "0101 goo\n0102 green goo\n0103 hill sigil"
    assert read_map(text).unplaced == {"goo": 2, "sigil": 1}
    mapped = read_map(text, terrain_words={"Goo": "swamp", "sigil": "shrine"})
    assert not mapped.unplaced
    assert [place.terrain for place in mapped.map.hexes.values()] == ["swamp", "swamp", "hills"]
    with pytest.raises(TenfootError, match="swamp"):
        read_map(text, terrain_words={"goo": "swomp"})


def test_lines_fill_their_gaps_and_may_leave_the_map():
    chart = read_map('0100-0101-0302 river "Wend" left 30%\n0101 hill\n0201 hill\n0302 lake\n0808-0809 road').map
    assert [tuple(step) for step in chart.stretches()] == [
        ("river", (1, 0), (1, 1), "Wend"),
        ("river", (1, 1), (2, 1), "Wend"),
        ("river", (2, 1), (3, 2), "Wend"),
        ("road", (8, 8), (8, 9), ""),
    ]


def test_what_is_passed_over_is_reported():
    reading = read_map("include tiles.txt\n010100 hill\n010101 lake\n011 hill\nhill path M 0,0")
    assert [word in text for word, text in zip(["fetched", "011", "levels"], reading.warnings, strict=True)] == [
        True
    ] * 3


def test_only_the_fence_of_a_note_is_read():
    chart = read_map("1066 and all that\n```text-mapper\noption horizontal\noption swap-even-odd\n0101 hill\n```\n").map
    assert (list(chart.hexes), chart.header.grid) == ([(1, 1)], Grid(pointy=True, shifted="even"))


@pytest.mark.parametrize(
    "text", [KEY, KEY.replace(",", ";"), "My key\n\n" + KEY.replace(",", "\t").replace("0102", "102")]
)
def test_a_key_is_read_by_its_headings(text):
    place = only(text)
    assert (place.cell, place.terrain, place.label, place.danger, place.forage) == ((1, 2), "pinewood", "Owlwood", 4, 0)
    assert (place.features, place.key, place.notes) == (
        (Feature("dungeon", "The Maw"),),
        "Dark.",
        (("Rumour", "Gold"),),
    )


def test_a_workbook_keeps_its_lettering():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Hex", "Terrain", "Danger"], ["B 7", "Hills", 9], ["total", "", ""]):
        book.active.append(row)
    book.save(file)
    reading = read_map(file.getvalue())
    assert [(each["id"], each["terrain"]) for each in describe(reading.map)["hexes"]] == [("B 7", "hills")]
    assert len(reading.warnings) == 2


@pytest.mark.parametrize("text", ["", "no map", "0101 hill\n000.000-999999.999999 road"])
def test_what_is_not_a_map_is_refused(text):
    with pytest.raises(TenfootError):
        read_map(text)


def test_too_many_hexes_are_refused():
    with pytest.raises(TenfootError, match="100,000"):
        read_map("\n".join(f"{n // 400}.{n % 400} hill" for n in range(100_001)))


@pytest.mark.parametrize("grid", [Grid(), Grid(pointy=True, shifted="even", numbering="B 3", from_south=True, miles=3)])
def test_an_export_reads_back_the_same(grid):
    chart = generate(14, 12, 2, grid=grid, climate="tropical")
    chart.header.regions["A & B"] = Region("day")
    place = chart.hexes[Cell(1, 1)]
    place.label = place.key = 'a "b" | “c” &amp; <d>\n0202 lake'
    place.landmark, place.forage = Landmark('x="y"'), 0
    back = read_map(write_text_mapper(chart)).map
    for place in back.hexes.values():
        place.words = ()
    assert back == chart


pieces = [
    "0101",
    "0203",
    "-",
    "-01",
    ".",
    " ",
    " ",
    "\n",
    '"',
    "“",
    "”",
    "=",
    "hill",
    "town",
    "river",
    "name",
    "danger",
]
pieces += [
    "features",
    "terrain",
    "#",
    "&#0;",
    "(",
    ")",
    ",",
    "Hex,Terrain\n",
    "option horizontal\n",
    "# tenfoot {",
    "²",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(pieces), max_size=30).map("".join))
def test_any_text_is_refused_or_survives_an_export(text):
    chart = None
    with suppress(TenfootError):
        chart = read_map("0505 lake " + text).map
    if chart:
        back = read_map(write_text_mapper(chart)).map
        assert [(a.terrain, a.label, a.ways, a.features) for _, a in sorted(back.hexes.items())] == [
            (a.terrain, a.label, a.ways, a.features) for _, a in sorted(chart.hexes.items())
        ]
