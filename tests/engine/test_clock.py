"""Lengths of time and dates, as they are said."""

import pytest

from tests.support.tables import do, table_for


@pytest.fixture
def table():
    return table_for("bx")


@pytest.mark.parametrize(
    ("typed", "minutes"), [("1 hour 30 minutes", 90), ("1.5 hours", 90), ("until dusk", 600), ("until dawn", 1320)]
)
def test_a_time_in_parts_or_by_the_sun(table, typed, minutes):
    start = table.now
    do(table, f'wait "{typed}"')
    assert table.now - start == minutes * 60


def test_a_spread_of_turns_is_rolled(table):
    start = table.now
    do(table, 'wait "2-8 turns"', 1, 2)
    assert table.now - start == 3 * 600


@pytest.mark.parametrize(
    ("typed", "day"), [("tomorrow", 11), ("next week", 17), ("in a week", 17), ("two days ago", 8)]
)
def test_a_date_near_today(table, typed, day):
    assert table.calendar.read(typed, 10) == day
