"""Two forms for what was done on paper: a whole party, and a whole fight."""

from tenfoot.chronicle.paper_party import CONDITIONS, GEAR, MONEY, NAME, PLAYER, READY, essentials
from tenfoot.engine.creatures import Creature
from tenfoot.engine.table import AnyTable
from tenfoot.engine.views import Block, Button, Cards, Cell, Field, Form, Grid, Panel, Row, Text, Widget, page
from tenfoot.game import slots
from tenfoot.game.editing import editables, maximums

_AT_ONCE = range(1, 7)
_HINTS = (
    "A column to each character, and blanks are fine. Write a half-healed figure as 3/7, gear as “Sword, 3 torches”, "
    "and a condition as “Broken arm (12 days)”. Nothing is rolled or awarded."
)


@page("move-in", "Move in", order=19, under="characters")
def move_in(table: AnyTable, _: str) -> list[Panel]:
    blank = slots.blank_creature(table)
    figures = editables(blank)
    first = essentials(table, blank)
    first += [label for label in figures if label in ("XP", "Wounds") and label not in first]
    own = [label for label in figures if label not in first and label not in ("Side", "Hidden")]
    everyday = _columns([NAME, PLAYER, *first, MONEY, READY, GEAR, CONDITIONS])
    party: list[Block] = [
        Widget("bring", {"what": "party", "label": "From a spreadsheet (CSV, xlsx, xls or ods)"}),
        Text(_HINTS, "faint"),
        Form(
            [everyday, Cards([Panel("Every other figure", [_columns(own)], folded=True)])],
            Button("Move them in", "move-in"),
        ),
    ]
    opening = [
        Button("Name the months", "calendar", ask=("today_", "weekdays")),
        Button("Set the date", "date"),
        Button("Where they are", "scene", {"scene": "town"}, ask=("place",)),
        Button("A place they know", "write", {"topic": "place"}, ask=("heard",)),
        Button("Unspent treasure", "stash"),
        Button("Back-dated note", "backdate", ask=("secret",)),
    ]
    return [Panel("Where things stand", [opening]), Panel("The party", party)]


def _columns(labels: list[str]) -> Grid:
    return Grid(
        [], [Row([label, *(Field(f"cells.{n}.{label}", f"{label} {n}") for n in _AT_ONCE)]) for label in labels]
    )


@page("paper-fight", "A fight on paper")
def paper_fight(table: AnyTable, _: str) -> list[Panel]:
    party = table.party()
    labels = _worn_down(party[0]) if party else []
    grid = Grid(["As they now stand", *labels, "Died"], [_fighter(who, labels) for who in party])
    blocks: list[Block] = [
        [Field("foes", "Foes"), Text("Such as “6 goblins”. Leave it blank for those already met here.", "faint")],
        [
            Field("fled", "Fled", 0),
            Field("surrendered", "Surrendered", 0),
            Field("standing", "Still standing", 0),
            Text("The rest are slain.", "faint"),
        ],
        grid,
        [Field("rounds", "Rounds", 0), Field("loot", "Loot")],
        Field("story", "What happened", long=True),
    ]
    return [Panel("A fight settled on paper", [Form(blocks, Button("Record the fight", "paper-fight"))])]


def _worn_down(who: Creature) -> list[str]:
    mosts = maximums(who)
    return [label for label, it in editables(who).items() if label in mosts or it.parameter.name in who.worn_down]


def _fighter(who: Creature, labels: list[str]) -> Row:
    figures = editables(who)
    fields: list[Cell] = [
        Field(f"figures.{who.id}:{label}", f"{who.name}: {label}", figures[label].value(who)) for label in labels
    ]
    return Row([who.name, *fields, Field(f"died.{who.id}", f"{who.name} died", False)])
