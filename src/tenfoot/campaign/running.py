"""Running actions against the store: what is committed, what waits at a question, and what is dropped."""

from collections.abc import Iterable
from contextlib import suppress

import msgspec

from tenfoot.campaign import early_dice
from tenfoot.campaign.calls import Call, Result, Run, waits_for
from tenfoot.campaign.house_file import HouseFile
from tenfoot.campaign.stale_questions import is_stale, needs_met, tie_off
from tenfoot.campaign.store import Store
from tenfoot.engine.answerers import Chance
from tenfoot.engine.journal import Entry
from tenfoot.engine.party import REFEREE, Encounter, Player
from tenfoot.engine.person import Paused, Person, Question
from tenfoot.engine.scout import Scout
from tenfoot.engine.state import Change
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError


class Running:
    """Call it within a transaction."""

    def __init__(self, store: Store, house: HouseFile) -> None:
        self._store, self._house = store, house

    def waiting(self) -> dict[int, Call]:
        return {id: self._store.document(body, Call) for id, body in self._store.waiting().items()}

    def run(self, call: Call, pending: int | None, reply: str | None) -> Result:
        seed = None if call.seed is None else call.seed + len(call.answers.given)
        said = (call.question.key, reply) if call.question and reply is not None else None
        others = [other for id, other in self.waiting().items() if id != pending]
        run = self._start(call, Person(call.answers, seed, said), others)
        if pending is None:
            early_dice.take_up(self._store, run.table, call)
        try:
            outcome = run.play()
        except Paused as paused:
            return self._pause(run, call, pending, paused)
        changes = self._commit(run, call, pending)
        if pending is not None:
            self._store.stop_waiting(pending)
        early_dice.put_by(self._store, call)
        entries = (run.table.journal or []) + (self.drop_stale_questions() if changes else [])
        return Result(title=call.title, entries=entries, outcome=outcome)

    def why_overtaken(self, call: Call) -> str:
        """If it fails even before it has its answer, play has moved on, and no answer would do."""
        try:
            with suppress(Paused):
                self._start(call, Person(call.answers, call.seed)).play()
        except TenfootError as error:
            return str(error)
        return ""

    def cancel(self, pending: int, call: Call) -> None:
        store = self._store
        if call.played and can_take_back(store, call):
            store.take_back()
        elif call.played:
            tie_off(table := self._house.table(Chance(None)), call)
            if table.journal and call.played.action != store.head:
                store.record(f"Cancel {call.title}", table.state.changes(), table.journal)
                self._keep_for_undo(pending)
            elif table.journal:
                self._add_to_the_last(table)
        store.stop_waiting(pending)
        early_dice.put_by(store, call)

    def stale_questions(self, *, on_phones: bool = False) -> dict[int, Call]:
        """One that has committed nothing stays while it can go on. If it cannot, the referee may still undo the cause;
        but with `on_phones` no player is left with it, since they could do nothing about it.
        """
        if not (waiting := self.waiting()):
            return {}
        table = self._house.table(Chance(0))

        def is_left_behind(call: Call) -> bool:
            is_a_players = on_phones and call.question is not None and call.question.person != REFEREE
            stale = is_stale(table, call)
            return stale if call.played else (stale or is_a_players) and bool(self.why_overtaken(call))

        return {pending: call for pending, call in waiting.items() if is_left_behind(call)}

    def drop_stale_questions(self) -> list[Entry]:
        """As part of the last action, so that undoing it brings them back. The result is what that has to add."""
        if not (stale := self.stale_questions(on_phones=True)):
            return []
        table = self._house.table(Chance(None))
        for call in stale.values():
            table.say("“{title}” goes no further, and its question is dropped.", title=call.title, secret=True)
            tie_off(table, call)
            early_dice.put_by(self._store, call)
        self._add_to_the_last(table)
        for pending in stale:
            self._store.drop_waiting(pending)
        return table.journal or []

    def _start(self, call: Call, person: Person, others: Iterable[Call] = ()) -> Run:
        table = self._house.table(person)
        awaited = waits_for(table, others, call.group or table.game.focus)
        if call.played:
            table = self._house.table_over(call.played.as_it_was(self._store), person)
        return Run(table, self._store, call, person, awaited)

    def _pause(self, run: Run, call: Call, pending: int | None, paused: Paused) -> Result:
        changes: list[Change] = []
        if call.played or run.in_fight:
            changes = self._commit(run, call, pending, always=True)
            call.played = run.played(self._store.head, changes)
            call.needs = needs_met(self._house.table(Chance(0)), call.group, paused.needs)
        call.question, call.so_far = paused.question, run.table.journal or []
        call.in_encounter = self._store.read(Encounter.shelf, call.group) is not None
        if not call.answers.spare:
            call.answers.spare_from = ""
        call.ahead = self._look_ahead(call, paused.question)
        pending = self._store.keep_waiting(pending, msgspec.json.encode(call).decode())
        if changes:
            self.drop_stale_questions()
        return call.paused(pending)

    def _commit(self, run: Run, call: Call, pending: int | None, *, always: bool = False) -> list[Change]:
        """Record what is new. It is undone together with the earlier parts, and any declarations in between."""
        changes, entries = list(run.table.state.changes()), run.table.journal or []
        if call.played is None:
            if changes or entries or always:
                self._store.record(call.title, changes, entries)
            return changes
        between = range(call.played.action + 1, self._store.head + 1)
        asking = {other.played.action for other in self.waiting().values() if other.played}
        joined = all(n not in asking and _is_of_the_fight(self._store.changes(n), call.group) for n in between)
        self._store.record(call.title, changes, entries[len(call.so_far) :])
        if joined:
            self._store.join(call.played.action, call.title)
        elif pending is not None:
            self._keep_for_undo(pending)
        return changes

    def _keep_for_undo(self, pending: int) -> None:
        """The last action is a later part of this one. Undoing it brings back the question as it stood before."""
        self._store.drop_waiting(self._store.keep_waiting(None, self._store.waiting()[pending]))

    def _add_to_the_last(self, table: AnyTable) -> None:
        store, last = self._store, self._store.head
        store.record("", table.state.changes(), table.journal or [])
        store.join(last, store.title(last) or "")

    def _look_ahead(self, call: Call, waiting: Question) -> list[Question]:
        if not waiting.dice:
            return []
        run = self._start(msgspec.structs.replace(call), scout := Scout(call.answers, waiting))
        if any(p.real_dice and p.id != waiting.person for p in run.table.state.all(Player)):
            with suppress(Paused, TenfootError):
                run.play()
        return [question for question in scout.found.values() if question.roll not in call.answers.early]


def can_take_back(store: Store, call: Call) -> bool:
    """Cancelling it would leave no trace. Otherwise what it has shown stands, and only the rest is dropped."""
    return not call.has_shown_dice and (call.played is None or call.played.action == store.head)


def _is_of_the_fight(changes: list[Change], group: str) -> bool:
    return any((change.shelf, change.id) == (Encounter.shelf, group) for change in changes)
