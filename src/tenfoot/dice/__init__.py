"""Dice notation: one syntax tree that is both rolled and solved for exact odds.

Rolling loads nothing heavy. What odds need, `fractions` included, is loaded on first use.
"""

from tenfoot.dice.draws import Draw, Faces, random_draw
from tenfoot.dice.errors import BadFace, DiceError, OutOfFaces, OverBudget
from tenfoot.dice.expression import Dice, Rolled, is_dice, parse
from tenfoot.dice.figures import fraction_text
from tenfoot.dice.simulation import simulate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenfoot.dice.distribution import Distribution
else:

    def __getattr__(name: str) -> type:
        if name != "Distribution":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from tenfoot.dice.distribution import Distribution

        return Distribution


__all__ = [
    "BadFace",
    "Dice",
    "DiceError",
    "Distribution",
    "Draw",
    "Faces",
    "OutOfFaces",
    "OverBudget",
    "Rolled",
    "fraction_text",
    "is_dice",
    "parse",
    "random_draw",
    "simulate",
]
