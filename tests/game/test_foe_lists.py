"""Foes as a referee in a hurry speaks of them, and picks them out once they are met."""

import pytest

import tenfoot
from tenfoot import TenfootError
from tenfoot.engine.answerers import Chance
from tenfoot.game.foe_lists import read_foes
from tests.support.tables import do, table_for


@pytest.fixture
def table():
    return table_for("bx")


def test_foes_come_with_their_leader():
    assert read_foes("six kobolds and their chief") == [("6", "kobolds"), ("1", "chief")]


@pytest.mark.parametrize(
    ("typed", "met"),
    [
        ("2 orcs led by an ogre", [("Orc", 1), ("Orc", 1), ("Ogre", 4)]),
        ("2 owlbears", [("Owl Bear", 5)] * 2),
        ("a 5th level warlock", [("5th level warlock", 5)]),
    ],
)
def test_foes_as_they_are_spoken_of(table, typed, met):
    table.answerer = Chance(1)
    table.rulebook.action("meet").run(table, {"foes": typed})
    assert [(who.kind, who.level) for who in table.others()] == met


def test_a_giant_one_of_a_family_is_asked_about(table):
    with pytest.raises(TenfootError, match="Crab Spider"):
        do(table, 'meet "a giant spider"')


def test_a_foe_goes_by_its_last_words_unless_two_do(table):
    table.answerer = Chance(1)
    table.rulebook.action("meet").run(table, {"foes": "2 dire wolves and a giant rat, 1 normal rat"})
    assert table.named("wolf 2").name == "Dire Wolf 2"
    with pytest.raises(TenfootError, match="could be Giant Rat or Normal Rat"):
        table.named("rat")


def test_all_of_a_kind(table):
    table.answerer = Chance(1)
    table.rulebook.action("meet").run(table, {"foes": "2 ogres (hp 9)"})
    do(table, 'damage "all the ogres" 1')
    assert [who.hp for who in table.others()] == [8, 8]


def test_a_kind_in_the_plural(table):
    table.answerer = Chance(1)
    table.rulebook.action("meet").run(table, {"foes": "2 wolves, 1 orc"})
    do(table, "stand wolves fled")
    assert [who.standing for who in table.others()] == ["fled", "fled", "active"]


def test_the_lab_makes_up_only_a_foe_with_hit_dice():
    assert tenfoot.sim("bx", foes="9 mud men (HD 9)", runs=3, seed=1, workers=1)["any_lost"].value == 1
    with pytest.raises(TenfootError, match="Goblin"):
        tenfoot.sim("bx", foes="3 gobblins (hp 4)", runs=3, workers=1)
