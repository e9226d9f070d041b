"""Tables written out in forms that `read_tables` reads back."""

import re
from collections.abc import Iterable

from tenfoot.engine.random_tables import RandomTable
from tenfoot.formats.grids import Sheet, write_csv
from tenfoot.formats.markup import escaped
from tenfoot.formats.tables.columns import CREDIT
from tenfoot.formats.tables.rolls import span_text


def tables_markdown(tables: Iterable[RandomTable]) -> str:
    return "\n".join(map(_markdown, tables))


def table_csv(table: RandomTable) -> str:
    """The name, any credit, a header and the rows. Ranges read `3 to 5`, which no spreadsheet takes for a date."""
    header, *rows = _cells(table)
    titles = [table.name, *([CREDIT + table.credit] if table.credit else [])]
    rows = [[re.sub(r"(?<=\d)-", " to ", roll), *cells] for roll, *cells in rows]
    return write_csv([*([title] + [""] * (len(header) - 1) for title in titles), header, *rows])


def _markdown(table: RandomTable) -> str:
    header, *rows = ([escaped(cell) for cell in row] for row in _cells(table))
    lines = ["| " + " | ".join(row) + " |\n" for row in (header, ["---"] * len(header), *rows)]
    name = re.sub(r"(?<!\\)[(\[](?=\d*[dD][\d%])", r"\\\g<0>", escaped(table.name))
    credit = f"{CREDIT}{escaped(table.credit)}\n\n" if table.credit else ""
    return f"## {name}\n\n{credit}{''.join(lines)}"


def _cells(table: RandomTable) -> Sheet:
    width = max((len(row.cells) for row in table.rows), default=1)
    columns = table.columns or (("Result",) if width == 1 else ("",) * width)
    return [[table.dice, *columns], *([span_text(row.low, row.high), *row.cells] for row in table.rows)]
