"""Running one action against the present state, to its end or to its next question."""

from contextlib import nullcontext
from typing import Any

from msgspec import Struct

from tenfoot.campaign.veil import unaware
from tenfoot.engine.actions import titled
from tenfoot.engine.journal import Entry, Kind
from tenfoot.engine.person import Answers, Question
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError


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


def play(table: AnyTable, call: Call) -> str | None:
    """A resumed action happens to the group that it began with, wherever the referee has turned since."""
    game, action = table.game, table.rulebook.action(call.action)
    focus, call.group = game.focus, call.group or game.focus
    if call.group not in game.groups:
        raise TenfootError("The group that this began with has since rejoined another.")
    game.focus = call.group
    call.began = call.began or table.now
    call.title = action.title(table, call.args)
    with unaware(table) if call.player else nullcontext():
        outcome = action.run(table, call.args)
    table.answerer.finish()
    if call.title == action.label:
        call.title = titled(action.label, [e.text.rstrip(".") for e in table.journal or () if _is_news(e)][:1])
    if game.focus == call.group and focus in game.groups:
        game.focus = focus
    return None if outcome is None else str(outcome)


def _is_news(entry: Entry) -> bool:
    """Fit to tell one “Next step” from another, in a title that a player may see."""
    return not entry.secret and entry.kind not in (Kind.ROLL, Kind.ALOUD)
