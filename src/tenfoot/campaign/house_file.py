"""house-rules.toml is the editable source of the house rules that the store holds."""

from functools import lru_cache
from itertools import count
from pathlib import Path

import msgspec

from tenfoot.campaign.disk import drafting
from tenfoot.campaign.past import WithPast
from tenfoot.campaign.store import Store
from tenfoot.engine.answerers import Answerer, Chance
from tenfoot.engine.house import FILE, GameText, HouseText, Unusable
from tenfoot.engine.state import Key, Snapshot, Source, State
from tenfoot.engine.table import AnyTable, Table
from tenfoot.errors import TenfootError, warn
from tenfoot.formats.text import decode, read_bytes
from tenfoot.house import loading
from tenfoot.house.applying import revise

NAME = FILE
AGREED = "house rules on file"
"""The file's text when it and the store last agreed, which tells an edit from a file that undo has left behind."""
_HELD = "house rules held"
"""A sound edit that is used, but not yet recorded: that would end a redo, or the file may be only half saved."""
TITLE = "Change the house rules"
_UNFINISHED = (
    f"{NAME} is empty or stops in mid-line, as if it were half saved. The rules are as they were. Save it again, or "
    "write them back with `tenfoot do house-restore`. To mean it, end the file with a line such as “# the end”."
)
_decode = lru_cache(maxsize=4)(decode)
"""The file is read at every look and every action, and it is slow to tell its encoding."""


class HouseFile:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.path = store.path.with_name(NAME)
        self.unusable: Unusable | None = None
        """What the last `sync` found wrong."""

    def in_force(self) -> str:
        return State(self._store).one(HouseText).source

    def game(self) -> str:
        """The campaign's own copy, if its game is written as data."""
        return State(self._store).one(GameText).source

    def held(self) -> str:
        return self._store.setting(_HELD)

    def table(self, answerer: Answerer) -> AnyTable:
        """Under the rules in force or the edit that is held, or as much of them as can be loaded."""
        over: dict[Key, bytes | None] = {}
        if held := self.held():
            over[HouseText.shelf, ""] = msgspec.json.encode(HouseText(source=held))
        if self.unusable:
            over[Unusable.shelf, ""] = msgspec.json.encode(self.unusable)
        source: Source = Snapshot(over, WithPast(self._store)) if over else WithPast(self._store)
        return self.table_over(source, answerer)

    def table_over(self, source: Source, answerer: Answerer) -> AnyTable:
        """Under the rules that this state has, which may be an earlier one."""
        state = State(source)
        house, game = state.one(HouseText).source, state.one(GameText).source
        return Table(loading.nearest_rulebook(self._store.setting("ruleset"), house, game), answerer, source)

    def sync(self) -> str:
        """Take in or hold an edit to the file, or bring the file up to date. Returns what is wrong, if anything."""
        self.unusable, written = None, None
        try:
            with self._store.transaction(write=False):
                written = self._read()
                if self._is_unfinished(written):
                    written = None
                    raise TenfootError(_UNFINISHED)
                is_settled, game = self._is_settled(written), self.game()
            if not is_settled:
                with self._store.transaction(write=True):
                    self._reconcile(self._read())
                    written = self.held() or self.in_force()
            loading.rulebook(self._store.setting("ruleset"), written or "", game)
        except TenfootError as error:
            fault = str(error).replace(str(self.path), NAME)
        except OSError as error:
            fault = f"{NAME} cannot be written: {error.strerror}. Close it elsewhere, and check its folder."
        else:
            return ""
        self.unusable = Unusable(source=self.in_force() if written is None else written, fault=fault)
        return fault

    def take_in(self) -> None:
        """Record the edit that is held, if any, as an action."""
        if held := self.drop_held():
            self._record(held)

    def drop_held(self) -> str:
        if held := self.held():
            self._store.set_setting(_HELD, "")
        return held

    def set_aside(self) -> None:
        """Keep an unusable file under another name, so that the rules in force can take its place."""
        names = (self.path.with_name(f"house-rules.old-{number}.toml") for number in count(1))
        self.drop_held()
        try:
            if self.path.exists() and not self._is_copy():
                self.path.rename(next(name for name in names if not name.exists()))
                self._store.set_setting(AGREED, "")
        except OSError as error:
            raise TenfootError(f"{NAME} cannot be replaced: {error.strerror}. Close it in other programs.") from None

    def holds_no_edit(self) -> bool:
        with self._store.transaction(write=False):
            try:
                written = self._read()
            except TenfootError:
                return False
            return written == self._store.setting(AGREED) or self._is_unfinished(written)

    def _is_copy(self) -> bool:
        try:
            return self._read() == self._store.setting(AGREED)
        except TenfootError:
            return False

    def _read(self) -> str | None:
        return _decode(read_bytes(self.path), str(self.path)) if self.path.exists() else None

    def _cut_off(self, written: str) -> str:
        """What the file has lost from its end, if it is otherwise as it was."""
        agreed = self._store.setting(AGREED)
        return agreed.removeprefix(written).rstrip() if agreed.startswith(written) else ""

    def _is_unfinished(self, written: str | None) -> bool:
        """Emptied, or cut off within a line."""
        if written is None or written in (self.in_force(), self._store.setting(AGREED)):
            return False
        ends_in_a_line = not written.endswith("\n") and self._cut_off(written).partition("\n")[0].strip()
        return not written.strip() or bool(ends_in_a_line)

    def _must_hold(self, written: str) -> bool:
        return bool(self._cut_off(written)) or self._store.title(self._store.head + 1) is not None

    def _is_settled(self, written: str | None) -> bool:
        if held := self.held():
            return written == held != self.in_force() and self._must_hold(held)
        return written == self.in_force() == self._store.setting(AGREED)

    def _is_outdated(self, written: str) -> bool:
        """Rules that were changed in another copy of the campaign, whose database came here without its file."""
        saved = self.path.stat()
        return max(saved.st_mtime_ns, saved.st_ctime_ns) < self._store.path.stat().st_mtime_ns and any(
            self._store.document(body, HouseText).source == written for body in self._store.versions(HouseText.shelf)
        )

    def _reconcile(self, written: str | None) -> None:
        if self._is_unfinished(written):
            raise TenfootError(_UNFINISHED)
        held, in_force, agreed = self.drop_held(), self.in_force(), self._store.setting(AGREED)
        if written is None or written == agreed != in_force:
            _replace(self.path, in_force)
            if written is None and agreed:
                warn(f"{NAME} was missing, and has been written again with the rules in force.")
        elif written not in (in_force, held) and self._is_outdated(written):
            self.set_aside()
            _replace(self.path, in_force)
            warn(f"{NAME} was older than the campaign. It is kept under another name, and has been written again.")
        elif written != in_force:
            if self._must_hold(written):
                self._revised(written)
                self._store.set_setting(_HELD, written)
            else:
                self._record(written)
            return
        if self._store.setting(AGREED) != in_force:
            self._store.set_setting(AGREED, in_force)

    def _record(self, written: str) -> None:
        table = self._revised(written)
        self._store.record(TITLE, table.state.changes(), table.journal or [])
        self._store.set_setting(AGREED, written)

    def _revised(self, written: str) -> AnyTable:
        revise(table := self.table(Chance(0)), written)
        return table


def _replace(path: Path, text: str) -> None:
    with drafting(path) as draft:
        draft.write_text(text, encoding="utf-8")
