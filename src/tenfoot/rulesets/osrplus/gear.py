"""Weapons, armour and shields."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tenfoot.kit import Catalog, Item, Mod, TenfootError, action, fills, original
from tenfoot.kit.characters import GearEntry, armour, gear_entry, gear_list
from tenfoot.kit.fight import UNARMED, Weapon, weapon_names, weapons_for
from tenfoot.rulesets.osrplus.figures import own_mods
from tenfoot.rulesets.osrplus.state import DATA, Attribute, Hero, Plus


class Gear(GearEntry, frozen=True):
    damage: int = 0
    die: Annotated[int, Meta(ge=0, le=1000)] = 0
    """The sides of the die it rolls for damage, as a firearm does."""
    attribute: Attribute = Attribute.MIGHTY
    skill: str = ""
    ranged: bool = False
    soak: int = 0
    points: int = 0
    shield: int = 0

    def kinds(self) -> dict[str, object]:
        return {"weapon": self.damage or self.die, "armour": self.soak or self.points, "shield": self.shield}


class Arm(Struct, frozen=True):
    """A weapon as someone has it."""

    name: str
    gear: Gear
    damage: int
    """Besides any die."""

    def __str__(self) -> str:
        return f"d{self.gear.die}{f'{self.damage:+}' if self.damage else ''}" if self.gear.die else str(self.damage)


GEAR = Catalog("gear", Gear, DATA / "gear.csv")
_PLAIN = Gear("")
_FISTS = Gear(UNARMED, skill="Brawling")


def gear_of(table: Plus, item: Item) -> Gear:
    return GEAR.find(table, item.base) or _PLAIN


@fills(gear_entry)
def _gear_entry(table: Plus, item: str) -> gear_list.Gear:
    gear = GEAR.find(table, item) or _PLAIN
    damage = str(Arm(item, gear, gear.damage))
    return replace(original(gear_entry)(table, item), damage=damage, armor=gear.soak or gear.points or gear.shield)


def weapons(table: Plus, who: Hero, *, ready: bool = False) -> list[Arm]:
    return [
        Arm(item.name, gear, gear.damage + item.bonus)
        for item in who.items
        if (item.ready or not ready) and ((gear := gear_of(table, item)).damage or gear.die)
    ]


@fills(weapon_names)
def _weapon_names(table: Plus, who: Hero) -> list[str]:
    return [*(weapon.name for weapon in weapons(table, who)), UNARMED]


@fills(weapons_for)
def _blows(table: Plus, who: Hero, name: str) -> list[Weapon]:
    arm = in_hand(table, who, name)
    dice, item = f"1d{arm.gear.die}" if arm.gear.die else "", "" if arm.gear is _FISTS else arm.name
    weapon = Weapon(arm.name, dice, to_damage=(Mod(arm.damage, "weapon"),), item=item, missile=arm.gear.ranged)
    return [weapon] * max(who.attacks, 1)


def in_hand(table: Plus, who: Hero, name: str = "") -> Arm:
    """The weapon named, or else the hardest-hitting that is ready, or else claws or fists."""
    held = [weapon for weapon in weapons(table, who, ready=not name) if name in ("", weapon.name)]
    if held:
        return max(held, key=lambda weapon: 2 * weapon.damage + weapon.gear.die)
    return Arm(UNARMED, _FISTS, who.damage or -(-who.mighty // 2))


def points_left(table: Plus, who: Hero, item: Item) -> int:
    return max(gear_of(table, item).points - who.dents.get(item.name, 0), 0)


def suit_of(table: Plus, who: Hero) -> Item | None:
    """The best armour worn that has any points left."""
    whole = [item for item in who.items if item.ready and points_left(table, who, item)]
    return max(whole, key=lambda item: gear_of(table, item).soak + item.bonus, default=None)


@fills(armour)
def _best_soak(table: Plus, who: Hero) -> list[Mod]:
    suit = suit_of(table, who)
    worn = [Mod(gear_of(table, suit).soak + suit.bonus, suit.name.lower())] if suit else []
    return [max((Mod(who.soak, "natural"), *worn, *who.mods("soak")), key=lambda mod: mod.value), *who.mods("armour")]


def defence_mods(table: Plus, who: Hero) -> list[Mod]:
    shields = (shield + item.bonus for item in who.items if item.ready and (shield := gear_of(table, item).shield))
    return own_mods(table, who, Mod(who.deft, "Deft"), Mod(max(shields, default=0), "shield"))


@action("repair", "Repair armour", example="Ada")
def repair(table: Plus, who: Hero) -> None:
    """Give someone's armour back all its points. The time and the price are the referee's to say."""
    if not any(who.dents.values()):
        raise TenfootError(f"{who.name}’s armour has lost no points. Choose someone whose has.")
    who.dents = {}
    table.say("{who}’s armour is repaired.", who=who, secret=who.is_npc)
