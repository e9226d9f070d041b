"""A map and its key, as a PDF."""

import math
from collections.abc import Iterator

from tenfoot.engine.wording import capital
from tenfoot.errors import TenfootError
from tenfoot.printing.hexground import Page
from tenfoot.printing.hexmap import PROMINENT, map_svg
from tenfoot.printing.pen import art, feature_sign, figure, sheet, tag
from tenfoot.printing.typeset import typeset
from tenfoot.world.hexes import Bounds, Cell, Header, Hex, HexMap

MOST_HEXES = 10_000
_PLATE = 22


def atlas_pdf(chart: HexMap, *, paper: str = "a4") -> bytes:
    """The whole map, then closer plates if it is large, an index of places, and the key."""
    hexes = [chart.hexes[cell] for cell in sorted(chart.hexes)]
    if not 0 < len(hexes) <= MOST_HEXES:
        raise TenfootError(f"An atlas holds 1 to {MOST_HEXES:,} hexes, not {len(hexes):,}. Choose a part of the map.")
    grid, bounds = chart.header.grid, Bounds.around(place.cell for place in hexes)
    parts = list(_parts(bounds, hexes))
    files, plates = _legend(hexes), []
    legend = [{"file": file, "name": file.removesuffix(".svg")} for file in files]
    for number, part in enumerate([bounds, *parts]):
        is_whole = number == 0
        drawing = map_svg(chart, window=part, framed=is_whole, detail=not (is_whole and parts))
        files[f"{number}.svg"] = drawing.encode()
        _, _, width, height = Page(grid).box(part)
        title = "" if is_whole else f"{grid.name(part.first)} to {grid.name(part.last)}"
        plates.append({"file": f"{number}.svg", "title": title, "wide": width > height * 1.2})
    places = [
        (capital(feature.name), feature.size or feature.kind, grid.name(place.cell))
        for place in hexes
        for feature in place.features
        if feature.name and feature.kind in PROMINENT
    ]
    data = {
        "title": chart.header.name or "Hex map",
        "plates": plates,
        "legend": legend,
        "places": sorted(places, key=lambda entry: entry[0].casefold().removeprefix("the ")),
        "hexes": [_entry(chart.header, place) for place in hexes if place != Hex(place.cell)],
    }
    return typeset("atlas", data, files, paper=paper)


def _parts(bounds: Bounds, hexes: list[Hex]) -> Iterator[Bounds]:
    """Equal blocks small enough to read, or none if the whole is."""
    if max(bounds.columns, bounds.rows) > _PLATE:
        wide, tall = (math.ceil(side / math.ceil(side / _PLATE)) for side in (bounds.columns, bounds.rows))
        blocks: dict[tuple[int, int], list[Cell]] = {}
        for col, row in (place.cell for place in hexes):
            block = (row - bounds.first.row) // tall, (col - bounds.first.col) // wide
            blocks.setdefault(block, []).append(Cell(col, row))
        yield from (Bounds.around(cells) for _, cells in sorted(blocks.items()))


def _legend(hexes: list[Hex]) -> dict[str, bytes]:
    """A small picture of each sign and line in use, by file name."""
    used = {feature_sign(feature.size, feature.kind) for place in hexes for feature in place.features}
    used |= {way.kind for place in hexes for way in place.ways}
    drawings = {name: figure(strokes, stroke="ink", stroke_width=4) for name, strokes in art().signs.items()}
    drawings |= {name: tag("path", d="M-50 0q25-20 50 0t50 0", fill="none", **pen) for name, pen in art().ways.items()}
    box = (-58, -60, 116, 100)
    return {f"{name}.svg": sheet(box, name, drawing, "").encode() for name, drawing in drawings.items() if name in used}


def _entry(header: Header, place: Hex) -> dict[str, object]:
    figures, landmark = place.figures, place.landmark
    paragraphs = [("", place.key)] if place.key else []
    for feature in place.features:
        kind = feature.size or feature.kind
        paragraphs.append(
            (f"{capital(feature.name)} ({kind})." if feature.name else f"{kind.capitalize()}.", feature.text)
        )
    paragraphs += [(f"{heading}:", text) for heading, text in place.notes]
    facts = [place.region, *sorted({way.name or way.kind for way in place.ways})]
    facts += [f"{name} {value} in 6" for name, value in _own_chances(place)]
    facts += [
        f"by {time}: {table}" for time in ("day", "night") if (table := header.table(place, night=time == "night"))
    ]
    title = place.label or (landmark.name if landmark else "")
    seen = [landmark.name if place.label else "", landmark.look] if landmark else []
    return {
        "id": header.grid.name(place.cell),
        "title": capital(title),
        "country": f"{place.terrain or 'no terrain'} · danger {figures.danger}",
        "landmark": capital(": ".join(filter(None, seen))),
        "paragraphs": paragraphs,
        "facts": " · ".join(filter(None, facts)),
        "long": len(paragraphs) > 5 or sum(len(text) + 60 * text.count("\n") for _, text in paragraphs) > 600,
    }


def _own_chances(place: Hex) -> list[tuple[str, int]]:
    chances = {"lost": place.navigation, "forage": place.forage, "hunt": place.hunt}
    return [(name, value) for name, value in chances.items() if value is not None]
