"""What any ruleset's fight tells shared procedures, and what it asks of them."""

from typing import TypeVar

from tenfoot.engine.creatures import Creature
from tenfoot.engine.events import Event
from tenfoot.engine.rules import slot
from tenfoot.engine.table import AnyTable

C = TypeVar("C", bound=Creature)


class Struck(Event):
    """An attack has hit, and its damage is done."""

    attacker: Creature
    target: Creature
    blows: int = 1
    """How many blows it stands for, in a ruleset that folds several into one."""


class Aiming(Event):
    """Someone is about to pick a target unprompted. A listener may strike some off."""

    who: Creature
    targets: list[Creature]


def prey(table: AnyTable, who: Creature, foes: list[C]) -> list[C]:
    """Those of these foes whom someone would attack."""
    left = {foe.id for foe in table.announce(Aiming(who, list(foes))).targets}
    return [foe for foe in foes if foe.id in left]


@slot
def acting_order(table: AnyTable, actors: list[Creature]) -> list[list[str]] | None:
    """This round's steps, each the ids of those who act together; or None, for the ruleset's own order."""
    return None
