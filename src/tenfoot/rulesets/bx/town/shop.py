"""Buying and selling, mounts, and keeping things within reach."""

from typing import Annotated

from tenfoot.kit import Arg, Item, Role, TenfootError, action, enlist, fills, original, rule
from tenfoot.kit.characters import GP, Carried, counted, item_gained, shop, spend
from tenfoot.kit.fight import Need
from tenfoot.kit.foes import foe_names, make_foe
from tenfoot.kit.rules import PARTY, Whose, slug, step
from tenfoot.rulesets.bx.character.experience import treasure_held
from tenfoot.rulesets.bx.character.gear import GEAR, Gear, Quality, gear_of, is_, list_price, suit_of
from tenfoot.rulesets.bx.character.load import MOUNTS, ON_BELT, SLOTS, load_of, readied_limit, readied_slots
from tenfoot.rulesets.bx.character.permitted import forbids
from tenfoot.rulesets.bx.state import BX, Adventurer


@fills(shop.for_sale)
def _for_sale(table: BX) -> dict[str, int]:
    packs = {gear.name: gear.pack for gear in GEAR(table).values() if gear.cost is not None}
    return packs | dict.fromkeys(MOUNTS(table), 1)


@fills(shop.listed_price)
def _price(table: BX, item: str, count: int) -> int:
    mount = MOUNTS.find(table, item)
    return mount.cost * GP * count if mount else list_price(GEAR.get(table, item), count)


@fills(shop.sell)
@step(of="bx.equipment")
def _earns_no_treasure(table: BX, who: Adventurer, item: str, count: int, price: int) -> None:
    who.unspent = treasure_held(who)
    original(shop.sell)(table, who, item, count, price)


@fills(shop.buy)
@rule("bx.equipment", Whose.BASE)
def buy(table: BX, who: Adventurer, item: str, count: int, price: int) -> None:
    """Weapons, armour, gear and mounts cost what the list says. 1 pp is 5 gp, and 1 gp is 2 ep, 10 sp or 100 cp.

    Ours: part of a pack costs its share, rounded up to a silver piece. Used gear sells for half, and that money is not
    treasure.

    With `weapons`: Ours: the flail is our addition to the list.

    With `sleep`: Ours: the bedroll and the tent are our additions.

    With `wounds`: Ours: the splint is our addition.
    """
    if mount := MOUNTS.find(table, item):
        if count > 1:
            raise TenfootError("Mounts are bought one at a time. Leave the count out.")
        spend(table, who, price, f"a {mount.name.lower()}")
        add_mount(table, mount.name)
        return
    gear, before = GEAR.get(table, item), load_of(table, who).speed
    spend(table, who, price, counted(gear.name, count))
    why = forbids(table, who, gear)
    who.gain(Item(name=gear.name, count=count, ready=count == 1 and not why and _puts_on(table, who, gear)))
    item_gained(table, who, gear.name)
    if why:
        table.say("{who} cannot use it. {why}", who=who, why=why)
    if load_of(table, who).speed < before:
        table.say("{who} is slowed by the load.", who=who)


def _puts_on(table: BX, who: Adventurer, gear: Gear) -> bool:
    """Better armour replaces what they wear, and a shield is taken up if a hand is free."""
    if Quality.SHIELD in gear.qualities:
        held = (item for item in who.items if item.ready and not is_(table, item, Quality.VERSATILE))
        return not any(is_(table, item, Quality.TWO_HANDED) or is_(table, item, Quality.SHIELD) for item in held)
    worn = suit_of(table, who)
    better = gear.category == "armour" and (worn is None or gear.ac < gear_of(table, worn).ac - worn.bonus)
    if worn and better:
        worn.ready = False
    return better


@action("mount", "Add a mount", example="Mule")
@step(of="bx.equipment")
def add_mount(table: BX, kind: Annotated[str, Arg(choices=lambda table, _: MOUNTS(table))], name: str = "") -> None:
    """Bring a mount or a cart into the party, without paying for it."""
    listed = foe_names(table).get(slug(kind))
    animal = make_foe(table, listed) if listed else Adventurer(attacks="none")
    assert isinstance(animal, Adventurer)
    animal.name, animal.kind, animal.role, animal.side = name or kind, "", Role.ANIMAL, PARTY
    animal.breed, animal.speed = kind, MOUNTS.get(table, kind).speed
    enlist(table, animal)


@action("ride", "Ride or dismount", example="Ada Mule", player=Need.ABLE, needs=Need.ALIVE)
@step(of="bx.equipment")
def ride(
    table: BX,
    who: Adventurer,
    mount: Annotated[
        Adventurer | None, Arg("Left out, they dismount.", choices=lambda table, _: table.animals())
    ] = None,
) -> None:
    """Put someone on a mount, whose speed is then theirs overland."""
    if mount and (mount is who or mount not in table.animals()):
        raise TenfootError(f"{mount.name} cannot be ridden. Choose one of the party’s animals.")
    who.rides = mount.id if mount else ""
    table.say("{who} rides {mount}." if mount else "{who} goes on foot.", who=who, mount=mount)


@action("belt", "Keep within reach, or pack", example="Ada Oil", player=True)
@step(of="bx.encumbrance")
def belt(table: BX, who: Adventurer, item: Carried) -> None:
    """Move an item between the pack and the readied slots, where it takes no time to reach."""
    SLOTS.require(table)
    held = who.item(item)
    packing = ON_BELT in held.tags
    (held.untag if packing else held.tag)(ON_BELT)
    if not packing and readied_slots(table, who) > readied_limit(table, who):
        raise TenfootError(f"{who.name} can ready only {readied_limit(table, who)} slots. Pack something else first.")
    table.say("{who} packs {item}." if packing else "{who} keeps {item} within reach.", who=who, item=held.name)
