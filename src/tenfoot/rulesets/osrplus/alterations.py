"""Changing a die after it is rolled: someone's own, or the one with which they oppose or defend."""

from collections.abc import Callable

from tenfoot.kit import TenfootError
from tenfoot.rulesets.osrplus.blows import amend_defence
from tenfoot.rulesets.osrplus.conversation import open_against, report
from tenfoot.rulesets.osrplus.figures import is_specialised
from tenfoot.rulesets.osrplus.stand_ins import is_replaced
from tenfoot.rulesets.osrplus.state import Check, Deed, Die, Hero, Plus

Change = Callable[[Die, bool], Die]
"""From a die, and whether it is a specialist's, to the new die."""


def alter_own(table: Plus, who: Hero, check: Check, change: Change) -> None:
    if check.die is None and is_replaced(table, check):
        raise TenfootError("This table’s own rule for the check leaves no die to alter. Use abilities before the roll.")
    if check.die is None:
        raise TenfootError(f"{who.name}’s outcome was given without its die. Undo it, and give the die or the total.")
    check.die = change(_unfumbled(check.die), is_specialised(who, check.skill))
    report(table, who, check)


def alter_resistance(table: Plus, who: Hero, change: Change) -> None:
    """The new die stands against every open check that the old one did, and for the rest of the attackers' turn."""
    opposed = open_against(table, who)
    if who.resisting is None or not opposed:
        raise TenfootError(f"Too late: what {who.name} rolled against is over. Alter a roll before it is resolved.")
    who.resisting = die = change(
        _unfumbled(who.resisting), is_specialised(who, who.if_skilled(opposed[0][1].rival_skill))
    )
    table.say("{who} now resists with {total}.", who=who, total="a critical failure" if die.fumbled else die.total)
    for actor, check in opposed:
        check.against = die
        if check.deed is Deed.ATTACK:
            amend_defence(table, who, actor, die)
        report(table, actor, check)


def _unfumbled(die: Die) -> Die:
    if die.fumbled:
        raise TenfootError("Nothing undoes a critical failure. Resolve it, and add a mishap.")
    return die
