"""What an ability score is worth."""

from tenfoot.common.scores import Step, step_for
from tenfoot.engine.figures import Mod
from tenfoot.rulesets.bx.state import BX, Ability, Adventurer
from tenfoot.rulesets.bx.worn import strength_of


def band(table: BX, score: int) -> Step:
    return step_for(table, score)


def modifier(table: BX, who: Adventurer, ability: Ability) -> int:
    return band(table, strength_of(table, who) if ability is Ability.STR else who.score(ability)).modifier


def ability_mod(table: BX, who: Adventurer, ability: Ability) -> Mod:
    return Mod(modifier(table, who, ability), ability.name)


def reaction_mod(table: BX, who: Adventurer) -> Mod:
    """Charisma on the narrower scale that reactions use."""
    return Mod(band(table, who.score(Ability.CHA)).reaction, Ability.CHA.name)
