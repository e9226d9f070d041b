"""Weapons and armour."""

from msgspec import Struct

from tenfoot.common import slots
from tenfoot.engine.catalogs import Catalog
from tenfoot.engine.creatures import Item
from tenfoot.engine.figures import Mod, total_of
from tenfoot.engine.rules import fills, part_of, rule
from tenfoot.rulesets.searchers.state import DATA, Difficulty, Result, Searcher, Searchers

BARE_HANDS = "Bare hands"


class Gear(Struct, frozen=True):
    name: str
    weapon: int | None = None
    armor: int = 0
    feeble: bool = False
    """It does no harm of its own."""
    poison: Result | None = None
    """What a hit does to someone who fails a save of this `potency`."""
    potency: Difficulty = Difficulty.AVERAGE


class Weapon(Struct, frozen=True):
    gear: Gear
    bonus: int


GEAR = Catalog("gear", Gear, DATA / "gear.csv")
_PLAIN = Gear("")


def gear_of(table: Searchers, item: Item) -> Gear:
    return GEAR.find(table, item.base) or _PLAIN


def weapons(table: Searchers, who: Searcher) -> list[Item]:
    return [item for item in who.items if gear_of(table, item).weapon is not None]


def equip(table: Searchers, who: Searcher, names: tuple[str, ...]) -> None:
    """Armour is put on, and the first weapon taken in hand."""
    for name in names:
        gear = gear_of(table, Item(name=name))
        who.gain(Item(name=name, ready=bool(gear.armor) or (gear.weapon is not None and not weapons(table, who))))


@rule("searchers.gear")
def in_hand(table: Searchers, who: Searcher, name: str = "") -> Weapon:
    """A weapon has a damage bonus from +1 (a knife, knuckles) to +8 (a warhammer, a greatsword). Bare hands are +0,
    and anything feebler only delivers poison. Full plate takes 8 off the harm, and soft leather 1.

    Ours: the steps between. Only the best armour counts, be it worn or natural. A poison is delivered by any hit,
    whatever the armour, and does what the gear list says to someone who fails a save.
    """
    extra = total_of(who.mods("harm"))
    held = [
        Weapon(gear, gear.weapon + item.bonus + extra)
        for item in who.items
        if (item.name == name if name else item.ready) and (gear := gear_of(table, item)).weapon is not None
    ]
    if not held or (not name and who.weapon > max(weapon.bonus for weapon in held) - extra):
        return Weapon(_PLAIN, who.weapon + extra)
    return max(held, key=lambda weapon: weapon.bonus)


@part_of("searchers.gear")
def armor_sources(table: Searchers, who: Searcher) -> list[Mod]:
    worn = [
        Mod(armor + item.bonus, item.name.lower())
        for item in who.items
        if item.ready and (armor := gear_of(table, item).armor)
    ]
    return [max(Mod(who.armor, "natural"), *worn, Mod(0), key=lambda mod: mod.value), *who.mods("armour")]


def armor_of(table: Searchers, who: Searcher) -> int:
    return max(total_of(armor_sources(table, who)), 0)


@fills(slots.gear_names)
def _gear_names(table: Searchers) -> list[str]:
    return list(GEAR(table))
