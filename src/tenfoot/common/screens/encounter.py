"""An encounter on screen. A ruleset adds its own panel for the round."""

from tenfoot.common.screens.scene import ENCOUNTER
from tenfoot.common.sheets import sheet_of
from tenfoot.engine.creatures import FOES, PARTY, Creature, Standing
from tenfoot.engine.party import Mode
from tenfoot.engine.table import AnyTable
from tenfoot.engine.views import Button, Cell, Figure, Grid, Link, Menu, Panel, Row, Text, panel

_MODES = {Mode.TALK: ("Talk", "t"), Mode.FIGHT: ("Fight", "f"), Mode.PURSUIT: ("Pursuit", "p")}
_AT_HAND = ("save", "damage")


@panel(ENCOUNTER, order=10)
def encounter_bar(table: AnyTable) -> Panel | None:
    encounter = table.encounter
    if encounter is None:
        return None
    decided = not table.enemies() or not table.allies()
    modes = [
        Button(label, "mode", {"mode": mode}, key=key)
        for mode, (label, key) in _MODES.items()
        if mode is not encounter.mode
    ]
    everyone = [
        Button("They all surrender", "stand", {"who": FOES, "standing": "surrendered"}),
        Button("They all flee", "stand", {"who": FOES, "standing": "fled"}),
        Button("The party surrenders", "stand", {"who": PARTY, "standing": "surrendered"}),
        Button("Make up a foe", "invent-foe", ask=("count", "figures")),
    ]
    bar: list[Cell] = [
        *modes,
        Button("More foes", "meet", key="e"),
        Button("End the encounter", "end-encounter", key="x", primary=decided),
        Menu("More", everyone),
        Link("Fought on paper", "paper-fight"),
    ]
    return Panel("", [bar, [Figure(label, fact) for label, fact in encounter.facts.items()]])


@panel(ENCOUNTER, order=60)
def foes(table: AnyTable) -> Panel:
    sides = {who.side for who in table.others()}
    rows = [
        _row(table, who, show_side=sides != {FOES}) for who in sorted(table.others(), key=lambda who: not who.alive)
    ]
    odds = Link("How deadly is this?", "odds", "deadly") if table.enemies() and table.allies() else None
    return Panel("Who they have met", [Grid([], rows, "Nobody is here. Add some foes."), odds])


def _row(table: AnyTable, who: Creature, *, show_side: bool) -> Row:
    sheet, them = sheet_of(table, who), {"who": who.name}
    tags = [who.side if show_side else "", "Hidden" if who.hidden else "", *(line.text for line in sheet.conditions)]
    often = [button for button in sheet.buttons if button.action in _AT_HAND and who.alive]
    standings = (
        [
            Button("Surrenders", "stand", {**them, "standing": "surrendered"}),
            Button("Flees", "stand", {**them, "standing": "fled"}),
        ]
        if who.standing is Standing.ACTIVE
        else [Button("Back in it", "stand", {**them, "standing": "active"})]
    )
    more = [
        *(button for button in sheet.buttons if button not in often),
        Button("Condition", "effect", them, key="c", ask=("lasts", "modifier")),
        Button("Reveal" if who.hidden else "Hide", "reveal", {**them, "hide": not who.hidden}),
        Button("Tell its figures", "reveal-figures", them),
        *standings,
        Button("Changes sides", "side", them),
        *([Button("Keep as an NPC", "keep-npc", them)] if who.kind else []),
    ]
    name: list[Cell] = [Link(who.name, "sheet", who.id), *(Text(tag, "tag") for tag in tags if tag)]
    return Row([name, sheet.vitals, [*often, Menu("More", more)]], who=who.name, faint=not who.able)
