"""The figures that a formula can read of any creature or item, and change."""

from collections.abc import Callable, Iterator
from enum import Enum
from functools import partial
from inspect import Parameter, signature
from operator import call
from typing import Any, get_args, get_type_hints

from msgspec import Meta
from msgspec.structs import replace

from tenfoot.engine.creatures import Creature
from tenfoot.engine.figures import total_of
from tenfoot.engine.marks import Function
from tenfoot.engine.table import AnyTable
from tenfoot.game import slots
from tenfoot.game.banes import bane
from tenfoot.game.editing import Editable, editables, set_figure
from tenfoot.game.figures import sheet_figures
from tenfoot.game.gear_list import Gear
from tenfoot.game.items import gear_entry
from tenfoot.game.scores import modifier_of, score_of, set_score
from tenfoot.game.shop import for_sale, listed_price
from tenfoot.house.language.formula.names import Glossary, Lexicon, Member
from tenfoot.house.language.formula.values import (
    CREATURE,
    DICE,
    ITEM,
    NUMBER,
    TRUTH,
    WORD,
    Formula,
    Held,
    Scope,
    present,
)
from tenfoot.house.language.moments import Moment
from tenfoot.house.language.words import abilities


def creature_members(lexicon: Lexicon) -> Glossary[Member]:
    """What is stored, then the result of each step that is about one creature, then the ability scores."""
    table = lexicon.table
    with table.quietly():
        blank = slots.blank_creature(table)
    found = Glossary((label, stored_member(it, blank)) for label, it in editables(blank).items() if label != "Notes")
    for name, moment in lexicon.moments.items():
        if moment.result and not (moment.rolls or moment.only) and (member := _of_step(moment)):
            stored = found.get(name)
            found[name] = replace(member, write=_beneath(member, stored), reword=stored.reword if stored else None)
    for label, read in sheet_figures(table).items():
        if label not in found:
            found[label] = _of_sheet(label, read)
    for ability in abilities(table):
        for member in _of_ability(ability, told=table.rulebook.ruleset.written is not None):
            found[member.name] = member
    for member in (
        Member("name", WORD, lambda _, who: who.name, "What they are called."),
        Member("items", ITEM, lambda _, who: [Held(who, it) for it in who.items], "All that they carry.", many=True),
        Member("foes", CREATURE, _foes, "Those of other sides who can still fight.", many=True),
        Member("kin", CREATURE, _able_kin, "Those of their kind and side who can fight, they among them.", many=True),
        Member("whole kin", CREATURE, lambda scope, who: kin_of(scope.table, who), "With the fallen too.", many=True),
        Member("grips", NUMBER, _grips, "How many conditions with a `grip` setting they have on others."),
        Member("allies", CREATURE, _allies, "The others of their side who can still fight.", many=True),
    ):
        found[member.name] = member
    return found


def _beneath(figure: Member, stored: Member | None) -> Callable[[AnyTable, Creature, int], None] | None:
    """A figure is changed by changing what is stored of it by as much, since rules may add to that."""
    if stored is None or (store := stored.write) is None:
        return None

    def write(table: AnyTable, who: Creature, number: int) -> None:
        scope = Scope(table, (), who, "")
        store(table, who, stored.read(scope, who) + number - figure.read(scope, who))

    return write


def _of_sheet(label: str, read: Callable[[AnyTable, Creature], int]) -> Member:
    return Member(label, NUMBER, lambda scope, who: read(scope.table, who), "As their sheet shows it.")


def _foes(scope: Scope, who: Creature) -> list[Creature]:
    return [foe for foe in scope.table.enemies(who.side) if not foe.hidden]


def kin_of(table: AnyTable, who: Creature) -> list[Creature]:
    return [it for it in table.everyone() if it is who or (it.kind == who.kind != "" and it.side == who.side)]


def _able_kin(scope: Scope, who: Creature) -> list[Creature]:
    return [it for it in kin_of(scope.table, who) if it.able]


def _grips(scope: Scope, who: Creature) -> int:
    borne = (effect for other in scope.table.present() for effect in other.effects)
    return sum(effect.params.get("by") == who.id and effect.number("grip") for effect in borne)


def _allies(scope: Scope, who: Creature) -> list[Creature]:
    return [ally for ally in scope.table.allies(who.side) if ally is not who]


def stored_member(editable: Editable, blank: Creature) -> Member:
    example, field, key = editable.value(blank), editable.parameter.name, editable.key
    if type(example) is not int:
        kind = TRUTH if isinstance(example, bool) else WORD
        words = (lambda: list(editable.parameter.fixed)) if editable.parameter.fixed else None
        store = partial(_store_words, editable.label) if kind is WORD else None
        return Member(editable.label, kind, lambda _, who: editable.value(who), "As stored.", words=words, reword=store)

    def read(_: Scope, who: Creature) -> Any:
        return getattr(who, field) if key is None else getattr(who, field).get(key, 0)

    def write(table: AnyTable, who: Creature, number: int) -> None:
        is_signed = any(isinstance(it, Meta) and (it.ge or 0) < 0 for it in get_args(editable.hint))
        set_figure(table, who, editable.label, number if is_signed or int(editable.value(who)) < 0 else max(number, 0))

    return Member(editable.label, NUMBER, read, "As stored.", write=write)


def _store_words(label: str, table: AnyTable, who: Creature, words: str) -> None:
    set_figure(table, who, label, words)


def _of_step(moment: Moment) -> Member | None:
    """Such as “armour”, “spell slots(1)” or “save(death)”. It takes those of its facts that have no default."""
    _, *parameters = signature(moment.step).parameters.values()
    needed = [p for p in parameters[1:] if p.default is Parameter.empty]
    takes = [moment.facts.get(p.name.replace("_", " ")) for p in needed]
    if not (moment.result and parameters and parameters[0].name == "who" and all(takes)):
        return None
    step, has_mods, makers = moment.step, moment.has_mods, [argument_for(moment.step, p.name) for p in needed]

    def read(scope: Scope, who: Creature, *given: Any) -> Any:
        found = step(scope.table, who, *map(call, makers, given))
        return total_of(found) if has_mods else found

    like, result = tuple(it for it in takes if isinstance(it, Formula)), moment.result
    words = result.words and (lambda: list(result.words() if result.words else ()))
    return Member(moment.name, result.type, read, moment.about, takes=like, words=words, rolls=not moment.is_figure)


def argument_for(step: Function, parameter: str) -> Callable[[Any], Any]:
    """From a formula's value to what the step takes."""
    hint = get_type_hints(step)[parameter]
    if isinstance(hint, type) and issubclass(hint, Enum):
        return hint
    if parameter == "item":
        return lambda it: it.item.name if hint is str else it.item
    return str.lower if parameter in ("ability", "other") else lambda it: it


def _of_ability(ability: str, told: bool) -> Iterator[Member]:
    """Where the step has `told` of a change, nothing else need."""
    key = ability.lower()

    def score(scope: Scope, who: Creature) -> int:
        return score_of(scope.table, who, key)

    def write(table: AnyTable, who: Creature, number: int) -> None:
        set_score(table, who, key, number)

    def modifier(scope: Scope, who: Creature) -> int:
        return modifier_of(scope.table, who, key)

    yield Member(ability, NUMBER, score, "The score.", write=write, quiet=told, ability=key)
    yield Member(f"{ability} modifier", NUMBER, modifier, "What it adds.", ability=key)


def item_members() -> Glossary[Member]:
    def stored(field: str, about: str) -> Member:
        def write(_: AnyTable, it: Held, number: int) -> None:
            setattr(it.item, field, number if field == "bonus" else max(number, 0))

        return Member(field, NUMBER, lambda _, it: getattr(it.item, field) or 0, about, write=write)

    members = (
        Member("name", WORD, lambda _, it: it.item.name, "What it is called."),
        Member("owner", CREATURE, lambda _, it: it.owner, "Who has it."),
        Member("number", NUMBER, lambda _, it: it.item.count, "How many there are."),
        Member("damage", DICE, _dice_of, "Its own dice, with no bonus."),
        Member("armour", NUMBER, lambda scope, it: _entry(scope, it).armor, "How much better it is than none."),
        Member("hands", NUMBER, lambda scope, it: _entry(scope, it).hands, "How many it needs."),
        Member("slots", NUMBER, lambda scope, it: _entry(scope, it).slots_for(it.item.count), "How many they fill."),
        Member("weight", NUMBER, lambda scope, it: _entry(scope, it).weight, "Of one, as it is listed."),
        Member("price", NUMBER, _list_price, "As it is listed, in the smallest coin."),
        stored("bonus", "Its magical plus."),
        stored("charges", "How many uses it has left."),
        Member("bane", NUMBER, _bane, "What more a name such as “+3 vs Undead” adds to the blow under way."),
    )
    return Glossary((member.name, member) for member in members)


def _entry(scope: Scope, it: Held) -> Gear:
    return gear_entry(scope.table, it.item.base)


def _dice_of(scope: Scope, it: Held) -> str:
    return (it.weapon and it.weapon.dice) or _entry(scope, it).damage or "0"


def _bane(scope: Scope, it: Held) -> int:
    scope.saw_secret = True
    return bane(scope.table, it.item, present(scope.table.blow).target)


def _list_price(scope: Scope, it: Held) -> int:
    table = scope.table
    return listed_price(table, it.item.base, 1) if it.item.base in for_sale(table) else 0
