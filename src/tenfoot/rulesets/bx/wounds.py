"""Wounds, and the weeks that they take to heal."""

from enum import StrEnum

from tenfoot.engine import timing
from tenfoot.engine.effects import Effect
from tenfoot.rulesets.bx.state import BX, Adventurer

_SOURCE = "bx.wounds"


class Location(StrEnum):
    ARM = "arm"
    LEG = "leg"
    TORSO = "torso"
    HEAD = "head"


class Severity(StrEnum):
    LIGHT = "light"
    MODERATE = "moderate"
    SEVERE = "severe"


def wounds_of(who: Adventurer) -> list[Effect]:
    return [effect for effect in who.effects if effect.source == _SOURCE]


def inflict(table: BX, who: Adventurer, location: Location, severity: Severity) -> None:
    """Give someone the wound that the table has for this place and severity, and say so."""
    wound = timing.begin(table, who, Effect(kind=f"{severity.capitalize()} {location} wound", source=_SOURCE))
    table.say("{who} is wounded: {wound}.", who=who, wound=wound.kind.lower())


def tend_by_magic(table: BX, who: Adventurer, spell_level: int) -> None:
    """A healing spell of this level has been cast on them."""
    for wound in wounds_of(who):
        wound.params["magic"] = max(wound.number("magic"), spell_level)
