"""What the odds lab needs to know of a fight."""

from tenfoot.common import lab_slots
from tenfoot.engine.rules import fills
from tenfoot.rulesets.searchers.fight import pass_round, set_target
from tenfoot.rulesets.searchers.pursuit import chase
from tenfoot.rulesets.searchers.state import Searcher, Searchers


@fills(lab_slots.go_for)
def _go_for(table: Searchers, who: Searcher, target: Searcher) -> None:
    set_target(table, [who], target)


@fills(lab_slots.take_flight)
def _take_flight(table: Searchers) -> None:
    chase(table, "party")
    pass_round(table, table.allies())
