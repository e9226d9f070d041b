"""Each player's link. The keys are kept beside the referee's, outside every campaign, its undo and its exports."""

import secrets
from pathlib import Path
from threading import Lock

import msgspec
from msgspec import Struct

from tenfoot.campaign.disk import drafting
from tenfoot.errors import TenfootError

DISPLAY = ""
"""In place of a player: the shared display."""


class PhoneLink(Struct, frozen=True):
    handle: str
    """Names it in addresses. It opens nothing."""
    folder: str
    player: str
    key: str

    @property
    def root(self) -> str:
        return f"/phone/{self.handle}"


class Links:
    def __init__(self, home: Path) -> None:
        self._path = home / "players.keys"
        self._lock = Lock()
        self._known = self._read()

    def find(self, handle: str) -> PhoneLink | None:
        return self._known.get(handle)

    def of(self, folder: Path, player: str, *, afresh: bool = False) -> PhoneLink:
        """With `afresh` it gets a new key, and the old one opens nothing."""
        with self._lock:
            links = self._known = self._read()
            link = next((each for each in links.values() if (each.folder, each.player) == (str(folder), player)), None)
            if link is None or afresh:
                handle = link.handle if link else secrets.token_hex(6)
                link = PhoneLink(handle, str(folder), player, secrets.token_urlsafe(24))
                self._write(links | {handle: link})
                links[handle] = link
            return link

    def forget(self, folder: Path) -> None:
        """So that they open nothing that is later made in its place."""
        with self._lock:
            self._known = {handle: link for handle, link in self._read().items() if link.folder != str(folder)}
            self._write(self._known)

    def _read(self) -> dict[str, PhoneLink]:
        """A damaged file holds no links, and the Phones page makes new ones."""
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=dict[str, PhoneLink])
        except (OSError, msgspec.DecodeError):
            return {}

    def _write(self, links: dict[str, PhoneLink]) -> None:
        try:
            with drafting(self._path) as draft:
                draft.touch(mode=0o600)
                draft.write_bytes(msgspec.json.encode(links))
        except OSError as error:
            raise TenfootError(f"{self._path} cannot be written: {error.strerror}. Check its folder.") from None
