"""Changing a sheet, in whatever words come to hand."""

import pytest

from tenfoot.engine.answerers import Chance
from tenfoot.game.sheets import sheet_of
from tests.support.bx_fights import hero
from tests.support.tables import do, table_for


@pytest.fixture
def table():
    return table_for("bx")


def newcomer(ruleset):
    table = table_for(ruleset)
    table.answerer = Chance(1)
    table.rulebook.action("generate").run(table, {"name": "Ada"})
    return table, table.named("Ada")


def test_a_sign_changes_a_figure_that_is_never_below_nothing(table):
    ada = hero(table)
    ada.xp = 10
    do(table, "edit Ada experience +5")
    do(table, "edit Ada HP 3")
    do(table, "edit Ada HP -2")
    assert (ada.xp, ada.hp) == (15, 1)


@pytest.mark.parametrize(("ruleset", "after"), [("cairn", 3), ("knave", -2)])
def test_a_minus_lowers_a_score_but_sets_a_bonus(ruleset, after):
    table, ada = newcomer(ruleset)
    do(table, "edit Ada STR 5")
    do(table, "edit Ada STR -2")
    assert ada.own_str == after


@pytest.mark.parametrize("ruleset", ["odd", "osrenstein", "osrplus", "searchers"])
def test_coins_show_on_any_sheet(ruleset):
    table, ada = newcomer(ruleset)
    do(table, 'stash "two hundred gp"')
    do(table, 'unstash "200 gp" --who Ada')
    shown = [it.value for section in sheet_of(table, ada).sections for it in section.figures if it.label == "Money"]
    assert shown == ["200 gp"]


def test_healing_in_full(table):
    ada = hero(table)
    whole, ada.hp = ada.hp, 1
    do(table, "heal Ada full")
    assert ada.hp == whole > 1
