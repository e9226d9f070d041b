"""A round of fighting."""

from typing import Annotated

from tenfoot.common import slots
from tenfoot.common.fights.rounds import Struck, come_to_blows, must_be_able, places
from tenfoot.common.fights.targets import OPPONENT, aim, fighters, must_be_a_target, take_aim
from tenfoot.common.names import come_into_sight
from tenfoot.engine import timing
from tenfoot.engine.actions import action
from tenfoot.engine.creatures import PARTY, Role
from tenfoot.engine.figures import Mod
from tenfoot.engine.journal import Kind
from tenfoot.engine.parameters import Arg, Given
from tenfoot.engine.rules import Whose, fills, part_of, rule
from tenfoot.errors import TenfootError
from tenfoot.rulesets.searchers.blows import Exchange, attack, defence, duel
from tenfoot.rulesets.searchers.conditions import level_against, penalties
from tenfoot.rulesets.searchers.gear import BARE_HANDS, Weapon, armor_of, in_hand, weapons
from tenfoot.rulesets.searchers.harm import suffer
from tenfoot.rulesets.searchers.save import saves
from tenfoot.rulesets.searchers.state import Fight, Result, Searcher, Searchers


def _weapon_names(table: Searchers, given: Given) -> list[str]:
    return [*(item.name for item in weapons(table, given["who"])), BARE_HANDS] if "who" in given else []


def is_duel(who: Searcher, target: Searcher) -> bool:
    return Role.NPC not in (who.role, target.role) and target.able


def defender_rolls(who: Searcher, target: Searcher) -> bool:
    return who.role is Role.NPC and (target.role is not Role.NPC or (target.side == PARTY and who.side != PARTY))


def exchange(table: Searchers, who: Searcher, target: Searcher, weapon: str = "", modifier: int = 0) -> Exchange:
    """Roll a blow in whichever way these two call for. `modifier` helps the attacker."""
    bonus, armor = in_hand(table, who, weapon).bonus, armor_of(table, target)
    if defender_rolls(who, target):
        mods = (*penalties(table, target), Mod(-modifier, "modifier"))
        foe = level_against(table, who, "attack")
        return Exchange(True, defence(table, target.level, foe, bonus, armor, by=target, mods=mods))
    mods = (*penalties(table, who), Mod(modifier, "modifier"))
    if not is_duel(who, target):
        foe = level_against(table, target, "defence")
        return Exchange(True, attack(table, who.level, foe, bonus, armor, by=who, mods=mods))
    figures = who.level, target.level, bonus, armor, in_hand(table, target).bonus, armor_of(table, who)
    return duel(table, *figures, by=who, against=target, mods=mods, foe_mods=penalties(table, target))


def lands(table: Searchers, who: Searcher, target: Searcher) -> bool:
    blow = exchange(table, who, target)
    return blow.won and blow.result is not Result.MISS


def strike(table: Searchers, who: Searcher, target: Searcher, weapon: str = "", modifier: int = 0) -> Exchange:
    come_into_sight(table, [who])
    table.say("{who} duels {target}." if is_duel(who, target) else "{who} attacks {target}.", who=who, target=target)
    blow = exchange(table, who, target, weapon, modifier)
    if blow.result is not Result.MISS:
        striker, struck = (who, target) if blow.won else (target, who)
        _land(table, in_hand(table, striker, weapon if blow.won else ""), struck, blow.result)
        table.announce(Struck(striker, struck))
    elif not blow.won:
        table.say("Neither gets through.")
    return blow


def _land(table: Searchers, weapon: Weapon, struck: Searcher, result: Result) -> None:
    gear = weapon.gear
    if gear.feeble:
        table.say("{who} is pricked, and no more unless it was poisoned.", who=struck)
    else:
        suffer(table, struck, result)
    if gear.poison and struck.alive and not saves(table, struck, gear.potency):
        table.say("The poison takes hold of {who}.", who=struck)
        suffer(table, struck, gear.poison)


def to_act(table: Searchers, fight: Fight) -> list[Searcher]:
    waiting = [who for who in fighters(table) if who.able and who.id not in fight.acted]
    borrowed = places(table, waiting)
    return sorted(waiting, key=lambda who: borrowed.get(who.id, who.side != PARTY))


def _spend(table: Searchers, fight: Fight, who: Searcher, target: Searcher) -> bool:
    """Use up someone's action. False if it is a duel that has had its roll this round."""
    fight.acted.append(who.id)
    if not is_duel(who, target):
        return True
    pair = sorted((who.id, target.id))
    if pair in fight.duels:
        return False
    fight.duels.append(pair)
    if aim(target, fighters(table), fight.targets.get(target.id, "")) is who:
        fight.acted.append(target.id)
    return True


@fills(slots.play_round)
@rule("searchers.round", Whose.OURS)
def play_round(table: Searchers) -> None:
    """Everyone has one action a round. The party goes first, in marching order, and then those of its foes who still
    stand; the referee may take anyone earlier. Hidden foes wait until told to attack.

    Where one NPC strikes another, whichever is on the party's side rolls as a player would. If neither is, the
    referee rolls the attack. Hirelings roll as players.
    """
    fight, everyone = come_to_blows(table, Fight), fighters(table)
    table.say("Round {number}", number=fight.round, style=Kind.HEADING)
    take_aim(everyone, fight.targets)
    for who in to_act(table, fight):
        declared = fight.targets.get(who.id, "")
        if who.able and who.id not in fight.acted and (declared or not who.hidden):
            target = aim(who, everyone, declared)
            if target and _spend(table, fight, who, target):
                strike(table, who, target)
    fight.round, fight.acted, fight.duels = fight.round + 1, [], []
    timing.advance(table, timing.rounds(table, 1))


@action("attack", example='Ada "Bandit 1"', player=True)
@part_of("searchers.round")
def attack_now(
    table: Searchers,
    who: Searcher,
    target: Annotated[Searcher, OPPONENT],
    weapon: Annotated[str, Arg("Whatever is ready, if left out.", choices=_weapon_names)] = "",
    modifier: Annotated[int, Arg("A plus helps the attacker.", least=-100, most=100)] = 0,
) -> Result | Exchange:
    """Strike one blow now. A foe's attack is its target's defence roll, and two players duel."""
    must_be_a_target(who, target)
    must_be_able(who)
    if table.encounter:
        fight = come_to_blows(table, Fight)
        if who.id in fight.acted or not _spend(table, fight, who, target):
            raise TenfootError(f"{who.name} has had that roll this round. Play the round first, or use inflict.")
    duelling = is_duel(who, target)
    blow = strike(table, who, target, weapon, modifier)
    return blow if duelling else blow.result
