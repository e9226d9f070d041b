"""The list of gear, and what the things on it do for whoever carries them.

A ruleset has the short list here until it declares a catalog called “gear”. If its entries are not a `Gear`, it
answers for its own weapons, armour and prices; as a `GearEntry`, each can still say what kind of thing it is.
"""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from tenfoot.engine.catalogs import Catalog
from tenfoot.engine.creatures import Creature, Item
from tenfoot.engine.figures import Mod
from tenfoot.engine.table import AnyTable
from tenfoot.game.coins import must_be_coins

DATA = Path(__file__).parent / "data"
HANDS = 2
Whole = Annotated[int, Meta(ge=0)]


class GearEntry(Struct, frozen=True):
    name: str

    def kinds(self) -> dict[str, object]:
        """Words such as “weapon”, “armour” and “shield”, each with whether this is one."""
        return {}


class Gear(GearEntry, frozen=True):
    price: str = ""
    """For a whole pack, such as “5 gp”. What has no price is not for sale."""
    pack: Annotated[int, Meta(ge=1)] = 1
    slots: Whole = 1
    per_slot: Annotated[int, Meta(ge=1)] = 1
    weight: Whole = 0
    damage: str = ""
    hands: Whole = 0
    armor: int = 0
    worn_as: str = ""
    """Only the best of each kind counts: one suit, one shield."""
    charges: Whole | None = None
    """What a new one has, of uses or of wear."""
    qualities: tuple[str, ...] = ()
    """Any words for rules to ask about, such as “missile”."""

    def __post_init__(self) -> None:
        if self.price:
            must_be_coins(self.price)

    def kinds(self) -> dict[str, object]:
        kinds = {"weapon": self.damage, "armour": self.armor, "two-handed": self.hands >= HANDS}
        return kinds | dict.fromkeys(filter(None, (self.worn_as, *self.qualities)), True)

    def slots_for(self, count: int) -> int:
        return self.slots * -(-count // self.per_slot)


GEAR = Catalog("gear", Gear, DATA / "gear.csv", standby=True)
_UNLISTED = Gear("", per_slot=1_000_000)


def gear_called(table: AnyTable, name: str) -> Gear:
    """Any number of something that is not on the list take one slot, and do nothing."""
    found = GEAR.find(table, name)
    return found if isinstance(found, Gear) else _UNLISTED


def weapons(table: AnyTable, who: Creature) -> list[Item]:
    return [item for item in who.items if gear_called(table, item.base).damage]


def worn_armour(table: AnyTable, who: Creature) -> list[Mod]:
    best: dict[str, Mod] = {}
    for item in who.items:
        gear = gear_called(table, item.base)
        if item.ready and gear.armor and gear.armor + item.bonus > best.get(gear.worn_as, Mod(0)).value:
            best[gear.worn_as] = Mod(gear.armor + item.bonus, item.name.lower())
    return list(best.values())


def slots_taken(table: AnyTable, item: Item) -> int:
    return gear_called(table, item.base).slots_for(item.count)


def hands_full(table: AnyTable, who: Creature) -> int:
    return sum(gear_called(table, item.base).hands for item in who.items if item.ready)


def equip(table: AnyTable, who: Creature, name: str, count: int = 1, *, usable: bool = True) -> None:
    """Add something new. Better armour is put on, and a weapon or shield is taken up if there are hands for it."""
    gear = gear_called(table, name)
    worn = [(item, gear_called(table, item.base)) for item in who.items if item.ready and gear.armor]
    rivals = [(item, its) for item, its in worn if its.armor and its.worn_as == gear.worn_as]
    free = HANDS - hands_full(table, who) + sum(its.hands for _, its in rivals)
    better = all(its.armor + item.bonus < gear.armor for item, its in rivals)
    ready = usable and count == 1 and bool(gear.damage or gear.armor) and gear.hands <= max(free, 0) and better
    for item, _ in rivals if ready else ():
        item.ready = False
    who.gain(Item(name=name, count=count, ready=ready, charges=gear.charges))
