"""A hex key kept in Markdown, as the sheets that a spreadsheet would hold."""

import re
from itertools import groupby

from tenfoot.formats.grids import Sheet
from tenfoot.formats.maps.vocabulary import Vocabulary
from tenfoot.formats.markup import RULE, pipe_cells, plain

_ENTRY = re.compile(r"(?i)(?:#{1,6} +|[-*+] +|(?=\*\*))(?:\*\*)?(?:hex )?(\d{4}|\d\d\.\d\d)\b(.*)")
_LONGEST_TITLE = 60


def markdown_key(text: str, vocabulary: Vocabulary) -> list[Sheet]:
    """Its pipe tables, or else its headings and bullets that start with a hex's number."""
    lines = [line.strip() for line in text.split("\n")]
    groups = (list(group) for _, group in groupby(lines, lambda line: "|" in line))
    tables = [_table(group) for group in groups if group[1:] and "|" in group[0] and RULE.fullmatch(group[1])]
    return tables or _entries(lines, vocabulary)


def _table(lines: list[str]) -> Sheet:
    rows = [[plain(cell) for cell in pipe_cells(line)] for line in lines if not RULE.fullmatch(line)]
    width = max(map(len, rows[:30]), default=0)
    return [(row + [""] * width)[:width] for row in rows]


def _entries(lines: list[str], vocabulary: Vocabulary) -> list[Sheet]:
    entries: list[tuple[str, str, list[str]]] = []
    notes: list[str] = []
    for line in lines:
        if found := _ENTRY.fullmatch(line):
            words = plain(found[2].replace("**", "")).lstrip(":.-–— ")
            title, *rest = re.split(r": | [-–—] |(?<=\w{3})\. ", words, maxsplit=1)
            title, notes = (title, rest) if len(title) <= _LONGEST_TITLE else ("", [words])
            entries.append((found[1], title, notes))
        elif line.startswith("#"):
            notes = []
        elif line and not RULE.fullmatch(line):
            notes.append(line)
    rows = [[number, *_terrain_and_name(title, vocabulary), "\n".join(notes)] for number, title, notes in entries]
    return [[["Hex", "Terrain", "Name", "Key"], *rows]] if rows else []


def _terrain_and_name(title: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """Of `Forest`, `The Old Keep` or `The Old Keep (hills)`."""
    if both := re.fullmatch(r"(.+?) ?\((.+)\)", title):
        return (both[2], both[1]) if vocabulary.is_terrain(both[2]) else ("", title)
    return (title, "") if vocabulary.is_terrain(title) else ("", title)
