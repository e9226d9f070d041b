"""What everyone means to do in a round: as declared, or else the obvious thing."""

from msgspec.structs import asdict, replace

from tenfoot.kit import fills
from tenfoot.kit.fight import Field, aim, is_within_reach, plan_for
from tenfoot.kit.foes import all_powers, read_power_text
from tenfoot.kit.rules import ATTACK, Intent
from tenfoot.rulesets.bx.character.gear import Quality
from tenfoot.rulesets.bx.fight.arms import UNLOADED, Style
from tenfoot.rulesets.bx.fight.figures import combat_figures
from tenfoot.rulesets.bx.fight.melee import pace
from tenfoot.rulesets.bx.fight.missiles import range_mods
from tenfoot.rulesets.bx.fight.state import (
    BRACE,
    REACH,
    STRIKES,
    Deed,
    Fight,
    Mark,
    Phase,
    Plan,
    adversary,
    gap,
    is_hostile,
    marked,
)
from tenfoot.rulesets.bx.fight.targets import FRONT
from tenfoot.rulesets.bx.monsters import NO_ATTACK
from tenfoot.rulesets.bx.state import BX, Adventurer

_PHASES: dict[str, Phase] = {
    Deed.CAST: Phase.SPELLS,
    Deed.TURN: Phase.SPELLS,
    Deed.USE: Phase.MISSILES,
    Deed.WITHDRAW: Phase.MISSILES,
    Deed.FLEE: Phase.MISSILES,
    Deed.RELOAD: Phase.SLOW,
    Deed.OTHER: Phase.SLOW,
}
IDLE = Plan(Deed.OTHER, phase=Phase.SLOW)
CHARGES = "Charge"
_UNDECLARED = Intent(early=True)


@fills(plan_for)
def _plan_in_force(table: BX, fight: Fight, who: Adventurer, field: Field[Adventurer] | None = None) -> Plan:
    """Plans are fixed with initiative. One that has been overtaken gives way to another attack in the same phase."""
    if not fight.opened:
        return make_plan(table, fight, field or Field(table), who)
    plan = fight.plans.get(who.id, IDLE)
    if plan.deed not in STRIKES or _still_holds(table, fight, who, plan):
        return plan
    afresh = make_plan(table, fight, field or Field(table), who)
    return replace(afresh if afresh.deed in STRIKES else IDLE, phase=plan.phase)


def _still_holds(table: BX, fight: Fight, who: Adventurer, plan: Plan) -> bool:
    target, style = table.creature(plan.target), combat_figures(table, who).styles.get(plan.weapon)
    if not (target and style and is_hostile(target) and is_within_reach(who, target)):
        return False
    if style.missile and adversary(table, fight, who):
        return False
    return not (who.effects and (marked(who, Mark.BLIND) or marked(who, Mark.CHARMED)))


def make_plan(table: BX, fight: Fight, field: Field[Adventurer], who: Adventurer) -> Plan:
    """What someone will do, and in which phase."""
    declared = fight.declared.get(who.id)
    if declared and declared.deed in _PHASES:
        return Plan(**asdict(declared), phase=_PHASES[declared.deed])
    if not declared and (who.hidden or who.attacks == NO_ATTACK or (who.effects and marked(who, Mark.CHARMED))):
        return IDLE
    intent = declared or _UNDECLARED
    target = None if who.effects and marked(who, Mark.BLIND) else aim(table, who, intent.target, field)
    if target is None:
        return IDLE
    style, deed = style_for(table, fight, field, who, target, intent), intent.deed or ATTACK
    if style.missile and style.has(UNLOADED):
        return Plan(Deed.RELOAD, phase=Phase.SLOW)
    if style.missile:
        deed = ATTACK
    elif not declared and table.rulebook.laid and who.id not in fight.engaged and _is_a_charger(table, who):
        deed = Deed.CHARGE
    phase = Phase.SLOW if deed == BRACE else style.phase
    return Plan(deed, target.id, style.name, early=intent.early, phase=phase, both_hands=style.two_handed)


def _is_a_charger(table: BX, who: Adventurer) -> bool:
    return any(read_power_text(text).power == CHARGES for text in all_powers(table, who))


def style_for(
    table: BX, fight: Fight, field: Field[Adventurer], who: Adventurer, target: Adventurer, intent: Intent
) -> Style:
    """The weapon that they named, if they can use it; or else a shot from the rear, or their best."""
    known = combat_figures(table, who)
    named = known.styles.get(intent.weapon)
    if named and not named.missile:
        return named
    if named and _is_free(table, fight, who, intent):
        return named
    if intent.deed == BRACE:
        return max(known.close, key=lambda style: style.has(Quality.BRACE) and not style.missile)
    if known.shots and _is_free(table, fight, who, intent):
        far = fight.distance and gap(fight, who, target) > pace(table, who) + REACH
        if far or known.prefers_missiles or field.place_of(who) >= FRONT(table):
            for style in known.shots:
                if range_mods(table, fight, who, target, style) is not None:
                    return style
    return known.close[0]


def _is_free(table: BX, fight: Fight, who: Adventurer, intent: Intent) -> bool:
    """To shoot."""
    return intent.deed in ("", ATTACK) and not adversary(table, fight, who)
