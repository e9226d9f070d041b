"""Exact odds of a rule, by running it once for every way its dice can fall."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, Generic, TypeVar

from msgspec import Struct

from tenfoot.dice import OverBudget
from tenfoot.engine.answerers import Answerer, Tactic
from tenfoot.engine.marks import Function
from tenfoot.engine.questions import Ask, P, Throw
from tenfoot.engine.table import AnyTable, Table

H = TypeVar("H", bound=Hashable)
Branches = Sequence[tuple[Any, Fraction]]

BUDGET = 60_000
"""Questions answered, over all runs, before giving up."""
_RUN_COST = 4
_NEGLIGIBLE = Fraction(1, 10**16)
_MOST_OMITTED = Fraction(1, 10**12)
_ENDLESS_AFTER = 12
"""A run is cut off only once it has asked this many questions, so that short rules stay exact."""


class Odds(Struct, Generic[H], frozen=True):
    outcomes: dict[H, Fraction]
    omitted: Fraction


class _CutOff(Exception):
    pass


class _Work:
    """What one enumeration shares with those of its sub-rules."""

    def __init__(self, budget: int, tactics: Mapping[str, Tactic]) -> None:
        self.left = budget
        self.tactics = tactics
        self.solved: dict[Hashable, Branches] = {}

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise OverBudget("There are too many ways for this to go to work them all out. Simulate it instead.")


class _Walk(Answerer):
    """Answers along one path of the tree, and notes the paths that branch off it."""

    follows_rules = True

    def __init__(self, work: _Work, path: tuple[Any, ...], chance: Fraction, todo: list[Any]) -> None:
        super().__init__(work.tactics)
        self._work = work
        self._path = path
        self._asked = 0
        self._todo = todo
        self._endless = False
        self.chance = chance

    def throw(self, table: AnyTable, ask: Ask) -> Throw:
        return Throw(self._branch(lambda: list(ask.dice.odds().outcomes.items())))

    def throw_against(self, table: AnyTable, ask: Ask, least: int) -> Throw:
        def either() -> Branches:
            reached = ask.dice.odds().at_least(least)
            return [(least, reached), (least - 1, 1 - ask.dice.odds().omitted - reached)]

        return Throw(self._branch(either))

    def solve(self, table: AnyTable, body: Function, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        key = body, args, tuple(kwargs.items())
        try:
            known = key in self._work.solved
        except TypeError:  # It was handed a creature, whose effects and hooks make each roll its own.
            return body(table, *args, **kwargs)
        if not known:
            solved = _enumerate(self._work, table, lambda at: body(at, *args, **kwargs), journal=False)
            self._work.solved[key] = list(solved.outcomes.items())
        return self._branch(lambda: self._work.solved[key])

    def repeat(self, table: AnyTable, step: Callable[[Any, P], P], progress: P) -> Any:
        key = step, progress
        if key not in self._work.solved:
            self._work.solved[key] = _settle(self._work, table, step, progress)
        self._endless = True
        return self._branch(lambda: self._work.solved[key])

    def _branch(self, branches: Callable[[], Branches]) -> Any:
        self._work.spend(1)
        if self._asked == len(self._path):
            least = _NEGLIGIBLE / self.chance if self._endless else 0
            likely = [branch for branch in branches() if branch[1] > least]
            if not likely or (self._asked >= _ENDLESS_AFTER and self.chance < _NEGLIGIBLE):
                raise _CutOff
            (first, chance), *rest = likely
            self._work.spend(len(rest))
            self._todo += [((*self._path, value), self.chance * share) for value, share in reversed(rest)]
            self._path += (first,)
            self.chance *= chance
        self._asked += 1
        return self._path[self._asked - 1]


def _settle(work: _Work, table: AnyTable, step: Callable[[Any, P], P], start: P) -> Branches:
    """Where a repeated step can end. All the ways to the same progress go on from it as one."""
    going, settled = {start: Fraction(1)}, dict[P, Fraction]()
    if start.settled:
        return list(going.items())
    while going:
        progress = next(iter(going))
        if (chance := going.pop(progress)) < _NEGLIGIBLE:
            continue
        for after, share in _enumerate(work, table, partial(_take, step, progress), journal=False).outcomes.items():
            into = settled if after.settled else going
            into[after] = into.get(after, 0) + chance * share
    return list(settled.items())


def _take(step: Callable[[Any, P], P], progress: P, table: AnyTable) -> P:
    return step(table, progress)


def odds_of(
    table: AnyTable,
    play: Callable[[AnyTable], H],
    *,
    budget: int = BUDGET,
    tactics: Mapping[str, Tactic] = {},
    journal: bool = False,
) -> Odds[H]:
    """The chance of each thing `play` can return. Every run gets its own copy of the table's state."""
    odds = _enumerate(_Work(budget, tactics), table, play, journal)
    if odds.omitted >= _MOST_OMITTED:
        raise OverBudget("This can go on too long for exact odds. Simulate it instead.")
    return odds


def _enumerate(work: _Work, table: AnyTable, play: Callable[[AnyTable], H], journal: bool) -> Odds[H]:
    start = table.state.snapshot()
    outcomes: dict[H, Fraction] = {}
    todo: list[tuple[tuple[Any, ...], Fraction]] = [((), Fraction(1))]
    while todo:
        work.spend(_RUN_COST)
        walk = _Walk(work, *todo.pop(), todo)
        try:
            outcome = play(Table(table.rulebook, walk, start, journal=journal))
        except _CutOff:
            continue
        outcomes[outcome] = outcomes.get(outcome, 0) + walk.chance
    return Odds(outcomes, 1 - sum(outcomes.values(), Fraction()))
