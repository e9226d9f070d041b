"""A check on its way from being called, through being rolled, to being resolved."""

from tenfoot.kit import Mod, TenfootError, TimePassed, on, rule
from tenfoot.kit.characters import attack_bonus, attempt
from tenfoot.kit.fight import Blow, encounter_ends, strike, weapons_for
from tenfoot.kit.rules import Declared, Kind, step, total_of
from tenfoot.rulesets.osrplus.blows import defence_made, defend
from tenfoot.rulesets.osrplus.checks import (
    BANDS,
    SUCCESSES,
    Degree,
    Outcome,
    against_number,
    against_rival,
    as_skill,
    degree_of,
    from_skill,
    is_critical,
    opposing,
)
from tenfoot.rulesets.osrplus.die import Rolling, ask_for_mishap, pick_up, roll_out
from tenfoot.rulesets.osrplus.figures import advantage_of, check_mods, is_specialised
from tenfoot.rulesets.osrplus.stand_ins import is_replaced, stand_in
from tenfoot.rulesets.osrplus.state import DEATHS_DOOR, Approach, Check, Deed, Die, Hero, Plus, Stage
from tenfoot.rulesets.osrplus.tags import invoke, tag_mods
from tenfoot.rulesets.osrplus.wounds import stabilise

_RULE = "osrplus.conversation"
_BLOWS = {"hit": Outcome.SUCCESS, "miss": Outcome.FAILURE}


def call(table: Plus, who: Hero, check: Check) -> None:
    """Begin a check. The referee has evidently said what came of their last."""
    close(table, who)
    who.check, who.resisting = check, None


@rule(_RULE)
def declare(table: Plus, who: Hero, skill: str = "", tag: str = "") -> None:
    """The order binds. The player says what they do and how; the referee decides whether to roll; the roll is made;
    the referee says what happens. Skills and a story tag are declared before the roll, and are refused after it. Spells
    and abilities that alter a roll are declared before the referee resolves it, unless they say otherwise.

    Ours: a check that has been rolled counts as resolved once the same character makes another, or time passes.
    A character's defence or opposing die can be altered while the check that it answers is open and it is their latest.
    """
    check = who.check
    if check is None:
        raise TenfootError(f"No check has been called for {who.name}. The referee decides whether to roll: call one.")
    if check.stage is not Stage.CALLED and (skill or tag):
        raise TenfootError(
            f"Too late for “{skill or tag}”: skills and tags are declared before the roll, and {who.name} has rolled. "
            "Declare it on the next check."
        )
    if skill and check.skill and skill != check.skill:
        raise TenfootError(f"Only one skill applies to a roll, and {check.skill} is declared. Roll with that.")
    check.skill = skill or check.skill
    if tag:
        invoke(table, who, check, tag)


def mods_of(table: Plus, who: Hero, check: Check) -> list[Mod]:
    bonus = attack_bonus(table, who) if check.deed is Deed.ATTACK else ()
    return [*check_mods(table, who, check.attribute, check.skill), *bonus, *tag_mods(table, who, check), *check.mods]


def is_open_ended(check: Check) -> bool:
    """It is a success check."""
    return check.tn is None and not check.rival


def roll(table: Plus, who: Hero, check: Check) -> None:
    """Roll a check that has been called, by the shared step for its kind. What that says of it stands."""
    if check.deed is Deed.ATTACK:
        throw(table, who, check)
    else:
        said = attempt(table, who, check.attribute, check.skill, total_of(check.mods), called=True)
        if check.stage is Stage.CALLED or said != as_skill(outcome_of(table, check)):
            check.die, check.stage, check.told = None, Stage.ROLLED, str(from_skill(said, is_open_ended(check)))
    if check.tag:
        who.spent_tags.append(check.tag)


@step(of="osrplus.check")
def throw(table: Plus, who: Hero, check: Check) -> None:
    words = (*Degree,) if is_open_ended(check) else (*(_BLOWS if check.deed is Deed.ATTACK else ()), *Outcome)
    try:
        with table.taking(*words):
            if is_replaced(table, check):
                check.told = str(stand_in(table, who, check, mods_of(table, who, check)))
            else:
                _roll_both(table, who, check)
    except Declared as declared:
        check.die, check.told = None, str(_BLOWS.get(declared.outcome, declared.outcome))
        check.damage = table.told() if check.deed is Deed.ATTACK else None
    check.stage = Stage.ROLLED


def _roll_both(table: Plus, who: Hero, check: Check) -> None:
    is_attack = check.deed is Deed.ATTACK
    label = "" if is_attack else f"{check.attribute.title()} check" + ("" if check.tn is None else f", TN {check.tn}")
    rolling = pick_up(
        table,
        mods_of(table, who, check),
        check.advantage + advantage_of(who),
        specialised=not is_attack and is_specialised(who, check.skill),
        by=who,
        kind="attack" if is_attack else "check",
        label=label,
    )
    rival = rival_of(table, check) if check.tn is None else None
    if rival is None:
        check.die = roll_out(table, rolling)
        return
    if rival.resisting and not (is_attack and defence_made(table, rival, who) == rival.resisting):
        for actor, _ in open_against(table, rival):
            close(table, actor)
    both = defend(table, rival, who, rolling) if is_attack else _oppose(table, rival, check, rolling)
    check.die, check.against = both
    if not rival.is_npc:
        rival.resisting = check.against


def _oppose(table: Plus, rival: Hero, check: Check, rolling: Rolling) -> tuple[Die, Die]:
    attribute, skill = check.rival_attribute or check.attribute, rival.if_skilled(check.rival_skill)
    theirs = pick_up(
        table,
        check_mods(table, rival, attribute, skill),
        advantage_of(rival),
        specialised=is_specialised(rival, skill),
        by=rival,
        label=f"opposing {attribute.title()} check",
    )
    die = roll_out(table, rolling)
    against = roll_out(table, theirs, opposing(table, die))
    if against.fumbled:
        ask_for_mishap(table, rival)
    return die, against


def open_against(table: Plus, rival: Hero) -> list[tuple[Hero, Check]]:
    """The unresolved checks that someone's latest die opposes, and who made each."""
    return [
        (who, check)
        for who in table.everyone()
        if (check := who.check) and check.stage is Stage.ROLLED and check.rival == rival.id
        if check.against and check.against == rival.resisting
    ]


def rival_of(table: Plus, check: Check) -> Hero | None:
    return table.creature(check.rival) if check.rival else None


def outcome_of(table: Plus, check: Check) -> Outcome | Degree:
    if check.die is None:
        return Degree(check.told) if is_open_ended(check) else Outcome(check.told)
    if check.tn is not None:
        return against_number(table, check.die, check.tn)
    return against_rival(table, check.die, check.against or Die()) if check.rival else degree_of(table, check.die)


def in_words(table: Plus, check: Check) -> str:
    outcome = outcome_of(table, check)
    band = BANDS(table).get(outcome) if isinstance(outcome, Degree) else None
    if band is None:
        return outcome.replace("-", " ")
    return f"{band.text} (critical)" if check.die and is_critical(table, check.die) else band.text


def report(table: Plus, who: Hero, check: Check) -> None:
    """Say how a rolled check stands."""
    total = f"{check.die.total}, " if check.die and not check.die.fumbled else ""
    table.say("{who}: {total}{words}.", who=who, total=total, words=in_words(table, check), secret=who.is_npc)


@step(of=_RULE)
def resolve(table: Plus, who: Hero, check: Check, says: str = "") -> None:
    conclude(table, check)
    outcome, rival = outcome_of(table, check), rival_of(table, check)
    if rival and check.deed is Deed.ATTACK:
        strike(table, Blow(who, rival, weapons_for(table, who, check.weapon)[-1], Approach(rolled=check)))
    elif rival and check.deed is Deed.STABILISE and outcome in SUCCESSES and rival.effect(DEATHS_DOOR):
        stabilise(table, rival)
    if says:
        table.say("{says}", says=says, style=Kind.ALOUD)
    elif outcome == Outcome.CRITICAL_FAILURE:
        ask_for_mishap(table, who)


def conclude(table: Plus, check: Check) -> None:
    """Put its dice past altering."""
    check.stage, rival = Stage.RESOLVED, rival_of(table, check)
    if rival and rival.resisting and not open_against(table, rival):
        rival.resisting = None


def close(table: Plus, who: Hero) -> None:
    if who.check and who.check.stage is Stage.ROLLED:
        resolve(table, who, who.check)


@on(TimePassed)
@on(encounter_ends)
def close_all(table: Plus, _: object = None) -> None:
    """Resolve every check that has been rolled."""
    for who in table.everyone():
        close(table, who)
    for who in table.members():
        if who.resisting:
            who.resisting = None
