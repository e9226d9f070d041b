"""What the odds lab asks of a ruleset. A ruleset that fills none of these can still be simulated."""

from collections.abc import Callable, Collection
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from tenfoot.engine.creatures import PARTY, Creature, Standing
from tenfoot.engine.enumerator import odds_of
from tenfoot.engine.party import FLEE
from tenfoot.engine.steps import step
from tenfoot.engine.table import AnyTable
from tenfoot.game.encounters import must_be_fighting
from tenfoot.game.health import stand
from tenfoot.game.plans import declare, deeds_open, pass_turn
from tenfoot.game.turn import plays_turns


class Verdict(StrEnum):
    RIGHT = "right"
    PARTLY = "partly right"
    WRONG = "not quite"


class Claim(Struct, frozen=True):
    """Something that a ruleset's author says of its odds."""

    says: str
    verdict: Verdict
    found: str


def verdict(*holds: bool) -> Verdict:
    return Verdict.RIGHT if all(holds) else Verdict.PARTLY if any(holds) else Verdict.WRONG


def chance_of(table: AnyTable, wanted: Collection[object], rule: Callable[..., object], *args: object) -> Fraction:
    return odds_of(table, lambda copy: rule(copy, *args) in wanted).outcomes.get(True, Fraction())


@step
def claims(table: AnyTable) -> list[Claim]:
    """Each worked out afresh, from the rules in force."""
    return []


@step
def habits(table: AnyTable) -> dict[str, str]:
    """The kinds of offer that a fight makes to the party, each with what someone left to themselves does."""
    return {}


@step
def take_flight(table: AnyTable) -> None:
    """The party means to spend the coming round getting away. Where that is no deed of a round, it is a chase."""
    fight, allies = must_be_fighting(table), table.allies()
    if not plays_turns(table):
        stand(table, allies, Standing.FLED)
    elif all(FLEE not in deeds_open(table, fight, who) for who in allies):
        table.rulebook.action("chase").run(table, {"fleeing": PARTY})
        pass_turn(table, table.allies())
    else:
        declare(table, allies, FLEE)


@step
def round_like(table: AnyTable, number: int) -> int:
    """The lowest number of a round that would be played just as this one."""
    return 1


@step
def forget(table: AnyTable) -> None:
    """Between turns of a duel, drop whatever is only a record, so that states with the same future are equal."""


@step
def unplayed(table: AnyTable, who: Creature) -> list[str]:
    """Whatever of someone's could bear on a fight and is not played in a simulation, each in a sentence.

    An answer adds to what lies beneath it.
    """
    return []


@step
def aftermath(table: AnyTable, who: Creature) -> None:
    """A simulated fight is over, and whatever may yet kill someone, such as slow poison, runs its course."""


@step
def ways(table: AnyTable, who: Creature) -> list[str]:
    """What their powers lead them, or their foes, to do when nobody is playing them. Each is a clause."""
    return []
