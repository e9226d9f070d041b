"""Playing written spells, whether they are cast from memory or come out of an item or a power."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

from tenfoot.engine import timing
from tenfoot.engine.creatures import NPC, Creature
from tenfoot.engine.effects import Effect
from tenfoot.engine.marks import Function
from tenfoot.engine.names import slug
from tenfoot.engine.rulebook import Rulebook
from tenfoot.engine.steps import fills, original
from tenfoot.engine.table import AnyTable
from tenfoot.game import items, magic
from tenfoot.game.basegame.spells import as_listed
from tenfoot.game.conditions import afflict
from tenfoot.game.items import may_use, use_item
from tenfoot.game.magic import SPELL, Cast, Reach
from tenfoot.game.marked_text import part_text
from tenfoot.game.saves import Against, saves
from tenfoot.house.language.effects.magic import CASTER_LEVEL
from tenfoot.house.language.effects.reading import UNDER_WAY, Spelling
from tenfoot.house.language.formula.values import Scope
from tenfoot.house.language.library import Bearing, Library
from tenfoot.house.language.records import WrittenPower
from tenfoot.house.language.rules import carry_out
from tenfoot.house.language.spells import TARGETS, UNTIMED, Spell

_POTION = "potion"
_SICKENED = "3 turns"
_MOST_WEIGHED = 30
"""In a crowd, a caster judges a spell by the first so many whom it would reach."""
_SPAN = re.compile(r"(\d+(?:d\d+)?(?:\+\d+)?) (round|turn|day|week)s?( \+1)?( per level)?")


class HeldCast(Cast, kw_only=True):
    """A spell that an item or a power holds. No ruleset's own cost or effect comes into it."""

    record: Spell
    bearing: Bearing

    @property
    def power(self) -> WrittenPower:
        written = self.bearing.variant.written
        assert isinstance(written, WrittenPower)
        return written


def magic_answers(book: Rulebook, library: Library) -> list[Function]:
    """A ruleset with spells of its own keeps them, unless the house has written one of the same name."""
    has_own, house = book.is_filled(magic.spell_works), {slug(title) for title in book.house.spells}

    def record(casting: Cast) -> Spell:
        return casting.record if isinstance(casting, HeldCast) else library.spell(casting.spell)

    def cast(table: AnyTable, casting: Cast) -> None:
        if isinstance(casting, HeldCast):
            magic.pay_for_spell(table, casting)
            magic.spell_works(table, casting)
        else:
            original(magic.cast)(table, casting)

    def pay(table: AnyTable, casting: Cast) -> None:
        if isinstance(casting, HeldCast):
            _use_up(library, table, casting)
        else:
            original(magic.pay_for_spell)(table, casting)

    def works(table: AnyTable, casting: Cast) -> None:
        if has_own and not isinstance(casting, HeldCast) and slug(casting.spell) not in house:
            original(magic.spell_works)(table, casting)
        else:
            _play(record(casting), _scope(record(casting), table, casting))

    def worth(table: AnyTable, casting: Cast) -> int:
        if not (isinstance(casting, HeldCast) or library.is_ever_preferred(casting.spell)):
            return 0
        scope = _scope(spell := record(casting), table, casting)
        return spell.worth(scope, _obvious(spell, scope)[:_MOST_WEIGHED])

    return [
        fills(magic.cast)(cast),
        fills(magic.pay_for_spell)(pay),
        fills(magic.spell_works)(works),
        fills(magic.worth_casting)(worth),
        fills(magic.obvious_targets)(lambda table, it: _obvious(record(it), _scope(record(it), table, it))),
        fills(items.is_known_magic)(lambda table, name: bool(library.of_item(name))),
        fills(items.disguise_of)(lambda table, name: library.disguise_of(name)),
        fills(magic.is_healing_spell)(lambda table, spell: library.heals(spell)),
    ]


def _scope(spell: Spell, table: AnyTable, casting: Cast) -> Scope:
    """An item goes by the name that its bearer knows."""
    scope = Scope(table, (casting,), casting.who, casting.spell)
    scope.kind = "spell"
    if isinstance(casting, HeldCast):
        scope.known.update(casting.bearing.known(table, casting.who))
        scope.title = casting.item if casting.bearing.item and casting.bearing.item.nature else scope.title
    scope.known[CASTER_LEVEL] = spell.caster_level(scope, casting.who)
    return scope


def _obvious(spell: Spell, scope: Scope) -> list[Creature]:
    casting = scope.facts[0]
    is_drunk = isinstance(casting, HeldCast) and casting.power.drunk
    return [casting.who] if is_drunk else spell.obvious(scope, casting.who)


def held_spells(
    borne: Callable[[AnyTable, Creature], list[Bearing]], table: AnyTable, who: Creature
) -> dict[str, Cast]:
    """One who does not know what an item is can try only the first thing that it does."""
    found: dict[str, Cast] = {}
    for bearing in borne(table, who):
        item, spells = bearing.item, bearing.variant.spells
        for spell in spells[:1] if item and item.nature and table.by_player else spells:
            held = HeldCast(who=who, spell=spell.title, item=item.name if item else "", record=spell, bearing=bearing)
            held.spell_level = as_listed(table, held).level
            if _is_ready(table, held):
                named = spells[1:] and not (item and item.nature and spell is spells[0])
                found.setdefault(f"{item.name}: {spell.title}" if item and named else held.item or spell.title, held)
    return found


def _is_ready(table: AnyTable, held: HeldCast) -> bool:
    spell, item, power = held.record, held.bearing.item, held.power
    if spell.limit and spell.limit.left(_scope(spell, table, held)) <= 0:
        return False
    if item is None:
        return magic.may_cast(table, held.who, held.spell)
    is_charged = item.charges is None or item.charges >= spell.written.charges
    return is_charged and (power.drunk or power.single_use or may_use(table, held.who, item.name))


def _use_up(library: Library, table: AnyTable, held: HeldCast) -> None:
    """An item whose charges are not counted lasts."""
    who, spell, item, power = held.who, held.record, held.bearing.item, held.power
    if spell.limit:
        spell.limit.use(_scope(spell, table, held))
    if item and item.charges is None and spell.written.found:
        item.charges = max(table.roll(spell.written.found, "charges", secret=True).total, 1)
    if item and (power.drunk or power.single_use):
        use_item(table, who, item.name)
    elif item and item.charges and spell.written.charges > 0:
        use_item(table, who, item.name, spell.written.charges)
    elif power.single_use:
        spent = [at for at, text in enumerate(who.powers) if library.power(text) is held.bearing.variant][:1]
        who.powers = [text for at, text in enumerate(who.powers) if at not in spent]


def _play(spell: Spell, scope: Scope) -> None:
    table, casting = scope.table, scope.facts[0]
    who, named = casting.who, casting.targets or _obvious(spell, scope)
    if table.journal is not None:
        _announce(spell, table, casting, named)
    marks = {CASTER_LEVEL: scope.known[CASTER_LEVEL]}
    if isinstance(casting, HeldCast) and casting.power.drunk and spell.span:
        marks[_POTION] = 1
        named = [each for each in named if not _mixes(table, each)]
        if not named:
            return
    scope.known[UNDER_WAY] = spelling = Spelling(partial(_lasting, spell), marks)
    if spell.do is None:
        _leave_to_referee(spell, scope, spelling, named)
        return
    taken = _reached(table, casting, spell.taken(scope, named) if spell.written.target else [who])
    if not taken:
        table.say("It has no effect.")
    with table.secretly(spell.written.secret):
        for shot in range(spell.volley.value(scope) if spell.volley else 1):
            if standing := [each for each in taken if each.alive] if spell.volley else taken:
                scope.known[TARGETS] = [standing[shot % len(standing)]] if spell.volley else standing
                carry_out(spell.do, scope)


def _announce(spell: Spell, table: AnyTable, casting: Cast, named: list[Creature]) -> None:
    who, is_item = casting.who, isinstance(casting, HeldCast) and bool(casting.item)
    told = "{who} uses {item}" if is_item else "{who} casts {spell}"
    told += " on {targets}." if named and named != [who] else "."
    seen = [target for target in named if not target.hidden] or named
    table.say(told, who=who, spell=casting.spell, item=casting.item, targets=seen)
    effect = part_text(spell.written.about, brackets="")[0] or as_listed(table, casting).effect
    if spell.do is None and (effect or not spell.written.referee):
        is_unknown = isinstance(casting, HeldCast) and casting.bearing.item and casting.bearing.item.nature
        effect = effect or f"Rule on what {casting.spell} does."
        table.say("{effect}", effect=effect, secret=who.role is NPC or bool(is_unknown))
    if spell.written.referee:
        table.say("Yours to rule on: {part}", part=spell.written.referee, secret=True)


def _reached(table: AnyTable, casting: Cast, targets: list[Creature]) -> list[Creature]:
    if magic.spell_reaches not in table.in_force:
        return targets
    found: list[Creature] = []
    for target in targets:
        reach = magic.spell_reaches(table, target, casting.who, casting.spell, casting.item)
        befallen = casting.who if reach is Reach.TURNED else target
        if reach is not Reach.STOPPED and all(befallen is not each for each in found):
            found.append(befallen)
    return found


def _mixes(table: AnyTable, who: Creature) -> bool:
    """A second potion that lasts ends the first, and leaves the drinker helpless."""
    earlier = [effect for effect in who.effects if _POTION in effect.params and not effect.secret]
    for effect in earlier:
        timing.end(table, who, effect)
    if earlier:
        afflict(table, who, Effect(kind="Sick from mixed potions", disabling=True), timing.duration(table, _SICKENED))
    return bool(earlier)


def _lasting(spell: Spell, scope: Scope) -> int | None:
    """None for a spell that the clock does not end."""
    table, casting = scope.table, scope.facts[0]
    if spell.written.lasts:
        kind, scope.kind = scope.kind, "duration"
        seconds = spell.span(scope) if spell.span else None
        scope.kind = kind
        return seconds
    listed = as_listed(table, casting)
    forms = listed.duration.split("; reverse: ")
    if (span := _SPAN.search(forms[0] if casting.spell == listed.name else forms[-1])) is None:
        return None
    amount, unit, plus, per_level = span.groups()
    if per_level:
        amount = f"{amount}{'+' if plus else '*'}{scope.known[CASTER_LEVEL]}"
    with table.quietly() if "d" not in amount else nullcontext():
        return timing.duration(table, f"{amount} {unit}s")


def _leave_to_referee(spell: Spell, scope: Scope, spelling: Spelling, named: list[Creature]) -> None:
    """Any save that its list gives is rolled for foes, and it is timed on those who fail, or else on the caster."""
    table, casting = scope.table, scope.facts[0]
    who, listed = casting.who, as_listed(table, casting)
    kind = next((Against(spell.written.saves_as or kind) for kind in Against if listed.save.startswith(kind)), None)
    bearers = []
    for target in _reached(table, casting, named or [who]):
        if kind and target.side != who.side and saves(table, target, kind, 0, True, who):
            table.say("{who} saves.", who=target)
        else:
            bearers.append(target)
    lasts = spell.written.lasts or listed.duration
    if (
        bearers
        and lasts != "instant"
        and (spelling.span(scope) is not None or bearers != [who] or not lasts.startswith(UNTIMED))
    ):
        note = listed.effect if scope.title == casting.spell else ""
        for bearer in bearers:
            timer = Effect(kind=scope.title, source=SPELL, note=note, params=dict(spelling.marks))
            timing.begin(table, bearer, timer, spelling.span(scope))
