"""House rules for harm, death, morale, saves and healing."""

import pytest

from tenfoot.engine.creatures import Item, Role
from tenfoot.engine.figures import total_of
from tenfoot.game.figures import armour
from tenfoot.game.harm import die, hurt
from tenfoot.game.morale import try_morale
from tenfoot.game.saves import Against, saves
from tests.support.bx_fights import foes, hero
from tests.support.own_rules import keep, played, run
from tests.support.recipes import told
from tests.support.tables import do, scripted, table_for


def test_stress_when_a_companion_dies():
    table, ada = keep(
        'on = "dies"',
        'when = "who is in the party"',
        'then = { each = "allies", do = { save = "spells", fails = { change = { Stress = "1d4" } } } }',
        more="[figures.Stress]",
    )
    scripted(table, die, hero(table, "Bram"), dice=[2, 3])
    assert ada.tracks == {"Stress": 3}


def test_a_rider_is_harder_to_hit():
    table, ada = keep('on = "armour"', 'when = "who is mounted"', "add = 1")
    on_foot = total_of(armour(table, ada))
    do(table, "mount Mule")
    do(table, "ride Ada Mule")
    assert total_of(armour(table, ada)) == on_foot + 1


def test_the_hungry_save_badly():
    table, ada = keep('on = "save"', 'when = "who is Hungry"', 'with = { modifier = "modifier - 4" }')
    do(table, "effect Ada Hungry")
    assert not scripted(table, saves, ada, Against.DEATH, dice=[15])


def test_hirelings_waver_when_one_of_the_party_dies():
    table, ada = keep('on = "dies"', 'when = "who is character"', 'then = { morale = "party where they are hireling" }')
    porter = hero(table, "Porter", role=type(ada.role).HIRELING)
    foes(table, "ogre")
    scripted(table, die, ada, dice=[6, 6])
    assert not porter.able


def test_a_leaders_death_shakes_monsters():
    table, _ = keep('on = "morale"', 'when = "any(fallen where level > 2)"', 'with = { modifier = "modifier - 3" }')
    ogre, goblin = foes(table, "ogre, goblin")
    die(table, ogre)
    scripted(table, try_morale, [goblin], 0, dice=[2, 3])
    assert not goblin.able


def test_hirelings_stay_through_danger():
    table, ada = played("classic", 'on = "loyalty test"', 'when = "danger"', "use = true")
    ada.role = Role.HIRELING
    do(table, "loyalty --danger")
    assert "Ada stays." in told(table)


def test_a_rule_fires_a_check():
    check = """
[checks.Wounds]
dice = "1d6"
modifiers.Overflow = { ask = true, times = -1 }
modifiers.Armour = { figure = "AC", per = 9 }
outcomes.Scar = { up_to = 3, change = { CHA = -1 }, item = "A {tale}", heal = "1d4[luck]" }
outcomes.Fine = {}
"""
    table, ada = keep('on = "zero HP"', 'instead = { check = "Wounds", with = { Overflow = "overflow" } }', more=check)
    scripted(table, hurt, ada, 22, dice=[4, 2])
    assert (ada.scores["cha"], ada.hp, ada.items[-1].name) == (9, 2, "A {tale}")


@pytest.mark.parametrize(("until", "line"), [("fight ends", "end-encounter"), ("healing", "heal Ada 1")])
def test_a_condition_lasts_until_a_step(until, line):
    table, ada = played("classic", 'on = "harm"', f'then = {{ condition = "Riled", until = "{until}" }}')
    ada.max_hp = ada.hp = 20
    run(table, "meet 1 goblin --fight", "damage Ada 2")
    assert ada.effect("Riled")
    run(table, line)
    assert not ada.effect("Riled")


def test_a_swig_of_wine_once_a_day():
    swig = '[actions.Swig]\nonce = "day"\ncost = { Wine = 1 }\ndo = { heal = "1d4" }'
    table = table_for("bx", swig)
    ada = hero(table, gear=(Item(name="Wine", count=2),))
    ada.hp = 1
    do(table, "swig Ada", 3)
    assert (ada.hp, ada.item("Wine").count) == (4, 1)


@pytest.mark.parametrize("ruleset", ["classic", "odd", "cairn"])
def test_rest_heals_slowly(ruleset):
    table, ada = played(ruleset, 'on = "healing"', 'when = "cause is rest"', "with = { amount = 4 }")
    ada.max_hp, ada.hp = 20, 1
    run(table, "heal Ada 1", "advance 1 day" if ruleset == "classic" else "rest")
    assert ada.hp == 6
