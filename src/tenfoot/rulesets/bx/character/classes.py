"""Classes and their level tables. Rules ask what a class has, never which class it is."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tenfoot.kit import Catalog, Role, fills, original
from tenfoot.kit.characters import (
    PERSON,
    hit_die_size,
    level_limit,
    prime_requisite,
    spell_slots,
    spells_of,
    trait_names,
    traits,
    xp_needed,
)
from tenfoot.kit.fight import Against
from tenfoot.kit.rules import remembered
from tenfoot.rulesets.bx.state import BASE_GAME, BX, Ability, Adventurer

_SPELL_LEVELS = range(1, 10)
CASTER = "caster"
_CASTERS = {"cleric": "divine caster", "magic-user": "arcane caster"}
_MOUNTED = "mounted"
_Some = Meta(min_length=1)


class Feature(StrEnum):
    BACKSTAB = "backstab"
    CLEAVE = "cleave"
    GHOUL_PROOF = "ghoul-proof"
    GRACE = "grace"
    """An elf's reroll and initiative, while the class is not freely available."""
    LUCK = "luck"
    OATH = "oath"
    SCRIBING = "scribing"
    THIEVERY = "thievery"
    TURNING = "turning"


class Progression(Struct, frozen=True):
    """One figure for each level. A list shorter than `xp` repeats its last."""

    xp: Annotated[tuple[int, ...], _Some]
    thac0: Annotated[tuple[int, ...], _Some]
    saves: Annotated[tuple[tuple[int, int, int, int, int], ...], _Some]
    slots: Annotated[tuple[tuple[int, ...], ...], _Some] = ((),)


class Class(Struct, frozen=True):
    name: str
    levels: str = ""
    """The entry of the levels list that it follows, where that is not its own name."""
    hit_die: Annotated[int, Meta(ge=1, le=100)] = 6
    hit_dice: Annotated[int, Meta(ge=1)] = 9
    """After this many, a level gives `hp_after` and CON no longer counts."""
    hp_after: int = 1
    prime: tuple[Ability, ...] = ()
    requires: dict[Ability, Annotated[int, Meta(le=18)]] = {}
    xp_bonus: tuple[tuple[int, dict[Ability, int]], ...] = ()
    """Percentages and the scores that earn each, in place of the table for one prime requisite."""
    attack_rate: tuple[int, Annotated[int, Meta(ge=1)]] = (1, 2)
    """The fraction of their level that they add under `bx.attack`."""
    armour: tuple[str, ...] = ()
    """The qualities of armour allowed: light, heavy, shield."""
    weapons: tuple[str, ...] = ()
    """Names or qualities. Empty allows all that are not `barred`."""
    house_weapons: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()
    magic: Literal["", "cleric", "magic-user"] = ""
    """The spell list that they cast from. The magic-user's needs a book."""
    features: tuple[Feature, ...] = ()
    locked: bool = False
    languages: tuple[str, ...] = ()
    save_bonus: int = 0
    """Counts only under `bx.save`."""
    missile_bonus: int = 0
    ac_against_large: int = 0
    initiative_bonus: int = 0
    listen: int = 1
    secret_doors: int = 1
    room_traps: int = 1
    infravision: int = 0
    overland: int = 120
    moves: int = 0
    move_weapon: str = ""
    pips: dict[str, int] = {}
    pips_a_level: int = 2
    kit: str = ""
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.name

    @property
    def has_book(self) -> bool:
        return self.magic == "magic-user"


class Level(Struct, frozen=True):
    thac0: int
    saves: dict[Against, int]
    slots: tuple[int, ...]
    """Spells a day, from first level up."""


CLASSES = Catalog("classes", Class, BASE_GAME / "classes.toml")
LEVELS = Catalog("levels", Progression, BASE_GAME / "levels.toml")
NORMAL_HUMAN = Class("Normal human", hit_die=4, attack_rate=(0, 1), armour=("light", "heavy", "shield"))
_UNLISTED = Progression((0,), (20,), ((14, 15, 16, 17, 18),))


def class_of(table: BX, who: Adventurer) -> Class:
    """With no class, or one that the list lacks, they count as a normal human."""
    return (CLASSES.find(table, who.class_) if who.class_ else None) or NORMAL_HUMAN


def has(table: BX, who: Adventurer, feature: Feature) -> bool:
    return feature in class_of(table, who).features


def progression(table: BX, class_: Class) -> Progression:
    return LEVELS.find(table, class_.levels or class_.name) or _UNLISTED


@fills(level_limit)
def _level_limit(table: BX, who: Adventurer) -> int:
    return len(progression(table, class_of(table, who)).xp)


def top_level(table: BX, class_: Class) -> int:
    return level_limit(table, Adventurer(class_=class_.name))


@fills(xp_needed)
def _xp_needed(table: BX, who: Adventurer, level: int) -> int:
    """Past the end of the table, each level costs what its last did."""
    steps = (0, *progression(table, class_of(table, who)).xp)
    return steps[: max(level, 0) + 1][-1] + max(level + 1 - len(steps), 0) * (steps[-1] - steps[-2])


@fills(hit_die_size)
def _hit_die_size(table: BX, who: Adventurer) -> int:
    return 8 if who.nature else class_of(table, who).hit_die


@fills(prime_requisite)
def _prime_requisite(table: BX, who: Adventurer) -> str:
    return next(iter(class_of(table, who).prime), "")


@fills(spell_slots)
def _spell_slots(table: BX, who: Adventurer, spell_level: int) -> int:
    return sum(level_of(table, who).slots[spell_level - 1 : spell_level])


def slots_of(table: BX, who: Adventurer) -> dict[int, int]:
    """By spell level, for those at which they have any."""
    return {level: count for level in _SPELL_LEVELS if (count := spell_slots(table, who, level)) > 0}


def at_level(table: BX, class_: Class, level: int) -> Level:
    return _row(table, class_.levels or class_.name, max(level, 1))


@remembered
def _row(table: BX, levels: str, reached: int) -> Level:
    rows = LEVELS.find(table, levels) or _UNLISTED
    saves = dict(zip(Against, rows.saves[:reached][-1], strict=True))
    return Level(rows.thac0[:reached][-1], saves, rows.slots[:reached][-1])


def level_of(table: BX, who: Adventurer) -> Level:
    return at_level(table, class_of(table, who), who.level)


def level_bonus(table: BX, who: Adventurer) -> int:
    """What their level adds under `bx.attack`."""
    share, of = class_of(table, who).attack_rate
    return who.level * share // of


def thac0(table: BX, who: Adventurer) -> int:
    return who.nature.thac0 if who.nature else level_of(table, who).thac0


@fills(traits)
def _traits(table: BX, who: Adventurer) -> Sequence[str]:
    if who.nature:
        return (who.class_, *who.nature.tags)
    own = () if who.role is Role.ANIMAL else _traits_of_class(table, who.class_)
    return (*own, _MOUNTED) if who.rides else own


@remembered
def _traits_of_class(table: BX, name: str) -> tuple[str, ...]:
    if (found := CLASSES.find(table, name)) is None:
        return (PERSON, name)
    return (PERSON, found.name, *([CASTER, _CASTERS[found.magic]] if found.magic else []), *found.features)


@fills(trait_names)
def _trait_names(table: BX) -> list[str]:
    """A rule may still name a class that the table has dropped."""
    classes = (*CLASSES.raw, *CLASSES(table))
    return [*original(trait_names)(table), *classes, CASTER, *_CASTERS.values(), *Feature, _MOUNTED]


@fills(spells_of)
def _spells_of(table: BX, who: Adventurer) -> list[str]:
    return [*who.book, *who.prepared, *who.spent]
