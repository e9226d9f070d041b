"""A player's phone: their part in a round."""

from tenfoot.common import phone
from tenfoot.engine.rules import fills
from tenfoot.engine.views import Block, Button
from tenfoot.rulesets.searchers.state import Fight, Searcher, Searchers


@fills(phone.own_turn)
def _turn(table: Searchers, who: Searcher) -> list[Block]:
    fight, them = table.fight(Fight), {"who": who.name}
    if fight is None or who.id in fight.acted:
        return []
    target = phone.target_pick(table, who, fight.targets.get(who.id, ""), Button("", "target", them))
    return [[target, Button("Do something else", "pass", them)]]
