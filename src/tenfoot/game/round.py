"""A round of fighting. The loop is here, once; a ruleset gives the order, and any turns of its own.

A round is stored state, so it can be played whole, or a turn at a time, and taken up again wherever it was left.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from tenfoot.engine import timing
from tenfoot.engine.acting import has_turn
from tenfoot.engine.actions import action
from tenfoot.engine.blows import Opening
from tenfoot.engine.creatures import NPC, Creature, Standing
from tenfoot.engine.journal import Kind
from tenfoot.engine.party import ATTACK, FIGHTING, FLEE, Encounter, Intent
from tenfoot.engine.steps import fills, step
from tenfoot.engine.table import AnyTable
from tenfoot.engine.triggers import Refused
from tenfoot.game.attack import attack
from tenfoot.game.encounters import must_be_fighting
from tenfoot.game.order import own_order, roll_own_initiative, turn_order
from tenfoot.game.plans import plan_for, take_aim
from tenfoot.game.turn import claim_the_round, plays_turns


@action("round", "Play the round")
def next_round(table: AnyTable) -> None:
    """Play what is left of this round, with everyone doing as declared or else the obvious thing."""
    fight = must_be_fighting(table)
    number = fight.round
    play_round(table)
    if fight.round != number or not plays_turns(table):  # One that is played in some other way gives turns back too.
        fight.acted = []


@step
def play_round(table: AnyTable) -> None:
    """Play what is left of this round of a fight."""
    fight = must_be_fighting(table)
    if open_round(table, fight):
        for together in turn_order(table, fight):
            take_turns(table, fight, together)
        if fight.mode is FIGHTING:
            end_round(table, fight)


@fills(plays_turns)
def _unless_it_has_its_own_round(table: AnyTable) -> bool:
    return table.rulebook.is_filled(own_order) or not table.rulebook.has_own(play_round)


def open_round(table: AnyTable, fight: Encounter) -> bool:
    """Begin the round, unless it has begun. False if that leaves no round to play."""
    claim_the_round(table)
    if not fight.opened:
        start_round(table, fight)
        table.checkpoint()
    return fight.opened


def start_round(table: AnyTable, fight: Encounter) -> None:
    fight.opened = True
    roll_own_initiative(table, fight)
    begin_round(table, fight)


@step("round begins")
def begin_round(table: AnyTable, fight: Encounter) -> None:
    """A round begins, and everyone picks a target."""
    head_the_round(table, fight)
    take_aim(table, fight)


def head_the_round(table: AnyTable, fight: Encounter) -> None:
    table.say("Round {number}", number=fight.round, style=Kind.HEADING)


def take_turns(table: AnyTable, fight: Encounter, together: Iterable[Creature]) -> None:
    """Each carries out their plan, if they still can."""
    for who in together:
        if has_turn(fight, who) and fight.mode is FIGHTING:
            claim_the_round(table)
            take_turn_now(table, fight, who)
            table.checkpoint()


def take_turn_now(table: AnyTable, fight: Encounter, who: Creature) -> None:
    plan = plan_for(table, fight, who)
    fight.acted.append(who.id)
    try:
        take_turn(table, fight, who, plan)
    except Refused as refusal:
        table.say("{who} loses the turn. {why}", who=who, why=refusal, secret=refusal.secret or who.role is NPC)


@step("turn")
def take_turn(table: AnyTable, fight: Encounter, who: Creature, plan: Intent) -> None:
    """Someone takes their turn in a fight."""
    if plan.deed == ATTACK and (target := table.creature(plan.target)):
        attack(table, who, target, plan.weapon, Opening(edge=plan.edge))
    elif plan.deed == FLEE:
        fight.fleeing.append(who.id)
        table.say("{who} turns to run.", who=who)


@step("round ends")
def end_round(table: AnyTable, fight: Encounter) -> None:
    """A round ends. Those who ran get clear, and the clock moves on."""
    for who in table.creatures(dict.fromkeys(fight.fleeing)):
        if who.able:
            who.standing = Standing.FLED
            table.say("{who} gets clear of the fight.", who=who)
    fight.declared = {id: replace(it, edge=0) for id, it in fight.declared.items() if it.deed in ("", ATTACK)}
    fight.round, fight.opened = fight.round + 1, False
    fight.acted, fight.fell, fight.fleeing, fight.surprised = [], [], [], []
    fight.own_initiative = {}
    fight.used_this_round = {}
    fight.facts.pop("Surprised", None)
    timing.advance(table, timing.rounds(table, 1))
