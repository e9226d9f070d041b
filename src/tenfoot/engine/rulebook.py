"""A ruleset, and the rulebook that it makes with one campaign's house rules."""

from collections.abc import Callable, Hashable, Iterable
from copy import copy
from types import FunctionType
from typing import Any, TypeVar

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from tenfoot.engine.actions import Action, Acts
from tenfoot.engine.catalogs import Catalog, S
from tenfoot.engine.creatures import Creature
from tenfoot.engine.effects import ALL_ROLLS
from tenfoot.engine.entries import Amendment
from tenfoot.engine.events import AfterRoll, BeforeRoll
from tenfoot.engine.house import GAME_FILE, HouseRules, WrittenGame, at, by_known_names, located
from tenfoot.engine.marks import Function, marks_of, modules_in
from tenfoot.engine.names import words_of
from tenfoot.engine.options import Option, setting
from tenfoot.engine.party import Encounter
from tenfoot.engine.rules import Rule
from tenfoot.engine.state import Thing, slug
from tenfoot.engine.steps import Fills, Layers, Listens, Named, usual_result
from tenfoot.engine.variants import Changes, Variant
from tenfoot.engine.views import Draws, Page
from tenfoot.errors import unknown

T = TypeVar("T")
_MOST_REMEMBERED = 4096


class Ruleset(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    summary: str
    credit: str
    modules: tuple[str, ...]
    """Where its rules, actions, options, data and panels are. An action takes the place of a shared one of its name."""
    creature: type[Creature] = Creature
    encounter: type[Encounter] = Encounter
    round_length: int = 10
    stands_at_zero_hp: bool = False
    """Someone with no hit points left is still in the action."""
    tests: tuple[str, ...] = ()
    """The kinds of roll that a modifier to “all” applies to."""
    modifiable: tuple[str, ...] = ()
    """Other rolls and figures that the referee can put a modifier on."""
    endings: tuple[str, ...] = ()
    """Its named events that can end an effect, such as “a full rest”."""
    conditions: tuple[str, ...] = ()
    """Those that its own rules bring on or look for."""
    without: dict[str, str] = {}
    """The named steps, figures and rolls that it never plays, each with the nearest that it does, if there is one."""
    edges: tuple[str, str] = ("disadvantage", "advantage")
    """What it calls having the worse of it, and the better."""
    written: WrittenGame | None = None
    """For a game that is written as data."""

    def rule_name(self, title: str) -> str:
        return f"{self.name}.{'-'.join(words_of(title)) or slug(title)}"

    variant: Variant | None = None
    """How it differs from the ruleset whose modules it has."""
    first_choices: tuple[str, ...] = ()
    """The switches and recipes that are offered when a campaign is begun."""


class Rulebook:
    revised: "Callable[[str], Rulebook]"
    """The same ruleset under another text of house rules."""

    def __init__(
        self, ruleset: Ruleset, house: HouseRules, modules: Iterable[str], plugins: Iterable[str] = ()
    ) -> None:
        self.ruleset = ruleset
        self.types: dict[str, type[Thing]] = {Creature.shelf: ruleset.creature, Encounter.shelf: ruleset.encounter}
        self.rules: dict[str, Rule] = {}
        self.checks: dict[str, Action] = {}
        self.steps: dict[str, Function] = {}
        """Those that have a name."""
        self.actions: dict[str, Action] = {}
        self.options: dict[str, Option[Any]] = {}
        self.catalogs: dict[str, list[Catalog[Any]]] = {}
        self.layers: dict[Function, Layers] = {}
        self.in_force: dict[Function, Function] = {}
        """What to call for each step that anything answers or listens to."""
        self._own_answers: frozenset[Function] = frozenset()
        self.hooked_kinds: frozenset[str] = frozenset()
        """The kinds of roll that anything listens to. “all” is among them if a listener names none."""
        self.language: object = None
        """Whatever its house rules say in the language of steps, once that has been read."""
        self.notice: Callable[[Any, Creature], None] | None = None
        """Given the table and a creature, it puts in force whatever rules the creature bears."""
        self.laid: frozenset[Any] = frozenset()
        """The conditions and powers whose rules are in force."""
        self.plain = self
        """The same rules with none of those."""
        self.reads_blow = False
        """Some rule looks at the blow under way from within a check, which then cannot be solved apart from it."""
        self.panels: list[tuple[Draws, Function]] = []
        self.pages: dict[str, tuple[Page, Function]] = {}
        self.memory: dict[Hashable, Any] = {}
        """What has been worked out from these rules alone."""
        self.lists: dict[str, dict[str, Any]] = {}
        """The entries in force of each catalog that has been asked for."""
        self._entry_names: dict[str, dict[str, str]] = {}
        own = dict.fromkeys((module for name in modules for module in modules_in(name)), False)
        added = dict.fromkeys((module for name in plugins for module in modules_in(name)), True)
        for module, is_plugin in (own | added).items():
            for member in vars(module).values():
                self._collect(member, module.__name__, is_plugin)
        self.catalogs = {name: [c for c in same if not c.standby] or same for name, same in self.catalogs.items()}
        if ruleset.written:
            with located(ruleset.written.text, GAME_FILE):
                self._take_in(ruleset.written)
        self.house = self._fitted(house)
        self.settings = self.house.options
        self.renamed: dict[str, str] = {}
        """What a variant calls each rule that it has, by the name in the code."""
        self.cited: dict[str, str] = {}
        """The same, and what it cites in place of each rule that it lacks."""
        self._changes: list[Changes] = []
        if ruleset.variant:
            self._vary(ruleset.variant)
        self.rules = {name: rule.under(self.is_on) for name, rule in self.rules.items()}
        for name in self.house.data:
            with at("data", name):
                self.entries(self.catalogs[name][0])

    def copy(self) -> "Rulebook":
        """One that can be given more answers and listeners, while this stays as it is."""
        book = copy(self)
        book.layers = {step: layers.copy() for step, layers in self.layers.items()}
        book.in_force, book.memory = dict(self.in_force), {}
        return book

    def action(self, name: str) -> Action:
        if name not in self.actions:
            raise unknown("action", name, self.actions, "`tenfoot do` lists them.")
        return self.actions[name]

    def check(self, name: str) -> Action:
        if name not in self.checks:
            raise unknown("check", name, self.checks)
        return self.checks[name]

    def entries(self, catalog: Catalog[S]) -> dict[str, S]:
        if catalog.name not in self.lists:
            self.lists[catalog.name] = self.amendment(catalog).made(self.house.data.get(catalog.name, {}))
        return self.lists[catalog.name]

    def amendment(self, catalog: Catalog[Any]) -> Amendment:
        """A list as it is shipped for these options, ready for the house rules."""
        amendment = Amendment(catalog.name, {catalog.name: [catalog]} | self.catalogs, self.house)
        for changes in self._changes:
            if catalog.name in changes.data:
                amendment.vary(changes.data[catalog.name])
        for option in self.options.values():
            if option.rewords and self.is_on(option.name):
                amendment.reword(option.rewords)
        return amendment

    def entry_names(self, catalog: Catalog[Any]) -> dict[str, str]:
        if catalog.name not in self._entry_names:
            self._entry_names[catalog.name] = {slug(name): name for name in self.entries(catalog)}
        return self._entry_names[catalog.name]

    def keep(self, key: Hashable, found: T) -> T:
        """Put something in `memory`, which is emptied when it is full."""
        if len(self.memory) >= _MOST_REMEMBERED:
            self.memory.clear()
        self.memory[key] = found
        return found

    def add(self, function: Function, *, plugin: bool = False) -> None:
        """Enter a function as whatever its decorators declare it to be."""
        for mark in marks_of(function, object):
            self._enter(function, mark, plugin)

    def play_through(self, own: Function, twin: Function) -> None:
        """Whatever lies on `twin`, which is the same step as another rulebook made it, is to lie on `own`."""
        layers = self.layers[own] = self.layers[twin]
        layers.answers.insert(0, usual_result(own))
        self.in_force[own] = self.in_force[twin] = layers.combined()

    def is_on(self, option: str) -> bool:
        return option in self.options and bool(self.settings.get(option, self.options[option].default))

    def is_filled(self, step: Function) -> bool:
        return step in self.layers and bool(self.layers[step].answers)

    def has_own(self, step: Function) -> bool:
        """It is answered by more than plug-ins and house rules."""
        return step in self._own_answers

    def is_changed(self, *steps: Function) -> bool:
        """Does a plug-in or a house rule have a hand in any of these?"""
        return any(step in self.layers and self.layers[step].unforeseen for step in steps)

    def _collect(self, member: object, module: str, plugin: bool) -> None:
        if isinstance(member, Option):
            self.options[member.name] = member
        elif isinstance(member, Catalog) and member not in self.catalogs.setdefault(member.name, []):
            self.catalogs[member.name].append(member)
        elif isinstance(member, FunctionType) and member.__module__ == module:
            self.add(member, plugin=plugin)

    def _enter(self, function: Function, mark: object, plugin: bool) -> None:
        match mark:
            case Rule(listed=True):
                self.rules[mark.name] = mark
                if mark.pure:
                    self.checks[mark.name] = Action(Acts(mark.name, mark.title), function)
            case Named():
                self.steps[mark.name] = function
            case Acts():
                self.actions[mark.name] = Action(mark, function)
            case Fills() | Listens():
                layers = self.layers.setdefault(mark.step, Layers(mark.step))
                (layers.answers if isinstance(mark, Fills) else layers.listeners).append(function)
                layers.unforeseen |= plugin and not hasattr(function, "reads")
                self.in_force[mark.step] = layers.combined()
                if isinstance(mark, Fills) and not plugin:
                    self._own_answers |= {mark.step}
                if mark.step in (BeforeRoll, AfterRoll):
                    self.hooked_kinds |= frozenset(getattr(function, "kinds", [ALL_ROLLS]))
            case Draws():
                self.panels.append((mark, function))
            case Page():
                self.pages[mark.name] = mark, function

    def _take_in(self, game: WrittenGame) -> None:
        """A game's settings become options, and its lists are what is shipped, as far as house rules can tell."""
        for name, written in game.records.settings.items():
            with at("settings", name):
                title = game.margins["settings", name].part_of
                self.options[name] = setting(name, written, self.options, title and self.ruleset.rule_name(title))
        with at("data"):
            for name, changes in by_known_names("list", game.records.data, self.catalogs).items():
                with at(name):
                    made = Amendment(name, self.catalogs, game.records).made(changes)
                own = Catalog(name, self.catalogs[name][0].entry)
                own.raw, self.catalogs[name] = to_builtins(made, str_keys=True), [own]

    def _vary(self, variant: Variant) -> None:
        borrowed = {switch: it.procedure in self.house.borrow for switch, it in variant.without.items()}
        name, self.settings = self.ruleset.name, borrowed | self.settings
        self._changes = variant.changes(self.is_on)
        off = {self.options[switch].rule for switch in variant.without if not self.is_on(switch)}
        rules = variant.rules(name, self.rules, self._changes, off)
        restated = {f"{name}.{own}": it for changes in self._changes for own, it in changes.rules.items()}
        homes = {option: own for own, it in restated.items() for option in it.options}
        self.renamed = {was: rule.name for was, rule in rules.items()}
        self.cited = {was: own for own, it in restated.items() for was in it.also} | self.renamed
        self.rules = {rule.name: rule for rule in rules.values()}
        self.checks = {it.name: Action(Acts(it.name, it.title), it.call) for it in rules.values() if it.pure}
        for key, option in self.options.items():
            if key in variant.without:
                self.options[key] = option.varied(False, option.rule)
            elif key in homes or option.rule not in off:
                self.options[key] = option.varied(
                    option.default, homes.get(key) or self.renamed.get(option.rule, option.rule)
                )

    def _fitted(self, house: HouseRules) -> HouseRules:
        """The house rules with every option and list under its own name."""
        for name, written in house.settings.items():
            with at("settings", name):
                self.options[name] = setting(name, written, self.options)
        with at("options"):
            options = by_known_names("option", house.options, self.options)
            for name, value in options.items():
                with at(name):
                    options[name] = self.options[name].fitted(value)
        with at("data"):
            return replace(house, options=options, data=by_known_names("list", house.data, self.catalogs))
