"""One turn each in a round, taken one at a time."""

from typing import TypeVar

from tenfoot.engine.acting import Need, why_not
from tenfoot.engine.creatures import Creature
from tenfoot.engine.party import Encounter
from tenfoot.engine.steps import step
from tenfoot.engine.table import AnyTable
from tenfoot.errors import OutOfTurn, RoundWaits, TenfootError
from tenfoot.game.encounters import must_be_fighting
from tenfoot.game.order import turn_order

N = TypeVar("N", bound=Encounter)


def come_to_blows(table: AnyTable, cls: type[N]) -> N:
    """The encounter as the ruleset's own kind, turned into a fight if it was not one."""
    return table.fight(cls) or table.state.get(cls, must_be_fighting(table).id)


@step
def plays_turns(table: AnyTable) -> bool:
    """False for a ruleset that plays a whole round in its own way, in which nobody has a turn to declare."""
    return True


def claim_the_round(table: AnyTable) -> None:
    """Only one action at a time plays the round, or a turn in it."""
    if table.waits_for:
        raise RoundWaits(f"The round waits for {table.waits_for}. Nobody else acts until they have answered.")
    table.takes_turns = True


def spend_turn(table: AnyTable, who: Creature, *, anyway: bool = False, any_time: bool = False) -> None:
    """Use up someone's turn on something done now, or refuse. Outside a fight, anyone who is able may act.

    The referee may take anyone out of order, and with `anyway` though they have no turn left. A player must wait for
    their side's turn, unless this is a thing that can be done at `any_time`.
    """
    fight = table.fight(Encounter)
    if reason := why_not(fight, who, Need.ABLE):
        raise TenfootError(reason)
    if fight is None:
        return
    claim_the_round(table)
    if not anyway and who.id in fight.acted:
        raise OutOfTurn(f"{who.name} has acted this round. Play the round out first.")
    if not anyway and who.side in fight.surprised:
        raise OutOfTurn(f"{who.name} is surprised, and has no action this round. Play the round out first.")
    if (table.by_player or table.for_players) and not plays_turns(table):
        raise OutOfTurn("In this game the referee plays the whole round at once. Say what you do, and wait for it.")
    if table.by_player and not any_time and not is_next(table, fight, who):
        raise OutOfTurn(f"It is not {who.name}’s turn yet. Say what they will do, and it is played when it comes.")
    fight.acted.append(who.id)


@step
def is_next(table: AnyTable, fight: Encounter, who: Creature) -> bool:
    """May their player take their turn now? No foe in sight comes before them."""
    for together in turn_order(table, fight):
        if any(each is who for each in together):
            return True
        if any(each.side != who.side and not each.hidden for each in together):
            return False
    return False


@step
def acts_at_this_moment(table: AnyTable, fight: Encounter, who: Creature) -> bool:
    """Is their own turn simultaneous with whatever is happening now?"""
    return False


def note_fall(table: AnyTable, who: Creature) -> None:
    """Call this just before someone goes down, so that a simultaneous turn is still taken."""
    fight = table.fight(Encounter)
    if fight and who.able and who.id not in fight.acted and acts_at_this_moment(table, fight, who):
        fight.fell.append(who.id)
