"""A parsed expression, and the result of rolling it."""

from __future__ import annotations

from tenfoot.dice.draws import Draw
from tenfoot.dice.errors import DiceError
from tenfoot.dice.limits import MAX_DICE
from tenfoot.dice.notation import Reading
from tenfoot.dice.tree import Handful, Pool, Record, too_many_dice
from tenfoot.dice.working import printable, working
from tenfoot.errors import TenfootError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenfoot.dice.distribution import Distribution

_CACHE_SIZE = 1024
_SMALL_ODDS = 500  # Totals. Larger odds are kept only while they are among the latest.
_parsed: dict[str, Dice] = {}


def parse(text: str) -> Dice:
    """Read dice notation, or raise `DiceError` pointing at what cannot be read."""
    try:
        return _parsed[text]
    except (KeyError, TypeError):
        pass
    if not isinstance(text, str):
        raise TenfootError("Give the dice as text, such as “1d20”.")
    if len(_parsed) >= _CACHE_SIZE:
        _parsed.clear()
    dice = _parsed[text] = Dice(text)
    return dice


def is_dice(text: str) -> bool:
    try:
        parse(text)
    except DiceError:
        return False
    return True


class Dice:
    """An expression that can be rolled or asked for its odds. Get one from `parse`.

    `bounds` holds the least and greatest totals (None for no limit); no roll falls outside them.
    `sides` holds the draws that are certain to be asked for first.
    `lone_die` holds its sides if it is one plain die and no more, and is otherwise 0.
    `effort` is a rough count of the steps in one roll.
    """

    def __init__(self, text: str) -> None:
        reading = Reading(text)
        self.text = text
        self.comment = printable(reading.comment)
        self.tree = reading.tree
        self.bounds = self.tree.bounds
        self.sides = self.tree.sides
        self.layout = reading.layout
        self._constant = self.tree.total(lambda _: 0, None) if self.tree.additive else None
        self._selection = self.tree.selection if isinstance(self.tree, Pool) and self.tree.bare else None
        self.lone_die = self.sides[0] if self._constant == 0 and len(self.sides) == 1 else 0
        self.effort = len(text) + reading.dice * (1 if self.tree.fixed else 5)
        self._odds: Distribution | None = None

    def __repr__(self) -> str:
        return f"Dice({self.text!r})"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return parse, (self.text,)

    @property
    def maximum(self) -> int:
        """What a rule means by maximum damage: the greatest total, or where there is none, the greatest unexploded."""
        most = self.bounds[1]
        return (self.tree.unexploded().bounds[1] or 0) if most is None else most

    def total(self, draw: Draw) -> int:
        """Roll, keeping no record."""
        total = self._constant
        if total is None:
            return self.tree.total(draw, None) if self.tree.fixed else self._noting(draw, [])
        for sides in self.sides:
            total += draw(sides)
        return total

    def roll(self, draw: Draw) -> Rolled:
        """Roll, keeping every face."""
        # Filled in here because a call to __init__ is a large share of a small roll.
        rolled = Rolled()
        rolled.dice = self
        faces = rolled.drawn = []
        total = self._constant
        if total is not None:
            for sides in self.sides:
                face = draw(sides)
                faces.append(face)
                total += face
        elif self._selection:
            for sides in self.sides:
                faces.append(draw(sides))
            total = self._selection.total(faces)
        else:
            total = self._noting(draw, faces)
        rolled.total = total
        return rolled

    def _noting(self, draw: Draw, faces: list[int]) -> int:
        def noted(sides: int) -> int:
            if len(faces) == MAX_DICE:
                raise too_many_dice((self.text, 0))
            face = draw(sides)
            faces.append(face)
            return face

        return self.tree.total(noted, None)

    def odds(self) -> Distribution:
        """The exact chance of every total, or `OverBudget`."""
        if self._odds is not None:
            return self._odds
        from tenfoot.dice.odds import solve

        odds = solve(self.tree, self.text, self.effort)
        if len(odds.weights) <= _SMALL_ODDS:
            self._odds = odds
        return odds


class Rolled:
    """One roll, made by `Dice.roll`. It holds the faces drawn, and tells the rest by going through them again."""

    __slots__ = ("dice", "drawn", "total")

    dice: Dice
    drawn: list[int]
    total: int

    def _replay(self, record: Record) -> tuple[tuple[int, int], ...]:
        faces: list[tuple[int, int]] = []

        def again(sides: int) -> int:
            face = self.drawn[len(faces)]
            faces.append((int(sides), face))
            return face

        self.dice.tree.total(again, record)
        return tuple(faces)

    @property
    def faces(self) -> tuple[tuple[int, int], ...]:
        """Each draw as (sides, face), in order."""
        return self._replay(None)

    @property
    def working(self) -> str:
        """The arithmetic without the total. Dice that do not count are ~between tildes~; exploded ones end in !."""
        record: list[Handful] = []
        self._replay(record)
        return working(self.dice.layout, record)

    @property
    def comment(self) -> str:
        return self.dice.comment

    def __str__(self) -> str:
        return f"{self.working} = {self.total}" + (f"  # {self.comment}" if self.comment else "")

    def __repr__(self) -> str:
        return f"<Rolled {self}>"
