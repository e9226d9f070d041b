"""Entering a party that was made on paper. Nothing is refused, rolled or awarded; what is doubtful gets a warning."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import product
from pathlib import Path
from typing import Annotated

import tomli

from tenfoot.engine import clock, timing
from tenfoot.engine.actions import action
from tenfoot.engine.creatures import Creature, Item
from tenfoot.engine.effects import Effect
from tenfoot.engine.names import SHORT_FIGURES, unadorned
from tenfoot.engine.parameters import Arg, Form, Shape
from tenfoot.engine.state import slug
from tenfoot.engine.steps import step
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError
from tenfoot.game import slots
from tenfoot.game.bestiary import singular
from tenfoot.game.callings import class_called
from tenfoot.game.characters import enlist
from tenfoot.game.coins import add_coins, read_coins
from tenfoot.game.editing import editables, maximums, set_figure
from tenfoot.game.marked_text import part_text, say_what_players_get
from tenfoot.game.money import VALUES, own_coins
from tenfoot.game.outfit import gear_by_slug
from tenfoot.game.players import seat

OWN = ("Name", "Player", "Money", "In hand or worn", "Gear", "Conditions")
NAME, PLAYER, MONEY, READY, GEAR, CONDITIONS = OWN
MOST_PEOPLE = 200
_HEADINGS = Path(__file__).parent / "data" / "headings.toml"
_LIST = re.compile(r"[;,\n](?![^()\[\]]{0,100}[)\]])")
_THOUSANDS = re.compile(r"(?<![-+0-9.,])([1-9][0-9]{0,2})[,. '’]([0-9]{3})(?![0-9]|[,.][0-9]{3}| ?(?:ft|feet)\b)")
_COUNTED = re.compile(
    r"(?:([1-9][0-9]{0,5})\s*[x×]?\s+)?(.+?)(?:\s*[x×]\s*([1-9][0-9]{0,5})|\s*\(([1-9][0-9]{0,5})\))?"
)
_LASTING = re.compile(
    r"(?P<kind>.+?)[\s:(]+(?P<amount>[0-9]{1,4}) *(?P<unit>hour|day|week|month)s?(?: left)?\)?", re.IGNORECASE
)
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]+)?[eE]\+?0?[0-9]")
_WHOLE = re.compile(r"([-+−]?(?:[1-9][0-9]{0,2}(?:[., '’][0-9]{3})+|[0-9]+))(?:[.,]0{1,2})?")


@step
def old_wound(table: AnyTable, who: Creature, kind: str) -> Effect:
    """A condition that someone comes with. A ruleset gives one that it knows its proper penalties."""
    return Effect(kind=kind, source="referee")


def heading_for(written: str, labels: Iterable[str]) -> str | None:
    """Which of a sheet's figures, or of the columns that every sheet has, a heading means."""
    known = {unadorned(label): label for label in (*OWN, *labels)}
    wanted = unadorned(written)
    return next((known[form] for form in (wanted, *_meanings().get(wanted, ())) if form in known), None)


@cache
def _meanings() -> dict[str, list[str]]:
    """For each heading that is not a sheet's own word, what a sheet may have in its place."""
    meanings = defaultdict(list)
    for label, headings in tomli.loads(_HEADINGS.read_text(encoding="utf-8")).items():
        for heading in headings:
            meanings[unadorned(heading)].append(slug(label))
    for (long, short), most in product(SHORT_FIGURES.items(), ("", "max-")):
        meanings[most + long].append(most + short)
        meanings[most + short].append(most + long)
    return meanings


@action("move-in", "Move a party in", example='--cells "1.Name=Ada,1.Player=Sam,1.HP=3/7,2.Name=Bram"')
def move_in(
    table: AnyTable, cells: Annotated[dict[str, str], Arg("Each is the character’s number, a dot and a heading.")]
) -> None:
    """Enter an existing party from a grid. Illegal or incomplete sheets get a warning, and are accepted."""
    sheets: dict[str, dict[str, str]] = {}
    for key, text in cells.items():
        number, _, heading = key.partition(".")
        if text:
            sheets.setdefault(number, {})[heading] = text
    if not 0 < len(sheets) <= MOST_PEOPLE or any("" in sheet for sheet in sheets.values()):
        raise TenfootError(f"Fill in from 1 to {MOST_PEOPLE} characters, each cell named like “1.Name” or “2.HP”.")
    with table.quietly():
        entered = [_enter(table, sheet) for sheet in sheets.values()]
    say_what_players_get(table, "besides each sheet’s figures", ((who, _as_seen(who)) for who in entered))


def _as_seen(who: Creature) -> str:
    borne = [effect.kind for effect in who.effects if not effect.secret]
    return ", ".join([*(item.name for item in who.items), *borne]) or "no gear or conditions"


def _enter(table: AnyTable, sheet: dict[str, str]) -> Creature:
    who = slots.blank_creature(table)
    name = next((text for heading, text in sheet.items() if heading_for(heading, ()) == NAME), "")
    who.name = name = " ".join(name.split()) or "Nameless"
    enlist(table, who)
    doubts = [] if who.name == name else [f"Someone is called {name} already, so this one has a number."]
    given: set[str] = set()
    for written, text in sorted(sheet.items(), key=lambda cell: "max" in slug(cell[0]).split("-")):
        heading = heading_for(written, editables(who))
        try:
            given |= _write(table, who, heading, text, given)
        except TenfootError as error:
            who.notes = f"{who.notes}\n{written}: {text}".strip()
            doubts.append(f"{written} “{text[:40]}” is kept in the notes. {error}")
    if missing := [label for label in essentials(table, who) if label not in given]:
        doubts.append(f"Not given, so left as an ordinary person’s: {', '.join(missing)}.")
    for warning in (*doubts, *slots.warnings(table, who)):
        table.say("{who}: {warning}", who=who, warning=warning, secret=True)
    return who


def essentials(table: AnyTable, who: Creature) -> list[str]:
    facts = slots.character_facts(table, who)
    scores = facts.get("scores")
    labels = (
        heading_for(str(fact), editables(who)) for fact in (*facts, *(scores if isinstance(scores, dict) else ()))
    )
    return [label for label in dict.fromkeys(labels) if label and label not in OWN]


def _write(table: AnyTable, who: Creature, heading: str | None, text: str, given: set[str]) -> set[str]:
    """Put one cell on a sheet, and say which figures it set."""
    parts = [part.strip() for part in _LIST.split(_THOUSANDS.sub(r"\1\2", text)) if part.strip(" -–—")]
    if heading is None:
        raise TenfootError("These rules have no such figure, or work it out for themselves.")
    coins = read_coins(text) if heading == MONEY or heading.lower() in VALUES else {}
    if heading == PLAYER:
        who.player = seat(table, text).name
    elif coins:
        add_coins(own_coins(table, who), coins)
    elif heading == MONEY:
        raise TenfootError("Name the coins, as in “12 gp 5 sp”.")
    elif heading in (READY, GEAR):
        if any(re.fullmatch(r"[-+]?[0-9]+", part) for part in parts):
            raise TenfootError("Name the item, and its figures will follow.")
        for part in parts:
            who.gain(_item(table, part, ready=heading == READY))
    elif heading == CONDITIONS:
        for part in parts:
            _afflict(table, who, part)
    elif heading == "Notes":
        who.notes = f"{text}\n{who.notes}".strip()
    elif heading != NAME and parts:
        return _figure(table, who, heading, text, given)
    return set()


def _figure(table: AnyTable, who: Creature, label: str, text: str, given: set[str]) -> set[str]:
    """“3/7” is a figure and its maximum. Either one alone stands for both, until a column says otherwise."""
    figures = editables(who)
    if label == "Class" and slug(known := class_called(table, text)) != slug(text):
        text = known
    if figures[label].parameter.form is not Form.NUMBER:
        set_figure(table, who, label, text.replace(";", ",") if figures[label].parameter.shape is Shape.LIST else text)
        return {label}
    mosts = maximums(who)
    twin = (mosts | {most: figure for figure, most in mosts.items()}).get(label)
    first, *rest = map(_number, re.split(r"/| of ", text, maxsplit=1) if label in mosts else [text])
    set_figure(table, who, label, first)
    if twin is None or twin in given:
        return {label}
    set_figure(table, who, twin, rest[0] if rest else first)
    return {label, twin}


def _number(text: str) -> str:
    """As a spreadsheet may show it: “2,500”, “12.0” or “4.2E+03”; or a score with its modifier, “16 (+2)”."""
    text = re.sub(r"(?<=[0-9]) ?[(\[][-+−–]?[0-9][)\]]$", "", unicodedata.normalize("NFKC", text).strip())
    if _SCIENTIFIC.fullmatch(text):
        text = f"{float(text):.2f}"
    found = _WHOLE.fullmatch(text)
    return re.sub(r"[., '’]", "", found[1]) if found else text


def _item(table: AnyTable, text: str, *, ready: bool) -> Item:
    """Such as “3 torches”, “Rope ×2”, “Sword +1” or “Chainmail (worn)”."""
    text, readied = re.subn(r"(?i)\s*\((?:ready|worn|wielded|in hand)\)", "", text)
    text, nature = part_text(text)
    found = _COUNTED.fullmatch(text)
    before, name, *after = found.groups() if found else ("", text or "Something")
    known = gear_by_slug(table)
    item = Item(name=singular(name, known) or name, count=int(next(filter(None, (before, *after)), 1)))
    if enchanted := re.fullmatch(r"(.+?)\s*([-+][0-9])", name):
        like = singular(enchanted[1], known)
        item.name, item.like, item.bonus = name, like or "", int(enchanted[2]) if like else 0
    item.ready, item.nature = ready or bool(readied), nature
    return item


def _afflict(table: AnyTable, who: Creature, text: str) -> None:
    """Such as “Broken arm (12 days)”."""
    told, kept = part_text(text)
    found = _LASTING.fullmatch(text := told or kept)
    lasting = int(found["amount"]) * clock.read_duration(found["unit"], 0)[1] if found else None
    effect = timing.begin(table, who, old_wound(table, who, found["kind"] if found else text), lasting)
    if kept:
        effect.secret, effect.note = True, f"{effect.note} {kept}".strip()
