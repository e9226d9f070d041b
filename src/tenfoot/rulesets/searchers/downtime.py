"""Days of rest, which count towards a week's healing for as long as they are unbroken."""

from tenfoot.common.chronicle import downtime
from tenfoot.engine import timing
from tenfoot.engine.clock import DAY
from tenfoot.engine.events import on
from tenfoot.engine.rules import fills, part_of
from tenfoot.rulesets.searchers.healing import HEALING_DAYS, heal_steps
from tenfoot.rulesets.searchers.state import Searchers
from tenfoot.world.overworld.day import DayEnded

_RESTED, _RESTED_UNTIL = "days rested", "rested until"


@fills(downtime.rest_a_day)
@part_of("searchers.conditions")
def _rest_a_day(table: Searchers) -> None:
    timing.advance(table, DAY)
    _count_a_day(table)


@on(DayEnded)
@part_of("searchers.conditions")
def _a_day_in_camp(table: Searchers, ended: DayEnded) -> None:
    if not (ended.travelled or ended.hunted):
        _count_a_day(table)


def _count_a_day(table: Searchers) -> None:
    tallies = table.group.tallies
    rested = 1 + (tallies.get(_RESTED, 0) if tallies.get(_RESTED_UNTIL, 0) >= table.now - DAY else 0)
    tallies[_RESTED], tallies[_RESTED_UNTIL] = rested % HEALING_DAYS(table), table.now
    for who in () if tallies[_RESTED] else table.members():
        if who.alive:
            heal_steps(table, who, 1)
