"""House rules for making characters, their figures, skills and experience."""

import pytest

from tenfoot.engine.answerers import Chance
from tenfoot.game.encounters import muster
from tenfoot.game.figures import max_hp, speed
from tenfoot.game.generation import roll_scores
from tenfoot.game.harm import hurt
from tenfoot.game.sheets import sheet_of
from tenfoot.house import loading
from tests.support.bx_fights import foes, hero
from tests.support.own_rules import keep, played, rule, run
from tests.support.recipes import told
from tests.support.tables import do, scripted, table_for


def test_hopeless_characters_are_rolled_again():
    table, _ = keep('on = "scores"', 'use = "highest >= 13"')
    assert scripted(table, roll_scores, ["str"], dice=[4, 4, 4, 4, 4, 5]) == {"str": 13}


@pytest.mark.parametrize("ruleset", ["bx", "cairn"])
def test_a_rule_on_a_new_character_is_heard(ruleset):
    table = table_for(ruleset, rule('on = "character made"', 'then = "A star falls."'))
    table.answerer = Chance(1)
    table.rulebook.action("generate").run(table, {})
    assert any("A star falls." in entry.text for entry in table.journal)


def test_a_trade_and_a_tongue_go_on_the_sheet():
    does = 'then = [{ set = { Background = "[Trades]" } }, { change = { Languages = "Cant" } }]'
    table, ada = played("classic", 'on = "character made"', does, more='[data.tables.Trades]\nrows = ["Eel-catcher"]')
    assert (ada.background, ada.languages[0], ada.languages[-1]) == ("Eel-catcher", "Common", "Cant")
    assert "Ada: Background, Eel-catcher." in told(table)
    assert "Eel-catcher" in str(sheet_of(table, ada))


def test_con_is_added_to_hit_points():
    table, ada = keep('on = "max HP"', 'when = "who is character"', 'add = "CON / 2"')
    assert max_hp(table, ada) == 25


def test_armour_sets_the_pace():
    table, ada = keep('on = "speed"', 'when = "who is character"', 'use = "if(AC <= 5, 60, 120)"', gear=("Chainmail",))
    assert speed(table, ada) == 60


@pytest.mark.parametrize("ruleset", loading.names())
@pytest.mark.parametrize("figure", ["level", "hit dice"])
def test_an_ogre_has_four_levels_under_every_ruleset(ruleset, figure):
    table = table_for(ruleset, rule('on = "reach"', f'use = "{figure}"'))
    table.answerer = Chance(1)
    assert table.rulebook.steps["reach"](table, *muster(table, "ogre")) == 4


def test_an_alignment_is_something_that_one_is():
    table, _ = played("classic", 'on = "speed"', 'when = "who is chaotic"', "use = 5")
    run(table, "meet 1 ogre", "meet 1 wolf")
    assert [speed(table, table.named(it)) == 5 for it in ("Ogre", "Normal Wolf")] == [True, False]


def test_picking_pockets_is_a_class_skill():
    table, _ = played(
        "classic", 'on = "class skill"', 'when = "skill is pockets"', 'with = { percent = "percent + 30" }'
    )
    assert do(table, "thief Ada pockets --victim-level 6", 45) == "success"
    assert do(table, "thief Ada pockets --victim-level 6", 46) == "failure"


def test_xp_for_every_wound():
    table, ada = keep('on = "harm"', 'when = "in a fight and who is character"', 'then = { xp = "10 x amount" }')
    foes(table, "ogre")
    hurt(table, ada, 3)
    assert ada.xp == 30


def test_those_behind_catch_up():
    table, ada = keep('on = "XP bonus"', 'when = "level < highest(party.level)"', "add = 50")
    hero(table, "Bram", level=3)
    do(table, "award Ada 100")
    assert ada.xp == 150


def test_a_hundred_xp_a_hit_die():
    table, _ = played("classic", 'on = "foe XP"', 'use = "100 x hit dice"')
    run(table, "meet 1 ogre --fight", "damage Ogre 99", "end-encounter")
    assert "worth 400 XP" in told(table)
