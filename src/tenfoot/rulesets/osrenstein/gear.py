"""Weapons and armour."""

from typing import Annotated, Literal

from msgspec import Meta

from tenfoot.kit import Attack, Catalog, Item, Mod, TenfootError, action
from tenfoot.kit.characters import GearEntry
from tenfoot.kit.rules import parse, step, total_of
from tenfoot.rulesets.osrenstein.figures import mod
from tenfoot.rulesets.osrenstein.state import DATA, Ability, Dice, Hero, Osr

HOLY_WATER = "Holy water"
NO_HELMET = "helmet off"


class Gear(GearEntry, frozen=True):
    weight: int = 1
    bundle: Annotated[int, Meta(ge=1)] = 1
    """How many make up that Weight."""
    damage: Dice = ""
    ability: Ability = Ability.STR
    hands: int = 0
    ranged: bool = False
    armor: int = 0
    worn: Literal["", "light", "medium", "heavy", "shield", "helmet", "clothing"] = ""
    spell_penalty: int = 0
    fire: bool = False

    def kinds(self) -> dict[str, object]:
        return {"weapon": self.damage, "armour": self.armor, "two-handed": self.hands > 1, self.worn: self.worn}


GEAR = Catalog("gear", Gear, DATA / "gear.csv")
_PLAIN = Gear("")
_SUITS = ("light", "medium", "heavy")


def gear_of(table: Osr, item: Item) -> Gear:
    return GEAR.find(table, item.base) or _PLAIN


def carries(who: Hero, name: str) -> Item | None:
    return next((item for item in who.items if item.base.casefold() == name.casefold()), None)


def equip(table: Osr, who: Hero, names: tuple[str, ...]) -> None:
    """Armour is put on, and weapons and shields are taken up while there are hands for them."""
    hands = 2
    for name in names:
        gear = gear_of(table, Item(name=name))
        ready = bool(gear.worn or (gear.damage and gear.bundle == 1)) and gear.hands <= hands
        hands -= gear.hands if ready else 0
        who.gain(Item(name=name, ready=ready, count=gear.bundle))


def weapons(table: Osr, who: Hero) -> list[Item]:
    """Those that are ready come first."""
    return sorted((item for item in who.items if gear_of(table, item).damage), key=lambda item: not item.ready)


def middling(dice: str) -> int:
    """Halfway from the least roll to the maximum, rounded up."""
    return ((parse(dice).bounds[0] or 0) + Attack(damage=dice).heft + 1) // 2


def in_hand(table: Osr, who: Hero) -> Item | None:
    """The hardest-hitting that is ready. The first on the sheet says whether it is for melee or for missiles."""
    ready = [item for item in who.items if item.ready and gear_of(table, item).damage]
    if len(ready) < 2:
        return next(iter(ready), None)

    def merit(item: Item) -> tuple[bool, bool, int]:
        gear = gear_of(table, item)
        damage = middling(gear.damage) + total_of(weapon_mods(table, who, item))
        return gear.ranged == gear_of(table, ready[0]).ranged, item.base != HOLY_WATER, damage

    return max(ready, key=merit)


def weapon_ability(table: Osr, weapon: Item | None) -> Ability:
    """A tag such as “uses CHA” overrides the kind of weapon."""
    named = (ability for ability in Ability if weapon and f"uses {ability.name}" in weapon.tags)
    return next(named, gear_of(table, weapon).ability if weapon else Ability.STR)


def weapon_mods(table: Osr, who: Hero, weapon: Item | None) -> list[Mod]:
    return [mod(table, who, weapon_ability(table, weapon)), Mod(weapon.bonus if weapon else 0, "magic")]


def worn(table: Osr, who: Hero, *kinds: str) -> Item | None:
    fitting = (item for item in who.items if item.ready and gear_of(table, item).worn in kinds)
    return max(fitting, key=lambda item: gear_of(table, item).armor + item.bonus, default=None)


def has_helmet(table: Osr, who: Hero) -> bool:
    heavy = worn(table, who, "heavy")
    return bool(worn(table, who, "helmet") or (heavy and NO_HELMET not in heavy.tags))


def worn_armor(table: Osr, who: Hero) -> list[Mod]:
    suit, helmet = worn(table, who, *_SUITS), worn(table, who, "helmet")
    is_heavy = suit is not None and gear_of(table, suit).worn == "heavy"
    pieces = (suit, worn(table, who, "shield"), None if is_heavy else helmet)
    mods = [Mod(gear_of(table, item).armor + item.bonus, item.name.lower()) for item in pieces if item]
    return [*mods, Mod(-1, "no helmet")] if is_heavy and not has_helmet(table, who) else mods


def spell_penalty(table: Osr, who: Hero) -> Mod:
    suit = worn(table, who, *_SUITS)
    return Mod(-gear_of(table, suit).spell_penalty if suit else 0, "armour")


@action("helmet", "Helmet on or off", example="Ada", player=True)
@step(of="osrenstein.defence")
def toggle_helmet(table: Osr, who: Hero) -> None:
    """Take off, or put back, the helmet that comes with heavy armour."""
    heavy = worn(table, who, "heavy")
    if heavy is None:
        raise TenfootError(f"{who.name} wears no heavy armour. Ready or stow a separate helmet instead.")
    (heavy.untag if NO_HELMET in heavy.tags else heavy.tag)(NO_HELMET)
    table.say("{who} is now {state}.", who=who, state="helmeted" if has_helmet(table, who) else "bareheaded")


@action("attune", "A weapon’s ability", example="Ada Sword cha")
@step(of="osrenstein.attack")
def attune(table: Osr, who: Hero, weapon: str, ability: Ability) -> None:
    """Have a magic weapon use another ability."""
    item = who.item(weapon)
    item.tags = (*(tag for tag in item.tags if not tag.startswith("uses ")), f"uses {ability.name}")
    table.say("{who}’s {item} uses {ability}.", who=who, item=item.name, ability=ability.name)
