"""A round of fighting, as stored state that short actions move on."""

from operator import itemgetter

from tenfoot.common import slots
from tenfoot.common.fights.rounds import come_to_blows, may_act, places
from tenfoot.engine import timing
from tenfoot.engine.creatures import Standing
from tenfoot.engine.figures import Mod
from tenfoot.engine.journal import Kind
from tenfoot.engine.rules import Whose, fills, part_of, rule
from tenfoot.rulesets.bx.arms import Style
from tenfoot.rulesets.bx.attack import PLAIN, Hit, Opening, strike
from tenfoot.rulesets.bx.confusion import stray
from tenfoot.rulesets.bx.elf import initiative_mods
from tenfoot.rulesets.bx.fight import (
    ATTACK,
    FLEE,
    PHASED,
    STRIKES,
    Deed,
    Fight,
    Intent,
    Mark,
    Phase,
    adversary,
    disengage,
    marked,
)
from tenfoot.rulesets.bx.load import ON_BELT, SLOTS
from tenfoot.rulesets.bx.magic import appear, go_off
from tenfoot.rulesets.bx.melee import assail, charge, close_with, pace
from tenfoot.rulesets.bx.missiles import reload, shoot
from tenfoot.rulesets.bx.morale import try_those_due
from tenfoot.rulesets.bx.outfit import look_again, outfit
from tenfoot.rulesets.bx.plans import Field, declare_for_the_unplayed, plan_for
from tenfoot.rulesets.bx.sight import settle_the_light
from tenfoot.rulesets.bx.specials import regenerate, regenerating
from tenfoot.rulesets.bx.spells import castings, memorised
from tenfoot.rulesets.bx.state import BX, Adventurer
from tenfoot.rulesets.bx.turning import hindrance, turn

LEADER = "Leader"
Step = tuple[int, int, int]
_HEADING, _OTHER, _BY_STEP = Kind.HEADING, Deed.OTHER, itemgetter(0)
_ORDER = {Phase.MISSILES: (0, 0), Phase.SPELLS: (1, 1), Phase.MELEE: (1, 2), Phase.SLOW: (2, 0)}


def the_fight(table: BX) -> Fight:
    return table.fight(Fight) or come_to_blows(table, Fight)


@fills(slots.play_round)
@rule("bx.round")
def play_round(table: BX) -> None:
    """Before the round, declare spells, melee movement and flight, and check monster morale if it is due. Each side
    rolls 1d6 and the higher wins, with a bonus for a leader or an elf. Then come three phases, the winning side first
    in each. (1) Movement and missiles, wands included; a caster cannot move. (2) The winner's spells, the winner's
    melee, the loser's spells, the loser's melee; melee may include closing or charging. (3) Weapons tagged slow (bows
    are not) and other long actions. Afterwards the referee may end a fight whose outcome is plain. Any damage before a
    declared spell goes off ruins it.

    Ruling: the two bonuses stack, several elves count once, and ties are simultaneous.

    Ours: a leader gives +1. On a tie, someone who falls in a phase still acts in it. One whose target has fallen goes
    for another.
    """
    fight = the_fight(table)
    settle_the_light(table, fight)
    if fight.ranks:
        waiting = queue(table, fight)
    else:
        waiting = _in_order(table, fight, roll_initiative(table, fight))
        table.breather()
    take_turns(table, fight, waiting)
    close_round(table, fight)


@rule("bx.base-round", Whose.BASE)
def base_step(table: BX, phase: Phase, rank: int) -> Step:
    """Announce spells and any move out of melee. Each side rolls 1d6, and the higher goes first. Each side in turn
    tests morale if it is due, moves, shoots, casts and fights, and slow weapons strike last. A caster who is hit or
    fails a save before acting loses the spell. A fighting withdrawal is at half speed. A retreat is at full speed with
    no attack, and foes get +2 and ignore the shield.
    """
    return max(_ORDER[phase][0], 1), rank, _ORDER[phase][1]


def house_step(table: BX, phase: Phase, rank: int) -> Step:
    """Sorts a side's part of a phase into its place in the round."""
    stage, within = _ORDER[phase]
    return stage, rank, within


@part_of("bx.round")
def roll_initiative(table: BX, fight: Fight) -> list[Adventurer]:
    """Open the round: test morale, roll for each side, and fix the plans of those who will act."""
    table.say("Round {number}", number=fight.round, style=_HEADING)
    if PHASED(table):
        try_those_due(table, fight, table.others())
    field = Field(table)
    able = yet_to_plan(fight, field)
    if len(field.sides) < 2:
        able = _with_other_business(fight, able)
    declare_for_the_unplayed(table, fight, field, able)
    fight.ranks = _ranks(table, fight, field, able) or {"": 0}
    for who in able:
        forced = stray(table, who, field.sides[who.side]) if who.effects and marked(who, Mark.CONFUSED) else None
        plan = fight.plans[who.id] = plan_for(table, fight, field, who, forced)
        if plan.both_hands or plan.deed is not ATTACK:
            take_stance(fight, who, plan)
    return able


def yet_to_plan(fight: Fight, field: Field) -> list[Adventurer]:
    if not (fight.surprised or fight.acted):
        return field.up
    return [who for who in field.up if who.side not in fight.surprised and who.id not in fight.acted]


def _with_other_business(fight: Fight, able: list[Adventurer]) -> list[Adventurer]:
    """Those who may still do something when there is nobody left to fight."""
    return [who for who in able if who.effects or who.id in fight.declared]


def _ranks(table: BX, fight: Fight, field: Field, able: list[Adventurer]) -> dict[str, int]:
    sides = [side for side in field.sides if side not in fight.surprised] if fight.surprised else field.sides
    if len(sides) < 2 or places(table, able):
        return {side: rank for rank, side in enumerate(sides)}
    totals = {side: _initiative(table, side, field.sides[side]) for side in sides}
    if table.journal is not None:
        _tell_who_won(table, field, totals)
    order = sorted({*totals.values()}, reverse=True)
    return {side: order.index(total) for side, total in totals.items()}


def _initiative(table: BX, side: str, members: list[Adventurer]) -> int:
    mods = initiative_mods(table, members)
    for who in members:
        if who.effects and who.effect(LEADER) and PHASED(table):
            mods.append(Mod(1, "leader"))
            break
    unseen = members[0].hidden and all(who.hidden for who in members)
    return table.roll("1d6", "initiative", label=f"initiative for the {side}", mods=mods, secret=unseen).total


def _tell_who_won(table: BX, field: Field, totals: dict[str, int]) -> None:
    seen = [side for side in totals if not all(who.hidden for who in field.sides[side])]
    if len(seen) > 1:
        first = [side for side in seen if totals[side] == max(totals[other] for other in seen)]
        table.say("Initiative is tied." if first == seen else "Initiative: the {first}.", first=first)


def take_stance(fight: Fight, who: Adventurer, plan: Intent) -> None:
    """What a plan does to their defence, from now to the end of the round."""
    if plan.deed is FLEE:
        fight.fleeing.append(who.id)
    elif plan.both_hands:
        fight.unshielded.append(who.id)


def is_idle(fight: Fight, who: Adventurer) -> bool:
    """They have nothing to roll, so stepping passes them by."""
    return who.id in fight.ruined or fight.plans[who.id].deed is Deed.OTHER


def queue(table: BX, fight: Fight) -> list[tuple[Step, Adventurer]]:
    """Those yet to act this round, in order."""
    return _in_order(table, fight, [who for who in table.creatures(fight.plans) if may_act(fight, who)])


def _in_order(table: BX, fight: Fight, waiting: list[Adventurer]) -> list[tuple[Step, Adventurer]]:
    if not waiting:
        return []
    if borrowed := places(table, waiting):
        steps = [((1, borrowed[who.id], 0), who) for who in waiting]
    else:
        place, plans, ranks = house_step if PHASED(table) else base_step, fight.plans, fight.ranks
        last = len(ranks)
        steps = [(place(table, plans[who.id].phase, ranks.get(who.side, last)), who) for who in waiting]
    steps.sort(key=_BY_STEP)
    return steps


def close_round(table: BX, fight: Fight) -> None:
    for who in table.creatures(fight.fleeing) if fight.fleeing else ():
        if who.able:
            who.standing = Standing.FLED
            table.say("{who} gets clear of the fight.", who=who)
    for who in regenerating(table):
        if who.alive:
            regenerate(table, who)
    if fight.declared:
        fight.declared = {id: intent for id, intent in fight.declared.items() if intent.deed is ATTACK}
    fight.round, fight.ranks, fight.plans, fight.phase = fight.round + 1, {}, {}, None
    fight.acted, fight.fell, fight.ruined, fight.surprised = [], [], [], []
    fight.charging, fight.fleeing, fight.unshielded = [], [], []
    fight.facts.pop("Surprised", None)
    timing.advance(table, timing.rounds(table, 1))


def _open_side_turn(table: BX, fight: Fight, first: Adventurer) -> None:
    side = [who for who in table.others() if who.side == first.side]
    if not any(who.id in fight.acted for who in side):
        try_those_due(table, fight, side)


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
            elif plan.deed is not _OTHER:
                _do(table, fight, who, plan)
                table.held.clear()
        if watched:
            table.breather()


def _do(table: BX, fight: Fight, who: Adventurer, plan: Intent) -> None:
    match plan.deed:
        case Deed.CAST | Deed.USE if who.id not in fight.ruined:
            if casting := memorised(table, who).get(plan.spell) or castings(table, who).get(plan.spell):
                named = table.creatures([plan.target, *plan.others])
                go_off(table, who, casting, [target for target in named if target.alive or target.side == who.side])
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
    if not (target and style and target.able and not (style.missile and adversary(table, fight, who))):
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
