"""Running the application until the referee stops it."""

import socket
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn
from litestar import Litestar

from tenfoot.campaign import Campaign
from tenfoot.errors import TenfootError
from tenfoot.library import Place
from tenfoot.web.app import make_app
from tenfoot.web.library import Library, home
from tenfoot.web.markup import root_of

USUAL_PORT = 8010


class Server(uvicorn.Server):
    def __init__(self, app: Litestar) -> None:
        # No access log: the first request of a visit carries a key.
        super().__init__(uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=3))
        self._app = app

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for watch in list(self._app.state.watches.values()):
            await watch.close()
        await super().shutdown(sockets)


def serve(
    campaign: Place | None = None,
    *,
    port: int | None = None,
    lan: bool = False,
    browser: bool = True,
    announce: Callable[[str], object] = print,
) -> None:
    """Run the referee's screen until Ctrl+C. `announce` is given its link, and `lan` lets players' phones join."""
    if campaign:
        Campaign(campaign).close()
    library = Library(home(), Path(campaign) if campaign else None)
    app = make_app(library, lan=lan)
    with listen(port, lan=lan) as listener:
        named = library.named()
        link = f"http://127.0.0.1:{listener.getsockname()[1]}{root_of(named) if named else '/'}?key={app.state.key}"
        announce(link)
        if browser:
            webbrowser.open(link)
        with suppress(KeyboardInterrupt):
            Server(app).run([listener])


def listen(port: int | None, *, lan: bool = False) -> socket.socket:
    """On the port given; or else on the usual one, or any that is free."""
    host = "0.0.0.0" if lan else "127.0.0.1"
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, USUAL_PORT))
    try:
        return socket.create_server((host, port or 0))
    except (OSError, OverflowError) as error:
        raise TenfootError(f"Port {port} cannot be used: {error}. Choose another, or leave --port out.") from None
