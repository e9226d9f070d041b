"""Estimated odds, for rolls whose exact odds are over budget."""

from __future__ import annotations

from tenfoot.dice.draws import Draw
from tenfoot.dice.expression import Dice
from tenfoot.errors import TenfootError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenfoot.dice.distribution import Distribution

MAX_STEPS = 30_000_000


def simulate(dice: Dice, runs: int, draw: Draw) -> Distribution:
    """Roll `runs` times and count the totals. The denominator is the number of runs."""
    from tenfoot.dice.distribution import Distribution

    if runs < 1:
        raise TenfootError("A simulation needs at least one run.")
    counts: dict[int, int] = {}
    for _ in range(runs):
        total = dice.total(draw)
        counts[total] = counts.get(total, 0) + 1
    return Distribution(counts, runs)
