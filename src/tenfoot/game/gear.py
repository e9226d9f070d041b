"""What people carry."""

import re
from typing import Annotated

from msgspec.structs import replace

from tenfoot.engine.acting import Need
from tenfoot.engine.actions import action
from tenfoot.engine.creatures import Creature, Item, Role
from tenfoot.engine.parameters import Arg, theirs
from tenfoot.engine.state import slug
from tenfoot.engine.steps import step
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError
from tenfoot.game import slots
from tenfoot.game.coins import add_coins, is_money, show_coins
from tenfoot.game.items import is_known_magic, item_gained, part_with, ready_item
from tenfoot.game.money import coin_values, own_coins, read_sum
from tenfoot.game.outfit import gear_by_slug, one_and_its_count

_PLUS = re.compile(r"(?P<name>[^+]*[^\s+]) (?P<bonus>[-+][0-9])(?:[ ,].*)?")
_CHARGES = re.compile(r" \(([0-9]{1,4}) charges?\)")
WORKS_LIKE = Arg("The listed item whose figures it has.", "Works like", lambda table, _: slots.gear_names(table))
Carried = Annotated[str, Arg(choices=theirs(lambda _, who: [item.name for item in who.items]))]
Count = Annotated[int, Arg(least=1, most=1_000_000, player=True)]


def counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


@step
def with_its_figures(table: AnyTable, name: str) -> Item:
    """A magic item, with all that its name implies, as in “Cursed Chainmail -2” or “Staff of Power (7 charges)”."""
    charged, plus = _CHARGES.search(name), re.search(r" ([-+][0-9])\b", name.replace("−", "-"))
    head = f"{slug(name).removeprefix('cursed-')}-"
    listed = slots.gear_names(table) if plus or head.startswith("staff-") else []
    like = max((it for it in listed if head.startswith(f"{slug(it)}-")), key=len, default="")
    bonus, charges = int(plus[1]) if plus and like else 0, int(charged[1]) if charged else None
    return Item(name=_CHARGES.sub("", name), like=like, bonus=bonus, charges=charges)


@action("give", "Add an item", example="Ada Lantern")
def give(
    table: AnyTable,
    who: Creature,
    item: Annotated[str, Arg("From the list, or anything you like.", choices=WORKS_LIKE.choices, open=True)],
    count: Count = 1,
    like: Annotated[str, WORKS_LIKE] = "",
    bonus: Annotated[int, Arg(least=-10, most=10)] = 0,
    note: Annotated[str, Arg("For the referee alone, until revealed.", label="True nature")] = "",
    ready: Annotated[bool, Arg("In hand or worn.")] = False,
    seen: Annotated[str, Arg("The players read this on the sheet.", label="How it looks")] = "",
) -> None:
    """Put an item on someone's sheet. A name such as “Shield +1” works like the listed item, with that bonus.

    So does one such as “Sword: Widowmaker”. “12 arrows” are twelve of the listed item, and “20 gp” is money.
    """
    one, several = one_and_its_count(table, item.strip())
    if not several:
        raise TenfootError(f"“{item[:60]}” comes to none. Give 1 or more.")
    item, count = one, count * several
    if is_money(item) and not (like or note or seen):
        coins = {coin: number * count for coin, number in read_sum(item, coin_values(table)).items()}
        add_coins(own_coins(table, who), coins)
        table.say("{who} gains {sum}.", who=who, sum=show_coins(coins), secret=who.role is Role.NPC)
        return
    receive(table, who, replace(item_called(table, item, like, bonus, note), count=count, note=seen, ready=ready))


def item_called(table: AnyTable, name: str, like: str = "", bonus: int = 0, nature: str = "") -> Item:
    """One item, with whatever its name or its true nature implies, unless that is given."""
    magic, listed = Item(name=name), gear_by_slug(table)
    if truth := next((it for it in (nature, name) if it and is_known_magic(table, it)), ""):
        magic = with_its_figures(table, truth)
        name, like, bonus = name if truth == nature else magic.name, like or magic.like, bonus or magic.bonus
    plus = None if magic.like else _PLUS.fullmatch(name.strip().replace("−", "-"))
    if plus and slug(plus["name"]) in listed and name not in listed.values():
        like, bonus = like or listed[slug(plus["name"])], bonus or int(plus["bonus"])
    name = listed.get(slug(name), name)
    if ":" in name and slug(name) not in listed:
        like = like or listed.get(slug(name.partition(":")[0]), "")
    return replace(magic, name=name, like=like, bonus=bonus, nature=nature)


def receive(table: AnyTable, who: Creature, item: Item) -> None:
    who.gain(item)
    table.notice(who)
    table.say("{who} gains {item}.", who=who, item=counted(item.name, item.count), secret=who.role is Role.NPC)
    if item.nature:
        table.say("The truth of {item}: {nature}", item=item.name, nature=item.nature, secret=True)
    if who.id:
        item_gained(table, who, item.name)


@action("drop", example="Ada Lantern", player=Need.ABLE, needs=Need.NOTHING)
def drop(table: AnyTable, who: Creature, item: Carried, count: Count = 1) -> None:
    """Take an item off a sheet: dropped, used up or lost."""
    part_with(table, who, item)
    who.lose(_enough(who, item, count), count)
    table.say("{who} parts with {item}.", who=who, item=counted(item, count), secret=who.role is Role.NPC)


@action("hand", "Hand over", example="Ada Lantern Bram", player=Need.ABLE, needs=Need.NOTHING)
def hand(table: AnyTable, who: Creature, item: Carried, to: Creature, count: Count = 1) -> None:
    """Pass an item from one to another."""
    part_with(table, who, item)
    held = _enough(who, item, count)
    passed = replace(held, count=count, ready=False)
    who.lose(held, count)
    to.gain(passed)
    table.notice(to)
    table.say("{item} passes from {who} to {to}.", who=who, item=counted(item, count), to=to)
    item_gained(table, to, passed.name)


@action("ready", "Ready or stow", example="Ada Sword", player=Need.ABLE, needs=Need.NOTHING)
def set_ready(table: AnyTable, who: Creature, item: Carried, ready: Annotated[bool, Arg(player=True)] = True) -> None:
    """Take an item in hand or put it on; or, with --no-ready, stow it."""
    table.notice(who)
    ready_item(table, who, item, ready)


def _enough(who: Creature, name: str, count: int) -> Item:
    item = who.item(name)
    if item.count < count:
        raise TenfootError(f"{who.name} has only {counted(item.name, item.count)}. Give a smaller count.")
    return item
