"""A check that takes arguments: one roll, and what it comes to. It needs no campaign, and any formula can call it."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cache, partial
from inspect import Parameter, signature
from typing import Annotated, Any, Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.dice import parse
from tenfoot.engine import steps
from tenfoot.engine.actions import action
from tenfoot.engine.creatures import Creature, Role
from tenfoot.engine.figures import Mod
from tenfoot.engine.house import at
from tenfoot.engine.marks import Function
from tenfoot.engine.names import slug
from tenfoot.engine.parameters import Arg
from tenfoot.engine.rules import Whose
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError
from tenfoot.game.plans import edges_of
from tenfoot.game.saves import own_save, saves
from tenfoot.house.language.actions import argument_name, command_name, declared
from tenfoot.house.language.formula.arithmetic import amount, summed
from tenfoot.house.language.formula.functions import LOW_IS_GOOD
from tenfoot.house.language.formula.names import Member, Names
from tenfoot.house.language.formula.reading import Written, read_formula
from tenfoot.house.language.formula.values import DICE, NUMBER, ROLLED_AS, TRUTH, WORD, Formula, Scope, constant, local

OTHERWISE = "otherwise"
_SAVED = ("failure", "success")
_ROLLED = {"natural": "the natural roll", "total": "the total"}
_TYPES = {"number": NUMBER, "dice": DICE, "yes or no": TRUTH, "edge": NUMBER}


class WrittenCheck(Struct, kw_only=True, frozen=True):
    about: str = ""
    takes: dict[str, int | Literal["number", "dice", "yes or no", "edge"] | list[str]] = {}
    """A plain number is one that may be left out, and is then that."""
    roll: Written
    against: Written = ""
    """The number from which its `margin` is reckoned."""
    kind: str = ""
    """For modifiers and for rules on rolls. Left out: its name, and also that of any step that it settles."""
    under: bool = False
    """Low is good, so a modifier that helps is taken off."""
    outcomes: dict[str, Written] = {}
    """The first whose test is met."""
    result: Written = ""
    """A number, in place of outcomes."""
    button: bool = False
    """The referee can roll it by itself, for nobody in particular."""
    secret: bool = False


def takes_arguments(written: object) -> bool:
    """Under [checks], one with a `roll` is of this kind, and one with `dice` is a table of outcomes."""
    return isinstance(written, dict) and "roll" in map(slug, written)


def kind_of(title: str, written: WrittenCheck) -> str:
    return (written.kind or title).lower().removesuffix(" roll")


@cache
def _outcomes_called(words: tuple[str, ...]) -> type[StrEnum]:
    """Every rulebook has the same ones, so that a plug-in can tell them with `is`."""
    return cast("type[StrEnum]", StrEnum("Outcome", {f"o{n}": it for n, it in enumerate(words)}))


class _Argument:
    def __init__(self, name: str, takes: int | str | list[str], table: AnyTable) -> None:
        if takes == []:
            raise TenfootError("There is nothing to choose. List the choices.")
        self.name, self.key = name, argument_name(name)
        self.edges = edges_of(table) if takes == "edge" else {}
        self.choices = takes if isinstance(takes, list) else [*self.edges]
        self.type = WORD if isinstance(takes, list) else NUMBER if isinstance(takes, int) else _TYPES[takes]
        self.default: object = self.choices[0] if self.choices else False if self.type is TRUTH else Parameter.empty
        self.default = takes if isinstance(takes, int) else self.default
        words = (lambda: self.choices) if self.type is WORD else None
        self.fact = replace(local(self.key, self.type, f"the {name}"), words=words)

    def parameter(self) -> Parameter:
        hint: Any = Literal[*self.choices] if self.choices else {NUMBER: int, TRUTH: bool}.get(self.type, str)
        annotation = Annotated[hint, Arg("Such as d8." * (self.type is DICE), label=self.name.capitalize())]
        return Parameter(self.key, Parameter.POSITIONAL_OR_KEYWORD, default=self.default, annotation=annotation)

    def given(self, value: Any) -> Any:
        """From a formula's value to what the check takes."""
        return next(word for word, it in self.edges.items() if it == (value > 0) - (value < 0)) if self.edges else value

    def value(self, given: Any) -> Any:
        return self.edges[given] if self.edges else parse(given).text if self.type is DICE else given


class Check:
    def __init__(self, title: str, name: str, written: WrittenCheck, names: Names, whose: Whose) -> None:
        self.title, self.written, self._arguments = title, written, []
        self._outcomes = _outcomes_called(tuple(written.outcomes))
        names = replace(names.with_facts({}), rolls=False)
        for label, takes in written.takes.items():
            with at("takes", label):
                names.must_be_free(label)
                self._arguments.append(argument := _Argument(label, takes, names.lexicon.table))
                names.facts[label] = argument.fact
        self._read(names)
        names.lexicon.played.add(f"{kind_of(title, written)} roll")
        parameters = [
            it.parameter() for it in sorted(self._arguments, key=lambda it: it.default is not Parameter.empty)
        ]
        returns = self._outcomes if written.outcomes else int
        self._order = [it.name for it in parameters]

        def roll(
            table: AnyTable,
            *by_place: Any,
            by: Creature | None = None,
            told: bool = True,
            why: str = "",
            helped: int = 0,
            as_: str = "",
            **named: Any,
        ) -> Any:
            return self._roll(table, dict(zip(self._order, by_place, strict=False)) | named, by, told, why, helped, as_)

        for_rules = [it for it in signature(roll).parameters.values() if it.kind is Parameter.KEYWORD_ONLY]
        self.step = steps.check(name, whose)(declared(roll, written.about or title, parameters + for_rules, returns))
        self._parameters, self._returns = parameters, returns

    def _read(self, names: Names) -> None:
        written = self.written
        with at("roll"):
            self._total = amount(read_formula(written.roll, names), names)
            parts = self._total.terms or ((1, self._total),)
            if self._total.type is not DICE:
                raise TenfootError(f"“{self._total.said}” has no dice in it. Give some, as in “1d20 + bonus”.")
        self._dice = summed([part for part in parts if part[1].type is DICE])
        self._added = [(sign, it) for sign, it in parts if it.type is NUMBER]
        with at("against"):
            self._against = read_formula(written.against, names, NUMBER) if written.against != "" else None
        rolled = _ROLLED | ({"margin": "the margin"} if self._against else {})
        names = names.with_facts({it: local(it, NUMBER, said) for it, said in rolled.items()})
        if bool(written.outcomes) == (written.result != ""):
            raise TenfootError(f"“{self.title}” needs `outcomes`, or else a `result`. Give it one of the two.")
        self._tests: dict[str, Formula] = {}
        for place, (outcome, test) in enumerate(written.outcomes.items(), 1):
            with at("outcomes", outcome):
                if (slug(str(test)) == OTHERWISE) != (place == len(written.outcomes)):
                    raise TenfootError(f'The last outcome, and no other, is whatever is left. Make it "{OTHERWISE}".')
                if place < len(written.outcomes):
                    self._tests[outcome] = read_formula(test, names, TRUTH)
        with at("result"):
            self._result = read_formula(written.result, names, NUMBER) if written.result != "" else None

    def _roll(
        self, table: AnyTable, given: dict[str, Any], by: Creature | None, told: bool, why: str, helped: int, as_: str
    ) -> Any:
        """Unless they may be `told`, the journal has none of its arguments but those that are added to the dice."""
        scope, written = Scope(table, (), by, self.title), self.written
        scope.known[LOW_IS_GOOD] = written.under
        for it in self._arguments:
            scope.known[it.key] = it.value(given.get(it.key, it.default))
        mods = [
            Mod(sign * it.value(scope), it.said.removeprefix("the ") * (it.fixed is None)) for sign, it in self._added
        ]
        mods += [Mod(-helped if written.under else helped, "modifier")] if helped else []
        shown = [
            f"{it.name} {given[it.key]}"
            for it in self._arguments
            if told and it.type is NUMBER and not it.edges and given.get(it.key, it.default) != it.default
            if all(mod.source != it.name for mod in mods)
        ]
        label = ", ".join([f"{self.title} ({why})".removesuffix(" ()").lower(), *shown])
        kind, target = kind_of(self.title, written), self._against.value(scope) if self._against else None
        roll = table.roll(
            self._dice.value(scope),
            as_ or kind,
            by=by,
            label=label,
            mods=mods,
            under=written.under,
            secret=written.secret,
            target=target,
            also=kind if as_ not in ("", kind) else "",
        )
        margin = (roll.total - (target or 0)) * (-1 if written.under else 1)
        scope.known.update(natural=roll.natural, total=roll.total, margin=margin)
        if self._result:
            return self._result.value(scope)
        met = (outcome for outcome, test in self._tests.items() if test.value(scope))
        return self._outcomes(next(met, next(reversed(written.outcomes))))

    def member(self) -> Member:
        """As formulas call it: “save check(STR)”, or “target.save check(target.STR)”."""
        arguments = self._arguments

        def read(scope: Scope, who: Creature, *values: Any, helped: int = 0) -> Any:
            given = {it.key: it.given(value) for it, value in zip(arguments, values, strict=False)}
            is_told = not scope.saw_secret or who.role is Role.NPC
            why = scope.title if slug(self.title) not in slug(scope.title) else ""
            as_, blow = "" if self.written.kind else scope.known.get(ROLLED_AS, ""), scope.table.blow
            as_ = "defence" if as_ == "attack" and blow and blow.who is not who else as_
            return self.step(scope.table, **given, by=who, told=is_told, why=why, helped=helped, as_=as_)

        is_save = kind_of(self.title, self.written) == "save" and {*self.written.outcomes} == {*_SAVED}
        needed = max((place for place, it in enumerate(arguments, 1) if it.default is Parameter.empty), default=0)
        return Member(
            f"{self.title} check",
            WORD if self.written.outcomes else NUMBER,
            read,
            self.written.about,
            takes=tuple(it.fact for it in arguments),
            optional=len(arguments) - needed,
            words=(lambda: [*self.written.outcomes]) if self.written.outcomes else None,
            rolls=True,
            fitted=partial(self._as_a_save, read) if is_save else None,
        )

    def _as_a_save(self, read: Callable[..., Any], names: Names, given: Sequence[Formula]) -> Callable[..., Any]:
        """Rules on `save` hold for it, unless it is one of them. It is a save of the first ability that it is given."""
        terms = (term for it in given[:1] for _, term in it.terms or ((1, it),))
        ability = next((it.ability for it in terms if it.ability), constant("").value)

        def save(scope: Scope, who: Creature, *values: Any) -> Any:
            def roll(modifier: int) -> bool:
                return bool(read(scope, who, *values, helped=modifier) == _SAVED[True])

            return self._outcomes(_SAVED[bool(own_save(scope.table, who, ability(scope), 0, roll))])

        return read if names.step is saves else save

    def command(self) -> Function:
        """For one that has a `button`."""

        def act(table: AnyTable, **given: Any) -> Any:
            return self.step(table, **given)

        example = " ".join("d6" if it.type is DICE else "10" for it in self._arguments if it.default is Parameter.empty)
        about = f"Make the {self.title.lower()} check, for nobody in particular."
        return action(command_name(self.title), self.title, example=example)(
            declared(act, about, self._parameters, self._returns)
        )

    @property
    def said(self) -> str:
        ends = [f"{outcome} if {test.said}" for outcome, test in self._tests.items()]
        end = self._result.said if self._result else ", ".join([*ends, f"and otherwise {[*self.written.outcomes][-1]}"])
        against = f" against {self._against.said}" if self._against else ""
        return f"Roll {self._total.said}{against}. It is {end}."
