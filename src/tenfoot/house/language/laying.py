"""Putting rules in force. House rules always are. Those of a condition or a power are laid only once somebody at the
table bears it, so that a fight with goblins pays nothing for what a medusa can do.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol

from tenfoot.engine.blows import Weapon
from tenfoot.engine.creatures import Creature
from tenfoot.engine.effects import Effect
from tenfoot.engine.events import BeforeRoll, TimePassed
from tenfoot.engine.marks import Function
from tenfoot.engine.names import meant, slug
from tenfoot.engine.rulebook import Rulebook
from tenfoot.engine.steps import fills, on, original
from tenfoot.engine.table import AnyTable
from tenfoot.game import lab_slots
from tenfoot.game.attack import weapons_for
from tenfoot.game.conditions import afflict, describe_condition, modifiable
from tenfoot.game.magic import held_spells
from tenfoot.game.natural_weapons import as_named
from tenfoot.game.powers.steps import appeal
from tenfoot.game.saves import save_of_no_kind, saves
from tenfoot.game.targets import prey
from tenfoot.house.language import actions, asking, casting, dispatch, held_magic, lasting, times
from tenfoot.house.language.deeds import Deed
from tenfoot.house.language.formula.values import LARGEST, Scope, Value
from tenfoot.house.language.library import Bearing, Library
from tenfoot.house.language.records import Variant, WrittenCondition
from tenfoot.house.language.rules import ANYONE, LaidRule, Tier

_MOST_BOOKS = 64


class Written(Protocol):
    """What a file puts in force for everyone."""

    game_rules: list[LaidRule]
    """Those of a game that is written as data. Together they lie beneath all others."""
    rules: list[LaidRule]
    deeds: list[Deed]

    def borne(self, table: AnyTable, who: Creature) -> list[Bearing]: ...

    def standing(self) -> list[Variant]: ...


class Layer:
    """Makes the rulebook for each set of conditions and powers that is met, from the one that has none."""

    def __init__(self, book: Rulebook, library: Library, written: Written) -> None:
        book.add(fills(describe_condition)(partial(_describe, library)))
        for answer in asking.answers(library):
            book.add(answer)
        book.add(on(afflict)(partial(lasting.turn_coat, library)))
        book.notice = self._notice
        self._bare, self._library, self._written = book.copy(), library, written
        self._books: dict[frozenset[Variant], Rulebook] = {}
        self._caster: Variant | None = None
        """It stands for all the powers that only cast spells, since they need the same rulebook."""

    def _notice(self, table: AnyTable, who: Creature) -> None:
        for bearing in self._library.bearings(table, who):
            variant = bearing.variant
            if variant.casts and not (variant.rules or variant.deeds):
                variant = self._caster = self._caster or variant
            if variant not in table.rulebook.laid:
                table.play_by(self._book_with(table.rulebook.laid | {variant}))

    def _book_with(self, variants: frozenset[Variant]) -> Rulebook:
        if variants not in self._books:
            if len(self._books) >= _MOST_BOOKS:
                self._books.clear()
            self._books[variants] = self.lay(self._bare.copy(), variants)
        return self._books[variants]

    def lay(self, book: Rulebook, variants: frozenset[Variant] = frozenset()) -> Rulebook:
        written, book.laid = self._written, variants
        borne = [rule for variant in variants for rule in variant.rules]
        rules = [*written.game_rules, *written.rules, *borne]
        deeds = [*written.deeds, *(deed for variant in (*variants, *written.standing()) for deed in variant.deeds)]
        # The checks of a game that is written as data play no step, so only a rule on a roll can be within one.
        book.reads_blow = any(
            it.reads_natural or (it.reads_blow and bool(it.moment.rolls or not book.ruleset.written)) for it in rules
        )
        added = [dispatch.natural_keeper()] * any(rule.reads_natural for rule in rules)
        for step in dict.fromkeys(rule.moment.step for rule in written.game_rules):
            added += self._on_step(step, written.game_rules, frozenset())
        for step in dict.fromkeys(rule.moment.step for rule in (*written.rules, *borne)):
            added += self._on_step(step, written.rules, variants)
        # A decorator marks the very function that it is given, so `partial` makes a fresh one for this rulebook.
        if any(rule.moment.step in times.TIMES for rule in rules):
            added.append(on(TimePassed)(partial(times.strike_the_times)))
        read = {name for names in (*(it.read for it in rules), *(it.read for it in deeds)) for name in names}
        if read & {"round", "first-round"}:
            last = LARGEST if "round" in read else 2
            added.append(fills(lab_slots.round_like)(lambda table, number: min(number, last)))
        if any(rule.moment.step is appeal for rule in rules):
            added.append(fills(prey)(partial(_most_appealing)))
        if read & {"weapon", "cause", "hits"}:
            added.append(fills(weapons_for)(partial(_named_blows)))
        added += lasting.listeners(self._library, variants)
        if any(variant.casts for variant in (*variants, *written.standing())):
            added += [fills(held_spells)(partial(casting.held_spells, written.borne)), held_magic.turn_answer()]
        if deeds:
            added.append(fills(actions.own_deeds)(partial(_deeds, written)))
            added += actions.round_answers(any(deed.can_be_preferred for deed in deeds))
        for function in added:
            book.add(function, plugin=True)
        return book

    def _on_step(self, step: Function, written: list[LaidRule], variants: frozenset[Variant]) -> list[Function]:
        rules = [rule for rule in written if rule.moment.step is step]
        sources = {rule: variant for variant in variants for rule in variant.rules if rule.moment.step is step}
        borne, roles = [*sources], {rule.role or ANYONE: rule.whose for rule in sources}
        only_conditions = all(isinstance(variant.written, WrittenCondition) for variant in sources.values())
        bearings = self._library.conditions_on if only_conditions else self._library.bearings
        finder = partial(_borne, bearings, step, sorted(roles.items())) if roles else None
        if step is not BeforeRoll:
            answers = [dispatch.answer_for(step, rules, finder, (rules or borne)[0].moment.is_figure)]
            if step is saves:
                # A game's rule that gives the step its result is there to turn it into one of the game's own.
                over = [it for it in rules if not (it.tier is Tier.REPLACES and it in self._written.game_rules)]
                answers += [dispatch.answer_for(save_of_no_kind, over, finder, False)] if over or finder else []
            return answers
        kinds: dict[bool, set[str]] = {True: set(), False: set()}
        for rule in (*rules, *borne):
            kinds[rule.acts] |= rule.moment.rolls
        return dispatch.roll_listeners(rules, finder, kinds)


def _borne(
    bearings: Callable[[AnyTable, Creature], list[Bearing]],
    step: Function,
    roles: list[tuple[str, Value | None]],
    table: AnyTable,
    facts: Sequence[Any],
) -> list[dispatch.Laid]:
    """The rules on a step that are borne by those who have a part in it."""
    laid: list[dispatch.Laid] = []
    for role, whose in roles:
        for who in (whose(Scope(table, facts, None, "")),) if whose else table.present():
            for bearing in bearings(table, who) if who else ():
                for rule in bearing.variant.by_step.get((step, role), ()) if bearing.in_force else ():
                    laid.append((rule.tier, rule, who, bearing.known(table, who)))
    return laid


def _deeds(written: Written, table: AnyTable, who: Creature) -> list[actions.Open]:
    own: list[actions.Open] = [(deed, {}) for deed in written.deeds if deed.is_for(table, who)]
    for bearing in written.borne(table, who):
        known = {"borne": True, **bearing.known(table, who)}
        own += [(deed, known) for deed in bearing.variant.deeds if deed.is_for(table, who, borne=True)]
    return own


def _describe(library: Library, table: AnyTable, effect: Effect) -> None:
    original(describe_condition)(table, effect)
    record = library.conditions.get(slug(effect.kind))
    if record and isinstance(written := record.written, WrittenCondition):
        effect.kind, effect.note = record.title, effect.note or record.told
        own = {meant(to, modifiable(table)) or to: by for to, by in written.modifiers.items()}
        effect.modifiers, effect.lost = own | effect.modifiers, written.lost
        effect.params = {**written.marks, **effect.params}
        effect.disabling |= written.helpless or written.lost
        effect.secret |= written.secret


def _most_appealing(table: AnyTable, who: Creature, foes: list[Creature]) -> list[Creature]:
    wanted = [(appeal(table, who, foe), foe) for foe in original(prey)(table, who, foes)]
    most = max([0, *(it for it, _ in wanted)])
    return [foe for it, foe in wanted if it == most]


def _named_blows(table: AnyTable, who: Creature, name: str) -> Sequence[Weapon]:
    return as_named(table, who, original(weapons_for)(table, who, name))
