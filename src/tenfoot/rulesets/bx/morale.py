"""Morale."""

from enum import StrEnum
from typing import Annotated

from tenfoot.common.fights.rounds import of_this_wave
from tenfoot.common.play.encounters import Met, must_have_met
from tenfoot.engine.actions import action
from tenfoot.engine.creatures import ACTIVE, DEAD, PARTY, Creature, Role, Standing
from tenfoot.engine.events import on
from tenfoot.engine.figures import Mod
from tenfoot.engine.parameters import Arg
from tenfoot.engine.rules import Whose, check
from tenfoot.errors import TenfootError
from tenfoot.rulesets.bx.fight import Fight, encounter_of
from tenfoot.rulesets.bx.state import BX, Adventurer, switch

MORALE = switch("bx.morale", "Foes test their morale unprompted, when it falls due.")
_NEVER_FIGHTS, _NEVER_BREAKS = 2, 12


class Nerve(StrEnum):
    BREAKS = "breaks"
    HOLDS = "holds"


@check("bx.morale", Whose.BASE)
def morale(table: BX, score: int, modifier: int = 0, *, by: Creature | None = None) -> Nerve:
    """Test at a side's first death and when half of it is down. If 2d6 is above the score, they flee or surrender.
    After two passes there are no more tests. A score of 2 never fights, and 12 never breaks.

    Ours: there is one roll for each kind of foe, and two causes at once make one test. Those who break flee, unless
    the referee has them surrender. Newcomers to a side with nobody left standing start afresh.
    """
    if not _NEVER_FIGHTS < score < _NEVER_BREAKS:
        return Nerve.HOLDS if score >= _NEVER_BREAKS else Nerve.BREAKS
    mods = (Mod(-modifier, "situation"),)
    roll = table.roll("2d6", "morale", by=by, label=f"morale, {score} or under", mods=mods, secret=True, under=True)
    return Nerve.HOLDS if roll.total <= score else Nerve.BREAKS


def causes(met: list[Adventurer]) -> dict[str, int]:
    """How many reasons to test each side has had so far: a death, and half of it down."""
    found: dict[str, int] = {}
    for who in met:
        if (who.standing is not ACTIVE or who.effects) and who.side not in found and who.side != PARTY and not who.able:
            found[who.side] = _causes_of(who.side, met)
    return found


def _causes_of(side: str, met: list[Adventurer]) -> int:
    strength, down, death = 0, 0, False
    for who in met:
        if who.side == side:
            strength += 1
            if who.standing is DEAD:
                down, death = down + 1, True
            elif not who.able:
                down += 1
    return death + (2 * down >= strength)


def due(table: BX, fight: Fight, met: list[Adventurer]) -> dict[str, int]:
    found = causes(of_this_wave(fight, met))
    if found == fight.shaken or not MORALE(table):
        return {}
    return {side: count for side, count in found.items() if count > fight.shaken.get(side, 0)}


def try_those_due(table: BX, fight: Fight, met: list[Adventurer]) -> None:
    for side, count in due(table, fight, met).items():
        fight.shaken[side] = count
        _test(table, [who for who in met if who.side == side and who.able], 0)


@on(Met)
def _start_afresh(table: BX, met: Met) -> None:
    if met.new_wave and (fight := encounter_of(table)):
        fight.shaken.pop(met.new_wave, None)


def _test(table: BX, tested: list[Adventurer], modifier: int) -> None:
    kinds: dict[str, list[Adventurer]] = {}
    for who in tested:
        kinds.setdefault(who.kind or who.id, []).append(who)
    for kin in kinds.values():
        if morale(table, kin[0].morale, modifier, by=kin[0]) is Nerve.HOLDS:
            table.say("Morale holds: {who}.", who=kin, secret=True)
            continue
        for who in kin:
            who.standing = Standing.FLED
        table.say("Morale breaks, and they flee: {who}.", who=kin)


@action("morale", example="goblins --modifier -1")
def try_morale(
    table: BX,
    who: Annotated[list[Adventurer] | None, Arg("All the foes, if left out.")] = None,
    modifier: Annotated[int, Arg("A plus steadies them.", least=-10, most=10)] = 0,
) -> None:
    """Test morale now. It stands for any test that was due."""
    encounter = must_have_met(table)
    tested = [each for each in who or table.enemies() if each.able and each.role is not Role.CHARACTER]
    if not tested:
        raise TenfootError("Nobody named has morale to test. Player characters never do, nor do the fallen.")
    if isinstance(encounter, Fight):
        found = causes(of_this_wave(encounter, table.others()))
        encounter.shaken |= {side: n for side, n in found.items() if any(each.side == side for each in tested)}
    _test(table, tested, modifier)
