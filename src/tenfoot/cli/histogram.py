"""Odds as bars, and in JSON."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

from tenfoot.cli import terminal
from tenfoot.cli.styles import columns, console, show, text
from tenfoot.dice import Distribution, fraction_text
from tenfoot.engine.wording import percent

if TYPE_CHECKING:
    from tenfoot.engine.enumerator import Odds

_MOST_BARS = 40
_TAIL = 2_000
"""Where there are too many totals for a bar each, the rarest one part in this many at either end share a bar."""
_LONGEST_FRACTION = 15


def show_totals(found: Distribution, runs: int | None) -> None:
    totals, running = list(found.weights), [0, *accumulate(found.weights.values())]
    edges = _edges(totals, running)
    spans = list(pairwise(edges))
    chances = [Fraction(running[stop] - running[start], found.denominator) for start, stop in spans]
    rows = [
        (
            _span(totals[start], totals[stop - 1]),
            percent(chance, 2),
            percent(Fraction(running[-1] - running[start], found.denominator), 2),
            bar,
        )
        for (start, stop), chance, bar in zip(spans, chances, _bars(chances), strict=True)
    ]
    show(columns(["Total", "Chance", "At least", ""], rows, right=(0, 1, 2)))
    median = totals[bisect_left(running, (running[-1] + 1) // 2) - 1]
    exact = "" if runs or found.mean.denominator == 1 else _short(found.mean)
    terminal.say(f"\nMean {_decimal(found.mean)}{f' ({exact})' if exact else ''}, median {median}.")
    if runs:
        terminal.say(f"An estimate, from {runs:,} rolls.")
    _remainder(found.omitted)


def report_outcomes(found: "Odds[str]", *, json: bool) -> None:
    if json:
        terminal.say_json(exactly(found.outcomes, found.omitted))
        return
    chances = list(found.outcomes.values())
    bars = _bars(chances) if max(map(len, found.outcomes)) <= 24 else [""] * len(chances)
    rows = [
        (outcome, percent(chance, 2), text(_short(chance), "faint"), bar)
        for (outcome, chance), bar in zip(found.outcomes.items(), bars, strict=True)
    ]
    show(columns(["Outcome", "Chance", "", ""], rows, right=(1, 2)))
    _remainder(found.omitted)


def exactly(outcomes: Mapping[Any, Fraction], omitted: Fraction) -> dict[str, object]:
    """Odds as JSON has them."""
    return {"outcomes": fractions(outcomes), "omitted": fraction_text(omitted)}


def fractions(outcomes: Mapping[Any, Fraction]) -> dict[str, str]:
    return {str(outcome): fraction_text(chance) for outcome, chance in outcomes.items()}


def _edges(totals: list[int], running: list[int]) -> list[int]:
    """Where each bar starts among the totals, and where the last ends. Bars between the tails are of one width."""
    if len(totals) <= _MOST_BARS:
        return list(range(len(totals) + 1))
    tail = running[-1] // _TAIL
    first = max(bisect_left(running, tail + 1) - 1, 0)
    last = bisect_left(running, running[-1] - tail) - 1
    if last - first < _MOST_BARS - 2:
        return sorted({0, *range(first, last + 2), len(totals)})
    width = _round_up(-(-(totals[last] - totals[first] + 1) // (_MOST_BARS - 4)))
    start = totals[0] + (totals[first] - totals[0]) // width * width
    starts = range(start, totals[last] + width + 1, width)
    return sorted({0, *(bisect_left(totals, low) for low in starts), len(totals)})


def _round_up(width: int) -> int:
    """To 1, 2 or 5 and some noughts."""
    power: int = 10 ** (len(str(width)) - 1)
    return next(step * power for step in (1, 2, 5, 10) if step * power >= width)


def _bars(chances: Sequence[Fraction]) -> list[str]:
    room, most = min(max(console().width - 48, 10), 50), max(chances)
    return ["█" * round(chance / most * room) or "▏" for chance in chances]


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


def _short(chance: Fraction) -> str:
    written = fraction_text(chance)
    return written if len(written) <= _LONGEST_FRACTION else ""


def _decimal(number: Fraction) -> str:
    whole, part = divmod(abs(round(number * 1000)), 1000)
    return f"{'-' * (number < 0)}{whole}.{part:03}".rstrip("0").rstrip(".")


def _remainder(omitted: Fraction) -> None:
    if omitted:
        terminal.say(f"Rolls that go on longer still, with a chance of {float(omitted):.1e}, are left out.")
