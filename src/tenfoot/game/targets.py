"""Who fights whom."""

from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from typing import Generic, TypeVar

from tenfoot.engine.creatures import ACTIVE, ANIMAL, PARTY, Creature
from tenfoot.engine.parameters import Arg, Given
from tenfoot.engine.steps import step
from tenfoot.engine.table import AnyTable, Table
from tenfoot.errors import TenfootError
from tenfoot.game.figures import level
from tenfoot.game.scores import hit_dice
from tenfoot.game.traits import hit_dice_plus

C = TypeVar("C", bound=Creature)


def fighters(table: Table[C]) -> list[C]:
    """Everyone who takes turns, fallen or not: the group in marching order, then those it has met."""
    return [who for who in table.everyone() if who.role is not ANIMAL and not who.parked]


class Field(Generic[C]):
    """Who is up and fighting at one moment, worked out once for everyone's plans.

    One is made whenever a target has fallen, so in a crowd it must not look at more than it is asked about.
    """

    def __init__(self, table: Table[C]) -> None:
        self._table = table
        self._everyone = table.everyone()
        self._seen: dict[str, list[C]] = {}
        self._lines: dict[str, list[str]] = {}

    @cached_property
    def up(self) -> list[C]:
        return _up(self._everyone)

    @cached_property
    def sides(self) -> dict[str, list[C]]:
        """Those of each side who are up, in order."""
        sides: dict[str, list[C]] = {}
        for who in self.up:
            sides.setdefault(who.side, []).append(who)
        return sides

    def place_of(self, who: C) -> int:
        """Among those of their side who are up, from 0."""
        side = who.side
        if side not in self._lines:
            self._lines[side] = [other.id for other in self.up if other.side == side]
        try:
            return self._lines[side].index(who.id)
        except ValueError:
            return 0

    def against(self, side: str) -> list[C]:
        """Those of any other side who are up."""
        return _up([who for who in self._everyone if who.side != side])

    @cached_property
    def seats(self) -> dict[str, int]:
        """By id, each one's place among all the fighters, fallen or not."""
        return {who.id: seat for seat, who in enumerate(fighters(self._table))}

    def seen_by(self, side: str) -> list[C]:
        if side not in self._seen:
            self._seen[side] = in_view(self._table, side, self.against(side))
        return self._seen[side]

    def foes(self, who: C) -> list[C]:
        """Those whom they would go for unprompted."""
        return prey(self._table, who, self._seen.get(who.side) or self.seen_by(who.side))


def _up(creatures: Iterable[C]) -> list[C]:
    """The fighters among these who are able. Most are under no effect, and need not be asked."""
    return [
        who
        for who in creatures
        if who.standing is ACTIVE and (not who.effects or who.able) and who.role is not ANIMAL and not who.parked
    ]


@step
def in_view(table: AnyTable, side: str, foes: list[C]) -> list[C]:
    """Those of a side's standing foes that it could pick a fight with."""
    return [foe for foe in foes if not foe.hidden] if side == PARTY else foes


@step
def prey(table: AnyTable, who: Creature, foes: list[C]) -> list[C]:
    """Those of these foes whom this one would attack."""
    return foes


@step
def obvious_target(table: AnyTable, field: Field[C], who: C) -> C | None:
    """A side spreads its blows over its foes."""
    foes = field.foes(who)
    return foes[field.place_of(who) % len(foes)] if foes else None


@step
def keeps_after(table: AnyTable, who: Creature, target: Creature) -> bool:
    """Does a declared target still stand?"""
    return target.able and target.side != who.side


def is_within_reach(who: Creature, other: Creature) -> bool:
    """The other has not been parked, or left for another group."""
    return other.group == who.group and not other.parked


def aim(table: Table[C], who: C, declared: str = "", field: Field[C] | None = None) -> C | None:
    """The declared target while it stands; or else the obvious one, unless tactics choose another."""
    named = table.creature(declared) if declared else None
    if named and is_within_reach(who, named) and keeps_after(table, who, named) and prey(table, who, [named]):
        return named
    field = field or Field(table)
    obvious = obvious_target(table, field, who)
    if obvious is None or not table.answerer.has_tactic("target"):
        return obvious
    foes = {foe.name: foe for foe in field.foes(who) or [obvious]}
    return foes.get(table.choose(f"{who}’s target", [*foes], default=obvious.name, kind="target", by=who), obvious)


def must_be_a_target(who: Creature, target: Creature) -> None:
    if target is who or not target.alive:
        raise TenfootError(f"{target.name} is {'the attacker' if target is who else 'dead'}. Choose another target.")


def must_be_a_foe(who: Creature, target: Creature) -> None:
    must_be_a_target(who, target)
    if target.side == who.side:
        raise TenfootError(f"{who.name} and {target.name} are on one side. Change one’s side, or attack outright.")


def _opponents(table: AnyTable, given: Given) -> list[Creature]:
    """The likeliest first: foes who stand, then fallen ones."""
    who = given.get("who")
    side = who.side if isinstance(who, Creature) else PARTY
    return sorted((other for other in table.present() if other.side != side), key=lambda other: not other.able)


OPPONENT = Arg(choices=_opponents)


@step
def is_engaged(table: AnyTable, who: Creature) -> bool:
    """Are they in melee? Where a ruleset does not keep track, everyone is from the second round."""
    return table.encounter is not None and table.encounter.round > 1


def weakest_first(table: AnyTable, creatures: list[C], in_all: int | None = None) -> list[C]:
    """As many as have no more than so many hit dice in all."""
    ranked = sorted(creatures, key=lambda it: (hit_dice(table, it), level(table, it), hit_dice_plus(table, it) > 0))
    totals = accumulate(hit_dice(table, who) for who in ranked)
    return [who for who, total in zip(ranked, totals, strict=True) if in_all is None or total <= in_all]
