"""Where an absorbing Markov chain ends, exactly. States that lead back to one another are solved together."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import gcd, lcm

from tenfoot.engine.enumerator import Budget

Moves = tuple[list[tuple[int, int]], int]
"""The next states with their weights, and what the weights are out of. A state with none is an end."""
_Shape = tuple[tuple[int, tuple[tuple[int, int], ...]], ...]
"""For each state of a circle: what its weights are out of, and its moves to others there, by their places in it."""
_SUMS_A_QUESTION = 2
_BITS_A_QUESTION = 100_000


class Flow:
    """How often each state is passed through, on average. For an end, that is its chance."""

    def __init__(self, start: int, moves_from: Callable[[int], Moves], budget: Budget) -> None:
        self._moves: dict[int, Moves] = {}
        self._budget = budget
        # Whole numbers of a unit that is made finer as need be, which spares a greatest common divisor for each move.
        self._unit = 1
        self._waiting = {start: 1}
        self._visits: dict[int, tuple[int, int]] = {}
        self._trapped: list[int] = []
        self._solved: dict[_Shape, _Circle] = {}
        for circle in reversed(list(self._circles(start, moves_from))):
            self._pass_through(circle)

    def total(self, wanted: Callable[[int], bool]) -> Fraction:
        by_unit: dict[int, int] = {}
        for state, (count, unit) in self._visits.items():
            if wanted(state):
                by_unit[unit] = by_unit.get(unit, 0) + count
        return Fraction(sum(count * (self._unit // unit) for unit, count in by_unit.items()), self._unit)

    @property
    def endless(self) -> Fraction:
        """The chance of coming among states that lead only to one another."""
        return self.total(set(self._trapped).__contains__)

    def _circles(self, start: int, moves_from: Callable[[int], Moves]) -> Iterator[list[int]]:
        """The strongly connected components, last first, by the path-based method."""
        place: dict[int, int] = {}
        stack, roots, trail = list[int](), list[int](), [(start, iter([(start, 1)]))]
        while trail:
            state, onward = trail[-1]
            for after, _ in onward:
                if after not in place:
                    place[after] = len(stack)
                    roots.append(len(stack))
                    stack.append(after)
                    self._moves[after] = moves_from(after)
                    trail.append((after, iter(self._moves[after][0])))
                    break
                while 0 <= place[after] < roots[-1]:
                    roots.pop()
            else:
                trail.pop()
                if trail and roots[-1] == place[state]:
                    root = roots.pop()
                    circle, stack[root:] = stack[root:], []
                    place.update(dict.fromkeys(circle, -1))
                    yield circle

    def _pass_through(self, states: list[int]) -> None:
        places, waiting = {state: place for place, state in enumerate(states)}, self._waiting
        arrived = {place: waiting.pop(state) for state, place in places.items() if state in waiting}
        moves = [self._moves[state] for state in states]
        if all(after in places for onward, _ in moves for after, _ in onward):
            self._visits.update((states[place], (count, self._unit)) for place, count in arrived.items())
            self._trapped += states if moves[0][0] else ()
            return
        shape = tuple((out_of, tuple((places[to], w) for to, w in onward if to in places)) for onward, out_of in moves)
        if shape not in self._solved:
            self._solved[shape] = _Circle(shape, self._budget)
        shares, out_of = self._solved[shape].shares(arrived)
        common = gcd(out_of, *shares)
        self._refine(out_of // common)
        self._budget.spend(len(states) * (1 + len(arrived)) * self._unit.bit_length() // _BITS_A_QUESTION)
        for state, share, (onward, out_of) in zip(states, shares, moves, strict=True):
            each = share // common
            self._visits[state] = each * out_of, self._unit
            for after, weight in onward:
                if after not in places:
                    waiting[after] = waiting.get(after, 0) + each * weight

    def _refine(self, times: int) -> None:
        if times > 1:
            self._budget.spend(len(self._waiting) * self._unit.bit_length() // _BITS_A_QUESTION)
            self._unit *= times
            for state in self._waiting:
                self._waiting[state] *= times


class _Circle:
    """States that lead back to one another. A fight has the same circle over and over, with other hit points."""

    def __init__(self, shape: _Shape, budget: Budget) -> None:
        """Visits = arrivals + what comes round from the others. Eliminate one state at a time."""
        self._out_of = [out_of for out_of, _ in shape]
        self._budget = budget
        self._from: dict[int, tuple[list[int], int]] = {}
        self._eliminated: list[tuple[int, Fraction, dict[int, Fraction], dict[int, Fraction]]] = []
        feeds = {at: {to: Fraction(weight, out_of) for to, weight in moves} for at, (out_of, moves) in enumerate(shape)}
        while feeds:
            state, onward = feeds.popitem()
            stays = 1 / (1 - onward.pop(state, Fraction()))
            fed_by = {other: its.pop(state) * stays for other, its in feeds.items() if state in its}
            budget.spend((len(feeds) // 50 + len(fed_by) * len(onward)) // _SUMS_A_QUESTION)
            for after, share in onward.items():
                for other, through in fed_by.items():
                    feeds[other][after] = feeds[other].get(after, 0) + through * share
            self._eliminated.append((state, stays, onward, fed_by))

    def shares(self, arrived: dict[int, int]) -> tuple[list[int], int]:
        """What one weight of each state's moves carries, given these arrivals, and what that is out of."""
        entries = [(count, *self._shares_from(place)) for place, count in arrived.items()]
        common, total = lcm(*(out_of for _, _, out_of in entries)), [0] * len(self._out_of)
        for count, shares, out_of in entries:
            times = count * (common // out_of)
            total = [so_far + times * share for so_far, share in zip(total, shares, strict=True)]
        return total, common

    def _shares_from(self, entry: int) -> tuple[list[int], int]:
        if entry not in self._from:
            self._budget.spend(sum(1 + len(out) + len(fed) for _, _, out, fed in self._eliminated) // _SUMS_A_QUESTION)
            visits = [Fraction(place == entry) for place in range(len(self._out_of))]
            for state, stays, onward, _ in self._eliminated:
                if visits[state]:
                    visits[state] *= stays
                    for after, share in onward.items():
                        visits[after] += visits[state] * share
            for state, _, _, fed_by in reversed(self._eliminated):
                visits[state] += sum(visits[other] * share for other, share in fed_by.items())
            shares = [count / out_of for count, out_of in zip(visits, self._out_of, strict=True)]
            common = lcm(*(share.denominator for share in shares))
            self._from[entry] = [share.numerator * (common // share.denominator) for share in shares], common
        return self._from[entry]
