"""An adventure's random tables, and which of them its wandering monsters come from."""

import re
from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from tenfoot.engine.names import numbered, slug
from tenfoot.errors import TenfootError
from tenfoot.formats.adventure import headings
from tenfoot.formats.adventure.model import Adventure, Section
from tenfoot.formats.tables import FoundTable, read_tables
from tenfoot.formats.tables.document import BARE_LINES

_ROWS = re.compile(r"(?m)^[\s>|*]*(?:[0-9]|[-+•] )|: *\(?1[-–.):] ?")
_DIE = re.compile(r"(?i)(?<![a-z])[dw](?:[0-9]|%)|\b(?:roll|random|wander|encounters|rumou?rs|table)")
_CHOSEN = re.compile(r"(?i)\b(?:optional|key|set|fixed|planned|scaling|adjusting|running|balancing|combat|social) ")
_OF_FOES = re.compile(r"(?i)encounters?|monsters?")


def place_tables(adventure: Adventure, texts: list[str]) -> None:
    names: set[str] = set()
    wandering: list[tuple[Section, str]] = []
    for section, text in zip(adventure.sections, texts, strict=True):
        for found in _tables_in(section, text):
            name = _free(re.sub(r"^[0-9.]+\. ", "", found.table.name.strip("* ")), section.level, names)
            names.add(slug(name))
            section.tables.append(replace(found, table=replace(found.table, name=name)))
            is_page = section.kind != "room"
            is_headed = is_page and (section.title if not section.tables[1:] else "")
            is_met = is_page and _OF_FOES.fullmatch(next(iter(found.table.columns), name))
            if headings.WANDERING.search(f"{name} {is_headed or ''}") or (is_met and not headings.ROLLED.search(name)):
                wandering.append((section, name))
    for section, name in wandering:
        stated = re.search(r"(?i)\b(?:level|floor) ([0-9]{1,2})\b(?! [0-9])", name)
        adventure.wandering.setdefault(int(stated[1]) if stated else section.level * (len(wandering) > 1), name)
    if wandering:
        adventure.wandering.setdefault(0, wandering[0][1])


def is_only_tables(section: Section) -> bool:
    """Whether its tables hold every word of it, so that a page would add nothing."""
    held = " ".join(f"{found.table} {found.table.dice} d roll result" for found in section.tables)
    return bool(held) and _words(section.text) <= _words(held)


def _free(name: str, level: int, taken: set[str]) -> str:
    names = chain([name, f"{name}, level {level}"] if level else [], numbered(name))
    return next(each for each in names if slug(each) not in taken)


def _tables_in(section: Section, text: str) -> list[FoundTable]:
    """A list is a table only if its die is stated, or its name says that it is rolled on."""
    if not (_ROWS.search(text) and _DIE.search(text)):
        return []
    with suppress(TenfootError):
        name = f"{section.title or 'Results'}.md".replace("/", " ")
        return [found for found in read_tables(text, name) if _is_rolled(found, text)]
    return []


def _is_rolled(found: FoundTable, text: str) -> bool:
    die = re.escape(found.table.dice.removeprefix("1")).replace("100", "(?:100|%)").replace("d", "[dw]")
    is_stated = re.search(rf"(?im)(?:(?:roll|on) (?:an? )?|^[\s#*_|>]*|[(\[])1?{die}\b(?! ?(?:damage|[pgesc]p))", text)
    is_prose = BARE_LINES in found.warnings
    is_named = headings.ROLLED.search(found.table.name) and not _CHOSEN.search(found.table.name)
    return len(found.table.rows) > 1 and not is_prose and bool(is_stated or is_named)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.casefold()))
