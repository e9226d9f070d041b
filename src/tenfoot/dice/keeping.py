"""The weights of pools and groups in which only some values count."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import accumulate
from math import comb

from tenfoot.dice.budget import STEP, Budget, product_cost, words
from tenfoot.dice.weights import Weights, bits, extreme, is_fair, magnitude, mapped, numbered, packing_cost, unpack

Worth = Callable[[int], int]


def kept_of_like(
    die: Weights, count: int, window: tuple[int, int], worth: Worth, ceiling: int | None, budget: Budget
) -> Weights:
    """The summed worth of a slice of `count` like dice in ascending order. Sums above `ceiling` may be omitted."""
    start, stop = window
    budget.spend(len(die) * 4 * STEP)
    faces = [(worth(value), die[value]) for value in sorted(die)]
    if is_fair(die) and all(worth(value) == value for value in die) and (start == 0 or stop == count):
        weights = _fair_highest(count, len(die), stop - start, budget)
        return numbered(weights if stop == count else weights[::-1], min(die) * (stop - start))
    if count - start < stop:
        return _walk(faces[::-1], count, (count - stop, count - start), ceiling, budget)
    return _walk(faces, count, window, ceiling, budget)


def _walk(
    faces: list[tuple[int, int]], count: int, window: tuple[int, int], ceiling: int | None, budget: Budget
) -> Weights:
    """Deal the faces out in turn. The state is how many dice are placed; its sums so far are packed in one integer."""
    start, stop = window
    lowest = min(value for value, _ in faces)
    highest = max(value for value, _ in faces) * (stop - start)
    slots = (highest if ceiling is None else min(highest, ceiling)) - lowest * (stop - start) + 1
    later = sum(weight for _, weight in faces)
    size = count * later.bit_length()
    width = size // 8 + 1
    each_state = stop * (2 * STEP + 4 * words(size)) + 3 * product_cost(size, size)
    budget.spend(len(faces) * stop * each_state + packing_cost(slots, width))

    room = 8 * width * slots
    mask = (1 << room) - 1
    states, done = [1] + [0] * (stop - 1), 0
    for value, weight in faces:
        later -= weight
        shift = 8 * width * (value - lowest)
        endings = _endings(count, stop, weight, later)
        following = [0] * stop
        for placed, sums in enumerate(states):
            if not sums:
                continue
            ways, first = 1, max(placed, start)
            for reach in range(placed, stop):
                if shift * (reach - first) >= room:
                    break
                following[reach] += _scaled(sums, ways, shift * max(0, reach - first), budget)
                ways = ways * weight * (count - reach) // (reach - placed + 1)
            if shift * (stop - first) < room:
                done += _scaled(sums, endings[placed], shift * (stop - first), budget)
        states = [sums & mask for sums in following]
    return unpack(done & mask, width, lowest * (stop - start))


def _scaled(sums: int, ways: int, shift: int, budget: Budget) -> int:
    size = sums.bit_length()
    budget.spend(6 * STEP + product_cost(size, ways.bit_length()) + 3 * words(size + shift))
    return sums * ways << shift


def _endings(count: int, stop: int, weight: int, later: int) -> list[int]:
    """For each number of dice placed, the ways for the rest to reach `stop` on this face, any others falling later."""
    spare = count - stop
    short: int = later ** (spare + 1)
    ways: int = (weight + later) ** spare
    endings = []
    for needed in range(1, stop + 1):
        ways = ways * (weight + later) - short
        short = short * weight * (spare + needed) // needed
        endings.append(ways)
    return endings[::-1]


def _fair_highest(count: int, sides: int, kept: int, budget: Budget) -> list[int]:
    """The weights of the highest `kept` of `count` fair dice, from the least sum up.

    Split by the lowest kept face and the number of dice above it. Those are fair dice of m sides, each with the
    polynomial x(1 - x^m)/(1 - x). The numerators are sparse, and dividing by 1 - x is a running sum.
    """
    size = count * sides.bit_length()
    term = STEP + product_cost(size, kept) // 2 + 2 * words(size)
    budget.spend(sides * kept * (kept * term + 4 * STEP + product_cost(size, size)))
    endings = [_endings(count, kept, 1, face) for face in range(sides)]
    length = kept * (sides - 1) + 1
    weights = [0] * (length + kept)
    for above in range(kept - 1, -1, -1):
        weights = list(accumulate(weights))
        signed = [comb(count, above)]
        for n in range(above):
            signed.append(-signed[-1] * (above - n) // (n + 1))
        for face in range(sides):
            ways, at, higher = endings[face][above], kept * face + above, sides - 1 - face
            for factor in signed:
                weights[at] += ways * factor
                at += higher
    return weights[:length]


def kept_of_unlike(members: Sequence[Weights], window: tuple[int, int], worth: Worth, budget: Budget) -> Weights:
    """The same for unlike rolls. The state is the sorted values so far, less those that can no longer be kept."""
    start, stop = window
    from_top = len(members) - start < stop
    held = len(members) - start if from_top else stop
    if held == 1 == stop - start:
        return mapped(reduce(partial(extreme, budget=budget, highest=from_top), members), worth, budget)
    states: dict[tuple[int, ...], int] = {(): 1}
    size = 0
    for member in members:
        size += bits(member)
        each = 6 * STEP + held * (50 + 4 * words(magnitude(member))) + product_cost(size, bits(member))
        budget.spend(len(states) * len(member) * each)
        following: dict[tuple[int, ...], int] = {}
        for values, ways in states.items():
            for value, weight in member.items():
                state = tuple(sorted((*values, value), reverse=from_top)[:held])
                following[state] = following.get(state, 0) + ways * weight
        states = following
    budget.spend(len(states) * (4 + held) * STEP)
    result: Weights = {}
    for values, ways in states.items():
        total = sum(map(worth, values[held - (stop - start) :]))
        result[total] = result.get(total, 0) + ways
    return result
