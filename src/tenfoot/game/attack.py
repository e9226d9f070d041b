"""An attack, from the action to the harm: whom, with what, the roll to hit, and the damage."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from tenfoot.dice import parse
from tenfoot.engine.actions import action
from tenfoot.engine.blows import CRITICAL, HIT, MISS, PLAIN, Blow, Hit, Opening, Weapon
from tenfoot.engine.creatures import NPC, Creature
from tenfoot.engine.figures import Mod, total_of
from tenfoot.engine.parameters import Arg, theirs
from tenfoot.engine.steps import figure, step
from tenfoot.engine.table import AnyTable
from tenfoot.game import figures
from tenfoot.game.encounters import must_be_fighting
from tenfoot.game.gear_list import gear_called, weapons
from tenfoot.game.harm import hurt
from tenfoot.game.items import item_kinds, may_use
from tenfoot.game.names import come_into_sight
from tenfoot.game.powers.steps import accuracy
from tenfoot.game.targets import OPPONENT, aim, must_be_a_target
from tenfoot.game.turn import spend_turn

UNARMED = "Unarmed"
_AN_EDGE = 2
_TOLD = {
    MISS: "{who} misses {target}.",
    HIT: "{who} hits {target}.",
    CRITICAL: "{who} lands a critical hit on {target}.",
}


@step
def weapon_names(table: AnyTable, who: Creature) -> list[str]:
    """The ways in which they could attack."""
    return [*dict.fromkeys(item.name for item in weapons(table, who) if may_use(table, who, item.base)), UNARMED]


def weapon_meant(table: AnyTable, who: Creature, named: str) -> str:
    """The one that they have named, or else the obvious one, if it is among their `weapon_names`."""
    obvious = named or weapons_for(table, who, "")[0].name
    return obvious if obvious in weapon_names(table, who) else named


Target = Annotated[Creature, OPPONENT]
WeaponName = Annotated[str, Arg("The obvious one, if left out.", choices=theirs(weapon_names))]
Modifier = Annotated[int, Arg("A plus helps the attacker.", least=-100, most=100)]


@action("attack", example='Ada "Goblin 1"', player=True)
def attack_now(table: AnyTable, who: Creature, target: Target, weapon: WeaponName = "", modifier: Modifier = 0) -> Hit:
    """Attack now, as that creature's action for the round."""
    begin_attack(table, who, target)
    blow = attack(table, who, target, weapon, Opening((Mod(modifier, "modifier"),)))
    return blow.hit if blow else MISS


def begin_attack(table: AnyTable, who: Creature, target: Creature) -> None:
    """What any ruleset's own `attack` action does first. An encounter comes to blows, and the turn is spent."""
    must_be_a_target(who, target)
    if table.encounter:
        must_be_fighting(table)
    spend_turn(table, who)


@step("attack")
def attack(
    table: AnyTable, who: Creature, target: Creature, weapon: str = "", opening: Opening = PLAIN
) -> Blow[Any] | None:
    """Someone makes all their attacks for a turn, going on to another foe if one falls. The result is the last blow."""
    if who.hidden:
        come_into_sight(table, [who])
    table.blows = []
    blow = use_weapon(table, who, target, weapon, opening)
    for made in range(1, figures.attacks(table, who, target)):
        another = aim(table, who, target.id)
        if another is None or (another is not target and figures.attacks(table, who, another) <= made):
            break
        blow = use_weapon(table, who, target := another, weapon, PLAIN) or blow
    return blow


@step
def use_weapon(table: AnyTable, who: Creature, target: Creature, weapon: str, opening: Opening) -> Blow[Any] | None:
    """One attack, of however many blows the weapon has."""
    blow = None
    for used in weapons_for(table, who, weapon):
        if target.alive:
            strike(table, blow := Blow(who, target, used, opening))
    return blow


@step
def weapons_for(table: AnyTable, who: Creature, name: str) -> Sequence[Weapon]:
    """One for each blow of an attack with the weapon named, or else with the obvious one."""
    usable = [item for item in weapons(table, who) if name in ("", item.name) and may_use(table, who, item.base)]
    if not usable:
        return [Weapon(UNARMED, unarmed_dice(table, who))]
    item = max(usable, key=lambda it: (it.ready, parse(gear_called(table, it.base).damage).maximum + 2 * it.bonus))
    bonus, kinds = (Mod(item.bonus, item.name.lower()),), item_kinds(table, item.base)
    return [Weapon(item.name, gear_called(table, item.base).damage, bonus, bonus, kinds, item.name, "missile" in kinds)]


@figure("unarmed dice")
def unarmed_dice(table: AnyTable, who: Creature) -> str:
    """The damage dice of someone's fists, or of a monster's claws."""
    return "1d6" if who.role is NPC else "1d2"


def strike(table: AnyTable, blow: Blow[Any]) -> None:
    """Play one blow, which holds what came of it afterwards."""
    outer, table.blow = table.blow, blow
    table.blows.append(blow)
    try:
        swing(table, blow)
    finally:
        table.blow = outer


@step("blow")
def swing(table: AnyTable, blow: Blow[Any]) -> None:
    """A blow is struck, and hits or misses."""
    if accuracy in table.in_force:
        ease(table, blow)
    blow.hit = roll_to_hit(table, blow) if blow.weapon.aimed else HIT
    if table.journal is not None:
        tell_of_blow(table, blow)
    (miss if blow.hit is MISS else land)(table, blow)


def ease(table: AnyTable, blow: Blow[Any]) -> None:
    if mods := accuracy(table, blow):
        ease_blow(table, blow, mods)


@step
def ease_blow(table: AnyTable, blow: Blow[Any], mods: Sequence[Mod]) -> None:
    """Apply its accuracy. In a game with no roll to hit, 2 or more either way is an edge."""
    if has_roll_to_hit(table):
        blow.opening = replace(blow.opening, mods=(*blow.opening.mods, *mods))
    else:
        blow.opening = replace(blow.opening, edge=blow.opening.edge + as_an_edge(mods))


def as_an_edge(mods: Sequence[Mod]) -> int:
    total = total_of(mods)
    return (total >= _AN_EDGE) - (total <= -_AN_EDGE)


@step("to hit")
def roll_to_hit(table: AnyTable, blow: Blow[Any]) -> Hit:
    """Whether a blow hits. In a game with no such roll, it always does."""
    return HIT


@step
def has_criticals(table: AnyTable) -> bool:
    """Whether the ruleset's own `roll_to_hit` is ever critical, as its options stand."""
    return has_roll_to_hit(table)


def has_roll_to_hit(table: AnyTable) -> bool:
    """A power that makes some blow hit does not give the game one."""
    return table.rulebook.plain.is_filled(roll_to_hit)


@step
def tell_of_blow(table: AnyTable, blow: Blow[Any]) -> None:
    told = _TOLD[blow.hit] if blow.weapon.aimed else "{who} turns its {weapon} on {target}."
    table.say(told, who=blow.who, target=blow.target, weapon=blow.weapon.name)


@step("miss")
def miss(table: AnyTable, blow: Blow[Any]) -> None:
    """A blow has missed. Nothing comes of it."""


@step("hit")
def land(table: AnyTable, blow: Blow[Any]) -> None:
    """A blow has hit. Its damage is rolled, and the target is harmed."""
    blow.damage = max(roll_damage(table, blow) if blow.rolled is None else blow.rolled, 0)
    hurt(table, blow.target, blow.damage)


@step("damage")
def roll_damage(table: AnyTable, blow: Blow[Any]) -> int:
    """The damage of a hit: the weapon's dice and its bonus."""
    rolled = table.roll(damage_dice(table, blow), "damage", by=blow.who, mods=blow.weapon.to_damage)
    return rolled.total * blow.opening.times


@step("damage dice")
def damage_dice(table: AnyTable, blow: Blow[Any]) -> str:
    """The dice that a hit rolls for damage."""
    return blow.weapon.dice


def most_damage(blow: Blow[Any], dice: str) -> int:
    """With every die at its highest, as many criticals have it."""
    return parse(dice).maximum + total_of((*blow.weapon.to_damage, *blow.who.mods("damage")))
