"""House rules that fall due by the day, the week or the calendar."""

import pytest

from tests.support.own_rules import keep
from tests.support.tables import do


def test_weekly_upkeep():
    table, ada = keep('on = "new week"', 'each = "characters"', 'then = { pay = { gp = "10 x level" } }', level=2)
    ada.coins["gp"] = 50
    do(table, 'wait "7 days"')
    assert ada.coins["gp"] == 30


@pytest.mark.parametrize(("step", "days", "paid"), [("month", 61, 2), ("season", 89, 0), ("year", 360, 1)])
def test_taxes_fall_due_by_the_count_of_days(step, days, paid):
    table, ada = keep(f'on = "new {step}"', 'each = "characters"', "then = { pay = { gp = 1 } }")
    ada.coins["gp"] = 50
    do(table, f'wait "{days} days"')
    assert ada.coins["gp"] == 50 - paid


@pytest.mark.parametrize(("step", "paid"), [("month", 4), ("season", 2), ("year", 1)])
def test_taxes_fall_due_by_the_referees_calendar(step, paid):
    table, ada = keep(f'on = "new {step}"', 'each = "characters"', "then = { pay = { gp = 1 } }")
    ada.coins["gp"] = 50
    do(table, 'calendar "Thaw 3 spring; Seed 2; Frost 4 winter" --today "3 Thaw 9"')
    do(table, 'wait "10 days"')
    assert ada.coins["gp"] == 50 - paid


def test_a_market_day():
    when = 'when = "weekday is Moonday and month is Seed"'
    table, ada = keep('on = "new day"', when, 'each = "characters"', "then = { earn = { gp = 1 } }")
    ada.coins["gp"] = 0
    do(table, 'calendar "Thaw 3; Seed 4" --weekdays "Sunday, Moonday"')
    for _ in range(7):
        do(table, 'wait "1 day"')
    assert ada.coins["gp"] == 2


def test_a_tithe_on_every_third_day():
    when = 'when = "remainder(day, 3) = 0"'
    table, ada = keep('on = "new day"', when, 'each = "characters"', "then = { pay = { gp = 1 } }")
    ada.coins["gp"] = 9
    for _ in range(6):
        do(table, 'wait "1 day"')
    assert ada.coins["gp"] == 7
