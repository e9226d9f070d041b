"""Defence, and what a hit does."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Annotated

from tenfoot.kit import Arg, Mod, check, fills
from tenfoot.kit.characters import armour
from tenfoot.kit.fight import CRITICAL, Blow, damage_dice, hurt, land, roll_damage
from tenfoot.kit.rules import step, total_of
from tenfoot.rulesets.osrplus.checks import SUCCESSES, Bonus, Outcome, against_rival, opposing
from tenfoot.rulesets.osrplus.die import Advantage, Rolling, ask_for_mishap, pick_up, roll_out
from tenfoot.rulesets.osrplus.figures import advantage_of, check_mods
from tenfoot.rulesets.osrplus.gear import defence_mods, in_hand, points_left, suit_of
from tenfoot.rulesets.osrplus.initiative import turn_of
from tenfoot.rulesets.osrplus.state import Check, Die, Fight, Hero, Plus, Rank

_RULE = "osrplus.attack"


@dataclass(frozen=True)
class Exchange:
    """A blow and its defence. Two with the same gist are equal, so that exact odds follow only one of them."""

    blow: Die = field(compare=False)
    defence: Die = field(compare=False)
    gist: Hashable


@check(_RULE)
def attack(
    table: Plus, bonus: Bonus, defence: Annotated[int, Arg("Deft and any shield.")], advantage: Advantage = 0
) -> Outcome:
    """An attack is a check with the weapon's attribute, opposed by d6 + defence. One defence roll serves for all
    attacks in a turn. A parry spends the action and replaces the defence. Damage is fixed by weapon: edged 5, missile
    4, light 3 and unarmed half Mighty, as read off published sheets; firearms deal d6. It meets soak (the best one
    only), then armour points, then HP. Armour at 0 points soaks nothing. Blows soaked to nothing deal 0 and 1 by turns.

    Ours: the other weapons, the armours and the shields. A critical hit adds 1 for each explosion. Half Mighty is
    rounded up. A side of NPCs shares one turn, and so one defence roll from each target. A parry is a check with the
    weapon in hand, which cannot be a missile weapon, and lasts the round.
    """
    blow = pick_up(table, [Mod(bonus)], advantage, kind="attack")
    both = exchange(table, blow, pick_up(table, [Mod(defence)], kind="defence"))
    return against_rival(table, both.blow, both.defence)


@step(of=_RULE, pure=True)
def exchange(table: Plus, blow: Rolling, defence: Rolling) -> Exchange:
    """Roll both, where the defence will meet no other blow."""
    die = roll_out(table, blow)
    against = roll_out(table, defence, opposing(table, die))
    outcome = against_rival(table, die, against)
    return Exchange(die, against, (outcome, outcome in SUCCESSES and die.explosions, against.fumbled))


def guard_mods(table: Plus, who: Hero) -> list[Mod]:
    fight = table.fight(Fight)
    if fight is None or who.id not in fight.parrying:
        return defence_mods(table, who)
    weapon = in_hand(table, who)
    return check_mods(table, who, weapon.gear.attribute, who.if_skilled(weapon.gear.skill))


def defence_made(table: Plus, who: Hero, attacker: Hero) -> Die | None:
    fight = table.fight(Fight)
    return fight.defences.get(_key(who, attacker)) if fight else None


@step(of=_RULE)
def defend(table: Plus, who: Hero, attacker: Hero, blow: Rolling) -> tuple[Die, Die]:
    """The blow as it is rolled, and the defence that it meets."""
    if made := defence_made(table, who, attacker):
        return roll_out(table, blow), made
    fight = table.fight(Fight)
    label = "parry" if fight and who.id in fight.parrying else ""
    defence = pick_up(table, guard_mods(table, who), advantage_of(who), by=who, kind="defence", label=label)
    if attacker.attacks > 1 or (fight and attacker.is_npc and len(fight.others) > 1):
        die, against = roll_out(table, blow), roll_out(table, defence)
    else:
        both = exchange(table, blow, defence)
        die, against = both.blow, both.defence
    if against.fumbled:
        ask_for_mishap(table, who)
    if fight:
        fight.defences[_key(who, attacker)] = against
    return die, against


def amend_defence(table: Plus, who: Hero, attacker: Hero, die: Die) -> None:
    if (fight := table.fight(Fight)) and _key(who, attacker) in fight.defences:
        fight.defences[_key(who, attacker)] = die


def drop_defences(fight: Fight, who: Hero) -> None:
    """Have someone roll afresh against the next attack."""
    fight.defences = {key: die for key, die in fight.defences.items() if not key.startswith(f"{who.id} ")}


def _key(who: Hero, attacker: Hero) -> str:
    return f"{who.id} against {turn_of(attacker)}"


@fills(land)
@step(of=_RULE)
def _land(table: Plus, blow: Blow[Hero]) -> None:
    """Nothing soaks a hit on a minion."""
    target = blow.target
    if target.alive and target.rank is Rank.MINION:
        blow.damage = max(target.hp, 1)
        hurt(table, target, blow.damage)
    elif target.alive:
        blow.damage = max(roll_damage(table, blow), 0)
        blow.stopped = not absorb(table, target, blow.damage) and blow.damage > 0


@fills(roll_damage)
def _damage(table: Plus, blow: Blow[Hero]) -> int:
    rolled = blow.outcome if isinstance(blow.outcome, Check) else None
    if rolled and rolled.damage is not None:
        return rolled.damage
    explosions = max(rolled.die.explosions if rolled and rolled.die else 0, 1) if blow.hit is CRITICAL else 0
    mods = [*blow.weapon.to_damage, Mod(explosions, "critical")]
    if dice := damage_dice(table, blow):
        return table.roll(dice, "damage", by=blow.who, mods=mods).total * blow.opening.times
    return total_of((*mods, *blow.who.mods("damage"))) * blow.opening.times


@step(of=_RULE)
def absorb(table: Plus, who: Hero, damage: int) -> int:
    """Soak, then armour points, then HP. It returns what gets past the armour."""
    through = damage - total_of(armour(table, who))
    if damage and through <= 0:
        through, who.glanced = int(who.glanced), not who.glanced
    through, suit = max(through, 0), suit_of(table, who)
    dented = min(through, points_left(table, who, suit)) if suit else 0
    if suit and dented:
        who.dents[suit.name] = who.dents.get(suit.name, 0) + dented
    if damage > through - dented:
        told = "Of {damage} damage to {who}, {soaked} is soaked"
        told += " and {dented} comes off armour points." if dented else "."
        table.say(told, who=who, damage=damage, soaked=damage - through, dented=dented, secret=who.is_npc)
    if through > dented or not damage:
        hurt(table, who, through - dented)
    return through - dented
