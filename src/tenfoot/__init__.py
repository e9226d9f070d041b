"""Tenfoot: a referee's engine for old-school tabletop role-playing games."""

from __future__ import annotations

import os
import random
from collections.abc import Iterable

from tenfoot.dice import Faces, Rolled, parse, random_draw
from tenfoot.errors import TenfootError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenfoot.dice import Distribution

__all__ = ["TenfootError", "odds", "roll"]

_generator = random.Random()
_unseeded = random_draw(_generator)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_generator.seed)  # Or every forked worker would roll the same dice.


def roll(text: str, *, seed: int | None = None, dice: Iterable[int] | None = None) -> Rolled:
    """Roll dice notation: at random, repeatably from a `seed`, or with the faces of `dice` rolled by hand."""
    if dice is None:
        return parse(text).roll(_unseeded if seed is None else random_draw(random.Random(seed)))
    faces = Faces(dice)
    rolled = parse(text).roll(faces)
    faces.finish()
    return rolled


def odds(text: str) -> Distribution:
    """The exact odds of dice notation."""
    return parse(text).odds()
