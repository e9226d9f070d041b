"""Fate points."""

from typing import Literal

from tenfoot.common.play.players import SessionStarted
from tenfoot.engine.actions import action
from tenfoot.engine.creatures import Creature, Role
from tenfoot.engine.events import on
from tenfoot.engine.options import Option
from tenfoot.engine.rules import rule
from tenfoot.errors import TenfootError
from tenfoot.rulesets.osrplus.alterations import alter_own, alter_resistance
from tenfoot.rulesets.osrplus.die import explode
from tenfoot.rulesets.osrplus.state import Die, Hero, Plus, Stage
from tenfoot.rulesets.osrplus.steps import check_at
from tenfoot.rulesets.osrplus.wounds import DEATHS_DOOR, defy_death

FATE = Option("fate_points", 3, "osrplus.character", "The fate points that a character starts with.", least=0)
RENEWS = Option("fate_renews", True, "osrplus.fate", "Spent fate points come back when a session starts.")


@action("fate", "Spend a fate point", example="Ada explode", player=True)
@rule("osrplus.fate")
def spend_fate(table: Plus, who: Hero, to: Literal["explode", "story", "defy"], turn: str = "") -> None:
    """A fate point buys a turn in the story, makes a die explode, or defies death. It cannot undo a critical failure.

    Ours: spent points come back when a session starts.
    """
    if not who.fate:
        raise TenfootError(f"{who.name} has no fate points left. To award one, edit their sheet.")
    if to == "defy":
        if not who.effect(DEATHS_DOOR):
            raise TenfootError(f"{who.name} is not at death’s door. Keep the point until they are.")
        defy_death(table, who)
        return
    who.fate -= 1
    if to == "story":
        table.say("{who} spends a fate point on a turn in the story. {turn}", who=who, turn=turn)
        return

    def exploded(die: Die, specialised: bool) -> Die:
        table.say("{who} spends a fate point to explode the die.", who=who)
        return explode(table, die, who, specialised=specialised)

    if who.resisting:
        alter_resistance(table, who, exploded)
    else:
        alter_own(table, who, check_at(who, Stage.ROLLED), exploded)


@on(SessionStarted)
def _renew(table: Plus, _: SessionStarted) -> None:
    for who in table.creatures(table.state.ids(Creature)):
        if RENEWS(table) and who.role is Role.CHARACTER and who.alive:
            who.fate = max(who.fate, FATE(table))
