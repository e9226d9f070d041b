"""Attack, Armor, and what a blow is struck with. An NPC's target numbers are these bonuses added to a base."""

from tenfoot.kit import Mod, fills
from tenfoot.kit.characters import armour, attack_bonus, roll_mods
from tenfoot.kit.characters import level as level_of
from tenfoot.kit.fight import Weapon, weapon_names, weapons_for
from tenfoot.rulesets.osrenstein import gear
from tenfoot.rulesets.osrenstein.figures import calling, mod
from tenfoot.rulesets.osrenstein.illusion import behind
from tenfoot.rulesets.osrenstein.sanctuary import unease
from tenfoot.rulesets.osrenstein.state import Ability, Hero, Osr

UNARMORED = 10
EVEN_ODDS = 12
"""The Attack that lands on the unarmoured as often as a Basic/Expert attack with no bonus."""
_BARE_HANDS = "1d2"


@fills(attack_bonus)
def _attack(table: Osr, who: Hero) -> list[Mod]:
    """A player character's effects are added to the roll itself."""
    if not who.is_pc:
        return [Mod(who.attack - EVEN_ODDS, "skill"), *roll_mods(who, "attack"), *unease(table, who)]
    careers = ((who.class_, level_of(table, who)), (who.former_class, who.former_level))
    return [Mod(max((calling(table, name).attack_thirds * level + 1) // 3 for name, level in careers), "Attack")]


@fills(armour)
def _armor(table: Osr, who: Hero) -> list[Mod]:
    worn = [*gear.worn_armor(table, who), *who.mods("armor"), *who.mods("armour")]
    if who.is_pc:
        return [mod(table, who, Ability.DEX), *worn]
    return [Mod(who.armor - UNARMORED, "own"), *worn, *roll_mods(who, "defence"), *unease(table, who)]


@fills(weapon_names)
def _names(table: Osr, who: Hero) -> list[str]:
    return [*dict.fromkeys(item.name for item in gear.weapons(table, who))]


@fills(weapons_for)
def _weapons(table: Osr, who: Hero, name: str) -> list[Weapon]:
    """An illusion does its own damage, with the bonuses of whatever its caster has in hand."""
    fighter = behind(table, who)
    named = next((item for item in gear.weapons(table, who) if item.name == name), None) if name else None
    item = named or gear.in_hand(table, fighter)
    mods = tuple(gear.weapon_mods(table, fighter, item)) if fighter.is_pc else ()
    if not (named or who.is_pc) and (own := [dice for dice in who.blows if dice]):
        return [Weapon("attack", dice, mods, mods, rider=who.rider) for dice in own]
    if item is None:
        return [Weapon("bare hands", _BARE_HANDS, mods, mods, rider=who.rider)]
    kind, water = gear.gear_of(table, item), item.base == gear.HOLY_WATER
    has = {"magic": item.bonus > 0, "silver": "silver" in item.name.casefold(), "fire": kind.fire}
    qualities = frozenset([gear.HOLY_WATER, "holy"] if water else filter(has.get, has))
    to_damage = () if water else mods
    return [Weapon(item.name, kind.damage, mods, to_damage, qualities, item.name, kind.ranged, rider=who.rider)]
