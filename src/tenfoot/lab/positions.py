"""A fight's state as one whole number, and a note of which parts of it the rules look at.

A blow reads its target's hit points and not the striker's, so what it does is worked out once for all of the latter.
"""

from collections.abc import Callable, Hashable
from functools import cache
from typing import Any

import msgspec
from msgspec import Raw

from tenfoot.dice import OverBudget
from tenfoot.engine.answerers import Answerer
from tenfoot.engine.creatures import Creature
from tenfoot.engine.enumerator import Branches, Memory
from tenfoot.engine.state import Key, Snapshot, State
from tenfoot.engine.table import AnyTable, Table

_BITS = 20
_ALL = (1 << _BITS) - 1
_REST = None
"""The part that is everything but the creatures. It is the lowest, and counts as always looked at."""
_FIELDS = msgspec.json.Decoder(dict[str, Raw])


class Positions:
    """Each part that has ever changed has some bits, which number the values that it has had. 0 is the start."""

    def __init__(self, table: AnyTable, creatures: list[Creature]) -> None:
        self._rulebook = table.rulebook
        self._start = table.state.snapshot()
        self._first = {who.id: _fields(msgspec.json.encode(who)) for who in creatures}
        self._parts: dict[tuple[str, str] | None, tuple[int, list[Any]]] = {}
        self._numbers: dict[Hashable, int] = {}
        self._packed: dict[bytes, int] = {}
        self._looks: set[tuple[str, str]] = set()
        self._watched = _watching(table.rulebook.ruleset.creature, self._looks)
        self._masks: dict[frozenset[tuple[str, str]], int] = {}
        self._number(_REST, ((), None))
        self.memory = _Memory(self._looks, table.rulebook.ruleset.creature.__struct_fields__, set(self._first))

    def table(self, position: int) -> AnyTable:
        """Set up at a position, with nothing yet looked at."""
        self._looks.clear()
        fields = {id: dict(first) for id, first in self._first.items()}
        for part, (shift, values) in self._parts.items():
            if part is not _REST and (number := position >> shift & _ALL):
                fields[part[0]][part[1]] = values[number]
        bodies: dict[Key, bytes | None] = dict(self._rest(position)[0])
        for id, held in fields.items():
            bodies[Creature.shelf, id] = msgspec.json.encode({name: Raw(text) for name, text in held.items() if text})
        types = {**self._rulebook.types, Creature.shelf: self._watched}
        return Table(self._rulebook, Answerer(), Snapshot(bodies, self._start), journal=False, types=types)

    def after(self, position: int, table: AnyTable, label: Hashable) -> int:
        """Where a table that was set up at `position` has got to. The label is part of the new position."""
        rest, found = dict(self._rest(position)[0]), position & ~_ALL
        for change in table.state.changes():
            if change.shelf != Creature.shelf:
                rest[change.shelf, change.id] = change.after
            elif change.before and change.after and change.id in self._first:
                found += self._pack(change.id, change.after) - self._pack(change.id, change.before)
            else:
                raise OverBudget("Others come into this fight. Simulate it instead.")
        changed = sorted((key, body) for key, body in rest.items() if body != self._start.read(*key))
        return found | self._number(_REST, (tuple(changed), label))

    def label(self, position: int) -> Any:
        return self._rest(position)[1]

    @staticmethod
    def scene(position: int) -> int:
        """The same for all positions that differ only in their creatures."""
        return position & _ALL

    def looked_at(self) -> frozenset[tuple[str, str]]:
        """The creatures' fields that were read or written since `table`."""
        return frozenset(self._looks)

    def mask(self, looks: frozenset[tuple[str, str]]) -> int:
        """The bits of those fields. It grows when a field changes for the first time."""
        if looks not in self._masks:
            self._masks[looks] = _ALL | sum(_ALL << at for part, (at, _) in self._parts.items() if part in looks)
        return self._masks[looks]

    def _rest(self, position: int) -> tuple[tuple[tuple[Key, bytes | None], ...], Hashable]:
        rest: tuple[tuple[tuple[Key, bytes | None], ...], Hashable] = self._parts[_REST][1][position & _ALL]
        return rest

    def _pack(self, id: str, body: bytes) -> int:
        if body not in self._packed:
            first, now = self._first[id], _fields(body)
            changed = (name for name in first | now if first.get(name) != now.get(name))
            self._packed[body] = sum(self._number((id, name), now.get(name, b"")) for name in changed)
        return self._packed[body]

    def _number(self, part: tuple[str, str] | None, value: Hashable) -> int:
        """A value's number, in its place among the bits."""
        if part not in self._parts:
            self._parts[part] = len(self._parts) * _BITS, [] if part is _REST else [None]
            self._masks.clear()
        if (part, value) not in self._numbers:
            shift, values = self._parts[part]
            if len(values) > _ALL:
                raise OverBudget("This fight has too many states to work them all out. Simulate it instead.")
            self._numbers[part, value] = len(values) << shift
            values.append(value)
        return self._numbers[part, value]


class _Memory(Memory):
    """Lasts from one position to the next: an answer is good while the very fields that it looked at are the same."""

    def __init__(self, looks: set[tuple[str, str]], fields: tuple[str, ...], watched: set[str]) -> None:
        self._looks, self._fields, self._watched = looks, set(fields), watched
        self._known: dict[Hashable, list[tuple[dict[tuple[str, str], bytes], dict[Key, bytes | None], Branches]]] = {}

    def once(self, key: Hashable, state: State, solve: Callable[[Snapshot], Branches]) -> Branches:
        known, now = self._known.setdefault(key, []), cache(state.snapshot)
        for fields, things, branches in known:
            if all(_value(state, *field) == value for field, value in fields.items()) and all(
                now().read(*thing) == body for thing, body in things.items()
            ):
                return branches
        earlier, start = set(self._looks), Snapshot(under=now())
        self._looks.clear()
        branches = solve(start)
        fields = {(id, name): _value(state, id, name) for id, name in list(self._looks) if name in self._fields}
        self._looks |= earlier
        things = {(shelf, id): body for (shelf, id), body in start.bodies.items() if not self._is_watched(shelf, id)}
        known.append((fields, things, branches))
        return branches

    def _is_watched(self, shelf: str, id: str) -> bool:
        return shelf == Creature.shelf and id in self._watched


def _value(state: State, id: str, field: str) -> bytes:
    """Reading it counts as a look, so a step that reuses an answer depends on all that the answer did."""
    return msgspec.json.encode(getattr(state.find(Creature, id), field, None))


def _fields(body: bytes) -> dict[str, bytes]:
    return {name: bytes(raw) for name, raw in _FIELDS.decode(body).items()}


def _watching(creature: type[Creature], looks: set[tuple[str, str]]) -> type[Creature]:
    read, note = object.__getattribute__, looks.add

    def get(who: Creature, name: str) -> object:
        note((read(who, "id"), name))
        return read(who, name)

    def put(who: Creature, name: str, value: object) -> None:
        note((read(who, "id"), name))
        creature.__setattr__(who, name, value)

    return type(creature.__name__, (creature,), {"__getattribute__": get, "__setattr__": put})
