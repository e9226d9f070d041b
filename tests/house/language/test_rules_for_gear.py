"""House rules for gear and money."""

import pytest

from tenfoot.engine.creatures import Item
from tenfoot.engine.figures import total_of
from tenfoot.game.figures import armour
from tests.support.own_rules import keep, played, rule, run
from tests.support.recipes import told
from tests.support.tables import table_for


@pytest.mark.parametrize(
    ("ruleset", "item", "figure", "value"),
    [
        *(("bx", "Pole arm", *it) for it in (("hands", 2), ("slots", 2), ("weight", 150), ("damage", 10))),
        *(("bx", item, "armour", value) for item, value in (("Plate mail", 6), ("Shield", 1), ("Sword", 0))),
        ("classic", "Sword", "hands", 1),
        ("knave", "Shield", "armour", 1),
        ("osrplus", "Shield", "hands", 1),
    ],
)
def test_an_item_has_its_listed_figures(ruleset, item, figure, value):
    read = "highest(first(items).damage)" if figure == "damage" else f"first(items).{figure}"
    table = table_for(ruleset, rule('on = "reach"', f'use = "{read}"'))
    ada = table.rulebook.ruleset.creature(name="Ada", items=[Item(name=item)])
    assert table.rulebook.steps["reach"](table, ada) == value


@pytest.mark.parametrize(
    ("label", "item"), [("Torches", "Torch"), ("iron spikes", "Iron spike"), ("ration", "Rations")]
)
def test_gear_may_be_named_as_one_or_many(label, item):
    table, ada = keep('on = "armour"', f'when = "who carries {label}"', "add = 1")
    without = total_of(armour(table, ada))
    ada.gain(Item(name=item))
    assert total_of(armour(table, ada)) == without + 1


@pytest.mark.parametrize(
    ("ruleset", "item", "kind"),
    [
        ("odd", "Musket", "firearm"),
        ("osrplus", "Bow", "ranged"),
        ("searchers", "Scale", "armour"),
        ("osrenstein", "Silver dagger", "weapon"),
    ],
)
def test_a_gear_list_has_its_own_words(ruleset, item, kind):
    table, ada = played(ruleset, 'on = "armour"', f'when = "who carries {kind}"', "use = 77")
    ada.items = []
    assert total_of(armour(table, ada)) != 77
    ada.gain(Item(name=item))
    assert total_of(armour(table, ada)) == 77


def test_haggling_does_not_lower_what_gear_sells_for():
    table, _ = played("classic", 'on = "price"', 'use = "usual / 2"')
    run(table, 'coins Ada "50 gp"', "buy Ada Sword", "sell Ada Sword")
    assert "spends 5 gp on Sword" in told(table)
    assert "sells Sword for 5 gp" in told(table)


def test_the_town_takes_a_tenth():
    table, _ = played("classic", 'on = "share of treasure"', 'with = { amount = "amount x 9 / 10" }')
    run(table, 'loot "200 gp"', "divide")
    assert "Ada takes 180 gp." in told(table)


def test_a_cost_in_osrenstein_comes_out_of_the_silver_on_the_sheet():
    table, ada = played("osrenstein", 'on = "item gained"', "cost = { sp = 3 }", "then = { earn = { sp = 1 } }")
    ada.silver = 4
    run(table, "give Ada Rope", "give Ada Rope")
    assert (ada.silver, ada.tallies.get("sp")) == (2, None)
