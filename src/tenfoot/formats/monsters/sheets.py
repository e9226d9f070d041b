"""Monsters in rows or columns, rewritten one figure to a line."""

import re
from itertools import groupby

from tenfoot.formats.grids import Sheet
from tenfoot.formats.markup import RULE, pipe_cells, plain
from tenfoot.formats.monsters.fields import label_key

_NAME = re.compile(r"(?i)(?:monster |creature )?name|monsters?|creatures?|type|npc")
_NOTES = re.compile(r"(?i)notes?|special|abilities|description")


def without_grids(text: str) -> str:
    """The text with each pipe or tab table of monsters written out."""
    parts = []
    for border, group in groupby(text.split("\n"), lambda line: "|" if "|" in line else "\t" if "\t" in line else ""):
        lines = list(group)
        rows = [
            pipe_cells(line) if border == "|" else line.split("\t")
            for line in lines
            if border and not RULE.fullmatch(line)
        ]
        parts.append(written_out([[plain(cell) for cell in row] for row in rows]) or "\n".join(lines))
    return "\n".join(parts)


def written_out(rows: Sheet) -> str:
    """Empty unless the labels of figures run along a row, or down the first of three or more columns."""
    rows = [row for row in rows if any(row)]
    for top, header in enumerate(rows[:10]):
        if _are_labels(header) and not any(cell[:1].isdigit() for cell in header):
            return "".join(
                _monster(header, row) for row in rows[top + 1 :] if row != header and sum(map(bool, row)) > 1
            )
    if len(rows) > 1 and len(rows[0]) == len(rows[1]) - 1 and not label_key(rows[0][0]):
        rows[0] = ["", *rows[0]]
    width = max((place for row in rows[:40] for place, cell in enumerate(row[:40], 1) if cell), default=0)
    labels = [row[0] for row in rows]
    if width < 3 or not _are_labels(labels) or any(label_key(cell) for row in rows for cell in row[1:]):
        return ""
    if not label_key(labels[0]):
        labels[0] = "Name"
    columns = ([next(filter(None, row[column:0:-1]), "") for row in rows] for column in range(1, width))
    return "".join(_monster(labels, column) for column in columns)


def _are_labels(cells: list[str]) -> bool:
    keys = {label_key(cell) for cell in cells}
    return bool(keys & {"hd", "hp"} and keys & {"ac", "aac", "armor", "str"})


def _monster(labels: list[str], cells: list[str]) -> str:
    pairs = [(label.rstrip(":"), " ".join(cell.split())) for label, cell in zip(labels, cells, strict=False) if cell]
    others = [(label, cell) for label, cell in pairs if not label_key(label)]
    named = [cell for label, cell in others if _NAME.fullmatch(label)] or [cell for _, cell in others[:1]]
    figures = {label_key(label): f"{label}: {cell}\n" for label, cell in reversed(pairs) if label_key(label)}
    notes = [f"- {cell}\n" for label, cell in others if _NOTES.fullmatch(label)]
    return "".join([*(f"\n# {name}\n" for name in named[:1]), *reversed(figures.values()), "\n", *notes])
