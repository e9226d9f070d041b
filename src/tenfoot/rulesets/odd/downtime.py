"""Days of rest."""

from tenfoot.common.play import downtime
from tenfoot.common.procedures import supply
from tenfoot.engine import timing
from tenfoot.engine.clock import DAY
from tenfoot.engine.rules import fills, part_of
from tenfoot.rulesets.odd.damage import regain
from tenfoot.rulesets.odd.rest import wake
from tenfoot.rulesets.odd.state import Odd


@fills(downtime.rest_a_day)
@part_of("odd.rest")
def _a_full_rest_each_night(table: Odd) -> None:
    timing.advance(table, DAY)
    for who in table.members():
        if who.alive and not supply.runs_dry(table, who):
            wake(table, who)
            if who.hp < who.max_hp:
                regain(table, who, who.max_hp)
