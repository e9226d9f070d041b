"""A campaign: a folder, and the one way in which anything in it changes."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import msgspec

from tenfoot.campaign import backups, house_file, receipts
from tenfoot.campaign.calls import Call, Result
from tenfoot.campaign.database import FILE
from tenfoot.campaign.disk import check_name, drafting
from tenfoot.campaign.house_template import template
from tenfoot.campaign.migrations import present_format
from tenfoot.campaign.running import Running
from tenfoot.campaign.store import Store
from tenfoot.engine.actions import Args
from tenfoot.engine.answerers import Chance
from tenfoot.engine.chances import action_odds
from tenfoot.engine.enumerator import Odds
from tenfoot.engine.house import GameText, HouseText
from tenfoot.engine.person import EVERYONE, Answers, Question, split_answer
from tenfoot.engine.table import AnyTable, Table
from tenfoot.errors import HOW_TO_RESTORE, TenfootError
from tenfoot.game import slots
from tenfoot.house import loading
from tenfoot.house.editing import MENDING
from tenfoot.house.first_choices import with_choices
from tenfoot.house.games.reading import game_from
from tenfoot.import_guard import keep_campaigns_off_the_path
from tenfoot.players.view import public_entries, public_state


class Campaign:
    """For one thread at a time; any number may share a folder. Other programs get `api/campaigns.py` instead."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        keep_campaigns_off_the_path()
        self.folder = Path(folder)
        if not (self.folder / FILE).is_file():
            if backups.listed(self.folder):
                raise TenfootError(f"{self.folder / FILE} is missing. {HOW_TO_RESTORE}")
            raise TenfootError(
                f"There is no campaign in {self.folder.resolve()}. Name one with --campaign DIR, "
                "or make one with `tenfoot new DIR --rules RULESET`."
            )
        self.store = Store(self.folder / FILE)
        self._house = house_file.HouseFile(self.store)
        self._running = Running(self.store, self._house)

    @classmethod
    def create(
        cls,
        folder: str | os.PathLike[str],
        rules: str,
        *,
        sample: bool = False,
        name: str = "",
        seed: int | None = None,
        game: str | None = None,
        using: Sequence[str] = (),
    ) -> Self:
        """`game` is the text of one that is written as data, in place of any `rules`."""
        check_name(path := Path(folder))
        for taken in (FILE, house_file.NAME):
            if (path / taken).exists():
                raise TenfootError(f"{path} already holds a {taken}. Choose another folder.")
        table: AnyTable = Table(loading.rulebook(rules, game=game), Chance(seed))
        if written := table.rulebook.ruleset.written:
            table.state.one(GameText).source = written.text
        table.game.name = name or path.resolve().name
        table.state.one(HouseText).source = source = with_choices(table.rulebook, template(table.rulebook), using)
        if using:
            table.play_by(table.rulebook.revised(source))
        if sample:
            with table.quietly():
                slots.stock_sample(table)
        try:
            _write_new(path, table.rulebook.ruleset.name, table)
        except OSError as error:
            raise TenfootError(f"{path} cannot be written to: {error.strerror}. Choose another folder.") from None
        made = cls(path)
        made.check_house_rules()
        backups.rotate(path)
        return made

    @property
    def ruleset(self) -> str:
        with suppress(TenfootError):
            if game := self._house.game():
                return game_from(game).name
        return self.store.setting("ruleset")

    def game_text(self) -> str:
        """Its own copy of its game; or nothing, under a ruleset in Python."""
        with self.store.transaction(write=False):
            return self._house.game()

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __fspath__(self) -> str:
        return str(self.folder)

    def do(
        self, action: str, args: Args | None = None, *, seed: int | None = None, dice: str = "", ask: bool | None = None
    ) -> Result:
        """Do an action in one transaction, or refuse it and change nothing.

        `dice` gives every roll by hand, such as “3,5” or “hit, 7”. `ask` overrides who is asked for real dice.
        """
        spare = split_answer(dice)
        answers = Answers(spare=spare, spare_from=EVERYONE if spare else "", ask_all=ask)
        return self.begin(Call(action=action, args=dict(args or {}), seed=seed, answers=answers))

    def begin(self, call: Call) -> Result:
        with self._changing(mending=call.action in MENDING):
            return self._running.run(call, None, None)

    def apply(self, title: str, change: Callable[[AnyTable], object]) -> Result:
        """Make a change that needs more than an action's arguments can hold, such as a file. It is undone like one."""
        with self._changing():
            table = self._house.table(Chance(None))
            change(table)
            self.store.record(title, table.state.changes(), table.journal or [])
            return Result(title=title, entries=(table.journal or []) + self._running.drop_stale_questions())

    def answer(self, pending: int, value: str, *, step: int | None = None) -> Result:
        """Resume a paused action with faces, a total such as “=8”, an outcome, a choice, or “auto”.

        `step` is how many answers it had when the question was shown. If it has moved on, this one is refused.
        """
        with self._changing():
            call = self._waiting_call(pending)
            if step not in (None, len(call.answers.given)):
                raise TenfootError("That question has just been answered. Look at the one that is waiting now.")
            call.hear(call.question.person if call.question else "")
            try:
                return self._running.run(call, pending, value)
            except TenfootError:
                if why := self._running.why_overtaken(self._waiting_call(pending)):
                    raise TenfootError(
                        f"Things have changed since “{call.title}” began, and it cannot go on. "
                        f"Cancel it, or undo what came after. ({why})"
                    ) from None
                raise

    def answer_early(self, pending: int, question: Question, value: str) -> None:
        """Keep the faces for one of a paused action's `ahead` rolls until its turn comes."""
        with self._changing():
            call = self._waiting_call(pending)
            call.ahead.remove(question)
            call.answers.early[question.roll] = value
            call.hear(question.person)
            self.store.keep_waiting(pending, msgspec.json.encode(call).decode())

    def cancel(self, pending: int) -> str:
        with self.store.transaction(write=True), receipts.once(self.store):
            self._running.cancel(pending, call := self._waiting_call(pending))
        return call.title

    def waiting(self) -> dict[int, Call]:
        with self.store.transaction(write=False):
            return self._running.waiting()

    def odds(self, action: str, args: Args | None = None) -> Odds[str]:
        if fault := self.check_house_rules():
            raise TenfootError(fault)
        with self.looking() as table:
            return action_odds(table, table.rulebook.action(action), args or {})

    def undo(self) -> str:
        """Reverse the last action, and name it."""
        return self._step(forwards=False)

    def redo(self) -> str:
        return self._step(forwards=True)

    def next_step(self, *, forwards: bool) -> str | None:
        """The name of what redo, or else undo, would act on."""
        with self.store.transaction(write=False):
            if not forwards and self._undo_meets_held_edit():
                return house_file.TITLE
            return self.store.title(self.store.head + forwards)

    def log(self, *, player: bool = False, last: int | None = None, search: str = "") -> list[dict[str, Any]]:
        """The journal, less what is undone: all of it, or the `last` few that hold every word of `search`."""
        if last is not None and last < 1:
            raise TenfootError(f"The last {last} entries cannot be shown. Ask for 1 or more.")
        with self.store.transaction(write=False):
            logged = self.store.entries(public=player, most=last and min(last, sys.maxsize), search=search)
        if player:
            return [msgspec.structs.asdict(entry) for entry in public_entries([each.entry for each in logged])]
        return [msgspec.structs.asdict(each.entry) | {"number": each.number} for each in logged]

    def show(self, *, player: bool = False) -> dict[str, Any]:
        """The whole present state, or as much of it as the players know."""
        with self.looking() as table:
            if player:
                return dict(msgspec.to_builtins(public_state(table)))
            things: dict[str, list[object]] = {}
            for shelf, _, body in self.store.everything():
                things.setdefault(shelf, []).append(self.store.document(body, dict))
            return {
                "name": table.game.name,
                "ruleset": table.rulebook.ruleset.name,
                "format": present_format(),
                "things": things,
            }

    @contextmanager
    def looking(self) -> Iterator[AnyTable]:
        """A table to read the present state from. Whatever is done to it is thrown away."""
        self.check_house_rules()
        with self.store.transaction(write=False):
            yield self._house.table(Chance(0))

    def check_house_rules(self) -> str:
        """Take in any edit to the house-rules file, and return what is wrong with it, if anything."""
        return self._house.sync()

    @contextmanager
    def _changing(self, *, mending: bool = False, stepping: bool = False) -> Iterator[None]:
        """Playing on while the file is wrong would be playing by rules that the referee thinks are gone."""
        if (fault := self.check_house_rules()) and not mending:
            raise TenfootError(fault)
        with self.store.transaction(write=True), receipts.once(self.store):
            dropped = mending and not stepping and self._house.drop_held()
            if not stepping:
                self._house.take_in()
            yield
            if fault or dropped:
                self._house.set_aside()
        self.check_house_rules()
        backups.keep_up(self.folder)

    def _waiting_call(self, pending: int) -> Call:
        waiting = self.waiting()
        if pending not in waiting:
            others = f"These are waiting: {', '.join(map(str, waiting))}." if waiting else "Nothing is waiting."
            raise TenfootError(f"Question {pending} has been answered or cancelled, or was never asked. {others}")
        return waiting[pending]

    def _step(self, *, forwards: bool) -> str:
        """A step may lead to house rules that can no longer be loaded, so a step must be able to lead away again."""
        with self._changing(mending=self._house.holds_no_edit(), stepping=True):
            if not forwards and self._undo_meets_held_edit():
                self._house.take_in()
            title = self.next_step(forwards=forwards)
            if title is None:
                raise TenfootError(f"There is nothing to {'redo' if forwards else 'undo'}.")
            self.store.step(forwards=forwards)
            for pending in self._running.stale_questions():
                (self.store.drop_waiting if forwards else self.store.stop_waiting)(pending)
        return title

    def _undo_meets_held_edit(self) -> bool:
        """With nothing to redo, an edit of the house rules that is not yet recorded is the last thing done."""
        return bool(self._house.held()) and not self._house.unusable and not self.store.title(self.store.head + 1)


def _write_new(folder: Path, rules: str, table: AnyTable) -> None:
    """Under another name until it is whole, so that a crash leaves no half-made campaign."""
    folder.mkdir(parents=True, exist_ok=True)
    with (
        drafting(folder / FILE) as draft,
        closing(Store(draft, create=True)) as store,
        store.transaction(write=True),
    ):
        store.set_setting("ruleset", rules)
        store.record("Begin the campaign", table.state.changes(), table.journal or [])
