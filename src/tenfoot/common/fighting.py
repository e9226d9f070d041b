"""What any ruleset's fight tells shared procedures, and what it asks of them."""

from collections.abc import Sequence

from tenfoot.engine.creatures import Creature
from tenfoot.engine.effects import Effect
from tenfoot.engine.events import Event
from tenfoot.engine.rules import slot
from tenfoot.engine.table import AnyTable

_TEMPORARY = "temporary HP"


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


def grant_temporary_hp(who: Creature, amount: int, source: str) -> None:
    """For a ruleset with no figure of its own for them. They replace any that were left."""
    who.effects = [effect for effect in who.effects if _TEMPORARY not in effect.params]
    if amount:
        who.effects.append(Effect(kind=f"{amount} {_TEMPORARY}", source=source, params={_TEMPORARY: amount}))


def past_temporary_hp(table: AnyTable, who: Creature, amount: int) -> int:
    """Spend those on some damage, and return what is left of it."""
    for effect in who.effects:
        if amount and (held := effect.number(_TEMPORARY)):
            soaked = min(held, amount)
            grant_temporary_hp(who, held - soaked, effect.source)
            table.say("{who}’s temporary HP take {soaked}.", who=who, soaked=soaked)
            return amount - soaked
    return amount
