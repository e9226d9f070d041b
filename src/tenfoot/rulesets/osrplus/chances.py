"""The chances shown on buttons. Each kind of die is enumerated once, and judged by the same rules as in play."""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from tenfoot.kit import Mod, Table, chance
from tenfoot.kit.characters import roll_mods
from tenfoot.kit.lab import Answerer, odds_of
from tenfoot.kit.rules import Rulebook, total_of
from tenfoot.rulesets.osrplus.blows import defence_made, guard_mods
from tenfoot.rulesets.osrplus.checks import SUCCESSES, Degree
from tenfoot.rulesets.osrplus.conversation import mods_of, outcome_of, rival_of
from tenfoot.rulesets.osrplus.die import roll_die
from tenfoot.rulesets.osrplus.figures import advantage_of, is_specialised
from tenfoot.rulesets.osrplus.stand_ins import is_replaced, stand_in
from tenfoot.rulesets.osrplus.state import Check, Deed, Die, Hero, Plus

Falls = list[tuple[Die | None, float]]
_TOO_RARE_TO_SHOW = 1e-5
_TOO_RARE_TOGETHER = 2e-6
_GOOD = {*SUCCESSES, *Degree} - {Degree.CRITICAL_FAILURE, Degree.SETBACK}


def chance_of(table: Plus, who: Hero, check: Check) -> Callable[[], float | None] | None:
    """How likely a check is to succeed. An opposed one has none shown, unless it is an attack."""
    is_attack, rival = check.deed is Deed.ATTACK, rival_of(table, check)
    if check.rival and check.deed is Deed.CHECK:
        return None
    if is_replaced(table, check):
        return chance(table, _GOOD, stand_in, who, check, mods_of(table, who, check))

    def work_out() -> float:
        theirs: Falls = [(None, 1)]
        if is_attack and rival:
            made = defence_made(table, rival, who)
            theirs = [(made, 1)] if made else _falls(table, rival, "defence", guard_mods(table, rival))
        specialised = not is_attack and is_specialised(who, check.skill)
        kind = "attack" if is_attack else "check"
        return sum(
            share * their_share
            for die, share in _falls(table, who, kind, mods_of(table, who, check), check.advantage, specialised)
            for against, their_share in theirs
            if share * their_share > _TOO_RARE_TOGETHER
            and outcome_of(table, replace(check, die=die, against=against)) in _GOOD
        )

    return work_out


def _falls(table: Plus, who: Hero, kind: str, mods: list[Mod], advantage: int = 0, specialised: bool = False) -> Falls:
    bonus = total_of((*mods, *roll_mods(who, kind)))
    bare = _bare_die(table.rulebook, advantage + advantage_of(who), specialised)
    return [(replace(die, total=die.total + bonus), share) for die, share in bare]


@lru_cache(maxsize=64)
def _bare_die(rulebook: Rulebook, advantage: int, specialised: bool) -> list[tuple[Die, float]]:
    odds = odds_of(Table(rulebook, Answerer()), lambda at: roll_die(at, 0, advantage, specialised))
    return [(die, float(share)) for die, share in odds.outcomes.items() if share > _TOO_RARE_TO_SHOW]
