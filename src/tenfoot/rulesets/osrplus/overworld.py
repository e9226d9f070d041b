"""What the overworld asks of OSR+: a night in the open is a night's rest."""

from tenfoot.engine.events import on
from tenfoot.engine.rules import part_of
from tenfoot.rulesets.osrplus.rest import recover
from tenfoot.rulesets.osrplus.state import Plus
from tenfoot.rulesets.osrplus.wounds import at_the_door
from tenfoot.world.overworld.day import DayEnded


@on(DayEnded)
@part_of("osrplus.rest")
def _rest_in_the_open(table: Plus, _: DayEnded) -> None:
    dying = at_the_door(table)
    for who in table.party():
        if who not in dying:
            recover(table, who)
