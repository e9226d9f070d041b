"""Late corrections. The old entry changes, the referee is offered what follows for today, and later play stands."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.common.chronicle.stashes import Stash, coins_in, purse_of
from tenfoot.common.editing import editables, set_figure
from tenfoot.engine.actions import action
from tenfoot.engine.answerers import Chance
from tenfoot.engine.creatures import Creature, Item, Role, Standing
from tenfoot.engine.parameters import Arg
from tenfoot.engine.past import Correction, Deed
from tenfoot.engine.state import Snapshot, Thing
from tenfoot.engine.table import AnyTable, Table
from tenfoot.errors import TenfootError

EntryNumber = Annotated[int, Arg("`tenfoot log --numbers` shows it.", least=1)]
_NUMBER = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9}")


class Mended(Thing, kw_only=True):
    """What has been made good of the action whose number is its id, so that nothing is given back twice."""

    shelf: ClassVar[str] = "mended"
    by: dict[str, int] = {}


class Count(Struct, frozen=True):
    """Anything countable that an action can move: a figure, some items, some coins."""

    key: str
    owner: str
    label: str
    value: int
    put: Callable[[int], object]
    most: int | None = None
    secret: bool = False


@action("strike-entry", "Strike an entry", example="212")
def strike(table: AnyTable, entry: EntryNumber) -> None:
    """Strike an old journal entry, and be offered the change to present figures. Later play is left alone."""
    deed = _deed(table, entry)
    table.state.add(Correction(id=deed.id))
    table.say("Struck from the journal: “{text}”", text=deed.entry.text, secret=True)
    for count, moved in _moved(table, deed):
        _offer(table, deed, count, -moved)
    for who in _killed(table, deed):
        if _agrees(table, f"{who.name} died in “{deed.title}”. Bring them back?"):
            who.standing = Standing.ACTIVE
            table.say("Correction: {who} is alive.", who=who, secret=who.role is Role.NPC)


@action("amend-entry", "Amend an entry", example='212 "Ada takes 3 damage."')
def amend(table: AnyTable, entry: EntryNumber, text: Annotated[str, Arg(long=True)]) -> None:
    """Reword an old journal entry. Change an amount in it, and be offered the difference to present figures."""
    deed = _deed(table, entry)
    table.state.add(Correction(id=deed.id, text=text))
    table.say("Amended in the journal: “{old}” is now “{new}”", old=deed.entry.text, new=text, secret=True)
    pairs = [pair for pair in zip(_numbers(deed.entry.text), _numbers(text), strict=False) if pair[0] != pair[1]]
    offered = False
    for count, moved in _moved(table, deed):
        if (new := next((new for old, new in pairs if old == abs(moved)), None)) is not None:
            _offer(table, deed, count, (new if moved > 0 else -new) - moved)
            offered = True
    if pairs and not offered:
        table.say("No figure moved by just that amount, so none is changed. Edit the sheet if need be.", secret=True)


def _deed(table: AnyTable, number: int) -> Deed:
    deed = table.state.find(Deed, str(number))
    if deed is None:
        raise TenfootError(f"The journal has no entry {number}, or it is struck. See `tenfoot log --numbers`.")
    return replace(deed, id=str(number))


def _numbers(text: str) -> list[int]:
    return [int(number.replace(",", "")) for number in _NUMBER.findall(text)]


def _as_it_stood(table: AnyTable, deed: Deed, *, after: bool) -> AnyTable:
    bodies = {(change.shelf, change.id): change.after if after else change.before for change in deed.changes}
    return Table(table.rulebook, Chance(0), Snapshot(bodies, table.state.snapshot()), journal=False)


def _concerned(table: AnyTable, deed: Deed) -> list[str]:
    """Whoever the action changed; or, if the entry names some of them, only those."""
    ids = [change.id for change in deed.changes if change.shelf == Creature.shelf and change.before and change.after]
    then = _as_it_stood(table, deed, after=True).creatures(ids)
    named = [who for who in then if re.search(rf"(?<!\w){re.escape(who.name)}(?!\w)", deed.entry.text)]
    latest = {who.id: who.kind for who in table.creatures(ids)}
    # A foe's number is used again once it has gone, so today's Goblin 1 may be another.
    return [who.id for who in named or then if who.id in latest and not (who.kind and _is_stale(table, deed, who))]


def _is_stale(table: AnyTable, deed: Deed, foe: Creature) -> bool:
    return table.encounter is None or foe.id not in table.encounter.others or deed.entry.time < table.encounter.began


def _moved(table: AnyTable, deed: Deed) -> Iterator[tuple[Count, int]]:
    """Each present count that the action moved, and by how much, net of earlier corrections."""
    ids, tables = _concerned(table, deed), [_as_it_stood(table, deed, after=after) for after in (False, True)]
    caches = [change.id for change in deed.changes if change.shelf == Stash.shelf]
    items = {id: [item for then in tables for who in then.creatures([id]) for item in who.items] for id in ids}
    coins = [unit for then in tables for _, _, held in _purses(then, caches) for unit in held]
    before, after, now = ({c.key: c for c in _counts(at, items, caches, coins)} for at in (*tables, table))
    mended = table.state.one(Mended, str(deed.action)).by
    for key, count in now.items():
        was, became = (then[key].value if key in then else 0 for then in (before, after))
        if moved := became - was + mended.get(key, 0):
            yield count, moved


def _purses(table: AnyTable, caches: list[str]) -> list[tuple[str, str, dict[str, int]]]:
    found = [purse_of(table), *filter(None, (table.state.find(Stash, id) for id in caches))]
    return [(stash.id, stash.name, coins_in(table, stash)) for stash in found]


def _counts(table: AnyTable, items: dict[str, list[Item]], caches: list[str], coins: list[str]) -> Iterator[Count]:
    for who in table.creatures(list(items)):
        figures = {label: each.value(who) for label, each in editables(who).items()}
        numbers = {label: v for label, v in figures.items() if isinstance(v, int) and not isinstance(v, bool)}
        secret = who.role is Role.NPC
        for label, value in sorted(numbers.items(), key=lambda pair: not pair[0].startswith("Max ")):
            put = partial(_set_figure, table, who, label)
            yield Count(f"{who.id}/{label}", who.name, label, value, put, numbers.get(f"Max {label}"), secret)
        for item in items[who.id]:
            held = sum(each.count for each in who.items if each.name == item.name)
            put = partial(_set_carried, who, item)
            yield Count(f"{who.id}/item/{item.name}", who.name, item.name, held, put, secret=secret)
    for id, name, purse in _purses(table, caches):
        for unit in coins:
            yield Count(f"{id}/coin/{unit}", name, unit, purse.get(unit, 0), partial(purse.__setitem__, unit))


def _set_figure(table: AnyTable, who: Creature, label: str, value: int) -> None:
    set_figure(table, who, label, str(value))


def _set_carried(who: Creature, item: Item, count: int) -> None:
    held = [each for each in who.items if each.name == item.name]
    surplus = sum(each.count for each in held) - count
    if surplus < 0:
        who.gain(replace(item, count=-surplus))
    for each in held:
        taken = max(min(each.count, surplus), 0)
        who.lose(each, taken)
        surplus -= taken


def _killed(table: AnyTable, deed: Deed) -> list[Creature]:
    ids = _concerned(table, deed)
    living = {who.id for who in _as_it_stood(table, deed, after=False).creatures(ids) if who.alive}
    died = {who.id for who in _as_it_stood(table, deed, after=True).creatures(ids) if not who.alive}
    return [who for who in table.creatures(ids) if who.id in living & died and not who.alive]


def _offer(table: AnyTable, deed: Deed, count: Count, change: int) -> None:
    value = max(count.value + change, min(count.value, 0))
    value = value if count.most is None or change < 0 else max(min(value, count.most), count.value)
    question = f"“{deed.title}” moved {count.owner}’s {count.label}. Change it from {count.value} to {value}?"
    if value == count.value or not _agrees(table, question):
        return
    count.put(value)
    mended = table.state.one(Mended, str(deed.action)).by
    mended[count.key] = mended.get(count.key, 0) + change
    table.say(
        "Correction: {owner}’s {label} goes from {was} to {now}.",
        owner=count.owner,
        label=count.label,
        was=count.value,
        now=value,
        secret=count.secret or deed.entry.secret,
    )


def _agrees(table: AnyTable, question: str) -> bool:
    return table.choose(question, ("yes", "no"), default="yes", kind="correction") == "yes"
