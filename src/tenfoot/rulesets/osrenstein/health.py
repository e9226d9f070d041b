"""Damage, death and healing."""

from tenfoot.kit import Effect, Standing, TenfootError, action, fills, original, rule, timing
from tenfoot.kit.characters import max_hp
from tenfoot.kit.fight import Against, at_zero_hp, die, fall, hurt, mend, saves
from tenfoot.kit.rules import step
from tenfoot.rulesets.osrenstein.figures import CURSED
from tenfoot.rulesets.osrenstein.state import CONCENTRATION, DEATH_RITE, UNCONSCIOUS, Hero, Osr

MAGIC = "magic"
AT_PEACE = "Cannot become undead"


@fills(hurt)
@rule("osrenstein.death")
def take_blow(table: Osr, who: Hero, amount: int) -> None:
    """At 0 HP a character is unconscious, and makes a Constitution save or dies. A single blow of more than half of
    maximum HP calls for the same save. An NPC at 0 HP is dead or dying, as the referee likes.

    Ruling: there is one save when both apply. A survivor at 0 HP stays unconscious until healed, and saves again if
    hurt again.
    """
    most = max_hp(table, who)
    who.hp = before = min(who.hp, most)
    original(hurt)(table, who, amount)
    if who.is_pc and who.hp and who.alive and 2 * (before - who.hp) > most:
        _cling_to_life(table, who)


@fills(at_zero_hp)
@step(of="osrenstein.death")
def _at_zero(table: Osr, who: Hero) -> None:
    if not who.is_pc:
        die(table, who)
    elif _cling_to_life(table, who) and who.alive:
        _pass_out(table, who)


def _cling_to_life(table: Osr, who: Hero) -> bool:
    if not (saved := saves(table, who, Against.DEATH)):
        die(table, who)
    return saved


def _pass_out(table: Osr, who: Hero) -> None:
    timing.end_on(table, who, CONCENTRATION)
    table.say("{who} is unconscious, but alive.", who=who)
    if not who.effect(UNCONSCIOUS):
        fall(table, who, Effect(kind=UNCONSCIOUS, source="osrenstein.death"))


@fills(die)
def _die(table: Osr, who: Hero) -> None:
    if who.effect(DEATH_RITE):
        lay_at_peace(table, who)
    original(die)(table, who)
    who.clocks.died = table.now
    for effect in [e for e in who.effects if e.until is not None or e.ends or e.kind == UNCONSCIOUS]:
        timing.end(table, who, effect)


def lay_at_peace(table: Osr, who: Hero) -> None:
    if not who.effect(AT_PEACE):
        timing.begin(table, who, Effect(kind=AT_PEACE, source="osrenstein.healing"))


@action("dying", "Dying, not dead", example='"Goblin 2"')
@step(of="osrenstein.death")
def only_dying(table: Osr, who: Hero) -> None:
    """Rule that a fallen NPC is dying rather than dead, and so can be healed or questioned."""
    if who.alive or who.is_pc:
        raise TenfootError(f"{who.name} is not a fallen NPC. Choose one who is.")
    who.standing, who.hp = Standing.ACTIVE, 0
    _pass_out(table, who)


def regain(table: Osr, who: Hero, amount: int, cause: str = MAGIC) -> None:
    """Healing, for one who has any use for it."""
    if who.alive and amount > 0 and (who.hp < max_hp(table, who) or who.effect(UNCONSCIOUS)):
        mend(table, who, amount, cause)


@fills(mend)
def _mend(table: Osr, who: Hero, amount: int, cause: str = "") -> None:
    if who.effect(CURSED) and cause != MAGIC:
        if cause:
            return
        if not table.decide(f"{who.name} is cursed. Is this healing by magic?", default=True, kind="healing"):
            table.say("The curse keeps {who} from healing.", who=who)
            return
    original(mend)(table, who, amount, cause)
    if who.hp:
        timing.end_kind(table, who, UNCONSCIOUS)
