"""Running one action to its end, or to its next question.

Nothing waits in memory, so a paused action goes on by being run again with the answers so far. Outside a fight it has
changed nothing, and is run against the present state. In a fight, what has been shown stands: each part is committed
as it pauses. Those parts are run again against the state as it was then, and the rest against the present. All of it
goes by the rules that it began under.
"""

from collections.abc import Iterable
from contextlib import nullcontext
from itertools import dropwhile
from typing import Any

from msgspec import Struct

from tenfoot.engine.acting import Need
from tenfoot.engine.actions import titled
from tenfoot.engine.creatures import Creature
from tenfoot.engine.house import GameText, HouseText
from tenfoot.engine.journal import Entry, Kind
from tenfoot.engine.party import REFEREE, Encounter, Player
from tenfoot.engine.person import Answers, Person, Question
from tenfoot.engine.state import Change, Key, Snapshot, Source
from tenfoot.engine.table import AnyTable
from tenfoot.errors import RoundWaits, TenfootError
from tenfoot.players.known_state import unaware

Bodies = list[tuple[str, str, str | None]]
"""Things, each as its shelf, id and document."""


class Played(Struct, kw_only=True):
    """The parts of a paused action that have been committed, and all that is needed to come the same way again."""

    action: int = 0
    """The number of the action that holds the last of them. While that is undone, so is the question."""
    answered: int = 0
    """How many questions came before the one that it waits at."""
    read: Bodies = []
    """Each thing as it was when they first looked at it."""
    meanwhile: dict[int, Bodies] = {}
    """What others changed while it waited, by how many answers it had then."""
    takes_turns: bool = False
    """It is playing the round or someone's turn in it."""
    changed: list[str] = []
    """The ids of the creatures that it has changed."""

    @property
    def holds_the_round(self) -> bool:
        """Nobody else takes a turn until it is done."""
        return self.takes_turns or bool(self.changed)

    def as_it_was(self, present: Source) -> Snapshot:
        return Snapshot(_by_key(self.read), present)


class Call(Struct, kw_only=True):
    """An action as it was asked for, with all that has been answered. This is what is stored while it waits."""

    action: str
    args: dict[str, Any]
    group: str = ""
    title: str = ""
    seed: int | None = None
    answers: Answers
    question: Question | None = None
    so_far: list[Entry] = []
    """What the journal will say of it up to the question."""
    player: str = ""
    """The id of the player who began it from their phone."""
    began: int = 0
    """The time on its group's clock."""
    ahead: list[Question] = []
    """Rolls that other players can make while it waits."""
    replies: dict[str, int] = {}
    """How many answers each person has given."""
    in_encounter: bool = False
    """Its question is dropped when the group's encounter ends, unless it has committed nothing and can still go on."""
    needs: dict[str, Need] = {}
    """It is dropped too when one of these creatures, by id, no longer meets its need."""
    played: Played | None = None

    @property
    def has_shown_dice(self) -> bool:
        """The players have seen a roll, or what came of one."""
        since_a_roll = dropwhile(lambda entry: not entry.working, self.so_far)
        return bool(self.replies) or any(not entry.secret for entry in since_a_roll)

    def hear(self, person: str) -> None:
        self.replies[person] = self.replies.get(person, 0) + 1

    def paused(self, pending: int) -> "Result":
        return Result(title=self.title, entries=self.so_far, pending=pending, question=self.question)


class Result(Struct, frozen=True, kw_only=True):
    """What came of an action, or of as much of it as came before a question."""

    title: str
    entries: list[Entry] = []
    outcome: str | None = None
    pending: int | None = None
    """The number to answer it by, if it has paused."""
    question: Question | None = None


class Run:
    """One run of a call. It happens to the group that it began with, wherever the referee has turned since."""

    def __init__(self, table: AnyTable, store: Source, call: Call, person: Person, awaited: str = "") -> None:
        """The table is laid as the call first found it. `awaited` is whom the round waits for in some other call."""
        self._call, self._store, self._person, self._awaited = call, store, person, awaited
        self._caught_up, self._paused_at = call.played is None, call.played.answered if call.played else 0
        self.meanwhile: Bodies = []
        """What others have changed since it last paused."""
        self.table = table
        if call.played:
            person.before_question = self._follow_others
        else:
            table.waits_for = awaited
        self._focus = self.table.game.focus
        self.in_fight = False

    def play(self) -> str | None:
        """Its outcome, unless it raises `Paused`."""
        table, call, game = self.table, self._call, self.table.game
        action, call.group = table.rulebook.action(call.action), call.group or game.focus
        if call.group not in game.groups:
            raise TenfootError("The group that this began with has since rejoined another.")
        game.focus, table.by_player = call.group, bool(call.player)
        call.began, call.title = call.began or table.now, action.title(table, call.args)
        try:
            with unaware(table) if call.player else nullcontext():
                outcome = action.run(table, call.args)
        except RoundWaits as waits:
            if call.played is None:
                raise
            outcome = None  # The answer stands, and the round is taken up again from here.
            table.say("{why}", why=waits)
        finally:
            self.in_fight = table.fight(Encounter) is not None
            if game.focus == call.group and self._focus in game.groups:
                game.focus = self._focus
            if not self._caught_up:
                raise TenfootError("The rules no longer lead to its question.")
        table.answerer.finish()
        if call.title == action.label:
            call.title = titled(action.label, [e.text.rstrip(".") for e in table.journal or () if _is_news(e)][:1])
        return None if outcome is None else str(outcome)

    def played(self, action: int, changes: list[Change]) -> Played:
        """The record of all its parts, now that this one is committed."""
        earlier, state = self._call.played or Played(), self.table.state
        for rules in (HouseText, GameText):
            state.find(rules, "")  # So that they are among what it has read.
        changed = [change.id for change in changes if change.shelf == Creature.shelf]
        moved_the_fight = any(change.shelf == Encounter.shelf for change in changes)
        return Played(
            action=action,
            answered=self._person.asked - 1,
            read=_listed(state.as_read() | _by_key(earlier.read)),
            meanwhile=earlier.meanwhile | ({self._paused_at: self.meanwhile} if self.meanwhile else {}),
            takes_turns=earlier.takes_turns or self.table.takes_turns or moved_the_fight,
            changed=[*dict.fromkeys(earlier.changed + changed)],
        )

    def _follow_others(self, answers: int) -> None:
        state, played = self.table.state, self._call.played
        if answers == self._paused_at:
            self.meanwhile, self._caught_up = _listed(self._catch_up(self._store)), True
            self.table.waits_for = self._awaited
        elif played and answers in played.meanwhile:
            self._catch_up(Snapshot(_by_key(played.meanwhile[answers]), state.snapshot()))

    def _catch_up(self, present: Source) -> dict[Key, bytes | None]:
        game = self.table.game
        game.focus = self._focus
        differing = self.table.state.catch_up(present)
        self._focus, game.focus = game.focus, self._call.group
        return differing


def waits_for(table: AnyTable, calls: Iterable[Call], group: str) -> str:
    """Whom a group's round is waiting for, if anyone."""
    for call in calls:
        if call.group == group and call.played and call.played.holds_the_round and call.question:
            person = table.state.find(Player, call.question.person)
            return person.name if person and person.id != REFEREE else "the referee"
    return ""


def _by_key(bodies: Bodies) -> dict[Key, bytes | None]:
    return {(shelf, id): None if body is None else body.encode() for shelf, id, body in bodies}


def _listed(bodies: dict[Key, bytes | None]) -> Bodies:
    return [(shelf, id, None if body is None else body.decode()) for (shelf, id), body in bodies.items()]


def _is_news(entry: Entry) -> bool:
    """Fit to tell one “Next step” from another, in a title that a player may see."""
    return not entry.secret and entry.kind not in (Kind.ROLL, Kind.ALOUD)
