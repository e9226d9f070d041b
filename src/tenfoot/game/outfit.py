"""Gear as it is typed, or as a game lists it for someone: “Helmet; Shield”, “three torches”, “2d6 sp” or “Nothing”."""

import re

from tenfoot.engine.names import slug
from tenfoot.engine.plurals import one_thing
from tenfoot.engine.table import AnyTable
from tenfoot.game import slots
from tenfoot.game.bestiary import singular
from tenfoot.game.coins import COINS, add_coins, is_money, read_coins
from tenfoot.game.english import COUNT, count_of
from tenfoot.game.items import is_known_magic
from tenfoot.game.money import coin_values

_ROLLED = re.compile(r"^[\dd+\-x×* ]+ → ")
"""A table’s row comes with its dice rolled, as in “2d6 → 7 gp”."""
_COUNTED = re.compile(
    rf"(?is)(?:(?P<count>(?P<dice>\d{{0,3}}d\d{{1,4}}(?: ?[-+x×*] ?\d{{1,5}})?)(?! →)|\d{{1,6}}|{COUNT}) (?:[x×] )?)?"
    r"(?P<name>.+?)(?: [x×] ?(?P<times>\d{1,6}))?"
)


def gear_by_slug(table: AnyTable) -> dict[str, str]:
    """The names on the list of gear, for looking up one as it was typed."""
    return {slug(name): name for name in slots.gear_names(table)}


def read_outfit(table: AnyTable, text: str) -> tuple[list[tuple[str, int]], dict[str, int]]:
    """Each item with its count, and any coins."""
    items, coins = [], dict[str, int]()
    for part in text.split(";"):
        name, count = one_and_its_count(table, _ROLLED.sub("", part.strip()), of_anything=True)
        if is_money(name):
            add_coins(coins, {coin: number * count for coin, number in read_coins(name).items()})
        elif count and slug(name) not in ("", "nothing"):
            items.append((name, count))
    return items, coins


def one_and_its_count(table: AnyTable, text: str, *, of_anything: bool = False) -> tuple[str, int]:
    """Only money, listed gear and magic items are counted, so that “10 foot pole” is a name.

    With `of_anything`, dice before any name count it, and so does “×3” after it.
    """
    if not (found := _COUNTED.fullmatch(text)) or found["name"] == text:
        return text, 1
    if slug(text) in (listed := gear_by_slug(table)) or is_known_magic(table, text):
        return text, 1
    name, said = found["name"], (found["times"] or found["count"]).lower()
    one = _coin(table, name, said) or singular(name, listed) or _magic_item(table, name)
    if not one and not (of_anything and (found["dice"] or not found["count"])):
        return text, 1
    dice = found["dice"] or count_of(said)
    return one or name, int(dice) if dice.isdecimal() else max(table.roll(dice, "number", label=name).total, 0)


def _coin(table: AnyTable, name: str, count: str) -> str:
    """One of that coin. “A crown” is none, in a game that has no crowns."""
    if not COINS.fullmatch(coin := f"1 {name}"):
        return ""
    return coin if count not in ("a", "an") or read_coins(coin).keys() <= coin_values(table).keys() else ""


def _magic_item(table: AnyTable, name: str) -> str:
    return one if is_known_magic(table, one := one_thing(name)) else ""
