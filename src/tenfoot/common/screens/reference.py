"""Pages to look things up in: tables, the bestiary, rulings and the rules."""

from tenfoot.common.bestiary import foe_names
from tenfoot.common.finding import Finding, Hit
from tenfoot.common.play.rulings import Ruling
from tenfoot.engine.events import on
from tenfoot.engine.random_tables import RandomTable, TableRow
from tenfoot.engine.rules import Rule, Whose
from tenfoot.engine.state import slug
from tenfoot.engine.table import AnyTable
from tenfoot.engine.table_rolls import KeptTable, get_table, table_names
from tenfoot.engine.views import Block, Button, Cell, Grid, Index, Link, Panel, Row, Text, page
from tenfoot.errors import unknown
from tenfoot.world.dungeon.turns import without_buttons

_OPEN_ENDED = 10**6
_MOST_ROWS = 1000
_MANY = 6
_WHOSE = {Whose.BASE: "The base game", Whose.OURS: "Filled in by Tenfoot", Whose.HOUSE: "This table’s own"}


@page("tables", "Tables", order=40)
def tables(table: AnyTable, name: str) -> list[Panel]:
    if not name:
        return _all_tables(table)
    shown = get_table(table, name)
    remove = Button("Remove", "remove-table", {"name": shown.name}) if table.state.find(KeptTable, slug(name)) else None
    columns = [Button(f"Only {head}", "table", {"name": shown.name, "column": head}) for head in shown.headings]
    buttons = [*_rolls(shown.name), *(columns if len(columns) > 1 else ()), remove]
    return [Panel(shown.name, [buttons, table_grid(shown), Text(shown.credit, "faint")])]


def _all_tables(table: AnyTable) -> list[Panel]:
    """Built-in tables that begin with the same word are folded together, where there are many."""
    names, families = table_names(table), dict[str, list[str]]()
    for name in names:
        if not table.state.find(KeptTable, slug(name)):
            families.setdefault(name.partition(" ")[0].rstrip(":,"), []).append(name)
    folded = {word: family for word, family in families.items() if len(family) >= _MANY}
    in_folds = {name for family in folded.values() for name in family}
    buttons: list[Cell] = [
        Button("Write a table", "add-table", primary=True),
        Link("Import", "import"),
        Link("Export", "export"),
    ]
    rest = _table_list([name for name in names if name not in in_folds])
    return [
        Panel("Random tables", [buttons, rest]),
        *(
            Panel(f"{word} ({len(family)} tables)", [_table_list(family)], folded=True)
            for word, family in folded.items()
        ),
    ]


def _table_list(names: list[str]) -> Grid:
    rows = [Row([Link(name, "tables", name), _rolls(name)]) for name in names]
    return Grid([], rows, "No tables of your own yet. Write or import one.")


def table_grid(shown: RandomTable) -> Grid:
    rows = [Row([_span(row), *map(without_buttons, row.cells)]) for row in shown.rows[:_MOST_ROWS]]
    if len(shown.rows) > _MOST_ROWS:
        rows.append(Row(["…", f"and {len(shown.rows) - _MOST_ROWS:,} more rows"], faint=True))
    return Grid([shown.dice, *(shown.columns or ["Result"])], rows)


def _rolls(name: str) -> list[Button]:
    return [Button("Roll", "table", {"name": name}), Button("In secret", "table", {"name": name, "secret": True})]


def _span(row: TableRow) -> str:
    if row.high >= _OPEN_ENDED:
        return f"{row.low}+"
    if row.low <= -_OPEN_ENDED:
        return f"{row.high} or less"
    return str(row.low) if row.low == row.high else f"{row.low}–{row.high}"


@page("rulings", "Rulings", order=71, under="rules")
def rulings(table: AnyTable, _: str) -> list[Panel]:
    rows = [_ruling_row(ruling) for ruling in table.state.all(Ruling)]
    empty = "No rulings yet. When the rules are silent, make one, and it will be here next time."
    make = Button("Make a ruling", "ruling", ask=("roll", "temporary"), primary=True)
    return [Panel("The book of rulings", [[make], Grid([], rows, empty)])]


def _ruling_row(ruling: Ruling) -> Row:
    it, asked = {"name": ruling.name}, ("text", "roll", "temporary", "secret")
    buttons = [
        Button(f"Roll {ruling.roll}" if ruling.roll else "Cite", "apply-ruling", it),
        Button("Correct", "ruling", {**it, **{name: getattr(ruling, name) for name in asked}}, ask=asked),
        Button("Strike", "strike-ruling", it),
    ]
    return Row(
        [
            [Text(ruling.name, "strong"), Text("Temporary" if ruling.temporary else "Standing", "tag")],
            ruling.text,
            buttons,
        ]
    )


@page("rules", "Rules", order=70)
def rules(table: AnyTable, name: str) -> list[Panel]:
    book = table.rulebook
    if name and name not in book.rules:
        raise unknown("rule", name, book.rules)
    if name:
        return [
            rule_panel(table, book.rules[name]),
            Panel("", [[Link("All the rules", "rules"), Link("House rules", "house-rules")]]),
        ]
    ordered = sorted(book.rules.values(), key=lambda rule: rule.title)
    front: list[Block] = [
        [book.ruleset.summary, Link("Change them: house rules", "house-rules")],
        Text(book.ruleset.credit, "faint"),
        Index([Link(r.title, "rules", r.name) for r in ordered]),
    ]
    return [Panel(book.ruleset.title, front), *(rule_panel(table, rule) for rule in ordered)]


def rule_panel(table: AnyTable, rule: Rule) -> Panel:
    blocks: list[Block] = [
        [Text(rule.name, "faint"), Text(_WHOSE.get(rule.whose, ""), "tag")],
        *rule.text.split("\n\n"),
    ]
    for label, paragraphs in (("Our reading", rule.rulings), ("Filled in by Tenfoot", rule.ours)):
        blocks += [Text(f"{label}: {paragraph}", "aside") for paragraph in paragraphs]
    options = [option for option in table.rulebook.options.values() if option.rule == rule.name]
    rows = [Row([option.help, _setting(option(table))]) for option in options]
    return Panel(rule.title, [*blocks, Grid(["House-rule option", "In force"], rows) if rows else None])


def _setting(value: str | int) -> Cell:
    return ("on" if value else "off") if isinstance(value, bool) else value


@on(Finding)
def _offer(table: AnyTable, finding: Finding) -> None:
    hits, book = finding.hits, table.rulebook
    hits += [Hit(who.name, "sheet", Link("", "sheet", who.id)) for who in table.members() + table.others()]
    hits += [Hit(name, "table", Button("", "table", {"name": name})) for name in table_names(table)]
    hits += [Hit(name, "monster", Link("", "bestiary", name)) for name in foe_names(table).values()]
    hits += [Hit(r.title, "rule", Link("", "rules", r.name), r.text) for r in book.rules.values()]
    hits += [Hit(r.name, "ruling", Link("", "rulings"), r.text) for r in table.state.all(Ruling)]
