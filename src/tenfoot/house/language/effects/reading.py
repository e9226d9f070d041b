"""Reading a list of effects, and what all effects share: `if`, `to` and `type`."""

import re
from collections.abc import Callable
from typing import Any, ClassVar

from msgspec import UNSET, Struct, UnsetType, field
from msgspec.structs import replace

from tenfoot.engine.blows import Blow, Weapon
from tenfoot.engine.creatures import Creature
from tenfoot.engine.house import Raw, at
from tenfoot.engine.shapes import build
from tenfoot.errors import TenfootError, unknown
from tenfoot.house.language.formula.names import Glossary, Names
from tenfoot.house.language.formula.parts import THEY
from tenfoot.house.language.formula.reading import Written, read_formula, read_label
from tenfoot.house.language.formula.values import CREATURE, ITEM, TRUTH, Absent, Formula, Scope, Type, local
from tenfoot.house.language.wording import for_one

Effects = list[Raw | str] | Raw | str
"""As the file has them: several, or one. Plain text is told to the players."""

THEM, IT = "them", "it"
OWN_BLOW = "own blow"
"""Among what a scope knows: the blow that was under way before an effect became the cause of harm."""
UNDER_WAY = "spell under way"
"""Among what a scope knows: the `Spelling`, if its effects are a spell's."""
MOST_NESTED = 10
VERBS = Glossary[type["Verb"]]()


class Done(Struct, frozen=True):
    run: Callable[[Scope], None]
    said: str
    facts: Glossary[Formula] | None = None
    """For a list of effects, all that can be named after them."""


class Spelling(Struct):
    roll_span: Callable[[Scope], int | None]
    marks: dict[str, int | str]
    """What any condition that it brings on remembers of it."""
    rolled: int | UnsetType | None = UNSET

    def span(self, scope: Scope) -> int | None:
        """How long the spell lasts, which is rolled only once."""
        if self.rolled is UNSET:
            self.rolled = self.roll_span(scope)
        return self.rolled


class Verb(Struct, kw_only=True, frozen=True):
    if_: Written = field(name="if", default="")

    quiet: ClassVar[bool] = False
    """It changes nothing by itself, so the journal need not name the rule for it."""

    tests_itself: ClassVar[bool] = False

    def read(self, names: Names) -> Done:
        raise NotImplementedError

    def formula(self, key: str, names: Names, wanted: Type | None = None) -> Formula:
        with at(key):
            return read_formula(getattr(self, key), names, wanted)

    def effects(self, key: str, names: Names) -> Done:
        with at(key.strip("_")):
            return read_effects(getattr(self, key), names)


class Befalls(Verb, kw_only=True, frozen=True):
    """An effect on each of those named by `to`, who is `them` meanwhile."""

    to: str = ""
    type: str = ""

    harms: ClassVar[bool] = False

    def upon(self, names: Names, they: "Subject") -> tuple[Callable[[Scope, Creature], None], str]:
        raise NotImplementedError

    def whom(self) -> tuple[str, str]:
        """The key that says whom it befalls, and what it says."""
        return "to", self.to

    def applies(self, names: Names) -> Callable[[Creature], bool]:
        """Those whom it would leave as they are are passed over."""
        return lambda _: True

    def read(self, names: Names) -> Done:
        applies = self.applies(names)
        to = self.recipients(names)
        each = local(THEM, CREATURE, THEY if to.many else to.said)
        act, said = self.upon(names.with_facts({THEM: each}), Subject(to))
        with at("type"):
            known = names.lexicon.relations[ITEM, "is"].labels
            words = re.split(r",|\bor\b", str(names.setting(self.type))) if names.setting(self.type) else ()
            qualities = frozenset(read_label(word, known(), "type of harm", names).lower() for word in words)

        def run(scope: Scope) -> None:
            table, outer = scope.table, scope.known.get(THEM)
            cause = qualities | {"spell"} if UNDER_WAY in scope.known else qualities
            for them in filter(applies, to.all(scope)):
                scope.count_work()
                if not self.quiet:
                    scope.name_the_rule()
                scope.known[THEM], blow = them, table.blow
                if self.harms or cause:
                    scope.known.setdefault(OWN_BLOW, blow)
                    table.blow = Blow(scope.me or them, them, Weapon(scope.title, qualities=cause, aimed=False))
                try:
                    act(scope, them)
                finally:
                    table.blow = blow
            scope.known[THEM] = outer

        return Done(run, f"{said} ({', '.join(sorted(qualities))})" if qualities else said)

    def recipients(self, names: Names) -> Formula:
        key, written = self.whom()
        with at(key):
            found = read_formula(written, names) if written else names.facts.get(THEM) or names.facts.get("self")
            if found is None:
                raise TenfootError('Nobody in particular acts here. Say whom it befalls, as in to = "party".')
            if found.type is not CREATURE:
                raise TenfootError(f"“{found.said}” is {found.kind}. Name someone, such as target, self or party.")
        return found


class Subject:
    """For a sentence: “the target takes”, but “they take”."""

    def __init__(self, who: Formula) -> None:
        self.said, self._plural = who.said, who.many or who.said == THEY

    def __call__(self, verb: str) -> str:
        first, _, rest = verb.partition(" ")
        return f"{self.said} {first if self._plural else for_one(first)} {rest}".strip()


def verb(cls: type[Any]) -> type[Any]:
    VERBS[re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cls.__name__).lower()] = cls
    return cls


def read_effects(written: Effects, names: Names) -> Done:
    """They are done in order. What one names with `let` is known to those after it."""
    if names.depth >= MOST_NESTED:
        raise TenfootError(f"Effects may nest at most {MOST_NESTED} deep. Make the inner part a rule of its own.")
    names, found = replace(names.with_facts({}), depth=names.depth + 1), []
    for place, each in enumerate(written if isinstance(written, list) else [written]):
        with at(*([place] if isinstance(written, list) else [])):
            found.append(_one({"tell": each} if isinstance(each, str) else each, names))
    runs = [each.run for each in found]

    def run(scope: Scope) -> None:
        for one in runs:
            one(scope)

    return Done(run, _in_turn([each.said for each in found if each.said]) or "nothing happens", names.facts)


def _in_turn(clauses: list[str]) -> str:
    """Plain clauses are joined by “and”. One with parts of its own would swallow the next."""
    is_plain = not any(mark in clause for clause in clauses for mark in (",", ";", ". ", " and ", "”"))
    return ", and ".join(clauses) if is_plain and len(clauses) == 2 else "; ".join(clauses)


def _one(written: Raw, names: Names) -> Done:
    verbs = [key for key in written if key in VERBS]
    if len(verbs) > 1:
        verbs = [
            key for key in verbs if not any(key in VERBS[it].__struct_encode_fields__ for it in verbs if it != key)
        ]
    if len(verbs) > 1:
        raise TenfootError(f"“{verbs[0]}” and “{verbs[1]}” are two effects. Give each its own {{ }}, in a list.")
    if not verbs:
        with at(first := next((key for key in written if key not in ("if", "to", "type")), "")):
            raise unknown("effect called", first, VERBS, "The reference lists them.")
    made = build(VERBS[verbs[0]], verbs[0], written)
    with at("if"):
        test = read_formula(made.if_, names, TRUTH) if made.if_ != "" and not made.tests_itself else None
    done, tells = made.read(names), not (made.quiet or isinstance(made, Befalls))

    def run(scope: Scope) -> None:
        scope.count_work()
        try:
            if test is None or test.value(scope):
                if tells:
                    scope.name_the_rule()
                done.run(scope)
        except Absent:
            pass

    return Done(run, f"if {test.said}, {done.said}" if test else done.said)
