"""A game's panels, and the page on which its text is edited."""

from tenfoot.engine.house import GAME_FILE, GameText
from tenfoot.engine.party import Encounter, Intent
from tenfoot.engine.steps import fills, original
from tenfoot.engine.views import Button, Cell, Field, Form, Panel, Text, page, panel
from tenfoot.game.scenes import DUNGEON, TOWN
from tenfoot.homebrew.characters import Own
from tenfoot.house.games.header import Someone, header_of
from tenfoot.house.language.actions import command_name
from tenfoot.house.language.loading import language_of
from tenfoot.screens.house_rules import FRONT
from tenfoot.screens.round import edge_pick, round_buttons, turn_cells


def _loose_checks(table: Own) -> list[Button]:
    return [Button(it.title, command_name(it.title)) for it in language_of(table.rulebook).checks if it.written.button]


@fills(round_buttons)
def _beside_the_round(table: Own) -> list[Cell]:
    return [Button("Morale", "morale", key="o"), *_loose_checks(table)]


@fills(turn_cells)
def _with_edge(table: Own, fight: Encounter, who: Someone, plan: Intent) -> list[Cell]:
    *cells, button = original(turn_cells)(table, fight, who, plan)
    return [*cells, edge_pick(table, who, plan, "edge"), button]


@panel(DUNGEON, TOWN, "camp", order=40)
def resting(table: Own) -> Panel | None:
    rests = [Button("Short rest", "rest", key="r"), Button("Sleep the night", "rest", {"night": True})]
    xp = [Button("Award XP", "xp", {"who": "party"})] * header_of(table).character.levels
    return Panel("Rest", [[*rests, *xp, *_loose_checks(table)]]) if table.party() else None


@page("game", "The game", order=76, under=FRONT)
def game_page(table: Own, _: str) -> list[Panel]:
    advice = "This campaign’s own copy of the game. A change takes effect at once, and can be undone."
    text = Field("text", GAME_FILE, table.state.one(GameText).source, long=True)
    return [Panel(table.rulebook.ruleset.title, [Text(advice, "faint"), Form([text], Button("Save", "game-text"))])]
