"""What each operator means. Rolling, bounds and odds all apply these."""

from __future__ import annotations

import operator
from collections.abc import Callable

Operator = Callable[[int, int], int]
Bounds = tuple[int | None, int | None]
"""The least and greatest values, with None where there is no limit."""

add: Operator = operator.add
subtract: Operator = operator.sub
multiply: Operator = operator.mul
divide_down: Operator = operator.floordiv
least: Operator = min
greatest: Operator = max


def divide_up(a: int, b: int) -> int:
    return -(-a // b)


# Longer symbols first, so that a reader can take the first that fits.
COMPARISONS: dict[str, Operator] = {
    ">=": lambda a, b: 1 if a >= b else 0,
    "<=": lambda a, b: 1 if a <= b else 0,
    "==": lambda a, b: 1 if a == b else 0,
    "!=": lambda a, b: 1 if a != b else 0,
    ">": lambda a, b: 1 if a > b else 0,
    "<": lambda a, b: 1 if a < b else 0,
}
COMPARISONS |= {"=": COMPARISONS["=="], "≥": COMPARISONS[">="], "≤": COMPARISONS["<="], "≠": COMPARISONS["!="]}


class Condition:
    """A comparison with a fixed number, such as the `>=8` of `10d10cs>=8`."""

    __slots__ = ("compare", "target")

    def __init__(self, compare: Operator, target: int) -> None:
        self.compare = compare
        self.target = target

    def met(self, value: int) -> int:
        return self.compare(value, self.target)

    def __contains__(self, value: object) -> bool:
        return isinstance(value, int) and self.met(value) == 1


def bounds_of(apply: Operator, left: Bounds, right: Bounds) -> Bounds:
    """The bounds of `apply(a, b)`, found by trying the corners with a number beyond reach standing for no limit."""
    if apply in COMPARISONS.values():
        return 0, 1
    reach = (max(abs(end or 0) for end in (*left, *right)) + 2) ** 2
    lefts, rights = _ends(left, reach**2), _ends(right, reach**2)
    if apply in (divide_down, divide_up):
        rights = [b for b in (*rights, -1, 1) if b and rights[0] <= b <= rights[1]] or [1]
    corners = [apply(a, b) for a in lefts for b in rights]
    low, high = min(corners), max(corners)
    return (low if low > -reach else None), (high if high < reach else None)


def _ends(bounds: Bounds, far: int) -> list[int]:
    low, high = bounds
    return [-far if low is None else low, far if high is None else high]
