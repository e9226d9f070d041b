"""The SQLite file. It knows documents, their befores and afters, and nothing of any game."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from tenfoot.campaign import backups, database
from tenfoot.campaign.database import Damaged
from tenfoot.campaign.leftovers import signatures
from tenfoot.campaign.migrations import migrate, present_format
from tenfoot.engine.journal import Entry
from tenfoot.engine.past import Correction
from tenfoot.engine.state import Change
from tenfoot.engine.wording import has_every_word

T = TypeVar("T")
_LAST_PART = "coalesce(CASE WHEN json_valid(body) THEN json_extract(body, '$.played.action') END, 0)"
"""Of a paused action: the number of the action that holds what it has committed."""
_DROPPED_BY = "CASE WHEN json_valid(body) THEN json_extract(body, '$.dropped_by') END"
"""Of a paused action: the number of the action that has left it behind, if any."""
_MOST_DROPPED = 20
"""Every action looks through them, so they may not pile up."""
_ENTRY = msgspec.json.Decoder(Entry)


class Logged(Struct, frozen=True):
    number: int
    action: int
    entry: Entry


def _entry(body: str, amended: str | None) -> Entry:
    entry = _ENTRY.decode(body)
    return msgspec.structs.replace(entry, text=amended, working="", outcome="") if amended else entry


class Store:
    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        if create:
            database.create(path).close()
        self._seen = signatures(path)
        self.db = _opened(path)

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[None]:
        """Within another, it is part of that one."""
        if not self.db.in_transaction:
            self._follow_file()
        with database.transaction(self.db, self.path, write=write):
            yield

    def read(self, shelf: str, id: str) -> bytes | None:
        rows = self._rows("SELECT CAST(body AS BLOB) FROM things WHERE shelf = ? AND id = ?", shelf, id)
        return bytes(rows[0][0] or b"") if rows else None

    def ids(self, shelf: str) -> list[str]:
        return [id for (id,) in self.db.execute("SELECT id FROM things WHERE shelf = ? ORDER BY id", (shelf,))]

    def everything(self) -> Iterator[tuple[str, str, str]]:
        return self.db.execute("SELECT shelf, id, body FROM things ORDER BY shelf, id")

    def setting(self, key: str) -> str:
        rows = self._rows("SELECT value FROM meta WHERE key = ?", key)
        return str(rows[0][0]) if rows else ""

    def set_setting(self, key: str, value: str | int) -> None:
        self.db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))

    def forget_settings(self, prefix: str, *, keeping: int) -> None:
        """Of those whose keys begin so, all but the few with the highest values."""
        older = "SELECT key FROM meta WHERE key GLOB ? ORDER BY value DESC LIMIT -1 OFFSET ?"
        self.db.execute(f"DELETE FROM meta WHERE key IN ({older})", (f"{prefix}*", keeping))

    @property
    def head(self) -> int:
        return self._number("head")

    @property
    def revision(self) -> int:
        """Differs whenever anything that the referee can see does."""
        with self.transaction(write=False):
            return database.revision_of(self.db, self.path)

    def record(self, title: str, changes: Iterable[Change], entries: Iterable[Entry]) -> None:
        """Add an action. Whatever had been undone can no longer be redone."""
        action = self.head + 1
        self._forget_from(action)
        self.db.execute("INSERT INTO actions VALUES (?, ?)", (action, title))
        self._add_changes(action, changes)
        self.db.executemany(
            "INSERT INTO entries (action, secret, body) VALUES (?, ?, ?)",
            [(action, entry.secret, msgspec.json.encode(entry).decode()) for entry in entries],
        )
        self.step(forwards=True)

    def join(self, first: int, title: str) -> None:
        """Make one action of all from this one to the last."""
        joined: dict[tuple[str, str], Change] = {}
        for change in (change for action in range(first, self.head + 1) for change in self.changes(action)):
            earliest = joined.get((change.shelf, change.id), change)
            joined[change.shelf, change.id] = msgspec.structs.replace(change, before=earliest.before)
        self.db.execute("UPDATE entries SET action = ?1 WHERE action > ?1", (first,))
        self.db.execute("DELETE FROM actions WHERE id > ?", (first,))
        self.db.execute(f"DELETE FROM waiting WHERE {_DROPPED_BY} > ?", (first,))
        self.db.execute("DELETE FROM changes WHERE action = ?", (first,))
        self.db.execute("UPDATE actions SET title = ? WHERE id = ?", (title, first))
        self._add_changes(first, (change for change in joined.values() if change.before != change.after))
        self.set_setting("head", first)

    def take_back(self) -> None:
        """Undo the last action, and leave nothing to redo."""
        self.step(forwards=False)
        self._forget_from(self.head + 1)

    def title(self, action: int) -> str | None:
        """None for the action that made the campaign, which cannot be undone."""
        row = self.db.execute("SELECT title FROM actions WHERE id = ? AND id > 1", (action,)).fetchone()
        return row[0] if row else None

    def step(self, *, forwards: bool) -> None:
        """Put in place the after of the next action, or the before of the last. No rule runs."""
        head = self.head
        changed = self.db.execute("SELECT shelf, id, before, after FROM changes WHERE action = ?", (head + forwards,))
        for shelf, id, before, after in changed.fetchall():
            if (body := after if forwards else before) is None:
                self.db.execute("DELETE FROM things WHERE shelf = ? AND id = ?", (shelf, id))
            else:
                self.db.execute("INSERT OR REPLACE INTO things VALUES (?, ?, ?)", (shelf, id, body))
        self.set_setting("head", head + (1 if forwards else -1))

    def entries(
        self, *, public: bool, before: int | None = None, most: int | None = None, after: int = 0, search: str = ""
    ) -> list[Logged]:
        """The latest entries that are neither undone nor struck, as amended, oldest first.

        With `search`, only those that hold all its words in what their reader may see.
        """
        head = self.head  # First, since outside a transaction it may open the file again.
        rows = self.db.execute(
            "SELECT e.id, e.action, e.body, json_extract(c.body, '$.text') AS amended FROM entries e "
            "LEFT JOIN things c ON c.shelf = ? AND c.id = CAST(e.id AS TEXT) "
            "WHERE +e.action <= ? AND e.id > ? AND e.id < ? AND e.secret <= ? AND amended IS NOT '' "
            "ORDER BY e.id DESC",
            (Correction.shelf, head, after, 2**62 if before is None else before, not public),
        )
        found = (Logged(id, action, _entry(body, amended)) for id, action, body, amended in rows)
        if search.strip():
            found = (each for each in found if has_every_word(_said(each.entry, public=public), search))
        try:
            with closing(rows):
                return list(islice(found, most or None))[::-1]
        except (msgspec.DecodeError, TypeError) as error:
            raise Damaged(self.path, f"an entry of its journal cannot be read ({error})") from None

    def changes(self, action: int) -> list[Change]:
        rows = self.db.execute("SELECT shelf, id, before, after FROM changes WHERE action = ?", (action,))
        return [Change(shelf, id, was and was.encode(), now and now.encode()) for shelf, id, was, now in rows]

    def versions(self, shelf: str) -> Iterator[str]:
        """Every document that an action, done or undone, has put on a shelf."""
        return (body for (body,) in self._rows("SELECT after FROM changes WHERE shelf = ? AND after NOT NULL", shelf))

    def document(self, body: str, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(body, type=kind)
        except (msgspec.DecodeError, TypeError) as error:
            raise Damaged(self.path, f"a document in it cannot be read ({error})") from None

    def waiting(self) -> dict[int, str]:
        """Less any whose committed part is undone, and any that an action which is not undone has dropped."""
        stands = f"{_LAST_PART} <= ?1 AND coalesce({_DROPPED_BY} > ?1, TRUE)"
        return dict(self._rows(f"SELECT id, body FROM waiting WHERE {stands} ORDER BY id", self.head))

    def keep_waiting(self, id: int | None, body: str) -> int:
        return self.db.execute("INSERT OR REPLACE INTO waiting VALUES (?, ?)", (id, body)).lastrowid or 0

    def stop_waiting(self, id: int) -> None:
        self.db.execute("DELETE FROM waiting WHERE id = ?", (id,))

    def drop_waiting(self, id: int) -> None:
        """It comes back if the last action is undone, unless many more are dropped before then."""
        self.db.execute("UPDATE waiting SET body = json_set(body, '$.dropped_by', ?) WHERE id = ?", (self.head, id))
        older = f"SELECT id FROM waiting WHERE {_DROPPED_BY} NOT NULL ORDER BY {_DROPPED_BY} DESC LIMIT -1 OFFSET ?"
        self.db.execute(f"DELETE FROM waiting WHERE id IN ({older})", (_MOST_DROPPED,))

    def _follow_file(self) -> None:
        """A connection would go on with a file that has been replaced, or mix its cached pages with the new one's."""
        if (found := signatures(self.path)) != self._seen:
            stale, self.db, self._seen = self.db, _opened(self.path), found
            stale.close()

    def _add_changes(self, action: int, changes: Iterable[Change]) -> None:
        rows = [(action, c.shelf, c.id, c.before and c.before.decode(), c.after and c.after.decode()) for c in changes]
        self.db.executemany("INSERT INTO changes VALUES (?, ?, ?, ?, ?)", rows)

    def _forget_from(self, action: int) -> None:
        self.db.execute("DELETE FROM actions WHERE id >= ?", (action,))
        self.db.execute(f"DELETE FROM waiting WHERE {_LAST_PART} >= ?", (action,))
        self.db.execute(
            f"UPDATE waiting SET body = json_remove(body, '$.dropped_by') WHERE {_DROPPED_BY} >= ?", (action,)
        )

    def _rows(self, sql: str, *values: object) -> list[Any]:
        """For what may be asked outside a transaction, where nothing else would explain a failure."""
        if self.db.in_transaction:
            return self.db.execute(sql, values).fetchall()
        with self.transaction(write=False):
            return self.db.execute(sql, values).fetchall()

    def _number(self, key: str) -> int:
        try:
            return int(self.setting(key) or 0)
        except ValueError:
            raise Damaged(self.path, f"its {key} is not a number") from None


def _opened(path: Path) -> Connection:
    """In the present format. One that cannot be written to is migrated in memory, so that it can still be read."""
    db = database.connect_for_play(path)
    try:
        if database.format_of(db, path) < present_format():
            if read_only := database.is_read_only(db):
                db = database.in_memory(db)
            with database.transaction(db, path, write=True):
                if (stored := database.format_of(db, path)) < present_format():
                    if not read_only:
                        backups.make(path.parent, backups.Reason.MIGRATION)
                    migrate(db, stored)
            db.execute(f"PRAGMA query_only = {read_only}")
    except BaseException:
        db.close()
        raise
    return db


def _said(entry: Entry, *, public: bool) -> str:
    return f"{entry.text} {entry.working} {entry.outcome} {'' if public else entry.aside}"
