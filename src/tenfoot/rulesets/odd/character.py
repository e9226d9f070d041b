"""Making characters, and what surviving does for them."""

from typing import Annotated

from msgspec import Struct

from tenfoot.kit import Arg, Catalog, TenfootError, action, fills, random_name, rule, slots
from tenfoot.kit.characters import (
    character_made,
    equip,
    figures,
    gain_level,
    hit_points_gained,
    roll_scores,
    starting_gear,
    swap_scores,
)
from tenfoot.kit.rules import roll_on, step
from tenfoot.kit.world import dungeon_here, leave, must_be_free
from tenfoot.rulesets.odd.affliction import take_up_smoking
from tenfoot.rulesets.odd.gear import GEAR
from tenfoot.rulesets.odd.magic import SPELLS
from tenfoot.rulesets.odd.state import ABILITIES, DATA, Ability, Adventurer, Odd


class Package(Struct, frozen=True):
    name: str
    gear: tuple[str, ...]
    spells: int = 0


class Fortune(Struct, frozen=True):
    """The chance in 6 of an Arcanum, for those whose three scores and HP add up to no more than `up_to`."""

    up_to: int
    chance: int


class Rank(Struct, frozen=True):
    name: str
    expeditions: int


PACKAGES = Catalog("packages", Package, DATA / "packages.csv")
FORTUNES = Catalog("fortunes", Fortune, DATA / "fortunes.csv")
RANKS = Catalog("ranks", Rank, DATA / "ranks.csv")


def ranks(table: Odd) -> list[Rank]:
    return sorted(RANKS(table).values(), key=lambda rank: rank.expeditions)


def reached(table: Odd, who: Adventurer) -> list[Rank]:
    return [rank for rank in ranks(table) if rank.expeditions <= who.expeditions]


@fills(slots.new_character)
@rule("odd.character")
def new_character(table: Odd, class_: str, level: int) -> Adventurer:
    """Strength, Dexterity and Will are 3d6 each, and HP is 1d6 (from Into the Odd). Weapons deal d4 unarmed, d6 for a
    hand weapon, d8 for a field or noble one, and d10 for a heavy one. Armour is 1, and a shield 1 more.

    Ours: the starting packages (the weaker the rolls, the likelier an Arcanum), the Arcana, the spells and the loot
    table. Armour is capped at 3. Surviving 1, 4, 9 and 15 expeditions each gives +1d6 HP, and +1 to each ability that
    a d20 rolls above.
    """
    if level > len(ranks(table)):
        raise TenfootError(f"There are only {len(ranks(table))} levels of experience. Choose one of those.")
    who = Adventurer(name=random_name(table))
    for name, score in roll_scores(table, list(ABILITIES)).items():
        who.set_score(ABILITIES[name], score, most=score)
    swap_scores(table, who)
    who.max_hp = hit_points_gained(table, who, 1)
    who.hp = figures.max_hp(table, who)
    with table.quietly():
        starting_gear(table, who)
        for rank in ranks(table)[1:level]:
            who.expeditions = rank.expeditions
            _grow(table, who)
    character_made(table, who)
    return who


@fills(starting_gear)
def _outfit(table: Odd, who: Adventurer) -> None:
    package = table.pick(list(PACKAGES(table).values()))
    for name in package.gear:
        equip(table, who, name)
    who.notes, who.hair = f"Once {package.name}.", roll_on(table, "Hair")
    for _ in range(min(package.spells, len(SPELLS(table)))):
        who.spells.append(table.pick([name for name in SPELLS(table) if name not in who.spells]))
    rolls = who.hp + sum(who.score(ability) for ability in Ability)
    chance = max((fortune.chance for fortune in FORTUNES(table).values() if rolls <= fortune.up_to), default=0)
    arcana = [gear.name for gear in GEAR(table).values() if gear.power]
    if arcana and table.roll("1d6", "fortune").total <= chance:
        equip(table, who, table.pick(arcana))


@fills(gain_level)
def _grow(table: Odd, who: Adventurer) -> None:
    gained = hit_points_gained(table, who, figures.level(table, who))
    who.hp, who.max_hp = who.hp + gained, who.max_hp + gained
    for ability in Ability:
        most = who.most(ability)
        if table.reaches("1d20", most + 1, "growth", by=who, label=f"{ability.title()}, above {most}"):
            who.set_score(ability, who.score(ability) + 1, most=most + 1)


@action("home", "End the expedition", example="--to Harrowgate")
@step(of="odd.character")
def end_expedition(table: Odd, to: Annotated[str, Arg("The town they go back to.")] = "") -> None:
    """Go back to town, and count one more expedition survived for each character in the group."""
    must_be_free(table)
    if dungeon_here(table):
        leave(table, to)
    for who in table.characters():
        before = reached(table, who)
        who.expeditions += 1
        table.say("{who} has survived expedition {number}.", who=who, number=who.expeditions)
        for rank in reached(table, who)[len(before) :]:
            gain_level(table, who)
            table.say("{who} is now {rank}, with {hp} HP.", who=who, rank=rank.name, hp=figures.max_hp(table, who))
        take_up_smoking(table, who)


@fills(slots.character_facts)
def _facts(table: Odd, who: Adventurer) -> dict[str, object]:
    scores = {ability[:3]: who.score(ability) for ability in Ability}
    return {"level": len(reached(table, who)), "hp": who.hp, "scores": scores, "spells": who.spells}
