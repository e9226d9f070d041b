"""Someone's figures, by name. Every rule and every sheet reads them here, so a change to one takes effect everywhere.

None is stored. Those that are added to rolls come with their sources, and a plus always helps.
"""

from collections.abc import Callable, Sequence
from typing import Any

from tenfoot.engine.creatures import Creature, Mortal
from tenfoot.engine.effects import ALL_ROLLS
from tenfoot.engine.figures import Mod
from tenfoot.engine.steps import figure, step
from tenfoot.engine.table import AnyTable
from tenfoot.game import slots, statblock
from tenfoot.game.bestiary import block_called
from tenfoot.game.gear_list import gear_called, slots_taken, worn_armour


@figure("level")
def level(table: AnyTable, who: Creature) -> int:
    """A character's level, or a monster's hit dice."""
    if hasattr(who, "level"):
        return int(who.level)
    if who.kind and (block := block_called(table, who.kind)):
        return max(statblock.figures(block).hd, 1)
    stated = slots.character_facts(table, who).get("level")
    return stated if isinstance(stated, int) else 1


@figure("max HP")
def max_hp(table: AnyTable, who: Creature) -> int:
    """The most hit points that they can have. It is 0 in a game without them."""
    return int(getattr(who, "max_hp", who.hp)) if isinstance(who, Mortal) else 0


@figure("lost HP")
def lost_hp(table: AnyTable, who: Creature) -> int:
    """How far they are below their most hit points."""
    return max(max_hp(table, who) - who.hp, 0) if isinstance(who, Mortal) else 0


@figure("armour")
def armour(table: AnyTable, who: Creature) -> Sequence[Mod]:
    """How much better they are protected than someone with no armour."""
    return [Mod(getattr(who, "armor", 0), "natural"), *worn_armour(table, who), *who.mods("armour")]


@figure("attack bonus")
def attack_bonus(table: AnyTable, who: Creature) -> Sequence[Mod]:
    """What they add to a roll to hit, whatever the weapon."""
    return ()


@figure("matrix bonus")
def bonus_in_the_matrix(table: AnyTable, who: Creature) -> int:
    """How much more easily they hit than at level 1, in a game that has an attack matrix in place of a bonus."""
    return 0


@figure("attacks")
def attacks(table: AnyTable, who: Creature, target: Creature) -> int:
    """How many times they attack in one turn."""
    return 1


@figure("speed")
def speed(table: AnyTable, who: Creature) -> int:
    """How fast they move, with what they carry, in the ruleset's own measure."""
    return 120


@figure("load")
def load(table: AnyTable, who: Creature) -> int:
    """How much they carry, in the ruleset's own measure: coins or slots."""
    return sum(slots_taken(table, item) for item in who.items)


@figure("weight")
def weight(table: AnyTable, who: Creature) -> int:
    """What all their gear weighs, for a game that reckons their load so."""
    return sum(gear_called(table, item.base).weight * item.count for item in who.items)


@figure("capacity")
def capacity(table: AnyTable, who: Creature) -> int:
    """The most that they can carry, in the measure of their load. It is 0 in a game with no limit."""
    return 0


@figure("coins per load")
def coins_per_load(table: AnyTable, who: Creature) -> int:
    """How many coins weigh as much as 1 in the measure of their load."""
    return 100


@figure("spell slots")
def spell_slots(table: AnyTable, who: Creature, spell_level: int) -> int:
    """How many spells of one level they can prepare."""
    return 0


@figure("backstab")
def backstab_multiplier(table: AnyTable, who: Creature) -> int:
    """What their damage is multiplied by when they backstab."""
    return 2


def roll_mods(who: Creature, kind: str) -> list[Mod]:
    """What their effects would add to a roll of this kind, for a rule that reckons with one but does not make it."""
    return [*who.mods(kind), *who.mods(ALL_ROLLS)]


SheetFigures = dict[str, Callable[[Any, Any], int]]


@step
def sheet_figures(table: AnyTable) -> SheetFigures:
    """The other numbers on a sheet, by label, for formulas and checks to read. Each takes the table and someone."""
    return {}
