"""Order, attacks, armour and morale."""

import pytest

from tenfoot import TenfootError
from tenfoot.engine.figures import total_of
from tenfoot.game import figures
from tests.support.games import conditions, foe, hero
from tests.support.tables import do, table_for


def test_turn(table):
    """cairn.turn"""
    ada, began = hero(table, "Ada"), table.now
    foe(table)
    do(table, "round", 1, 1, 1)
    assert (table.now - began, figures.speed(table, ada)) == (10, 40)


def test_initiative(table):
    """cairn.initiative"""
    hero(table, "Ada"), hero(table, "Bram"), foe(table)
    do(table, "mode fight", 11, 10)
    for _ in range(2):
        table.journal.clear()
        do(table, "round", 1, 1, 1)
        assert [it.text.split()[0] for it in table.journal if " hits " in it.text] == ["Bram", "Ox", "Ada"]


@pytest.mark.parametrize(
    ("words", "face", "damage"),
    [("d8 1", 8, 7), ("d8 3", 2, 0), ("d8 0 impaired", 4, 4), ("d4 0 enhanced", 12, 12)],
)
def test_attack(table, words, face, damage):
    """cairn.attack"""
    assert do(table, f"cairn.attack {words}", face) == damage


def test_attack_edges_cancel_and_fists_are_a_d4(table):
    hero(table, "Ada", "Sword"), hero(table, "Bram"), foe(table, Natural_armour=1)
    do(table, "mode fight", 1, 1)
    do(table, "effect Ada Dazzled --modifier -2 --to attack")
    assert do(table, "attack Ada Ox --edge enhanced", 8) == "7"
    with pytest.raises(TenfootError):
        do(table, "attack Bram Ox", 5)


@pytest.mark.parametrize(
    ("accuracy", "words", "die"),
    [
        (2, "", 12),
        (1, "--modifier 1", 12),
        (2, "--edge impaired", 8),
        (-2, "--edge enhanced", 8),
        (2, "--modifier -2", 8),
    ],
)
def test_attack_accuracy_counts_once(accuracy, words, die):
    table = table_for("cairn", f'[rules.Aim]\non = "accuracy"\nadd = {accuracy}')
    hero(table, "Ada", "Sword"), foe(table)
    do(table, "mode fight", 1)
    do(table, f"attack Ada Ox {words}", 3)
    assert f"d{die} (3)" in [it.working for it in table.journal if it.working][-1]


def test_a_power_that_hits_without_a_roll_gives_the_game_no_roll_to_hit(table):
    hero(table, "Ada", "Sword"), foe(table)
    do(table, "powers Ox --add Slime")
    do(table, "mode fight", 1)
    assert do(table, "attack Ada Ox --modifier 2", 12) == "12"


def test_many_dice(table):
    """cairn.many-dice"""
    hero(table, "Ada", "Dagger", "Sword"), hero(table, "Bram", "Axe")
    ox = foe(table)
    do(table, "round", 1, 1, 3, 5, 4, 1)
    assert ox.hp == 15
    do(table, "edge Ada enhanced")
    do(table, "round", 2, 7, 1)
    assert ox.hp == 8


def test_blast(table):
    """cairn.blast"""
    hero(table, "Ada", "Dagger", "Fire oil")
    foe(table, count=3)
    do(table, "mode fight", 1)
    do(table, "blast Ada", 2, 6, 1)
    assert [who.hp for who in table.others()] == [14, 19, 20]


def test_armor(table):
    """cairn.armor"""
    assert total_of(figures.armour(table, hero(table, "Ada", "Brigandine", "Gambeson"))) == 2
    assert total_of(figures.armour(table, hero(table, "Bram", "Chainmail", "Brigandine"))) == 2
    assert total_of(figures.armour(table, hero(table, "Cid", "Plate", "Shield"))) == 3


@pytest.mark.parametrize(("face", "standing"), [(10, "fled"), (11, "active")])
def test_retreat(table, face, standing):
    """cairn.retreat"""
    ada, _ = hero(table, "Ada"), foe(table)
    do(table, "declare Ada flee", 1)
    do(table, "round", face, 1)
    assert ada.standing == standing


def test_detachment(table):
    """cairn.detachment"""
    ada, bram = hero(table, "Ada", "Sword", hp=20), hero(table, "Bram", hp=20)
    do(table, "meet brigand company --fight", 1, 1)
    (company,) = table.others()
    with pytest.raises(TenfootError):
        do(table, 'attack Ada "Brigand company"', 5)
    do(table, 'attack "Brigand company" Ada', 12, 2, 11)
    assert (ada.hp, bram.hp) == (8, 9)
    do(table, 'damage "Brigand company" 9', 20, choices=["Weakened"])
    assert (company.able, conditions(company)) == (True, ["Weakened"])
    do(table, 'damage "Brigand company" 1', 20)
    assert company.standing == "fled"


def test_morale(table):
    """cairn.morale"""
    hero(table, "Ada", hp=99)
    foe(table, count=6)
    do(table, "mode fight", 1)
    for fallen, test in ((1, [10]), (2, []), (3, [11])):
        do(table, f'stand "Ox {fallen}" dead')
        do(table, "pass Ada,foes")
        do(table, "round", *test)
    assert table.enemies() == []


def test_morale_of_a_lone_foe_and_of_the_led(table):
    hero(table, "Ada")
    ox = foe(table, HP=2)
    do(table, "damage Ox 2")
    do(table, "pass Ada,Ox", 1)
    do(table, "round", 11)
    assert ox.standing == "fled"
    foe(table, "Chief", WIL=5), foe(table, "Seer", WIL=15)
    do(table, "effect Chief Leading")
    assert do(table, "morale", 6) == "failure"
    with pytest.raises(TenfootError, match="Nobody there can lose heart"):
        do(table, "morale Ada")


@pytest.mark.parametrize(
    ("dice", "word"),
    [((1, 1), "hostile"), ((1, 2), "wary"), ((2, 3), "wary"), ((3, 3), "curious"), ((4, 4), "curious"),
     ((4, 5), "kind"), ((5, 6), "kind"), ((6, 6), "helpful")],
)  # fmt: skip
def test_reaction(table, dice, word):
    """cairn.reaction"""
    hero(table, "Ada")
    assert do(table, "reaction", *dice) == word
