"""House rules for what casting costs, and who can."""

import pytest

from tenfoot import TenfootError
from tests.support.own_rules import keep, rule
from tests.support.tables import do, table_for


def test_spell_points():
    table, _ = keep(
        'on = "spell spent"',
        'instead.if = "Points < spell level"',
        'instead.then = { refuse = "No points." }',
        'instead.else = { change = { Points = "-spell level" } }',
        more='[figures.Points]\nfor = "who is caster"\nmost = "level + 1"\nrefills = "night"',
        class_="Magic-user",
        prepared=["Shield"],
    )
    do(table, "cast Ada Shield"), do(table, "cast Ada Shield")
    with pytest.raises(TenfootError, match="No points"):
        do(table, "cast Ada Shield")


def test_casting_costs_blood():
    table, ada = keep('on = "cast"', 'then = { damage = "spell level" }', class_="Magic-user", prepared=["Shield"])
    do(table, "cast Ada Shield")
    assert ada.hp == 19


@pytest.mark.parametrize("ruleset", ["odd", "osrenstein"])
def test_the_spells_on_any_sheet_are_known(ruleset):
    table = table_for(ruleset, rule('on = "reach"', """when = "who knows 'Fog' and who is spell user\"""", "use = 9"))
    reach, person = table.rulebook.steps["reach"], table.rulebook.ruleset.creature
    assert [reach(table, person(name="Ada", spells=spells)) for spells in (["Fog"], [])] == [9, 5]
