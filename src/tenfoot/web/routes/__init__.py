"""Each module here lists its handlers.

Those in `PUBLIC` are under `/api`, are described in OpenAPI, and are promised to other programs. Those in `PRIVATE`
belong to Tenfoot's own pages, and may change with them.
"""

from pathlib import Path
from typing import Any

from litestar import MediaType, Response

from tenfoot.errors import TenfootError
from tenfoot.formats.text import MAX_BYTES

MOST_IN_BASE64 = MAX_BYTES * 3 // 2
API = "/api/campaigns/{name:str}"
SCRIPT = "/c/{name:str}/-"
THREADED: dict[str, Any] = {"status_code": 200, "sync_to_thread": True}
HTML: dict[str, Any] = THREADED | {"media_type": MediaType.HTML}


def as_download(content: bytes, name: str, media_type: str) -> Response[bytes]:
    return Response(content, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def as_pdf(content: bytes, name: str) -> Response[bytes]:
    """For the browser to show."""
    shown = {"Content-Disposition": f'inline; filename="{name}"'}
    return Response(content, media_type="application/pdf", headers=shown)


def as_picture(path: Path, called: str) -> Response[bytes]:
    if not path.is_file():
        raise TenfootError(f"{called} is not in the campaign’s folder. Upload it again.")
    return Response(path.read_bytes(), media_type=f"image/{path.suffix[1:]}")
