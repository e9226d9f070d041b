"""What a hit does: its damage, and what may stop it or come with it."""

from tenfoot.kit import Effect, EffectEnded, fills, on, timing
from tenfoot.kit.fight import CRITICAL, Blow, damage_dice, hurt, land, most_damage, roll_damage
from tenfoot.kit.rules import step
from tenfoot.kit.world import note_burn
from tenfoot.rulesets.bx.character.gear import Quality
from tenfoot.rulesets.bx.fight.attack import shield_counts
from tenfoot.rulesets.bx.fight.figures import combat_figures
from tenfoot.rulesets.bx.fight.interruption import interrupt
from tenfoot.rulesets.bx.fight.short_attacks import afflict
from tenfoot.rulesets.bx.fight.splinter import splinters
from tenfoot.rulesets.bx.fight.state import PHASED, Fight
from tenfoot.rulesets.bx.state import BX, Adventurer, tagged

_SPLASHED = "Splashed"
_FIRE, _HOLY, _SPLASH = Quality.FIRE, Quality.HOLY, Quality.SPLASH


@fills(land)
@step(of="bx.attack")
def _land(table: BX, blow: Blow[Adventurer]) -> None:
    who, target, weapon = blow.who, blow.target, blow.weapon
    if target.class_ and not PHASED(table):
        interrupt(table, target)
    if _HOLY in weapon.qualities and not tagged(target, "undead"):
        table.say("It does {who} no harm.", who=target)
        blow.stopped = True
    elif weapon.dice and not _wounds(table, blow):
        blow.stopped = True
    elif weapon.rider or not weapon.dice:
        afflict(table, who, target, weapon.rider or weapon.name)


def _wounds(table: BX, blow: Blow[Adventurer]) -> bool:
    """Deal the damage, and say whether the blow got past their shield."""
    target, means = blow.target, blow.weapon.qualities
    borne = target.items and blow.weapon.aimed and target.able and shield_counts(blow, table.fight(Fight))
    shield = combat_figures(table, target).shield_name if borne else ""
    if shield and splinters(table, target, shield, means, None):
        return False
    damage = max(roll_damage(table, blow), 0)
    if shield and splinters(table, target, shield, means, damage):
        return False
    blow.damage = damage
    if _FIRE in means:
        note_burn(target, damage)
    hurt(table, target, damage)
    if _SPLASH in means and target.alive:
        dice = blow.weapon.dice
        lingers = Effect(kind=_SPLASHED, note=f"{dice} more damage next round", params={"dice": dice})
        timing.begin(table, target, lingers, timing.rounds(table, 2))
    return True


@fills(roll_damage)
def _damage(table: BX, blow: Blow[Adventurer]) -> int:
    weapon, dice = blow.weapon, damage_dice(table, blow)
    if blow.hit is CRITICAL:
        rolled = most_damage(blow, dice)
    else:
        rolled = table.roll(dice, "damage", by=blow.who, mods=weapon.to_damage).total
    return max(rolled, 1) * blow.opening.times


@on(EffectEnded)
def _splash_again(table: BX, event: EffectEnded) -> None:
    who, dice = event.bearer, event.effect.params.get("dice")
    if event.expired and event.effect.kind == _SPLASHED and dice and isinstance(who, Adventurer) and who.alive:
        hurt(table, who, table.roll(str(dice), "damage").total)
