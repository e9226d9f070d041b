"""The sample campaign."""

from tenfoot.common import slots
from tenfoot.engine.rules import fills
from tenfoot.rulesets.bx.state import BX


@fills(slots.stock_sample)
def _sample(table: BX) -> None:
    table.group.place = "Wethermoor"
