import pytest

from tenfoot import TenfootError
from tenfoot.world.dungeon.key import dungeon_here
from tests.support.bx_fights import hero
from tests.support.tables import do, table_for


@pytest.fixture
def table():
    return table_for("bx")


def test_a_dungeon_is_not_made_twice_for_a_slip(table):
    hero(table)
    do(table, 'dungeon "The Toll Barrow"')
    do(table, 'room "The Toll Barrow" 1')
    do(table, 'room "The Toll Barrow" 2')
    with pytest.raises(TenfootError, match="Did you mean “The Toll Barrow”"):
        do(table, "enter barrow")
    do(table, 'enter "toll barrow"')
    assert (table.group.place, dungeon_here(table).room("room 2").number) == ("The Toll Barrow", "2")
