"""Things that happen, which any number of rules may listen for."""

from collections.abc import Callable

from msgspec import Struct

from tenfoot.engine.creatures import Creature
from tenfoot.engine.effects import Effect
from tenfoot.engine.marks import F, marking
from tenfoot.engine.party import Group
from tenfoot.engine.questions import Ask, Roll


class Event(Struct):
    pass


class Listens(Struct, frozen=True):
    event: type[Event]


def on(event: type[Event]) -> Callable[[F], F]:
    """Call this function with the table and the event. Shared listeners hear it before a ruleset's own."""
    return marking(Listens(event))


class BeforeRoll(Event):
    """Someone is about to roll. A listener may change the dice or add modifiers, or settle the dice outright."""

    ask: Ask
    natural: int | None = None


class AfterRoll(Event):
    """Someone has rolled. A listener may replace `roll`, for instance with `table.reroll(ask)`."""

    ask: Ask
    roll: Roll


class AfterOne(AfterRoll):
    """Someone has rolled a natural 1. Listening for this alone costs other rolls nothing."""


class TimePassed(Event):
    """The clock of the group in focus has moved."""

    start: int
    end: int
    affected: list[Creature]
    """Those of its members, and of whoever they have met, who are under any effect."""


class EffectEnded(Event):
    bearer: Creature | Group
    effect: Effect
    expired: bool
    """Its time ran out, as opposed to something ending it."""


class GroupSplit(Event):
    """A new group has parted from one that stays."""

    left: Group
    group: Group


class GroupsJoining(Event):
    """One group is about to become part of another. A listener may refuse."""

    guest: Group
    host: Group
