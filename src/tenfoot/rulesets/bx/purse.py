"""The party's purse is the haul, coins make change, and a keyed room's treasure is rolled by type."""

import re
from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from tenfoot.common import slots
from tenfoot.common.bestiary import foe_names, read_foes, singular
from tenfoot.common.chronicle import stashes, stocking, treasure
from tenfoot.engine.creatures import Item
from tenfoot.engine.rules import fills, original
from tenfoot.errors import TenfootError
from tenfoot.rulesets.bx.haul import Haul, Valuable, haul_of
from tenfoot.rulesets.bx.magic_items import item_named, written
from tenfoot.rulesets.bx.money import VALUES, add_coins, show_coins, show_sum, spend, worth
from tenfoot.rulesets.bx.state import BX, Adventurer
from tenfoot.rulesets.bx.treasure import Find, roll_treasure, unguarded

_COMMA = " – "
"""Stands for one within a name, since a key's commas part its items."""


@fills(stashes.purse_coins)
def _the_haul(table: BX) -> dict[str, int]:
    return haul_of(table).coins


@fills(stashes.own_coins)
def _own_coins(table: BX, who: Adventurer) -> dict[str, int]:
    return who.coins


@fills(stashes.take_coins)
def _make_change(table: BX, purse: dict[str, int], coins: Mapping[str, int], owner: str) -> None:
    if all(purse.get(coin, 0) >= count for coin, count in coins.items()) or not set(coins) <= set(VALUES):
        original(stashes.take_coins)(table, purse, coins, owner)
    elif worth(purse) < worth(coins):
        raise TenfootError(f"{owner} has only {show_coins(purse)}. Give a smaller sum.")
    else:
        spend(purse, worth(coins))


@fills(treasure.carry_off)
def _into_the_haul(table: BX, coins: Mapping[str, int], goods: list[tuple[Item, dict[str, int]]]) -> None:
    """A thing with a price is to be sold and shared, unless there is more to it than its price."""
    haul = haul_of(table)
    add_coins(haul.coins, coins)
    kept = []
    for item, value in goods:
        if worth(value) and not item.nature and item.count <= 500:
            like = "Gem" if item.name.lower().startswith("gem") else "Jewellery"
            haul.valuables += [Valuable(item.name, worth(value), like) for _ in range(item.count)]
        else:
            kept.append((_with_figures(table, item), value))
    original(treasure.carry_off)(table, {}, kept)


def _with_figures(table: BX, item: Item) -> Item:
    """A key's “Mace +1” works as one, and its “(7 charges)” is no secret nature."""
    charged = re.fullmatch(r"\d{1,4} charges?", item.nature)
    name = item.name.replace(_COMMA, ", ")
    read = item_named(table, f"{name} ({item.nature})" if charged else name)
    if charged or read.bonus or read.like in ("Scroll", "Potion") or read.name.startswith("Ring of"):
        return replace(read, count=item.count, nature="" if charged else item.nature)
    return item


@fills(stocking.hoard)
def _hoard(table: BX, level: int, foes: str) -> str:
    name = singular(read_foes(foes)[0][1], foe_names(table)) if foes else None
    block = slots.published_blocks(table).get(name or "")
    find = Find(Haul(), [])
    for kind in re.findall(r"\b[A-O]\b", (block and block.treasure) or "") or [unguarded(level)]:
        roll_treasure(table, kind, find)
    valuables = Counter((valuable.name, valuable.value) for valuable in find.haul.valuables)
    return "; ".join(
        [
            *([show_coins(find.haul.coins)] if find.haul.coins else []),
            *(f"{count} {what} ({show_sum(value)} each)" for (what, value), count in valuables.items()),
            *(written(item).replace(", ", _COMMA) for item in find.items),
        ]
    )
