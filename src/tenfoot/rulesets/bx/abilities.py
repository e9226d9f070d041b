"""What an ability score is worth."""

from msgspec import Struct

from tenfoot.engine.catalogs import Catalog
from tenfoot.engine.figures import Mod
from tenfoot.rulesets.bx.state import BASE_GAME, BX, Ability, Adventurer


class Band(Struct, frozen=True):
    """The figures for scores of `least` and above, up to the next band."""

    least: int
    modifier: int = 0
    reaction: int = 0
    doors: int = 2
    languages: int = 0
    xp_percent: int = 0


BANDS = Catalog("abilities", Band, BASE_GAME / "abilities.csv")
_AVERAGE = Band(0)


def band(table: BX, score: int) -> Band:
    found = None
    for each in BANDS(table).values():
        if each.least <= score and (found is None or each.least > found.least):
            found = each
    return found or _AVERAGE


def modifier(table: BX, who: Adventurer, ability: Ability) -> int:
    return band(table, who.score(ability)).modifier


def ability_mod(table: BX, who: Adventurer, ability: Ability) -> Mod:
    return Mod(modifier(table, who, ability), ability.name)


def reaction_mod(table: BX, who: Adventurer) -> Mod:
    """Charisma on the narrower scale that reactions use."""
    return Mod(band(table, who.score(Ability.CHA)).reaction, Ability.CHA.name)
