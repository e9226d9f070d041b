"""Damage, critical damage and scars."""

import pytest

from tests.support.games import conditions, foe, hero
from tests.support.tables import do, table_for


@pytest.mark.parametrize(("face", "suffered"), [(8, []), (9, ["Critical damage"])])
def test_damage(table, face, suffered):
    """cairn.damage"""
    ada = hero(table, "Ada")
    do(table, "damage Ada 8", face)
    assert (ada.hp, ada.own_str, conditions(ada)) == (0, 8, suffered)


def test_critical_damage(table):
    """cairn.critical-damage"""
    ada, bram, _, ox = hero(table, "Ada"), hero(table, "Bram"), hero(table, "Cid"), foe(table, HP=1)
    for who in ("Ada", "Bram", "Ox"):
        do(table, f"damage {who} 7", 20)
    assert (ox.able, ox.alive) == (False, True)
    do(table, "end-encounter")
    do(table, "aid Cid Ada")
    do(table, "wait 59 minutes")
    assert (ada.able, bram.alive) == (False, True)
    do(table, "rest")
    assert (ada.able, ada.hp, bram.alive) == (True, 6, False)


def test_critical_damage_may_have_a_monsters_effect(table):
    ada = hero(table, "Ada", hp=1)
    do(table, "meet bog hag --fight", 20)
    do(table, 'attack "Bog hag" Ada', 3, 1, 20, 4)
    assert ada.own_str == 4


@pytest.mark.parametrize(("ability", "alive"), [("STR", False), ("DEX", True), ("WIL", True)])
def test_ability_loss(table, ability, alive):
    """cairn.ability-loss"""
    ada = hero(table, "Ada")
    do(table, f"lose-ability Ada {ability} 9")
    assert ada.able
    do(table, f"lose-ability Ada {ability} 1")
    assert (ada.able, ada.alive) == (False, alive)
    if alive:
        do(table, "see-a-healer Ada")
        do(table, "advance 7 days")
        assert ada.able


def scarred(table, hp, *dice):
    ada = hero(table, "Ada", hp=hp)
    foe(table, Natural_attacks="maul (d20)")
    do(table, "mode fight", 1)
    do(table, "attack Ox Ada", hp, *dice)
    return ada


@pytest.mark.parametrize(
    ("hp", "dice", "figures"),
    [
        (1, (3, 5), (5, 10, 10)),
        (2, (1,), (2, 10, 10)),
        (6, (5, 6, 6, 6), (6, 18, 18)),
        (6, (5, 1, 1, 1), (6, 10, 10)),
        (8, (10, 4), (8, 10, 14)),
        (8, (11,), (8, 10, 10)),
        (9, (4, 4, 4), (9, 10, 12)),
        (10, (10, 6), (10, 10, 16)),
    ],
)
def test_scars_that_tell_at_once(table, hp, dice, figures):
    """cairn.scars"""
    ada = scarred(table, hp, *dice)
    assert (ada.max_hp, ada.own_wil, ada.max_own_wil) == figures


@pytest.mark.parametrize(
    ("hp", "first", "condition", "then", "figures"),
    [
        (3, (), "Knocked flat", (4,), (7, 10)),
        (4, (6,), "Fracture", (3, 3), (6, 10)),
        (5, (), "Infection", (1, 1), (5, 10)),
        (7, (), "Lamed", (5, 5, 5), (7, 15)),
        (11, (), "Mortal wound", (1, 1), (2, 10)),
    ],
)
def test_scars_that_tell_when_they_heal(table, hp, first, condition, then, figures):
    ada = scarred(table, hp, *first)
    assert (conditions(ada), ada.max_hp) == ([condition], hp)
    do(table, f'end-effect Ada "{condition}"', *then)
    assert (ada.max_hp, ada.max_own_dex) == figures


def test_scars_a_mortal_wound_kills_in_an_hour(table):
    ada = scarred(table, 11)
    do(table, "end-encounter")
    do(table, "wait 1 hour")
    assert not ada.alive


@pytest.mark.parametrize(("hp", "dice", "alive", "most"), [(12, (10,), False, 12), (15, (9, 6, 6, 6), True, 18)])
def test_scars_doom(table, hp, dice, alive, most):
    ada = scarred(table, hp)
    do(table, "damage Ada 1", *dice)
    assert (ada.alive, ada.max_hp) == (alive, most)


def test_scars_come_only_of_an_attack_and_only_to_characters(table):
    ada, _, ox = hero(table, "Ada", hp=3), hero(table, "Bram"), foe(table, HP=3)
    do(table, "damage Ada 3")
    do(table, "attack Bram Ox", 1, 1, 3)
    assert (ada.hp, ox.hp, conditions(ada), conditions(ox)) == (0, 0, [], [])


def test_healing_magic_ends_a_mortal_wound():
    table = table_for("cairn")
    ada = hero(table, "Ada")
    do(table, 'effect Ada "Mortal wound"')
    do(table, "heal Ada 1")
    assert conditions(ada) == ["Mortal wound"]
    hero(table, "Bram", "Spellbook").spells = ["Cure Light Wounds"]
    do(table, 'cast Bram "Cure Light Wounds" Ada', 3, 2, 2)
    assert (conditions(ada), ada.max_hp) == ([], 4)
