"""Death and dismemberment, and what else comes of damage and healing."""

from typing import Annotated

from tenfoot.kit import Arg, Effect, EffectEnded, Mod, Option, check, fills, on, original, rule, timing
from tenfoot.kit.fight import (
    Against,
    at_zero_hp,
    die,
    fall,
    hurt,
    mend,
    note_fall,
    past_temporary_hp,
    saves,
    tell_of_harm,
)
from tenfoot.kit.rules import CHARACTER, NPC
from tenfoot.rulesets.bx.character.wounds import Location, Severity, inflict, wounds_of
from tenfoot.rulesets.bx.fight.interruption import interrupt
from tenfoot.rulesets.bx.state import BX, Adventurer, switch

UNCONSCIOUS = "Unconscious"
ASLEEP = "Asleep"
DEATH_SAVE = switch("bx.death", "A seasoned player character saves against death at 0 HP.")
SEASONED = Option("death_save_level", 3, "bx.death", "The level from which they save.", least=1)
DISMEMBERMENT = switch("bx.dismemberment", "Surviving 0 HP leaves a wound.")
_LOCATIONS = (Location.ARM, Location.LEG, Location.TORSO, Location.TORSO, Location.HEAD, Location.HEAD)
_MODERATE, _SEVERE = 11, 15


@fills(hurt)
def _hurt(table: BX, who: Adventurer, amount: int) -> None:
    """Any damage ruins a declared spell, and wakes a sleeper."""
    if amount > 0 and who.alive and (who.class_ or who.prepared):
        interrupt(table, who)
    original(hurt)(table, who, amount)
    if amount > 0 and who.effects and who.hp:
        timing.end_kind(table, who, ASLEEP)


@fills(past_temporary_hp)
def _past_temporary_hp(table: BX, who: Adventurer, amount: int) -> int:
    soaked = min(who.temp_hp, amount)
    if soaked:
        who.temp_hp -= soaked
        table.say("{who}’s temporary HP take {soaked}.", who=who, soaked=soaked)
    return amount - soaked


@fills(tell_of_harm)
def _tell_of_damage(table: BX, who: Adventurer, amount: int) -> None:
    """Armour takes nothing off, so the damage gives nothing away."""
    if amount and who.role is NPC:
        table.say("{who} takes {amount} damage.", aside="{hp} HP left.", who=who, amount=amount, hp=who.hp)
    else:
        original(tell_of_harm)(table, who, amount)


@fills(at_zero_hp)
@rule("bx.death")
def death(table: BX, who: Adventurer, overflow: int) -> None:
    """0 HP kills. A player character of level 3 or more instead saves against death: failure kills, and success rolls
    for dismemberment. NPCs and hirelings never do. The survivor lies at 0 HP for 1d4 turns, then wakes with 1.

    Ruling: more damage while they lie there calls for another save, and healing wakes them early.
    """
    seasoned = who.role is CHARACTER and DEATH_SAVE(table) and who.level >= SEASONED(table)
    if not (seasoned and saves(table, who, Against.DEATH) and who.alive):
        die(table, who)
        return
    note_fall(table, who)
    table.say("{who} falls, but clings to life.", who=who)
    if DISMEMBERMENT(table):
        severity = dismemberment(table, overflow, len(wounds_of(who)), whose=who.name)
        inflict(table, who, _LOCATIONS[table.roll("1d6", "wound", label="where the wound is").total - 1], severity)
    fall(table, who, Effect(kind=UNCONSCIOUS), timing.duration(table, "1d4 turns"))


@check("bx.dismemberment")
def dismemberment(
    table: BX, overflow: Annotated[int, Arg(least=0)] = 0, wounds: Annotated[int, Arg(least=0)] = 0, *, whose: str = ""
) -> Severity:
    """Severity is 1d12 + overflow + wounds already carried: with 3 HP and hit for 8, the overflow is 5. Location is
    1d6. 10 or less is light, and 15 or more usually ends a career.

    Ruling: 11-14 is moderate, and 15 or more severe.

    Ours: the table of wounds. The locations are 1 arm, 2 leg, 3-4 torso and 5-6 head.
    """
    mods = (Mod(overflow, "overflow"), Mod(wounds, "wounds"))
    total = table.roll("1d12", "wound", label=f"how bad {whose}’s wound is" if whose else "severity", mods=mods).total
    return Severity.SEVERE if total >= _SEVERE else Severity.MODERATE if total >= _MODERATE else Severity.LIGHT


@on(mend)
def _come_round(table: BX, who: Adventurer, amount: int) -> None:
    if who.hp:
        timing.end_kind(table, who, UNCONSCIOUS)


@on(EffectEnded)
def _wake(table: BX, event: EffectEnded) -> None:
    who = event.bearer
    if event.effect.kind == UNCONSCIOUS and isinstance(who, Adventurer) and who.alive:
        who.hp = max(who.hp, 1)
