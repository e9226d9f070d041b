"""Treasure types, and stocking a room."""

import re
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.kit import Arg, Button, Catalog, Item, Panel, Standing, TenfootError, action, panel, rule
from tenfoot.kit.characters import GP, VALUES, add_coins, happens
from tenfoot.kit.fight import ENCOUNTER
from tenfoot.kit.foes import TREASURE_IN_SIX, Contents, roll_contents
from tenfoot.kit.rules import PARTY, Whose, roll_on, step
from tenfoot.kit.world import dungeon_foes, dungeon_here, meeting, prompt
from tenfoot.rulesets.bx.character.gear import gear_of
from tenfoot.rulesets.bx.character.haul import Haul, Valuable, pick_up
from tenfoot.rulesets.bx.character.money import SILVER
from tenfoot.rulesets.bx.explore.dungeon import able_people
from tenfoot.rulesets.bx.magic.items import KINDS, hand_out, is_magic, roll_magic
from tenfoot.rulesets.bx.state import BASE_GAME, BX, Adventurer

_CELL = re.compile(r"(?:(\d{1,3})% )?(.*)", re.DOTALL)
_LESSER = {"pp": "ep", "gp": "sp", "ep": "sp", "sp": "cp", "cp": "cp"}
"""The coin that stands in for each under the silver standard."""
_METALS = dict(zip(VALUES, ("platinum", "gold", "electrum", "silver", "copper"), strict=True))
_EACH, _SHARED = "PQRST", "UV"
_LEVELS = ("1", "2-3", "2-3", "4-5", "4-5", "6-7", "6-7", "8-9")
_MOST_PIECES = 500
_LOOTED = "Looted"


class TreasureType(Struct, frozen=True):
    """Each cell is a quantity, after its chance if it has one: “25% 1d6x1000”."""

    cp: str = ""
    sp: str = ""
    ep: str = ""
    gp: str = ""
    pp: str = ""
    gems: str = ""
    jewellery: str = ""
    magic: str = ""


class Find(Struct):
    haul: Haul
    items: list[Item]


TYPES = Catalog("treasure-types", TreasureType, BASE_GAME / "treasure.csv")


@rule("bx.treasure", Whose.BASE, secret=True)
def roll_treasure(table: BX, name: str, into: Find) -> None:
    """Each kind of coin, gems, jewellery and magic has its own chance and quantity. Types A-O are lair hoards, P-T are
    carried by each monster, and U-V by each group. A gem's value is rolled, and jewellery is worth 3d6 × 100 gp.

    With `silver`: Ours: under the silver standard each coin becomes one worth a tenth, so that a hoard keeps its bulk.
    """
    kind, divisor = TYPES.get(table, name), 10 if SILVER(table) else 1
    for coin in VALUES:
        _add(table, into.haul, coin, _amount(table, getattr(kind, coin), _METALS[coin]))
    gems, jewels = (min(_amount(table, getattr(kind, what), what), _MOST_PIECES) for what in ("gems", "jewellery"))
    with table.quietly():
        values = (table.roll(roll_on(table, "Gem value"), "value").total for _ in range(gems))
        into.haul.valuables += [Valuable("Gem", value * GP // divisor) for value in values]
        values = (table.roll("3d6x100", "value").total for _ in range(jewels))
        into.haul.valuables += [Valuable("Jewellery", value * GP // divisor, "Jewellery") for value in values]
    for part in filter(None, _if_present(table, kind.magic, "magic").split(" + ")):
        count, _, what = part.partition(" ")
        for _ in range(min(_amount(table, count, what), _MOST_PIECES)):
            into.items += _magic(table, what)


def _add(table: BX, haul: Haul, coin: str, count: int) -> None:
    odd = 0
    if SILVER(table):
        tenth, coin = count * VALUES[coin] // 10, _LESSER[coin]
        count, odd = divmod(tenth, VALUES[coin])
    for each, number in ((coin, count), ("cp", odd)):
        if number > 0:
            add_coins(haul.coins, {each: number})


def _if_present(table: BX, cell: str, what: str) -> str:
    found = _CELL.fullmatch(cell)
    percent, rest = found.groups() if found else (None, "")
    absent = percent and table.reaches(
        "1d100", int(percent) + 1, "treasure", label=f"any {what}, {percent}%", secret=True
    )
    return "" if absent else rest


def _amount(table: BX, cell: str, what: str) -> int:
    dice = _if_present(table, cell, what) or "0"
    return int(dice) if dice.isdecimal() else table.roll(dice, "treasure", label=f"{what} found", secret=True).total


def _magic(table: BX, what: str) -> list[Item]:
    if what == "arms":
        return roll_magic(table, table.pick([kind for kind in KINDS if kind in ("sword", "armour", "weapon")]))
    for _ in range(20 if what == "unwarlike" else 0):
        items = roll_magic(table)
        if items[0].like == "Staff" or gear_of(table, items[0]).category not in ("weapon", "ammunition"):
            return items
    return roll_magic(table, next((kind for kind in KINDS if kind == what), "any"))


def _deliver(table: BX, find: Find, *, take: bool) -> None:
    if SILVER(table) and find.haul.value:
        table.say("By the silver standard, what was rolled is worth a tenth.", secret=True)
    if take:
        pick_up(table, find.haul)
    else:
        table.say("The treasure is {haul}.", haul=find.haul, secret=True)
    hand_out(table, find.items, next(iter(able_people(table) or table.people()), None) if take else None)


@action("treasure", "Roll treasure", example="C --no-take")
@step(of="bx.treasure")
def treasure(
    table: BX,
    type_: Annotated[str, Arg("A letter, or a dungeon level's.", choices=lambda table, _: TYPES(table))],
    take: Annotated[bool, Arg("The party picks it up. Otherwise only you are told.")] = True,
) -> None:
    """Roll a treasure type. Coins and valuables go into the haul, and magic to the first who is up."""
    roll_treasure(table, type_, find := Find(Haul(), []))
    _deliver(table, find, take=take)
    if take and (offered := next((text for text in table.group.prompts if _take_it(type_) in text), None)):
        table.group.prompts.remove(offered)


def _take_it(type_: str) -> str:
    return f'{{Take it: treasure "{type_}"}}'


def _beaten(table: BX) -> list[Adventurer]:
    lying = (who for who in table.others() if not who.able and who.standing is not Standing.FLED)
    return [who for who in lying if who.side != PARTY and _LOOTED not in who.tallies]


@action("plunder", "Plunder the fallen", example="--lair")
@step(of="bx.treasure")
def plunder(table: BX, lair: Annotated[bool, Arg("This is their lair, so their hoard is here too.")] = False) -> None:
    """Take what beaten foes carry, by their treasure types, and any magic items of rival adventurers."""
    beaten, find, seen = _beaten(table), Find(Haul(), []), set[str]()
    if not beaten:
        raise TenfootError("No beaten foe is left to plunder. Use `treasure` to roll a type by its letter.")
    for who in beaten:
        who.tallies[_LOOTED] = 1
        add_coins(find.haul.coins, {coin: count for coin, count in who.coins.items() if count})
        magic = [item for item in who.items if who.class_ and is_magic(table, item)]
        who.items = [item for item in who.items if item not in magic]
        find.items += [replace(item, ready=False) for item in magic]
        written, band = (who.nature.treasure, who.kind) if who.nature else ("U+V", "")
        for letter, times in re.findall(r"\b([A-V])(?:x(\d))?\b", written):
            if letter in _EACH or (band not in seen and (lair or letter in _SHARED)):
                for _ in range(int(times or 1)):
                    roll_treasure(table, letter, find)
        if band not in seen and lair and (extra := re.search(r"(\d{1,9})gp", written)):
            _add(table, find.haul, "gp", int(extra[1]))
        seen.add(band)
    _deliver(table, find, take=True)


@panel(ENCOUNTER, order=15)
def spoils(table: BX) -> Panel | None:
    if table.enemies() or not _beaten(table):
        return None
    lair = Button("Plunder their lair too", "plunder", {"lair": True})
    return Panel("", [[Button("Plunder the fallen", "plunder", key="l"), lair]])


def unguarded(level: int) -> str:
    """The treasure type of a room with no monster."""
    return f"Level {_LEVELS[:level][-1]}"


@action("stock", "Stock a room", example="--level 2")
@rule("bx.stocking", Whose.BASE, secret=True)
def stock(
    table: BX, level: Annotated[int | None, Arg("This dungeon's, if left out.", least=1, most=99)] = None
) -> None:
    """On 1d6 a room is 1-2 empty, 3-4 a monster's, 5 special or 6 trapped. It has treasure 1, 3, 0 or 2 times in 6: by
    the monster's type, or else by the dungeon's level.
    """
    here = dungeon_here(table)
    level = level or (here.level if here else 1)
    what = roll_contents(table)
    chance = TREASURE_IN_SIX[what]
    foes = f" {meeting(dungeon_foes(table, level))}" if what is Contents.MONSTER else ""
    if not chance or not happens(table, chance, "treasure", True):
        prompt(table, f"{what}, with no treasure.{foes}")
    elif foes:
        prompt(table, f"{what}, with its hoard.{foes}")
    else:
        prompt(table, f"{what}, with treasure. {_take_it(unguarded(level))}")
