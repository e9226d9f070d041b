"""The chances of every total."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from operator import mul
from types import MappingProxyType


class Distribution:
    """Whole-number weights over one denominator. What they fall short of it by is `omitted`."""

    def __init__(self, weights: Mapping[int, int], denominator: int) -> None:
        totals = sorted(weights)
        tidy = totals == list(weights) and all(weights.values())
        self._weights = dict(weights) if tidy else {total: weights[total] for total in totals if weights[total]}
        self.denominator = denominator

    def __repr__(self) -> str:
        return f"<Distribution of {len(self._weights)} totals>"

    @property
    def weights(self) -> Mapping[int, int]:
        """The weight of each possible total, lowest total first."""
        return MappingProxyType(self._weights)

    @property
    def outcomes(self) -> dict[int, Fraction]:
        """The chance of each possible total, lowest total first."""
        return {total: Fraction(weight, self.denominator) for total, weight in self._weights.items()}

    @cached_property
    def omitted(self) -> Fraction:
        """The chance of explosions too long to follow. It is below 1e-12, and in none of the other figures."""
        return 1 - Fraction(sum(self._weights.values()), self.denominator)

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(map(mul, self._weights, self._weights.values())), self.denominator)

    def chance(self, total: int) -> Fraction:
        return Fraction(self._weights.get(total, 0), self.denominator)

    def at_least(self, total: int) -> Fraction:
        return Fraction(sum(weight for each, weight in self._weights.items() if each >= total), self.denominator)
