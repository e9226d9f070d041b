"""What the odds lab needs to know of a fight."""

from tenfoot.common import lab_slots
from tenfoot.common.melee import pass_turn
from tenfoot.common.targets import fighters
from tenfoot.engine.rules import fills
from tenfoot.rulesets.osrplus.checks import SUCCESSES
from tenfoot.rulesets.osrplus.conversation import outcome_of
from tenfoot.rulesets.osrplus.fight import chase
from tenfoot.rulesets.osrplus.state import Deed, Die, Fight, Plus, Stage


@fills(lab_slots.habits)
def _habits(table: Plus) -> dict[str, str]:
    return {"fate": "a fate point is spent to cheat death"}


@fills(lab_slots.take_flight)
def _take_flight(table: Plus) -> None:
    chase(table, "party")
    pass_turn(table, list(table.allies()))


@fills(lab_slots.forget)
def _forget(table: Plus) -> None:
    """Resolved checks, the totals of a blow, the defences against a turn that is over, and initiative’s numbers."""
    for who in fighters(table):
        who.resisting = None
        if who.check and who.check.stage is Stage.RESOLVED:
            who.check = None
        elif who.check and who.check.die and who.check.deed is Deed.ATTACK:
            hit = outcome_of(table, who.check) in SUCCESSES
            who.check.die, who.check.against = Die(explosions=who.check.die.explosions * hit), Die(total=int(not hit))
    if fight := table.fight(Fight):
        order = sorted(set(fight.initiative.values()))
        fight.initiative = {turn: order.index(rolled) + 1 for turn, rolled in fight.initiative.items()}
        fight.defences = {}
