"""Carrying out a plan."""

from tenfoot.common.fights.rounds import may_act
from tenfoot.engine.creatures import Standing
from tenfoot.rulesets.bx.arms import Style
from tenfoot.rulesets.bx.attack import PLAIN, Hit, Opening, strike
from tenfoot.rulesets.bx.field import Field
from tenfoot.rulesets.bx.fight import (
    ATTACK,
    PHASED,
    STRIKES,
    Deed,
    Fight,
    Intent,
    Mark,
    adversary,
    disengage,
    is_hostile,
    marked,
)
from tenfoot.rulesets.bx.initiative import Step
from tenfoot.rulesets.bx.load import ON_BELT, SLOTS
from tenfoot.rulesets.bx.magic import appear, go_off
from tenfoot.rulesets.bx.melee import assail, charge, close_with, pace
from tenfoot.rulesets.bx.missiles import reload, shoot
from tenfoot.rulesets.bx.morale import try_those_due
from tenfoot.rulesets.bx.outfit import look_again, outfit
from tenfoot.rulesets.bx.plans import plan_for
from tenfoot.rulesets.bx.spells import castings, memorised
from tenfoot.rulesets.bx.state import BX, Adventurer
from tenfoot.rulesets.bx.turning import hindrance, turn

_GONE = (Standing.DEAD, Standing.FLED)


def take_turns(table: BX, fight: Fight, waiting: list[tuple[Step, Adventurer]]) -> None:
    """Each carries out their plan, if they still can."""
    phased, watched = PHASED(table), table.watched
    for _, who in waiting:
        if not phased:
            _open_side_turn(table, fight, who)
        if may_act(fight, who):
            plan = fight.plans[who.id]
            fight.phase = plan.phase
            fight.acted.append(who.id)
            if plan.deed in STRIKES:
                _go_for(table, fight, who, plan)
            else:
                _do(table, fight, who, plan)
                table.held.clear()
        if watched:
            table.breather()


def _open_side_turn(table: BX, fight: Fight, first: Adventurer) -> None:
    side = [who for who in table.others() if who.side == first.side]
    if not any(who.id in fight.acted for who in side):
        try_those_due(table, fight, side)


def _do(table: BX, fight: Fight, who: Adventurer, plan: Intent) -> None:
    match plan.deed:
        case Deed.CAST | Deed.USE if who.id not in fight.ruined:
            if casting := memorised(table, who).get(plan.spell) or castings(table, who).get(plan.spell):
                named = table.creatures([plan.target, *plan.others])
                left = [target for target in named if target.standing not in _GONE or target.side == who.side]
                go_off(table, who, casting, left)
        case Deed.TURN if not hindrance(table, who):
            turn(table, who)
        case Deed.WITHDRAW:
            disengage(fight, who)
            fight.advanced[who.id] = fight.advanced.get(who.id, 0) - pace(table, who) // 2
            table.say("{who} withdraws.", who=who)
        case Deed.FLEE:
            table.say("{who} turns to run.", who=who)
        case Deed.RELOAD:
            reload(table, who)


def _go_for(table: BX, fight: Fight, who: Adventurer, plan: Intent) -> None:
    known = (table.held.get(who.id) or outfit(table, who)).styles
    target, style = table.creature(plan.target), known.get(plan.weapon)
    if (
        not (target and style and is_hostile(target))
        or (style.missile and adversary(table, fight, who))
        or (who.effects and (marked(who, Mark.BLIND) or marked(who, Mark.CHARMED)))
    ):
        plan = plan_for(table, fight, Field(table), who)
        target, style = table.creature(plan.target), known.get(plan.weapon)
        if target is None or style is None:
            return
    if style.packed and SLOTS(table):
        who.item(style.item).tag(ON_BELT)
        look_again(table, who)
        table.say("{who} spends the round unpacking the {item}.", who=who, item=style.item.lower())
    elif plan.deed is ATTACK:
        if style.needs_reach and not close_with(table, fight, who, target):
            return
        if style.lone_blow and not (who.effects or fight.charging):
            strike(table, who, target, style.lone_blow, PLAIN, fight)
        else:
            fall_upon(table, fight, who, target, style, PLAIN)
    elif plan.deed is Deed.CHARGE:
        if opening := charge(table, fight, who, target, style, early=plan.early):
            fall_upon(table, fight, who, target, style, opening)
    elif charger := adversary(table, fight, who):
        fall_upon(table, fight, who, charger, style, PLAIN)


def fall_upon(
    table: BX, fight: Fight | None, who: Adventurer, target: Adventurer, style: Style, opening: Opening
) -> Hit:
    """Make a round's attacks on one target."""
    if who.effects:
        appear(table, who)
    hit = (shoot if style.missile else assail)(table, fight, who, target, style, opening)
    if who.effects and target.alive and marked(who, Mark.HASTE) and style.name in outfit(table, who).styles:
        (shoot if style.missile else assail)(table, fight, who, target, style, PLAIN)
    return hit
