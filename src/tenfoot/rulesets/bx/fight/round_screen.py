"""An encounter on screen: the meeting, the declarations and the phases of the round."""

from tenfoot.kit import Button, Grid, Panel, Row, chance, fills, panel
from tenfoot.kit.fight import (
    ENCOUNTER,
    OBVIOUS,
    Opening,
    deeds_open,
    hits,
    morale_due,
    phone,
    plan_for,
    this_round,
    turn_order,
)
from tenfoot.kit.fight import Field as Battlefield
from tenfoot.kit.rules import PARTY, Intent, Mode, signed
from tenfoot.kit.views import Block, Cell, Field, Menu, Strip, Text, Tick
from tenfoot.kit.world import DUNGEON
from tenfoot.rulesets.bx.character.watches import on_watch
from tenfoot.rulesets.bx.fight.figures import combat_figures, styles
from tenfoot.rulesets.bx.fight.melee import pace
from tenfoot.rulesets.bx.fight.missiles import range_mods
from tenfoot.rulesets.bx.fight.round import busy, yet_to_plan
from tenfoot.rulesets.bx.fight.sight import PENALTY, is_dark
from tenfoot.rulesets.bx.fight.state import REACH, STRIKES, Deed, Fight, encounter_of, gap, opponents
from tenfoot.rulesets.bx.magic.spells import castings
from tenfoot.rulesets.bx.state import BX, Adventurer

_MOST_TICKS = 5


@panel(ENCOUNTER, order=20)
def meeting(table: BX) -> Panel | None:
    encounter = encounter_of(table)
    if encounter is None or encounter.mode is not Mode.TALK:
        return None
    buttons: list[Cell] = [
        Button("Surprise and distance", "surprise", key="z", primary="Surprised" not in encounter.facts),
        Button("Reaction", "reaction", key="r"),
        Button("Morale", "morale", key="o"),
        Menu("More", [*_adjustments(), Button("Reaction, adjusted", "reaction", ask=("who", "modifier"))]),
    ]
    first = [who.name for who in table.people() if who.able]
    order = Text(f"{first[0]} is in front, and {first[-1]} at the rear.", "faint") if len(first) > 1 else None
    if table.group.scene != DUNGEON and (sentry := on_watch(table)):
        order = Text(f"{sentry.name} has the watch.", "faint")
    return Panel("They meet", [buttons, order])


def _adjustments() -> list[Button]:
    return [
        Button("Surprise, adjusted", "surprise", ask=("party", "foes", "sneaking")),
        Button("Set the distance", "distance"),
        Button("Dark or lit", "darkness", ask=("dark",)),
    ]


@fills(this_round)
def _phases(table: BX) -> Panel | None:
    fight = table.fight(Fight)
    if fight is None:
        return None
    field = Battlefield(table)
    going = len(field.sides) > 1
    more = Menu("More", [Button("Name a leader", "leader"), *_adjustments(), Button("Reaction", "reaction", key="r")])
    rest: list[Cell] = [Button("Play the round", "round", key="N"), Button("Morale", "morale", key="o"), more]
    if fight.round == 1 and not fight.opened and "Surprised" not in fight.facts:
        rest.insert(1, Button("Surprise", "surprise", key="z"))
    if not fight.opened:
        plans = [(who, plan_for(table, fight, who, field)) for who in yet_to_plan(fight, field)]
        shaken = any(side in field.sides for side in morale_due(table, fight))
        blocks: list[Block] = [
            [Button("Roll initiative", "step", key="n", primary=going), *rest],
            Text("Morale is due, and will be tested before they act.", "alarm") if shaken else None,
            _darkness(table, fight),
            _grid(table, fight, plans) if going or fight.declared else None,
        ]
        stage = "declare spells, movement and flight" if going else "only one side is still standing"
        return Panel(f"Round {fight.round}: {stage}", blocks)
    coming = busy(table, fight)
    steps = [_tick(fight, together, now=not at) for at, together in enumerate(coming[:_MOST_TICKS])]
    moves = [_next(table, fight, coming[0][0]), Button("Play the phase", "phase", key="w")] if coming else []
    plans = [(who, plan_for(table, fight, who, field)) for together in turn_order(table, fight) for who in together]
    blocks = [[*(moves or [Button("End the round", "step", key="n", primary=going)]), *rest], Strip(steps)]
    return Panel(f"Round {fight.round}", [*blocks, _grid(table, fight, plans)])


def _darkness(table: BX, fight: Fight) -> Block:
    if not is_dark(table, fight):
        return None
    warning = Text(f"It is dark: {signed(-PENALTY(table))} to attack without infravision.", "alarm")
    return [warning, Button("There is light", "darkness", {"dark": False})]


def _tick(fight: Fight, together: list[Adventurer], *, now: bool) -> Tick:
    sides = " and ".join(dict.fromkeys(who.side for who in together))
    return Tick(fight.plans[together[0].id].phase.capitalize(), [Text(sides)], now=now)


def _next(table: BX, fight: Fight, who: Adventurer) -> Button:
    plan = plan_for(table, fight, who)
    style, target = combat_figures(table, who).styles.get(plan.weapon), table.creature(plan.target)
    odds, label = None, f"Next: {who.name}"
    if plan.deed == Deed.ATTACK and style and target and target.able and style.blows[0].aimed:
        if style.needs_reach and gap(fight, who, target) > pace(table, who) + REACH:
            return Button(f"{label} closes in", "step", key="n", primary=True)
        label += f" at {target.name}"
        band = range_mods(table, fight, who, target, style) if style.missile else ()
        odds = chance(table, [True], hits, who, target, style.name, Opening(band or ()))
    return Button(label, "step", key="n", primary=True, chance=odds)


def _grid(table: BX, fight: Fight, plans: list[tuple[Adventurer, Intent]]) -> Grid | None:
    """Foes of one kind who do the same thing share a row."""
    rows: dict[object, list[tuple[Adventurer, Intent]]] = {}
    for who, plan in plans:
        alike = (who.kind, who.side, plan.deed, plan.weapon) if who.kind and not who.class_ else who.id
        rows.setdefault(alike, []).append((who, plan))
    return Grid([], [_row(table, fight, row) for row in rows.values()]) if rows else None


def _row(table: BX, fight: Fight, row: list[tuple[Adventurer, Intent]]) -> Row:
    (who, plan), alone = row[0], len(row) == 1
    name = who.name if alone else f"{who.kind} ×{len(row)}"
    declare = Button("", "declare", {"who": [each.id for each, _ in row]})
    if who.id in fight.ruined:
        return Row([name, Text("Spell ruined", "alarm"), None, None], who=who.name, faint=True)
    deed = Field(
        "deed", f"What {name} does", plan.deed, _listing(plan.deed, deeds_open(table, fight, who)), acts=declare
    )
    cells: list[Cell] = [[name, _whereabouts(table, fight, who, plan) if alone else None], deed]
    aimed = {target.name for target in table.creatures([each.target for _, each in row])}
    target = next(iter(aimed)) if len(aimed) == 1 else ""
    if plan.deed in STRIKES:
        foes = phone.foes_in_reach(table, who)
        arms = {style.name: style.damage for style in styles(table, who)}
        weapon = Field("weapon", f"{name}’s weapon", plan.weapon, list(arms), acts=declare)
        cells += [
            Field("target", f"{name}’s target", target or OBVIOUS, _listing(target or OBVIOUS, foes), acts=declare),
            [weapon if len(arms) > 1 else plan.weapon, Text(arms.get(plan.weapon, ""), "faint")],
        ]
    elif plan.deed in (Deed.CAST, Deed.USE):
        spells = [label for label, it in castings(table, who).items() if (it.by == "device") == (plan.deed == Deed.USE)]
        whom = f"{target} and {len(plan.others)} more" if plan.others else target or "Obvious targets"
        retarget = Button(whom, "aim", {"who": who.name})
        spell = Field("spell", f"{name}’s spell", plan.spell, _listing(plan.spell, spells), acts=declare)
        cells += [retarget, plan.spell if fight.opened else spell]
    return Row([*cells, None, None][:4], who=who.name if alone else "")


def _listing(value: str, options: list[str]) -> list[str]:
    return options if value in options else [value, *options]


def _whereabouts(table: BX, fight: Fight, who: Adventurer, plan: Intent) -> Text | None:
    if near := opponents(table, fight, who):
        return Text(f"in melee{f' with {len(near)}' if len(near) > 1 else ''}", "faint")
    target = table.state.find(Adventurer, plan.target)
    feet = gap(fight, who, target) if target and who.side == PARTY != target.side else 0
    return Text(f"{feet} ft", "faint") if feet > REACH else None
