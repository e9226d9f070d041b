"""A parsed expression, and the result of rolling it."""

from __future__ import annotations

from tenfoot.dice.draws import Draw, Faces
from tenfoot.dice.limits import MAX_DICE
from tenfoot.dice.notation import Reading
from tenfoot.dice.tree import Handful, too_many_dice
from tenfoot.dice.working import printable, working

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenfoot.dice.distribution import Distribution

_CACHE_SIZE = 1024
_parsed: dict[str, Dice] = {}


def parse(text: str) -> Dice:
    """Read dice notation, or raise `DiceError` pointing at what cannot be read."""
    try:
        return _parsed[text]
    except KeyError:
        pass
    if len(_parsed) >= _CACHE_SIZE:
        _parsed.clear()
    dice = _parsed[text] = Dice(text)
    return dice


class Dice:
    """An expression that can be rolled or asked for its odds. Get one from `parse`.

    `bounds` holds the least and greatest totals (None for no limit); no roll falls outside them.
    `sides` holds the draws that are certain to be asked for first.
    """

    def __init__(self, text: str) -> None:
        reading = Reading(text)
        self.text = text
        self.comment = printable(reading.comment)
        self.tree = reading.tree
        self.bounds = self.tree.bounds
        self.sides = self.tree.sides
        self._layout = reading.layout
        self._open_ended = self.tree.most_dice is None
        self._odds: Distribution | None = None

    def __repr__(self) -> str:
        return f"Dice({self.text!r})"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return parse, (self.text,)

    def total(self, draw: Draw) -> int:
        """Roll, keeping no record."""
        return self.roll(draw).total if self._open_ended else self.tree.total(draw, None)

    def roll(self, draw: Draw) -> Rolled:
        """Roll, keeping every face."""
        faces: list[tuple[int, int]] = []

        def noted(sides: int) -> int:
            if len(faces) == MAX_DICE:
                raise too_many_dice((self.text, 0))
            face = draw(sides)
            faces.append((sides, face))
            return face

        return Rolled(self, self.tree.total(noted, None), tuple(faces))

    def working(self, draw: Draw) -> str:
        """The arithmetic that these draws give."""
        record: list[Handful] = []
        self.tree.total(draw, record)
        return working(self._layout, record)

    def odds(self) -> Distribution:
        """The exact chance of every total, or `OverBudget`."""
        if self._odds is None:
            from tenfoot.dice.odds import solve

            self._odds = solve(self.tree, self.text)
        return self._odds


class Rolled:
    """One roll: its `total`, and its `faces` as (sides, face) in the order drawn."""

    __slots__ = ("dice", "faces", "total")

    def __init__(self, dice: Dice, total: int, faces: tuple[tuple[int, int], ...]) -> None:
        self.dice = dice
        self.total = total
        self.faces = faces

    @property
    def working(self) -> str:
        """The arithmetic without the total. Dice that do not count are ~between tildes~; exploded ones end in !."""
        return self.dice.working(Faces(face for _, face in self.faces))

    @property
    def comment(self) -> str:
        return self.dice.comment

    def __str__(self) -> str:
        return f"{self.working} = {self.total}" + (f"  # {self.comment}" if self.comment else "")

    def __repr__(self) -> str:
        return f"<Rolled {self}>"
