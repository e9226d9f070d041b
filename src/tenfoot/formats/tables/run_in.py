"""A table run into one line of a referee's notes: `Weather (d6): 1-2 rain, 3 fog, 4-6 sun`."""

import re

from tenfoot.engine.random_tables import TableRow
from tenfoot.formats.tables import rolls
from tenfoot.formats.tables.columns import titled
from tenfoot.formats.tables.drafts import Draft, Setting, engine_text

_ROLL = re.compile(r"(?:^|[,;.] |(?= \() )\(?(\d{1,3}(?: ?[-–] ?\d{1,3})?)(?:[.:)]| [=–-]|=)? ")


def read_run_in(line: str) -> Draft | None:
    """The results must use up the die named before the colon, whether they are numbered or only counted."""
    heading, _, rest = engine_text(line).partition(": ")
    dice = next(iter(rolls.dice_in(heading)), "")
    totals = rolls.totals(dice) or ()
    rest = rest.rstrip(".")
    if len(heading) > 80 or len(totals) < 2:
        return None
    rows = _numbered(rest, totals[0])
    if len(rows) < 2 or rows[-1].high != totals[-1]:
        texts = rest.split("; " if "; " in rest else ", ")
        if rows or len(texts) != len(totals):
            return None
        rows = [TableRow(total, total, (text,)) for total, text in zip(totals, texts, strict=True)]
    return Draft(Setting(titled(heading.lstrip("-*+• ")), heading=heading), rows, dice)


def _numbered(text: str, first: int) -> list[TableRow]:
    """A number out of turn belongs to a result."""
    marks: list[tuple[rolls.Span, re.Match[str]]] = []
    for found in _ROLL.finditer(text):
        for span in rolls.spans(found[1]):
            if rolls.follows(marks[-1][0][1], span[0]) if marks else (span[0], found.start()) == (first, 0):
                marks.append((span, found))
    ends = [*(found.start() for _, found in marks[1:]), len(text)]
    return [TableRow(*span, (text[found.end() : end],)) for (span, found), end in zip(marks, ends, strict=False)]
