"""Casting. A spell is known, or is in an item whose name has it after a colon, as “Scroll: Sleep” does."""

from collections.abc import Collection
from contextlib import suppress
from typing import Annotated

from tenfoot.engine.acting import Need
from tenfoot.engine.actions import action
from tenfoot.engine.creatures import NPC, Item
from tenfoot.engine.names import slug
from tenfoot.engine.parameters import Arg, theirs
from tenfoot.engine.party import ATTACK, Encounter, Intent
from tenfoot.engine.steps import fills, original
from tenfoot.engine.table import AnyTable
from tenfoot.engine.triggers import Refused
from tenfoot.errors import TenfootError
from tenfoot.game.basegame import spells
from tenfoot.game.items import item_kinds
from tenfoot.game.magic import (
    Cast,
    best_to_cast,
    cast,
    learn_spell,
    may_cast,
    obvious_targets,
    spells_ready,
)
from tenfoot.game.round import take_turn
from tenfoot.game.traits import spell_names, spells_of
from tenfoot.game.turn import spend_turn
from tenfoot.homebrew.characters import Own
from tenfoot.homebrew.lists import GEAR, SPELLS
from tenfoot.house.games.header import Someone

HOLDS_A_SPELL = "spell"
"""A quality of gear."""


def spell_called(table: AnyTable, name: str) -> spells.Spell:
    """From the game's own list, or else the base game's. Any other is the referee's to describe."""
    if own := SPELLS.find(table, name):
        return spells.Spell(own.name, own.level, duration=own.duration, effect=own.about)
    if (gear := GEAR.find(table, name)) and HOLDS_A_SPELL in gear.qualities:
        return spells.Spell(gear.name, effect=gear.about)
    return spells.spell_called(table, name)


@fills(spells.as_listed)
def _as_listed(table: AnyTable, casting: Cast) -> spells.Spell:
    return spell_called(table, casting.spell)


def spell_in(table: AnyTable, item: Item) -> str:
    """With no colon, an item such as a wand holds the spell of its own name."""
    holds = HOLDS_A_SPELL in item_kinds(table, item.base)
    return (item.name.partition(":")[2].strip() or item.name) if holds else ""


def castable(table: AnyTable, who: Someone) -> dict[str, str]:
    """Each spell that they know and each item that holds one, with the spell."""
    held = {item.name: spell for item in who.items if (spell := spell_in(table, item))}
    return {spell: spell for spell in who.spells} | held


@fills(spell_names)
def _spell_names(table: Own) -> list[str]:
    return list(dict.fromkeys((*SPELLS(table), *original(spell_names)(table))))


@fills(spells_of)
def _spells_of(table: Own, who: Someone) -> Collection[str]:
    return who.spells


def _casting(table: Own, who: Someone, source: str) -> Cast | None:
    """None, if they may not cast it just now."""
    name, item = castable(table, who)[source], "" if source in who.spells else source
    listed = spell_called(table, name)
    name = listed.name if slug(name) == slug(listed.name) else name
    return Cast(who=who, spell=name, spell_level=listed.level, item=item) if may_cast(table, who, name, item) else None


@action("cast", example='Ada "Scroll: Sleep"', player=True, needs=Need.ABLE)
def cast_now(
    table: Own,
    who: Someone,
    spell: Annotated[str, Arg(choices=theirs(castable))],
    target: Annotated[list[Someone] | None, Arg("The obvious ones, if left out.")] = None,
) -> None:
    """Cast a spell that is known, or one from an item. In a fight it takes the turn."""
    if (casting := _casting(table, who, spell)) is None:
        raise TenfootError(f"{who.name} cannot cast {spell} just now. Do something else.")
    spend_turn(table, who)
    casting.targets = [*(target or obvious_targets(table, casting))]
    cast(table, casting)


@fills(take_turn)
def _cast_unattended(table: Own, fight: Encounter, who: Someone, plan: Intent) -> None:
    """Those whom nobody is playing cast whatever is best worth it. If a rule refuses that, they attack after all."""
    if (who.role is NPC or not table.answerer.attended) and plan.deed == ATTACK:
        known = {source: it for source in castable(table, who) if (it := _casting(table, who, source))}
        while known and (source := best_to_cast(table, who, known)):
            casting = known.pop(source)
            casting.targets = obvious_targets(table, casting)
            with suppress(Refused):
                return cast(table, casting)
    return original(take_turn)(table, fight, who, plan)


@fills(spells_ready)
def _spells_ready(table: Own, who: Someone) -> list[str]:
    return list(dict.fromkeys(castable(table, who).values()))


@action("learn", "Learn a spell", example="Ada Sleep", needs=Need.ALIVE)
def learn(
    table: Own, who: Someone, spell: Annotated[str, Arg(choices=lambda table, _: spell_names(table), open=True)]
) -> None:
    """Add a spell, from a list or of your own, to those that someone knows."""
    if (own := spell_called(table, spell)).name in who.spells:
        raise TenfootError(f"{who.name} already knows {own.name}. Choose another spell.")
    learn_spell(table, who, own.name, own.level)


@fills(learn_spell)
def _learned(table: Own, who: Someone, spell: str) -> None:
    who.spells.append(spell)
    table.say("{who} learns {spell}.", who=who, spell=spell)
