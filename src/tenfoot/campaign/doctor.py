"""Checking a campaign from end to end. The game is tried on a copy, so that checking changes nothing."""

import shutil
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from tenfoot.campaign import backups, database, house_file
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.database import FILE
from tenfoot.engine.state import Thing
from tenfoot.engine.table import AnyTable
from tenfoot.engine.wording import first_few
from tenfoot.errors import HOW_TO_RESTORE, TenfootError

_MOST_TOLD = 10
_MAKE_ONE = "`tenfoot backup` makes one, or says why it cannot."
_ASTRAY = """
    WITH last AS (SELECT shelf, id, after, max(action) FROM changes WHERE action <= ? GROUP BY shelf, id),
    expected AS (SELECT shelf, id, after FROM last WHERE after IS NOT NULL)
    SELECT shelf, id FROM (SELECT * FROM things EXCEPT SELECT * FROM expected)
    UNION SELECT shelf, id FROM (SELECT * FROM expected EXCEPT SELECT * FROM things)
"""


class Finding(Struct, frozen=True):
    part: str
    ok: bool
    text: str


def examine(folder: Path) -> list[Finding]:
    with TemporaryDirectory() as spare:
        copy = Path(spare)
        try:
            if not (folder / FILE).exists():
                raise TenfootError(f"{FILE} is missing. {HOW_TO_RESTORE}")
            backups.copy(folder / FILE, copy / FILE)
            if (folder / house_file.NAME).is_file():
                shutil.copyfile(folder / house_file.NAME, copy / house_file.NAME)
            with Campaign(copy) as campaign:
                findings = [Finding("Database", True, "Every page reads."), *_game(campaign)]
        except TenfootError as error:
            findings = [Finding("Database", False, str(error).replace(spare, str(folder)))]
    return [*findings, _disk(folder), _backups(folder)]


def kinds_of(table: AnyTable) -> dict[str, type[Thing]]:
    """The class that each shelf is read as. Where rulesets use one name for a shelf, it is this one's."""
    ruleset, found, waiting = table.rulebook.ruleset, [], [Thing]
    while waiting:
        waiting += (kind := waiting.pop()).__subclasses__()
        if "shelf" in vars(kind):
            found.append(kind)
    found.sort(key=lambda kind: kind.__module__.startswith(tuple(ruleset.modules)))
    return {kind.shelf: kind for kind in found}


def _game(campaign: Campaign) -> Iterator[Finding]:
    file, well = house_file.HouseFile(campaign.store), "The ruleset and the house rules load."
    if not file.path.exists():
        file.path.write_text(file.in_force(), encoding="utf-8")
        well += f" {house_file.NAME} is missing, and will be written again when the campaign is next opened."
    fault = campaign.check_house_rules()
    yield Finding("Rules", not fault, fault or well)
    with campaign.looking() as table:
        yield _verdict("State", list(_unreadable(table)), "Everything in play reads.")
        yield _history(campaign)


def _unreadable(table: AnyTable) -> Iterator[str]:
    for kind in kinds_of(table).values():
        for id in table.state.ids(kind):
            try:
                table.state.find(kind, id)
            except TenfootError as error:
                yield str(error)


def _history(campaign: Campaign) -> Finding:
    store = campaign.store
    faults = [
        f"The {shelf} “{id}” is not as the last action left it, so it was changed outside Tenfoot. Restore a backup."
        for shelf, id in store.db.execute(_ASTRAY, (store.head,))
    ]
    try:
        entries, waiting = len(store.entries(public=False)), len(campaign.waiting())
    except TenfootError as error:
        return Finding("History", False, str(error))
    return _verdict("History", faults, f"Actions: {store.head:,}. Entries: {entries:,}. Paused: {waiting}.")


def _verdict(part: str, faults: list[str], well: str) -> Finding:
    return Finding(part, not faults, first_few(faults, _MOST_TOLD) or well)


def _disk(folder: Path) -> Finding:
    path, free = folder / FILE, shutil.disk_usage(folder).free
    if path.exists() and not database.is_writable(path):
        return Finding("Disk", False, "The campaign is read-only. To play it, copy the folder somewhere else.")
    if path.exists() and free < 3 * path.stat().st_size:
        return Finding("Disk", False, f"Only {free / 1e6:,.1f} MB is free, too little for backups. Make room.")
    return Finding("Disk", True, f"{free / 1e6:,.0f} MB is free.")


def _backups(folder: Path) -> Finding:
    listed, path = backups.listed(folder), folder / FILE
    kept = [each for each in listed if each.reason is not backups.Reason.UNUSABLE]
    if not kept:
        return Finding("Backups", False, f"There are none. {_MAKE_ONE}")
    latest = kept[0].name
    try:
        database.check_file(folder / backups.FOLDER / latest)
    except TenfootError as error:
        return Finding("Backups", False, f"{error} {_MAKE_ONE}")
    # What a restore set aside counts too: the restore changed the file, and left it as a backup is.
    if path.exists() and datetime.fromtimestamp(path.stat().st_mtime, UTC) - listed[0].made > timedelta(days=1):
        return Finding("Backups", False, f"The newest, {latest}, is over a day behind. {_MAKE_ONE}")
    return Finding("Backups", True, f"Kept: {len(kept)}. The newest, {latest}, is sound.")
