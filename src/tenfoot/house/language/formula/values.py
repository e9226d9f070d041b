"""What a formula is, what it can stand for, and what it is worked out against."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any

from msgspec import Struct

from tenfoot.engine.blows import Weapon
from tenfoot.engine.creatures import NPC, Creature, Item
from tenfoot.engine.figures import Mod
from tenfoot.engine.journal import Kind
from tenfoot.engine.table import AnyTable

ROLL_KIND = "house effect"
ROLLED_AS = "rolled as"
"""Among what a scope knows: the kind of roll that its step is settled by."""
LARGEST = 10**9


class Type(StrEnum):
    NUMBER = "a number"
    DICE = "dice"
    """Not yet rolled. Its value is their notation."""
    TRUTH = "yes or no"
    WORD = "a word"
    CREATURE = "a creature"
    ITEM = "an item"


NUMBER, DICE, TRUTH, WORD, CREATURE, ITEM = Type


class Held(Struct, frozen=True):
    """An item in someone's hands. A claw or a spell's flame is one too, though it is on no sheet."""

    owner: Creature | None
    item: Item
    weapon: Weapon | None = None


class Absent(Exception):
    """A formula asked for a figure of someone who is not there, such as the attacker of one who drowns."""


class Scope:
    """One rule at one moment."""

    __slots__ = ("below", "facts", "kind", "known", "me", "saw_secret", "table", "title", "untold")

    def __init__(self, table: AnyTable, facts: Sequence[Any], me: Creature | None, title: str) -> None:
        self.table = table
        self.facts = facts
        """Those of the step, in the order of its parameters."""
        self.me = me
        """Whose rule it is: `self`."""
        self.title = title
        self.known: dict[str, Any] = {}
        """What the rule has named as it went along."""
        self.kind = ROLL_KIND
        """That of the rolls that it makes."""
        self.saw_secret = False
        """It has read something that players may not know."""
        self.untold = ""
        """How the journal is to name the rule, once it does something."""
        self.below: Callable[[Sequence[Any]], Any] | None = None
        """Plays the step as it would go without this rule."""

    def count_work(self) -> None:
        """One more thing is done. `known` stands for the scope, so that it and the table do not keep each other."""
        self.table.triggers.spend(self.known, self.title)

    def name_the_rule(self, what: str = "", aside: str = "") -> None:
        if self.untold and self.table.journal is not None and not self.table.is_quiet:
            told, me = self.untold + what, self.me
            hidden = self.is_secret and (bool(what) or "{who}" in told or me is None or me.hidden)
            self.table.say(f"{told}.", aside=aside, who=me, title=self.title, secret=hidden, style=Kind.STEP)
        self.untold = ""

    @property
    def is_secret(self) -> bool:
        """Whether a number that it has worked out must be kept from the players."""
        return self.saw_secret or self.me is None or self.me.role is NPC

    def roll(self, dice: str, mods: Sequence[Mod] = ()) -> int:
        secret = self.saw_secret or self.me is None
        return self.table.roll(dice, self.kind, by=self.me, label=self.title, mods=mods, secret=secret).total

    def reaches(self, dice: str, target: int) -> bool:
        secret = self.saw_secret or self.me is None
        return self.table.reaches(dice, target, self.kind, by=self.me, label=self.title, secret=secret)


Value = Callable[[Scope], Any]


class Claim(Struct, frozen=True):
    """Something that is so whenever a test is met. Two tests whose claims clash are never met together."""

    about: str
    among: frozenset[str] | range = frozenset()
    denied: bool = False
    is_one: bool = False
    """It has one value, as a number or a word has. A creature can be several things at once."""


class Formula(Struct, frozen=True):
    type: Type
    value: Value
    said: str
    """In English."""
    many: bool = False
    """Its value is a list of its type."""
    words: Callable[[], Sequence[str]] | None = None
    """All the words that it can be, where those are known."""
    fixed: Any = None
    """Its value, if that is the same at every moment."""
    terms: tuple[tuple[int, "Formula"], ...] = ()
    """For a sum, each part with its sign."""
    claims: tuple[Claim, ...] = ()
    ability: Value | None = None
    """For a score or a modifier, which ability's it is."""
    opposite: str = ""
    """For a test, its denial in English, where that is not made by adding “not”."""

    @property
    def implied(self) -> tuple[Claim, ...]:
        """Of a test. One that cannot be taken apart claims just itself."""
        return self.claims or (Claim(self.said),)

    def all(self, scope: Scope) -> list[Any]:
        """The creatures or items that it stands for: one, several or none."""
        found = self.value(scope)
        return [*found] if self.many else [found] if found else []

    @property
    def kind(self) -> str:
        return f"several, each {self.type}" if self.many else self.type


def constant(value: int | bool | str, type: Type | None = None) -> Formula:
    type = type or (TRUTH if isinstance(value, bool) else NUMBER if isinstance(value, int) else WORD)
    said = ("yes" if value else "no") if type is TRUTH else str(value)
    return Formula(type, lambda _: value, said, fixed=value)


def local(name: str, type: Type, said: str = "", *, many: bool = False) -> Formula:
    """Something that a rule names as it goes along."""

    def value(scope: Scope) -> Any:
        if name not in scope.known:
            raise Absent
        return scope.known[name]

    return Formula(type, value, said or name, many)


def present(thing: Any) -> Any:
    if thing is None:
        raise Absent
    return thing
