"""The application: every module in `routes`, behind the door."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from litestar import Litestar, MediaType, Response
from litestar.datastructures import State
from litestar.di import Provide
from litestar.exceptions import HTTPException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.params import FromPath
from litestar.static_files import create_static_files_router

from tenfoot.campaign import Campaign
from tenfoot.engine.marks import modules_in
from tenfoot.errors import TenfootError
from tenfoot.web import door
from tenfoot.web.library import Library
from tenfoot.web.live import Watches
from tenfoot.web.markup import render

MOST_REQUEST = 1_000_000
API_VERSION = "1"


def make_app(library: Library) -> Litestar:
    routes = [route for module in modules_in("tenfoot.web.routes") for route in getattr(module, "ROUTES", ())]
    static = create_static_files_router("/static", [Path(__file__).parent / "static"], opt=door.OPEN)
    return Litestar(
        [*routes, static],
        state=State({"library": library, "key": library.key(), "watches": Watches(library)}),
        dependencies={"campaign": Provide(_open_campaign)},
        guards=[door.guard],
        before_request=door.trade_key_for_cookie,
        after_response=_tell_screens,
        response_headers=door.HEADERS,
        request_max_body_size=MOST_REQUEST,
        exception_handlers={TenfootError: _explain, HTTPException: _explain},
        openapi_config=OpenAPIConfig("Tenfoot", API_VERSION, path="/api", render_plugins=[JsonRenderPlugin()]),
    )


def _open_campaign(state: State, name: FromPath[str]) -> Iterator[Campaign]:
    with state.library.open(name) as campaign:
        yield campaign


async def _tell_screens(request: door.AnyRequest) -> None:
    if request.method == "POST" and (watch := request.app.state.watches.get(request.path_params.get("name"))):
        watch.poke()


def _explain(request: door.AnyRequest, error: Exception) -> Response[Any]:
    status, message = (error.status_code, error.detail) if isinstance(error, HTTPException) else (400, str(error))
    if isinstance(error, HTTPException) and isinstance(error.extra, list):
        message = " ".join(f"{fault.get('key', '')}: {fault.get('message', '')}." for fault in error.extra)
    if MediaType.HTML not in request.headers.get("accept", ""):
        return Response({"error": message}, status_code=status, headers=door.HEADERS)
    name = request.path_params.get("name")
    page = render("refusal.html", message=message, back=f"/c/{name}" if name and "page" in request.path_params else "/")
    return Response(page, status_code=status, media_type=MediaType.HTML, headers=door.HEADERS)
