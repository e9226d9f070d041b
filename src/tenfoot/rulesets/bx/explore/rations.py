"""Eating, and going without."""

from tenfoot.kit import Effect, Option, fills, rule, timing
from tenfoot.kit.characters import use_item
from tenfoot.kit.fight import hurt
from tenfoot.kit.rules import Whose
from tenfoot.kit.world import food, take_ration
from tenfoot.rulesets.bx.character.gear import Quality, carried, gear_of
from tenfoot.rulesets.bx.state import BX, Adventurer

COUNTED = Option("rations", True, "bx.rations", "Rations are eaten as the days pass.")
STARVES_AFTER = Option("days_to_starve", 3, "bx.rations", "The hungry day from which 1 HP a day is lost.", least=1)
_WORST_PENALTY = 4
_LONGEST_FAST = 1000


@fills(food.rations)
def rations(table: BX) -> int:
    return sum(item.count for who in table.party() for item in carried(table, who, Quality.FOOD))


def days_of_food(table: BX) -> int:
    return rations(table) // max(len(table.people()), 1)


@rule("bx.rations", Whose.BASE)
def eat(table: BX, days: int) -> None:
    """Everyone needs a day's food each day. The game leaves the figures of starvation to the referee.

    Ours: outside town a ration is eaten at each dawn: one's own, the perishable first, or else a companion's. Animals
    graze. Each day without is −1 to attack, down to −4, with no natural healing, and from the third costs 1 HP. One
    meal ends it.
    """
    in_town, before = table.group.scene == "town", rations(table)
    for _ in range(1 if in_town else min(days, _LONGEST_FAST)):
        for who in sorted(table.people(), key=lambda who: not carried(table, who, Quality.FOOD)):
            if in_town or take_ration(table, who):
                timing.end_kind(table, who, food.HUNGRY)
            else:
                _go_hungry(table, who)
    if eaten := before - rations(table):
        table.say("Rations: {eaten} eaten, {left} left.", eaten=eaten, left=rations(table))


@fills(food.eat)
def _not_at_nightfall(table: BX) -> None:
    """Rations are eaten at dawn, wherever the group is."""


@fills(take_ration)
def _find_a_meal(table: BX, who: Adventurer) -> bool:
    for bearer in (who, *table.party()):
        if food := carried(table, bearer, Quality.FOOD):
            use_item(table, bearer, min(food, key=lambda item: gear_of(table, item).cost or 0).name)
            return True
    return False


def _go_hungry(table: BX, who: Adventurer) -> None:
    hunger = who.effect(food.HUNGRY) or timing.begin(
        table, who, Effect(kind=food.HUNGRY, source="bx.rations", note="no natural healing")
    )
    hunger.params["days"] = days = hunger.number("days") + 1
    hunger.modifiers = {"attack": -min(days, _WORST_PENALTY)}
    table.say("{who} goes hungry: day {days}.", who=who, days=days)
    if days >= STARVES_AFTER(table):
        hurt(table, who, 1)
