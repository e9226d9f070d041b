"""Where an absorbing Markov chain ends, exactly. States that lead back to one another are solved together."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import lcm

from tenfoot.engine.enumerator import Budget

Moves = tuple[list[tuple[int, int]], int]
"""The next states with their weights, and what the weights are out of. A state with none is an end."""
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

    def _pass_through(self, circle: list[int]) -> None:
        arrived = {state: self._waiting.pop(state, 0) for state in circle}
        leaves = any(after not in arrived for state in circle for after, _ in self._moves[state][0])
        if not leaves:
            self._visits.update((state, (count, self._unit)) for state, count in arrived.items())
            self._trapped += [state for state in circle if self._moves[state][0]]
            return
        self._budget.spend((len(self._waiting) + 50 * len(circle)) * self._unit.bit_length() // _BITS_A_QUESTION)
        shares = {state: count / self._moves[state][1] for state, count in self._going_round(arrived).items()}
        finer = lcm(*(share.denominator for share in shares.values()))
        if finer > 1:
            self._unit *= finer
            self._waiting = {state: count * finer for state, count in self._waiting.items()}
        waiting = self._waiting
        for state, share in shares.items():
            (moves, out_of), each = self._moves[state], share.numerator * (finer // share.denominator)
            self._visits[state] = each * out_of, self._unit
            for after, weight in moves:
                if after not in arrived:
                    waiting[after] = waiting.get(after, 0) + each * weight

    def _going_round(self, arrived: dict[int, int]) -> dict[int, Fraction]:
        """Solve visits = arrivals + what comes round from the others, by eliminating one state at a time."""
        visits = {state: Fraction(count) for state, count in arrived.items()}
        feeds: dict[int, dict[int, Fraction]] = {}
        for state in arrived:
            moves, out_of = self._moves[state]
            feeds[state] = {after: Fraction(weight, out_of) for after, weight in moves if after in arrived}
        eliminated = []
        while feeds:
            state, onward = feeds.popitem()
            stays = 1 / (1 - onward.pop(state)) if state in onward else 1
            fed_by = {other: its.pop(state) * stays for other, its in feeds.items() if state in its}
            self._budget.spend((len(feeds) // 50 + len(fed_by) * len(onward)) // _SUMS_A_QUESTION)
            visits[state] *= stays
            for after, share in onward.items():
                visits[after] += visits[state] * share
                for other, through in fed_by.items():
                    feeds[other][after] = feeds[other].get(after, 0) + through * share
            eliminated.append((state, fed_by))
        for state, fed_by in reversed(eliminated):
            visits[state] += sum(visits[other] * share for other, share in fed_by.items())
        return visits
