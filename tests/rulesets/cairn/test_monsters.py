"""Cairn's own monsters, and those converted to it."""

import pytest

from tenfoot.game.statblock import Attack
from tests.support.games import converted, hero, scores
from tests.support.tables import do


def test_monster(table):
    """cairn.monster"""
    hero(table, "Ada")
    do(table, "meet brigand")
    assert (table.others()[0].hp, scores(table, table.others()[0])) == (4, (10, 12, 10))


@pytest.mark.parametrize(
    ("stated", "hp", "armour", "will"),
    [
        ({"hd": "1/2", "ac": 8, "morale": 4}, 1, 0, 6),
        ({"hd": "1", "ac": 7, "morale": 8, "tags": ("person",)}, 4, 1, 12),
        ({"hd": "6+1", "ac": 5, "morale": 10}, 6, 2, 15),
        ({"hd": "9", "ac": -1}, 9, 3, 10),
        ({"hp": 7, "armor": 1, "scores": {"wil": 3}}, 7, 1, 3),
    ],
)
def test_conversion(table, stated, hp, armour, will):
    """cairn.conversion"""
    who = converted(table, attacks=((Attack(name="bite", damage="1d3"),),), **stated)
    assert (who.hp, who.max_hp, who.armor, who.own_wil) == (hp, hp, armour, will)


def test_conversion_gives_the_armed_at_least_a_d6(table):
    ada = hero(table, "Ada", hp=9)
    do(table, "meet kobold --fight", 1)
    do(table, "attack Kobold Ada", 6)
    assert ada.hp == 3


@pytest.mark.parametrize(("dice", "able"), [((1, 1, 1), True), ((1, 3, 1, 10), True), ((1, 3, 1, 11, 1, 1), False)])
def test_saves_against_powers_a_ghoul_paralyses_unless_armour_stops_it(table, dice, able):
    ada = hero(table, "Ada", "Shield")
    do(table, "meet ghoul --fight", 1)
    do(table, "attack Ghoul Ada", *dice)
    assert ada.able is able
