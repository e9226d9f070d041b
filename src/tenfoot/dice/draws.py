"""Where faces come from: a generator, or somebody's hand."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import floor

from tenfoot.dice.errors import BadFace, OutOfFaces
from tenfoot.errors import TenfootError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

Draw = Callable[[int], int]
"""Given a number of sides, returns a face from 1 to that number. The only source of chance."""


class _FudgeSides(int):
    """A 3 like any other, except that `Faces` can tell it from a d3."""


FUDGE_SIDES = _FudgeSides(3)


def random_draw(rng: Random) -> Draw:
    """Draw from a generator. With 53 bits a draw, no face of a million is favoured by more than 1 part in 10**9."""
    uniform = rng.random

    def draw(sides: int) -> int:
        return floor(uniform() * sides) + 1

    return draw


class Faces:
    """A `Draw` of faces rolled by hand, used in order.

    They are given as the real dice show them: 0 is 10 on a d10 and 100 on a d100, and a Fudge die is -1, 0 or 1.
    """

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)
        self._used = 0

    def __call__(self, sides: int) -> int:
        if not self.left:
            raise OutOfFaces(int(sides))
        face = shown = self._faces[self._used]
        if sides is FUDGE_SIDES:
            face += 2
        elif face == 0 and sides in (10, 100):
            face = sides
        if not 1 <= face <= sides:
            raise BadFace(shown, int(sides), fudge=sides is FUDGE_SIDES)
        self._used += 1
        return face

    @property
    def left(self) -> int:
        """How many faces have not been used."""
        return len(self._faces) - self._used

    def finish(self) -> None:
        """Refuse faces that nothing asked for."""
        if self.left:
            raise TenfootError(
                f"Too many faces: {len(self._faces)} given, {self._used} needed. Leave out the last {self.left}."
            )
