"""What a fight stores: plans, initiative, and who is engaged with whom."""

from enum import StrEnum
from operator import countOf

from tenfoot.kit import Effect, Encounter, fills
from tenfoot.kit.fight import acts_at_this_moment, come_to_blows, is_engaged, is_within_reach
from tenfoot.kit.rules import ACTIVE, ATTACK, Intent
from tenfoot.rulesets.bx.state import BX, Adventurer, switch

PHASED = switch("bx.round", "The author's three phases. Off: each side does everything in turn.")
TARGET_20 = switch("bx.attack", "Attacks use Target 20, and not the base game's matrix.")
REACH = 5
"""Feet. Any nearer is melee."""


class Deed(StrEnum):
    ATTACK = "attack"
    CHARGE = "charge"
    BRACE = "brace"
    CAST = "cast"
    USE = "use an item"
    TURN = "turn undead"
    WITHDRAW = "withdraw"
    FLEE = "flee"
    RELOAD = "reload"
    OTHER = "other"


BRACE = Deed.BRACE
STRIKES = (Deed.ATTACK, Deed.CHARGE, Deed.BRACE)


class Phase(StrEnum):
    MISSILES = "movement and missiles"
    SPELLS = "spells"
    MELEE = "melee"
    SLOW = "slow actions"


class Plan(Intent, frozen=True, omit_defaults=True):
    """An intent with nothing left blank, and its place in the round."""

    deed: str = ATTACK
    phase: Phase = Phase.MELEE
    both_hands: bool = False


class Fight(Encounter, kw_only=True):
    ranks: dict[str, int] = {}
    """Each side's place in this round's initiative, from 0. Empty while people are still declaring."""
    plans: dict[str, Plan] = {}
    """Fixed with initiative, for those who have yet to act."""
    phase: Phase | None = None
    ruined: list[str] = []
    charging: list[str] = []
    unshielded: list[str] = []
    """Those with both hands on a weapon this round."""
    engaged: dict[str, str] = {}
    """Whom each last struck at in melee."""
    distance: int = 0
    """Feet between the sides when they met; 0 if nobody measured."""
    advanced: dict[str, int] = {}
    """How many of those feet each has covered."""
    chased: int = 0
    """Rounds spent running."""
    dark: bool | None = None
    """The referee's word on the light, if any."""


class Mark(StrEnum):
    """A parameter of an effect that the rules of fighting look for."""

    BLIND = "blind"
    INVISIBLE = "invisible"
    LIGHT = "light"
    """How many hands it takes."""
    CHARMED = "charmed"
    DARK = "dark"
    """2 if infravision fails in it too."""
    INFRAVISION = "infravision"
    TRUE_SIGHT = "sees-invisible"


_BY_NAME = frozenset((Mark.BLIND, Mark.CHARMED, Mark.INVISIBLE))
"""A condition that the referee simply calls “Blind” works as one."""


def marked(who: Adventurer, mark: Mark) -> Effect | None:
    for effect in who.effects:
        if mark in effect.params or (mark in _BY_NAME and effect.kind.lower() == mark):
            return effect
    return None


def is_hostile(who: Adventurer) -> bool:
    """Up, and not charmed. Nobody goes for anyone else unless they are told to."""
    return who.able and not marked(who, Mark.CHARMED) if who.effects else who.standing is ACTIVE


def encounter_of(table: BX) -> Fight | None:
    return table.state.find(Fight, table.game.focus)


def the_fight(table: BX) -> Fight:
    return come_to_blows(table, Fight)


def gap(fight: Fight, who: Adventurer, other: Adventurer) -> int:
    """The feet between two on different sides."""
    advanced = fight.advanced
    return max(fight.distance - advanced.get(who.id, 0) - advanced.get(other.id, 0), 0)


def _opposes(foe: Adventurer, who: Adventurer) -> bool:
    return foe.side != who.side and is_hostile(foe) and is_within_reach(who, foe)


def opponents(table: BX, fight: Fight, who: Adventurer) -> list[Adventurer]:
    """Those with whom someone is in melee, their own target first."""
    me, engaged = who.id, fight.engaged
    own, found = engaged.get(me), []
    if own and (foe := table.creature(own)) and _opposes(foe, who):
        found.append(foe)
    for id, target in engaged.items():
        if target == me and id != own and (foe := table.creature(id)) and _opposes(foe, who):
            found.append(foe)
    return found


def adversary(table: BX, fight: Fight, who: Adventurer) -> Adventurer | None:
    """The first of those, if there are any."""
    engaged = fight.engaged
    if who.id in engaged and (own := table.creature(engaged[who.id])) and _opposes(own, who):
        return own
    near = opponents(table, fight, who) if who.id in engaged.values() else None
    return near[0] if near else None


def disengage(fight: Fight, who: Adventurer) -> None:
    fight.engaged = {attacker: target for attacker, target in fight.engaged.items() if who.id not in (attacker, target)}


def is_tied(fight: Fight, side: str) -> bool:
    return countOf(fight.ranks.values(), fight.ranks.get(side, -1)) > 1


@fills(acts_at_this_moment)
def _on_a_tie(table: BX, fight: Fight, who: Adventurer) -> bool:
    plan = fight.plans.get(who.id)
    return plan is not None and plan.phase is fight.phase and is_tied(fight, who.side)


@fills(is_engaged)
def _is_engaged(table: BX, who: Adventurer) -> bool:
    fight = table.fight(Fight)
    return fight is not None and adversary(table, fight, who) is not None
