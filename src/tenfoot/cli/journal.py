"""Journal entries, as lines."""

from collections.abc import Iterable

from rich.text import Text

from tenfoot.cli.styles import console, joined, text
from tenfoot.engine.clock import describe_moment
from tenfoot.engine.journal import Entry, Kind

_STYLES = {Kind.HEADING: "heading", Kind.ALOUD: "aloud", Kind.NOTE: "tag"}


def show_entries(entries: Iterable[Entry], *, times: bool = False, stderr: bool = False) -> None:
    out, moment = console(), None
    out.stderr = stderr
    for entry in entries:
        if times and (entry.time, entry.group) != moment:
            title = " · ".join(filter(None, (describe_moment(entry.time), entry.group)))
            out.print(text("\n" * (moment is not None) + title, "strong"))
            moment = entry.time, entry.group
        out.print(text("  " * times) + _line(entry), soft_wrap=True)


def _line(entry: Entry) -> Text:
    parts = [
        text("(secret)" if entry.secret else "", "secret"),
        text(f"{entry.text}:", "faint") if entry.working else text(entry.text, _STYLES.get(entry.kind, "")),
        text(entry.working),
        text(f"→ {entry.outcome}" if entry.outcome else "", "strong"),
        text("(by hand)" if entry.by_hand else "", "faint"),
        text(f"(secret: {entry.aside})" if entry.aside else "", "secret"),
    ]
    return joined(parts, " ")
