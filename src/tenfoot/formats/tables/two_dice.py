"""Tables read with two dice in turn: the first picks a group, and the second a result within it."""

import re

from tenfoot.engine.random_tables import TableRow
from tenfoot.formats.grids import Sheet
from tenfoot.formats.tables import rolls
from tenfoot.formats.tables.drafts import Draft, Setting

_FACES = [[(face, face)] for face in range(1, 7)]


def square(header: list[str], body: Sheet, setting: Setting) -> Draft | None:
    """A d66 table as six rows of six: the first die down, the second across."""
    if [rolls.spans(cell) for cell in header[1:]] != _FACES or [rolls.spans(row[0]) for row in body] != _FACES:
        return None
    if rolls.header_dice(header[0]) == "1d6" and "level" in f"{header[0]} {setting.heading} {setting.prose}".lower():
        return None
    cells = [cell for row in body for cell in row[1:]]
    rows = [TableRow(total, total, (cell,)) for total, cell in zip(rolls.digit_totals(6, 2), cells, strict=True)]
    return Draft(setting, rows, "d66")


def tiers(header: list[str], body: Sheet, setting: Setting) -> Draft | None:
    """Two roll columns, of which the second starts again for each roll of the first."""
    dice = [re.fullmatch(r"1d(\d\d?)", rolls.header_dice(cell) or "") for cell in header[:2]]
    if len(header) < 3 or not dice[0] or not dice[1] or not rolls.spans(body[0][0]):
        return None
    groups, sides = int(dice[0][1]), int(dice[1][1])
    inner = [rolls.spans(row[1]) if row[1].strip("-–— ") else [(1, sides)] for row in body]
    if not all(inner) or sum(spans[0][0] == 1 for row, spans in zip(body, inner, strict=True) if row[1]) < 2:
        return None
    scale = 10 if sides < 10 else 100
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
    return Draft(setting, rows, "d66" if groups == sides == 6 else f"1d{groups}*{scale}+1d{sides}", tuple(header[2:]))
