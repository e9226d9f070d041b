"""Weapons and armour."""

from tenfoot.kit import Catalog, Item, Mod, fills, rule
from tenfoot.kit.characters import GearEntry, armour
from tenfoot.kit.fight import Weapon, weapon_names, weapons_for
from tenfoot.kit.rules import step, total_of
from tenfoot.rulesets.searchers.state import DATA, Difficulty, Result, Searcher, Searchers

BARE_HANDS = "Bare hands"


class Gear(GearEntry, frozen=True):
    weapon: int | None = None
    armor: int = 0
    feeble: bool = False
    """It does no harm of its own."""
    poison: Result | None = None
    """What a hit does to someone who fails a save of this `potency`."""
    potency: Difficulty = Difficulty.AVERAGE

    def kinds(self) -> dict[str, object]:
        return {"weapon": self.weapon is not None, "armour": self.armor}


GEAR = Catalog("gear", Gear, DATA / "gear.csv")
_PLAIN = Gear("")


def gear_of(table: Searchers, item: Item) -> Gear:
    return GEAR.find(table, item.base) or _PLAIN


@rule("searchers.gear")
def in_hand(table: Searchers, who: Searcher, name: str = "") -> Weapon:
    """A weapon has a damage bonus from +1 (a knife, knuckles) to +8 (a warhammer, a greatsword). Bare hands are +0,
    and anything feebler only delivers poison. Full plate takes 8 off the harm, and soft leather 1.

    Ours: the steps between. Only the best armour counts, be it worn or natural. A poison is delivered by any hit,
    whatever the armour, and does what the gear list says to someone who fails a save.
    """
    extra = who.mods("harm")
    natural = Weapon("bare hands", to_damage=(Mod(who.weapon, "natural"), *extra))
    held = [
        Weapon(item.name.lower(), to_damage=(Mod(gear.weapon + item.bonus, "weapon"), *extra), item=item.name)
        for item in who.items
        if (item.name == name if name else item.ready) and (gear := gear_of(table, item)).weapon is not None
    ]
    return max(held if name and held else [*held, natural], key=bonus_of)


def bonus_of(weapon: Weapon) -> int:
    return total_of(weapon.to_damage)


def listed_as(table: Searchers, who: Searcher, weapon: Weapon) -> Gear:
    return next((gear_of(table, item) for item in who.items if item.name == weapon.item), _PLAIN)


@fills(weapons_for)
def _one_blow(table: Searchers, who: Searcher, name: str) -> list[Weapon]:
    return [in_hand(table, who, name)]


@fills(weapon_names)
def _weapon_names(table: Searchers, who: Searcher) -> list[str]:
    return [*(item.name for item in who.items if gear_of(table, item).weapon is not None), BARE_HANDS]


@fills(armour)
@step(of="searchers.gear")
def _armour(table: Searchers, who: Searcher) -> list[Mod]:
    worn = [
        Mod(armor + item.bonus, item.name.lower())
        for item in who.items
        if item.ready and (armor := gear_of(table, item).armor)
    ]
    return [max(Mod(who.armor, "natural"), *worn, Mod(0), key=lambda mod: mod.value), *who.mods("armour")]


def armor_of(table: Searchers, who: Searcher) -> int:
    return max(total_of(armour(table, who)), 0)
