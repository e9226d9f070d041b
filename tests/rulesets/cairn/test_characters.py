"""Making a character, their saves, what they carry and how they recover."""

import pytest

from tenfoot import TenfootError
from tenfoot.game import figures, slots
from tenfoot.game.characters import enlist
from tenfoot.game.generation import starting_gear
from tenfoot.game.money import money
from tenfoot.game.saves import Against, saves
from tenfoot.world.overworld import food
from tests.support.games import carried, conditions, hero, scores
from tests.support.tables import do, said, scripted, table_for


def test_character(table):
    """cairn.character"""
    dice = (1, 1, 1, 6, 6, 6, 2, 3, 4, 5)
    who = scripted(table, slots.new_character, "", 1, dice=dice)
    enlist(table, who)
    do(table, f'swap "{who.name}" STR DEX')
    with pytest.raises(TenfootError, match="no swap"):
        do(table, f'swap "{who.name}" STR WIL')
    assert (scores(table, who), who.max_own_str, who.max_own_dex, who.max_hp) == ((18, 3, 9), 18, 3, 5)
    assert 12 <= int(who.own_age) <= 50
    assert figures.load(table, who) < 10


@pytest.mark.parametrize(
    ("rolls", "gear"),
    [
        ((3, 13, 5, 1, 6, 1), ["Dagger"]),
        ((4, 14, 6, 1, 13, 1), ["Brigandine", "Helmet", "Sword"]),
        ((15, 17, 15, 1, 18, 1), ["Chainmail", "Shield", "Sling", "Spellbook: Bramble wall"]),
        ((20, 20, 20, 1, 5, 1, 2), ["Plate", "Helmet", "Shield", "Halberd", "Lockpicks"]),
        ((14, 16, 19, 2, 14, 2, 1, 2), ["Brigandine", "Helmet", "Bow", "Staff"]),
    ],
)
def test_starting_gear(table, rolls, gear):
    """cairn.starting-gear"""
    who = slots.blank_creature(table)
    scripted(table, starting_gear, who, dice=(1, 2, 3, 1, 1, 1, *rolls))
    assert carried(who) == ["Rations", "Torch", "Rope", "Crowbar", "Trinket: tin whistle", *gear]
    assert (money(table, who), who.item("Rations").count) == (600, 3)


def test_starting_gear_as_a_kit():
    table = table_for("cairn", "[options]\nkits = true")
    scripted(table, starting_gear, who := slots.blank_creature(table), dice=(1, 1, 1, 1))
    assert carried(who) == ["Rations", "Torch", "Brigandine", "Sword", "Shield", "Rope"]


@pytest.mark.parametrize(
    ("score", "face", "outcome"), [(12, 12, "success"), (12, 13, "failure"), (0, 1, "success"), (25, 20, "failure")]
)
def test_save(table, score, face, outcome):
    """cairn.save"""
    hero(table, "Ada", DEX=score)
    assert do(table, f"cairn.save {score}", face) == do(table, "save Ada DEX", face) == outcome


@pytest.mark.parametrize(
    ("kind", "score"), [("death", 5), ("paralysis", 5), ("breath", 9), ("wands", 9), ("spells", 13)]
)
def test_saves_against_powers(table, kind, score):
    """cairn.saves-against-powers"""
    ada = hero(table, "Ada", STR=5, DEX=9, WIL=13)
    assert [scripted(table, saves, ada, Against(kind), dice=[face]) for face in (score, score + 1)] == [True, False]


def test_slots(table):
    """cairn.slots"""
    ada = hero(table, "Ada", "Plate", "Halberd", "Tent", "Bow", "Rope")
    assert ada.hp == 6
    do(table, "give Ada Pole")
    assert (ada.hp, conditions(ada)) == (0, [])
    do(table, "rest")
    assert ada.hp == 0
    do(table, "drop Ada Pole")
    do(table, "rest")
    assert ada.hp == 6
    with pytest.raises(TenfootError, match="no room"):
        do(table, "give Ada Crossbow")


def test_fatigue(table):
    """cairn.fatigue"""
    ada = hero(table, "Ada", "Plate", "Halberd", "Tent", "Bow")
    do(table, "tire Ada")
    assert (figures.load(table, ada), ada.hp) == (9, 6)
    do(table, "tire Ada")
    do(table, "tire Ada", choices=["Tent"])
    assert (ada.tracks["Fatigue"], ada.hp, carried(ada)) == (3, 0, ["Plate", "Halberd", "Bow"])
    do(table, "rest --night")
    assert figures.load(table, ada) == 6


def test_deprived(table):
    """cairn.deprived"""
    ada = hero(table, "Ada")
    table.group.scene, ada.hp, ada.own_str = "camp", 1, 5
    scripted(table, food.eat)
    do(table, "rest")
    do(table, "wait 1 day")
    assert (ada.hp, figures.load(table, ada)) == (1, 0)
    do(table, "wait 2 days")
    assert figures.load(table, ada) == 2
    do(table, "give Ada Rations")
    do(table, "rest --night")
    assert (ada.hp, figures.load(table, ada)) == (6, 0)


@pytest.mark.parametrize(("deprived", "strength"), [(False, 10), (True, 5)])
def test_healing(table, deprived, strength):
    """cairn.healing"""
    ada = hero(table, "Ada")
    ada.own_str = 5
    do(table, "see-a-healer Ada")
    if deprived:
        do(table, "effect Ada Deprived")
    do(table, "advance 6 days")
    assert ada.own_str == 5
    do(table, "advance 1 day")
    assert ada.own_str == strength


def test_advancement(table):
    """cairn.advancement"""
    hero(table, "Ada")
    with pytest.raises(TenfootError, match="no levels or XP"):
        do(table, "xp Ada 100")


def test_fate(table):
    """cairn.fate"""
    assert [do(table, "fate", face) for face in (3, 4)] == ["against", "for"]


def test_hireling(table):
    """cairn.hireling"""
    ada = hero(table, "Ada")
    ada.tallies["gp"] = 3
    do(table, "hire Ada Guide")
    guide = table.members()[1]
    assert (1 <= guide.hp <= 6, min(scores(table, guide)) >= 3, carried(guide)[0]) == (True, True, "Staff")
    do(table, "wait 2 days")
    assert (money(table, ada), "goes unpaid" in said(table)) == (100, True)


def test_equipment(table):
    """cairn.equipment"""
    ada = hero(table, "Ada")
    ada.tallies["gp"] = 125
    for item in ("Cart", "Horse", "Long sword"):
        do(table, f"buy Ada {item}")
    assert (money(table, ada), figures.load(table, ada), figures.capacity(table, ada)) == (0, 4, 18)


def test_only_what_two_hands_hold_is_ready():
    table = table_for("cairn")
    ada = hero(table, "Ada", "Sword", "Shield", "Halberd")
    with pytest.raises(TenfootError, match="hands are full"):
        do(table, "ready Ada Halberd")
    do(table, "ready Ada Sword --no-ready"), do(table, "ready Ada Shield --no-ready"), do(table, "ready Ada Halberd")
    assert [it.name for it in ada.items if it.ready] == ["Halberd"]
