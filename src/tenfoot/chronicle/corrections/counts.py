"""Correcting whatever can be counted: figures, items and coins."""

from collections.abc import Callable, Iterator, MutableMapping
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.chronicle.corrections.old_actions import Hindsight
from tenfoot.chronicle.loot import Stash, coins_in, purse_of
from tenfoot.engine.creatures import Creature, Item, Role
from tenfoot.engine.table import AnyTable
from tenfoot.game.editing import maximums, set_figure, stored_numbers


class Count(Struct, frozen=True):
    key: str
    owner: str
    label: str
    value: int
    put: Callable[[int], object]
    most: int | None = None
    secret: bool = False


def reverse(past: Hindsight) -> None:
    for count, moved in _moved(past):
        _offer(past, count, -moved)


def amend(past: Hindsight, amounts: MutableMapping[int, int]) -> bool:
    """Offer the new amount wherever a count moved by an old one, and say whether any did."""
    found = False
    for count, moved in _moved(past):
        if (new := amounts.get(abs(moved))) is not None:
            _offer(past, count, (new if moved > 0 else -new) - moved)
            found = True
    return found


def _moved(past: Hindsight) -> Iterator[tuple[Count, int]]:
    """Each present count that the action moved, and by how much, net of earlier corrections."""
    tables, caches = (past.before, past.after), past.touched(Stash)
    items = {
        id: [item for then in tables for who in then.creatures([id]) for item in who.items] for id in past.concerned
    }
    coins = [unit for then in tables for _, held in _purses(then, caches) for unit in held]
    before, after, now = ({c.key: c for c in _counts(at, items, caches, coins)} for at in (*tables, past.table))
    for key, count in now.items():
        was, became = (then[key].value if key in then else 0 for then in (before, after))
        if moved := became - was + past.mended(key):
            yield count, moved


def _purses(table: AnyTable, caches: list[str]) -> list[tuple[Stash, MutableMapping[str, int]]]:
    found = [purse_of(table), *filter(None, (table.state.find(Stash, id) for id in caches))]
    return [(stash, coins_in(table, stash)) for stash in found]


def _counts(table: AnyTable, items: dict[str, list[Item]], caches: list[str], coins: list[str]) -> Iterator[Count]:
    for who in table.creatures(list(items)):
        numbers, mosts, secret = stored_numbers(who), maximums(who), who.role is Role.NPC
        for label, value in sorted(numbers.items(), key=lambda pair: pair[0] not in mosts.values()):
            put = partial(set_figure, table, who, label)
            yield Count(f"{who.id}/{label}", who.name, label, value, put, numbers.get(mosts.get(label, "")), secret)
        for item in items[who.id]:
            held = sum(each.count for each in who.items if each.name == item.name)
            carry = partial(_set_carried, who, item)
            yield Count(f"{who.id}/item/{item.name}", who.name, item.name, held, carry, secret=secret)
    for stash, purse in _purses(table, caches):
        for unit in coins:
            yield Count(
                f"{stash.id}/coin/{unit}", stash.name, unit, purse.get(unit, 0), partial(purse.__setitem__, unit)
            )


def _set_carried(who: Creature, item: Item, count: int) -> None:
    held = [each for each in who.items if each.name == item.name]
    surplus = sum(each.count for each in held) - count
    if surplus < 0:
        who.gain(replace(item, count=-surplus))
    for each in held:
        taken = max(min(each.count, surplus), 0)
        who.lose(each, taken)
        surplus -= taken


def _offer(past: Hindsight, count: Count, change: int) -> None:
    """A correction takes nothing below 0, and nothing above its maximum."""
    value = max(count.value + change, min(count.value, 0))
    value = value if count.most is None or change < 0 else max(min(value, count.most), count.value)
    what = f"{count.owner}’s {count.label}"
    if value != count.value and past.agrees(f"moved {what}", f"Change it from {count.value} to {value}?"):
        count.put(value)
        past.mend(count.key, change)
        past.say("{what} goes from {was} to {now}.", what=what, was=count.value, now=value, secret=count.secret)
