"""Making characters, and their Levels."""

from typing import Annotated

from msgspec import Struct

from tenfoot.kit import Arg, Catalog, action, fills, random_name, rule, slots
from tenfoot.kit.characters import arm_with, character_made, gain_level, level_limit, starting_gear
from tenfoot.kit.fight import Need
from tenfoot.kit.world import add_dungeon, provision, sample_party
from tenfoot.rulesets.searchers.state import DATA, Searcher, Searchers


class Outfit(Struct, frozen=True):
    name: str
    gear: tuple[str, ...]


OUTFITS = Catalog("outfits", Outfit, DATA / "outfits.csv")


@fills(slots.new_character)
def _new_character(table: Searchers, class_: str, level: int) -> Searcher:
    who = Searcher(name=random_name(table), level=level)
    starting_gear(table, who)
    character_made(table, who)
    return who


@fills(starting_gear)
def _outfit(table: Searchers, who: Searcher) -> None:
    outfit = table.pick(list(OUTFITS(table).values()))
    who.notes = f"Once {outfit.name}."
    arm_with(table, who, outfit.gear)
    provision(who)


@action("level-up", "Award a level", example="party", needs=Need.ALIVE)
@rule("searchers.level")
def award_level(table: Searchers, who: list[Searcher], levels: Annotated[int, Arg(least=1, most=99)] = 1) -> None:
    """Every character and NPC has a Level, which stands for attack, defence and physical skill. Player characters
    start at 1.

    Ours: the referee awards levels. A converted monster's Level is its HD. The starting outfits are ours too.
    """
    for each in who:
        for _ in range(min(levels, level_limit(table, each) - each.level)):
            gain_level(table, each)
        table.say("{who} is now Level {level}.", who=each, level=each.level, secret=each.is_npc)


@fills(slots.character_facts)
def _facts(table: Searchers, who: Searcher) -> dict[str, object]:
    return {"level": who.level}


@fills(slots.stock_sample)
def _sample(table: Searchers) -> None:
    sample_party(table, "Brinemouth")
    works = add_dungeon(table, DATA / "saltworks.toml")
    table.say("No salt has come down from {name} since the thaw. The reeve will pay to know why.", name=works.name)
