"""`key show`: the review of an adventure, in a terminal."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType

import tenfoot
from tenfoot.cli import terminal
from tenfoot.cli.flags import File, Folder, Json, any_campaign
from tenfoot.cli.styles import columns, indented, show, text

_PARTS = {"aloud": "Players hear", "secret": "Secret", "foes": "Monsters", "treasure": "Treasure", "exits": "Exits"}


def show_key(file: File, /, *, campaign: Folder = "", json: Json = False) -> None:
    """Show what `bring key` would make of an adventure, and what in that is guessed.

    Examples:
      tenfoot key show mine.md
    """
    found = tenfoot.read_key(file, campaign=any_campaign(campaign))
    if json:
        terminal.say_json(found)
        return
    show(*_report(found))
    terminal.note(*found["warnings"])


def _report(found: dict[str, Any]) -> Iterator[RenderableType]:
    yield text(found["title"] or "The adventure", "heading")
    for room in found["rooms"]:
        yield text(
            f"\n{room['number']}. {room['name']}".rstrip() + f"  (level {room['floor']}, line {room['line']})", "strong"
        )
        yield indented(columns([], list(_parts(room))))
    lists: dict[str, list[tuple[str, ...]]] = {
        "Monsters": [(each["name"], each["figures"]) for each in found["monsters"]],
        "Tables": [
            (each["name"], f"{each['dice']}, {each['rows']} rows" + ", wandering" * each["wandering"])
            for each in found["tables"]
        ],
        "Pages": [(each["name"], f"{len(each['text'].split()):,} words") for each in found["pages"]],
        "The dungeon’s notes": [(found["notes"],)] * bool(found["notes"]),
        "Text that found no place, and is kept on a page of its own": [(each,) for each in found["unplaced"]],
    }
    for title, rows in lists.items():
        yield from (text(f"\n{title}", "heading"), indented(columns([], rows))) if rows else ()


def _parts(room: dict[str, Any]) -> Iterator[tuple[RenderableType, str]]:
    remarks = {
        "foes": f"met as {room['met_as']}" if room["met_as"] else "no figures",
        "treasure": f"players see {room['seen']}",
    }
    for part, label in _PARTS.items():
        if value := ", ".join(room[part]) if part == "exits" else room[part]:
            remark = f"  [{remarks[part]}]" if part in remarks else ""
            yield text(f"{label} (guess)" if part in room["guessed"] else label, "faint"), value + remark
