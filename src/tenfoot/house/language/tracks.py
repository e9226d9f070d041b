"""Figures of your own: mana, luck, a usage die. Each belongs to creatures, to items or to the party."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from tenfoot.engine.creatures import CHARACTER, NPC
from tenfoot.engine.house import at
from tenfoot.engine.table import AnyTable
from tenfoot.engine.views import Figure
from tenfoot.errors import TenfootError
from tenfoot.house.language.formula.names import Member, Names
from tenfoot.house.language.formula.reading import Written, read_formula
from tenfoot.house.language.formula.values import DICE, ITEM, NUMBER, TRUTH, Absent, Formula, Held, Scope, Type, local
from tenfoot.house.language.rules import SELF, WrittenRule
from tenfoot.house.language.wording import introduced

_ITEM = "item"


class WrittenTrack(Struct, kw_only=True, frozen=True):
    about: str = ""
    of: Literal["creature", "item", "party"] = "creature"
    for_: Written = field(name="for", default="")
    """Who or what has it. Left out: every character, or every item. Anyone else has 0."""
    is_: Written = field(name="is", default="")
    """A formula that it always equals. It is then not stored."""
    least: int = 0
    most: Written = ""
    starts: Written = ""
    """Left out: at its most, or else at 0. Dice are rolled for a new character."""
    refills: str | list[str] = []
    """The steps at which it goes back to its most, or else to where it starts."""
    by: Written = ""
    """How much each refill adds, if not all."""
    shown: str = "{}"
    """Such as “d{}”. Left empty, it is a rule’s own bookkeeping, and is on no sheet and in no journal."""
    vital: bool = False
    """It is always in view, beside their hit points."""
    secret: bool = False


class Track:
    """It is named first, so that formulas can name it, and then read."""

    def __init__(self, name: str, written: WrittenTrack) -> None:
        self.name, self.written = name, written
        self._formulas: dict[str, Formula] = {}
        self.rolls_start: Formula | None = None
        self._refilled: list[str] = []
        self.listed: Callable[[AnyTable, Any], int | None] | None = None
        """What a class, a foe or an item has of it in its list, in place of its `is`, `most` or `starts`."""
        self._listed_as = "is" if written.is_ != "" else "most" if written.most != "" else "starts"

    def members(self) -> list[Member]:
        written, write = self.written, None if self.written.is_ != "" else self.write
        own = Member(self.name, NUMBER, self.value, written.about, write=write, secret=written.secret)
        own = replace(own, quiet=not written.shown)
        most = Member(f"max {self.name}", NUMBER, lambda scope, thing: self.most(scope.table, thing) or 0, "Its most.")
        most = replace(most, write=write and self._write_most, secret=written.secret, quiet=own.quiet)
        return [own, *[most] * (written.most != "")]

    def read(self, names: Names) -> None:
        written, item = self.written, local(_ITEM, ITEM, "the item")
        if written.of != "party":
            facts = {"self": SELF, "who": SELF, **({_ITEM: item, "it": item} if written.of == _ITEM else {})}
            names = replace(names.with_facts(facts), subject=SELF)
        names = replace(names, rolls=False)
        wanted: dict[str, Type] = {"for": TRUTH, "is": NUMBER, "most": NUMBER}
        for key, text in (
            ("for", written.for_),
            ("is", written.is_),
            ("most", written.most),
            ("starts", written.starts),
        ):
            with at(key):
                if text != "" and key == "starts" and read_formula(text, replace(names, rolls=True)).type is DICE:
                    self.rolls_start = read_formula(text, replace(names, rolls=True), NUMBER)
                    if written.of != "creature":
                        raise TenfootError("Only a creature’s figure starts with a roll. Set it with a rule instead.")
                elif text != "":
                    self._formulas[key] = read_formula(text, names, wanted.get(key, NUMBER))
        steps = [written.refills] if isinstance(written.refills, str) else written.refills
        self._refilled = [it.happens for step in steps if (it := names.lexicon.moments.get(str(names.setting(step))))]
        if written.is_ != "" and (written.starts != "" or written.refills):
            with at("is"):
                raise TenfootError("A figure that `is` a formula is not stored. Drop `is`, or `starts` and `refills`.")

    def rules(self) -> list[tuple[str, WrittenRule]]:
        """Its first roll and its refills, as rules like any other, each with the key that it comes of."""
        written, found = self.written, []
        full = f"them.max {self.name}" if written.most != "" else written.starts or 0
        does: dict[str, Any] = {"change": {self.name: written.by}} if written.by != "" else {"set": {self.name: full}}
        if written.of == "party" and written.by == "":
            does = {"set": {self.name: written.most if written.most != "" else written.starts or 0}}
        if self.rolls_start:
            found.append(("starts", WrittenRule(on="character made", then={"set": {self.name: written.starts}})))
        for moment in [written.refills] if isinstance(written.refills, str) else written.refills:
            to = {"to": "self.items"} if written.of == _ITEM else {}
            found.append(("refills", WrittenRule(on=moment, then=does | to, secret=written.secret)))
        return found

    def _worked_out(self, key: str, table: AnyTable, thing: Any) -> Any:
        if self.listed and key == self._listed_as and (number := self.listed(table, thing)) is not None:
            return number
        if key not in self._formulas:
            return 0
        scope = Scope(table, (), thing.owner if isinstance(thing, Held) else thing, self.name)
        scope.known[_ITEM] = thing
        under_way = table.triggers.working_out
        under_way.append((self, key))
        try:
            if len(under_way) > 20:
                raise TenfootError(f"The figure “{self.name}” is worked out from itself. Change its `{key}`.")
            scope.count_work()
            return self._formulas[key].value(scope)
        except Absent:
            return 0
        finally:
            under_way.pop()

    def is_for(self, table: AnyTable, thing: Any) -> bool:
        if self.listed and self.listed(table, thing) is not None:
            return True
        if "for" in self._formulas:
            return bool(self._worked_out("for", table, thing))
        if self.written.of == _ITEM:
            return not self.listed or self._listed_as in self._formulas
        return self.written.of == "party" or thing.role is CHARACTER

    def most(self, table: AnyTable, thing: Any) -> int | None:
        if "most" not in self._formulas:
            return None
        if not self.is_for(table, thing):
            return 0
        gained = _kept(table, thing).get(f"max {self.name}", 0)
        return max(int(self._worked_out("most", table, thing)) + gained, self.written.least)

    def _write_most(self, table: AnyTable, thing: Any, number: int) -> None:
        """What is stored is how far it is from its formula."""
        if self.is_for(table, thing):
            _keep(table, thing, f"max {self.name}", number - self._worked_out("most", table, thing) or None)

    def stored(self, table: AnyTable, thing: Any) -> int | None:
        return None if self.written.secret and table.for_players else _kept(table, thing).get(self.name)

    def value(self, scope: Scope, thing: Any) -> int:
        table = scope.table
        if not self.is_for(table, thing):
            return 0
        number = self._worked_out("is", table, thing) if "is" in self._formulas else self.stored(table, thing)
        return self._held_in(table, thing, self._start(table, thing) if number is None else number)

    def as_fact(self, member: Member) -> Formula:
        """The party's figure is named by itself."""

        def value(scope: Scope) -> Any:
            scope.saw_secret |= self.written.secret
            return member.read(scope, None)

        return Formula(NUMBER, value, member.name)

    def afresh(self, scope: Scope, thing: Any) -> int:
        return int(self.rolls_start.value(scope)) if self.rolls_start else self._start(scope.table, thing)

    def _start(self, table: AnyTable, thing: Any) -> int:
        if "starts" in self._formulas or self._listed_as == "starts":
            return int(self._worked_out("starts", table, thing))
        return 0 if self.rolls_start else self.most(table, thing) or 0

    def _held_in(self, table: AnyTable, thing: Any, number: int) -> int:
        most = self.most(table, thing)
        return max(number if most is None else min(number, most), self.written.least)

    def write(self, table: AnyTable, thing: Any, number: int) -> None:
        """One that is back where it starts is not stored, so that a full pool grows with its owner."""
        if not self.is_for(table, thing):
            return
        number = self._held_in(table, thing, number)
        is_at_start = number == self._start(table, thing) and not self.rolls_start
        _keep(table, thing, self.name, None if is_at_start else number)

    def figure(self, table: AnyTable, thing: Any) -> Figure | None:
        """As a sheet shows it."""
        is_unknown = table.for_players and (self.written.secret or getattr(thing, "role", None) is NPC)
        if is_unknown or not self.written.shown or not self.is_for(table, thing):
            return None
        value, shown = self.value(Scope(table, (), None, self.name), thing), self.written.shown
        if self.rolls_start and self.stored(table, thing) is None and not value:
            return Figure(self.name, "not rolled")
        if shown != "{}":
            return Figure(self.name, shown.replace("{}", str(value)))
        return Figure(self.name, value, self.most(table, thing))

    @property
    def said(self) -> str:
        written, formulas = self.written, self._formulas
        owner = {"creature": "Each character has", "item": "Each item has", "party": "The party has"}[written.of]
        if "for" in formulas:
            owner = f"If {introduced(formulas['for'].said)}, {'it has' if written.of == _ITEM else 'they have'}"
        starts = formulas["starts"].said if "starts" in formulas else written.starts
        parts = [
            f"{owner} a figure called {self.name}",
            "is" in formulas and f"which is {formulas['is'].said}",
            starts != "" and f"starting at {written.shown.replace('{}', str(starts))}",
            "most" in formulas and f"up to {formulas['most'].said}",
        ]
        back = f"rises by {written.by}" if written.by != "" else "is restored"
        refills = f" It {back} when {', or when '.join(self._refilled)}." if self._refilled else ""
        return f"{', '.join(part for part in parts if part)}.{refills}"


def _kept(table: AnyTable, thing: Any) -> dict[str, int]:
    return dict(thing.item.tracks) if isinstance(thing, Held) else (thing or table.group).tracks


def _keep(table: AnyTable, thing: Any, name: str, number: int | None) -> None:
    kept = _kept(table, thing)
    if number is None:
        kept.pop(name, None)
    else:
        kept[name] = number
    if isinstance(thing, Held):
        thing.item.tracks = tuple(sorted(kept.items()))
