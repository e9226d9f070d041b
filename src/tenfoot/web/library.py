"""The campaigns that one server offers, and the key to them."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from threading import Lock

from litestar.di import NamedDependency

from tenfoot.api import shelf
from tenfoot.campaign import Campaign
from tenfoot.campaign.disk import UNFIT_FOR_WINDOWS
from tenfoot.engine.names import numbered
from tenfoot.engine.state import slug
from tenfoot.errors import TenfootError, unknown

_LONGEST_FOLDER = 60
Opened = NamedDependency[Campaign]
"""For a handler's `campaign` parameter: the one that its address names."""


class NoSuchCampaign(TenfootError):
    pass


class Library:
    def __init__(self, folder: Path, named: Path | None = None) -> None:
        """`named` is a campaign kept somewhere else, to be offered as well."""
        self.folder = folder
        self.shelf = folder / shelf.SHELF
        self._named = named.resolve() if named else None
        self._making = Lock()

    def key(self) -> str:
        """The referee's. It lasts from one run to the next, so that a bookmark and an open screen keep working."""
        path = self.folder / "referee.key"
        try:
            if not path.exists() or len(path.read_bytes()) < 32:
                self.folder.mkdir(parents=True, exist_ok=True)
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(32), encoding="ascii")
            return path.read_text(encoding="ascii").strip()
        except (OSError, UnicodeError) as error:
            raise TenfootError(
                f"{path} cannot be used: {error}. Set TENFOOT_HOME to a folder you can write to."
            ) from None

    def folders(self) -> dict[str, Path]:
        """By the name that each has in an address. The deleted are among them."""
        found = shelf.folders_in(self.folder)
        if self._named and self._named not in found.values():
            name = slug(self._named.name)
            found[f"{name}~" if name in found else name] = self._named
        return found

    def named(self) -> str | None:
        return next((name for name, folder in self.folders().items() if folder == self._named), None)

    def open(self, name: str) -> Campaign:
        return Campaign(self.folder_of(name))

    def folder_of(self, name: str, *, even_deleted: bool = False) -> Path:
        folders = self.folders()
        if name not in folders:
            raise NoSuchCampaign(str(unknown("campaign", name, folders)))
        if not even_deleted and shelf.status_of(folders[name]) is shelf.Status.DELETED:
            raise NoSuchCampaign("This campaign is deleted. The referee can bring it back, from the first page.")
        return folders[name]

    def owns(self, name: str) -> bool:
        """It is in Tenfoot's own folder, and not in one of the referee's that may hold other things."""
        return self.folder_of(name, even_deleted=True).parent == self.shelf.resolve()

    def create(
        self, title: str, rules: str, *, sample: bool, game: str | None = None, using: Sequence[str] = ()
    ) -> str:
        with self._making:
            name = self.free_name(title, rules)
            Campaign.create(self.shelf / name, rules, sample=sample, name=title, game=game, using=using).close()
        return name

    def free_name(self, title: str, otherwise: str) -> str:
        stem = "-".join("".join(c if c.isalnum() else " " for c in slug(title)).split())[:_LONGEST_FOLDER] or otherwise
        if UNFIT_FOR_WINDOWS.search(stem):  # On any system, since the folder may travel.
            stem += "-campaign"
        taken = self.folders()
        return next(name for name in numbered(stem, "-") if name not in taken and not (self.shelf / name).exists())
