"""What a player's phone asks of a ruleset, beyond the sheet. Only the first three are given the true table."""

from collections.abc import Callable, Sequence

from tenfoot.engine.acting import has_turn
from tenfoot.engine.actions import Args
from tenfoot.engine.creatures import PARTY, Creature, Standing
from tenfoot.engine.party import ATTACK, Encounter, Intent, Mode, Player
from tenfoot.engine.state import Thing
from tenfoot.engine.steps import step
from tenfoot.engine.table import AnyTable
from tenfoot.engine.views import Block, Button, Field, Panel
from tenfoot.game.attack import weapon_meant, weapon_names
from tenfoot.game.plans import OBVIOUS, deeds_open, plans_of
from tenfoot.game.statblock import StatBlock
from tenfoot.game.turn import plays_turns


@step
def open_things(table: AnyTable) -> list[Thing]:
    """Those of the ruleset's own things that hold no secret."""
    return []


@step
def open_fight(table: AnyTable, fight: Encounter, shown: Encounter) -> None:
    """Copy into `shown` what the players know of a fight. Each of them is shown what will really be played."""
    party = table.group.members
    for name in ("acted", "fell", *fight.open_to_players):
        known = getattr(fight, name)
        own = [id for id in known if id in party]
        setattr(shown, name, {id: known[id] for id in own} if isinstance(known, dict) else own)
    for name in ("used", "used_this_round"):
        setattr(shown, name, {key: use for key, use in getattr(fight, name).items() if key.partition(":")[0] in party})
    shown.opened, shown.surprised = fight.opened, [side for side in fight.surprised if side == PARTY]
    if fight.mode is Mode.FIGHT and plays_turns(table):
        for id, plan in plans_of(table, fight, [who for who in table.party() if has_turn(fight, who)]).items():
            target, *others = [it for it in (plan.target, *plan.others) if it in party + shown.others] or [""]
            shown.declared[id] = Intent(plan.deed, target, plan.weapon, spell=plan.spell, others=tuple(others))


@step
def open_stranger(table: AnyTable, shown: Creature, published: Callable[[], StatBlock | None]) -> None:
    """Add to someone in sight what anyone knows of their kind, from its block as `published` and not as played."""


@step
def warning(table: AnyTable, who: Creature, action: str, args: Args) -> str:
    """What a player should know before they do this, such as that it is a sin. Some arguments may be yet to come."""
    return ""


@step
def own_turn(table: AnyTable, fight: Encounter, who: Creature, plan: Intent) -> list[Block]:
    """What one of the party who has yet to act can say or do in this round of a fight."""
    declare = Button("", "declare", {"who": who.name})
    deed = pick("deed", "Does", plan.deed, [*dict.fromkeys((*deeds_open(table, fight, who), plan.deed))], declare)
    if plan.deed != ATTACK:
        return [[deed]]
    arms, held = [OBVIOUS, *weapon_names(table, who)], weapon_meant(table, who, plan.weapon) or OBVIOUS
    weapon = pick("weapon", "With", held, arms, declare) if len(arms) > 2 else None
    return [[deed, target_pick(table, who, plan.target, declare), weapon]]


@step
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
