"""What was worked out from the veiled copy, kept until something that it read has changed.

Every sheet reads a little of everyone, if only their names, so creatures are followed field by field. A change to
anything else in the copy, or to the rules, drops all that is kept. Only veiled copies are compared, so a secret has no
say in what is redone.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from typing import Generic, TypeAlias, TypeVar

from msgspec import defstruct, json

from tenfoot.campaign.veil import Veil
from tenfoot.engine.creatures import Creature
from tenfoot.engine.table import AnyTable

T = TypeVar("T")
Fields: TypeAlias = set[tuple[str, str]]
"""Each is a creature's id and the name of a field."""
_read: ContextVar[Fields] = ContextVar("read")


class Keepsakes(Generic[T]):
    def __init__(self) -> None:
        self._veil: Veil | None = None
        self._kept: dict[str, tuple[T, Fields]] = {}

    def get(self, veil: Veil, name: str, work_out: Callable[[AnyTable], T]) -> T:
        """`work_out` must depend on its table alone, and be done with it on returning."""
        if veil is not self._veil:
            changed = _changed(self._veil, veil) if self._veil else None
            kept = self._kept.items()
            self._kept = {} if changed is None else {at: it for at, it in kept if changed.isdisjoint(it[1])}
            self._veil = veil
        if name not in self._kept:
            token = _read.set(set())
            try:
                table = veil.table(creature=_watched(veil.rulebook.ruleset.creature))
                self._kept[name] = work_out(table), _read.get()
            finally:
                _read.reset(token)
        return self._kept[name][0]


def _changed(old: Veil, new: Veil) -> Fields | None:
    """None if more than creatures' fields differ."""
    if old.rulebook is not new.rulebook or list(old.bodies) != list(new.bodies):
        return None
    differing = [key for key, body in new.bodies.items() if body != old.bodies[key]]
    if any(shelf != Creature.shelf for shelf, _ in differing):
        return None
    ids = [id for _, id in differing]
    return {
        (now.id, field)
        for was, now in zip(old.table().creatures(ids), new.table().creatures(ids), strict=True)
        for field in now.__struct_fields__
        if json.encode(getattr(was, field)) != json.encode(getattr(now, field))
    }


@cache
def _watched(kind: type[Creature]) -> type[Creature]:
    """The same kind of creature, noting each field that is read."""
    plainly = object.__getattribute__

    def noting(who: Creature, field: str) -> object:
        _read.get().add((plainly(who, "id"), field))
        return plainly(who, field)

    watched = defstruct(kind.__name__, [], bases=(kind,), namespace={"__getattribute__": noting})
    assert issubclass(watched, Creature)
    return watched
