"""What the passing days do: wages, meals, natural healing and bleeding."""

from tenfoot.kit import TimePassed, fills, on, rule, timing
from tenfoot.kit.characters import Rest, max_hp, recover
from tenfoot.kit.fight import Against, hurt, mend, saves
from tenfoot.kit.procedures import (
    POOR_NIGHT,
    SICK,
    Night,
    Sleep,
    Slept,
    is_night,
    own_mods,
    sleep,
)
from tenfoot.kit.rules import Whose, clock, step
from tenfoot.kit.world import at_leisure, food
from tenfoot.rulesets.bx.character.downtime import dawns
from tenfoot.rulesets.bx.character.wounds import IN_BED, MAGIC, SLOW_HEALING, light_wounds, wound_of, wounds_of
from tenfoot.rulesets.bx.explore.rations import COUNTED, eat
from tenfoot.rulesets.bx.magic.preparing import wake_rested
from tenfoot.rulesets.bx.state import BX, NIGHTS_SLEEP, Adventurer
from tenfoot.rulesets.bx.town.hirelings import pay_wages

_LAST_BUSY = "last busy"
_NO_HEALING = (POOR_NIGHT, SICK, food.HUNGRY)
_MOST_DAYS_ROLLED = 400


@on(TimePassed)
def _days_go_by(table: BX, passed: TimePassed) -> None:
    """Wages and food come first, since the hungry do not heal."""
    if days := dawns(passed):
        pay_wages(table, days)
        if COUNTED(table):
            eat(table, days)
    tallies, days = table.group.tallies, min(days, _MOST_DAYS_ROLLED)
    if table.encounter or not at_leisure(table):
        tallies[_LAST_BUSY] = passed.end
    else:
        since = min(tallies.get(_LAST_BUSY, clock.OPENING), passed.start)
        rested = (passed.end - since) // clock.DAY - (passed.start - since) // clock.DAY
        for who in table.members() * min(rested, _MOST_DAYS_ROLLED):
            if who.alive:
                recover(table, who, Rest.DAY)
        for who in table.people() if days and not is_night(table) else ():
            _idle_nights(table, who, days)
    for who in table.party() if days else ():
        _bleed(table, who, days)


@fills(recover)
def _recover(table: BX, who: Adventurer, length: Rest) -> None:
    if length == Rest.DAY:
        heal_naturally(table, who)
    elif length == Rest.NIGHT:
        timing.end_on(table, who, NIGHTS_SLEEP)
        wake_rested(table, who)


@rule("bx.healing", Whose.BASE)
def heal_naturally(table: BX, who: Adventurer) -> None:
    """An unbroken day of full rest restores 1d3 HP.

    Ours: every 24 hours in town or camp with no encounter is such a day.

    With `sleep`: Ours: nights that pass with no sleep roll are ordinary ones, except that the lightly wounded roll to
    recover.
    """
    if who.hp < max_hp(table, who) and not any(who.effect(kind) for kind in _NO_HEALING):
        mend(table, who, table.roll("1d3", "recovery", by=who, label="rest").total, "rest")


def _idle_nights(table: BX, who: Adventurer, nights: int) -> None:
    night = Night(indoors=table.group.scene == "town", fire=True)
    mods = [*own_mods(table, who), *night.mods()]
    with table.quietly():
        rolls = (sleep(table, by=who, mods=mods) for _ in range(nights if light_wounds(table, who) else 0))
        well = any(slept in (Sleep.GOOD, Sleep.FRESH) for slept in rolls)
    for _ in range(nights):
        table.announce(Slept(who, Sleep.GOOD if well else Sleep.ORDINARY))


@step(of="bx.wounds")
def _bleed(table: BX, who: Adventurer, days: int) -> None:
    for effect in wounds_of(who):
        tended = MAGIC in effect.params or (IN_BED in effect.params and at_leisure(table))
        dice = "" if tended else wound_of(table, effect).worsens
        for _ in range(days if dice and SLOW_HEALING(table) else 0):
            if who.alive and not saves(table, who, Against.DEATH):
                table.say("{who}’s {wound} worsens.", who=who, wound=effect.kind.lower())
                hurt(table, who, table.roll(dice, "wound", label="bleeding").total)
