"""What a newcomer to the language writes, and what they are told when it is wrong."""

import pytest

from tenfoot import TenfootError
from tenfoot.engine.creatures import Item
from tenfoot.game.figures import speed
from tenfoot.game.scores import modifier_of
from tests.support.own_rules import keep, played, rule
from tests.support.tables import do, table_for


@pytest.mark.parametrize(
    ("lines", "fix"),
    [
        (('on = "healing"', 'when = "cause is sleep"', "with = { amount = 1 }"), "magic, rest"),
        (('on = "armour"', 'add = "level % 2"'), "write remainder"),
        (('on = "class skill"', 'when = "skill is loks"', "use = true"), "locks"),
        (('on = "XP gained"', 'when = "reason is foes"', "with = { amount = 1 }"), "treasure, award"),
        (('on = "AC"', "add = 1"), 'on = "armour"'),
        (('on = "hit"', 'then = { condition = "Open", modifiers = { AC = 2 } }'), "use armour"),
        (('on = "hit"', 'then = { condition = "Lame", modifiers = { speed = -30 } }'), 'on = "speed"'),
        (('on = "hit"', "cost = { Moonwort = 1 }"), "\"'Moonwort'\" = 1"),
        (('on = "new day"', 'then = { play = "weather" }'), "would do nothing"),
    ],
)
def test_a_natural_mistake_names_its_fix(lines, fix):
    with pytest.raises(TenfootError, match=fix):
        table_for("classic", rule(*lines))


def test_a_word_that_is_in_no_list_needs_no_quotes():
    table, _ = keep('on = "skill"', 'when = "skill is swimming or deep diving and level > 0"', 'use = "success"')
    assert do(table, 'skill Ada str --skill "deep diving"') == "success"
    assert do(table, "skill Ada str --skill riding", 2, 2) == "failure"


def test_a_listed_word_is_compared_with_a_figure():
    table, ada = played("classic", 'on = "modifier"', 'when = "ability is prime requisite"', "use = 5")
    assert [modifier_of(table, ada, it) == 5 for it in ("dex", "str")] == [True, False]


def test_spacing_does_not_count_in_a_name():
    table, ada = keep('on = "speed"', 'when = "who carries Longbow"', "use = 5")
    ada.gain(Item(name="Long bow"))
    assert speed(table, ada) == 5


def test_braces_may_run_over_lines():
    table, ada = keep('on = "new day"', 'each = "characters"', "then = {", "  earn = { gp = 1 },  # wages", "}")
    ada.coins["gp"] = 0
    do(table, 'wait "1 day"')
    assert ada.coins["gp"] == 1
