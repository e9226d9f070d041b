import io
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from tenfoot.errors import TenfootError
from tenfoot.printing.atlas import atlas_pdf
from tenfoot.printing.hexground import Page
from tenfoot.printing.hexmap import map_svg, marks_svg
from tenfoot.printing.partymap import party_map_svg
from tenfoot.printing.pen import art
from tenfoot.world.hexes import Bounds, Cell, Feature, Grid, Header, HexMap, Scan, terrains
from tenfoot.world.hexes.generation import blank_map, generate
from tenfoot.world.overworld.known import MappedPlace, PartyMap

MARKUP = '<b>"&#panic("x") *a*'


def elements(svg):
    return list(ElementTree.fromstring(svg).iter())


def texts(svg):
    return {element.text for element in elements(svg) if element.tag.endswith("}text")}


def classes(svg):
    return {name for element in elements(svg) for name in element.get("class", "").split()}


def test_every_terrain_has_its_drawing():
    assert set(art().ground) == set(terrains())


@pytest.mark.parametrize("grid", [Grid(), Grid(pointy=True, numbering="B 3", from_east=True)])
def test_a_map_numbers_its_hexes_names_its_settlements_and_needs_no_styles(grid):
    chart = generate(14, 12, 3, grid=grid)
    svg = map_svg(chart, framed=True)
    towns = {place.settlement.name for place in chart.hexes.values() if place.settlement}
    assert {*map(grid.name, chart.hexes), *towns, chart.header.name} <= texts(svg)
    assert {"river", "road", "coast"} <= classes(svg)
    assert not any("style" in element.attrib or element.tag.endswith("style") for element in elements(svg))
    ids = {f"#{element.get('id')}" for element in elements(svg)}
    assert {element.get("href") for element in elements(svg) if element.get("href")} <= ids


def test_a_window_draws_only_its_own_hexes():
    drawn = texts(map_svg(generate(9, 9, 1), window=Bounds(Cell(3, 3), Cell(4, 4))))
    assert {text for text in drawn if text.isdigit()} == {"0303", "0304", "0403", "0404"}


def test_tracks_party_and_scan_appear_only_when_given():
    chart, layers = blank_map(4, 4), {"track-true", "track-believed", "party", "scan"}
    chart.header.scan = Scan(0, 0, 24, 24)
    true, believed = [Cell(1, 1), Cell(1, 2)], [Cell(1, 1), Cell(2, 1)]
    marks = marks_svg(Page(chart.header.grid), [(true, believed)], [], None)
    assert layers <= classes(map_svg(chart, scan_url="a.png")) | classes(marks)
    assert not layers & (classes(map_svg(chart)) | classes(marks_svg(Page(chart.header.grid), [], [], None)))


def test_a_referees_text_stays_text():
    chart = blank_map(2, 2, name=MARKUP)
    place = chart.hexes[Cell(1, 1)]
    place.label, place.key, place.features = MARKUP + "\x00", MARKUP, (Feature(MARKUP, MARKUP),)
    assert MARKUP in texts(map_svg(chart))
    assert MARKUP in texts(party_map_svg(PartyMap([MappedPlace(MARKUP, MARKUP, 0, 0)], [], None)))
    assert MARKUP in PdfReader(io.BytesIO(atlas_pdf(chart))).pages[-1].extract_text()


def test_empty_maps_are_drawn():
    assert elements(map_svg(HexMap(Header(), {})))
    assert "N" in texts(party_map_svg(PartyMap([], [], None)))


def test_the_partys_map_holds_nothing_of_the_true_origin():
    def drawn(east):
        places = [MappedPlace("Dun", "village", east, 0), MappedPlace("the Red Oak", "landmark", east + 6, 6)]
        return party_map_svg(PartyMap(places, [], (east, 0)))

    assert drawn(0) == drawn(600)


def test_an_atlas_keys_every_hex_on_the_paper_asked_for():
    chart = generate(24, 2, 1)
    pages = PdfReader(io.BytesIO(atlas_pdf(chart, paper="Letter"))).pages
    assert "0101 to 1202" in pages[1].extract_text().lower()
    key = "".join(page.extract_text() for page in pages[3:])
    assert all(chart.header.grid.name(cell) in key for cell in chart.hexes)
    assert (pages[-1].mediabox.width, pages[-1].mediabox.height) == (612, 792)
    with pytest.raises(TenfootError, match="paper size"):
        atlas_pdf(chart, paper="A9")
