"""What everyone means to do in a round: as declared, or else the obvious thing."""

from msgspec.structs import replace

from tenfoot.common.extras.creep import prey
from tenfoot.engine.creatures import ACTIVE
from tenfoot.rulesets.bx.arms import UNLOADED, Style
from tenfoot.rulesets.bx.field import Field
from tenfoot.rulesets.bx.fight import (
    ATTACK,
    REACH,
    Deed,
    Fight,
    Intent,
    Mark,
    Phase,
    adversary,
    gap,
    has_ability,
    is_engaged,
    marked,
    opponents,
)
from tenfoot.rulesets.bx.gear import Quality
from tenfoot.rulesets.bx.melee import pace
from tenfoot.rulesets.bx.missiles import range_mods
from tenfoot.rulesets.bx.monsters import NO_ATTACK
from tenfoot.rulesets.bx.outfit import CHARGES, outfit
from tenfoot.rulesets.bx.specials import breaths_left
from tenfoot.rulesets.bx.state import BX, Adventurer

_PHASES = {
    Deed.CAST: Phase.SPELLS,
    Deed.TURN: Phase.SPELLS,
    Deed.USE: Phase.MISSILES,
    Deed.WITHDRAW: Phase.MISSILES,
    Deed.FLEE: Phase.MISSILES,
    Deed.RELOAD: Phase.SLOW,
    Deed.OTHER: Phase.SLOW,
}
IDLE = Intent(Deed.OTHER, phase=Phase.SLOW)
_UNDECLARED = Intent(early=True)


def plan_for(table: BX, fight: Fight, field: Field, who: Adventurer, declared: Intent | None = None) -> Intent:
    """What someone will do, and in which phase. Most have nothing to decide but whom to swing at."""
    declared = declared or fight.declared.get(who.id)
    known = table.held.get(who.id) or outfit(table, who)
    if (usual := known.usual) and not (declared or who.effects or who.hidden or field.tactical):
        target = adversary(table, fight, who) if fight.engaged else None
        if not (target or known.shots) and (foes := field.seen_by(who.side)):
            target = field.facing(who, foes)
        if target:
            return Intent(ATTACK, target.id, usual.name, usual.phase, usual.two_handed, early=True)
    return weighed_plan(table, fight, field, who, declared)


def weighed_plan(table: BX, fight: Fight, field: Field, who: Adventurer, declared: Intent | None) -> Intent:
    if declared and declared.deed in _PHASES:
        return replace(declared, phase=_PHASES[declared.deed])
    if not declared and (who.hidden or who.attacks == NO_ATTACK or (who.effects and marked(who, Mark.CHARMED))):
        return IDLE
    intent = declared or _UNDECLARED
    target = None if who.effects and marked(who, Mark.BLIND) else aim(table, fight, field, who, intent.target)
    if target is None:
        return IDLE
    style, deed = style_for(table, fight, field, who, target, intent), intent.deed
    if style.missile and style.has(UNLOADED):
        return Intent(Deed.RELOAD, phase=Phase.SLOW)
    if style.missile:
        deed = ATTACK
    elif not declared and has_ability(who, CHARGES) and who.id not in fight.engaged:
        deed = Deed.CHARGE
    phase = Phase.SLOW if deed is Deed.BRACE else style.phase
    return Intent(deed, target.id, style.name, phase, style.two_handed, intent.early)


def aim(table: BX, fight: Fight, field: Field, who: Adventurer, wanted: str) -> Adventurer | None:
    """The target that they named; or else one that they are in melee with; or else one at the front."""
    if wanted and (named := table.creature(wanted)) and named.standing is ACTIVE and prey(who, [named]):
        return named
    near = prey(who, opponents(table, fight, who)) if is_engaged(fight, who) else None
    if near and not field.tactical:
        return near[0]
    foes = field.foes(who)
    if not foes:
        return None
    obvious = near[0] if near else field.facing(who, foes)
    return _chosen(table, who, foes, obvious) if field.tactical else obvious


def _chosen(table: BX, who: Adventurer, foes: list[Adventurer], obvious: Adventurer) -> Adventurer:
    by_name = {foe.name: foe for foe in foes}
    name = table.choose(f"{who.name}’s target", list(by_name), default=obvious.name, kind="target", by=who)
    return by_name.get(name, obvious)


def style_for(table: BX, fight: Fight, field: Field, who: Adventurer, target: Adventurer, intent: Intent) -> Style:
    """The weapon that they named, if they can use it; or else a breath, a shot from the rear, or their best."""
    known = outfit(table, who)
    named = known.styles.get(intent.weapon)
    if named and not named.missile:
        return named
    if named and _is_free(table, fight, who, intent):
        return named
    if known.breath and fight.round % 2 and breaths_left(who) > 0:
        return known.breath
    if intent.deed is Deed.BRACE:
        return max(known.close, key=lambda style: style.has(Quality.BRACE) and not style.missile)
    if known.shots and _is_free(table, fight, who, intent):
        far = fight.distance and gap(fight, who, target) > pace(table, who) + REACH
        if far or known.prefers_missiles or field.place(who) >= field.front:
            for style in known.shots:
                if range_mods(table, fight, who, target, style) is not None:
                    return style
    return known.close[0]


def _is_free(table: BX, fight: Fight, who: Adventurer, intent: Intent) -> bool:
    """To shoot."""
    return intent.deed is ATTACK and not adversary(table, fight, who)
