"""The round on the referee's screen: who is yet to act, and what each will do."""

from tenfoot.engine.blows import CRITICAL, HIT, PLAIN, Blow, Opening
from tenfoot.engine.chances import chance
from tenfoot.engine.creatures import Creature
from tenfoot.engine.party import ATTACK, Encounter, Intent
from tenfoot.engine.steps import step
from tenfoot.engine.table import AnyTable
from tenfoot.engine.views import Button, Cell, Field, Grid, Panel, Row, Text, panel
from tenfoot.game.attack import ease, has_roll_to_hit, roll_to_hit, weapon_meant, weapon_names, weapons_for
from tenfoot.game.order import turn_order
from tenfoot.game.panels import ENCOUNTER
from tenfoot.game.plans import OBVIOUS, deeds_open, edges_of, plans_of
from tenfoot.game.turn import plays_turns

_MOST_ROWS = 24


@panel(ENCOUNTER, order=20)
def this_round(table: AnyTable) -> Panel | None:
    fight = table.fight(Encounter)
    if fight is None or not plays_turns(table):
        return None
    waiting = [who for together in turn_order(table, fight) for who in together]
    plans = plans_of(table, fight, shown := waiting[:_MOST_ROWS])
    rows = [Row([who.name, *turn_cells(table, fight, who, plans[who.id])], who=who.name) for who in shown]
    more = Text(f"And {len(waiting) - _MOST_ROWS} more.", "faint") if len(waiting) > _MOST_ROWS else None
    label = "Next round" if not waiting else "Play the rest" if fight.acted else "Play the round"
    going = bool(table.enemies() and table.allies())
    grid = Grid([], rows if going else [], "Nobody has a blow left to strike.")
    beside = round_buttons(table)
    key = "N" if any(isinstance(cell, Button) and cell.key == "n" for cell in beside) else "n"
    return Panel(f"Round {fight.round}", [[Button(label, "round", key=key, primary=going), *beside], grid, more])


@step
def round_buttons(table: AnyTable) -> list[Cell]:
    """What else stands beside the button that plays the round. If one takes the key “n”, that button has “N”."""
    return []


@step
def turn_cells(table: AnyTable, fight: Encounter, who: Creature, plan: Intent) -> list[Cell]:
    """One row of the round, after the name."""
    declare, target = Button("", "declare", {"who": who.id}), table.creature(plan.target)
    deed = Field("deed", f"What {who} does", plan.deed, deeds_open(table, fight, who), acts=declare)
    if plan.deed != ATTACK or target is None:
        return [deed, None, None, None]
    foes = [foe.name for foe in table.present() if foe is target or (foe.side != who.side and foe.able)]
    arms, held = [OBVIOUS, *weapon_names(table, who)], weapon_meant(table, who, plan.weapon) or OBVIOUS
    return [
        deed,
        Field("target", f"{who}’s target", target.name, foes, acts=declare),
        Field("weapon", f"{who}’s weapon", held, arms, acts=declare) if len(arms) > 2 else None,
        attack_button(table, who, target, plan),
    ]


@step
def attack_button(table: AnyTable, who: Creature, target: Creature, plan: Intent) -> Button:
    is_rolled = has_roll_to_hit(table)
    odds = chance(table, [True], hits, who, target, plan.weapon, Opening(edge=plan.edge)) if is_rolled else None
    return Button("Attack", "attack", {"who": who.id, "target": target.id, "weapon": plan.weapon}, key="a", chance=odds)


def hits(table: AnyTable, who: Creature, target: Creature, weapon: str, opening: Opening = PLAIN) -> bool:
    """Roll for the first blow of an attack, and no more."""
    table.blow = blow = Blow(who, target, weapons_for(table, who, weapon)[0], opening)
    ease(table, blow)
    return not blow.weapon.aimed or (roll_to_hit(table, blow) in (HIT, CRITICAL) and blow.who is who)


def edge_pick(table: AnyTable, who: Creature, plan: Intent, action: str) -> Field | None:
    """For a game in which an attack may have the better or the worse of it, as set by this action."""
    edges = edges_of(table)
    chosen = next(name for name, value in edges.items() if value == plan.edge)
    sets = Button("", action, {"who": who.id})
    return Field("edge", f"{who}’s edge", chosen, [*edges], acts=sets) if plan.deed == ATTACK else None
