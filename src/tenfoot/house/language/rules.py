"""One rule: what it is on, when it applies, and what it then does to the step."""

from collections.abc import Callable, Sequence
from enum import Enum, IntEnum
from typing import Any

from msgspec import Struct, field, to_builtins
from msgspec.structs import replace

from tenfoot.engine.creatures import NPC, Creature
from tenfoot.engine.figures import Mod, total_of
from tenfoot.engine.house import at, known_name
from tenfoot.engine.names import slug
from tenfoot.engine.rules import Rule
from tenfoot.errors import TenfootError, unknown
from tenfoot.game.marked_text import part_text
from tenfoot.house.language.effects import Done, Effects, read_effects
from tenfoot.house.language.effects.steps import RESULT, USUAL, play_usual
from tenfoot.house.language.effects.telling import is_unfit, read_text
from tenfoot.house.language.formula.arithmetic import amount, as_type, joined
from tenfoot.house.language.formula.names import Glossary, Names, labels
from tenfoot.house.language.formula.parts import THEY
from tenfoot.house.language.formula.reading import Written, read_formula
from tenfoot.house.language.formula.values import (
    CREATURE,
    DICE,
    NUMBER,
    ROLLED_AS,
    TRUTH,
    WORD,
    Absent,
    Formula,
    Scope,
    present,
)
from tenfoot.house.language.limits import Cost, Limit, Period
from tenfoot.house.language.members import argument_for
from tenfoot.house.language.moments import Moment, during_blow
from tenfoot.house.language.wording import wordings

ANYONE = "anyone"
SELF = Formula(CREATURE, lambda scope: scope.me, THEY)
NOBODY = Formula(CREATURE, lambda scope: None, "")

_TOLD_FIGURES = ("attacks", "backstab")
"""These are read only in the act, so the journal can name a rule that changes one."""
_ROLLED_AS = {"to hit": "attack", "own initiative": "initiative"}
_ROLLED_AS |= {name: name for name in ("save", "skill", "morale", "reaction", "initiative")}
_ONLY_AFTER = "is not known until the dice are rolled. Use it in a rule that has only `then`."


class WrittenRule(Struct, kw_only=True, frozen=True, omit_defaults=True):
    on: str | list[str] = ""
    about: str = ""
    as_: str = field(name="as", default="")
    each: str = ""
    when: Written = ""
    once: Period = ""
    times: Written = 1
    offer: str = ""
    accept: Written = True
    cost: dict[str, Written] = {}
    refuse: str = ""
    first: Effects = []
    with_: dict[str, Written] = field(name="with", default_factory=dict)
    instead: Effects | None = None
    use: Written = ""
    add: Written = ""
    then: Effects = []
    secret: bool = False

    @property
    def acts(self) -> bool:
        """It has a hand in the step, and does not only follow it."""
        return any((self.refuse, self.first, self.with_, self.instead is not None, self.use != "", self.add != ""))


class Tier(IntEnum):
    """Where a rule lies on its step, the lowest first. Within a tier, a later rule lies over an earlier."""

    REPLACES = 0
    CHANGES = 1
    FOLLOWS = 2
    PREPARES = 3
    AVERTS = 4
    REFUSES = 5


class LaidRule:
    """A written rule, checked against one moment."""

    def __init__(self, title: str, written: WrittenRule, moment: Moment, names: Names, only: Written = "") -> None:
        """`only` is a test that it takes from the power that it is part of."""
        self.title, self.written, self.moment = title, written, moment
        self.entry: Rule | None = None
        """Its entry in the rulebook, to which its rolls link."""
        self.untold = "House rule: {title}"
        self.acts = written.acts
        _must_fit(written, moment)
        names = self._names(names)
        tests = []
        for key, test in (("on", moment.only), ("for", only), ("when", written.when)):
            with at(key):
                tests += [read_formula(test, names, TRUTH)] if test != "" else []
        self.tests = tests[bool(moment.only) :]
        self.claims = [claim for test in tests for claim in test.implied]
        self.when = joined("and", tests).value if tests[1:] else tests[0].value if tests else None
        self._read_gates(names)
        self._read_deeds(names)
        self.read = names.read
        self.reads_natural = bool(self.read & {"natural", "face", "margin"}) and not moment.rolls
        self.reads_blow = self.reads_natural or bool(self.read & self._of_the_blow)
        self.tier = self._tier()

    def _names(self, names: Names) -> Names:
        written, moment = self.written, self.moment
        facts = (during_blow() if "attacker" not in moment.facts else {}) | moment.facts
        self._of_the_blow = {slug(name) for name in facts if name not in moment.facts}
        later = dict.fromkeys(("natural", "total"), _ONLY_AFTER) if moment.rolls and self.acts else {}
        facts = {name: it for name, it in facts.items() if name not in later}
        if example := moment.result:
            facts[USUAL] = replace(
                example, value=self._usual, said=f"the usual {'dice' if example.type is DICE else 'result'}"
            )
            if not (moment.rolls or moment.is_figure):
                facts["again"] = replace(example, value=self._again, said="the result of a second try")
            if not moment.rolls:
                said = moment.wording.yes if example.type is TRUTH else moment.wording.result
                facts[RESULT] = replace(example, value=self._result_so_far, said=said, opposite=moment.wording.no)
        names = replace(
            names.with_facts(facts), rolls=not moment.is_figure, later=Glossary(later), read=set(), holders={}
        )
        names.step = moment.step
        names.result = replace(moment.result, type=NUMBER) if moment.rolls and moment.result else moment.result
        with at("as"):
            roles = [name for name, it in facts.items() if it.type is CREATURE and not it.many]
            self.role = known_name("part in this step called", written.as_, [*roles, ANYONE]) if written.as_ else ""
        self.role = self.role or ("who" if "who" in facts else "")
        self.whose = facts[self.role].value if self.role in facts else None
        with at("each"):
            self.each = read_formula(written.each, names) if written.each else None
            if self.each and not (self.each.many and self.each.type is CREATURE):
                raise TenfootError(f"“{self.each.said}” is {self.each.kind}. Name several, such as party.")
        if not (self.role or self.each or names.subject.said):
            return names
        is_who = "who" not in facts or (self.role == "who" and not self.each)
        own = {"self": SELF, **({"who": SELF} if is_who else {})}
        if self.role in facts and not self.each:
            own[self.role] = replace(facts[self.role], said=THEY)
        return replace(names.with_facts(own), subject=SELF)

    def _read_gates(self, names: Names) -> None:
        written = self.written
        self.limit = Limit(self.title, written.once, written.times, names) if written.once else None
        self.cost = Cost(written.cost, names) if written.cost else None
        with at("offer"):
            self.offer = read_text(written.offer, names) if written.offer else None
        with at("accept"):
            self.accept = read_formula(written.accept, names, TRUTH)

    def _read_deeds(self, names: Names) -> None:
        written, moment = self.written, self.moment
        self.refuse = read_effects({"refuse": written.refuse}, names) if written.refuse else None
        self.first = _effects("first", written.first, names)
        names = replace(names, facts=self.first.facts) if self.first and self.first.facts else names
        self.then = _effects("then", written.then, names)
        self.instead = None
        if written.instead is not None:
            with at("instead"):
                self.instead = read_effects(written.instead, replace(names, acts_instead=True))
        self.changed = {}
        for fact, formula in written.with_.items():
            with at("with", fact):
                like = moment.facts[name := known_name("fact that can be changed called", fact, moment.places)]
                self.changed[name] = read_formula(formula, names, like.type, like)
        self._makers = {name: argument_for(moment.step, name.replace(" ", "_")) for name in self.changed}
        self.use = self.add = None
        if moment.result:
            with at("use"):
                self.use = (
                    read_formula(written.use, names, moment.result.type, moment.result) if written.use != "" else None
                )
            with at("add"):
                self.add = amount(read_formula(written.add, names), names) if written.add != "" else None
                if self.add and (moment.result.type is not DICE or (moment.rolls and self.add.type is NUMBER)):
                    self.add = as_type(self.add, NUMBER, names)
                    as_type(replace(moment.result, type=NUMBER) if moment.rolls else moment.result, NUMBER, names)

    @property
    def has_own_result(self) -> bool:
        """Whenever its test is met, the rules beneath it count for nothing."""
        beneath = {USUAL, "again", RESULT, *["dice"] * bool(self.moment.rolls)}
        builds_on_usual = bool(self.read & beneath) or USUAL in str(self.written.instead)
        return bool(self.instead or self.use) and not (builds_on_usual or self.offer or self.limit or self.cost)

    def _tier(self) -> Tier:
        if self.refuse:
            return Tier.REFUSES
        if self.instead and self.moment.is_averted:
            return Tier.AVERTS
        if self.instead or self.use:
            return Tier.REPLACES if self.has_own_result else Tier.CHANGES
        return Tier.CHANGES if self.add else Tier.PREPARES if self.acts else Tier.FOLLOWS

    def _usual(self, scope: Scope) -> Any:
        found = scope.facts[0].ask.dice.text if self.moment.rolls else play_usual(scope)
        return total_of(found) if self.moment.has_mods else found  # type: ignore[arg-type]

    def _again(self, scope: Scope) -> Any:
        return present(scope.below)(scope.facts)

    def _result_so_far(self, scope: Scope) -> Any:
        return scope.known[RESULT] if RESULT in scope.known else self._usual(scope)

    def applies(self, scope: Scope) -> bool:
        """Its test is met, it is not used up, it can be paid for, and it is wanted. It is then paid for."""
        try:
            applies = (not self.when or self.when(scope)) and not (self.written.secret and scope.table.for_players)
            if applies:
                scope.saw_secret, scope.untold = False, self.untold
                applies = not (self.limit or self.cost or self.offer) or self._passes_gates(scope)
        except Absent:
            applies = False
        if scope.table.triggers.seen is not None:
            scope.table.triggers.note(self.title, bool(applies))
        return bool(applies)

    def _passes_gates(self, scope: Scope) -> bool:
        """A refusal with a limit lets that many through."""
        if self.limit and self.limit.left(scope) <= 0:
            return bool(self.refuse)
        due = self.cost.due(scope) if self.cost else []
        if self.cost and self.cost.lacking(scope, due):
            return bool(self.refuse)
        if self.offer:
            prompt, me = part_text(self.offer[0](scope), brackets="")[0], scope.me
            asked = None if is_unfit(scope) or self.written.secret else _asked(me, scope)
            if not scope.table.offer(prompt, default=self.accept.value(scope), kind=self.title, by=asked):
                return False
        if self.limit:
            self.limit.use(scope)
        if self.cost:
            scope.name_the_rule()
            self.cost.pay(scope, due)
        return not self.refuse

    def run(self, scope: Scope, deed: Callable[[Scope], Any]) -> Any:
        """Do something as this rule: in secret if it is one, and under its name."""
        table = scope.table
        if not table.follows_rules:
            return deed(scope)
        with table.secretly(self.written.secret or (self.acts and self.moment.is_secret)):
            return table.follow(self.entry, lambda _: deed(scope), (), {}) if self.entry else deed(scope)

    def act(self, scope: Scope) -> Any:
        """Play the step under this rule, and give its result."""
        if self.moment.name in _ROLLED_AS:
            scope.known[ROLLED_AS] = _ROLLED_AS[self.moment.name]
        for done in (self.refuse, self.first):
            if done:
                carry_out(done, scope)
        if self.changed:
            scope.facts = self._changed_facts(scope)
        if self.instead:
            if not self.written.instead:
                scope.name_the_rule()
            carry_out(self.instead, scope)
        elif self.use or self.add:
            self._work_out(scope)
        else:
            play_usual(scope)
        if self.then:
            carry_out(self.then, scope)
        return self.outcome(scope)

    def _changed_facts(self, scope: Scope) -> Sequence[Any]:
        facts = list(scope.facts)
        for name, formula in self.changed.items():
            place, value = self.moment.places[name], self._makers[name](formula.value(scope))
            if facts[place] != value:
                facts[place] = value
                _tell_result(scope, name, value)
        return facts

    def _work_out(self, scope: Scope) -> None:
        moment = self.moment
        try:
            value = self.use.value(scope) if self.use else self._usual(scope)
            more = self.add.value(scope) if self.add else 0
        except Absent:
            play_usual(scope)
            return
        if more:
            value = f"{value}+{more}".replace("+-", "-") if isinstance(value, str) else value + more
        scope.known[RESULT] = value
        is_told = scope.table.journal is not None and (not moment.is_figure or moment.name in _TOLD_FIGURES)
        if is_told and (USUAL not in scope.known or value != self._usual(scope)):
            if isinstance(value, bool):
                scope.name_the_rule(f", so {moment.wording.yes if value else moment.wording.no}")
            else:
                _tell_result(scope, "outcome" if moment.wording.result == "the outcome" else moment.name, value)

    def outcome(self, scope: Scope) -> Any:
        """The result in the form that the step returns."""
        known, moment = scope.known, self.moment
        if moment.result is None or RESULT not in known:
            return known[USUAL] if USUAL in known else _nothing(moment)
        value = known[RESULT]
        if moment.has_mods:
            under = known.get(USUAL, ())
            return [*under, Mod(value - total_of(under), scope.title, self.written.secret)]
        if moment.result.type is not WORD:
            return value
        if issubclass(moment.returns, Enum):
            value = known_name(f"result of “{moment.name}”, in “{self.title}”,", value, map(str, moment.returns))
        return moment.returns(value)


def read_rule(title: str, written: WrittenRule, names: Names, only: Written = "") -> list[LaidRule]:
    """One for each step that it is on."""
    known, found = names.lexicon.moments, []
    if not written.on:
        raise TenfootError(f'“{title}” is on no step. Add a line such as on = "hit".')
    for name in [written.on] if isinstance(written.on, str) else written.on:
        with at("on"):
            if (name := str(names.setting(name))) not in known:
                meant = next((step for step, it in wordings().items() if name in labels(it.also)), "")
                if meant in known:
                    raise TenfootError(f'There is no step called “{name}”. Write on = "{meant}": {known[meant].about}')
                raise unknown("step called", name, known, "The reference lists them.")
        found.append(LaidRule(title, written, known[name], names, only))
    return found


def carry_out(done: Done, scope: Scope) -> None:
    triggers = scope.table.triggers
    scope.count_work()
    triggers.note(scope.title, applied=True)
    triggers.depth += 1
    try:
        done.run(scope)
    finally:
        triggers.depth -= 1


def _must_fit(written: WrittenRule, moment: Moment) -> None:
    given = to_builtins(written)
    if not (written.acts or written.then or written.cost):
        raise TenfootError("This rule does nothing. Give it use, add, with, first, instead, refuse or then.")
    barred = {
        "has no result to change. Change its facts with `with`, or use `instead` or `then`": ("use", "add")
        * (not moment.result),
        "is a figure, which is only worked out. A rule on it has `when`, and `use` or `add`": (
            ("once", "offer", "cost", "refuse", "first", "instead", "then") * moment.is_figure
        ),
        "is a roll. Change its dice with `use`, or follow it with `then`": ("with", "instead", "refuse")
        * bool(moment.rolls),
        "has one result. Use `instead` or `use`, and not both": ("use", "add") * ("instead" in given),
        "happens once, so a rule for `each` can only follow it with `then`": ("each",) * written.acts,
    }
    for reason, keys in barred.items():
        for key in (key for key in keys if key in given):
            with at(key):
                raise TenfootError(f"`{key}` does not fit here: “{moment.name}” {reason}.")
    if written.times != 1 and not written.once:
        with at("times"):
            raise TenfootError('So many times in what? Add a line such as once = "day".')


def _effects(key: str, written: Effects, names: Names) -> Done | None:
    with at(key):
        return read_effects(written, names) if written else None


def _asked(me: Creature | None, scope: Scope) -> Creature | None:
    """A monster's blow is its target's to answer."""
    blow = scope.table.blow
    return blow.target if blow and blow.who is me and me.role is NPC and "{who}" not in scope.untold else me


def _tell_result(scope: Scope, name: str, value: object) -> None:
    told = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    scope.name_the_rule(f" makes the {name} {told}".replace("{", "{{").replace("}", "}}"))


def _nothing(moment: Moment) -> Any:
    """The result of a step that something else took the place of."""
    if moment.result is None:
        return None
    if issubclass(moment.returns, Enum):
        return next(iter(moment.returns))
    return "0" if moment.result.type is DICE else moment.returns()
