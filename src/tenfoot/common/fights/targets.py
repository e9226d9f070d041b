"""Who fights whom, where nobody has said."""

from typing import TypeVar

from tenfoot.common.extras.creep import prey
from tenfoot.engine.creatures import PARTY, Creature, Role
from tenfoot.engine.parameters import Arg, Given
from tenfoot.engine.table import AnyTable, Table
from tenfoot.errors import TenfootError

C = TypeVar("C", bound=Creature)


def fighters(table: Table[C]) -> list[C]:
    """Everyone who takes turns, fallen or not: the group in marching order, then those it has met."""
    return [who for who in table.everyone() if not who.parked and who.role is not Role.ANIMAL]


def aim(who: C, everyone: list[C], declared: str = "") -> C | None:
    """The declared target while it stands. Otherwise a side spreads its blows over the foes it can see."""
    for other in everyone:
        if other.id == declared and other.side != who.side and other.able and prey(who, [other]):
            return other
    foes = [foe for foe in everyone if foe.side != who.side and foe.able and not (foe.hidden and who.side == PARTY)]
    foes = prey(who, foes)
    place = [ally.id for ally in everyone if ally.side == who.side].index(who.id)
    return foes[place % len(foes)] if foes else None


def take_aim(everyone: list[C], targets: dict[str, str]) -> None:
    """Settle who goes for whom, so that one foe's fall does not reshuffle the rest. The hidden wait to be told."""
    for who in everyone:
        if who.able and not who.hidden and (target := aim(who, everyone, targets.get(who.id, ""))):
            targets[who.id] = target.id


def choose_target(who: Creature, target: Creature, targets: dict[str, str]) -> None:
    must_be_a_foe(who, target)
    targets[who.id] = target.id


def must_be_a_foe(who: Creature, target: Creature) -> None:
    must_be_a_target(who, target)
    if target.side == who.side:
        raise TenfootError(f"{who.name} and {target.name} are on one side. Change one’s side, or attack outright.")


def must_be_a_target(who: Creature, target: Creature) -> None:
    if target is who or not target.alive:
        raise TenfootError(f"{target.name} is {'the attacker' if target is who else 'dead'}. Choose another target.")


def _opponents(table: AnyTable, given: Given) -> list[Creature]:
    """The likeliest first: foes who stand, then fallen ones."""
    who = given.get("who")
    side = who.side if isinstance(who, Creature) else PARTY
    return sorted((other for other in table.present() if other.side != side), key=lambda other: not other.able)


OPPONENT = Arg(choices=_opponents)
