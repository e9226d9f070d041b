"""A round of fighting, as stored state that short actions move on."""

from tenfoot.common import slots
from tenfoot.common.fights.rounds import come_to_blows
from tenfoot.engine import timing
from tenfoot.engine.creatures import Standing
from tenfoot.engine.rules import fills, rule
from tenfoot.rulesets.bx.acting import take_turns
from tenfoot.rulesets.bx.fight import ATTACK, Fight, Intent, Mark, marked
from tenfoot.rulesets.bx.initiative import in_order, is_idle, queue, roll_initiative
from tenfoot.rulesets.bx.sight import settle_the_light
from tenfoot.rulesets.bx.specials import regenerate, regenerating
from tenfoot.rulesets.bx.state import BX, Adventurer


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
    for another. The charmed neither attack nor are attacked unless it is declared. If the last foes break as a round
    opens, and nobody has anything else to do, it is not played.
    """
    fight = the_fight(table)
    settle_the_light(table, fight)
    if fight.ranks:
        waiting = queue(table, fight)
    elif (able := open_round(table, fight)) is None:
        return
    else:
        waiting = in_order(table, fight, able)
        table.breather()
    take_turns(table, fight, waiting)
    close_round(table, fight)


def open_round(table: BX, fight: Fight) -> list[Adventurer] | None:
    """Those who will act; or None, if the last foes break and leave no round to play."""
    shaken = fight.shaken.copy()
    able = roll_initiative(table, fight)
    routed = fight.shaken != shaken and len(fight.ranks) < 2 and not fight.surprised
    if routed and all(is_idle(fight, who) for who in able):
        fight.ranks, fight.plans = {}, {}
        return None
    return able


def close_round(table: BX, fight: Fight) -> None:
    for who in table.creatures(fight.fleeing) if fight.fleeing else ():
        if who.able:
            who.standing = Standing.FLED
            table.say("{who} gets clear of the fight.", who=who)
    for who in regenerating(table):
        if who.alive:
            regenerate(table, who)
    if fight.declared:
        fight.declared = {id: intent for id, intent in fight.declared.items() if _stands(table, id, intent)}
    fight.round, fight.ranks, fight.plans, fight.phase = fight.round + 1, {}, {}, None
    fight.acted, fight.fell, fight.ruined, fight.surprised = [], [], [], []
    fight.charging, fight.fleeing, fight.unshielded = [], [], []
    fight.facts.pop("Surprised", None)
    timing.advance(table, timing.rounds(table, 1))


def _stands(table: BX, id: str, intent: Intent) -> bool:
    """Into the next round."""
    return intent.deed is ATTACK and not any(marked(who, Mark.CHARMED) for who in table.creatures([id, intent.target]))
