"""Treasure as a key lists it, read and carried off."""

import re
from collections.abc import Mapping
from typing import Annotated

from tenfoot.common.chronicle.rooms import must_be_in_room
from tenfoot.common.chronicle.stashes import purse_coins, purse_of, put_in
from tenfoot.common.coins import COINS, add_coins, read_coins, show_coins
from tenfoot.engine.actions import action
from tenfoot.engine.creatures import Item
from tenfoot.engine.journal import listed
from tenfoot.engine.parameters import Arg
from tenfoot.engine.rules import slot
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError
from tenfoot.world.dungeon.key import Trace

_ROLLED = re.compile(r"\b[0-9]*d[0-9]+(?: ?[-+×x] ?[0-9]+(?:,[0-9]{3})*)*(?= ?[^\W\d])")
_BETWEEN = re.compile(r"(?:[;\n]|,(?![0-9]{3})|\.(?= |$)| and (?=[0-9]|an? ))(?![^()]{0,200}\))")
_VALUE = re.compile(r",? *(?:\((?:worth +)?|worth +|valued at +)(?P<sum>[0-9][^()]*?)(?P<each> each)?(?:\)|$|(?= \())")
_ITEM = re.compile(r"(?:(?P<count>[1-9][0-9]{0,5})\s*[x×]?\s+|(?i:an?) +)?(?P<name>.+)", re.DOTALL)


@slot
def carry_off(table: AnyTable, coins: Mapping[str, int], goods: list[tuple[Item, dict[str, int]]]) -> None:
    """Give the party some treasure. Each of the goods comes with what one of it is worth, if that is known."""
    add_coins(purse_coins(table), coins)
    for item, value in goods:
        item.note = f"worth {show_coins(value)}" if value else ""
        put_in(purse_of(table), item)


def take_treasure(table: AnyTable, text: str) -> str:
    """Carry off “200 gp, 2 gems (50 gp each), a ring (cursed)”, and say what the players see of it.

    Anything in brackets but a value is the item's true nature.
    """
    text = _ROLLED.sub(lambda dice: str(table.roll(dice[0].replace(",", ""), "treasure", secret=True).total), text)
    coins: dict[str, int] = {}
    goods = []
    for part in filter(None, (part.strip(" -*•") for part in _BETWEEN.split(text.replace(", worth", " worth")))):
        valued = _VALUE.search(part)
        value = read_coins(valued["sum"]) if valued else {}
        if not value and (sums := [found[0] for found in COINS.finditer(re.sub(r"\(.*\)", "", part))]):
            add_coins(coins, read_coins(" ".join(sums)))
            continue
        item = _item(part.replace(valued[0], "") if valued and value else part)
        each = value if valued and valued["each"] else {unit: n // item.count for unit, n in value.items()}
        goods.append((item, each))
    seen = [item.name if item.count == 1 else f"{item.count} {item.name}" for item, _ in goods]
    carry_off(table, coins, goods)
    return listed([*([show_coins(coins)] if coins else []), *seen])


def _item(text: str) -> Item:
    nature = "; ".join(re.findall(r"\(([^()]*)\)", text))
    found = _ITEM.fullmatch(re.sub(r" *\([^()]*\)", "", text).strip() or "Something")
    return Item(name=found["name"], count=int(found["count"] or 1), nature=nature) if found else Item(name=text)


@action("take-treasure", "Take the treasure", example='--taking "200 gp" --leaving "The idol"')
def take_from_room(
    table: AnyTable,
    taking: Annotated[str, Arg("Left out: all that the key lists.", long=True)] = "",
    leaving: Annotated[str, Arg("What is still here afterwards.", long=True)] = "",
) -> None:
    """Move this room's treasure to the party's purse. The room remembers that it is gone."""
    room = must_be_in_room(table)
    if not (taking or room.treasure_left):
        raise TenfootError(f"No treasure is left in {room}. Say what they take, or key some.")
    taken = take_treasure(table, taking or room.treasure_left)
    room.left_over = leaving
    room.traces.append(Trace(f"Taken: {taken}", table.now))
    table.say("{group} carries off {taken}.", group=table.group.name, taken=taken)
