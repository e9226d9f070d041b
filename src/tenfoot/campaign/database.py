"""Opening a campaign's SQLite file, and saying what is wrong with one that cannot be used."""

import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from importlib.resources import files
from itertools import product
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory

from tenfoot.campaign.migrations import present_format
from tenfoot.errors import HOW_TO_RESTORE, TenfootError, Unreadable
from tenfoot.strangers import DATABASE

FILE = DATABASE
_APPLICATION = 0x31304654  # "10FT"
_WAIT_FOR_LOCK = 20
_READ_ONLY = "it or its folder is read-only, or the disk is full. Copy the folder to where it can be written to"
_UNWRITABLE = {
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_FULL: "the disk is full. Make room, and try again",
    sqlite3.SQLITE_IOERR: "the disk is full, failing or unplugged. Check it, and try again",
}
_BUSY = dict.fromkeys(
    (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL),
    "another program has it locked. Close that, and try again",
)


class Damaged(Unreadable):
    def __init__(self, path: Path, cause: object) -> None:
        fix = HOW_TO_RESTORE if path.name == FILE else "Use another copy."
        super().__init__(f"{path} is damaged: {cause}. It has been left untouched. {fix}")


class TooNew(TenfootError):
    def __init__(self, path: Path, stored_format: int) -> None:
        super().__init__(
            f"{path} was saved by a newer Tenfoot (format {stored_format}; this one reads up to {present_format()}). "
            "It has been left untouched; upgrade Tenfoot."
        )


def create(path: Path) -> Connection:
    with explained(path):
        db = _connect(path, "mode=rwc")
        with _closed_on_error(db):
            db.executescript(
                f"PRAGMA journal_mode = WAL; BEGIN; {_schema()}"
                f"PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {present_format()}; COMMIT;"
            )
        return _checked(db, path)


def connect(path: Path) -> Connection:
    """One that cannot be written to is opened for reading, and refuses each change."""
    with explained(path):
        if is_writable(path):
            try:
                _check_before_recovery(path)
                return _checked(_connect(path, "mode=rw"), path)
            except sqlite3.OperationalError as error:
                if _code(error) not in _UNWRITABLE:
                    raise
        db = _checked(_without_writing(path), path)
        db.execute("PRAGMA query_only = ON")
        return db


def is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def is_read_only(db: Connection) -> bool:
    return bool(_pragma(db, "query_only"))


def format_of(db: Connection, path: Path) -> int:
    if (stored := _pragma(db, "user_version")) > present_format():
        raise TooNew(path, stored)
    return stored


def in_memory(db: Connection) -> Connection:
    """A copy, in place of the original."""
    with closing(db):
        db.backup(copy := sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False))
    return copy


@contextmanager
def transaction(db: Connection, path: Path, *, write: bool) -> Iterator[None]:
    """All of it or none of it. Within another, it is part of that one."""
    if db.in_transaction:
        yield
        return
    with explained(path):
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        try:
            format_of(db, path)  # A newer Tenfoot may have migrated it since it was opened.
            yield
            db.commit()
        finally:
            db.rollback()


def settle(db: Connection, path: Path) -> None:
    """Move the log of recent actions into the file itself. Closing would too, but says nothing if it fails."""
    with explained(path):
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def check_whole(db: Connection, path: Path) -> None:
    """Read every page and every document. It takes too long for opening, so it is for copies and the doctor."""
    questions = {
        "its pages do not add up": "SELECT 1 FROM pragma_integrity_check(1) WHERE integrity_check != 'ok'",
        "part of its history is missing": "SELECT 1 FROM pragma_foreign_key_check",
        "its actions have a gap": "SELECT 1 FROM (SELECT count(*) n, max(id) m FROM actions) WHERE n IS NOT m",
        "it has lost its place in its history": (
            "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM meta, actions WHERE key = 'head' AND id = value)"
        ),
        "it names no ruleset": "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM meta WHERE key = 'ruleset')",
    }
    documents = ("things.body", "entries.body", "waiting.body", "changes.before", "changes.after")
    for table, column in (each.split(".") for each in documents):
        questions[f"a {column} in its {table} is not a document"] = (
            f"SELECT 1 FROM {table} WHERE {column} IS NOT NULL "
            f"AND NOT (typeof({column}) = 'text' AND {column} LIKE '{{%' AND json_valid({column}))"
        )
    with explained(path):
        for fault, question in questions.items():
            if db.execute(question).fetchone():
                raise Damaged(path, fault)


def check_file(path: Path) -> None:
    with closing(connect(path)) as db:
        check_whole(db, path)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        if cause := (_UNWRITABLE | _BUSY).get(_code(error)):
            raise TenfootError(f"{path} cannot be used just now: {cause}. Nothing was changed.") from None
        raise Damaged(path, str(error)[:100]) from None


def _connect(path: Path, how: str) -> Connection:
    # With no host in it, which SQLite would refuse, even for a folder shared over a network.
    address = "file://" + re.sub("^file:(//(?=/))?", "", path.absolute().as_uri())
    return sqlite3.connect(
        f"{address}?{how}", uri=True, isolation_level=None, timeout=_WAIT_FOR_LOCK, check_same_thread=False
    )


def _check_before_recovery(path: Path) -> None:
    """A connection that may write would, on closing, move the log that a crash left into even a damaged file.

    Looking at the ends of the tables finds a file that was cut short or wiped, and costs the same at any size.
    """
    if _size(_log_of(path)):
        if not _size(path):  # Any connection would delete the log.
            raise Damaged(path, "it is empty")
        with closing(_checked(_connect(path, "mode=ro"), path)) as db:
            for table, order in product(("things", "changes", "entries"), ("ASC", "DESC")):
                db.execute(f"SELECT * FROM {table} ORDER BY rowid {order} LIMIT 1").fetchall()


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _without_writing(path: Path) -> Connection:
    """SQLite writes an index beside a file even to read it, unless it may ignore the log of recent actions."""
    log = _log_of(path)
    try:
        path.open("rb").close()
        if not _size(log):
            return _connect(path, "mode=ro&immutable=1")
        with TemporaryDirectory() as spare:
            for file in (path, log):
                shutil.copyfile(file, Path(spare, file.name))
            return in_memory(_connect(Path(spare, path.name), "mode=rw"))
    except OSError as error:
        raise TenfootError(f"{path} cannot be read: {error.strerror}. Check the disk, and who may open it.") from None


def _checked(db: Connection, path: Path) -> Connection:
    with _closed_on_error(db):
        db.execute("PRAGMA trusted_schema = OFF")
        if _pragma(db, "application_id") != _APPLICATION or format_of(db, path) < 1:
            raise Damaged(path, "it is empty, or is not a Tenfoot campaign")
        # A view or a trigger is a program, and the campaign may be a stranger's.
        try:
            found = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE name NOT GLOB 'sqlite_*'")}
        except UnicodeDecodeError:  # SQLite's complaint quotes the damage.
            found = set()
        if found != set(re.findall(r"^CREATE [^;]+", _schema(), re.MULTILINE)):
            raise Damaged(path, "its tables are not the ones that Tenfoot made")
        db.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
    return db


@contextmanager
def _closed_on_error(db: Connection) -> Iterator[None]:
    try:
        yield
    except BaseException:
        db.close()
        raise


@cache
def _schema() -> str:
    return (files("tenfoot.campaign") / "schema.sql").read_text(encoding="utf-8")


def _pragma(db: Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def _code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
