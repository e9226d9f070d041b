"""Preparing the day's spells."""

from typing import Annotated

from tenfoot.engine import clock, timing
from tenfoot.engine.actions import action
from tenfoot.engine.effects import Effect
from tenfoot.engine.parameters import Arg, match_choice
from tenfoot.engine.rules import Whose, rule
from tenfoot.errors import TenfootError
from tenfoot.rulesets.bx.classes import class_of, level_of
from tenfoot.rulesets.bx.spells import any_spell, is_divine, spell_list
from tenfoot.rulesets.bx.state import BX, NIGHTS_SLEEP, Adventurer
from tenfoot.world.scenes import must_be_free

EMPTY = "Nothing"
STUDIED = "Spells prepared"


def casters(table: BX) -> list[Adventurer]:
    return [who for who in table.people() if any(level_of(table, who).slots)]


def preparable(table: BX, who: Adventurer) -> dict[str, int]:
    """The level of each spell that they could prepare: a cleric's whole list, or a book's spells and their reverses."""
    if class_of(table, who).has_book:
        known = [any_spell(table, name, divine=False) for name in who.book]
        found = {name: spell.level for spell in known for name in (spell.name, spell.reversed_name) if name}
    else:
        found = {spell.name: spell.level for spell in spell_list(table, divine=True)}
    return {name: level for name, level in found.items() if 0 < level <= len(level_of(table, who).slots)}


def usual(table: BX, who: Adventurer) -> list[tuple[int, str]]:
    """Each slot's level and what was last in it."""
    divine = is_divine(table, who)
    last = sorted((any_spell(table, name, divine=divine).level, name) for name in who.prepared + who.spent)
    found = []
    for level, count in enumerate(level_of(table, who).slots, 1):
        names = [name for at, name in last if at == level]
        found += [(level, name) for name in (names + [EMPTY] * count)[:count]]
    return found


@action("prepare", "Prepare spells", example='Ada --spells "Sleep, Sleep, Web"')
@rule("bx.preparing", Whose.BASE)
def prepare(
    table: BX,
    who: Annotated[list[Adventurer] | None, Arg("Every caster, if left out.", choices=lambda t, _: casters(t))] = None,
    spells: Annotated[list[str] | None, Arg("The same as last time, if left out.")] = None,
    slots: Annotated[dict[str, str] | None, Arg("The same, one for each numbered slot.")] = None,
    anyway: Annotated[bool, Arg("Though they have not slept since last time.")] = False,
) -> None:
    """Spells are memorised once a day, in one hour, after a full night's sleep. A cleric picks from the whole list, and
    others from their books.

    Ours: casters who prepare one after another share the same hour.
    """
    must_be_free(table)
    chosen = [*(spells or ()), *(slots or {}).values()]
    studying = who or [each for each in casters(table) if anyway or not each.effect(STUDIED)]
    if not studying:
        raise TenfootError("Nobody here has spells to prepare today. Sleep first, or add --anyway.")
    shared = any((e := each.effect(STUDIED)) and e.number("at") == table.now for each in table.people())
    for each in studying:
        if (done := each.effect(STUDIED)) and done.number("at") != table.now and not anyway:
            raise TenfootError(f"{each.name} has prepared spells today. Sleep first, or add --anyway.")
        names = _checked(table, each, chosen) if chosen else [name for _, name in usual(table, each) if name != EMPTY]
        each.prepared, each.spent = names, []
        each.effects = [effect for effect in each.effects if effect.kind != STUDIED]
        table.say("{who} prepares {spells}.", who=each, spells=names or "nothing")
    timing.advance(table, 0 if shared else clock.HOUR)
    for each in studying:
        timing.begin(table, each, Effect(kind=STUDIED, ends=NIGHTS_SLEEP, params={"at": table.now}), clock.DAY)


def _checked(table: BX, who: Adventurer, chosen: list[str]) -> list[str]:
    known = preparable(table, who)
    names = [match_choice(f"spell for {who.name} called", name, known) for name in chosen if name != EMPTY]
    for level, count in enumerate(level_of(table, who).slots, 1):
        if (asked := sum(known[name] == level for name in names)) > count:
            raise TenfootError(f"{who.name} has room for {count} of level {level}, not {asked}. Leave some out.")
    return names
