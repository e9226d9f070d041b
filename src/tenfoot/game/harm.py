"""Harm, falling, death and healing. Whatever causes them, they come through here."""

from tenfoot.engine import timing
from tenfoot.engine.creatures import ACTIVE, DEAD, NPC, Creature, Mortal
from tenfoot.engine.effects import Effect
from tenfoot.engine.events import EffectEnded
from tenfoot.engine.steps import figure, on, step
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError
from tenfoot.game.figures import max_hp
from tenfoot.game.scores import score_of, set_score
from tenfoot.game.turn import note_fall

_TEMPORARY = "temporary HP"
_HEALING = "healing"


@figure("proof")
def is_proof(table: AnyTable, who: Creature) -> bool:
    """Whether the blow, spell or other cause that is under way can do someone no harm at all. It tells tactics and
    other rules so, and stops nothing by itself: for that, write a rule on `harm`.
    """
    return False


@step("harm")
def hurt(table: AnyTable, who: Creature, amount: int) -> None:
    """Someone takes damage that has got past all their defences. It comes off their hit points."""
    if not isinstance(who, Mortal):
        raise _lacks(table, "damage")
    if not who.alive:
        return
    amount = past_temporary_hp(table, who, max(amount, 0))
    overflow = amount - who.hp
    who.hp = max(-overflow, 0)
    if table.journal is not None:
        tell_of_harm(table, who, amount)
    if amount and overflow >= 0:
        at_zero_hp(table, who, overflow)


@step
def tell_of_harm(table: AnyTable, who: Mortal, amount: int) -> None:
    """What a foe has left is the referee's secret."""
    if not amount:
        table.say("{who} is unharmed.", who=who)
    elif who.role is NPC:
        table.say("{who} is hurt.", aside="{amount} damage, {hp} HP left.", who=who, amount=amount, hp=who.hp)
    else:
        table.say("{who} takes {amount} damage, and has {hp} HP.", who=who, amount=amount, hp=who.hp)


@step("zero HP")
def at_zero_hp(table: AnyTable, who: Creature, overflow: int) -> None:
    """Harm has left someone with no hit points, and `overflow` to spare. They die."""
    die(table, who)


@step("falls")
def fall(table: AnyTable, who: Creature, condition: Effect, lasting: int | None = None) -> None:
    """Someone is put out of action, alive. The condition takes the place of any of the same name."""
    note_fall(table, who)
    condition.disabling = True
    timing.renew(table, who, condition, lasting)


@step("dies")
def die(table: AnyTable, who: Creature) -> None:
    """Someone dies, of any cause."""
    note_fall(table, who)
    who.standing = DEAD
    if isinstance(who, Mortal):
        who.hp = 0
    table.say("{who} dies.", who=who)


@step("revived")
def revive(table: AnyTable, who: Creature) -> None:
    """Someone dead lives again, with at least 1 hit point, and free of whatever had laid them low."""
    who.standing, who.effects = ACTIVE, [effect for effect in who.effects if not effect.disabling]
    if isinstance(who, Mortal):
        who.hp = max(who.hp, 1)
    if not score_of(table, who, "str"):
        set_score(table, who, "str", 1)


def is_up_at_zero_hp(table: AnyTable, who: Creature) -> bool:
    """In a ruleset that has nobody so."""
    return isinstance(who, Mortal) and who.able and not (who.hp or table.rulebook.ruleset.stands_at_zero_hp)


def settle_at_zero_hp(table: AnyTable, who: Creature) -> None:
    """For one whose harm was written down or cut short. With no hit points, they lie senseless until healed."""
    if is_up_at_zero_hp(table, who):
        table.say("{who} is unconscious, at 0 HP.", who=who)
        fall(table, who, Effect(kind="Unconscious", ends=_HEALING))


@on(EffectEnded)
def _come_round(table: AnyTable, ended: EffectEnded) -> None:
    if ended.effect.ends == _HEALING and isinstance(ended.bearer, Mortal) and ended.bearer.alive:
        ended.bearer.hp = max(ended.bearer.hp, 1)


@step("healing")
def mend(table: AnyTable, who: Creature, amount: int, cause: str = "") -> None:
    """Someone regains health, up to their most. What the referee heals by hand has no cause."""
    if not isinstance(who, Mortal):
        raise _lacks(table, "healing")
    gained = max(min(amount, max_hp(table, who) - who.hp), 0)
    who.hp += gained
    if who.role is NPC:
        table.say("{who} is healed.", aside="{hp} HP.", who=who, hp=who.hp, secret=True)
    else:
        table.say("{who} regains {gained} HP, and has {hp}.", who=who, gained=gained, hp=who.hp)
    if gained:
        timing.end_on(table, who, _HEALING)


def grant_temporary_hp(who: Creature, amount: int, source: str) -> None:
    """For a ruleset with no figure of its own for them. They replace any that were left."""
    who.effects = [effect for effect in who.effects if _TEMPORARY not in effect.params]
    if amount:
        who.effects.append(Effect(kind=f"{amount} {_TEMPORARY}", source=source, params={_TEMPORARY: amount}))


@step
def past_temporary_hp(table: AnyTable, who: Creature, amount: int) -> int:
    """Spend those on some damage, and return what is left of it."""
    for effect in who.effects:
        if amount and (left := effect.number(_TEMPORARY)):
            soaked = min(left, amount)
            grant_temporary_hp(who, left - soaked, effect.source)
            table.say("{who}’s temporary HP take {soaked}.", who=who, soaked=soaked)
            return amount - soaked
    return amount


def _lacks(table: AnyTable, what: str) -> TenfootError:
    name = table.rulebook.ruleset.name
    return TenfootError(f"The {name} ruleset has no rule for {what}. Rule on it, and edit the figures.")
