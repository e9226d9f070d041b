"""Gear and coins as they are typed, with their counts."""

import pytest

from tests.support.bx_fights import hero
from tests.support.tables import do, table_for


@pytest.mark.parametrize("line", ['give Ada "{}"', "reward Ada"])
@pytest.mark.parametrize(
    ("typed", "dice", "items", "gold"),
    [
        ("two torches", (), [("Torch", 2)], 0),
        ("Torch x3", (), [("Torch", 3)], 0),
        ("1000 arrows", (), [("Arrow", 1000)], 0),
        ("2-8 arrows", (1, 4), [("Arrow", 5)], 0),
        ("2 Potions of Healing", (), [("Potion of Healing", 2)], 0),
        ("10 foot ladder", (), [("10 foot ladder", 1)], 0),
        ("a crown", (), [("a crown", 1)], 0),
        ("a gold piece", (), [], 1),
        ("1,200 gp", (), [], 1200),
        ("12 gp 5 sp", (), [], 12),
        ("Staff of Power (7 charges)", (), [("Staff of Power", 1)], 0),
        ("2d6x10 gp", (3, 4), [], 70),
    ],
)
def test_a_gift_is_read_alike_by_the_action_and_by_a_rule(line, typed, dice, items, gold):
    table = table_for("bx", f'[actions.Reward]\ndo = {{ give = "{typed}" }}')
    ada = hero(table)
    ada.items, ada.coins["gp"] = [], 0
    do(table, line.format(typed), *dice)
    assert ([(item.name, item.count) for item in ada.items], ada.coins["gp"]) == (items, gold)


@pytest.fixture
def table():
    return table_for("bx")


@pytest.mark.parametrize(
    ("typed", "items", "gold"),
    [("12 arrows", [("Arrow", 12)], 0), ("10 foot ladder", [("10 foot ladder", 1)], 0), ("1,200gp", [], 1200)],
)
def test_a_gift_is_counted_or_is_money(table, typed, items, gold):
    ada = hero(table)
    ada.items, ada.coins["gp"] = [], 0
    do(table, f'give Ada "{typed}"')
    assert ([(item.name, item.count) for item in ada.items], ada.coins["gp"]) == (items, gold)


@pytest.mark.parametrize(
    ("typed", "item"),
    [("a lantern", ("Lantern", 1)), ("two torches", ("Torch", 2)), ("2 Potions of Healing", ("Potion of Healing", 2))],
)
def test_a_count_in_words_or_of_magic(table, typed, item):
    ada = hero(table)
    do(table, f'give Ada "{typed}"')
    assert (ada.items[-1].name, ada.items[-1].count) == item


def test_dice_of_coins_are_rolled(table):
    ada = hero(table)
    ada.coins["sp"] = 0
    do(table, 'give Ada "2d6 sp"', 3, 4)
    assert ada.coins["sp"] == 7


@pytest.mark.parametrize(("typed", "bought"), [("chain mail", "Chainmail"), ("torches", "Torch")])
def test_gear_is_found_whatever_its_spaces_or_number(table, typed, bought):
    ada = hero(table)
    ada.coins["gp"] = 100
    do(table, f'buy Ada "{typed}"')
    assert bought in [item.name for item in ada.items]


@pytest.mark.parametrize(("how", "tags", "charges"), [('label = "rune"', ("rune",), None), ("charges = 3", (), 3)])
def test_what_a_rule_says_of_its_gift_does_not_spread_to_others_of_that_name(how, tags, charges):
    table = table_for("bx", f'[actions.Reward]\ndo = {{ give = "Torch", {how} }}')
    ada = hero(table)
    ada.items = []
    do(table, "give Ada Torch --count 5")
    do(table, "reward Ada")
    assert [(item.count, item.tags, item.charges) for item in ada.items] == [(5, (), None), (1, tags, charges)]
