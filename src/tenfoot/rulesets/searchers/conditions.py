"""What being hurt does to someone's rolls."""

from tenfoot.kit import Mod, Option, TimePassed, fills, on, rule, timing
from tenfoot.kit.characters import attack_bonus, level, roll_mods
from tenfoot.kit.fight import encounter_ends
from tenfoot.kit.lab import delve_slots
from tenfoot.kit.rules import total_of
from tenfoot.rulesets.searchers.state import Searcher, Searchers

_RULE = "searchers.conditions"
BRUISE = Option("bruise_penalty", 1, _RULE, "Taken off next round’s rolls for each bruise.", least=0)
WOUND = Option("wound_penalty", 2, _RULE, "Taken off rolls for the first wound.", least=0)
SECOND_WOUND = Option("second_wound_penalty", 3, _RULE, "Taken off as well for the second wound.", least=0)
DISABLED = Option("disabled_penalty", 5, _RULE, "Taken off as well while Disabled.", least=0)


@rule(_RULE)
def penalties(table: Searchers, who: Searcher) -> tuple[Mod, ...]:
    """Bruised: −1 each, adding up, for the next round only. Wounded: −2 until healed. Wounded twice: −3 more, −5 in
    all. Disabled: −5 on top of the rest, and a roll of 15 or more with Level to stay conscious. Dying: dead unless
    tended straight after the fight.

    Ruling: the roll to stay conscious is made once, on a d20, and without the penalties. Penalties apply to defence
    too. An NPC's penalties lower its Level for the players' targets.

    Ours: a week of rest heals one step: Disabled first, then each wound. The Dying cannot act, and once tended they
    are Disabled. The unconscious come round after ten minutes. The referee rolls for an NPC to stay conscious.
    """
    found = []
    if who.bruises:
        found.append(Mod(-who.bruises * BRUISE(table), "Bruised"))
    if who.wounds == 1:
        found.append(Mod(-WOUND(table), "Wounded"))
    elif who.wounds:
        found.append(Mod(-WOUND(table) - SECOND_WOUND(table), "Wounded twice"))
    if who.disabled:
        found.append(Mod(-DISABLED(table), "Disabled"))
    return tuple(found)


@fills(attack_bonus)
def _attack_bonus(table: Searchers, who: Searcher) -> tuple[Mod, ...]:
    return Mod(level(table, who), "Level"), *penalties(table, who)


def level_against(table: Searchers, who: Searcher, kind: str) -> int:
    """The Level that a player's target is reckoned from, where `who` would have made this kind of roll."""
    own = attack_bonus(table, who) if kind == "attack" else _attack_bonus(table, who)
    return total_of((*own, *roll_mods(who, kind)))


@on(TimePassed)
def _bruises_fade(table: Searchers, passed: TimePassed) -> None:
    length = timing.rounds(table, 1)
    if rounds := passed.end // length - passed.start // length:
        for who in table.everyone():
            who.bruises = who.fresh_bruises if rounds == 1 else 0
            who.fresh_bruises = 0


@on(encounter_ends)
def _bruises_end(table: Searchers) -> None:
    for who in table.everyone():
        who.bruises = who.fresh_bruises = 0


@fills(delve_slots.health)
def _by_wounds(table: Searchers, who: Searcher) -> float:
    return 0 if who.disabled else 1 - who.wounds / 3
