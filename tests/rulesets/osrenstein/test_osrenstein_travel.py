"""osrenstein.rest and osrenstein.surprise in the open."""

import pytest

from tests.support.overworld import FAIR, QUIET, on_the_plain
from tests.support.tables import do


@pytest.mark.parametrize(("day", "dice", "hp"), [("day --rest", (), 2), ("day --hunt", (6,), 1)])
def test_hunting_is_exertion(day, dice, hp):
    table = on_the_plain("osrenstein", rations=2, hp=1, max_hp=20)
    do(table, f"{day} --nightfall", *FAIR, *dice, *QUIET[:4])
    assert table.party()[0].hp == hp
