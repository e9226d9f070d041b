"""What an attack is made with, its edge, and blows of which only the highest counts."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

from msgspec.structs import replace

from tenfoot.dice import parse
from tenfoot.engine.acting import has_turn
from tenfoot.engine.actions import action
from tenfoot.engine.blows import BOTH_HANDS, MISS, PAIRED, SEVERAL, Blow, Opening, Weapon
from tenfoot.engine.creatures import Creature
from tenfoot.engine.figures import Mod
from tenfoot.engine.names import words_of
from tenfoot.engine.parameters import Arg
from tenfoot.engine.party import ATTACK, Encounter
from tenfoot.engine.steps import figure, fills, original, step
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError
from tenfoot.game import figures
from tenfoot.game.attack import (
    Modifier,
    Target,
    WeaponName,
    as_an_edge,
    attack,
    begin_attack,
    damage_dice,
    ease_blow,
    has_roll_to_hit,
    land,
    roll_damage,
    strike,
    use_weapon,
    weapon_names,
    weapons_for,
)
from tenfoot.game.basegame.monsters import read_attacks
from tenfoot.game.encounters import must_be_fighting
from tenfoot.game.gear_list import gear_called, weapons
from tenfoot.game.items import may_use, ready_item
from tenfoot.game.light import lights_of
from tenfoot.game.order import in_order
from tenfoot.game.plans import declare_edge, edge_meant, edges_of
from tenfoot.game.powers.steps import accuracy
from tenfoot.game.round import take_turn_now
from tenfoot.game.statblock import Routine
from tenfoot.homebrew.characters import Own
from tenfoot.house.games.header import Someone

Edge = Annotated[str, Arg("As declared, if left out.", choices=lambda table, _: edges_of(table), player=False)]


@figure("edge")
def edge_for(table: AnyTable, blow: Blow[Any]) -> int:
    """Above 0, a blow has the better of it, and below 0 the worse. With no roll to hit, ±2 to hit is an edge."""
    if has_roll_to_hit(table):
        return blow.opening.edge
    return blow.opening.edge + as_an_edge((*blow.opening.mods, *accuracy(table, blow), *blow.who.mods("attack")))


class _Edged(Blow[Any]):
    """Its edge is worked out before it is struck, since a gang rolls all its damage first."""


@fills(ease_blow)
def _accuracy_counts_once(table: AnyTable, blow: Blow[Any], mods: Sequence[Mod]) -> None:
    if has_roll_to_hit(table) or not isinstance(blow, _Edged):
        original(ease_blow)(table, blow, mods)


@fills(land)
def _turned_aside(table: AnyTable, blow: Blow[Any]) -> None:
    """With no roll to hit, a blow that does no damage brings nothing else either."""
    original(land)(table, blow)
    blow.stopped = not (blow.damage or blow.weapon.dice == "0" or has_roll_to_hit(table))


@figure("highest die counts")
def highest_die_counts(table: AnyTable, who: Creature) -> bool:
    """Whether all their attacks, or two weapons in their hands, are one blow with the highest of the dice."""
    return False


@figure("gangs up")
def gangs_up(table: AnyTable, who: Creature) -> bool:
    """Whether those who act with them and go for the same foe all roll at once, and only the highest damage lands."""
    return False


@figure("weapon dice")
def weapon_dice(table: AnyTable, who: Creature) -> str:
    """The damage dice of whatever they would attack with."""
    return weapons_for(table, who, "")[0].dice


@step("blow dice")
def blow_dice(table: AnyTable, who: Creature) -> str:
    """The damage dice of the blow that they are striking, after any rules on `damage dice`."""
    return damage_dice(table, table.blow) if table.blow else weapon_dice(table, who)


@fills(figures.attack_bonus)
def _natural_bonus(table: Own, who: Someone) -> Sequence[Mod]:
    return [Mod(who.attack_bonus, "natural")] if who.attack_bonus else []


@lru_cache(maxsize=256)
def _routines(attacks: str) -> dict[str, Routine]:
    """By name. Those that do damage come first."""
    blows = (tuple(it for it in routine if it.is_blow) for routine in read_attacks(attacks))
    routines = sorted(filter(None, blows), key=lambda routine: not any(it.damage for it in routine))
    return {" and ".join(it.name for it in routine).capitalize(): routine for routine in routines}


@fills(weapon_names)
def _weapon_names(table: Own, who: Someone) -> list[str]:
    carried = original(weapon_names)(table, who)
    return [*carried[:-1], *routines] if (routines := _routines(who.attacks)) else carried


@fills(weapons_for)
def _weapons(table: Own, who: Someone, name: str) -> Sequence[Weapon]:
    routines = _routines(who.attacks)
    if routines and (name in routines or not weapons(table, who)):
        blows = [
            Weapon(it.name, it.damage or "0", qualities=frozenset(words_of(f"{it.name} {it.note}")), rider=it.note)
            for it in routines.get(name) or next(iter(routines.values()))
            for _ in range(it.count)
        ]
    else:
        blows = [_as_gripped(table, who, it) for it in original(weapons_for)(table, who, name)]
    if not highest_die_counts(table, who):
        return blows
    if blows[0].item and not name and gear_called(table, who.item(blows[0].item).base).hands == 1:
        first = next(it for it in sorted(who.items, key=lambda it: not it.ready) if it.name == blows[0].item)
        others = [it for it in weapons(table, who) if it.ready and first.ready and it is not first]
        blows += [original(weapons_for)(table, who, it.name)[0] for it in others if _is_light(table, it.base)][:1]
    main = max(blows, key=lambda it: (bool(it.rider), parse(it.dice).maximum))
    qualities = frozenset([SEVERAL]).union(*(it.qualities for it in blows))
    dice = f"{{{','.join(it.dice for it in blows)}}}kh1"
    return [replace(main, dice=dice, qualities=qualities)] if blows[1:] else blows


def _as_gripped(table: Own, who: Someone, weapon: Weapon) -> Weapon:
    """One that is “versatile” is in both hands if the other is empty."""
    others = [it for it in who.items if it.ready and gear_called(table, it.base).hands]
    others = [it for it in others if it is not next((own for own in others if own.name == weapon.item), None)]
    if "two-handed" in weapon.qualities or ("versatile" in weapon.qualities and not (others or lights_of(who))):
        return replace(weapon, qualities=weapon.qualities | {BOTH_HANDS})
    is_paired = weapon.item and any(gear_called(table, it.base).damage and _is_light(table, it.base) for it in others)
    return replace(weapon, qualities=weapon.qualities | {PAIRED}) if is_paired else weapon


@fills(ready_item)
def _only_what_they_may_wear(table: Own, who: Someone, item: str, ready: bool = True) -> None:
    if ready and gear_called(table, base := who.item(item).base).armor and not may_use(table, who, base):
        raise TenfootError(f"{who.name} may not wear {item}. Hand it to someone who may.")
    original(ready_item)(table, who, item, ready)


def _is_light(table: AnyTable, item: str) -> bool:
    return (gear := gear_called(table, item)).hands == 1 and "missile" not in gear.qualities


class _Gang(Blow[Any]):
    """The blow under way while others who go for its target take their turns, and join it."""

    blows: list[Blow[Any]] = []


@fills(use_weapon)
def _use_weapon(table: Own, who: Someone, target: Someone, weapon: str, opening: Opening) -> Blow[Any] | None:
    blows: list[Blow[Any]] = [_Edged(who, target, used, opening) for used in weapons_for(table, who, weapon)]
    for each in blows:
        each.opening = replace(opening, edge=edge_for(table, each))
    if isinstance(gang := table.blow, _Gang) and gang.target is target:
        gang.blows += blows
        return blows[-1]
    if table.blow is None and (others := _with_them(table, who, target)):
        blows = [_highest(table, _gather(table, blows, others))]
    for each in blows:
        if target.alive:
            strike(table, each)
    return blows[-1]


def _with_them(table: Own, who: Someone, target: Someone) -> list[Someone]:
    """Those of their side who have declared the same target, and whose turn has come too."""
    fight = table.fight(Encounter)
    if fight is None or not gangs_up(table, who) or not table.allies(who.side)[1:]:
        return []
    keen = [id for id, plan in fight.declared.items() if plan.target == target.id and plan.deed in ("", ATTACK)]
    others = [it for it in table.creatures(keen) if it is not who and it.side == who.side and has_turn(fight, it)]
    groups = in_order(table, fight, [who, *others]) if others else ()
    return next(([it for it in together if it is not who] for together in groups if who in together), [])


def _gather(table: Own, blows: list[Blow[Any]], others: list[Someone]) -> list[Blow[Any]]:
    fight = must_be_fighting(table)
    table.blow = gang = _Gang(blows[0].who, blows[0].target, blows[0].weapon, blows=blows)
    try:
        for each in others:
            if has_turn(fight, each):
                take_turn_now(table, fight, each)
    finally:
        table.blow = None
    return gang.blows


def _highest(table: Own, blows: list[Blow[Any]]) -> Blow[Any]:
    if blows[1:]:
        table.say("{who} go for {target} together.", who=[it.who for it in blows], target=blows[0].target)
        try:
            for table.blow in blows:
                table.blow.rolled = roll_damage(table, table.blow)
        finally:
            table.blow = None
    return max(blows, key=lambda it: it.rolled or 0)


@action("attack", example='Ada "Goblin 1"', player=True)
def attack_now(
    table: Own, who: Someone, target: Target, weapon: WeaponName = "", modifier: Modifier = 0, edge: Edge = ""
) -> str:
    """Attack now, as that creature's action for the round."""
    begin_attack(table, who, target)
    blow = attack(table, who, target, weapon, Opening((Mod(modifier, "modifier"),), edge_meant(table, who, edge)))
    if has_roll_to_hit(table):
        return blow.hit if blow else MISS
    return str(blow.damage if blow else 0)


@action("edge", "Give an edge", example="Ada even")
def give_edge(table: Own, who: list[Someone], edge: Edge) -> None:
    """Say who has the better or the worse of it, in this round's attack."""
    declare_edge(table, who, edge)
