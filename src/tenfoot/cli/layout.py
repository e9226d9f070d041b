"""Sheets and panels, laid out for a terminal."""

from collections.abc import Iterator, Sequence

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from tenfoot.cli.styles import columns, indented, joined, text
from tenfoot.engine import views
from tenfoot.engine.commands import quoted


def roster(sheets: Sequence[views.Sheet]) -> RenderableType:
    """A line each, with a column for each vital figure."""
    labels = list(dict.fromkeys(figure.label for each in sheets for figure in each.vitals))
    rows = []
    for each in sheets:
        values = {figure.label: _value(figure) for figure in each.vitals}
        about = joined([text(each.subtitle, "faint"), *(text(line.text, "alarm") for line in each.conditions)], ", ")
        rows.append([text(each.name, "strong"), *map(values.get, labels), about])
    return columns(["", *labels], rows, right=range(1, len(labels) + 1))


def sheet(drawn: views.Sheet) -> RenderableType:
    parts: list[RenderableType] = [
        joined([text(drawn.name, "heading"), text(drawn.subtitle, "faint")]),
        *_figures(drawn.vitals),
        *(_line(line, "alarm") for line in drawn.conditions),
        *(text(f"Warning: {warning}", "alarm") for warning in drawn.warnings),
    ]
    for section in drawn.sections:
        if section.figures or section.lines:
            body = Group(*_figures(section.figures), *map(_line, section.lines))
            parts += [text(section.title, "strong"), indented(body)]
    return Group(*parts)


def panel(drawn: views.Panel) -> RenderableType:
    """Its buttons are listed at the foot, each with the command that does the same."""
    parts = [part for block in drawn.blocks for part in _block(block)]
    if buttons := list(_buttons(drawn.blocks)):
        parts.append(columns([], [(text(each.label, "faint"), text(_command(each), "tag")) for each in buttons]))
    body = Group(*parts)
    return Group(text(drawn.title, "heading"), indented(body)) if drawn.title else body


def _block(block: views.Block) -> Iterator[RenderableType]:
    match block:
        case views.Grid():
            yield _grid(block)
        case views.Form():
            yield from (part for inner in block.blocks for part in _block(inner))
        case views.Cards():
            yield from map(panel, block.cards)
        case views.Index():
            yield Columns([text(link.label) for link in block.links], padding=(0, 3), column_first=True)
        case views.Strip():
            yield joined(map(_tick, block.ticks), " → ")
        case views.Sheet():
            yield sheet(block)
        case views.Widget():
            yield text("There is more here in the browser: `tenfoot serve`.", "faint")
        case _:
            if words := _cell(block):
                yield words


def _grid(grid: views.Grid) -> RenderableType:
    """A column of nothing but buttons is left out."""
    rows = [[_cell(cell, labelled=False) for cell in row.cells] for row in grid.rows]
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell})
    for row, drawn in zip(grid.rows, rows, strict=True):
        for cell in drawn if row.faint else ():
            cell.stylize("dim")
    head = [grid.head[at] if at < len(grid.head) else "" for at in used]
    kept = [[row[at] if at < len(row) else "" for at in used] for row in rows]
    return columns(head, kept) if used else text(grid.empty, "faint")


def _cell(cell: views.Cell, *, labelled: bool = True) -> Text:
    match cell:
        case str() | int():
            return text(cell)
        case views.Text():
            return text(cell.text, cell.style)
        case views.Prose():
            return joined([text(cell.label, "faint"), text(cell.text, "secret" if cell.secret else "")], " ")
        case views.Figure():
            return _figure(cell)
        case views.Link():
            return text(cell.label)
        case views.Field():
            value = ("yes" if cell.value else "no") if isinstance(cell.value, bool) else cell.value
            return text(f"{cell.label}: {value}" if labelled and value != "" else value)
        case Sequence():
            return joined(_cell(inner, labelled=labelled) for inner in cell)
    return text("")


def _buttons(blocks: Sequence[views.Block]) -> Iterator[views.Button]:
    for block in blocks:
        if isinstance(block, views.Button):
            yield block
        elif isinstance(block, views.Prose) and block.live:
            from tenfoot.formats.prose import buttons_of

            yield from buttons_of(block)
        elif isinstance(block, views.Form):
            yield block.submit
        elif isinstance(block, Sequence) and not isinstance(block, str):
            yield from _buttons(block)


def _command(button: views.Button) -> str:
    words = ["do", button.action]
    for name, value in button.args.items():
        flag = name.strip("_").replace("_", "-")
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        elif value not in ("", None, [], {}):
            parts = [f"{key}={each}" for key, each in value.items()] if isinstance(value, dict) else value
            words += [f"--{flag}", quoted(",".join(map(str, parts)) if isinstance(parts, list) else str(value))]
    return " ".join(words)


def _tick(tick: views.Tick) -> Text:
    label = text(f"[{tick.label}]", "strong") if tick.now else text(tick.label, "faint")
    return joined([label, *map(_cell, tick.marks)], " ")


def _figures(figures: Sequence[views.Figure]) -> list[Text]:
    sourced = [_figure(f) + text(f" ({f.sources})" if f.sources else "", "faint") for f in figures]
    return [joined(sourced, " · ")] if figures else []


def _figure(figure: views.Figure) -> Text:
    return joined([text(figure.label, "faint"), _value(figure)], " ")


def _value(figure: views.Figure) -> Text:
    value = figure.value if figure.most is None else f"{figure.value}/{figure.most}"
    return text(value, "alarm" if figure.alarm else "strong")


def _line(line: views.Line, style: str = "") -> Text:
    return joined([text(line.text, style), text(line.detail, "faint")])
