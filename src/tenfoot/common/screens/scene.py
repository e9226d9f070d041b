"""The middle of the screen: which panels the scene has, and those for prompts, town and camp."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from tenfoot.common.bestiary import foe_names, singular
from tenfoot.common.play.rooms import is_named
from tenfoot.engine.commands import read_words, split_line
from tenfoot.engine.table import AnyTable
from tenfoot.engine.views import Button, Cell, Link, Menu, Panel, Prose, Text, panel
from tenfoot.errors import TenfootError
from tenfoot.world.dungeon.key import dungeon_names
from tenfoot.world.dungeon.turns import BUTTON, without_buttons
from tenfoot.world.overworld.journey import journey_of
from tenfoot.world.overworld.known import LANDMARK, Known, known_places

ENCOUNTER = "encounter"
_MOST_DUNGEONS = 6
_MOST_ROADS = 3
_FULL_PARTY = 4
_NUMBER = r"[0-9]*d[0-9]+(?:[-+][0-9]+)?(?: → [0-9]+)?|[0-9]+"
_COUNTED = re.compile(rf"\b({_NUMBER}) ([^\W\d][\w' -]*)|([^\W\d][\w' -]*) \(({_NUMBER})\)")


def scene_of(table: AnyTable) -> str:
    return ENCOUNTER if table.encounter else table.group.scene


def scene_panels(table: AnyTable) -> list[Panel]:
    scene = scene_of(table)
    drawers = sorted(table.rulebook.panels.values(), key=lambda pair: pair[0].order)
    return [drawn for where, draw in drawers if (scene in where.scenes or not where.scenes) and (drawn := draw(table))]


def buttons_in(table: AnyTable, text: str) -> list[Button]:
    """A button for each `{Label: command}` in the referee's text, or else for each counted foe that it names."""
    buttons = []
    for label, line in BUTTON.findall(text):
        with suppress(TenfootError, ValueError):
            name, *words = split_line(line)
            buttons.append(Button(label.strip(), name, read_words(table, table.rulebook.action(name), words)))
    return buttons or [Button(f"Meet {foes}", "meet", {"foes": foes}) for foes in _foes_in(table, text)]


def written(table: AnyTable, text: str, *, secret: bool, live: bool = True, met: Sequence[str] = ()) -> Prose:
    """The referee's text with its buttons, less those for any kinds of foe that have been `met`."""
    buttons = buttons_in(table, text) if live else []
    fresh = [b for b in buttons if not any(is_named(kind, str(b.args.get("foes", ""))) for kind in met)]
    return Prose(without_buttons(text), secret, fresh, met, live)


def _foes_in(table: AnyTable, text: str) -> list[str]:
    found, counted = [], _COUNTED.findall(text)
    known = foe_names(table) if counted else {}
    for before, following, preceding, after in counted:
        words = (following or preceding).split()
        runs = (words[:n] if following else words[-n:] for n in range(min(len(words), 4), 0, -1))
        if name := next(filter(None, (singular(" ".join(run), known) for run in runs)), None):
            found.append(f"{(before or after).rpartition(' ')[2]} {name}")
    return found


@panel(order=5)
def prompts(table: AnyTable) -> Panel | None:
    if not table.group.prompts:
        return None
    *earlier, last = (written(table, text, secret=True) for text in table.group.prompts)
    keyed = [replace(button, key="y") for button in last.buttons[:1]]
    last = replace(last, buttons=[*keyed, *last.buttons[1:]])
    return Panel("Something happens", [*earlier, [last, Button("Dismiss", "dismiss")]])


@panel("town", "camp", order=10)
def setting_out(table: AnyTable) -> Panel:
    if not table.party():
        advice = "Nobody is here yet. Roll a character, or type in one that was made on paper."
        return Panel("Begin with a party", [advice, [*new_characters(table), Link("Move a whole party in", "move-in")]])
    in_town = table.group.scene == "town"
    dungeons = [
        Button(f"Enter {name}", "enter", {"dungeon": name}, key=str(at), primary=at == 1 and in_town)
        for at, name in enumerate(dungeon_names(table, {})[:_MOST_DUNGEONS], 1)
    ]
    going: list[Cell] = [
        *dungeons,
        Button("Enter a new dungeon", "enter", primary=in_town and not dungeons),
        Button("Make camp" if in_town else "Go to town", "scene", {"scene": "camp" if in_town else "town"}),
        Button("Meet foes", "meet", key="e"),
    ]
    staying: list[Cell] = [
        Text("Stay", "faint"),
        Button("A day", "advance", {"time": "1 day"}, key="n"),
        Button("A week", "advance", {"time": "1 week"}),
        Button("Longer…", "advance", hint="It stops when anything falls due."),
        Button("Less than a day…", "wait", key="w"),
    ]
    rows: list[Cell] = [going, _roads(table), staying]
    if not (dungeons or table.game.session or journey_of(table)):
        # While a party is being made, the button for the next character stays under the pointer.
        return Panel("Begin with a party", ["Add the others, and then set out.", new_characters(table), *rows])
    recruits: list[Cell] = [Text("Recruit", "faint"), *new_characters(table)]
    return Panel("Where next?", [*rows, recruits if len(table.party()) < _FULL_PARTY else None])


def _roads(table: AnyTable) -> list[Cell]:
    journey = journey_of(table)
    if journey is None:
        return []
    landmarks = {name for known in table.state.all(Known) for name, kind in known.names.items() if kind == LANDMARK}
    places = [place.name for place in known_places(table) if place.cell != journey.believed]
    nearest = sorted(places, key=lambda name: name in landmarks)[:_MOST_ROADS]
    more = [Button("Take a heading", "travel", ask=("heading",)), Button("Step outside", "travel")]
    return [
        Text("Set out for", "faint"),
        *(Button(name, "travel", {"to": name}) for name in nearest),
        Button("Elsewhere…" if nearest else "A place…", "travel", ask=("to", "via"), key="t"),
        Menu("More", more),
    ]


def new_characters(table: AnyTable) -> list[Button]:
    return [
        Button("Roll a character", "generate", ask=("player",), primary=not table.party()),
        Button("Type one in", "add-character", ask=("player",)),
    ]
