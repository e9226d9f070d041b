"""Declaring rules. A rule is a plain function whose first argument is the table, and whose docstring is its text."""

import inspect
from collections.abc import Callable, Hashable
from enum import Enum, StrEnum
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast, get_type_hints

from msgspec import Struct

from tenfoot.engine.forwarding import forwarder
from tenfoot.engine.marks import F, Function, marking

if TYPE_CHECKING:
    from tenfoot.engine.table import AnyTable

T = TypeVar("T", bound="AnyTable")
R = TypeVar("R")


class Whose(StrEnum):
    AUTHOR = "author"
    BASE = "base game"
    OURS = "ours"
    HOUSE = "house"


class Rule:
    """A rulebook entry. Paragraphs that open with “Ruling:” or “Ours:” are kept apart from the author's."""

    def __init__(
        self, name: str, body: Function, whose: Whose, *, pure: bool, listed: bool, secret: bool = False
    ) -> None:
        self.name = name
        self.body = body
        self.whose = whose
        self.pure = pure
        self.listed = listed
        self.secret = secret

    @property
    def title(self) -> str:
        return self.name.partition(".")[2].replace("-", " ").capitalize()

    @property
    def text(self) -> str:
        return "\n\n".join(part for part in self._paragraphs if not part.startswith(("Ruling:", "Ours:")))

    @property
    def rulings(self) -> list[str]:
        return self._marked("Ruling:")

    @property
    def ours(self) -> list[str]:
        return self._marked("Ours:")

    @cached_property
    def outcomes(self) -> dict[str, Enum]:
        """What a check can come to, where it returns an enum. Someone who has already rolled may just name one."""
        returned = get_type_hints(self.body).get("return") if self.pure else None
        is_enum = isinstance(returned, type) and issubclass(returned, Enum)
        return {str(member.value): member for member in cast("type[Enum]", returned)} if is_enum else {}

    @cached_property
    def _paragraphs(self) -> list[str]:
        return [" ".join(part.split()) for part in (inspect.getdoc(self.body) or "").split("\n\n")]

    def _marked(self, label: str) -> list[str]:
        return [part.removeprefix(label).strip() for part in self._paragraphs if part.startswith(label)]


def rule(name: str, whose: Whose = Whose.AUTHOR, *, secret: bool = False) -> Callable[[F], F]:
    """A rule in the rulebook. Calls to it reach a referee's replacement, and its rolls link to it.

    A `secret` one is left out of the players' edition.
    """
    return lambda body: _through_rulebook(body, Rule(name, body, whose, pure=False, listed=True, secret=secret))


def check(name: str, whose: Whose = Whose.AUTHOR, *, secret: bool = False) -> Callable[[F], F]:
    """A rule that only rolls and returns an outcome: it changes and says nothing, so it can be solved once.

    `tenfoot check` offers its ordinary parameters. Keyword-only ones, such as `by`, are for other rules.
    """
    return lambda body: _through_rulebook(body, Rule(name, body, whose, pure=True, listed=True, secret=secret))


def part_of(name: str, *, pure: bool = False) -> Callable[[F], F]:
    """More of a rule whose text stands on another function. `pure` makes the promise that a check makes."""
    return lambda body: _through_rulebook(body, Rule(name, body, Whose.AUTHOR, pure=pure, listed=False))


def slot(default: F) -> F:
    """A question that shared code asks of whichever ruleset is in play. The body is the answer if none `fills` it."""
    return forwarder(default)


def remembered(work: F) -> F:
    """For a function of the table and hashable arguments that reads nothing but the rules in force, and rolls nothing.

    Its answers are shared, so nobody may change one.
    """

    @wraps(work)
    def call(table: "AnyTable", *args: Hashable) -> Any:
        found = table.rulebook.memory.get((work, args))
        return table.rulebook.keep((work, args), work(table, *args)) if found is None else found

    return cast("F", call)


def held(work: Callable[[T], R]) -> Callable[[T], R]:
    """For a function of the table whose answer no round of fighting changes. A steady table works it out once."""

    @wraps(work)
    def call(table: T) -> R:
        if work in table.held:
            found: R = table.held[work]
        else:
            found = work(table)
            if table.steady:
                table.held[work] = found
        return found

    return call


class Fills(Struct, frozen=True):
    replaced: Function


def fills(replaced: Function) -> Callable[[F], F]:
    """Answer a slot, or stand in for a rule wherever it is called. It may leave out the last parameters."""
    return marking(Fills(replaced))


def original(replaced: F) -> F:
    """A rule or slot as written, for a replacement that builds on it."""
    return cast("F", vars(replaced)["__wrapped__"])


def _through_rulebook(body: F, entry: Rule) -> F:
    return marking(entry)(forwarder(body, entry))
