"""The map's drawings, and its files in and out."""

from collections import OrderedDict
from threading import Lock
from typing import Annotated

from litestar import Response, Router, get, post
from litestar.concurrency import sync_to_thread
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Meta, Struct

from tenfoot.api import maps
from tenfoot.campaign import Result
from tenfoot.engine.table import AnyTable
from tenfoot.formats.text import MAX_BYTES
from tenfoot.printing.hexground import Page
from tenfoot.printing.hexmap import map_svg, marks_svg
from tenfoot.printing.partymap import party_map_svg
from tenfoot.printing.pen import Point
from tenfoot.web.authentication import AnyRequest
from tenfoot.web.library import Opened
from tenfoot.web.markup import Place
from tenfoot.web.routes import THREADED, as_download, as_picture
from tenfoot.world.hexes import Bounds, Cell, Header
from tenfoot.world.overworld.hex_map import find_hex, load_map, must_have_chart
from tenfoot.world.overworld.journey import Journey, journey_of
from tenfoot.world.overworld.known import party_map
from tenfoot.world.overworld.plan import course

Units = Annotated[float, Meta(ge=-1e9, le=1e9)]
Box = tuple[float, float, float, float]

_BLOCK = 8
_WIDEST = 144
"""Hexes in one drawing, each way."""
_KEPT = 12
_drawings: OrderedDict[tuple[str, str, Bounds], "Drawing"] = OrderedDict()
_drawing_lock = Lock()


class Points(Struct, frozen=True):
    """In the drawing's units."""

    points: Annotated[list[tuple[Units, Units]], Meta(min_length=1, max_length=5000)]


class Drawing(Struct, frozen=True):
    svg: str
    edition: str


class Marks(Struct, frozen=True):
    svg: str
    whole: Box
    per_mile: Point
    party: Point | None
    chosen: Point | None


@post("/ground", **THREADED)
def ground(name: FromPath[str], campaign: Opened, data: JSONBody[Points]) -> Drawing:
    """The part of the map that holds these points, in whole blocks so that it can be kept."""
    with campaign.looking() as table, _drawing_lock:
        chart = must_have_chart(table)
        window = _window(chart.header, [Page(chart.header.grid).cell(point) for point in data.points])
        key = name, chart.edition, window
        if key not in _drawings:
            scan = Place(name, table.rulebook).href("chart/scan", chart.picture) if chart.picture else ""
            svg = map_svg(load_map(table, window.widened(2)), window=window, scan_url=scan)
            _drawings[key] = Drawing(svg, chart.edition)
        _drawings.move_to_end(key)
        if len(_drawings) > _KEPT:
            _drawings.popitem(last=False)
        return _drawings[key]


@get("/marks", **THREADED)
def marks(campaign: Opened, chosen: FromQuery[str] = "") -> Marks:
    with campaign.looking() as table:
        header, own = must_have_chart(table).header, journey_of(table)
        page, cell = Page(header.grid), header.grid.cell(chosen) if chosen else None
        journeys = [found for group in table.groups() if (found := table.state.find(Journey, group.id))]
        planned = (own and _planned(table, own)) or []
        svg = marks_svg(page, [(each.track, each.believed_track) for each in journeys], planned, cell)
        return Marks(
            svg,
            page.box(header.bounds),
            page.per_mile,
            page.centre(own.at) if own else None,
            cell and page.centre(cell),
        )


@post("/hexes", **THREADED)
def hexes(campaign: Opened, data: JSONBody[Points]) -> list[str]:
    """The hexes that a stroke passes through."""
    with campaign.looking() as table:
        grid = must_have_chart(table).header.grid
        cells = dict.fromkeys(map(Page(grid).cell, data.points))
        return [grid.name(cell) for cell in cells if find_hex(table, cell)]


@get("/party", media_type="text/plain", **THREADED)
def party(campaign: Opened) -> str:
    with campaign.looking() as table:
        known = party_map(table)
    return party_map_svg(known) if known else ""


@get("/export", **THREADED)
def export(campaign: Opened, of: FromQuery[str] = "svg", paper: FromQuery[str] = "a4") -> Response[bytes]:
    return as_download(maps.export_map(campaign, of, paper=paper), f"map.{of}", maps.EXPORTS[of])


@get("/scan", **THREADED)
def scan(campaign: Opened) -> Response[bytes]:
    with campaign.looking() as table:
        return as_picture(maps.scan_path(campaign, must_have_chart(table).picture), "The scan")


@post("/import", status_code=200, request_max_body_size=MAX_BYTES)
async def upload_map(campaign: Opened, request: AnyRequest, file: FromQuery[str] = "The file") -> Result:
    return await sync_to_thread(maps.import_map, campaign, await request.body(), file)


@post("/scan", status_code=200, request_max_body_size=MAX_BYTES)
async def upload_scan(campaign: Opened, request: AnyRequest, file: FromQuery[str] = "The file") -> Result:
    return await sync_to_thread(maps.keep_scan, campaign, await request.body(), file)


def _planned(table: AnyTable, journey: Journey) -> list[Cell] | None:
    return course(table, journey) if journey.plan.stops else None


def _window(header: Header, corners: list[Cell]) -> Bounds:
    wanted, spans = Bounds.around(corners), []
    for low, high, first, last in zip(wanted.first, wanted.last, header.bounds.first, header.bounds.last, strict=True):
        start = min(max(low - low % _BLOCK, first), last)
        spans.append((start, max(min(high - high % _BLOCK + _BLOCK, last, start + _WIDEST), start)))
    (left, right), (top, bottom) = spans
    return Bounds(Cell(left, top), Cell(right, bottom))


PRIVATE = [
    Router(
        "/c/{name:str}/chart",
        route_handlers=[ground, marks, hexes, party, export, scan, upload_map, upload_scan],
    )
]
