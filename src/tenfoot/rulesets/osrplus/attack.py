"""An attack is a check, which the conversation may hold open between the roll and the blow."""

from typing import Annotated

from msgspec.structs import asdict, replace

from tenfoot.kit import Arg, Mod, TenfootError, action, fills
from tenfoot.kit.fight import (
    CRITICAL,
    HIT,
    MISS,
    OPPONENT,
    Blow,
    Hit,
    Opening,
    WeaponName,
    attack,
    must_be_a_target,
    roll_to_hit,
    strike,
    use_weapon,
    weapons_for,
)
from tenfoot.kit.rules import step
from tenfoot.rulesets.osrplus.blows import drop_defences
from tenfoot.rulesets.osrplus.checks import Degree, Outcome
from tenfoot.rulesets.osrplus.conversation import call, conclude, declare, outcome_of, report, roll
from tenfoot.rulesets.osrplus.die import Advantage, ask_for_mishap
from tenfoot.rulesets.osrplus.gear import in_hand
from tenfoot.rulesets.osrplus.initiative import begin_fighting, take_action
from tenfoot.rulesets.osrplus.offers import offer_alterations
from tenfoot.rulesets.osrplus.state import Approach, Check, Deed, Hero, Plus
from tenfoot.rulesets.osrplus.steps import Modifier
from tenfoot.rulesets.osrplus.tags import TagName

Wait = Annotated[bool, Arg("Stop after the roll, so that fate or an ability can alter it.", player=True)]
_OUTCOMES = {MISS: Outcome.FAILURE, HIT: Outcome.SUCCESS, CRITICAL: Outcome.CRITICAL_SUCCESS}
_HITS: dict[Outcome | Degree, Hit] = {outcome: hit for hit, outcome in _OUTCOMES.items()}


@action("attack", example='Ada "Grave robber 1" --advantage 1', player=True)
@step(of="osrplus.attack")
def attack_now(
    table: Plus,
    who: Hero,
    target: Annotated[Hero, OPPONENT],
    weapon: WeaponName = "",
    tag: TagName = "",
    advantage: Advantage = 0,
    modifier: Modifier = 0,
    wait: Wait = False,
) -> Outcome | Degree:
    """Attack now, as that creature's action. One with several attacks makes them all, and the outcome is its last."""
    must_be_a_target(who, target)
    take_action(table, who)
    blow = attack(table, who, target, weapon, Approach((Mod(modifier, "modifier"),), advantage, tag=tag, wait=wait))
    if blow and blow.hit is MISS and isinstance(blow.outcome, Check):
        outcome = outcome_of(table, blow.outcome)
        return outcome if outcome is Outcome.CRITICAL_FAILURE else Outcome.FAILURE
    return _OUTCOMES[blow.hit if blow else MISS]


@fills(use_weapon)
def _until_they_fall(table: Plus, who: Hero, target: Hero, weapon: str, opening: Opening) -> Blow[Hero] | None:
    """A tag goes with the first blow, and only the last can be left open."""
    blow, approach, weapons = None, _approach(opening), weapons_for(table, who, weapon)
    for count, used in enumerate(weapons, 1):
        blow = Blow(who, target, used, approach)
        if approach.wait and count == len(weapons):
            outer, table.blow = table.blow, blow
            check = blow.outcome = _roll(table, blow)
            table.blow, blow.hit = outer, _HITS.get(outcome_of(table, check), MISS)
            report(table, who, check)
        else:
            strike(table, blow)
        if not target.able:
            break
        approach = replace(approach, tag="")
    return blow


@fills(roll_to_hit)
@step(of="osrplus.attack")
def _to_hit(table: Plus, blow: Blow[Hero]) -> Hit:
    check = _approach(blow.opening).rolled
    if check is None:
        others_wait, check = blow.target.resisting is not None, _roll(table, blow)
        offer_alterations(table, blow.who, check)
        if not others_wait:  # No need to look through a crowd for another check that this defence answers.
            blow.target.resisting = None
        conclude(table, check)
        if outcome_of(table, check) is Outcome.CRITICAL_FAILURE:
            ask_for_mishap(table, blow.who)
    blow.outcome = check
    return _HITS.get(outcome_of(table, check), MISS)


def _roll(table: Plus, blow: Blow[Hero]) -> Check:
    check = attack_check(table, blow.who, blow.target, blow.weapon.name)
    check.advantage, check.mods = blow.opening.edge, [*blow.opening.mods, *blow.weapon.to_hit]
    call(table, blow.who, check)
    declare(table, blow.who, tag=_approach(blow.opening).tag)
    roll(table, blow.who, check)
    return check


def attack_check(table: Plus, who: Hero, target: Hero, weapon: str = "") -> Check:
    held = in_hand(table, who, weapon)
    skill = who.if_skilled(held.gear.skill)
    return Check(deed=Deed.ATTACK, attribute=held.gear.attribute, skill=skill, rival=target.id, weapon=held.name)


def _approach(opening: Opening) -> Approach:
    return opening if isinstance(opening, Approach) else Approach(**asdict(opening))


@action("parry", example="Ada", player=True)
@step(of="osrplus.attack")
def parry(table: Plus, who: Hero) -> None:
    """Spend this round's action to defend with a weapon check in place of defence."""
    fight, weapon = begin_fighting(table), in_hand(table, who)
    if weapon.gear.ranged:
        raise TenfootError(f"{who.name} cannot parry with a {weapon.name.lower()}. Stow it, and ready another weapon.")
    take_action(table, who, any_time=True)
    fight.parrying.append(who.id)
    drop_defences(fight, who)
    table.say("{who} stands ready to parry.", who=who)
