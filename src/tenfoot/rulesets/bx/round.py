"""A round of fighting, as stored state that short actions move on."""

from operator import itemgetter
from typing import cast

from tenfoot.common import slots
from tenfoot.common.fighting import places
from tenfoot.common.play.encounters import must_be_fighting
from tenfoot.engine import timing
from tenfoot.engine.creatures import NPC, Standing
from tenfoot.engine.figures import Mod
from tenfoot.engine.journal import Kind
from tenfoot.engine.rules import Whose, fills, part_of, rule
from tenfoot.rulesets.bx.arms import Style, outfit
from tenfoot.rulesets.bx.attack import PLAIN, Hit, Opening
from tenfoot.rulesets.bx.confusion import stray
from tenfoot.rulesets.bx.elf import has_grace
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
    disengage,
    marked,
    opponents,
)
from tenfoot.rulesets.bx.load import ON_BELT, SLOTS
from tenfoot.rulesets.bx.magic import appear, go_off
from tenfoot.rulesets.bx.melee import assail, charge, close_with, pace
from tenfoot.rulesets.bx.missiles import reload, shoot
from tenfoot.rulesets.bx.morale import try_those_due
from tenfoot.rulesets.bx.plans import Field, plan_for, think
from tenfoot.rulesets.bx.specials import REGENERATION, regenerate
from tenfoot.rulesets.bx.spells import castings, memorised
from tenfoot.rulesets.bx.state import BX, Adventurer
from tenfoot.rulesets.bx.turning import hindrance, turn

LEADER = "Leader"
Step = tuple[int, int, int]
_HEADING, _BY_STEP = Kind.HEADING, itemgetter(0)
_ORDER = {Phase.MISSILES: (0, 0), Phase.SPELLS: (1, 1), Phase.MELEE: (1, 2), Phase.SLOW: (2, 0)}


def the_fight(table: BX) -> Fight:
    return cast("Fight", table.fight(Fight) or must_be_fighting(table))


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
    if not fight.ranks:
        roll_initiative(table, fight)
        table.breather()
    for _, who in queue(table, fight):
        act(table, fight, who)
        table.breather()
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
def roll_initiative(table: BX, fight: Fight) -> None:
    """Open the round: test morale, roll for each side, and fix everyone's plan."""
    table.say("Round {number}", number=fight.round, style=_HEADING)
    if PHASED(table):
        try_those_due(table, fight, table.others())
    field, attended = Field(table), table.answerer.attended
    able = [who for who in field.up if who.side not in fight.surprised and who.id not in fight.acted]
    for who in able:
        if who.class_ and (who.role is NPC or not attended) and not who.hidden and who.id not in fight.declared:
            think(table, fight, field, who)
    fight.ranks = _ranks(table, fight, field, able) or {"": 0}
    for who in able:
        if who.effects and marked(who, Mark.CONFUSED):
            fix_plan(table, fight, field, who, stray(table, who, field.sides[who.side]))
        else:
            fix_plan(table, fight, field, who)


def _ranks(table: BX, fight: Fight, field: Field, able: list[Adventurer]) -> dict[str, int]:
    sides = [side for side in field.sides if side not in fight.surprised]
    if len(sides) < 2 or places(table, able):
        return {side: rank for rank, side in enumerate(sides)}
    totals = {side: _initiative(table, side, field.sides[side]) for side in sides}
    if table.journal is not None:
        _tell_who_won(table, field, totals)
    order = sorted(set(totals.values()), reverse=True)
    return {side: order.index(total) for side, total in totals.items()}


def _initiative(table: BX, side: str, members: list[Adventurer]) -> int:
    graced = led = seen = False
    for who in members:
        graced = graced or bool(who.class_ and has_grace(table, who))
        led = led or bool(who.effects and who.effect(LEADER))
        seen = seen or not who.hidden
    mods = [Mod(1, "elf")] if graced else []
    if led and PHASED(table):
        mods.append(Mod(1, "leader"))
    return table.roll("1d6", "initiative", label=f"initiative for the {side}", mods=mods, secret=not seen).total


def _tell_who_won(table: BX, field: Field, totals: dict[str, int]) -> None:
    seen = [side for side in totals if not all(who.hidden for who in field.sides[side])]
    if len(seen) > 1:
        first = [side for side in seen if totals[side] == max(totals[other] for other in seen)]
        table.say("Initiative is tied." if first == seen else "Initiative: the {first}.", first=first)


def fix_plan(table: BX, fight: Fight, field: Field, who: Adventurer, forced: Intent | None = None) -> None:
    plan = fight.plans[who.id] = plan_for(table, fight, field, who, forced)
    if plan.deed is FLEE:
        fight.fleeing.append(who.id)
    elif plan.both_hands:
        fight.unshielded.append(who.id)


def may_act(fight: Fight, who: Adventurer) -> bool:
    return (who.able or who.id in fight.fell) and who.id not in fight.acted


def is_idle(fight: Fight, who: Adventurer) -> bool:
    """They have nothing to roll, so stepping passes them by."""
    return who.id in fight.ruined or fight.plans[who.id].deed is Deed.OTHER


def queue(table: BX, fight: Fight) -> list[tuple[Step, Adventurer]]:
    """Those yet to act this round, in order."""
    ranks, plans = fight.ranks, fight.plans
    waiting = [who for who in table.creatures(plans) if may_act(fight, who)]
    if borrowed := places(table, waiting):
        steps = [((1, borrowed[who.id], 0), who) for who in waiting]
    else:
        place, last = house_step if PHASED(table) else base_step, len(ranks)
        steps = [(place(table, plans[who.id].phase, ranks.get(who.side, last)), who) for who in waiting]
    steps.sort(key=_BY_STEP)
    return steps


def close_round(table: BX, fight: Fight) -> None:
    for who in table.members() + table.others():
        if who.id in fight.fleeing and who.able:
            who.standing = Standing.FLED
            table.say("{who} gets clear of the fight.", who=who)
        if who.nature and REGENERATION in who.nature.abilities and who.alive and not who.parked:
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


def act(table: BX, fight: Fight, who: Adventurer) -> None:
    """Carry out someone's plan, if they still can."""
    if not PHASED(table):
        _open_side_turn(table, fight, who)
    if may_act(fight, who):
        plan = fight.plans[who.id]
        fight.phase = plan.phase
        fight.acted.append(who.id)
        (_go_for if plan.deed in STRIKES else _do)(table, fight, who, plan)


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
    known = outfit(table, who).styles
    target, style = table.creature(plan.target), known.get(plan.weapon)
    if not (target and style and target.able and not (style.missile and opponents(table, fight, who))):
        plan = plan_for(table, fight, Field(table), who)
        target, style = table.creature(plan.target), known.get(plan.weapon)
        if target is None or style is None:
            return
    if style.packed and SLOTS(table):
        who.item(style.item).tags.append(ON_BELT)
        table.say("{who} spends the round unpacking the {item}.", who=who, item=style.item.lower())
    elif plan.deed is ATTACK:
        if not style.needs_reach or close_with(table, fight, who, target):
            fall_upon(table, fight, who, target, style, PLAIN)
    elif plan.deed is Deed.CHARGE:
        if opening := charge(table, fight, who, target, style, early=plan.early):
            fall_upon(table, fight, who, target, style, opening)
    elif near := opponents(table, fight, who):
        fall_upon(table, fight, who, near[0], style, PLAIN)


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
