"""Carrying out a plan, when its turn comes."""

from tenfoot.kit import Standing, fills
from tenfoot.kit.characters import turn_undead
from tenfoot.kit.fight import Blow, Opening, attack, can_act, check_morale, take_turn, use_weapon
from tenfoot.kit.rules import ATTACK, PARTY
from tenfoot.rulesets.bx.character.load import ON_BELT, SLOTS
from tenfoot.rulesets.bx.fight.figures import combat_figures
from tenfoot.rulesets.bx.fight.melee import assail, charge, close_with, pace
from tenfoot.rulesets.bx.fight.missiles import reload, shoot
from tenfoot.rulesets.bx.fight.state import PHASED, STRIKES, Deed, Fight, Plan, adversary, disengage
from tenfoot.rulesets.bx.magic.casting import cast_now
from tenfoot.rulesets.bx.magic.spells import castings, memorised
from tenfoot.rulesets.bx.magic.turning import hindrance
from tenfoot.rulesets.bx.state import BX, Adventurer

_GONE = (Standing.DEAD, Standing.FLED)


@fills(take_turn)
def _take_turn(table: BX, fight: Fight, who: Adventurer, plan: Plan) -> None:
    if not PHASED(table):
        _open_side_turn(table, fight, who)
    if can_act(fight, who):
        fight.phase = plan.phase
        (_go_for if plan.deed in STRIKES else _do)(table, fight, who, plan)


def _open_side_turn(table: BX, fight: Fight, first: Adventurer) -> None:
    earlier = map(table.creature, reversed(fight.acted))
    if first.side != PARTY and not any(who and who.side == first.side and who is not first for who in earlier):
        check_morale(table, fight, first.side)


def _do(table: BX, fight: Fight, who: Adventurer, plan: Plan) -> None:
    match plan.deed:
        case Deed.CAST | Deed.USE if who.id not in fight.ruined:
            if casting := memorised(table, who).get(plan.spell) or castings(table, who).get(plan.spell):
                named = table.creatures([plan.target, *plan.others])
                left = [target for target in named if target.standing not in _GONE or target.side == who.side]
                cast_now(table, who, casting, left)
        case Deed.TURN if not hindrance(table, who):
            turn_undead(table, who)
        case Deed.WITHDRAW:
            disengage(fight, who)
            fight.advanced[who.id] = fight.advanced.get(who.id, 0) - pace(table, who) // 2
            table.say("{who} withdraws.", who=who)
        case Deed.FLEE:
            table.say("{who} turns to run.", who=who)
        case Deed.RELOAD:
            reload(table, who)


def _go_for(table: BX, fight: Fight, who: Adventurer, plan: Plan) -> None:
    style, target = combat_figures(table, who).styles.get(plan.weapon), table.creature(plan.target)
    if not (style and target):
        return
    if style.packed and SLOTS(table):
        who.item(style.item).tag(ON_BELT)
        table.say("{who} spends the round unpacking the {item}.", who=who, item=style.item.lower())
    elif plan.deed == ATTACK:
        if not style.needs_reach or close_with(table, fight, who, target):
            attack(table, who, target, style.name)
    elif plan.deed == Deed.CHARGE:
        if opening := charge(table, fight, who, target, style, early=plan.early):
            attack(table, who, target, style.name, opening)
    elif charger := adversary(table, fight, who):
        attack(table, who, charger, style.name)


@fills(use_weapon)
def _use_weapon(
    table: BX, who: Adventurer, target: Adventurer, weapon: str, opening: Opening
) -> Blow[Adventurer] | None:
    """A weapon that has been thrown is not there for a second attack."""
    known = combat_figures(table, who)
    style = known.styles.get(weapon) if weapon else known.close[0]
    return (
        (shoot if style.missile else assail)(table, table.fight(Fight), who, target, style, opening) if style else None
    )
