"""Journal entries, as lines."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from tenfoot.cli import terminal
from tenfoot.cli.styles import console, joined, text
from tenfoot.engine.calendar import Calendar
from tenfoot.engine.journal import Entry, Kind

if TYPE_CHECKING:
    from rich.text import Text

    from tenfoot.campaign import Result

_STYLES = {Kind.HEADING: "heading", Kind.ALOUD: "aloud", Kind.NOTE: "tag"}


def report_result(result: "Result", *, json: bool) -> None:
    if json:
        terminal.say_json(result)
    else:
        show_entries(result.entries)


def show_entries(
    entries: Iterable[Entry], *, calendar: Calendar | None = None, numbers: Sequence[int] = (), stderr: bool = False
) -> None:
    """With a calendar, they stand under their dates."""
    out, moment = console(), None
    out.stderr = stderr
    for entry, number in zip_longest(entries, numbers):
        if calendar and (entry.time, entry.group) != moment:
            title = " · ".join(filter(None, (calendar.describe(entry.time), entry.group)))
            out.print(text("\n" * (moment is not None) + title, "strong"))
            moment = entry.time, entry.group
        out.print(text(f"{number:>6}  " if number else "  " * bool(calendar), "faint") + _line(entry), soft_wrap=True)


def _line(entry: Entry) -> "Text":
    parts = [
        text("(secret)" if entry.secret else "", "secret"),
        text(f"{entry.text}:", "faint") if entry.working else text(entry.text, _STYLES.get(entry.kind, "")),
        text(entry.working),
        text(f"→ {entry.outcome}" if entry.outcome else "", "strong"),
        text("(by hand)" if entry.by_hand else "", "faint"),
        text(f"(secret: {entry.aside})" if entry.aside else "", "secret"),
    ]
    return joined(parts, " ")
