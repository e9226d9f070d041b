"""The journal as Markdown, for Obsidian or a blog."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from tenfoot.engine import clock
from tenfoot.engine.journal import Entry, Kind

_SIGNS = re.compile(r"[\\*_`\[\]#~|$^]|==|%%|^[-+]|(?<=^[0-9])[.)]|(?<=^[0-9]{2})[.)]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "{": "&#123;"})
"""A brace would open a template tag in Jekyll or Hugo."""


def journal_markdown(title: str, entries: Iterable[Entry]) -> str:
    """A heading for each day, and a list item for each entry. What people typed stays text."""
    lines = ["---", f"title: {json.dumps(title, ensure_ascii=False)}", "---", "", f"# {_text(title)}"]
    for day, of_day in groupby(entries, lambda entry: clock.day_of(entry.time)):
        lines += ["", f"## Day {day}", "", *_day(of_day)]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).rstrip() + "\n"


def _day(entries: Iterable[Entry]) -> Iterator[str]:
    shown = ""
    for entry in entries:
        if entry.kind is Kind.HEADING:
            yield f"\n### {_body(entry)}\n"
        elif entry.kind is Kind.ALOUD:
            yield f"\n> {_body(entry)}\n"
        else:
            time = clock.time_of_day(entry.time)
            yield f"- {f'**{time}** ' if time != shown else ''}{_body(entry)}"
            shown = time


def _body(entry: Entry) -> str:
    working = "".join(
        f"~~{_text(part)}~~" if at % 2 else _signs(part) for at, part in enumerate(entry.working.split("~"))
    )
    parts = (
        "*(secret)*" if entry.secret else "",
        f"({_text(entry.group)})" if entry.group else "",
        _text(entry.text) + (":" if working else ""),
        working,
        f"→ **{_text(entry.outcome)}**" if entry.outcome else "",
        f"*(referee: {_text(entry.aside)})*" if entry.aside.strip() else "",
    )
    return " ".join(filter(None, parts))


def _text(text: str) -> str:
    return _signs(" ".join(text.split()))


def _signs(text: str) -> str:
    return _SIGNS.sub(lambda found: "".join(f"\\{sign}" for sign in found[0]), text).translate(_ENTITIES)
