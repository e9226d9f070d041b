"""The steps of a check as actions, and the one action that takes the first two at once."""

from typing import Annotated, ClassVar

from tenfoot.kit import Arg, Mod, TenfootError, action
from tenfoot.kit.fight import Need, deeds_open, fit_for, plans
from tenfoot.kit.rules import Given, Thing, step, theirs
from tenfoot.rulesets.osrplus import conversation
from tenfoot.rulesets.osrplus.checks import DIFFICULTIES, Degree, Outcome, target_number
from tenfoot.rulesets.osrplus.die import Advantage
from tenfoot.rulesets.osrplus.state import Attribute, Check, Fight, Hero, Plus, Stage
from tenfoot.rulesets.osrplus.tags import TagName

NO_TN = "none"


class Stakes(Thing, kw_only=True):
    """What the buttons on the referee's screen roll against."""

    shelf: ClassVar[str] = "stakes"
    tn: int | None = 7


def _rivals_skills(_: Plus, given: Given) -> list[str]:
    return list(given["against"].skills) if "against" in given else []


SkillName = Annotated[str, Arg("Adds 2.", choices=theirs(lambda _, who: who.skills))]
Modifier = Annotated[int, Arg(least=-100, most=100)]
Against = Annotated[Hero | None, Arg("Makes it an opposed check.", player=False)]
RivalSkill = Annotated[str, Arg(choices=_rivals_skills, player=False)]
RivalAttribute = Annotated[Attribute | None, Arg(player=False)]
_TN = "A number or a difficulty. With none, it is a success check."
Target = Annotated[str, Arg(_TN, label="TN", choices=lambda table, _: DIFFICULTIES(table), open=True)]
DeedName = Annotated[str, Arg(choices=theirs(lambda table, who: deeds_open(table, table.encounter or Fight(), who)))]


def _read_tn(table: Plus, text: str) -> int | None:
    return None if text.casefold() in ("", NO_TN) else target_number(table, text)


def check_at(who: Hero, stage: Stage) -> Check:
    """Someone's check, which must have got this far and no further."""
    check = who.check
    if check and check.stage is stage:
        return check
    if check is None or (stage is Stage.CALLED and check.stage is Stage.RESOLVED):
        raise TenfootError(f"No check has been called for {who.name}. The referee decides whether to roll: call one.")
    if check.stage is Stage.CALLED:
        raise TenfootError(f"{who.name} has not rolled yet. Roll the check first.")
    if check.stage is Stage.ROLLED:
        raise TenfootError(f"{who.name} has already rolled. Resolve that check, or call another.")
    raise TenfootError(f"Too late: {who.name}’s check is resolved, and a roll is altered only before that.")


@action("call", "Call for a check", example="Ada deft tricky", needs=Need.ALIVE)
@step(of="osrplus.conversation")
def call_for(
    table: Plus,
    who: Hero,
    attribute: Attribute,
    tn: Target = "",
    advantage: Advantage = 0,
    modifier: Modifier = 0,
    against: Against = None,
    their_attribute: RivalAttribute = None,
    their_skill: RivalSkill = "",
) -> None:
    """Decide that there will be a roll, and leave the player to declare a skill and a tag before making it."""
    check = Check(attribute=attribute, advantage=advantage, rival_attribute=their_attribute, rival_skill=their_skill)
    _begin(table, who, check, tn, modifier, against)
    table.say("The referee calls for a {what} check from {who}.", what=attribute.title(), who=who, secret=who.is_npc)


@action("check", "Make a check", example="Ada deft 9 --skill Stealth", player=Need.ABLE, needs=Need.ALIVE)
@step(of="osrplus.check")
def make_check(
    table: Plus,
    who: Hero,
    attribute: Attribute,
    tn: Target = "",
    skill: SkillName = "",
    tag: TagName = "",
    advantage: Advantage = 0,
    modifier: Modifier = 0,
    against: Against = None,
    their_attribute: RivalAttribute = None,
    their_skill: RivalSkill = "",
) -> Outcome | Degree:
    """Call a check and roll it at once. Fate and abilities can alter it until it is resolved or time passes."""
    check = Check(attribute=attribute, advantage=advantage, rival_attribute=their_attribute, rival_skill=their_skill)
    _begin(table, who, check, tn, modifier, against)
    return roll_check(table, who, skill, tag)


def _begin(table: Plus, who: Hero, check: Check, tn: str, modifier: int, against: Hero | None) -> None:
    check.tn, check.rival = _read_tn(table, tn), against.id if against else ""
    if against is who:
        raise TenfootError(f"{who.name} cannot oppose their own check. Choose someone else.")
    if against and check.tn is not None:
        raise TenfootError("A check is against a TN or against someone, not both. Leave one out.")
    check.mods = [Mod(modifier, "modifier")] if modifier else []
    conversation.call(table, who, check)


@action("declare", "Declare a skill, tag or deed", example="Ada --skill Stealth", player=True, needs=Need.ALIVE)
def declare(
    table: Plus,
    who: Hero,
    skill: SkillName = "",
    tag: TagName = "",
    deed: DeedName = "",
    target: Hero | None = None,
    weapon: str = "",
) -> None:
    """Bring a skill or a tag to a check before it is rolled, or say what someone means to do this round."""
    if deed or target or weapon:
        plans.declare(table, fit_for(table.encounter, [who], Need.ABLE), deed, target, weapon)
    elif not skill and not tag:
        raise TenfootError("Nothing is declared. Name a skill or a tag; or, in a fight, a deed, a target or a weapon.")
    if what := [name for name in (skill, tag) if name]:
        conversation.declare(table, who, skill, tag)
        table.say("{who} declares {what}.", who=who, what=what, secret=who.is_npc)


@action("roll-check", "Roll the check", example="Ada", player=True, needs=Need.ALIVE)
def roll_check(table: Plus, who: Hero, skill: SkillName = "", tag: TagName = "") -> Outcome | Degree:
    """Roll the check that has been called."""
    conversation.declare(table, who, skill, tag)
    check = check_at(who, Stage.CALLED)
    conversation.roll(table, who, check)
    conversation.report(table, who, check)
    return conversation.outcome_of(table, check)


@action("resolve", example='Ada "The lock gives, loudly."')
def resolve(table: Plus, who: Hero, says: Annotated[str, Arg("What happens.", long=True)] = "") -> Outcome | Degree:
    """Say what comes of a check. After this, fate and abilities cannot alter it."""
    check = check_at(who, Stage.ROLLED)
    conversation.resolve(table, who, check, says)
    return conversation.outcome_of(table, check)


@action("waive", "Waive the check", example="Ada")
def waive(table: Plus, who: Hero) -> None:
    """Decide that a check which was called needs no roll after all."""
    check_at(who, Stage.CALLED)
    who.check = None
    table.say("{who} need not roll.", who=who, secret=who.is_npc)


@action("difficulty", "Set the difficulty", example="hard")
def set_difficulty(table: Plus, tn: Target) -> None:
    """Set the TN that the screen's buttons roll against. With “none” they make success checks."""
    table.state.one(Stakes).tn = _read_tn(table, tn)
