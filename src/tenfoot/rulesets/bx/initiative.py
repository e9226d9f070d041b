"""Opening a round: initiative, everyone's plan, and the order in which they act."""

from functools import lru_cache
from operator import itemgetter

from tenfoot.common.fights.rounds import may_act, places
from tenfoot.engine.figures import Mod
from tenfoot.engine.journal import Kind
from tenfoot.engine.rules import Whose, held, part_of, rule
from tenfoot.rulesets.bx.confusion import stray
from tenfoot.rulesets.bx.elf import initiative_mods
from tenfoot.rulesets.bx.field import Field
from tenfoot.rulesets.bx.fight import ATTACK, FLEE, PHASED, Deed, Fight, Intent, Mark, Phase, marked
from tenfoot.rulesets.bx.good_sense import declare_for_the_unplayed
from tenfoot.rulesets.bx.morale import try_those_due
from tenfoot.rulesets.bx.plans import plan_for
from tenfoot.rulesets.bx.state import BX, Adventurer

LEADER = "Leader"
Step = tuple[int, int, int]
_BY_STEP = itemgetter(0)
_ORDER = {Phase.MISSILES: (0, 0), Phase.SPELLS: (1, 1), Phase.MELEE: (1, 2), Phase.SLOW: (2, 0)}


@part_of("bx.round")
def roll_initiative(table: BX, fight: Fight) -> list[Adventurer]:
    """Open the round: test morale, roll for each side, and fix the plans of those who will act."""
    table.say("Round {number}", number=fight.round, style=Kind.HEADING)
    if PHASED(table):
        try_those_due(table, fight, _met(table))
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


@held
def _met(table: BX) -> list[Adventurer]:
    return table.others()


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
    return _placings(tuple(totals.items())).copy()


@lru_cache(maxsize=256)
def _placings(totals: tuple[tuple[str, int], ...]) -> dict[str, int]:
    order = sorted({total for _, total in totals}, reverse=True)
    return {side: order.index(total) for side, total in totals}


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


def queue(table: BX, fight: Fight) -> list[tuple[Step, Adventurer]]:
    """Those yet to act this round, in order."""
    return in_order(table, fight, [who for who in table.creatures(fight.plans) if may_act(fight, who)])


def in_order(table: BX, fight: Fight, waiting: list[Adventurer]) -> list[tuple[Step, Adventurer]]:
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


def house_step(table: BX, phase: Phase, rank: int) -> Step:
    """Sorts a side's part of a phase into its place in the round."""
    stage, within = _ORDER[phase]
    return stage, rank, within


@rule("bx.base-round", Whose.BASE)
def base_step(table: BX, phase: Phase, rank: int) -> Step:
    """Announce spells and any move out of melee. Each side rolls 1d6, and the higher goes first. Each side in turn
    tests morale if it is due, moves, shoots, casts and fights, and slow weapons strike last. A caster who is hit or
    fails a save before acting loses the spell. A fighting withdrawal is at half speed. A retreat is at full speed with
    no attack, and foes get +2 and ignore the shield.
    """
    return max(_ORDER[phase][0], 1), rank, _ORDER[phase][1]


def is_idle(fight: Fight, who: Adventurer) -> bool:
    """They have nothing to roll, so stepping passes them by."""
    return who.id in fight.ruined or fight.plans[who.id].deed is Deed.OTHER
