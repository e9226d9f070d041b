"""Counts of what happened, which take no more room after a million runs, and the estimates drawn from them."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from msgspec import Struct

_Z = 1.959964
"""Intervals are 95%."""
Tally = list[Counter[int]]
"""For each measure, how many runs gave each value."""


class Measure(Struct, frozen=True):
    name: str
    title: str
    chance: bool = True
    """It happens or it does not. Otherwise it is a count."""
    who: str = ""
    spread: bool = False
    """How its values are spread is worth a chart."""
    charted: bool = True
    rare: bool = False
    """It is mentioned only if it happens."""


class Estimate(Struct, frozen=True):
    value: float
    low: float
    high: float


def empty(measures: Sequence[Measure]) -> Tally:
    return [Counter() for _ in measures]


def estimate(measure: Measure, counts: Counter[int]) -> Estimate:
    """A chance has Wilson's interval, which stays honest near 0% and 100%."""
    if not measure.chance:
        found = _mean(counts)
        return Estimate(found.value, max(found.low, min(0, *counts)), found.high)
    runs = counts.total()
    share, widening = counts[1] / runs, _Z * _Z / runs
    middle = (share + widening / 2) / (1 + widening)
    half = _Z * sqrt(share * (1 - share) / runs + widening / (4 * runs)) / (1 + widening)
    return Estimate(share, min(max(middle - half, 0), share), max(min(middle + half, 1), share))


def difference(measure: Measure, counts: Counter[int]) -> Estimate:
    """From the differences between paired runs. A run each way is added, so that seeing none does not prove none."""
    padded, most = _mean(counts + Counter((-1, 1))), 1 if measure.chance else float("inf")
    value = _mean(counts).value
    return Estimate(value, max(min(padded.low, value), -most), min(max(padded.high, value), most))


def _mean(counts: Counter[int]) -> Estimate:
    runs = counts.total()
    total = sum(value * count for value, count in counts.items())
    squares = sum(value * value * count for value, count in counts.items())
    half = _Z * sqrt((squares * runs - total * total) / (runs * runs * max(runs - 1, 1)))
    return Estimate(total / runs, total / runs - half, total / runs + half)
