"""An encounter on screen: the meeting, the declarations and the phases of the round."""

from tenfoot.common.screens.scene import ENCOUNTER
from tenfoot.engine.chances import chance
from tenfoot.engine.creatures import PARTY, Standing
from tenfoot.engine.figures import signed
from tenfoot.engine.party import Mode
from tenfoot.engine.views import Block, Button, Cell, Field, Grid, Menu, Panel, Row, Strip, Text, Tick, panel
from tenfoot.rulesets.bx.attack import Hit, Opening, roll_to_hit
from tenfoot.rulesets.bx.classes import Feature, has
from tenfoot.rulesets.bx.declaring import OBVIOUS
from tenfoot.rulesets.bx.field import Field as Battlefield
from tenfoot.rulesets.bx.fight import REACH, STRIKES, Deed, Fight, Intent, encounter_of, gap, opponents
from tenfoot.rulesets.bx.gear import Quality
from tenfoot.rulesets.bx.initiative import Step, is_idle, queue, yet_to_plan
from tenfoot.rulesets.bx.melee import pace
from tenfoot.rulesets.bx.missiles import range_mods
from tenfoot.rulesets.bx.morale import due
from tenfoot.rulesets.bx.outfit import outfit, styles
from tenfoot.rulesets.bx.plans import plan_for
from tenfoot.rulesets.bx.sight import PENALTY, is_dark
from tenfoot.rulesets.bx.spells import castings
from tenfoot.rulesets.bx.state import BX, Adventurer
from tenfoot.rulesets.bx.watches import on_watch
from tenfoot.world.scenes import DUNGEON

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


@panel(ENCOUNTER, order=20)
def this_round(table: BX) -> Panel | None:
    fight = table.fight(Fight)
    if fight is None:
        return None
    field, waiting = Battlefield(table), queue(table, fight)
    going = len(field.sides) > 1
    more = Menu("More", [Button("Name a leader", "leader"), *_adjustments(), Button("Reaction", "reaction", key="r")])
    rest: list[Cell] = [Button("Play the round", "round", key="N"), Button("Morale", "morale", key="o"), more]
    if not fight.ranks:
        plans = [(who, plan_for(table, fight, field, who)) for who in yet_to_plan(fight, field)]
        shaken = any(side in field.sides for side in due(table, fight, table.others()))
        blocks: list[Block] = [
            [Button("Roll initiative", "step", key="n", primary=going), *rest],
            Text("Morale is due, and will be tested before they act.", "alarm") if shaken else None,
            _darkness(table, fight),
            _grid(table, fight, plans) if going or fight.declared else None,
        ]
        stage = "declare spells, movement and flight" if going else "only one side is still standing"
        return Panel(f"Round {fight.round}: {stage}", blocks)
    busy = [(step, who) for step, who in waiting if not is_idle(fight, who)]
    steps = _steps(fight, busy)
    moves = [_next(table, fight, busy[0][1]), Button("Play the phase", "phase", key="w")] if busy else []
    plans = [(who, fight.plans[who.id]) for _, who in waiting]
    blocks = [[*(moves or [Button("End the round", "step", key="n", primary=going)]), *rest], Strip(steps)]
    return Panel(f"Round {fight.round}", [*blocks, _grid(table, fight, plans)])


def _darkness(table: BX, fight: Fight) -> Block:
    if not is_dark(table, fight):
        return None
    warning = Text(f"It is dark: {signed(-PENALTY(table))} to attack without infravision.", "alarm")
    return [warning, Button("There is light", "darkness", {"dark": False})]


@panel(ENCOUNTER, order=60)
def abilities_of_foes(table: BX) -> Panel | None:
    natures = {who.kind or who.name: who.nature for who in table.others() if who.alive}
    lines: list[Block] = [
        [Text(kind, "strong"), Text("; ".join(nature.abilities), "faint")]
        for kind, nature in natures.items()
        if nature and nature.abilities
    ]
    return Panel("", lines) if lines else None


def _steps(fight: Fight, waiting: list[tuple[Step, Adventurer]]) -> list[Tick]:
    steps: dict[Step, list[Adventurer]] = {}
    for step, who in waiting:
        steps.setdefault(step, []).append(who)
    return [
        Tick(
            fight.plans[actors[0].id].phase.capitalize(),
            [Text(" and ".join(dict.fromkeys(who.side for who in actors)))],
            now=at == 0,
        )
        for at, actors in enumerate(list(steps.values())[:_MOST_TICKS])
    ]


def _next(table: BX, fight: Fight, who: Adventurer) -> Button:
    plan = fight.plans[who.id]
    style, target = outfit(table, who).styles.get(plan.weapon), table.creature(plan.target)
    odds, label = None, f"Next: {who.name}"
    if plan.deed is Deed.ATTACK and style and target and target.able and style.blows[0].aimed:
        if style.needs_reach and gap(fight, who, target) > pace(table, who) + REACH:
            return Button(f"{label} closes in", "step", key="n", primary=True)
        label += f" at {target.name}"
        band = range_mods(table, fight, who, target, style) if style.missile else ()
        opening = Opening(band or (), missile=style.missile)
        odds = chance(table, [Hit.HIT, Hit.CRITICAL], roll_to_hit, who, target, style.blows[0], opening, fight)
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
    deed = Field("deed", f"What {name} does", plan.deed, deeds_open(table, fight, who, plan), acts=declare)
    cells: list[Cell] = [[name, _whereabouts(table, fight, who, plan) if alone else None], deed]
    aimed = {target.name for target in table.creatures([each.target for _, each in row])}
    target = next(iter(aimed)) if len(aimed) == 1 else ""
    if plan.deed in STRIKES:
        foes = [foe.name for foe in table.present() if foe.side != who.side and foe.standing is Standing.ACTIVE]
        arms = {style.name: style.damage for style in styles(table, who)}
        weapon = Field("weapon", f"{name}’s weapon", plan.weapon, list(arms), acts=declare)
        cells += [
            Field("target", f"{name}’s target", target or OBVIOUS, _listing(target or OBVIOUS, foes), acts=declare),
            [weapon if len(arms) > 1 else plan.weapon, Text(arms.get(plan.weapon, ""), "faint")],
        ]
    elif plan.deed in (Deed.CAST, Deed.USE):
        spells = [label for label, it in castings(table, who).items() if (it.by == "device") == (plan.deed is Deed.USE)]
        whom = f"{target} and {len(plan.others)} more" if plan.others else target or "Obvious targets"
        retarget = Button(whom, "aim", {"who": who.name})
        spell = Field("spell", f"{name}’s spell", plan.spell, _listing(plan.spell, spells), acts=declare)
        cells += [retarget, plan.spell if fight.ranks else spell]
    return Row([*cells, None, None][:4], who=who.name if alone else "")


def _listing(value: str, options: list[str]) -> list[str]:
    return options if value in options else [value, *options]


def deeds_open(table: BX, fight: Fight, who: Adventurer, plan: Intent) -> list[str]:
    if fight.ranks and plan.deed is Deed.CAST:
        return [plan.deed]
    ways, known, early = {it.by for it in castings(table, who).values()}, styles(table, who), not fight.ranks
    barred = {
        Deed.BRACE: not (early and any(style.has(Quality.BRACE) for style in known)),
        Deed.CAST: not (early and ways - {"device"}),
        Deed.USE: "device" not in ways,
        Deed.TURN: not has(table, who, Feature.TURNING),
        Deed.WITHDRAW: not early,
        Deed.FLEE: not early,
        Deed.RELOAD: True,
    }
    return [deed for deed in Deed if deed is plan.deed or not barred.get(deed)]


def _whereabouts(table: BX, fight: Fight, who: Adventurer, plan: Intent) -> Text | None:
    if near := opponents(table, fight, who):
        return Text(f"in melee{f' with {len(near)}' if len(near) > 1 else ''}", "faint")
    target = table.state.find(Adventurer, plan.target)
    feet = gap(fight, who, target) if target and who.side == PARTY != target.side else 0
    return Text(f"{feet} ft", "faint") if feet > REACH else None
