"""A table as a reader found it, and the checks that make it a finished one."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from tenfoot.dice import is_dice
from tenfoot.engine.random_tables import OPEN, RandomTable, Reference, TableRow
from tenfoot.engine.state import slug
from tenfoot.errors import TenfootError
from tenfoot.formats.tables import rolls
from tenfoot.formats.tables.rolls import Span

_DATE_SERIALS = range(30_000, 60_000)
_DEEPEST_CHOICE = 5
_BRACKET = re.compile(r"\[([^\[\]|]+)\]")


class FoundTable(Struct, frozen=True):
    table: RandomTable
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setting:
    """What stands above a table."""

    title: str = ""
    parent: str = ""
    heading: str = ""
    """The title as written, with any dice in it."""
    prose: str = ""
    credit: str = ""


@dataclass
class Draft:
    setting: Setting
    rows: list[TableRow]
    dice: str | None = None
    columns: tuple[str, ...] = ()
    warnings: list[str] = field(default_factory=list)
    doubtful: bool = False
    """It may be a procedure or a lookup table, so it is kept only when the file holds nothing surer."""
    anchor: str = ""
    """The `^id` by which Obsidian links to it."""

    @property
    def spans(self) -> list[Span]:
        return [(row.low, row.high) for row in self.rows]

    def continues(self, earlier: "Draft") -> bool:
        """Whether these rows are the rest of a table that a page or a column broke off."""
        last, first = earlier.rows[-1], self.rows[0]
        alike = self.dice in (None, earlier.dice) and len(last.cells) == len(first.cells)
        return alike and first.low > 1 and rolls.follows(last.high, first.low)


def numbered(results: Sequence[tuple[str, ...]], weights: Sequence[int] = ()) -> list[TableRow]:
    """Rows that take consecutive totals: one each, or as many as they weigh."""
    rows, high = [], 0
    for cells, weight in zip(results, weights or [1] * len(results), strict=True):
        rows.append(TableRow(high + 1, high + weight, cells))
        high += weight
    return rows


def engine_text(text: str) -> str:
    """Other tools' ways of naming dice, tables and choices, in the engine's brackets."""
    text = " ".join(text.split()).replace(" ### ", ": ")
    text = re.sub(r"\[\[(?:/\w+ )?(\d*d[\d%][^\[\]#]*?) ?(?:#[^\[\]]*)?\]\](?:\{[^{}]*\})?", r"[\1]", text)
    text = re.sub(r"\{@ ?([^{}]+)\}", r"[\1]", text)
    for _ in range(min(text.count("{"), _DEEPEST_CHOICE)):
        text = re.sub(r"\{(\d*d\d[\dd+\-*x ]*|[^{}|]*\|[^{}]*)\}", r"[\1]", text)
    return text


def finish(drafts: list[Draft], fallback_name: str) -> list[FoundTable]:
    drafts = _joined([draft for draft in drafts if draft.rows])
    kept = [draft for draft in drafts if not draft.doubtful] or drafts
    passed = [draft.setting.title or draft.rows[0].cells[0][:30] for draft in drafts if draft.doubtful]
    if len(kept) < len(drafts):
        kept[0].warnings.append(f"Passed over as steps or a lookup, since no die heads them: {quoted(passed)}.")
    names = _names(kept, fallback_name)
    known = set(map(slug, names))
    if anchors := {draft.anchor: name for draft, name in zip(kept, names, strict=True) if draft.anchor}:
        for draft in kept:
            draft.rows = [_linked(row, anchors) for row in draft.rows]
    return [_finished(draft, name, known) for draft, name in zip(kept, names, strict=True)]


def _linked(row: TableRow, anchors: dict[str, str]) -> TableRow:
    cells = (_BRACKET.sub(lambda link: f"[{anchors.get(link[1], link[1])}]", cell) for cell in row.cells)
    return TableRow(row.low, row.high, tuple(cells))


def doubts_about(table: RandomTable) -> Iterator[str]:
    """Its gaps, its overlaps, and rows that are empty or out of reach."""
    spans = [(row.low, row.high) for row in table.rows]
    yield from _coverage(table.dice, spans)
    if overlaps := list(_overlaps(spans)):
        yield f"More than one row covers {_spans_text(overlaps)}: all of them are given."
    if empty := [(row.low, row.high) for row in table.rows if not any(row.cells)]:
        yield f"There is no text for {_spans_text(empty)}."


def quoted(texts: Sequence[str]) -> str:
    return _listed([f"“{text[:60]}”" for text in dict.fromkeys(texts)])


def _listed(items: Sequence[str]) -> str:
    return ", ".join(items[:8]) + (f" and {len(items) - 8} more" if len(items) > 8 else "")


def _joined(drafts: list[Draft]) -> list[Draft]:
    joined: list[Draft] = []
    for draft in drafts:
        if joined and draft.continues(joined[-1]):
            joined[-1].rows += draft.rows
            joined[-1].warnings += draft.warnings
        else:
            joined.append(draft)
    return joined


def _names(drafts: list[Draft], fallback: str) -> list[str]:
    """Tables that share a title go by their column, their id, the heading above, or else a number."""
    names = [draft.setting.title or _sole_column(draft) or draft.anchor or fallback for draft in drafts]
    ways: tuple[Callable[[Draft], str], ...] = (
        lambda draft: draft.columns[0] if draft.columns else "",
        lambda draft: draft.anchor,
        lambda draft: draft.setting.parent and f"{draft.setting.parent}: {draft.setting.title}",
        lambda draft: f"{draft.setting.title} ({draft.dice})" if draft.dice and draft.setting.title else "",
    )
    sharing = defaultdict(list)
    for place, name in enumerate(names):
        sharing[name.casefold()].append(place)
    for places in (places for places in sharing.values() if len(places) > 1):
        options = ([way(drafts[place]) for place in places] for way in ways)
        better = next(
            (option for option in options if all(option) and len({*map(str.casefold, option)}) == len(option)), []
        )
        for place, name in zip(places, better, strict=False):
            names[place] = name
    uses: Counter[str] = Counter()
    for place, name in enumerate(names):
        while uses[names[place].casefold()]:
            uses[name.casefold()] += 1
            names[place] = f"{name} {uses[name.casefold()]}"
        uses[names[place].casefold()] += 1
    return names


def _sole_column(draft: Draft) -> str:
    return draft.columns[0] if len(draft.columns) == 1 and draft.columns[0].lower() != "result" else ""


def _finished(draft: Draft, name: str, known: set[str]) -> FoundTable:
    _check_totals(draft, name)
    dice = _dice(draft)
    rows = draft.rows if any(_overlaps(draft.spans)) else sorted(draft.rows, key=lambda row: row.low)
    warnings = [*draft.warnings, *doubts_about(RandomTable(name, dice, tuple(rows)))]
    if dangling := [text for text in _references(rows) if not known & {slug(text), slug(Reference.of(text).name)}]:
        warnings.append(f"It refers to tables that are not in this file: {quoted(dangling)}.")
    columns = draft.columns if any(draft.columns) and draft.columns != ("Result",) else ()
    return FoundTable(RandomTable(name, dice, tuple(rows), columns, draft.setting.credit), tuple(warnings))


def _check_totals(draft: Draft, name: str) -> None:
    last = draft.rows[-1]
    if len(draft.rows) > 1 and last.low == last.high == 0 and draft.rows[-2].high in (9, 99):
        top = draft.rows[-2].high + 1  # the face marked 0, or a 00 that a spreadsheet shortened
        draft.rows[-1] = TableRow(top, top, last.cells)
    large = [row.low for row in draft.rows if row.low > 1000]
    if large and all(low in _DATE_SERIALS for low in large):
        raise TenfootError(
            f"In “{name}”, the roll {large[0]} looks like a range that a spreadsheet turned into a date. "
            "Format the column as text and type the range again, such as 3-5."
        )


def _dice(draft: Draft) -> str:
    spans, setting = draft.spans, draft.setting
    low, high = rolls.bounds(spans)
    titled = rolls.dice_in(setting.heading)
    mentioned = titled + rolls.dice_in(setting.prose)[::-1]
    stated = draft.dice or next((dice for dice in mentioned if rolls.fits(dice, spans)), None)
    stated = stated or next((dice for dice in titled if (rolls.totals(dice) or [0])[0] <= low), None)
    if stated in ("d66", "d666") and low < 11:
        return f"1{stated}"
    if stated and re.fullmatch(r"1?d(666?|44|88)|[23]d6", stated) and (digits := rolls.digit_dice(spans)):
        return digits
    if stated in ("1d10", "1d100") and (low, high + 1) == (0, int(stated[2:])):
        draft.warnings.append(f"The rows count from 0, so it is rolled as {stated}-1.")
        return f"{stated}-1"
    if stated:
        return stated
    if modified := re.search(r"(?i)\b(\d*d\d+) ?(?:\+|plus) ?[a-z]{3}", f"{setting.heading} {setting.prose}"):
        dice = next(iter(rolls.dice_in(modified[1])), rolls.covering_dice(spans))
        draft.warnings.append(f"No die heads the table: {dice} is taken from the text above, which adds a modifier.")
        return dice
    dice = rolls.covering_dice(spans)
    draft.warnings.append(f"No die is stated: {dice} is assumed from the rows.")
    return dice


def _overlaps(spans: list[Span]) -> Iterator[Span]:
    reached = -OPEN - 1
    for low, high in sorted(spans):
        if low <= reached:
            yield low, min(high, reached)
        reached = max(reached, high)


def _coverage(dice: str, spans: list[Span]) -> Iterator[str]:
    low, high = rolls.bounds(spans)
    reach = rolls.totals(dice) or range(low, high + 1)
    gaps, beyond, covered = [], [], 0
    for span in sorted(spans):
        start, stop = bisect_left(reach, span[0]), bisect_right(reach, span[1])
        if start == stop:
            beyond.append(span)
        if start > covered:
            gaps.append((reach[covered], reach[start - 1]))
        covered = max(covered, stop)
    if covered < len(reach):
        gaps.append((reach[covered], reach[-1]))
    if gaps:
        yield f"No row covers {_spans_text(gaps)}."
    if beyond:
        yield f"Without a modifier, {dice} never rolls {_spans_text(beyond)}."


def _spans_text(spans: list[Span]) -> str:
    runs: list[Span] = []
    for low, high in sorted(spans):
        joins = runs and low <= runs[-1][1] + 1
        runs.append((runs[-1][0], max(high, runs.pop()[1])) if joins else (low, high))
    return _listed([rolls.span_text(*run) for run in runs])


def _references(rows: list[TableRow]) -> list[str]:
    """Those that need a table. What is only remembered does not."""
    inner = {text.strip(): Reference.of(text) for row in rows for cell in row.cells for text in _BRACKET.findall(cell)}
    drawn = {text: each.name for text, each in inner.items() if each.verb not in ("same", "store", "quote")}
    return [text for text, name in drawn.items() if re.search(r"[^\W\d]", name) and not is_dice(name)]
