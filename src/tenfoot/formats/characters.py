"""Character sheets of any ruleset, as plain text and as CSV."""

import re
from collections.abc import Iterator, Sequence

from tenfoot.engine.views import Figure, Line, Sheet
from tenfoot.formats.grids import write_csv


def sheets_text(sheets: Sequence[Sheet]) -> str:
    return "\n\n".join("\n".join(_lines(sheet)) for sheet in sheets) + "\n"


def sheets_csv(sheets: Sequence[Sheet]) -> str:
    """A row for each character, and a column for each figure or list that any of them has."""
    rows = [_cells(sheet) for sheet in sheets]
    heads = list(dict.fromkeys(("Name", *(head for row in rows for head in row))))
    return write_csv([heads, *([row.get(head, "") for head in heads] for row in rows)])


def _lines(sheet: Sheet) -> Iterator[str]:
    yield from filter(None, (sheet.name, "=" * len(sheet.name), sheet.subtitle, _figures(sheet.vitals)))
    yield from (f"* {_line(line)}" for line in sheet.conditions)
    for section in (section for section in sheet.sections if section.figures or section.lines):
        yield f"\n{section.title}"
        if section.figures:
            yield f"  {_figures(section.figures)}"
        yield from (f"  - {_line(line)}" for line in section.lines)


def _cells(sheet: Sheet) -> dict[str, str | int]:
    cells: dict[str, str | int] = {"Name": sheet.name, "About": sheet.subtitle}
    placed = [("", figure) for figure in sheet.vitals]
    placed += [(section.title, figure) for section in sheet.sections for figure in section.figures]
    for title, figure in placed:
        label = f"{title}: {figure.label}" if figure.label in cells else figure.label
        signed = isinstance(figure.value, str) and re.fullmatch("[-+−][0-9]{1,9}", figure.value)
        cells[label] = int(signed[0].replace("−", "-")) if signed else figure.value
        if figure.most is not None:
            cells[f"Max {label}"] = figure.most
    for title, lines in (("Conditions", sheet.conditions), *((each.title, each.lines) for each in sheet.sections)):
        if lines:
            cells[f"{title} list" if title in cells else title] = "; ".join(map(_line, lines))
    return cells


def _figures(figures: Sequence[Figure]) -> str:
    return ", ".join(f"{each.label} {each.value}{'' if each.most is None else f'/{each.most}'}" for each in figures)


def _line(line: Line) -> str:
    return " ".join((f"{line.text} ({line.detail})" if line.detail else line.text).split())
