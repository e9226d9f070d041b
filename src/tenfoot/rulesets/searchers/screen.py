"""This ruleset's sheet and panels."""

from tenfoot.common import slots
from tenfoot.common.fights.pursuit import pursuit_panel
from tenfoot.common.fights.targets import aim, fighters
from tenfoot.common.screens.scene import ENCOUNTER
from tenfoot.engine.chances import chance
from tenfoot.engine.creatures import Item, Role
from tenfoot.engine.figures import signed, sources_of, total_of
from tenfoot.engine.party import Mode
from tenfoot.engine.rules import fills
from tenfoot.engine.views import Button, Cell, Field, Figure, Grid, Line, Panel, Row, Section, Sheet, Text, panel
from tenfoot.rulesets.searchers.conditions import BRUISE, penalties
from tenfoot.rulesets.searchers.fight import defender_rolls, is_duel, lands, to_act
from tenfoot.rulesets.searchers.gear import armor_of, armor_sources, gear_of, in_hand
from tenfoot.rulesets.searchers.harm import DYING
from tenfoot.rulesets.searchers.healing import can_tend, dying
from tenfoot.rulesets.searchers.save import saves
from tenfoot.rulesets.searchers.state import Difficulty, Fight, Searcher, Searchers
from tenfoot.world.scenes import DUNGEON

_MOST_ROWS = 24


@fills(slots.draw_sheet)
def _sheet(table: Searchers, who: Searcher) -> Sheet:
    them, hurts = {"who": who.name}, penalties(table, who)
    rolls = f"{signed(who.level)} Level {sources_of(hurts)}".strip()
    feats = [
        Button(f"{d.title()} save", "save", {**them, "difficulty": d}, chance=chance(table, [True], saves, who, d))
        for d in Difficulty
    ]
    conditions = [Line(mod.source, signed(mod.value)) for mod in hurts if who.alive]
    if who.fresh_bruises:
        conditions.append(Line("Freshly bruised", f"{signed(-who.fresh_bruises * BRUISE(table))} next round"))
    return Sheet(
        name=who.name,
        subtitle=f"Level {who.level}",
        vitals=[
            _health(who),
            Figure("Level", who.level + total_of(hurts), who.level if hurts else None, rolls),
            Figure("Weapon", signed(in_hand(table, who).bonus)),
            Figure("Armour", armor_of(table, who), sources=sources_of(armor_sources(table, who))),
        ],
        conditions=conditions,
        buttons=[Button("Attack", "attack", them, key="a"), Button("Save", "save", them, key="s", ask=("difficulty",))],
        sections=[
            Section("Saves and feats", buttons=feats),
            Section(
                "Fortunes",
                buttons=[Button("Inflict a result", "inflict", them), Button("Award a level", "level-up", them)],
            ),
        ],
        warnings=["A player character’s Level is at least 1."] if who.role is Role.CHARACTER and who.level < 1 else [],
    )


def _health(who: Searcher) -> Figure:
    grave = "Dead" if not who.alive else DYING if who.effect(DYING) else "Disabled" if who.disabled else ""
    return Figure("Health", grave or ("Well", "1 wound", "2 wounds")[who.wounds], alarm=bool(grave or who.wounds))


@fills(slots.item_line)
def _item(table: Searchers, who: Searcher, item: Item) -> Line:
    gear = gear_of(table, item)
    facts = (
        "feeble" if gear.feeble else "" if gear.weapon is None else f"{signed(gear.weapon + item.bonus)} harm",
        f"armour {gear.armor + item.bonus}" if gear.armor else "",
        f"poison: {gear.potency} save or {gear.poison.title()}" if gear.poison else "",
    )
    return Line(item.name, ", ".join(filter(None, facts)))


@panel(order=8)
def tending(table: Searchers) -> Panel | None:
    buttons = [Button(f"Tend {who.name}", "tend", {"who": who.id}) for who in dying(table)]
    if not buttons or not can_tend(table):
        return None
    return Panel("The Dying", ["They die unless they are tended now.", buttons])


@panel(ENCOUNTER, order=20)
def this_round(table: Searchers) -> Panel | None:
    if table.encounter and table.encounter.mode is Mode.PURSUIT:
        return pursuit_panel("The players roll against the other side’s Level + 10.")
    fight = table.fight(Fight)
    if fight is None:
        return None
    everyone, waiting = fighters(table), to_act(table, fight)
    rows = [row for who in waiting[:_MOST_ROWS] if (row := _row(table, fight, who, everyone))]
    more = Text(f"And {len(waiting) - _MOST_ROWS} more.", "faint") if len(waiting) > _MOST_ROWS else None
    label = "Next round" if not waiting else "Play the rest" if fight.acted else "Play the round"
    play = Button(label, "round", key="n", primary=bool(table.enemies() and table.allies()))
    return Panel(f"Round {fight.round}", [[play], Grid([], rows, "Nobody has a blow left to strike."), more])


def _row(table: Searchers, fight: Fight, who: Searcher, everyone: list[Searcher]) -> Row | None:
    target, them = aim(who, everyone, fight.targets.get(who.id, "")), {"who": who.id}
    if target is None:
        return None
    names = [other.name for other in everyone if other is target or (other.side != who.side and other.able)]
    label = "Duel" if is_duel(who, target) else "Roll defence" if defender_rolls(who, target) else "Attack"
    odds = chance(table, [not defender_rolls(who, target)], lands, who, target)
    cells: list[Cell] = [
        who.name,
        Field("target", f"{who.name}’s target", target.name, names, acts=Button("", "target", them)),
        Button(label, "attack", {**them, "target": target.id}, key="a", chance=odds),
        Button("Pass", "pass", them, hint="Does something else this round"),
    ]
    return Row(cells, who=who.name)


@panel(DUNGEON, "town", "camp", order=40)
def resting(table: Searchers) -> Panel | None:
    if not table.party():
        return None
    everyone = {"who": "party"}
    feats = [Button(d.title(), "save", {**everyone, "difficulty": d}) for d in Difficulty]
    rest = [Button("Rest a week", "rest", key="r"), Button("Award everyone a level", "level-up", everyone)]
    return Panel("Saves and rest", [[Text("Everyone saves", "faint"), *feats], rest])
