"""house-rules.toml is the editable source of the house rules that the store holds."""

from itertools import count
from pathlib import Path

import msgspec

from tenfoot import rulesets
from tenfoot.campaign.disk import drafting
from tenfoot.campaign.past import WithPast
from tenfoot.campaign.store import Store
from tenfoot.engine.answerers import Answerer, Chance
from tenfoot.engine.house import FILE, HouseText, Unusable
from tenfoot.engine.state import Snapshot, Source, State
from tenfoot.engine.table import AnyTable, Table
from tenfoot.errors import TenfootError, warn
from tenfoot.formats.text import read_text
from tenfoot.workshop.revising import revise

NAME = FILE
AGREED = "house rules on file"
"""The file's text when it and the store last agreed, which tells an edit from a file that undo has left behind."""


class HouseFile:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.path = store.path.with_name(NAME)
        self.unusable: Unusable | None = None
        """What the last `sync` found wrong."""

    def in_force(self) -> str:
        return State(self._store).one(HouseText).source

    def table(self, answerer: Answerer) -> AnyTable:
        """Under the rules in force, or as much of them as can be loaded."""
        source: Source = WithPast(self._store)
        if self.unusable:
            source = Snapshot({(Unusable.shelf, ""): msgspec.json.encode(self.unusable)}, source)
        return Table(rulesets.nearest_rulebook(self._store.setting("ruleset"), self.in_force()), answerer, source)

    def sync(self) -> str:
        """Take in an edit to the file, or bring the file up to date. Returns what is wrong, if anything."""
        self.unusable, written = None, None
        try:
            with self._store.transaction(write=False):
                written = self._read()
                is_settled = written == self.in_force() == self._store.setting(AGREED)
            if not is_settled:
                with self._store.transaction(write=True):
                    self._reconcile(self._read())
                    written = self.in_force()
            rulesets.rulebook(self._store.setting("ruleset"), written or "")
        except TenfootError as error:
            fault = str(error).replace(str(self.path), NAME)
        except OSError as error:
            fault = f"{NAME} cannot be written: {error.strerror}. Close it elsewhere, and check its folder."
        else:
            return ""
        self.unusable = Unusable(source=self.in_force() if written is None else written, fault=fault)
        return fault

    def set_aside(self) -> None:
        """Keep an unusable file under another name, so that the rules in force can take its place."""
        names = (self.path.with_name(f"house-rules.old-{number}.toml") for number in count(1))
        try:
            if self.path.exists() and not self._is_copy():
                self.path.rename(next(name for name in names if not name.exists()))
                self._store.set_setting(AGREED, "")
        except OSError as error:
            raise TenfootError(f"{NAME} cannot be replaced: {error.strerror}. Close it in other programs.") from None

    def holds_no_edit(self) -> bool:
        with self._store.transaction(write=False):
            return self._is_copy()

    def _is_copy(self) -> bool:
        try:
            return self._read() == self._store.setting(AGREED)
        except TenfootError:
            return False

    def _read(self) -> str | None:
        return read_text(self.path) if self.path.exists() else None

    def _reconcile(self, written: str | None) -> None:
        in_force = self.in_force()
        if written is None or (written == self._store.setting(AGREED) != in_force):
            _replace(self.path, in_force)
            if written is None and self._store.setting(AGREED):
                warn(f"{NAME} was missing, and has been written again with the rules in force.")
        elif written != in_force:
            table = self.table(Chance(0))
            revise(table, written)
            self._store.record("Change the house rules", table.state.changes(), table.journal or [])
        self._store.set_setting(AGREED, self.in_force())


def _replace(path: Path, text: str) -> None:
    with drafting(path) as draft:
        draft.write_text(text, encoding="utf-8")
