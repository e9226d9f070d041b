"""Checks that a plug-in has replaced. A replacement rolls and judges in one step, so play keeps only its outcome."""

from tenfoot.kit import Mod
from tenfoot.kit.characters import roll_mods
from tenfoot.kit.rules import ALL_ROLLS, NEXT_ROLL, total_of
from tenfoot.rulesets.osrplus.blows import attack, guard_mods
from tenfoot.rulesets.osrplus.checks import Degree, Outcome, opposed, success_check, tn_check
from tenfoot.rulesets.osrplus.figures import advantage_of, check_mods, is_specialised
from tenfoot.rulesets.osrplus.state import Check, Deed, Hero, Plus


def is_replaced(table: Plus, check: Check) -> bool:
    if check.deed is Deed.ATTACK:
        return table.rulebook.is_filled(attack)
    return table.rulebook.is_filled(tn_check if check.tn is not None else opposed if check.rival else success_check)


def stand_in(table: Plus, who: Hero, check: Check, mods: list[Mod]) -> Outcome | Degree:
    """A replacement is not told whose dice it rolls, so all are secret if one roller's figures are."""
    rival = table.state.find(Hero, check.rival) if check.rival and check.tn is None else None
    is_secret = any(mod.secret for mod in mods) or any(_has_secrets(each) for each in (who, rival) if each)
    written = len(table.journal or ())
    try:
        return _outcome(table, who, rival, check, mods)
    finally:
        for entry in (table.journal or [])[written:]:
            entry.secret |= is_secret


def _outcome(table: Plus, who: Hero, rival: Hero | None, check: Check, mods: list[Mod]) -> Outcome | Degree:
    advantage, specialised = check.advantage + advantage_of(who), is_specialised(who, check.skill)
    if rival and check.deed is Deed.ATTACK:
        return attack(table, _bonus(who, "attack", mods), _bonus(rival, "defence", guard_mods(table, rival)), advantage)
    bonus = _bonus(who, "check", mods)
    if rival:
        skill = rival.if_skilled(check.rival_skill)
        theirs = _bonus(rival, "check", check_mods(table, rival, check.rival_attribute or check.attribute, skill))
        return opposed(table, bonus, theirs, advantage, advantage_of(rival), specialised, is_specialised(rival, skill))
    if check.tn is None:
        return success_check(table, bonus, advantage, specialised)
    return tn_check(table, bonus, check.tn, advantage, specialised)


def _bonus(who: Hero, kind: str, mods: list[Mod]) -> int:
    """With what their effects give. Those that last for one roll are spent."""
    total = total_of((*mods, *roll_mods(who, kind)))
    who.effects = [e for e in who.effects if e.ends != NEXT_ROLL or not e.modifiers.keys() & {kind, ALL_ROLLS}]
    return total


def _has_secrets(who: Hero) -> bool:
    return who.is_npc or any(effect.secret and effect.modifiers for effect in who.effects)
