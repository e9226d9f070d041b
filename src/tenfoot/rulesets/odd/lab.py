"""What the odds lab needs to know of a fight."""

from tenfoot.common import lab_slots
from tenfoot.engine.rules import fills
from tenfoot.rulesets.odd.fight import declare
from tenfoot.rulesets.odd.state import Adventurer, Deed, Odd


@fills(lab_slots.go_for)
def _go_for(table: Odd, who: Adventurer, target: Adventurer) -> None:
    declare(table, [who], target=target)


@fills(lab_slots.take_flight)
def _take_flight(table: Odd) -> None:
    declare(table, table.allies(), Deed.FLEE)
