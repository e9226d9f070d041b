"""Working a miracle."""

from typing import Annotated

from tenfoot.kit import Arg, Button, TenfootError, action, on, rule
from tenfoot.kit.characters import cast
from tenfoot.kit.characters import level as level_of
from tenfoot.kit.fight import Success
from tenfoot.kit.rules import Given, step
from tenfoot.kit.world import Finding, Hit
from tenfoot.rulesets.osrenstein import favor
from tenfoot.rulesets.osrenstein.divination import divine
from tenfoot.rulesets.osrenstein.exertion import take_action
from tenfoot.rulesets.osrenstein.figures import divine_power
from tenfoot.rulesets.osrenstein.gear import spell_penalty
from tenfoot.rulesets.osrenstein.healing import cure, heal
from tenfoot.rulesets.osrenstein.magic import MIRACLES, Miracle, Working, aimed_at, take_hold
from tenfoot.rulesets.osrenstein.sanctuary import at_home
from tenfoot.rulesets.osrenstein.state import Hero, Osr

_SPHERES = {"Divination": divine, "Healing": heal}


def known_miracles(table: Osr, who: Hero) -> list[Miracle]:
    spheres = (*_SPHERES, favor.deity_named(table, who.deity).sphere)
    level = level_of(table, who)
    known = (each for each in MIRACLES(table).values() if each.sphere in spheres and each.level <= level)
    return sorted(known, key=lambda each: each.level)


def _names(table: Osr, given: Given) -> list[str]:
    return [each.name for each in known_miracles(table, given["who"])] if "who" in given else list(MIRACLES(table))


def _in_favor(table: Osr, _: Given) -> list[Hero]:
    return [who for who in favor.clerics(table) if who.favor > 0 and not who.effect(favor.SIN)]


def granted(table: Osr, who: Hero, name: str) -> Miracle:
    favor.must_be_in_grace(table, who)
    miracle = MIRACLES.get(table, name)
    if miracle.level > level_of(table, who):
        raise TenfootError(f"{miracle.name} is of level {miracle.level}, above {who.name}’s. Choose a lesser miracle.")
    if miracle not in known_miracles(table, who):
        raise TenfootError(f"{who.name}’s deity does not grant {miracle.sphere}. Choose from their three spheres.")
    return miracle


@action("miracle", "Work a miracle", example='Ada "Heal Wounds" Bram', player=True)
@step(of="osrenstein.miracle")
def work_miracle(
    table: Osr,
    who: Annotated[Hero, Arg(choices=_in_favor)],
    miracle: Annotated[str, Arg(choices=_names, open=True)],
    targets: list[Hero] | None = None,
    subject: Annotated[str, Arg("What is sought or asked about; for Augury, the dice, such as “d20, 2d6”.")] = "",
) -> None:
    """Spend Favor and an action on a miracle from one of the cleric's three spheres."""
    take_action(table, who)
    pray_for(table, who, miracle, targets, subject)


def pray_for(table: Osr, who: Hero, miracle: str, targets: list[Hero] | None, subject: str = "") -> None:
    chosen = granted(table, who, miracle)
    aimed = aimed_at(chosen, who, targets)
    if chosen.on_others and who in aimed:
        raise TenfootError(f"{chosen.name} is never worked on the cleric. Name someone else as its target.")
    on_whom = "{who} works {name}." if aimed == [who] else "{who} works {name} on {targets}."
    table.say(on_whom, who=who, name=chosen.name, targets=aimed)
    cast(table, chosen.prayer(who, aimed, subject))


@rule("osrenstein.miracle")
def take_effect(table: Osr, miracle: Miracle, cleric: Hero, targets: list[Hero], subject: str) -> None:
    """A miracle costs 1 Favor or more, and needs a Spell Check if it can be resisted. Its level, from 1 to 7, cannot
    exceed the cleric's. All clerics have Divination and Healing, and one more sphere from their deity.

    Ruling: the Spell Check needs 10 or more, unless the miracle says otherwise.

    Ours: each miracle costs 1 Favor and an action. The spheres of Light, Tides and the Hunt.
    """
    working = Working(miracle, cleric, divine_power(table, cleric) + at_home(table, cleric), targets, subject)
    if miracle.resisted:
        label, penalty = f"Spell Check for {miracle.name}", [spell_penalty(table, cleric)]
        if favor.spell_check(table, working.power, by=cleric, label=label, mods=penalty) is Success.FAILURE:
            table.say("{name} is resisted.", name=miracle.name)
            return
    _SPHERES.get(miracle.sphere, _as_written)(table, working)


def _as_written(table: Osr, working: Working) -> None:
    for target in working.targets:
        cure(table, working, target)
    take_hold(table, working.cleric, working.miracle, working.targets, divine=True)


@on(Finding)
def _findable(table: Osr, finding: Finding) -> None:
    for name, miracle in MIRACLES(table).items():
        work = Button("", "miracle", {"miracle": name}, ask=("targets", "subject"))
        finding.hits.append(Hit(name, "miracle", work, miracle.text))
