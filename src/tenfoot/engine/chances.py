"""The odds of checks and actions, and the chance shown on a button."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable
from enum import Enum, EnumType
from fractions import Fraction
from functools import cache
from typing import Any, cast, get_args, get_type_hints

from tenfoot.engine.actions import Action, Args
from tenfoot.engine.enumerator import Odds, odds_of, own
from tenfoot.engine.journal import Kind
from tenfoot.engine.marks import Function
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError

_BUTTON_BUDGET = 4_000
SUCCESSES = ("success", "critical-success", "hit", "critical")


def action_odds(table: AnyTable, action: Action, args: Args) -> Odds[str]:
    """The odds of what an action returns; or, where it returns nothing, of what the journal would say."""
    odds = odds_of(table, lambda copy: outcome_of(copy, action, args), journal=action.name not in table.rulebook.checks)
    return Odds(in_order(odds.outcomes), odds.omitted)


def outcome_of(table: AnyTable, action: Action, args: Args) -> Hashable:
    returned: Hashable = action.run(table, args)
    if returned is not None:
        return returned
    return " ".join(entry.text for entry in table.journal or () if entry.kind is not Kind.ROLL) or "Nothing happens."


def in_order(chances: dict[Hashable, Fraction]) -> dict[str, Fraction]:
    """By name, with those of one name together."""
    merged: dict[str, Fraction] = {}
    for found in sorted(chances, key=_natural_order):
        merged[str(found)] = merged.get(str(found), 0) + chances[found]
    return merged


def _natural_order(outcome: object) -> tuple[int, list[str]]:
    if isinstance(outcome, Enum):
        return list(type(outcome)).index(outcome), []
    text = str(outcome)
    return int(text) if re.fullmatch(r"-?[0-9]+", text) else 0, [part.zfill(9) for part in re.split(r"([0-9]+)", text)]


def chance(
    table: AnyTable, wanted: Collection[object], rule: Function, /, *args: Any, **kwargs: Any
) -> Callable[[], float | None]:
    """For a button: how likely a rule is to return one of `wanted`, or None if that takes too long to work out."""

    def succeeds(copy: AnyTable) -> bool:
        return rule(copy, *(own(copy, arg) for arg in args), **{k: own(copy, v) for k, v in kwargs.items()}) in wanted

    @cache
    def work_out() -> float | None:
        try:
            return float(odds_of(table, succeeds, budget=_BUTTON_BUDGET).outcomes.get(True, 0))
        except TenfootError:
            return None

    return work_out


def action_chance(table: AnyTable, action: Action, args: Args) -> Callable[[], float | None]:
    """For a button: the chance of success, where an action is declared to end in success or not."""
    returned = get_type_hints(action.function).get("return")
    enums = (kind for kind in (returned, *get_args(returned)) if isinstance(kind, EnumType))
    successes = [outcome for kind in enums for outcome in cast("Iterable[Enum]", kind) if outcome.value in SUCCESSES]
    return chance(table, successes, action.run, args) if successes else lambda: None
