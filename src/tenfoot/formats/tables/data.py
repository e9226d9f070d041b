"""Tables in JSON, YAML or TOML: anyone's own layout, and Foundry VTT's exports and `.db` packs of any version."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tenfoot.dice import is_dice
from tenfoot.engine.random_tables import TableRow
from tenfoot.errors import TenfootError
from tenfoot.formats.markup import without_tags
from tenfoot.formats.records import Data, Record, first, labelled, listed, written
from tenfoot.formats.tables import rolls
from tenfoot.formats.tables.columns import titled
from tenfoot.formats.tables.drafts import Draft, Setting, engine_text
from tenfoot.formats.tables.weights import by_weights
from tenfoot.formats.text import decode
from tenfoot.game.marked_text import sounds_private, without_comments

_ROWS = ("embedded", "results", "entries", "rows", "items", "options", "outcomes", "values", "choices", "table")
_DICE = ("formula", "dice", "die", "roll", "dice formula", "dice expression", "dice type", "die type")
_ROLL = ("range", "roll", "rolls", "roll range", "dice", "die")
_LOW, _HIGH = ("min", "low", "from", "floor", "min roll", "start"), ("max", "high", "to", "ceiling", "max roll", "end")
_WEIGHT = ("weight", "chance", "odds", "probability", "frequency", "w")
_TITLE = ("name", "title", "text", "result", "entry", "label", "content", "value", "v")
_BODY = ("description", "desc", "text")
_NOT_TEXT = {*_ROLL, *_LOW, *_HIGH, *_WEIGHT, *_BODY, "id", "img", "image", "icon", "tags"}
_NO_TABLES = {"tags", "aliases", "flags", "authors", "columns", "headers", "source"}

_SECRET = re.compile(r"(?is)<section\b[^<>]{0,200}\bsecret\b.*?(?:</section>|\Z)")
_FOUNDRY_ID = re.compile(r"(?=.*\d|.+[A-Z])[A-Za-z0-9]{16}")
_LINK = re.compile(r"@(\w+)\[([^\[\]]*)\](?:\{([^{}]*)\})?")


def read_data(data: Data) -> list[Draft]:
    """A pack is a log, so the last table with an `_id` is the one that counts."""
    latest: dict[object, Record] = {}
    for place, table in enumerate(_tables(data, "")):
        latest[written(table.get("id", "")) or place] = table
    tables = [table for table in latest.values() if "$$deleted" not in table]
    names = {key: _name(table) for table in tables for key in (_name(table), written(table.get("id", ""))) if key}
    return [_draft(table, names) for table in tables]


def _name(table: Record) -> str:
    return _words(written(first(table, "name", "title")))


def _tables(data: Data, key: str) -> Iterator[Record]:
    """Each mapping that has rows, and each bare list of rows, which is named by the key that it stands under."""
    record = labelled(data)
    if "$$deleted" in record or (_are_rows(_rows_in(record)) and not _is_actor(record)):
        yield {"title": key, **record}
    elif _are_rows(data) and (len(data) > 1 or re.search(r"[#\[]\w", written(data))):
        yield {"title": key, "rows": data, "bare": "true"}
    elif not isinstance(data, str) and not _is_actor(record):
        for name, inner in data.items() if isinstance(data, dict) else ((key, each) for each in data):
            yield from () if name.lower() in _NO_TABLES else _tables(inner, name.replace("_", " "))


def _are_rows(data: Data) -> bool:
    if isinstance(data, dict):
        return bool(data) and all(rolls.spans(roll) and not _holds_table(row) for roll, row in data.items())
    return isinstance(data, list) and bool(data) and not any(map(_holds_table, data))


def _rows_in(record: Record) -> Data:
    """Under a usual label; or else the one list of words that something with a name has."""
    usual = [record[label] for label in _ROWS if not isinstance(record.get(label, ""), str)]
    lists = [value for label, value in record.items() if isinstance(value, list) and label not in _NO_TABLES]
    lone = [each for each in lists if len(lists) == 1 < len(each) and re.search(r"[^\W\d]{3}", written(each))]
    return next(iter(usual or lone * bool(record.keys() & {"name", "title"})), "")


def _holds_table(row: Data) -> bool:
    """A row with a roll or a weight of its own is a row, whatever lists it has."""
    record = labelled(row)
    is_row = rolls.spans(written(first(record, "range", "roll", *_LOW, *_WEIGHT)))
    return not is_row and bool(record.keys() & {"$$deleted", "tables"} or _is_actor(record) or _rows_in(record))


def _is_actor(record: Record) -> bool:
    return isinstance(record.get("system"), dict) or bool(record.keys() & {"token", "prototype token"})


def _draft(table: Record, names: dict[str, str]) -> Draft:
    title, rows = _name(table), _rows(table)
    if all(len(row) == 1 and _FOUNDRY_ID.fullmatch(written(row.get("text", ""))) for row in rows):
        raise TenfootError(f"“{title}” lists only the ids of its rows. Export the table from within Foundry.")
    is_foundry = "drawn" in rows[0] or rows[0].get("type") in ("0", "1", "2", "text", "document", "pack")
    others = [label for row in rows for label in _other_fields(row)]
    columns = () if is_foundry else tuple(dict.fromkeys(others))
    others_named = {key: name for key, name in names.items() if key != title}
    texts = [_text(row, others_named) for row in rows]
    cells = [
        (*[text] * (any(texts) or not columns), *(_cell(row.get(label, ""), label) for label in columns))
        for text, row in zip(texts, rows, strict=True)
    ]
    draft = Draft(Setting(titled(title) if "bare" in table else title, heading=title), [])
    draft.columns = tuple(label.capitalize() for label in (*["result"] * any(texts), *columns))
    stated = (dice for label in _DICE if isinstance(dice := table.get(label), str))
    formula = next(stated, "") or next(filter(rolls.header_dice, rows[0]), "")
    formula = f"1d{formula}" if formula.isdecimal() and "formula" not in table else formula
    if is_dice(formula):
        draft.dice = (rolls.header_dice(formula) if re.fullmatch(r"\d*[dD][\d%]+", formula) else None) or formula
    elif formula:
        draft.setting = replace(draft.setting, prose=formula.replace("@", ""))
        draft.warnings.append(f"Its formula “{formula[:60]}” cannot be rolled here.")
    _number(draft, rows, cells)
    if table.get("replacement") == "false":
        draft.warnings.append("Foundry draws each row only once. Here a row can come up again.")
    return draft


def _rows(table: Record) -> list[Record]:
    rows = _rows_in(table)
    if isinstance(rows, dict):
        return [{**(labelled(row) or {"text": row}), "roll": roll} for roll, row in rows.items()]
    if all(isinstance(row, list) and len(row) > 1 and rolls.spans(written(row[0])) for row in rows):
        return [{"roll": row[0], "text": listed(row)[1:]} for row in listed(rows) if isinstance(row, list)]
    return _with_rolls([labelled(row) or {"text": row} for row in listed(rows)])


def _with_rolls(rows: list[Record]) -> list[Record]:
    """Under whatever label, ranges that count on from row to row are the rolls."""
    for label in _other_fields(rows[0]) if not any(map(_spans, rows)) else ():
        spans = [span for row in rows for span in rolls.spans(written(row.get(label, "")))[:1]]
        counts_on = len(spans) == len(rows) > 1 and all(rolls.follows(a[1], b[0]) for a, b in pairwise(spans))
        if counts_on and any(low < high for low, high in spans):
            return [{"roll" if key == label else key: value for key, value in row.items()} for row in rows]
    return rows


def _other_fields(row: Record) -> list[str]:
    titles = [label for label in _TITLE if label in row]
    return [label for label in row if not (label in _NOT_TEXT or label in titles[:1] or rolls.header_dice(label))]


def _number(draft: Draft, rows: list[Record], cells: list[tuple[str, ...]]) -> None:
    """By their ranges; else by their weights; else by the totals of the dice, if there is a row for each."""
    spans = list(map(_spans, rows))
    weights = [written(first(row, *_WEIGHT)).rstrip("% ") for row in rows]
    totals = rolls.totals(draft.dice or "") or ()
    if any(spans):
        draft.rows = [TableRow(*span, text) for each, text in zip(spans, cells, strict=True) for span in each]
        draft.warnings += [f"Left out, having no range: {spans.count([])} of its rows."] * (not all(spans))
    elif len(totals) == len(rows) and len(set(weights)) == 1:
        draft.rows = [TableRow(total, total, text) for total, text in zip(totals, cells, strict=True)]
    else:
        by_weight = by_weights(draft.setting, cells, [w if re.fullmatch(r"\d*\.?\d+", w) else "1" for w in weights])
        if draft.dice not in (None, by_weight.dice):
            draft.warnings.append(f"The rows have no ranges and do not fit {draft.dice}, so they are counted.")
        draft.rows, draft.dice, draft.warnings = by_weight.rows, by_weight.dice, draft.warnings + by_weight.warnings


def _spans(row: Record) -> list[rolls.Span]:
    roll = first(row, *_ROLL, *filter(rolls.header_dice, row))
    ends = labelled(roll) or row
    if isinstance(roll, list) and (len(roll) == 2 or "range" in row):
        return rolls.spans(" to ".join(map(written, roll)))
    if low := written(first(ends, *_LOW)):
        return rolls.spans(f"{low} to {written(first(ends, *_HIGH)) or low}")
    return rolls.spans(written(roll))


def _cell(value: Data, label: str) -> str:
    """What is labelled `secret` or `gmNotes` says so even in a table of one column, and so is kept from players."""
    text = _words(written(value))
    return f"(GM: {text})" if text and sounds_private(label) else text


def _text(row: Record, names: dict[str, str]) -> str:
    title, *body = (
        _words(_LINK.sub(lambda link: _link(link, names), written(text)))
        for text in (first(row, *_TITLE), *(row.get(label, "") for label in _BODY))
    )
    where = written([first(row, "collection", "document collection"), row.get("document uuid", "")])
    target = written(first(row, "document id", "result id", "document uuid")).rpartition(".")[2]
    linked = f"[{names.get(target, title)}]" if _is_table(where, target, title, names) else title
    return ": ".join(filter(None, (linked, *(text for text in dict.fromkeys(body) if text != title))))


def _link(link: re.Match[str], names: dict[str, str]) -> str:
    where, _, target = f"{link[1]}.{link[2]}".rpartition(".")
    words = link[3] or target
    return f"[{names.get(target, words)}]" if _is_table(where, target, words, names) else words


def _is_table(where: str, target: str, words: str, names: dict[str, str]) -> bool:
    """An older link to a compendium does not say what it leads to, so its pack's name or its own has to."""
    if re.search(r"\b(?:Item|Actor|JournalEntry|Scene|Macro)\b", where):
        return False
    is_in_a_pack = "." in where and words in names and not re.search(r"(?i)item|gear|equip|monster|spell", where)
    return target in names or is_in_a_pack or bool(re.search(r"(?i)(?<!vege)(?<!collec)table|oracle", where))


def _words(text: str) -> str:
    """Tracery's `#name#` is a table too."""
    text = html.unescape(without_tags(_SECRET.sub("", without_comments(text))))
    return engine_text(re.sub(r"#([^\W\d]\w*)(?:\.\w+)*#", r"[\1]", decode(text)))
