"""What rooms remember: who lives there and how hurt they are, who died there, and what was taken."""

import re
from collections.abc import Mapping
from typing import Annotated

from tenfoot.common.bestiary import singular
from tenfoot.common.names import refile
from tenfoot.common.play.encounters import Met, Parting, bring_in, tally
from tenfoot.common.play.stashes import COINS, add_coins, purse_coins, purse_of, put_in, read_coins, show_coins
from tenfoot.engine.actions import action
from tenfoot.engine.creatures import PARTY, Creature, Item, Role, Standing
from tenfoot.engine.events import on
from tenfoot.engine.journal import listed
from tenfoot.engine.parameters import Arg, Given
from tenfoot.engine.rules import slot
from tenfoot.engine.state import slug
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError
from tenfoot.world.dungeon.key import Room, Trace, room_here

_ROLLED = re.compile(r"\b[0-9]*d[0-9]+(?: ?[-+×x] ?[0-9]+(?:,[0-9]{3})*)*(?= ?[^\W\d])")
_BETWEEN = re.compile(r"(?:[;\n]|,(?![0-9]{3})|\.(?= |$)| and (?=[0-9]|an? ))(?![^()]{0,200}\))")
_VALUE = re.compile(r",? *(?:\((?:worth +)?|worth +|valued at +)(?P<sum>[0-9][^()]*?)(?P<each> each)?(?:\)|$|(?= \())")
_ITEM = re.compile(r"(?:(?P<count>[1-9][0-9]{0,5})\s*[x×]?\s+|(?i:an?) +)?(?P<name>.+)", re.DOTALL)
_LONGEST_KIND = 5


def must_be_in_room(table: AnyTable) -> Room:
    room = room_here(table)
    if room is None:
        raise TenfootError(f"{table.group.name} is not in a keyed room. Enter a dungeon and go to one.")
    return room


def dwellers(table: AnyTable, room: Room) -> list[Creature]:
    """Those met here before who are still at home."""
    return [who for who in table.creatures(room.dwellers) if who.alive and not who.group and who.role is Role.NPC]


def is_named(kind: str, text: str) -> bool:
    """Whether some text speaks of a kind of foe, in the singular or the plural."""
    words, known = slug(text).split("-"), {slug(kind): kind}
    runs = (words[at : at + length] for length in range(1, _LONGEST_KIND + 1) for at in range(len(words)))
    return slug(kind) in slug(text).split("-") or any(singular("-".join(run), known) for run in runs)


def settle_in(table: AnyTable, newcomers: list[Creature]) -> None:
    """The first of each kind that a room's key names are its own, and no wanderers."""
    if room := room_here(table):
        for kind in dict.fromkeys(who.kind or who.name for who in newcomers):
            if kind not in room.met and is_named(kind, f"{room.foes} {room.secret}"):
                room.met.append(kind)
                room.dwellers += [who.id for who in newcomers if (who.kind or who.name) == kind]


@on(Met)
def _met_at_home(table: AnyTable, met: Met) -> None:
    settle_in(table, met.newcomers)


@on(Parting)
def _remember(table: AnyTable, parting: Parting) -> None:
    room = room_here(table)
    for who in parting.others:
        at_home = room is not None and who.id in room.dwellers
        if room and at_home:
            room.dwellers.remove(who.id)
        if not who.kind:
            refile(table, who)
        if room and at_home and who.alive and not (who.side == PARTY and who.standing is Standing.ACTIVE):
            room.dwellers.append(who.id)
            parting.kept.append(who)
    if room and (dead := [who for who in parting.others if not who.alive]):
        room.traces.append(Trace(f"Dead here: {listed(tally(dead))}", table.now))


@action("meet-survivors", "Meet the survivors")
def meet_survivors(table: AnyTable) -> None:
    """Meet those who were left in this room, with the wounds that they were left with."""
    found = dwellers(table, must_be_in_room(table))
    if not found:
        raise TenfootError("Nobody that was met here before is left. Use `meet` for new foes.")
    bring_in(table, found)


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


def _ways(table: AnyTable, _: Given) -> list[str]:
    return ["Door spiked shut", "Door spiked open", "Trap sprung", "Secret door found", "Searched"]


def _traces(table: AnyTable, _: Given) -> list[str]:
    room = room_here(table)
    return [trace.text for trace in room.traces] if room else []


@action("mark-room", "Leave a mark", example="North door spiked shut")
def mark_room(table: AnyTable, text: Annotated[str, Arg(choices=_ways, open=True)], secret: bool = False) -> None:
    """Have this room remember something: a spiked door, a sprung trap, a chalk arrow."""
    must_be_in_room(table).traces.append(Trace(text, table.now))
    table.say("{text}.", text=text.rstrip("."), secret=secret)


@action("unmark-room", "Clear a mark", example='"North door spiked shut"')
def unmark_room(table: AnyTable, text: Annotated[str, Arg(choices=_traces)]) -> None:
    """Have this room forget something."""
    room = must_be_in_room(table)
    room.traces = [trace for trace in room.traces if trace.text != text]
    table.say("No longer so in {room}: {text}", room=room, text=text, secret=True)
