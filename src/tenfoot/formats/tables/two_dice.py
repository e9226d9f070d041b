"""Tables read with two dice in turn: the first picks a group, and the second a result within it."""

import re

from tenfoot.engine.random_tables import TableRow
from tenfoot.formats.grids import Sheet
from tenfoot.formats.tables import rolls
from tenfoot.formats.tables.drafts import Draft, Setting


def square(header: list[str], body: Sheet, setting: Setting) -> Draft | None:
    """The first die down and the second across: six rows of six, or any two dice that the corner names."""
    down, across = len(body), len(header) - 1
    if not _are_faces(header[1:]) or not _are_faces([row[0] for row in body]):
        return None
    if rolls.dice_in(header[0]) != [f"1d{down}", f"1d{across}"]:
        levels = "level" in f"{header[0]} {setting.heading} {setting.prose}".lower()
        if (down, across) != (6, 6) or (levels and rolls.header_dice(header[0]) == "1d6"):
            return None
    dice, cells = _dice(down, across), [cell for row in body for cell in row[1:]]
    rows = [TableRow(total, total, (cell,)) for total, cell in zip(rolls.totals(dice) or (), cells, strict=True)]
    return Draft(setting, rows, dice)


def tiers(header: list[str], body: Sheet, setting: Setting) -> Draft | None:
    """Two roll columns, of which the second starts again for each roll of the first."""
    dice = [re.fullmatch(r"1d(\d\d?)", rolls.header_dice(cell) or "") for cell in header[:2]]
    if len(header) < 3 or not dice[0] or not dice[1] or not rolls.spans(body[0][0]):
        return None
    groups, sides = int(dice[0][1]), int(dice[1][1])
    inner = [rolls.spans(row[1]) if row[1].strip("-–— ") else [(1, sides)] for row in body]
    if not all(inner) or sum(spans[0][0] == 1 for row, spans in zip(body, inner, strict=True) if row[1]) < 2:
        return None
    scale = _scale(sides)
    rows, outer = [], rolls.spans(body[0][0])
    for row, spans in zip(body, inner, strict=True):
        outer = rolls.spans(row[0]) if row[0] else outer
        faces = [face for face in range(1, groups + 1) if any(low <= face <= high for low, high in outer)]
        if not faces or spans[0][0] < 1 or spans[-1][1] > sides:
            return None
        rows += [TableRow(f * scale + low, f * scale + high, tuple(row[2:])) for f in faces for low, high in spans]
    rows.sort(key=lambda row: row.low)
    if len({row.low for row in rows}) < len(rows):
        return None
    return Draft(setting, rows, _dice(groups, sides), tuple(header[2:]))


def _are_faces(cells: list[str]) -> bool:
    return len(cells) < 100 and all(rolls.spans(cell) == [(face, face)] for face, cell in enumerate(cells, 1))


def _scale(sides: int) -> int:
    return 10 if sides < 10 else 100


def _dice(first: int, second: int) -> str:
    return "d66" if first == second == 6 else f"1d{first}*{_scale(second)}+1d{second}"
