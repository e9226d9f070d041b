"""Counts and coins among gear are read alike by the `give` action and by a rule's `give`."""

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
        ("2d6x10 gp", (3, 4), [], 70),
    ],
)
def test_a_gift_is_read_alike_by_the_action_and_by_a_rule(line, typed, dice, items, gold):
    table = table_for("bx", f'[actions.Reward]\ndo = {{ give = "{typed}" }}')
    ada = hero(table)
    ada.items, ada.coins["gp"] = [], 0
    do(table, line.format(typed), *dice)
    assert ([(item.name, item.count) for item in ada.items], ada.coins["gp"]) == (items, gold)
