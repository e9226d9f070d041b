"""Rich, given only text that cannot be taken for markup or for a terminal's escapes.

It is imported where it is used, so that an answer in JSON does not wait for it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from tenfoot.cli.terminal import harmless

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.padding import Padding
    from rich.table import Table
    from rich.text import Text

STYLES = {
    "strong": "bold",
    "faint": "dim",
    "alarm": "bold red",
    "aloud": "italic",
    "secret": "magenta",
    "aside": "dim italic",
    "tag": "cyan",
    "heading": "bold yellow",
}


def console() -> Console:
    from rich.console import Console

    class Piped(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    return Piped(markup=False, emoji=False, highlight=False)


def show(*parts: RenderableType) -> None:
    """Without the spaces that Rich pads each line with."""
    from rich.segment import Segment, Segments

    out = console()
    for part in parts:
        for line in out.render_lines(part, pad=False) or [[]]:
            while line and not line[-1].text.strip():
                line.pop()
            line[-1:] = [Segment(last.text.rstrip(), last.style) for last in line[-1:]]
            out.print(Segments([*line, Segment.line()]))


def show_apart(parts: Iterable[RenderableType]) -> None:
    """With a blank line between each and the next."""
    show(*[line for part in parts for line in ("", part)][1:])


def text(words: object, style: str = "") -> Text:
    from rich.text import Text

    made = Text()
    return made.append(harmless(str(words)), STYLES.get(style))


def joined(parts: Iterable[Text], between: str = "  ") -> Text:
    return text(between).join(part for part in parts if part)


def indented(part: RenderableType) -> Padding:
    from rich.padding import Padding

    return Padding(part, (0, 0, 0, 2), expand=False)


def columns(head: Sequence[str], rows: Iterable[Sequence[object]], *, right: Sequence[int] = ()) -> Table:
    """Long cells wrap, and nothing is cut off."""
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, show_header=any(head), pad_edge=False, header_style="")
    cells = [[cell if isinstance(cell, Text) else text("" if cell is None else cell) for cell in row] for row in rows]
    for at in range(max([len(head), *map(len, cells)])):
        title = text(head[at] if at < len(head) else "", "faint")
        table.add_column(title, justify="right" if at in right else "left", overflow="fold")
    for row in cells:
        table.add_row(*row)
    return table
