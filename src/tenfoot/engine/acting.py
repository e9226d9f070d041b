"""Who may act. Every action and every turn asks here."""

from enum import StrEnum

from tenfoot.engine.creatures import ACTIVE, QUIT, Creature
from tenfoot.engine.party import Encounter
from tenfoot.errors import TenfootError


class Need(StrEnum):
    """What an action needs of its `who`."""

    ABLE = "able"
    """They do it themselves, so they must be up and in play."""
    ALIVE = "alive"
    """It befalls them, or is done for them, so they may be down or away."""
    NOTHING = "nothing"
    """It is bookkeeping, or is meant for the dead too. A player still cannot act for the dead."""


def can_act(fight: Encounter | None, who: Creature) -> bool:
    """They are up; or they went down at the very moment of their own turn, and take it all the same."""
    if who.standing is ACTIVE and not who.effects:  # Nearly everyone, and at every turn.
        return not who.parked
    return not who.parked and (who.able or (fight is not None and who.id in fight.fell and who.standing not in QUIT))


def has_turn(fight: Encounter, who: Creature) -> bool:
    """They are still in this fight, have yet to act in this round, and can."""
    is_owed = who.id not in fight.acted and who.side not in fight.surprised
    return is_owed and who.group == fight.id and can_act(fight, who)


def why_not(fight: Encounter | None, who: Creature, need: Need) -> str:
    """Why someone does not meet a need; or nothing, if they do."""
    if need is Need.NOTHING or can_act(fight, who):
        return ""
    if not who.alive:
        return f"{who.name} is dead. Choose someone living, or overrule the death with `stand NAME active`."
    if need is Need.ALIVE:
        return ""
    if who.parked:
        return f"{who.name} is parked while their player is away. Bring them back into play first."
    if who.standing in QUIT:
        return f"{who.name} has {who.standing}, and is out of action. Put them back in it first."
    return f"{who.name} is out of action. End the condition first, or choose someone else."


def fit_for(fight: Encounter | None, named: list[Creature], need: Need) -> list[Creature]:
    """Those of the named who meet a need. It is a mistake to name only those who do not."""
    fit = [who for who in named if not why_not(fight, who, need)]
    if named and not fit:
        raise TenfootError(why_not(fight, named[0], need))
    return fit
