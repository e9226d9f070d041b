"""Arithmetic on whole-number weights. It knows nothing of notation."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from math import gcd

from tenfoot.dice.budget import STEP, Budget, product_cost, words
from tenfoot.dice.operators import Operator, add

Weights = dict[int, int]
"""The weight of each value. None is zero."""

Odds = tuple[Weights, int]
"""Weights and their denominator."""


def bits(weights: Weights) -> int:
    """Enough bits for the sum of the weights, and so for any one."""
    return sum(weights.values()).bit_length()


def magnitude(weights: Weights) -> int:
    """Enough bits for any value."""
    return max(min(weights).bit_length(), max(weights).bit_length())


def mapped(weights: Weights, change: Callable[[int], int], budget: Budget) -> Weights:
    budget.spend(len(weights) * (3 * STEP + words(bits(weights))))
    result: Weights = {}
    for value, weight in weights.items():
        changed = change(value)
        result[changed] = result.get(changed, 0) + weight
    return result


def add_into(result: Weights, weights: Weights, factor: int, budget: Budget) -> None:
    budget.spend(len(weights) * (2 * STEP + product_cost(bits(weights), factor.bit_length())))
    for value, weight in weights.items():
        result[value] = result.get(value, 0) + weight * factor


def combined(apply: Operator, left: Weights, right: Weights, budget: Budget) -> Weights:
    """The weights of `apply(a, b)`, pair by pair."""
    budget.spend(_pairs_cost(left, right))
    result: Weights = {}
    for a, a_weight in left.items():
        for b, b_weight in right.items():
            value = apply(a, b)
            result[value] = result.get(value, 0) + a_weight * b_weight
    return result


def _pairs_cost(left: Weights, right: Weights) -> int:
    each = 3 * STEP + product_cost(bits(left), bits(right)) + product_cost(magnitude(left), magnitude(right))
    return len(left) * len(right) * each


def summed(left: Weights, right: Weights, budget: Budget) -> Weights:
    """The weights of a + b: as one product of packed integers, unless going pair by pair is cheaper."""
    width = (bits(left) + bits(right)) // 8 + 1
    left_span, right_span = max(left) - min(left) + 1, max(right) - min(right) + 1
    cost = product_cost(8 * width * left_span, 8 * width * right_span) + packing_cost(left_span + right_span, width)
    if cost > _pairs_cost(left, right):
        return combined(add, left, right, budget)
    budget.spend(cost)
    return unpack(_pack(left, width) * _pack(right, width), width, min(left) + min(right))


def extreme(left: Weights, right: Weights, budget: Budget, *, highest: bool) -> Weights:
    """The weights of the higher, or the lower, of a and b: one sweep instead of every pair."""
    budget.spend((len(left) + len(right)) * (5 * STEP + 2 * product_cost(bits(left), bits(right))))
    result: Weights = {}
    left_passed = right_passed = 0
    for value in sorted(left.keys() | right.keys(), reverse=not highest):
        a, b = left.get(value, 0), right.get(value, 0)
        right_passed += b
        if weight := a * right_passed + b * left_passed:
            result[value] = weight
        left_passed += a
    return result


def packing_cost(slots: int, width: int) -> int:
    return slots * (4 * STEP + 6 * width)


def _pack(weights: Weights, width: int) -> int:
    slots = (weights.get(value, 0).to_bytes(width, "little") for value in range(min(weights), max(weights) + 1))
    return int.from_bytes(b"".join(slots), "little")


def unpack(packed: int, width: int, lowest: int) -> Weights:
    """Read weights from an integer that holds them side by side, `width` bytes each."""
    data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    return numbered((int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)), lowest)


def numbered(weights: Iterable[int], lowest: int) -> Weights:
    return {value: weight for value, weight in enumerate(weights, lowest) if weight}


def is_fair(die: Weights) -> bool:
    """Whether the values are consecutive, each of weight 1."""
    return len(die) == max(die) - min(die) + 1 == sum(die.values())


def repeated(die: Weights, count: int, budget: Budget) -> Weights:
    """The weights of the sum of `count` like dice."""
    if count <= 1:
        return die if count else {0: 1}
    lowest = min(die)
    if len(die) == 1:
        budget.spend(product_cost(bits(die) * count, bits(die) * count))
        return {lowest * count: die[lowest] ** count}
    if is_fair(die):
        return fair_sum({len(die): count}, lowest * count, budget)
    stride = gcd(*(value - lowest for value in die))
    dense = _any_sum({(value - lowest) // stride: weight for value, weight in die.items()}, count, budget)
    return {lowest * count + index * stride: weight for index, weight in enumerate(dense) if weight}


def fair_sum(counts: Mapping[int, int], lowest: int, budget: Budget) -> Weights:
    """The weights of a sum of fair dice, given how many have each number of sides.

    For n dice of s sides, k·w[k] = n·Σ w[k-i] - n·s·Σ w[k-i·s], over every i from 1. Unlike dice add their right-hand
    sides. Both sums are kept running, and the second half of the weights mirrors the first.
    """
    span = size = 0
    for sides, count in counts.items():
        span, size = span + count * (sides - 1), size + count * sides.bit_length()
    budget.spend(span * (STEP + 4 * words(size)) * (1 + len(counts)))
    strides = [(count * sides, deque([0] * (sides - 1) + [1])) for sides, count in counts.items()]
    dice, earlier, weights = sum(counts.values()), 1, [1]
    if len(strides) == 1:  # The loop below without its inner ones, which take as long as the arithmetic.
        ((factor, sums),) = strides
        for k in range(1, span // 2 + 1):
            strided = sums.popleft()
            weight = (dice * earlier - factor * strided) // k
            sums.append(weight + strided)
            weights.append(weight)
            earlier += weight
    else:
        for k in range(1, span // 2 + 1):
            weight = (dice * earlier - sum(factor * sums[0] for factor, sums in strides)) // k
            for _, sums in strides:
                sums.append(weight + sums.popleft())
            weights.append(weight)
            earlier += weight
    return dict(enumerate(weights + weights[: span + 1 - len(weights)][::-1], lowest))


def _any_sum(die: Weights, count: int, budget: Budget) -> list[int]:
    """J. C. P. Miller's recurrence for the power of a polynomial, here one whose lowest value is 0."""
    span = count * max(die)
    budget.spend((span + 1) * len(die) * (STEP + product_cost(bits(die) * count, bits(die))))
    terms = sorted(die.items())[1:]
    weights = [die[0] ** count]
    for k in range(1, span + 1):
        total = sum(((count + 1) * value - k) * weight * weights[k - value] for value, weight in terms if value <= k)
        weights.append(total // (k * die[0]))
    return weights
