"""Rolling on random tables, following their dice and their references to each other."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.dice import is_dice, parse
from tenfoot.engine.catalogs import Catalog
from tenfoot.engine.names import set_aside
from tenfoot.engine.random_tables import RandomTable, Reference, TableRow
from tenfoot.engine.state import Thing, slug
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError, unknown

MOST_LEVELS = 50
MOST_ROLLS = 10_000
_TRIES_FOR_ANOTHER = 20
_LETTERS_A_ROLL = 100
"""Repeating a result counts against `MOST_ROLLS` by its length, since repeats of repeats double."""
_RANGE = re.compile(r"(-?[0-9]{1,9})(?:\s*[-–]\s*(-?[0-9]{1,9}))?")
_BARE_DICE = r"(?<![\w.])[0-9]{1,3}d(?:[0-9]{1,4}|%)(?: ?[-+×x] ?[0-9]{1,6}(?![0-9,]*d))*(?![\w%]|,[0-9])"
_MARKUP = re.compile(rf"[\[\]|]|{_BARE_DICE}")


class WrittenTable(Struct, frozen=True):
    """A table as TOML holds it: rows in a list, or under ranges such as `"2-5"`."""

    name: str
    rows: list[str] | dict[str, str]
    dice: str = ""
    credit: str = ""

    def __post_init__(self) -> None:
        if not self.rows or (isinstance(self.rows, dict) and not all(map(_RANGE.fullmatch, self.rows))):
            raise ValueError('rows must be a list of results, or results under ranges such as "1" and "2-5"')

    def as_table(self) -> RandomTable:
        if isinstance(self.rows, list):
            first = (parse(self.dice).bounds[0] or 0) if self.dice else 1
            rows = [TableRow(at, at, (text,)) for at, text in enumerate(self.rows, first)]
        else:
            found = ((_RANGE.findall(span)[0], text) for span, text in self.rows.items())
            rows = [TableRow(int(low), int(high or low), (text,)) for (low, high), text in found]
        return RandomTable(
            self.name, self.dice or f"1d{max(row.high for row in rows)}", tuple(rows), credit=self.credit
        )


class KeptTable(Thing, kw_only=True):
    """One of the referee's own, which hides any built-in table of the same name."""

    shelf: ClassVar[str] = "table"
    table: RandomTable

    @property
    def name(self) -> str:
        return self.table.name


def tables_in(path: Path | None) -> Catalog[WrittenTable]:
    """Assign this in a ruleset's module, and the file's tables are there to roll on."""
    return Catalog("tables", WrittenTable, path)


TABLES = tables_in(None)


def table_names(table: AnyTable) -> list[str]:
    kept = [found.table.name for found in table.state.all(KeptTable)]
    return sorted({slug(name): name for name in (*TABLES(table), *kept)}.values(), key=str.casefold)


def find_table(table: AnyTable, name: str) -> RandomTable | None:
    if kept := table.state.called(KeptTable, name):
        return kept.table
    written = TABLES.find(table, name)
    return written.as_table() if written else None


def keep_table(table: AnyTable, made: RandomTable) -> None:
    """Keep one of the referee's own. Another of theirs with that name is kept too, under a new one."""
    if (earlier := table.state.called(KeptTable, made.name)) and earlier.table != made:
        aside = set_aside(earlier.name, lambda name: find_table(table, name))
        keep_table(table, replace(earlier.table, name=aside))
        table.say(
            "The table that was called “{name}” is kept as “{other}”.", name=earlier.name, other=aside, secret=True
        )
    table.state.add(KeptTable(id=table.state.id_for(KeptTable, made.name), table=made))


def get_table(table: AnyTable, name: str) -> RandomTable:
    found = find_table(table, name)
    if found is None:
        raise unknown("table", name, table_names(table))
    return found


def roll_on(
    table: AnyTable, name: str, *, secret: bool = False, result: int | None = None, column: int | None = None
) -> str:
    return Consulting(table, secret=secret).roll(get_table(table, name), result, column)


class Consulting:
    """One visit to a table, and to all that it leads to."""

    def __init__(
        self, table: AnyTable, *, secret: bool = False, find: Callable[[str], RandomTable | None] | None = None
    ) -> None:
        self._table = table
        self._secret = secret
        self._find = find or (lambda name: find_table(table, name))
        self._trail: list[str] = []
        self._rolls = 0
        self._given: dict[str, list[str]] = {}
        """What each table or alias has given so far, the latest last."""

    def roll(self, source: RandomTable, result: int | None = None, column: int | None = None) -> str:
        """The text for a roll, or for a given `result`. Every row that covers the total is drawn."""
        self._trail.append(source.name)
        if len(self._trail) > MOST_LEVELS:
            circle = self._trail[self._trail.index(source.name) :][:6]
            raise TenfootError(
                f"Tables refer to each other more than {MOST_LEVELS} deep, or in a circle ({' → '.join(circle)} …). "
                "Give one of them a result that refers to no other."
            )
        total = self._roll(source.dice, source.name) if result is None else result
        rows = source.rows_at(total)
        if not rows:
            raise TenfootError(f"The table “{source.name}” has no row for {total}. Add one, or change its dice.")
        text = "; ".join(self._row(source, row, column) for row in rows)
        self._trail.pop()
        return text

    def expand(self, text: str) -> str:
        """Settle brackets, innermost first. Dice outside brackets stay, with their total beside them."""
        pieces = _pieces(text)
        return "".join(self._until_closed(pieces, 0))

    def _row(self, source: RandomTable, row: TableRow, column: int | None) -> str:
        if column is not None:
            return self.expand(row.cells[column]) if column < len(row.cells) else ""
        heads = source.columns if len(source.columns) == len(row.cells) > 1 else ("",) * len(row.cells)
        cells = zip(heads, row.cells, strict=True)
        return " · ".join(f"{head}: {self.expand(cell)}" if head else self.expand(cell) for head, cell in cells if cell)

    def _until_closed(self, pieces: Iterator[str], depth: int) -> Iterator[str]:
        for piece in pieces:
            if piece == "[" and depth < MOST_LEVELS:
                yield self._bracket(_options(pieces), depth + 1)
            elif depth == 0 and re.fullmatch(_BARE_DICE, piece) and is_dice(piece):
                yield f"{piece} → {self._roll(piece, 'how many')}"
            else:
                yield piece

    def _bracket(self, options: list[list[str]] | str, depth: int) -> str:
        if isinstance(options, str):
            return options
        chosen = options[self._roll(f"1d{len(options)}", "which") - 1] if len(options) > 1 else options[0]
        inner = "".join(self._until_closed(iter(chosen), depth))
        if len(options) > 1:
            return inner
        if "[" in chosen and re.fullmatch(r"[-+*/()0-9]+", inner) and is_dice(inner):
            return str(self._roll(inner, "how many"))
        settled = self._draw(inner.strip())
        settled = self._recall(Reference.of(inner)) if settled is None else settled
        return f"[{inner}]" if settled is None else settled

    def _draw(self, name: str) -> str | None:
        """A roll on a table, or of dice. None if it is neither. A “name for …” is rolled once a visit."""
        if name.startswith("name for ") and name in self._given:
            return self._repeat(name)
        if found := self._find(name):
            return self._remember(name, self.roll(found))
        return str(self._roll(name, "how many")) if re.search(r"[dD][0-9%F]", name) and is_dice(name) else None

    def _recall(self, asked: Reference) -> str | None:
        """`same` repeats a result and `and` avoids those given. `save` is silent. `store` and `quote` do not roll."""
        given, text = list(self._given.get(asked.name, ())), None
        if asked.verb == "same" and given:
            text = self._repeat(asked.name)
        elif asked.verb in ("store", "quote"):
            text = asked.name if asked.alias else None
        elif asked.verb or asked.alias:
            tries = (self._draw(asked.name) for _ in range(_TRIES_FOR_ANOTHER))
            text = next((drawn for drawn in tries if asked.verb != "and" or drawn not in given), "…")
        if text is None:
            return None
        self._remember(asked.alias, text)
        if asked.verb in ("capitalize", "titlecase"):
            return re.sub(r"^\w" if asked.verb == "capitalize" else r"(?<!\S)\w", lambda first: first[0].upper(), text)
        return "" if asked.verb in ("save", "store") else text

    def _remember(self, name: str, text: str) -> str:
        self._given.setdefault(name, []).append(text)
        return text

    def _repeat(self, name: str) -> str:
        text = self._given[name][-1]
        self._spend(1 + len(text) // _LETTERS_A_ROLL)
        return text

    def _roll(self, dice: str, label: str) -> int:
        self._spend(1)
        return self._table.roll(dice, "table", label=label, secret=self._secret).total

    def _spend(self, rolls: int) -> None:
        self._rolls += rolls
        if self._rolls > MOST_ROLLS:
            raise TenfootError(
                f"This result takes more than {MOST_ROLLS:,} rolls. Make its tables refer to fewer others."
            )


def _pieces(text: str) -> Iterator[str]:
    at = 0
    for found in _MARKUP.finditer(text):
        yield from filter(None, (text[at : found.start()], found[0]))
        at = found.end()
    yield text[at:]


def _options(pieces: Iterator[str]) -> list[list[str]] | str:
    """The pieces up to the closing bracket, split at its own bars; or the rest as it is, if it never closes."""
    options: list[list[str]] = [[]]
    depth = 0
    for piece in pieces:
        if depth == 0 and piece == "]":
            return options
        if depth == 0 and piece == "|":
            options.append([])
        else:
            depth += (piece == "[") - (piece == "]")
            options[-1].append(piece)
    return "[" + "|".join("".join(option) for option in options)
