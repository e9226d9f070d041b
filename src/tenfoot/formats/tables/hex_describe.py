"""Hex Describe's tables: `;name` above rows of `weight,text`."""

import re

from tenfoot.engine.random_tables import OPEN
from tenfoot.formats.markup import plain
from tenfoot.formats.tables.drafts import Draft, Setting, numbered, quoted

_ROW = re.compile(r"(\d{1,6}) *,(.*)")
_REMEMBERED = re.compile(r"\[(?:(?:same|here|nearby|other|with|and|later|global|capitalize|titlecase) )+(?!store )")
_STORED = re.compile(r"\[(?:\w+ )?(?:store|save) ")


def is_hex_describe(text: str) -> bool:
    return bool(re.search(r"(?m)^ *;[^;\n]+\n(?: *(?:#.*)?\n){0,50} *\d+ *,", text))


def read_hex_describe(text: str) -> list[Draft]:
    sections: dict[str, list[str]] = {}
    repeated: set[str] = set()
    lines: list[str] = []
    for line in map(str.strip, text.split("\n")):
        if line.startswith(";"):
            name = " ".join(line[1:].partition("#")[0].split())
            repeated |= {name} & sections.keys()
            lines = sections[name] = []
        elif line and not line.startswith("#"):
            lines.append(line)
    return [_draft(name, lines, name in repeated) for name, lines in sections.items()]


def _draft(name: str, lines: list[str], repeated: bool) -> Draft:
    rows = [row for row in map(_ROW.fullmatch, lines) if row]
    weights = [int(row[1]) for row in rows]
    texts = [plain(row[2].replace("[[", r"\[\[")) for row in rows]
    draft = Draft(Setting(name), numbered([(_REMEMBERED.sub("[", text),) for text in texts], [w or 1 for w in weights]))
    if draft.rows and draft.rows[-1].high <= OPEN:
        draft.dice = f"1d{draft.rows[-1].high}"
    if unread := [line for line in lines if not _ROW.fullmatch(line)]:
        draft.warnings.append(f"Left out, having no weight and comma: {quoted(unread)}.")
    if repeated:
        draft.warnings.append("The file has this name more than once: the last table is kept.")
    if 0 in weights:
        draft.warnings.append("Hex Describe uses a row of weight 0 only once. Here it can come up again.")
    if any(_REMEMBERED.search(text) or _STORED.search(text) for text in texts):
        draft.warnings.append(
            "Nothing is remembered between rolls: “same” and its kin roll afresh, “store” stays as text."
        )
    return draft
