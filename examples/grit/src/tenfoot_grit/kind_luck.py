from tenfoot.kit import fills, original
from tenfoot.rulesets.odd.save import Luck, luck
from tenfoot.rulesets.odd.state import Odd


@fills(luck)
def twice(table: Odd) -> Luck:
    """Roll for luck as usual. If it goes against the players, roll once more."""
    first = original(luck)(table)
    return first if first is Luck.FOR else original(luck)(table)
