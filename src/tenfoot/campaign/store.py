"""The SQLite file. It knows documents, their befores and afters, and nothing of any game."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from tenfoot.engine.journal import Entry
from tenfoot.engine.past import Correction
from tenfoot.engine.state import Change
from tenfoot.errors import TenfootError

FORMAT = 1
_APPLICATION = 0x31304654  # "10FT"
_WAIT_FOR_LOCK = 20


class Logged(Struct, frozen=True):
    number: int
    action: int
    entry: Entry


def _entry(body: str, amended: str | None) -> Entry:
    entry = msgspec.json.decode(body, type=Entry)
    return msgspec.structs.replace(entry, text=amended, working="", outcome="") if amended else entry


class Store:
    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        with self._explained():
            self._db = sqlite3.connect(path, isolation_level=None, timeout=_WAIT_FOR_LOCK, check_same_thread=False)
            try:
                self._prepare(create)
            except BaseException:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[None]:
        """All of it or none of it. Within another, it is part of that one."""
        if self._db.in_transaction:
            yield
            return
        with self._explained():
            self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self._db.commit()
            finally:
                self._db.rollback()

    def read(self, shelf: str, id: str) -> bytes | None:
        row = self._db.execute("SELECT body FROM things WHERE shelf = ? AND id = ?", (shelf, id)).fetchone()
        return row[0].encode() if row else None

    def ids(self, shelf: str) -> list[str]:
        return [id for (id,) in self._db.execute("SELECT id FROM things WHERE shelf = ? ORDER BY id", (shelf,))]

    def everything(self) -> Iterator[tuple[str, str, str]]:
        return self._db.execute("SELECT shelf, id, body FROM things ORDER BY shelf, id")

    def setting(self, key: str) -> str:
        row = self._db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        return str(row[0]) if row else ""

    def set_setting(self, key: str, value: str | int) -> None:
        self._db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))

    @property
    def head(self) -> int:
        return int(self.setting("head") or 0)

    @property
    def revision(self) -> int:
        """Goes up whenever anything that the referee can see changes."""
        return int(self.setting("revision") or 0)

    def record(self, title: str, changes: Iterable[Change], entries: Iterable[Entry]) -> None:
        """Add an action. Whatever had been undone can no longer be redone."""
        action = self.head + 1
        self._db.execute("DELETE FROM actions WHERE id >= ?", (action,))
        self._db.execute("INSERT INTO actions VALUES (?, ?)", (action, title))
        rows = [(action, c.shelf, c.id, c.before and c.before.decode(), c.after and c.after.decode()) for c in changes]
        self._db.executemany("INSERT INTO changes VALUES (?, ?, ?, ?, ?)", rows)
        self._db.executemany(
            "INSERT INTO entries (action, secret, body) VALUES (?, ?, ?)",
            [(action, entry.secret, msgspec.json.encode(entry).decode()) for entry in entries],
        )
        self.step(forwards=True)

    def title(self, action: int) -> str | None:
        """None for the action that made the campaign, which cannot be undone."""
        row = self._db.execute("SELECT title FROM actions WHERE id = ? AND id > 1", (action,)).fetchone()
        return row[0] if row else None

    def step(self, *, forwards: bool) -> None:
        """Put in place the after of the next action, or the before of the last. No rule runs."""
        head = self.head
        changed = self._db.execute("SELECT shelf, id, before, after FROM changes WHERE action = ?", (head + forwards,))
        for shelf, id, before, after in changed.fetchall():
            if (body := after if forwards else before) is None:
                self._db.execute("DELETE FROM things WHERE shelf = ? AND id = ?", (shelf, id))
            else:
                self._db.execute("INSERT OR REPLACE INTO things VALUES (?, ?, ?)", (shelf, id, body))
        self.set_setting("head", head + (1 if forwards else -1))
        self._touch()

    def entries(
        self, *, public: bool, before: int | None = None, most: int | None = None, after: int = 0
    ) -> list[Logged]:
        """The latest entries that are neither undone nor struck, as amended, oldest first."""
        rows = self._db.execute(
            "SELECT e.id, e.action, e.body, json_extract(c.body, '$.text') AS amended FROM entries e "
            "LEFT JOIN things c ON c.shelf = ? AND c.id = CAST(e.id AS TEXT) "
            "WHERE +e.action <= ? AND e.id > ? AND e.id < ? AND e.secret <= ? AND amended IS NOT '' "
            "ORDER BY e.id DESC LIMIT ?",
            (Correction.shelf, self.head, after, 2**62 if before is None else before, not public, most or -1),
        )
        return [Logged(id, action, _entry(body, amended)) for id, action, body, amended in rows][::-1]

    def changes(self, action: int) -> list[Change]:
        rows = self._db.execute("SELECT shelf, id, before, after FROM changes WHERE action = ?", (action,))
        return [Change(shelf, id, was and was.encode(), now and now.encode()) for shelf, id, was, now in rows]

    def waiting(self) -> dict[int, str]:
        return dict(self._db.execute("SELECT id, body FROM waiting ORDER BY id").fetchall())

    def keep_waiting(self, id: int | None, body: str) -> int:
        self._touch()
        return self._db.execute("INSERT OR REPLACE INTO waiting VALUES (?, ?)", (id, body)).lastrowid or 0

    def stop_waiting(self, id: int) -> None:
        self._touch()
        self._db.execute("DELETE FROM waiting WHERE id = ?", (id,))

    def _touch(self) -> None:
        self.set_setting("revision", self.revision + 1)

    def _prepare(self, create: bool) -> None:
        if create:
            schema = (Path(__file__).parent / "schema.sql").read_text(encoding="utf-8")
            self._db.executescript(
                f"PRAGMA journal_mode = WAL; BEGIN; {schema}"
                f"PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {FORMAT}; COMMIT;"
            )
        application, version = (
            self._db.execute(f"PRAGMA {p}").fetchone()[0] for p in ("application_id", "user_version")
        )
        if application != _APPLICATION:
            raise TenfootError(f"{self.path} is not a Tenfoot campaign. It has been left untouched; restore a backup.")
        if version > FORMAT:
            raise TenfootError(
                f"{self.path} was saved by a newer Tenfoot (format {version}; this one reads up to {FORMAT}). "
                "It has been left untouched; upgrade Tenfoot."
            )
        self._db.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise TenfootError(
                f"{self.path} cannot be used just now: {error}. Nothing was changed. "
                "Check that its folder can be written to, that the disk has room, and that nothing else has it locked."
            ) from None
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:
                raise
            raise TenfootError(
                f"{self.path} is damaged: {error}. It has been left untouched; restore a backup."
            ) from None
