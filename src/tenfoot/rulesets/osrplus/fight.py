"""What people do with their turns besides attacking, and how a round is played out."""

from itertools import islice
from typing import Annotated

from tenfoot.kit import Arg, TenfootError, action, fills, original, rule, timing
from tenfoot.kit.fight import (
    IDLE,
    UNDECLARED,
    Field,
    deeds_open,
    end_round,
    outruns,
    plan_for,
    play_round,
    take_turn,
    take_turns,
    turn_order,
)
from tenfoot.kit.rules import ATTACK, OTHER, Intent, Whose, step
from tenfoot.rulesets.osrplus.attack import Wait
from tenfoot.rulesets.osrplus.checks import SUCCESSES, Degree, Outcome
from tenfoot.rulesets.osrplus.conversation import call, close_all, declare, outcome_of, report, roll
from tenfoot.rulesets.osrplus.initiative import begin_fighting, settle_order, take_action, waiting
from tenfoot.rulesets.osrplus.offers import settle
from tenfoot.rulesets.osrplus.state import DEATHS_DOOR, Attribute, Check, Deed, Fight, Hero, Plus
from tenfoot.rulesets.osrplus.tags import TagName
from tenfoot.rulesets.osrplus.wounds import at_the_door, stabilise_tn

MEDICINE, ATHLETICS = "Medicine", "Athletics"
STABILISE = Deed.STABILISE.value


def stabilise_check(table: Plus, who: Hero, patient: Hero) -> Check:
    skill, tn = who.if_skilled(MEDICINE), stabilise_tn(table, patient)
    return Check(deed=Deed.STABILISE, attribute=Attribute.SMART, skill=skill, rival=patient.id, tn=tn)


def play_check(table: Plus, who: Hero, check: Check, tag: str = "", *, wait: bool = False) -> Outcome | Degree:
    call(table, who, check)
    declare(table, who, tag=tag)
    roll(table, who, check)
    report(table, who, check)
    return outcome_of(table, check) if wait else settle(table, who, check)


@action("stabilise", example="Ada Bram", player=True)
@step(of="osrplus.wounds")
def try_to_stabilise(
    table: Plus, who: Hero, patient: Annotated[Hero, Arg(choices=at_the_door)], tag: TagName = "", wait: Wait = False
) -> Outcome | Degree:
    """Spend an action on someone at death's door. Outside an encounter each try takes a round."""
    if not patient.effect(DEATHS_DOOR):
        raise TenfootError(f"{patient.name} is not at death’s door. Choose someone who is.")
    take_action(table, who)
    outcome = play_check(table, who, stabilise_check(table, who, patient), tag, wait=wait)
    if table.encounter is None and not wait:
        timing.advance(table, timing.rounds(table, 1))
    return outcome


def _patient_of(table: Plus, who: Hero) -> Hero | None:
    return next((ally for ally in at_the_door(table) if ally.side == who.side), None) if who.able else None


@fills(deeds_open)
def _deeds(table: Plus, fight: Fight, who: Hero) -> list[str]:
    """Running away is a chase."""
    return [ATTACK, STABILISE, OTHER] if _patient_of(table, who) else [ATTACK, OTHER]


@fills(plan_for)
def _plan(table: Plus, fight: Fight, who: Hero, field: Field[Hero] | None = None) -> Intent:
    """The obvious thing, for any but an NPC, is to save a dying friend."""
    deed = fight.declared.get(who.id, UNDECLARED).deed
    if (deed == STABILISE or not (deed or who.is_npc)) and (patient := _patient_of(table, who)):
        return Intent(STABILISE, patient.id)
    return IDLE if deed == STABILISE or not who.attacks else original(plan_for)(table, fight, who, field)


@fills(take_turn)
def _turn(table: Plus, fight: Fight, who: Hero, plan: Intent) -> None:
    if plan.deed == STABILISE and (patient := table.creature(plan.target)):
        play_check(table, who, stabilise_check(table, who, patient))
    else:
        original(take_turn)(table, fight, who, plan)


@action("next", "Play the next turn")
@step(of="osrplus.initiative")
def next_turn(table: Plus) -> None:
    """Play the turn of whoever is next, with all who tie with them. After the last, a new round begins."""
    fight = begin_fighting(table)
    close_all(table)
    for together in islice(turn_order(table, fight), 1):
        take_turns(table, fight, together)
    if not waiting(table, fight):
        end_round(table, fight)
        _go_on(table, fight)


@fills(play_round)
@step(of="osrplus.initiative")
def _after_open_checks(table: Plus) -> None:
    fight = begin_fighting(table)
    close_all(table)
    original(play_round)(table)
    _go_on(table, fight)


def _go_on(table: Plus, fight: Fight) -> None:
    if table.fight(Fight) and table.allies() and table.enemies():
        settle_order(table, fight)


@fills(outruns)
@rule("osrplus.pursuit", Whose.OURS)
def gets_away(table: Plus, who: Hero, pursuers: list[Hero]) -> bool:
    """Each who runs makes a Deft check opposed by the deftest pursuer, and gets away on a success. Athletics applies
    to both. The fight goes on with those who are caught.
    """
    best = max(pursuers, key=lambda each: each.deft - each.wounds)
    check = Check(attribute=Attribute.DEFT, skill=who.if_skilled(ATHLETICS), rival=best.id, rival_skill=ATHLETICS)
    return play_check(table, who, check) in SUCCESSES
