"""Game state: things that load when first asked for, and know afterwards how they changed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, ClassVar, Protocol, TypeVar, cast

import msgspec
from msgspec import Struct

from tenfoot.engine.unknown_fields import keep_unknown
from tenfoot.errors import TenfootError, unknown


class Thing(Struct, kw_only=True):
    """The unit that is stored, changed and undone: one character, one hex, one fight."""

    shelf: ClassVar[str]
    id: str = ""


T = TypeVar("T", bound=Thing)
Key = tuple[str, str]


class Change(Struct, frozen=True):
    shelf: str
    id: str
    before: bytes | None
    after: bytes | None


class Source(Protocol):
    def read(self, shelf: str, id: str) -> bytes | None: ...

    def ids(self, shelf: str) -> list[str]: ...


class Snapshot:
    """Stored things held in memory, over another source or over nothing."""

    def __init__(self, bodies: Mapping[Key, bytes | None] = {}, under: Source | None = None) -> None:
        self.bodies = dict(bodies)
        self._under = under

    def read(self, shelf: str, id: str) -> bytes | None:
        if (shelf, id) not in self.bodies and self._under:
            self.bodies[shelf, id] = self._under.read(shelf, id)
        return self.bodies.get((shelf, id))

    def ids(self, shelf: str) -> list[str]:
        over = {id: body for (at, id), body in self.bodies.items() if at == shelf}
        return _overlaid(self._under.ids(shelf) if self._under else [], over)


class State:
    """Change the things it hands out in place; `changes` works out the rest."""

    def __init__(self, source: Source | None = None, types: Mapping[str, type[Thing]] = {}) -> None:
        """`types` names the ruleset's own subclass for a shelf."""
        self._source = source or Snapshot()
        self.types = types
        self._held: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        """By shelf and id: a thing, or None for one that is not there."""
        self._stored: dict[Key, bytes | None] = {}
        self._as_loaded: dict[Key, bytes] = {}

    def find(self, cls: type[T], id: str) -> T | None:
        try:
            found: T | None = self._held[cls.shelf][id]
        except KeyError:
            found = self._load(cls, id)
        return found

    def several(self, cls: type[T], ids: list[str]) -> list[T]:
        """Those of these that there are."""
        try:
            return [*filter(None, map(self._held[cls.shelf].__getitem__, ids))]
        except KeyError:
            return [found for id in ids if (found := self.find(cls, id))]

    def get(self, cls: type[T], name: str) -> T:
        """The thing with this id or name, or an error that suggests near ones."""
        found = self.find(cls, name) or self.find(cls, slug(name))
        if found is None:
            raise unknown(cls.shelf, name, (getattr(thing, "name", thing.id) for thing in self.all(cls)))
        return found

    def one(self, cls: type[T], id: str = "") -> T:
        """A thing that always exists. It has its defaults, and is not stored, until something changes it."""
        found: T | None = self._held[cls.shelf].get(id) or self.find(cls, id)
        if found is None:
            found = self.add(cast("type[T]", self.types.get(cls.shelf, cls))(id=id))
            if self._stored[cls.shelf, id] is None:
                self._as_loaded[cls.shelf, id] = msgspec.json.encode(found)
        return found

    def ids(self, cls: type[Thing]) -> list[str]:
        return _overlaid(self._source.ids(cls.shelf), self._held[cls.shelf])

    def all(self, cls: type[T]) -> list[T]:
        return [thing for id in self.ids(cls) if (thing := self.find(cls, id))]

    def add(self, thing: T) -> T:
        """Keep a thing, in place of any with the same id."""
        key = thing.shelf, thing.id
        if key not in self._stored:
            self._stored[key] = self._source.read(*key)
        self._held[thing.shelf][thing.id] = thing
        return thing

    def remove(self, thing: Thing) -> None:
        self._held[thing.shelf][thing.id] = None

    def changes(self) -> Iterator[Change]:
        for key, before in self._stored.items():
            thing, loaded = self._held[key[0]][key[1]], self._as_loaded.get(key)
            after = None if thing is None else msgspec.json.encode(thing)
            if after == before or (after is not None and after == loaded):
                continue
            if before and loaded and after and before != loaded:
                after = keep_unknown(before, loaded, after)
            yield Change(*key, before, after)

    def snapshot(self) -> Snapshot:
        """This state as it is now, from which any number of independent states can start."""
        return Snapshot({(change.shelf, change.id): change.after for change in self.changes()}, self._source)

    def _load(self, cls: type[T], id: str) -> T | None:
        key = cls.shelf, id
        body = self._source.read(*key)
        try:
            thing: Any = None if body is None else msgspec.json.decode(body, type=self.types.get(cls.shelf, cls))
        except msgspec.DecodeError as error:
            raise TenfootError(
                f"The stored {key[0]} “{key[1]}” is damaged ({error}). Undo, or restore a backup."
            ) from None
        self._stored[key], self._held[cls.shelf][id] = body, thing
        if thing is not None:
            self._as_loaded[key] = msgspec.json.encode(thing)
        return cast("T | None", thing)


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """The id for a name, so that capitals and punctuation never tell two things apart."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[\W_]+", "-", re.sub("['’]", "", folded)).strip("-") or folded.strip()


def _overlaid(ids: list[str], over: Mapping[str, object]) -> list[str]:
    present = dict.fromkeys(ids, True) | {id: held is not None for id, held in over.items()}
    return [id for id, is_there in present.items() if is_there]
