"""What a player's phone asks of a ruleset, beyond the sheet. Only the first two are given the true table."""

from collections.abc import Sequence

from tenfoot.engine.creatures import Creature, Standing
from tenfoot.engine.party import Encounter, Player
from tenfoot.engine.rules import slot
from tenfoot.engine.state import Thing
from tenfoot.engine.table import AnyTable
from tenfoot.engine.views import Block, Button, Field, Panel


@slot
def open_things(table: AnyTable) -> list[Thing]:
    """Those of the ruleset's own things that hold no secret."""
    return []


@slot
def open_fight(table: AnyTable, fight: Encounter, shown: Encounter) -> None:
    """Copy into `shown` what the players know of a fight, such as their own declarations."""
    party = table.group.members
    for name in fight.open_to_players:
        held = getattr(fight, name)
        own = [id for id in held if id in party]
        setattr(shown, name, {id: held[id] for id in own} if isinstance(held, dict) else own)


@slot
def own_turn(table: AnyTable, who: Creature) -> list[Block]:
    """What one of the party can say or do in this round of a fight."""
    return []


@slot
def own_business(table: AnyTable, player: Player, own: list[Creature]) -> list[Panel]:
    """What waits on a player and is on no sheet, such as choosing a character."""
    return []


def foes_in_reach(table: AnyTable, who: Creature) -> list[str]:
    return [foe.name for foe in table.present() if foe.side != who.side and foe.standing is Standing.ACTIVE]


def pick(name: str, label: str, value: str, options: Sequence[str], acts: Button) -> Field | None:
    """A list that declares as soon as it is changed. While nothing in it is chosen, it shows a dash."""
    return Field(name, label, value, options if value in options else ["", *options], acts=acts) if options else None


def target_pick(table: AnyTable, who: Creature, id: str, acts: Button) -> Field | None:
    name = next((target.name for target in table.creatures([id])), "")
    return pick("target", "Target", name, foes_in_reach(table, who), acts)
