import pytest

from tenfoot.house.entry_fields import read_figure
from tenfoot.rulesets.bx.character.classes import CLASSES
from tests.support.tables import table_for


@pytest.fixture
def table():
    return table_for("bx")


@pytest.mark.parametrize("typed", ["d10", "1d10", "ten"])
def test_a_list_takes_a_die_as_it_is_said(table, typed):
    assert read_figure(table, CLASSES.get(table, "Fighter"), "hit_die", typed) == 10
