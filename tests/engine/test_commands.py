import pytest

from tenfoot import TenfootError
from tenfoot.engine.commands import complete, read_words, split_line
from tests.support.tables import do, join, table_for


@pytest.fixture
def table():
    table = table_for("odd")
    join(table, "Ada Grey")
    join(table, "Adam")
    do(table, "meet 2 goblin scouts")
    return table


@pytest.mark.parametrize(
    ("line", "args"),
    [
        ("damage Goblin scout 2 5", {"who": "Goblin scout 2", "amount": "5"}),
        ("damage Ada Grey, Goblin scout 1 1d6 + 1", {"who": "Ada Grey, Goblin scout 1", "amount": "1d6 + 1"}),
        ("note it's a trap --secret", {"text": "it's a trap", "secret": "yes"}),
        ("note -- --secret is a flag", {"text": "--secret is a flag"}),
        ("darkness --no-dark", {"dark": "no"}),
        ('save --who=Adam --edge="impaired" will', {"who": "Adam", "edge": "impaired", "ability": "will"}),
        ("give Adam Repair kit 2", {"who": "Adam", "item": "Repair kit", "count": "2"}),
        ("give Adam Repair kit, half used", {"who": "Adam", "item": "Repair kit, half used"}),
        ("meet ogre, 3 goblins", {"foes": "ogre, 3 goblins"}),
        ("meet ogre ,3 goblins", {"foes": "ogre ,3 goblins"}),
        ("meet ogre and goblin", {"foes": "ogre and goblin"}),
        ("meet ogre chief", {"foes": "ogre chief"}),
        ("meet ogre party", {"foes": "ogre", "side": "party"}),
        ("meet ogre --side bandits", {"foes": "ogre", "side": "bandits"}),
    ],
)
def test_words_become_arguments(table, line, args):
    name, *words = split_line(line)
    assert read_words(table, table.rulebook.action(name), words) == args


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("damag Adam 1", "Did you mean “damage”"),
        ("damage Adma 1", "Did you mean “Adam”"),
        ("damage Ad 1", "could be Ada Grey or Adam"),
        ("damage Adam", "needs --amount"),
        ("save Adam wit", "Choose from|Did you mean"),
        ("save Adam will --edeg impaired", "Did you mean “edge”"),
        ("turn many", "whole number"),
        ("turn 0", "1 or more"),
        ("noise now", "no use for “now”"),
        ("wait a while", "not a length of time"),
        ("meet 9999 goblin scouts", "from 1 to 500"),
    ],
)
def test_mistakes_name_the_cause_and_the_fix(table, line, complaint):
    with pytest.raises(TenfootError, match=complaint):
        do(table, line)


def test_a_kind_of_foe_names_them_all(table):
    do(table, "damage goblin scouts 1")
    assert [who.hp for who in table.others()] == [2, 2]


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        (["dam"], ["damage"]),
        (["save", "Ad"], ["Ada Grey", "Adam"]),
        (["save", "Adam", "d"], ["dexterity"]),
        (["save", "--e"], ["--edge"]),
        (["save", "--edge", ""], ["enhanced", "impaired"]),
        (["nonsense", ""], []),
    ],
)
def test_completion(table, words, offered):
    assert complete(table, words) == offered
