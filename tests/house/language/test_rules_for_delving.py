"""House rules for dungeons: light, surprise and coming and going."""

from tenfoot.game.attack import attack
from tenfoot.game.encounters import is_surprised
from tenfoot.game.scenes import DUNGEON
from tenfoot.world.dungeon.turns import wandering_monster
from tests.support.bx_fights import foes
from tests.support.own_rules import keep, played, run
from tests.support.recipes import HIT, MISS, told
from tests.support.tables import do, replace_rule, scripted


def test_fighting_in_the_dark():
    table, ada = keep('on = "attack roll"', 'when = "in the dark and who is character"', 'use = "disadvantage(dice)"')
    table.group.scene = DUNGEON
    (ogre,) = foes(table, "ogre")
    assert scripted(table, attack, ada, ogre, dice=[HIT, MISS]).hit == "miss"


def test_torches_burn_for_an_uncertain_time():
    table, ada = keep('on = "light lit"', 'when = "item is Torch"', 'with = { turns = "1d4 + 4" }', gear=("Torch",))
    do(table, "light Torch", 1)
    assert ada.effect("Torch").until - table.now == 5 * 600


def test_elves_are_seldom_surprised():
    table, ada = keep(
        'on = "surprise"', 'when = "any(members where they are Elf)"', "with = { chance = 1 }", class_="Elf"
    )
    assert not scripted(table, is_surprised, "party", [ada], 2, dice=[2])


def test_a_wandering_check_that_a_rule_plays_brings_its_monster():
    table, _ = played("classic", 'on = "harm"', 'then = { play = "wandering check" }')
    table.named("Ada").hp = 9
    do(table, "damage Ada 1")
    run(table, "enter Pit")
    replace_rule(table, wandering_monster, lambda table: table.say("Footsteps."))
    do(table, "damage Ada 1", 1)
    assert "Footsteps." in told(table)


def test_coming_and_going():
    steps = ("dungeon entered", "room entered", "dungeon left", "town reached")
    rules = ", ".join(f'{{ on = "{it}", then = "({it})" }}' for it in steps)
    table, _ = played(
        "searchers", f'rules = [{rules}, {{ on = "room entered", when = "first visit", then = "(new)" }}]'
    )
    run(table, "dungeon Pit", "room Pit 1", "enter Pit", "leave", "scene town", "enter Pit")
    heard = [
        "dungeon entered",
        "room entered",
        "new",
        "dungeon left",
        "town reached",
        "dungeon entered",
        "room entered",
    ]
    assert [it.text[1:-1] for it in table.journal if it.text.startswith("(")] == heard
