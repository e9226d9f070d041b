"""Names that differ are different, and a loose name is taken only if it can mean one thing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tenfoot import TenfootError
from tenfoot.chronicle.loot import Stash
from tenfoot.chronicle.notes import Note
from tenfoot.engine.names import meant, slug
from tenfoot.engine.party import Player
from tenfoot.engine.table_rolls import KeptTable
from tenfoot.game.bestiary import KeptMonster, foe_name
from tenfoot.game.players import seat
from tenfoot.game.rulings import Ruling
from tenfoot.game.statblock import StatBlock
from tenfoot.rulesets.bx.monsters import WORTH
from tenfoot.world.dungeon.key import Dungeon
from tests.support.bx_fights import hero
from tests.support.tables import do, join, table_for

PAIRS = [
    ("Sword +1", "Sword -1"),
    ("Sword +1", "Sword 1"),
    ("राम", "रीमा"),
    ("ป่า", "ป้า"),
    ("கடல்", "கூடல்"),
    ("C", "C#"),
    ("Ghoul", "Ghoul*"),
    ("Lair 🐉", "Lair 🐺"),
    ("Level 1.2", "Level 1/2"),
]


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_an_item_is_not_taken_for_its_neighbour(one, other):
    table = table_for("bx")
    ada, bram = join(table, "Ada"), join(table, "Bram")
    for line in (f'give Ada "{other}"', f'give Ada "{one}"', f'hand Ada "{one}" Bram'):
        do(table, line)
    assert ([item.name for item in ada.items], [item.name for item in bram.items]) == ([other], [one])


@pytest.mark.parametrize(("one", "other"), PAIRS)
@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ('write "{}" --text Words', Note),
        ('ruling "{}" Words', Ruling),
        ('cache "{}"', Stash),
        ('dungeon "{}"', Dungeon),
        ('add-table "{}" "1 Rain; 2 Sun"', KeptTable),
        ('convert "{}" 1 9', KeptMonster),
    ],
)
def test_two_names_make_two_things(line, kind, one, other):
    table = table_for("bx")
    for name in (one, other):
        do(table, line.format(name))
    assert [table.state.get(kind, name).name for name in (one, other)] == [one, other]


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_two_names_make_two_people(one, other):
    table = table_for("bx")
    people = [join(table, name, player=seat(table, name).name) for name in (one, other)]
    assert [table.named(name).name for name in (one, other)] == [one, other]
    assert [table.named(who.id) for who in people] == people
    assert [table.player_of(who).name for who in people] == [one, other]


@pytest.mark.parametrize(("typed", "other"), [("Sword +1", "Sword -1"), ("Sword +1", "Sword +10"), ("राम", "रामू")])
def test_a_name_that_is_not_there_is_not_taken_for_another(typed, other):
    assert meant(typed, [other], begun=True) is None


def test_a_loose_name_that_fits_two_is_refused_with_both():
    table = table_for("bx")
    ada = join(table, "Ada")
    for name in ("Key (iron)", "Key: iron"):
        do(table, f'give Ada "{name}"')
    with pytest.raises(TenfootError, match=r"could be Key \(iron\) or Key: iron"):
        do(table, 'drop Ada "key iron"')
    do(table, 'drop Ada "key: iron"')
    assert [item.name for item in ada.items] == ["Key (iron)"]


def test_two_rooms_of_one_name_are_told_apart_by_number():
    table = table_for("bx")
    for line in ("dungeon Mine", "room Mine 1 --name Cell", "room Mine 2 --name Cell"):
        do(table, line)
    with pytest.raises(TenfootError, match="could be"):
        do(table, "remove-room Mine Cell")


def test_capitals_and_ornament_need_not_be_typed():
    assert meant("who killed odo", ["Who killed Odo?", "Odo"]) == "Who killed Odo?"
    assert slug("St. Cuthbert’s  Well") == slug("st cuthberts well")


def test_a_house_rule_changes_the_row_that_it_names():
    usual, changed = WORTH(table_for("bx")), WORTH(table_for("bx", '[data.monster-xp."1"]\nbase = 99'))
    assert (changed["1"].base, changed["1+"]) == (99, usual["1+"])


def test_what_format_1_filed_is_found_and_is_not_confused_with_a_newcomer():
    table = table_for("bx")
    old = table.state.add(Note(id="र-म", name="राम", text="Old"))
    sword = table.state.add(Ruling(id="sword-1", name="Sword +1", text="Old"))
    table.state.add(KeptMonster(id="orc", block=StatBlock(name="Orc*", hd="3")))
    player = table.state.add(Player(id="स-त", name="सीता"))
    for line in ("write रीमा --text New", 'ruling "Sword 1" New', 'ruling "Sword -1" New'):
        do(table, line)
    assert (table.state.get(Note, "राम"), old.text) == (old, "Old")
    assert (table.state.get(Ruling, "Sword +1"), sword.text) == (sword, "Old")
    assert table.state.get(Ruling, "Sword 1").text == "New"
    assert [foe_name(table, name) for name in ("orc*", "orcs")] == ["Orc*", "Orc"]
    assert table.player_of(join(table, "Ada", player="सीता")) is seat(table, "सीता") is player


@given(st.text("aB1 -+/.*'(राीम", max_size=8))
def test_a_slug_is_its_own_slug(name):
    assert slug(slug(name)) == slug(name)


@pytest.fixture
def table():
    return table_for("bx")


@pytest.mark.parametrize(("typed", "kind"), [("poison", "death"), ("dragon breath", "breath"), ("vs spells", "spells")])
def test_a_save_by_another_name(table, typed, kind):
    hero(table)
    read = table.rulebook.action("save").read(table, {"who": "Ada", "against": typed})
    assert read["against"] == kind
