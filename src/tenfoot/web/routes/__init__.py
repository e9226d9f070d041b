"""Each module here lists its handlers.

Those in `PUBLIC` are under `/api`, are described in OpenAPI, and are promised to other programs. Those in `PRIVATE`
belong to Tenfoot's own pages, and may change with them.
"""

from typing import Any

from litestar import MediaType

from tenfoot.formats.text import MAX_BYTES

MOST_IN_BASE64 = MAX_BYTES * 3 // 2
API = "/api/campaigns/{name:str}"
SCRIPT = "/c/{name:str}/-"
THREADED: dict[str, Any] = {"status_code": 200, "sync_to_thread": True}
HTML: dict[str, Any] = THREADED | {"media_type": MediaType.HTML}
