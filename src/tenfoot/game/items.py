"""What happens to an item in play: it is allowed or barred, readied, and used up."""

import re
from collections.abc import Iterable

from msgspec.structs import asdict, replace

from tenfoot.engine.creatures import Creature, Item
from tenfoot.engine.steps import figure, step
from tenfoot.engine.table import AnyTable
from tenfoot.game.gear_list import GEAR, HANDS, Gear, GearEntry, gear_called


@step
def item_kinds(table: AnyTable, item: str) -> frozenset[str]:
    """The words that the ruleset's gear list has for an item, such as “weapon”, “armour”, “shield” or “two-handed”.

    Each box that is ticked in its entry, such as “firearm”, is one too.
    """
    entry = GEAR.find(table, item)
    ticked = [name for name, value in asdict(entry).items() if value is True] if entry else []
    kinds = entry.kinds() if isinstance(entry, GearEntry) else {}
    return frozenset((*ticked, *(kind for kind, applies in kinds.items() if applies)))


def arm_with(table: AnyTable, who: Creature, names: Iterable[str]) -> None:
    """For a game that counts no hands. Armour and shields are put on, and the first weapon is taken up."""
    is_armed = any("weapon" in item_kinds(table, held.base) for held in who.items)
    for name in names:
        kinds = item_kinds(table, name)
        who.gain(Item(name=name, ready=bool(kinds & {"armour", "shield"}) or ("weapon" in kinds and not is_armed)))
        is_armed |= "weapon" in kinds


@step
def gear_entry(table: AnyTable, item: str) -> Gear:
    """An item's entry in the terms of the common list, for house rules to read, whatever type its own list has."""
    entry, kinds = GEAR.find(table, item), item_kinds(table, item)
    if entry is None or isinstance(entry, Gear):
        return gear_called(table, item)
    usual = Gear(item, hands=HANDS if "two-handed" in kinds else int(bool(kinds & {"weapon", "shield"})))
    alike = {name: it for name, it in asdict(entry).items() if type(it) is type(getattr(usual, name, ...))}
    return replace(usual, **alike)


@figure("may use")
def may_use(table: AnyTable, who: Creature, item: str) -> bool:
    """Whether someone is allowed a weapon, a suit of armour or a magic item."""
    return True


@step("ready")
def ready_item(table: AnyTable, who: Creature, item: str, ready: bool = True) -> None:
    """Someone takes an item in hand or puts it on; or, if `ready` is false, stows it."""
    next((held for held in who.items if held.name == item and held.ready != ready), who.item(item)).ready = ready
    table.say("{who} readies {item}." if ready else "{who} stows {item}.", who=who, item=item)


@step("use")
def use_item(table: AnyTable, who: Creature, item: str, amount: int = 1) -> None:
    """Using an item uses it up, or takes charges from it: a potion, a scroll, a wand, a ration or an arrow."""
    fit = (held for held in who.items if held.name == item and (held.charges is None or held.charges >= amount))
    if (used := next(fit, None)) is None:
        return
    if used.charges is None:
        who.lose(used, amount)
    else:
        set_apart(who, used).charges = used.charges - amount


def set_apart(who: Creature, stack: Item) -> Item:
    """The top one of a stack, set apart from the rest."""
    if stack.count > 1:
        who.items.append(replace(stack, count=stack.count - 1, ready=False))
        stack.count = 1
    return stack


@step("part with")
def part_with(table: AnyTable, who: Creature, item: str) -> None:
    """Someone is about to drop an item, or to hand it over."""


@step
def is_known_magic(table: AnyTable, name: str) -> bool:
    """Does an item of this name have a power?"""
    return False


@step
def disguise_of(table: AnyTable, name: str) -> str:
    """What an item of this name passes for until it is found out; or nothing."""
    return ""


@step
def item_parts(table: AnyTable, name: str) -> tuple[list[str], str]:
    """The sentences that are played for an item of this name, and whatever is left to the referee."""
    return [], ""


@step
def own_magic_items(table: AnyTable) -> list[str]:
    """The names of those that house rules give a power."""
    return []


def as_it_seems(item: Item) -> Item:
    """To the players. One whose nature is hidden has the plus that its name says."""
    plus = re.search(r" \+(\d)$", item.name) if item.nature and item.like else None
    return replace(item, nature="", known_to=(), bonus=int(plus[1]) if plus else item.bonus)


def identify(table: AnyTable, item: Item) -> None:
    """Everyone learns its true nature. If that is the name of a magic item, it goes by it from now on."""
    table.say("The truth of {item}: {nature}", item=item.name, nature=item.nature)
    if is_known_magic(table, item.nature):
        item.name = item.nature
    else:
        item.note = " ".join(filter(None, (item.note, item.nature)))
    item.nature, item.known_to = "", ()


@step("item gained")
def item_gained(table: AnyTable, who: Creature, item: str) -> None:
    """Someone in play has been given an item, or has bought it or taken it up."""
