"""The shared steps for saves and checks, in the base game's terms."""

from tenfoot.kit import Mod, fills, original
from tenfoot.kit.characters import FAILURES, Skill, attempt, modifier_of
from tenfoot.kit.fight import Against, saved_by, saves
from tenfoot.kit.rules import total_of
from tenfoot.rulesets.osrplus.checks import as_skill
from tenfoot.rulesets.osrplus.conversation import call, outcome_of, report, throw
from tenfoot.rulesets.osrplus.offers import settle
from tenfoot.rulesets.osrplus.state import Attribute, Check, Hero, Plus

MIGHTY, DEFT, SMART = Attribute
_AVERAGE = 7
_STANDS_FOR = {"str": MIGHTY, "con": MIGHTY, "dex": DEFT, **{each.value: each for each in Attribute}}
_SAVED_BY = {Against.DEATH: MIGHTY, Against.PARALYSIS: MIGHTY, Against.WANDS: DEFT, Against.BREATH: DEFT}


@fills(attempt)
def _attempt(table: Plus, who: Hero, ability: str, skill: str, modifier: int, *, called: bool) -> Skill:
    attribute = _STANDS_FOR.get(ability, SMART)
    if not (called and (check := who.check)):
        return _average_check(table, who, attribute, who.if_skilled(skill), modifier)
    check.attribute, check.skill = attribute, skill
    check.mods.append(Mod(modifier - total_of(check.mods), "modifier"))
    throw(table, who, check)
    return as_skill(outcome_of(table, check))


def _average_check(table: Plus, who: Hero, attribute: Attribute, skill: str, modifier: int) -> Skill:
    call(table, who, check := Check(attribute=attribute, tn=_AVERAGE, skill=skill, mods=[Mod(modifier, "modifier")]))
    throw(table, who, check)
    report(table, who, check)
    return as_skill(settle(table, who, check))


@fills(saves)
def _save(table: Plus, who: Hero, kind: Against, modifier: int) -> bool:
    return _average_check(table, who, Attribute(saved_by(table, kind).lower()), "", modifier) not in FAILURES


@fills(saved_by)
def _saved_by(table: Plus, kind: Against) -> str:
    return _SAVED_BY.get(kind, SMART).value


@fills(modifier_of)
def _an_attribute_is_its_own_modifier(table: Plus, who: Hero, ability: str) -> int:
    return who.score(Attribute(ability)) if ability in (*Attribute,) else original(modifier_of)(table, who, ability)
