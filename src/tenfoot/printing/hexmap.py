"""The referee's map, as SVG."""

from collections.abc import Sequence
from itertools import pairwise

from tenfoot.printing import hexground
from tenfoot.printing.hexground import ALONG, Page, shore
from tenfoot.printing.pen import (
    Lettering,
    Point,
    art,
    between,
    compass,
    curve,
    feature_sign,
    plain,
    scale_bar,
    sheet,
    signs,
    tag,
    use,
    wobble,
    xy,
)
from tenfoot.world.hexes import Bounds, Cell, Feature, Hex, HexMap, Scan
from tenfoot.world.hexes.key import ROADS
from tenfoot.world.hexes.lines import Line, join

MOST_NUMBERED = 2500
PROMINENT = ("settlement", "stronghold", "dungeon")
_TYPE_SIZES = {"city": 50, "town": 44, "village": 38, "hamlet": 34}
_MARGIN = 40
_PREFIX = "map"
"""Of its ids, to keep them apart from those of a party's map on the same page."""


def map_svg(
    chart: HexMap,
    *,
    window: Bounds | None = None,
    scan_url: str = "",
    detail: bool | None = None,
    framed: bool = False,
) -> str:
    """Draw a map, or the `window` of it, for which `chart` need hold only those hexes and two rings more.

    `detail` adds hex numbers and the names of dungeons and strongholds; it is on up to `MOST_NUMBERED` hexes.
    `framed` adds a border, title, scale and compass. `scan_url` is the picture that the header's `scan` places, and
    replaces the washes.
    """
    page, bounds = Page(chart.header.grid), window or Bounds.around(chart.hexes)
    shown = HexMap.of(chart.header, (place for cell, place in chart.hexes.items() if cell in bounds))
    detail = len(shown.hexes) <= MOST_NUMBERED if detail is None else detail
    box = left, top, width, height = page.box(bounds)
    extent = f"M{left - 500} {top - 500}h{width + 1000}v{height + 1000}h{-width - 1000}z"
    shape, lines = page.shape(shown.hexes), list(join(shown.stretches()))
    scan = chart.header.scan if scan_url else None
    layers = [
        tag("defs", signs(_PREFIX)),
        _scan(page, scan, scan_url, extent) if scan else hexground.washes(page, _terrain(chart, shown), extent),
        hexground.marks(page, [place for place in shown.hexes.values() if not _prominent(place)], _PREFIX),
        hexground.ruling(page, shape, _PREFIX),
        _ways(page, chart, lines),
        "" if scan else tag("path", d=extent + shape, fill="paper", fill_rule="evenodd", kind="margin"),
        tag("path", d=shape, fill="none", stroke="pencil", stroke_width=3, kind="edge"),
        _numbers(page, shown) if detail else "",
        _places(page, shown),
        _labels(page, shown, lines, Lettering(left, left + width), detail),
    ]
    if framed:
        box, frame = _frame(chart, box)
        layers.append(frame)
    return sheet(box, chart.header.name or "Hex map", "".join(layers), "hexmap")


def marks_svg(
    page: Page, journeys: Sequence[tuple[Sequence[Cell], Sequence[Cell]]], planned: Sequence[Cell], chosen: Cell | None
) -> str:
    """What a page lays over `map_svg`: the planned route, each group's true and believed tracks, and a chosen hex."""
    drawn = ""
    if len(planned) > 1:
        d = "M" + " ".join(xy(page.centre(cell)) for cell in planned)
        drawn += tag("path", d=d, stroke="accent", stroke_width=44, stroke_opacity=0.2, fill="none", kind="planned")
    if chosen:
        drawn += tag("path", d=page.shape([chosen]), fill="none", stroke="accent", stroke_width=9, kind="chosen")
    drawn += "".join(_tracks(page, true, believed) for true, believed in journeys)
    return sheet((0, 0, 1, 1), "The party’s tracks", drawn, "hexmap")


def _tracks(page: Page, true: Sequence[Cell], believed: Sequence[Cell]) -> str:
    drawn, party = "", true[-1] if true else None
    for kind, cells, colour, dashes, aside in (
        ("believed", believed, "deep", "2 20", 14),
        ("true", true, "accent", "", 0),
    ):
        if len(cells) > 1 and (kind == "true" or believed != true):
            d = "M" + " ".join(xy((x + aside, y + aside)) for x, y in map(page.centre, cells))
            drawn += tag("path", d=d, stroke="paper", stroke_width=20, stroke_opacity=0.7)
            drawn += tag("path", d=d, stroke=colour, stroke_width=11, stroke_dasharray=dashes, kind=f"track-{kind}")
    if believed and believed[-1] != party:
        x, y = page.centre(believed[-1])
        drawn += tag("circle", cx=x + 14, cy=y + 14, r=22, fill="paper", stroke="deep", stroke_width=7)
    if party:
        drawn += tag("g", use(f"{_PREFIX}-party", page.centre(party), 1.2), kind="party")
    return tag("g", drawn, kind="tracks", fill="none")


def _terrain(chart: HexMap, shown: HexMap) -> dict[Cell, str]:
    """The terrain of the hexes shown and of a ring around them, so that washes run off the edge."""
    terrain = {cell: place.terrain for cell, place in shown.hexes.items()}
    for cell, place in shown.hexes.items():
        for near in chart.header.grid.neighbours(cell):
            if near not in terrain:
                terrain[near] = chart.hexes.get(near, place).terrain
    return terrain


def _scan(page: Page, scan: Scan, url: str, extent: str) -> str:
    (x, y), (width, height) = page.point(scan.east, scan.south), page.point(scan.width, scan.height)
    turn = f"rotate({scan.degrees:g} {x + width / 2:g} {y + height / 2:g})"
    picture = tag("image", href=url, x=x, y=y, width=width, height=height, transform=turn, preserveAspectRatio="none")
    return tag("path", d=extent, fill="paper") + tag("g", picture, kind="scan")


def _course(page: Page, chart: HexMap, line: Line) -> str:
    """A line's path, through one point in each hex so that branches meet. A river winds, and stops at shores."""
    river = line.kind == "river"
    pieces: list[list[Point]] = []
    for step in pairwise(line.cells):
        wet = [river and cell in chart.hexes and chart.hexes[cell].country.water for cell in step]
        if all(wet):
            continue
        centres = [page.centre(cell) for cell in step]
        a, b = (
            shore(*centres) if water else wobble((x + 14, y + 18), 20) if river else wobble((x, y + 6), 12)
            for (x, y), water in zip(centres, wet, strict=True)
        )
        if wet[0] or not pieces:
            pieces.append([a])
        shares = () if any(wet) else (0.33, 0.67)
        pieces[-1] += [*(wobble(between(a, b, share), 23 if river else 7) for share in shares), b]
    return tag("path", d="".join(map(curve, pieces))) if pieces else ""


def _ways(page: Page, chart: HexMap, lines: list[Line]) -> str:
    """A path for each line, so that a browser can skip those out of sight."""
    drawn = ""
    for kind, pen in art().ways.items():
        alike = [line for line in lines if (line.kind if line.kind in art().ways else "other") == kind]
        paths = "".join(_course(page, chart, line) for line in alike)
        if kind in ROADS:
            drawn += tag("g", paths, stroke="paper", stroke_width=15, stroke_opacity=0.8)
        drawn += tag("g", paths, kind=kind, **pen) if paths else ""
        if kind == "river":
            broad = "".join(_course(page, chart, _below_spring(chart, line)) for line in alike)
            drawn += tag("g", broad, stroke="river", stroke_width=9)
    return tag("g", drawn, kind="ways", fill="none")


def _below_spring(chart: HexMap, river: Line) -> Line:
    """The part of a river that is drawn broad."""
    source = chart.hexes.get(river.cells[0])
    spring = source and len(source.rivers) == 1 and not source.country.water
    return river._replace(cells=river.cells[1:]) if spring else river


def _numbers(page: Page, shown: HexMap) -> str:
    texts, rise = "", 54 if page.grid.pointy else 63
    for cell in shown.hexes:
        x, y = page.centre(cell)
        texts += f'<text x="{x}" y="{y - rise}">{page.grid.name(cell)}</text>'
    return tag("g", texts, kind="numbers", font_size=22, fill="pencil")


def _prominent(place: Hex) -> Feature | None:
    """The feature that takes the middle of a hex, in place of its terrain marks."""
    return place.settlement or next((each for each in place.features if each.kind in PROMINENT), None)


def _places(page: Page, shown: HexMap) -> str:
    drawn = ""
    for cell, place in shown.hexes.items():
        if not place.features:
            continue
        (x, y), chief = page.centre(cell), _prominent(place)
        if chief:
            drawn += use(f"{_PREFIX}-{feature_sign(chief.size, chief.kind)}", (x, y + 4), 1.2)
        lesser = (feature for feature in place.features if feature is not chief)
        for feature, (dx, dy) in zip(lesser, ((54, -26), (-54, -26)) if chief else ((36, 40), (-36, 40)), strict=False):
            drawn += use(f"{_PREFIX}-{feature_sign(feature.size, feature.kind)}", (x + dx, y + dy), 0.8)
    return tag("g", drawn, kind="places")


def _labels(page: Page, shown: HexMap, lines: list[Line], letters: Lettering, detail: bool) -> str:
    """Names in order of importance, since the lesser give way."""
    keyed = [place for place in shown.hexes.values() if place.keyed]
    for place in keyed:
        if _prominent(place):
            letters.reserve(page.centre(place.cell), 70, 24)
    for place in keyed:
        if (town := place.settlement) or place.label:
            size = _TYPE_SIZES.get(town.size, 38) if town else 30
            name = place.label or (town.name if town else "")
            letters.put(name, _beside(page, place), size, insist=True, font_weight="bold" if town else "")
    _name_regions(page, shown, letters)
    for line in lines:
        if line.name and (cells := [cell for cell in line.cells[1:-1] or line.cells if cell in shown.hexes]):
            spots = [(x, y + 50) for x, y in map(page.centre, cells[len(cells) // 2 :] + cells)]
            letters.put(line.name, spots, 30, font_style="italic", fill="deep" if line.kind == "river" else "ink")
    for place in keyed if detail else ():
        if (chief := _prominent(place)) and not place.settlement and not place.label:
            letters.put(chief.name, _beside(page, place), 28, font_style="italic")
    return str(letters)


def _beside(page: Page, place: Hex) -> list[Point]:
    x, y = page.centre(place.cell)
    return [(x, y + 60), (x, y + 92), (x, y - 80)]


def _name_regions(page: Page, shown: HexMap, letters: Lettering) -> None:
    regions: dict[str, list[Hex]] = {}
    for place in shown.hexes.values():
        if place.region:
            regions.setdefault(place.region, []).append(place)
    for name, hexes in sorted(regions.items(), key=lambda region: -len(region[1])):
        if len(hexes) < 4 and not hexes[0].country.water:
            continue
        points = [page.centre(place.cell) for place in hexes]
        x, y = (sum(values) / len(points) for values in zip(*points, strict=True))
        points.sort(key=lambda point: (point[0] - x) ** 2 + (point[1] - y) ** 2)
        size, colour = min(64, 30 + len(hexes) // 2), "deep" if hexes[0].country.water else "ink"
        letters.put(name.upper(), points[:12], size, letter_spacing=size // 6, fill=colour, kind="region")


def _frame(chart: HexMap, box: tuple[float, float, float, float]) -> tuple[tuple[float, float, float, float], str]:
    """The larger box and the drawing of a ruled border, with the title, scale and compass in a band beneath."""
    left, top, width, height = box
    left, top, width, height = left - _MARGIN, top - _MARGIN, width + 2 * _MARGIN, height + 2 * _MARGIN + 150
    drawn, base = "", top + height - 80
    for inset, weight in ((8, 7), (22, 2)):
        d = f"M{left + inset} {top + inset}h{width - 2 * inset}v{height - 2 * inset}h{2 * inset - width}z"
        drawn += tag("path", d=d, fill="none", stroke="ink", stroke_width=weight, stroke_linejoin="miter")
    drawn += scale_bar((left + 70, base), ALONG, chart.header.grid.miles)
    drawn += compass((left + width - 110, base - 6))
    if width > 800 and (name := chart.header.name[:60]):
        size = round(min(84, (width - 560) / len(name) * 1.8))
        drawn += tag("text", plain(name), x=left + width / 2, y=base + 10, font_size=size, fill="accent")
    return (left, top, width, height), tag("g", drawn, kind="frame")
