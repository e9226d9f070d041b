"""What any ruleset's fight tells shared procedures, and what it asks of them."""

from collections.abc import Sequence

from tenfoot.engine.creatures import Creature
from tenfoot.engine.events import Event
from tenfoot.engine.rules import slot
from tenfoot.engine.table import AnyTable


class Struck(Event):
    """An attack has hit, and its damage is done."""

    attacker: Creature
    target: Creature
    blows: int = 1
    """How many blows it stands for, in a ruleset that folds several into one."""


@slot
def acting_order(table: AnyTable, actors: list[Creature]) -> list[list[str]] | None:
    """This round's steps, each the ids of those who act together; or None, for the ruleset's own order."""
    return None


def places(table: AnyTable, actors: Sequence[Creature]) -> dict[str, int]:
    """Each one's step in that order, counting from 0. Empty where the ruleset's own order stands."""
    return {id: place for place, step in enumerate(acting_order(table, list(actors)) or ()) for id in step}
