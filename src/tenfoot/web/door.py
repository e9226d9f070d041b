"""Who gets in. A route is the referee's unless it says otherwise."""

import ipaddress
import secrets
from typing import Any
from urllib.parse import urlsplit

from litestar import Request, Response
from litestar.connection import ASGIConnection
from litestar.datastructures import Cookie
from litestar.exceptions import NotAuthorizedException, PermissionDeniedException
from litestar.handlers import BaseRouteHandler
from litestar.response import Redirect

AnyRequest = Request[Any, Any, Any]

OPEN = {"open": True}
"""The `opt` of a route that needs no key."""
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_COOKIE = "tenfoot-referee"
_A_YEAR = 365 * 24 * 3600


def guard(connection: ASGIConnection[Any, Any, Any, Any], route: BaseRouteHandler) -> None:
    host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
    if not _is_direct(host):
        raise PermissionDeniedException("Tenfoot answers only to its own address. Use the link that it printed.")
    if origin is not None and origin != f"http://{host}":
        raise PermissionDeniedException("That request came from another site. Use Tenfoot’s own pages.")
    offered = (
        connection.query_params.get("key"),
        connection.cookies.get(_COOKIE),
        connection.headers.get("authorization", "").removeprefix("Bearer "),
    )
    if not route.opt.get("open") and not any(_is_key(connection, key) for key in offered):
        raise NotAuthorizedException("This is the referee’s screen. Open the link that `tenfoot serve` printed.")


async def trade_key_for_cookie(request: AnyRequest) -> Response[None] | None:
    """So that the key leaves the address bar at once."""
    key = request.query_params.get("key")
    if request.method != "GET" or not _is_key(request, key):
        return None
    cookie = Cookie(_COOKIE, value=key, httponly=True, samesite="lax", max_age=_A_YEAR)
    return Redirect("/" + request.url.path.lstrip("/"), status_code=303, cookies=[cookie])


def _is_key(connection: ASGIConnection[Any, Any, Any, Any], offered: str | None) -> bool:
    return secrets.compare_digest((offered or "").encode(errors="replace"), connection.app.state.key.encode())


def _is_direct(host: str) -> bool:
    """An address or localhost. Any other name could be a stranger's, pointed at this machine."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or bool(ipaddress.ip_address(name))
    except ValueError:
        return False
