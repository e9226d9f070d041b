"""What can go wrong with dice."""

from tenfoot.errors import TenfootError

_CONTEXT = 36


class DiceError(TenfootError):
    """An expression that cannot be read or rolled. The message points at `position`, which counts from 0."""

    def __init__(self, reason: str, text: str, position: int) -> None:
        super().__init__(reason, text, position)
        self.reason = reason
        self.text = text
        self.position = position

    def __str__(self) -> str:
        start, stop = max(0, self.position - _CONTEXT), self.position + _CONTEXT
        before = "…" * (start > 0) + self.text[start : self.position]
        after = self.text[self.position : stop] + "…" * (stop < len(self.text))
        line = "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in before + after)
        return f"{self.reason}\n  {line}\n  {' ' * len(before)}^"


class OverBudget(TenfootError):
    """Odds that would take too long to work out, or to write down."""


class BadFace(TenfootError):
    """A hand-rolled face that the die does not have."""

    def __init__(self, face: int, sides: int, fudge: bool = False) -> None:
        super().__init__(face, sides, fudge)
        self.face = face
        self.sides = sides
        self.fudge = fudge

    def __str__(self) -> str:
        if self.fudge:
            return f"A Fudge die cannot show {self.face}. Give -1, 0 or 1."
        return f"A d{self.sides} cannot show {self.face}. Give a face from 1 to {self.sides}."


class OutOfFaces(TenfootError):
    """The hand-rolled faces ran out when a die of `sides` was wanted."""

    def __init__(self, sides: int) -> None:
        super().__init__(sides)
        self.sides = sides

    def __str__(self) -> str:
        return f"Too few faces: the roll needs another d{self.sides}. Give one face for every die, in order."
