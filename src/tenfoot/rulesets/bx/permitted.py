"""Who may use which weapons and armour."""

from tenfoot.rulesets.bx.books import BOOKISH
from tenfoot.rulesets.bx.classes import class_of
from tenfoot.rulesets.bx.gear import Gear
from tenfoot.rulesets.bx.state import BX, Ability, Adventurer


def forbids(table: BX, who: Adventurer, gear: Gear) -> str:
    """Why they may not use it, or nothing if they may."""
    class_ = class_of(table, who)
    if gear.category == "armour":
        allowed = any(quality in class_.armour for quality in gear.qualities)
    else:
        listed = {*class_.weapons, *(class_.house_weapons if BOOKISH(table) else ())}
        named = {gear.name, *gear.qualities}
        allowed = gear.category != "weapon" or (not named & {*class_.barred} and bool(named & listed or not listed))
    if not allowed:
        return f"{gear.name} is barred to the {class_.name.lower()} class."
    if who.score(Ability.STR) < gear.strength and table.rulebook.settings.get("weapons", True):
        return f"{gear.name} needs STR {gear.strength}."
    return ""
