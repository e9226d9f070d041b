"""`show` and `log`."""

from typing import Annotated

import msgspec
from cyclopts import Parameter

from tenfoot.campaign import Campaign
from tenfoot.cli import layout, styles, terminal
from tenfoot.cli.flags import Folder, Json, Player, open_campaign
from tenfoot.cli.journal import show_entries
from tenfoot.cli.styles import joined, text
from tenfoot.engine.journal import Entry
from tenfoot.engine.parameters import match_choice
from tenfoot.engine.table import AnyTable
from tenfoot.engine.views import Figure, Line, Panel, Sheet
from tenfoot.errors import TenfootError
from tenfoot.game.panels import scene_of, scene_panels
from tenfoot.game.sheets import sheet_of
from tenfoot.players.view import public_state


def show(
    *name: Annotated[str, Parameter(help="Whose sheet to show; or, with --page, its subject.")],
    page: Annotated[str, Parameter(help="A page of the screen, such as characters, tables or bestiary.")] = "",
    player: Player = False,
    campaign: Folder = "",
    json: Json = False,
) -> None:
    """Show the party and the scene, someone's sheet, or a page.

    With --json and nothing named, it gives the campaign's whole present state.

    Examples:
      tenfoot show
      tenfoot show Ada
      tenfoot show --page bestiary Minotaur
    """
    if player and (name or page):
        raise TenfootError("Sheets and pages are the referee's. Leave out --player, or show the whole party with it.")
    with open_campaign(campaign) as game:
        if fault := game.check_house_rules():
            terminal.warn(fault)
        if name or page:
            _show_part(game, page, " ".join(name), json=json)
        elif json:
            terminal.say_json(game.show(player=player))
        else:
            with game.looking() as table:
                (_show_known if player else _show_all)(table)
            if not player and (count := len(game.waiting())):
                styles.show(text(f"\nWaiting for an answer: {count}. See `tenfoot waiting`.", "alarm"))


def log(
    *,
    player: Player = False,
    last: Annotated[int | None, Parameter(help="Only this many of the latest entries.")] = None,
    search: Annotated[str, Parameter(metavar="WORDS", help="Only entries that hold all these words.")] = "",
    numbers: Annotated[bool, Parameter(help="Number the entries, for `do strike-entry` and `do amend-entry`.")] = False,
    campaign: Folder = "",
    json: Json = False,
) -> None:
    """Show the journal.

    Examples:
      tenfoot log --last 20
      tenfoot log --search "silver key"
      tenfoot log --player > recap.txt
    """
    with open_campaign(campaign) as game:
        entries = game.log(player=player, last=last, search=search)
        with game.looking() as table:
            calendar = table.calendar
    if json:
        terminal.say_json(entries)
    elif entries:
        show_entries(
            msgspec.convert(entries, list[Entry]),
            calendar=calendar,
            numbers=[each.get("number", 0) for each in entries if numbers],
        )
    elif search:
        terminal.say("No entry holds all those words. Try fewer.")
    else:
        terminal.say("The journal is empty. `tenfoot do` lists what can happen.")


def _show_part(game: Campaign, page: str, subject: str, *, json: bool) -> None:
    with game.looking() as table:
        pages = table.rulebook.pages
        if page:
            panels: list[Panel] = pages[match_choice("page", page, pages)][1](table, subject)
        else:
            panels = [Panel("", [sheet_of(table, table.named(subject))])]
        if json:
            terminal.say_json(panels if page else panels[0].blocks[0])
        else:
            styles.show_apart(map(layout.panel, panels))


def _show_all(table: AnyTable) -> None:
    styles.show(joined([text(table.game.name, "heading"), text(table.rulebook.ruleset.title, "faint")]))
    focus = table.game.focus
    for group in sorted(table.groups(), key=lambda group: group.id == focus):
        table.game.focus = group.id
        styles.show("", text(f"{group.name} · {table.calendar.describe(group.time)} · {scene_of(table)}", "strong"))
        if members := table.members():
            styles.show(styles.indented(layout.roster([sheet_of(table, who) for who in members])))
    for panel in scene_panels(table):
        styles.show("", layout.panel(panel))


def _show_known(table: AnyTable) -> None:
    known = public_state(table)
    styles.show(text(known.name, "heading"))
    for group in known.groups:
        sheets = [
            Sheet(
                name=member.name,
                subtitle=member.player,
                vitals=[Figure(label, value) for label, value in member.vitals.items()],
                conditions=[Line(condition) for condition in member.conditions],
            )
            for member in group.members
        ]
        styles.show("", text(f"{group.name} · {group.time}", "strong"), styles.indented(layout.roster(sheets)))
        if group.met:
            styles.show("", text("Met", "strong"), styles.indented(styles.columns([], group.met.items())))
