"""One attack roll, and all that follows from it."""

from enum import StrEnum

from msgspec import Struct

from tenfoot.common.fighting import Struck
from tenfoot.dice import parse
from tenfoot.engine import timing
from tenfoot.engine.creatures import Creature, Item, Role
from tenfoot.engine.effects import Effect
from tenfoot.engine.events import EffectEnded, on
from tenfoot.engine.figures import Mod, total_of
from tenfoot.engine.options import Option
from tenfoot.engine.rules import Whose, check, part_of, rule
from tenfoot.rulesets.bx.arms import MAGIC, Blow, outfit
from tenfoot.rulesets.bx.classes import class_of, level_bonus, level_of
from tenfoot.rulesets.bx.damage import hurt
from tenfoot.rulesets.bx.fight import PHASED, Fight, Mark, marked, tagged
from tenfoot.rulesets.bx.gear import Quality, shield_of
from tenfoot.rulesets.bx.interruption import interrupt
from tenfoot.rulesets.bx.save import TARGET, warded
from tenfoot.rulesets.bx.sight import is_dark, is_unseen, sight_mods
from tenfoot.rulesets.bx.specials import afflict, is_bane, is_proof, note_burn
from tenfoot.rulesets.bx.splinter import splinters
from tenfoot.rulesets.bx.state import BX, Adventurer, switch

TARGET_20 = switch("bx.attack", "Attacks use Target 20, and not the base game's matrix.")
CRITICALS = switch("bx.critical", "A natural 20 deals maximum damage.")
HIGH_TOTALS = Option("critical_at_30", False, "bx.critical", "A total of 30 or more is also critical.")
WITH_AC = Option("critical_counts_ac", True, "bx.critical", "That total includes the target's AC.")
CHARGE = switch("bx.charge", "Anyone may charge, for +2 to hit and an AC 2 worse.")
_HIGH_TOTAL = 30
_LARGE = 4
"""Hit dice from which a monster that is not a person counts as bigger than a human."""
_SPLASHED = "Splashed"
_BREACHED = "breached"


class Hit(StrEnum):
    MISS = "miss"
    HIT = "hit"
    CRITICAL = "critical"


MISS, HIT, CRITICAL = Hit


class Opening(Struct, frozen=True):
    """The circumstances of an attack."""

    mods: tuple[Mod, ...] = ()
    times: int = 1
    """What the damage is multiplied by."""
    missile: bool = False
    behind: bool = False


PLAIN = Opening()


@check("bx.attack")
def attack(
    table: BX, bonus: int, ac: int, *, by: Creature | None = None, mods: tuple[Mod, ...] = (), label: str = "attack"
) -> Hit:
    """Target 20 with descending AC: roll d20 + modifiers + the target's AC, and 20 or more hits. A natural 20 hits and
    a natural 1 misses. Add STR for melee and unarmed attacks, and DEX for missile and finesse ones. Fighters, dwarves,
    elves and halflings add their level, clerics and thieves two thirds of it, and the rest half. Add magic and the
    situation. Players need not know the AC: they give their total and the referee's side adds it unseen.

    Ruling: fractions of a level round down, and monsters add their HD.
    """
    if not TARGET_20(table):
        return matrix(table, TARGET - max(bonus, 1), ac, by=by, mods=mods, label=label)
    added = (Mod(bonus, "" if by is None else "HD" if by.kind else "level"), *mods, Mod(ac, "AC", secret=True))
    roll = table.roll("1d20", "attack", by=by, label=label, mods=added)
    if roll.natural == 1 or (roll.total < TARGET and roll.natural != TARGET):
        return MISS
    return CRITICAL if is_critical(table, roll.natural, roll.total, ac) else HIT


@check("bx.matrix", Whose.BASE)
def matrix(
    table: BX, thac0: int, ac: int, *, by: Creature | None = None, mods: tuple[Mod, ...] = (), label: str = "attack"
) -> Hit:
    """Roll d20 + modifiers, needing THAC0 less the target's AC, held between 2 and 20. A natural 20 hits and a natural
    1 misses. A hit deals at least 1 damage. The helpless are hit automatically in melee, the blind cannot attack, and
    a shield does not count from behind.
    """
    roll = table.roll("1d20", "attack", by=by, label=label, mods=mods)
    if roll.natural == 1 or (roll.total < min(max(thac0 - ac, 2), TARGET) and roll.natural != TARGET):
        return MISS
    return CRITICAL if is_critical(table, roll.natural, roll.total, ac) else HIT


@rule("bx.critical")
def is_critical(table: BX, natural: int, total: int, ac: int) -> bool:
    """A natural 20 deals maximum damage. This is for player characters only, and for trained NPC fighters at the
    referee's word; a monster's 20 may trigger a special ability instead. Optionally a total of 30 or more is also
    critical, with Target 20 attacks only.

    Ruling: that total includes the AC.
    """
    if natural != TARGET and not (HIGH_TOTALS(table) and TARGET_20(table)):
        return False
    return CRITICALS(table) and (natural == TARGET or total - (0 if WITH_AC(table) else ac) >= _HIGH_TOTAL)


def thac0(table: BX, who: Adventurer) -> int:
    return who.nature.thac0 if who.nature else level_of(table, who).thac0


def attack_bonus(table: BX, who: Adventurer) -> int:
    return who.level if who.nature else level_bonus(table, who)


def roll_to_hit(
    table: BX, who: Adventurer, target: Adventurer, blow: Blow, opening: Opening = PLAIN, fight: Fight | None = None
) -> Hit:
    mods = blow.to_hit + opening.mods
    if who.effects or target.effects or is_dark(table, fight) or is_unseen(target):
        mods += sight_mods(table, who, target, fight)
    if blow.banes:
        mods += _bane(blow, target)
    if opening.missile and who.effects:
        mods += tuple(who.mods("missile"))
    if target.effects:
        if not opening.missile and any(effect.disabling for effect in target.effects):
            return HIT
        if ward := warded(target, who):
            mods += (Mod(-1, ward, secret=target.role is Role.NPC),)
    if fight and target.id in fight.fleeing:
        mods += (Mod(2, "fleeing foe"),)
    ac, label = _ac_against(table, who, target, opening, fight), f"{blow.name} at {target.name}"
    if target.hidden:
        label = blow.name
    if TARGET_20(table):
        return attack(table, attack_bonus(table, who), ac, by=who, mods=mods, label=label)
    return matrix(table, thac0(table, who), ac, by=who, mods=mods, label=label)


def _shield_counts(target: Adventurer, opening: Opening, fight: Fight | None) -> bool:
    return not opening.behind and not (fight and (target.id in fight.fleeing or target.id in fight.unshielded))


def _ac_against(table: BX, who: Adventurer, target: Adventurer, opening: Opening, fight: Fight | None) -> int:
    ac = outfit(table, target).ac[_shield_counts(target, opening, fight)]
    if target.effects:
        ac -= total_of(target.mods("armour"))
        if spell := marked(target, Mark.ARMOUR):
            ac = min(ac, spell.number(Mark.ARMOUR) - 2 * opening.missile)
    if who.level >= _LARGE and target.class_ and not tagged(who, "person"):
        ac -= class_of(table, target).ac_against_large
    return ac + 2 if fight and target.id in fight.charging and CHARGE(table) else ac


def _bane(blow: Blow, target: Adventurer) -> tuple[Mod, ...]:
    more = max((more for kinds, more in blow.banes if is_bane(target, kinds)), default=0)
    return (Mod(more, "bane", secret=True),)


@part_of("bx.attack")
def strike(
    table: BX, who: Adventurer, target: Adventurer, blow: Blow, opening: Opening = PLAIN, fight: Fight | None = None
) -> Hit:
    if blow.aimed and not opening.missile and (who.effects or target.effects) and _held_off(table, who, target):
        return MISS
    if target.effects and _fooled(table, who, target):
        return MISS
    hit = roll_to_hit(table, who, target, blow, opening, fight) if blow.aimed else HIT
    if hit is MISS:
        table.say("{who} misses {target}.", who=who, target=target)
        return hit
    if hit is CRITICAL and who.role is not Role.CHARACTER and not who.trained:
        hit = HIT
        if who.nature and who.nature.abilities:
            table.say("{who}’s 20 may trigger one of: {it}.", who=who, it=list(who.nature.abilities), secret=True)
    told = "{who} lands a critical hit on {target}." if hit is CRITICAL else "{who} hits {target}."
    table.say(told if blow.aimed else "{who} turns its {blow} on {target}.", who=who, target=target, blow=blow.name)
    if target.class_ and not PHASED(table):
        interrupt(table, target)
    borne = blow.aimed and target.items and target.able and _shield_counts(target, opening, fight)
    shield = shield_of(table, target) if borne and outfit(table, target).shielded else None
    through = _wound(table, who, target, blow, opening, shield, critical=hit is CRITICAL)
    if through and (blow.rider or not blow.dice):
        afflict(table, who, target, blow.rider or blow.name)
    table.announce(Struck(who, target))
    return hit


def _held_off(table: BX, who: Adventurer, target: Adventurer) -> bool:
    """A ward keeps enchanted creatures out of melee, until its bearer strikes at one."""
    if (own := marked(who, Mark.WARD)) and tagged(target, "enchanted"):
        own.params[_BREACHED] = 1
    ward = marked(target, Mark.WARD)
    barred = ward is not None and _BREACHED not in ward.params and tagged(who, "enchanted")
    if barred:
        table.say("{who} cannot touch {target}.", who=who, target=target)
    return barred


def _fooled(table: BX, who: Adventurer, target: Adventurer) -> bool:
    decoys = marked(target, Mark.DECOYS)
    if decoys:
        table.say("{who} strikes an image of {target}, and it is gone.", who=who, target=target)
        decoys.params[Mark.DECOYS] = left = decoys.number(Mark.DECOYS) - 1
        if left <= 0:
            timing.end(table, target, decoys)
    return decoys is not None


def _wound(
    table: BX, who: Adventurer, target: Adventurer, blow: Blow, opening: Opening, shield: Item | None, *, critical: bool
) -> bool:
    """Deal a hit's damage, and say whether the blow got through."""
    means, dice = blow.qualities, blow.dice
    if who.effects and dice and marked(who, Mark.STRIKING):
        means, dice = means | {MAGIC}, f"{dice}+1d6"
    if _is_harmless(table, target, blow, means, opening):
        return False
    if not dice:
        return True
    if shield and splinters(table, target, shield, means, None):
        return False
    mods = blow.to_damage + _bane(blow, target) if blow.banes else blow.to_damage
    if critical:
        rolled = (parse(dice).bounds[1] or 1) + total_of(mods) + total_of(who.mods("damage"))
    else:
        rolled = table.roll(dice, "damage", by=who, mods=mods).total
    damage = max(rolled, 1) * opening.times
    if shield and splinters(table, target, shield, means, damage):
        return False
    if Quality.FIRE in means:
        note_burn(table, target, damage)
    hurt(table, target, damage)
    if Quality.SPLASH in means and target.alive:
        lingers = Effect(kind=_SPLASHED, note=f"{blow.dice} more damage next round", params={"dice": blow.dice})
        timing.begin(table, target, lingers, timing.rounds(table, 2))
    return True


def _is_harmless(table: BX, target: Adventurer, blow: Blow, means: frozenset[str], opening: Opening) -> bool:
    if Quality.HOLY in means:
        harmless = not tagged(target, "undead")
    elif opening.missile and MAGIC not in means and marked(target, Mark.MISSILE_PROOF):
        harmless = "boulder" not in blow.name
    else:
        return target.nature is not None and is_proof(table, target, means)
    if harmless:
        table.say("It does {who} no harm.", who=target)
    return harmless


@on(EffectEnded)
def _splash_again(table: BX, event: EffectEnded) -> None:
    who, dice = event.bearer, event.effect.params.get("dice")
    if event.expired and event.effect.kind == _SPLASHED and dice and isinstance(who, Adventurer) and who.alive:
        hurt(table, who, table.roll(str(dice), "damage").total)
