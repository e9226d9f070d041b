"""house-rules.toml is the editable source of the house rules that the store holds."""

import json
from pathlib import Path
from textwrap import fill

from tenfoot import rulesets
from tenfoot.campaign.store import Store
from tenfoot.engine.house import HouseText
from tenfoot.engine.journal import Entry, Kind
from tenfoot.engine.party import Game, Group
from tenfoot.engine.rulebook import Rulebook
from tenfoot.engine.state import State
from tenfoot.errors import TenfootError

NAME = "house-rules.toml"
_AGREED = "house rules on file"
"""The file's text when it and the store last agreed, which tells an edit from a file that undo has left behind."""


def template(book: Rulebook) -> str:
    """Every option, at its default and commented out."""
    lines = [
        f"# House rules for {book.ruleset.title}. Remove the # before an option, change it, and save.",
        "",
        "[options]",
    ]
    for option in sorted(book.options.values(), key=lambda option: option.rule):
        choices = f" One of: {', '.join(option.choices)}." if option.choices else ""
        about = fill(f"{option.rule}: {option.help}{choices}", 100, initial_indent="# ", subsequent_indent="# ")
        lines += ["", about, f"# {option.name} = {json.dumps(option.default)}"]
    return "\n".join(lines) + "\n"


class HouseFile:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.path = store.path.with_name(NAME)

    def in_force(self) -> str:
        return State(self._store).one(HouseText).source

    def sync(self) -> str:
        """Take in an edit to the file, or bring the file up to date. Returns what is wrong with it, if anything."""
        try:
            with self._store.transaction(write=False):
                if self._read() == self.in_force() == self._store.setting(_AGREED):
                    return ""
            with self._store.transaction(write=True):
                self._reconcile(self._read())
        except TenfootError as error:
            return f"{NAME}: {error}"
        except (OSError, UnicodeError) as error:
            return f"{NAME} cannot be used: {error}. Save it as UTF-8 text, in a folder that can be written to."
        return ""

    def _read(self) -> str | None:
        return self.path.read_text(encoding="utf-8-sig") if self.path.exists() else None

    def _reconcile(self, written: str | None) -> None:
        in_force = self.in_force()
        if written is None or (written == self._store.setting(_AGREED) != in_force):
            _replace(self.path, in_force)
        elif written != in_force:
            rulesets.rulebook(self._store.setting("ruleset"), written)
            state = State(self._store)
            state.one(HouseText).source = written
            now = state.one(Group, state.one(Game).focus).time
            entry = Entry(text="The house rules have changed.", kind=Kind.NOTE, time=now)
            self._store.record("Change the house rules", state.changes(), [entry])
        self._store.set_setting(_AGREED, self.in_force())


def _replace(path: Path, text: str) -> None:
    draft = path.with_suffix(".new")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)
