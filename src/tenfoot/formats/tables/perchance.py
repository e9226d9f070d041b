"""Perchance's lists: a name, then its items indented beneath it."""

import re
from itertools import pairwise

from tenfoot.dice import is_dice
from tenfoot.engine.numerals import one_die
from tenfoot.formats.document import indent_of
from tenfoot.formats.markup import without_tags
from tenfoot.formats.tables.drafts import Draft, Setting, engine_text, quoted
from tenfoot.formats.tables.weights import by_weights

_COMMENT = re.compile(r"(?:^|\s)//.*")
_OPENS = re.compile(r"([$\w]+)(?: *= *(.*))?")
_ODDS = re.compile(r"(.*?) *(?<!\\)\^ *(\d*\.?\d+)(?:/([1-9]\d*))?")
_METHOD = re.compile(r"\.(?:selectOne|evaluateItem|consumableList|(?:title|upper|lower|sentence)Case)\b")
_CODE = re.compile(r"\[[^\[\]]*(?:[=(]|\.\w+(?:Form|Tense))[^\[\]]*\]|\{import:[^{}]*\}")


def is_perchance(text: str) -> bool:
    """Every line at the margin is a one-word name or a setting, and the rest are not numbered."""
    lines = _lines(text)
    indented = [line.strip() for line in lines if line[0] in " \t"]
    marked = sum(bool(re.match(r"[-*+•|] |\d[\d–-]*[.):]?\s", line)) for line in indented)
    names = [line for line in lines if line[0] not in " \t"]
    are_names = all(_OPENS.fullmatch(line) and not is_dice(line) for line in names)
    return are_names and lines[:1] == names[:1] and len(indented) > max(1, 2 * marked)


def read_perchance(text: str) -> list[Draft]:
    """A setting, or a list of one, is a table only if another uses it or it puts others together."""
    lists = _lists(_lines(text))
    variables = set(re.findall(r"\[(\w+) *= *[\w.]+\]", text)) - lists.keys()
    used = {name for path in re.findall(r"[\[=] *([\w.]+)", text) for name in (_METHOD.sub("", path), path)}
    drafts = []
    for name, items in lists.items():
        if len(items) > 1 or name in used or re.search(r".\[|\].", "".join(items)):
            texts, weights = zip(*map(_weighed, items), strict=True) if items else ((), ())
            results = [(_translated(item, variables),) for item in texts]
            drafts.append(draft := by_weights(Setting(name), list(results), [f"{weight:f}" for weight in weights]))
            if code := [found for (result,) in results for found in _CODE.findall(result)]:
                draft.warnings.append(f"Perchance’s code is not run, and stays as text: {quoted(code)}.")
    return drafts


def _lines(text: str) -> list[str]:
    return [line for written in text.split("\n") if (line := _COMMENT.sub("", written).rstrip())]


def _lists(lines: list[str]) -> dict[str, list[str]]:
    """A list within a list is named by its path, as `beast.bird`."""
    lists: dict[str, list[str]] = {}
    above: list[tuple[int, str]] = []
    for line, below in pairwise([*lines, ""]):
        depth, item = indent_of(line), " ".join(line.split())
        above = [parent for parent in above if parent[0] < depth]
        path = f"{above[-1][1]}." if above else ""
        if (setting := _OPENS.fullmatch(item)) and setting[2] is not None:
            lists[path + setting[1]] = [setting[2]]
            continue
        if above:
            lists.setdefault(above[-1][1], []).append(item)
        if indent_of(below) > depth:
            above.append((depth, path + _weighed(item)[0]))
    return {name: items for name, items in lists.items() if not name.startswith("$meta")}


def _weighed(item: str) -> tuple[str, float]:
    odds = _ODDS.fullmatch(item)
    return (odds[1], float(odds[2]) / float(odds[3] or 1)) if odds else (item, 1)


def _translated(item: str, variables: set[str]) -> str:
    item = re.sub(r"\[(\w+) *= *([\w.]+)\]", r"[\2 as \1]", _METHOD.sub("", item))
    item = re.sub(r"\[(\w+)\]", lambda name: f"[same {name[1]}]" if name[1] in variables else name[0], item)
    item = re.sub(r"\{(\d{1,6})-(\d{1,6})\}", lambda ends: f"[{one_die(*sorted(map(int, ends.groups())))}]", item)
    item = re.sub(r"(?<=[{|])([^{}|^]*)\^([1-9]\d?)(?=[|}])", lambda odds: "|".join([odds[1]] * int(odds[2])), item)
    item = re.sub(r"\{([aA])\}", r"\1(n)", item).replace("{s}", "(s)")
    return engine_text(without_tags(re.sub(r"\\[snt]", " ", item)))
