"""Exact odds, from the tree that is rolled."""

from __future__ import annotations

from functools import lru_cache
from math import prod

from tenfoot.dice import operators
from tenfoot.dice.budget import STEP, Budget, product_cost, words
from tenfoot.dice.die import Die
from tenfoot.dice.distribution import Distribution
from tenfoot.dice.expression import Dice
from tenfoot.dice.keeping import kept_of_like, kept_of_unlike
from tenfoot.dice.limits import MAX_DICE
from tenfoot.dice.operators import Operator
from tenfoot.dice.tree import Chain, Group, Node, Number, Pool, division_by_zero
from tenfoot.dice.weights import Weights, add_into, combined, extreme, magnitude, mapped, repeated, summed

CUT_OFF = 10**12  # Less than one chance in this many is omitted from a whole expression.

Odds = tuple[Weights, int]
"""Weights and their denominator."""


@lru_cache(maxsize=8)
def solve(dice: Dice) -> Distribution:
    budget = Budget(dice)
    weights, denominator = _Solver(budget, CUT_OFF * _exploding_dice(dice.tree)).odds(dice.tree)
    # Odds that nobody could reduce and print in time are no answer.
    size = words(denominator.bit_length()) + words(magnitude(weights))
    budget.spend(len(weights) * (20 * STEP + 300 * size + 6 * size**2))
    return Distribution(weights, denominator)


def _exploding_dice(node: Node) -> int:
    """The most dice that can share the cut-off."""
    if isinstance(node, Chain):
        return _exploding_dice(node.first) + sum(_exploding_dice(operand) for _, operand, _ in node.steps)
    if isinstance(node, Group):
        return sum(map(_exploding_dice, node.members))
    if isinstance(node, Pool):
        most = node.count.bounds[1]
        return _exploding_dice(node.count) + (0 if not node.die.explodes else MAX_DICE if most is None else most)
    return 0


class _Solver:
    def __init__(self, budget: Budget, cut_off: int) -> None:
        self.budget = budget
        self.cut_off = cut_off

    def odds(self, node: Node) -> Odds:
        if isinstance(node, Chain):
            return self._chain(node)
        if isinstance(node, Pool):
            return self._pool(node)
        if isinstance(node, Group):
            return self._group(node)
        assert isinstance(node, Number)
        return {node.value: 1}, 1

    def _chain(self, chain: Chain) -> Odds:
        weights, denominator = self.odds(chain.first)
        for apply, operand, place in chain.steps:
            other, other_denominator = self.odds(operand)
            denominator *= other_denominator
            try:
                weights = self._applied(apply, weights, other)
            except ZeroDivisionError:
                raise division_by_zero(place) from None
        return weights, denominator

    def _applied(self, apply: Operator, left: Weights, right: Weights) -> Weights:
        if apply is operators.add:
            return summed(left, right, self.budget)
        if apply is operators.subtract:
            return summed(left, mapped(right, int.__neg__, self.budget), self.budget)
        if apply in (operators.least, operators.greatest):
            return extreme(left, right, self.budget, highest=apply is operators.greatest)
        if apply in operators.COMPARISONS.values() and len(right) > 1:
            left, right = self._applied(operators.subtract, left, right), {0: 1}
        return combined(apply, left, right, self.budget)

    def _group(self, group: Group) -> Odds:
        members, denominators = zip(*map(self.odds, group.members), strict=True)
        selection = group.selection
        if selection.size(len(members)) < len(members):
            weights = kept_of_unlike(members, selection.window(len(members)), selection.worth, self.budget)
        else:
            weights = {0: 1}
            for member in members:
                weights = summed(weights, mapped(member, selection.worth, self.budget), self.budget)
        return weights, prod(denominators)

    def _pool(self, pool: Pool) -> Odds:
        counts, count_denominator = self.odds(pool.count)
        pool.checked(min(counts))
        most = pool.checked(max(counts))
        if not most:
            return counts, count_denominator
        die, sides = self._die(pool.die)
        size = most * sides.bit_length()
        self.budget.spend(len(counts) * product_cost(size, size))
        if counts == {most: 1}:
            return self._handful(pool, die, most), count_denominator * sides**most
        weights: Weights = {}
        for count in sorted(counts, reverse=True):
            factor = counts[count] * sides ** (most - count)
            add_into(weights, self._handful(pool, die, count), factor, self.budget)
        return weights, count_denominator * sides**most

    def _handful(self, pool: Pool, die: Weights, count: int) -> Weights:
        selection = pool.selection
        self.budget.spend((len(die) + len(selection.cuts) + 20) * STEP)
        kept = selection.size(count)
        if kept == count:
            return repeated(mapped(die, selection.worth, self.budget) if selection.success else die, count, self.budget)
        if kept == 0:
            return repeated({0: sum(die.values())}, count, self.budget)
        return kept_of_like(die, count, selection.window(count), selection.worth, self.budget)

    def _die(self, die: Die) -> Odds:
        faces = self._landing(die)
        sides = sum(faces.values())
        if die.plain:
            return faces, sides
        worth = int if die.compounds else die.worth
        last = mapped({face: w for face, w in faces.items() if face not in die.exploding}, worth, self.budget)
        extra = mapped({face: w for face, w in faces.items() if face in die.exploding}, worth, self.budget)
        weights, denominator = self._exploded(last, extra, sides) if extra else (last, sides)
        return (mapped(weights, die.worth, self.budget) if die.compounds else weights), denominator

    def _landing(self, die: Die) -> Weights:
        """The weight of each face once rerolls are over."""
        faces = die.shape.faces
        self.budget.spend(len(faces) * STEP * (1 if die.plain else 6 + 4 * len(die.rerolls)))
        if not die.rerolls:
            return dict.fromkeys(faces, 1)
        standing = dict.fromkeys((face for face in faces if not die.is_rerolled(face)), 1)
        rerolled = len(faces) - len(standing)
        if not die.reroll_once or not rerolled:
            return standing
        return {face: rerolled + len(faces) * (face in standing) for face in faces}

    def _exploded(self, last: Weights, extra: Weights, sides: int) -> Odds:
        """Follow explosions until the chance of yet another is under the cut-off."""
        going_on = sum(extra.values())
        throws, remainder, denominator = 1, going_on, sides
        while remainder * self.cut_off >= denominator:
            self.budget.spend(100 * STEP + 20 * words(denominator.bit_length()))
            throws, remainder, denominator = throws + 1, remainder * going_on, denominator * sides
        weights: Weights = {}
        ending, factor = last, denominator
        for throw in range(throws):
            if throw:
                ending = summed(ending, extra, self.budget)
            factor //= sides
            add_into(weights, ending, factor, self.budget)
        return weights, denominator
