"""The roll column of a table: its ranges, and the dice that head it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from tenfoot.dice import is_dice
from tenfoot.engine.numerals import one_die
from tenfoot.engine.random_tables import OPEN

Span = tuple[int, int]

USUAL_SIDES = frozenset({4, 6, 8, 10, 12, 20, 30, 36, 50, 100})
DICE_FIRST = re.compile(r"(?i)\d*[dw][\d%]+(?:[-+]\d+)?(?:[:.]?\s+|$)")

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−~", "-"))
_NUMBER = r"[-+]?\d{1,6}"
_BETWEEN = re.compile(rf"({_NUMBER})(?: ?(?:-{{1,3}}|\.\.\.?|…|to|bis|à) ?({_NUMBER}))?")
_AT_MOST = re.compile(rf"(?:≤|<=|up to) ?({_NUMBER})|({_NUMBER}) ?(?:-|(?:or|and|&) (?:less|lower|below|under|fewer))")
_AT_LEAST = re.compile(rf"(?:≥|>=) ?({_NUMBER})|({_NUMBER}) ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up|greater))")
_DICE = re.compile(r"(?<![\w])(\d{0,2})[dw](\d{1,4}|%)(?: ?([-+]) ?(\d{0,2}d\d{1,3}|\d{1,3})\b)?(?!\w)", re.IGNORECASE)
_ROLL_WORD = re.compile(
    r"(?:(?:die|dice|d|your|modified|total) )?(?:rolls?|die|dice|range|result|total|wurf|würfel|dado|dé|jet|tirada)"
    r"|#|№|%|d|n[or]\.?|num(?:ber)?|",
    re.IGNORECASE,
)


def spans(cell: str) -> list[Span]:
    """The totals that a cell such as `3-5`, `98-00`, `13, 14` or `2 or less` covers; none if it is other text."""
    return list(_spans(cell)) if len(cell) <= 40 else []


@lru_cache(maxsize=65_536)
def _spans(cell: str) -> list[Span]:
    text = " ".join(cell.translate(_DASHES).lower().split())
    if re.fullmatch(r"\d(?:\.\d+)?e\+0\d", text):
        text = f"{float(text):.0f}"
    text = re.sub(r"^[(\[#]|(?:[.,]0+|[.):\]%*†]+)$", "", text)
    found: list[Span] = []
    for part in [text] if _span(text) else re.split(r" ?[,/&] ?| or ", text):
        span = _span(part)
        if span is None:
            return []
        found.append((found.pop()[0], span[1]) if found and found[-1][1] + 1 == span[0] else span)
    return found


def _span(text: str) -> Span | None:
    if between := _BETWEEN.fullmatch(text):
        first, last = between[1], between[2] or between[1]
        low, high = int(first), int(last)
        if high == 0 and (low > 0 or first in ("00", "000")):
            high = 10 ** max(len(last), len(str(low)))
            low = low or high
        return (low, high) if low <= high else None
    if most := _AT_MOST.fullmatch(text):
        return -OPEN, int(most[1] or most[2])
    if least := _AT_LEAST.fullmatch(text):
        return int(least[1] or least[2]), OPEN
    if beyond := re.fullmatch(rf"([<>]) ?({_NUMBER})", text):
        return (-OPEN, int(beyond[2]) - 1) if beyond[1] == "<" else (int(beyond[2]) + 1, OPEN)
    return None


def span_text(low: int, high: int) -> str:
    if low <= -OPEN:
        return f"{high} or less"
    if high >= OPEN:
        return f"{low}+"
    return str(low) if low == high else f"{low} to {high}" if low < 0 else f"{low}-{high}"


def follows(high: int, low: int) -> bool:
    """Whether a row that starts at `low` comes straight after one that ends at `high`, as 21 does after 16 on d66."""
    return low == high + 1 or (high, low) == (9, 0) or (high > 10 and low == _next_by_digits(high))


def _next_by_digits(total: int) -> int:
    return total + 1 if total % 10 != 6 else _next_by_digits(total // 10) * 10 + 1


def dice_in(text: str) -> list[str]:
    """Each mention of dice in a heading or a sentence, in the engine's notation."""
    found = []
    for count, sides, sign, amount in _DICE.findall(text):
        dice = f"{int(count or 1)}d{100 if sides in ('%', '00') else int(sides)}"
        if dice in ("1d66", "1d666") and not count:
            dice = dice[1:]
        if is_dice(dice := dice + sign + amount.lower()):
            found.append(dice)
    return found


def header_dice(cell: str) -> str | None:
    """The dice that head a roll column."""
    mentioned = dice_in(cell)
    if re.fullmatch(r"\d*d6 ?[,/x×\\] ?\d*d6", cell, re.IGNORECASE):
        return "d66"
    if re.fullmatch(r"1?d\d+ ?/ ?1?d\d+", cell, re.IGNORECASE):
        return mentioned[0] if mentioned else None
    if not _DICE.fullmatch(cell) and re.match(r"[\d({]*d\d", cell) and not re.search(r"[\[#]", cell) and is_dice(cell):
        return cell
    return mentioned[0] if mentioned else None


def heads_rolls(cell: str) -> bool:
    return bool(header_dice(cell) or _ROLL_WORD.fullmatch(cell))


def totals(dice: str) -> Sequence[int] | None:
    """Every total of plain dice in order, or None where the notation is more than a sum."""
    if re.fullmatch("d666?", dice):
        return digit_totals(6, len(dice) - 1)
    if pair := re.fullmatch(r"1d(\d\d?)\*(100?)\+1d(\d\d?)", dice):
        first, scale, second = map(int, pair.groups())
        return sorted({high * scale + low for high in range(1, first + 1) for low in range(1, second + 1)})
    if not re.fullmatch(r"\d*d\d+(?:[-+](?:\d*d)?\d+)*", dice):
        return None
    low = high = 0
    for sign, count, sides in re.findall(r"([-+]?)(?=[\dd])(\d*)(?:d(\d+))?", dice):
        ends = [int(sign + (count or "1")) * face for face in (1, int(sides or 1))]
        low, high = low + min(ends), high + max(ends)
    return range(low, high + 1)


def digit_totals(sides: int, places: int) -> list[int]:
    return [int("".join(digits)) for digits in product("123456789"[:sides], repeat=places)]


def bounds(rows: Sequence[Span]) -> Span:
    ends = [end for span in rows for end in span if abs(end) < OPEN] or [1]
    return min(ends), max(ends)


def fits(dice: str, rows: Sequence[Span]) -> bool:
    reach = totals(dice)
    return reach is not None and (reach[0], reach[-1]) == bounds(rows)


def digit_dice(rows: Sequence[Span]) -> str | None:
    """`d66` and its kin, where the rows run from 11 to 66 by digits."""
    low, high = bounds(rows)
    sides = high % 10
    if (low, high) not in ((11, 66), (111, 666), (11, 44), (11, 88)):
        return None
    if not {end for span in rows for end in span} <= set(digit_totals(sides, len(str(low)))):
        return None
    return f"d{high}" if sides == 6 else f"1d{sides}*10+1d{sides}"


def covering_dice(rows: Sequence[Span]) -> str:
    """The dice that rows imply when none are stated."""
    low, high = bounds(rows)
    if 1 < low <= 10 and high % low == 0 and high // low in USUAL_SIDES:
        return f"{low}d{high // low}"
    return digit_dice(rows) or one_die(low, min(high, low + OPEN - 1))
