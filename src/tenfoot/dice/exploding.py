"""The weights of dice that explode, followed until what remains is too little to matter."""

from __future__ import annotations

from tenfoot.dice.budget import STEP, Budget, words
from tenfoot.dice.weights import Odds, Weights, add_into, repeated, summed


class Explosions:
    """Each die ends on one `last` throw, after any number of `extra` ones. Under one chance in `cut_off` is omitted.

    The cut-off is on the explosions of a whole handful, which are far fewer than the most that each die might have.
    """

    def __init__(self, last: Weights, extra: Weights, cut_off: int, budget: Budget) -> None:
        self._last, self._extra = last, extra
        self._cut_off, self._budget = cut_off, budget
        self._sides = sum(last.values()) + sum(extra.values())

    def total(self, count: int) -> Odds:
        """The sum of `count` dice: their last throws, and the extra throws of them all."""
        most = self._most(count)
        extras: Weights = {}
        thrown, factor = {0: 1}, self._sides**most
        for explosions in range(most + 1):
            if explosions:
                thrown = summed(thrown, self._extra, self._budget)
                factor = factor * (count + explosions - 1) // (explosions * self._sides)
            add_into(extras, thrown, factor, self._budget)
        return summed(repeated(self._last, count, self._budget), extras, self._budget), self._sides ** (count + most)

    def ceiling(self, count: int, kept: int) -> int:
        """A sum that any `kept` of `count` dice are too unlikely to pass."""
        return kept * max(self._last) + self._most(count) * max(0, *self._extra)

    def _most(self, count: int) -> int:
        """How many explosions to follow among `count` dice."""
        stopping, going_on = sum(self._last.values()), sum(self._extra.values())
        explosions, denominator, exactly = 0, self._sides**count, stopping**count
        remainder = denominator - exactly
        while remainder * self._cut_off >= denominator:
            self._budget.spend(100 * STEP + 20 * words(denominator.bit_length()))
            explosions += 1
            exactly = exactly * going_on * (count + explosions - 1) // explosions
            remainder, denominator = remainder * self._sides - exactly, denominator * self._sides
        return explosions
