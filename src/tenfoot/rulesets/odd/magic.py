"""Spells and Arcana."""

from enum import StrEnum
from typing import Annotated

from msgspec import Struct

from tenfoot.kit import Arg, Button, Catalog, Effect, TenfootError, action, fills, on, rule, timing
from tenfoot.kit.characters import Cast, amount_for, cast, learn_spell, may_cast, pay_for_spell, spell_works
from tenfoot.kit.fight import Need, Success, claim_the_round, fall, hurt, mend, spend_turn
from tenfoot.kit.rules import step, theirs
from tenfoot.kit.world import Finding, Hit
from tenfoot.rulesets.odd.affliction import afflict
from tenfoot.rulesets.odd.damage import lose_ability
from tenfoot.rulesets.odd.gear import armor_of, gear_of
from tenfoot.rulesets.odd.save import saves
from tenfoot.rulesets.odd.state import DATA, FLOW, FORGOTTEN, Ability, Adventurer, Fight, Odd


class Casting(StrEnum):
    SAFE = "safe"
    STRAINED = "strained"
    AFFLICTED = "afflicted"


class Strain(Cast, kw_only=True):
    """One casting, and what it cost."""

    outcome: Casting = Casting.SAFE


class Spell(Struct, frozen=True):
    name: str
    text: str = ""
    damage: str = ""
    heals: str = ""
    lasts: str = ""
    modifiers: dict[str, int] = {}
    disabling: bool = False


SPELLS = Catalog("spells", Spell, DATA / "spells.toml")
Known = Annotated[str, Arg(choices=theirs(lambda _, who: who.spells))]


def _arcana(table: Odd, who: Adventurer) -> list[str]:
    return [item.name for item in who.items if gear_of(table, item).power]


def holds_the_spell(table: Odd, who: Adventurer) -> bool:
    return saves(table, who, Ability.WILL, edge=1 if who.effect(FLOW) else 0)


@action("cast", example='Ada "Ember lash" "Goblin scout 1"', player=True)
@rule("odd.spell")
def cast_now(table: Odd, who: Adventurer, spell: Known, target: Adventurer | None = None) -> Casting:
    """A spell takes an action and a Will save. It works either way. Failure costs 1d4 Will, and a 4 on that die
    brings an affliction.

    Ours: the spell list. A spell of your own needs only a name, and the referee says what it does.
    """
    if who.effect(FORGOTTEN):
        raise TenfootError(f"{who.name} has forgotten every spell. Visit a teacher or a sage first.")
    if not may_cast(table, who, spell):
        raise TenfootError(f"{who.name} cannot cast {spell} just now. Do something else.")
    _take_spell_action(table, who)
    cast(table, casting := Strain(who=who, spell=spell, targets=[target] if target else []))
    return casting.outcome


@fills(cast)
def _save_first_and_pay_last(table: Odd, casting: Strain) -> None:
    if not holds_the_spell(table, table.state.get(Adventurer, casting.who.id)):
        casting.outcome = Casting.STRAINED
    spell_works(table, casting)
    pay_for_spell(table, casting)


@fills(pay_for_spell)
def _strain(table: Odd, casting: Strain) -> None:
    who = table.state.get(Adventurer, casting.who.id)
    if casting.outcome is Casting.STRAINED and who.alive:
        dice = 2 if who.effect(FLOW) else 1
        faces = [table.roll("1d4", "strain", by=who, label="Will lost").natural for _ in range(dice)]
        lose_ability(table, who, Ability.WILL, sum(faces))
        if 4 in faces:
            casting.outcome = Casting.AFFLICTED
            afflict(table, who)


def _take_spell_action(table: Odd, who: Adventurer) -> None:
    fight = table.fight(Fight)
    if fight and who.id in fight.cast_once:
        claim_the_round(table)
        fight.cast_once.remove(who.id)
        return
    spend_turn(table, who)
    if fight and who.effect(FLOW):
        fight.cast_once.append(who.id)


@fills(spell_works)
def _work(table: Odd, casting: Cast) -> None:
    who, target = casting.who, next(iter(casting.targets), None)
    spell = SPELLS.find(table, casting.spell) or Spell(casting.spell)
    table.say("{who} casts {spell}. {text}", who=who, spell=spell.name, text=spell.text)
    if spell.damage and target:
        hurt(table, target, max(table.roll(spell.damage, "damage", by=who).total - armor_of(table, target), 0))
    if spell.heals:
        mend(table, target or who, amount_for(table, [target or who], spell.heals, "healing"), "magic")
    if spell.lasts and (target or not spell.disabling):
        effect = Effect(kind=spell.name, source=who.name, modifiers=dict(spell.modifiers))
        (fall if spell.disabling else timing.begin)(table, target or who, effect, timing.duration(table, spell.lasts))


@action("learn", "Learn a spell", example='Ada "Ember lash"', needs=Need.ALIVE)
@step(of="odd.spell")
def learn(
    table: Odd, who: Adventurer, spell: Annotated[str, Arg(choices=lambda table, _: SPELLS(table), open=True)]
) -> None:
    """Add a spell, from the list or of your own, to a sheet."""
    name = (SPELLS.find(table, spell) or Spell(spell)).name
    if name in who.spells:
        raise TenfootError(f"{who.name} already knows {name}. Choose another spell.")
    learn_spell(table, who, name, 1)


@fills(learn_spell)
def _learned(table: Odd, who: Adventurer, spell: str) -> None:
    who.spells.append(spell)
    table.say("{who} learns {spell}.", who=who, spell=spell)


@action("arcanum", "Use an Arcanum", example='Ada "Moth lantern" --bend "to blind the guard"', player=True)
@rule("odd.arcana")
def use_arcanum(
    table: Odd,
    who: Adventurer,
    arcanum: Annotated[str, Arg(choices=theirs(_arcana))],
    bend: Annotated[str, Arg("The other purpose it is bent to, if any.", label="Bend it")] = "",
) -> Success:
    """An Arcanum takes an action to use. Bending one to another purpose takes a Will save, and the referee says what
    a failure does.
    """
    spend_turn(table, who)
    what = bend or gear_of(table, who.item(arcanum)).power
    table.say("{who} uses the {name}: {what}", who=who, name=arcanum, what=what)
    if not bend or saves(table, who, Ability.WILL):
        return Success.SUCCESS
    mishap = table.choose(f"The {arcanum} resists. What happens?", (), default="Nothing happens.", kind="mishap")
    table.say("{mishap}", mishap=mishap)
    return Success.FAILURE


@on(Finding)
def _offer_spells(table: Odd, finding: Finding) -> None:
    finding.hits += [
        Hit(s.name, "spell", Button("", "learn", {"spell": s.name}), s.text) for s in SPELLS(table).values()
    ]
