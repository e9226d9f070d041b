"""odd.spell, odd.affliction, odd.arcana."""

import pytest

from tenfoot import TenfootError
from tests.support.tables import do, said

CAST = "cast Ada Stolen voice"


@pytest.mark.parametrize(
    ("dice", "outcome", "will"), [([10], "safe", 10), ([11, 3], "strained", 7), ([11, 4, 3], "afflicted", 6)]
)
def test_failure_costs_will_and_a_4_afflicts(table, ada, dice, outcome, will):
    assert (do(table, CAST, *dice), ada.will) == (outcome, will)


def test_the_spell_works_even_when_the_save_fails(table, ada, bram):
    do(table, "learn Ada Ember lash")
    do(table, "cast Ada Ember lash Bram", 20, 5, 1)
    assert bram.hp == 1


def test_a_lasting_spell_changes_figures_until_it_ends(table, ada, bram):
    do(table, "learn Ada Beetle back")
    do(table, "cast Ada Beetle back Bram", 1)
    assert do(table, "attack Ada Bram", 2) == 1
    do(table, "turn")
    assert do(table, "attack Ada Bram", 2) == 2


def test_forgotten_spells_need_a_sage(table, ada):
    do(table, "afflict Ada", 1)
    do(table, "rest --full")
    with pytest.raises(TenfootError, match="forgotten"):
        do(table, CAST)
    do(table, "sage Ada")
    assert do(table, CAST, 1) == "safe"


def test_blindness_lasts_d6_turns(table, ada):
    do(table, "afflict Ada", 2, 3)
    do(table, "turn 2")
    assert ada.effect("Blind")
    do(table, "turn")
    assert not ada.effect("Blind")


def test_no_hp_come_back_until_a_full_rest(table, ada):
    ada.hp = 1
    do(table, "afflict Ada", 3)
    do(table, "rest")
    do(table, "heal Ada 2")
    assert ada.hp == 1
    do(table, "rest --full")
    assert ada.hp == 4


def test_a_random_item_is_destroyed(table, ada):
    do(table, "give Ada Sword")
    do(table, "give Ada Mirror")
    do(table, "afflict Ada", 4, 2)
    assert [item.name for item in ada.items] == ["Sword"]


def test_grey_hair_then_ears_and_a_pipe_back_in_town(table, ada):
    do(table, "afflict Ada", 5)
    assert (ada.hair, ada.effects) == ("grey", [])
    do(table, "afflict Ada", 5)
    assert "ears" in ada.hair
    assert not ada.effect("Smokes")
    do(table, "home", 1, 1, 1, 1)
    assert ada.effect("Smokes")


def test_the_bald_sprout_at_once_but_do_not_smoke(table, ada):
    ada.hair = "bald"
    do(table, "afflict Ada", 5)
    assert ("ears" in ada.hair, ada.effects) == (True, [])


def test_flow_gives_two_enhanced_spells_a_turn_at_double_the_cost(table, ada):
    do(table, "afflict Ada", 6)
    do(table, "meet Minotaur --fight")
    assert do(table, CAST, 20, 10) == "safe"
    assert do(table, CAST, 20, 11, 1, 4, 3) == "afflicted"
    assert ada.will == 5
    with pytest.raises(TenfootError, match="has acted"):
        do(table, CAST)
    assert do(table, "save Ada will", 5) == "success"
    do(table, "end-encounter")
    do(table, "rest --full", 6)
    assert not ada.effect("Flow")


def test_an_arcanum_needs_a_save_only_when_bent_and_the_referee_names_the_failure(table, ada):
    do(table, "give Ada Salt key")
    assert do(table, "arcanum Ada Salt key") == "success"
    assert do(table, "arcanum Ada Salt key --bend 'on a sword'", 10) == "success"
    assert do(table, "arcanum Ada Salt key --bend 'on a sword'", 11, choices=["Her buckle rusts."]) == "failure"
    assert "Her buckle rusts." in said(table)


def test_the_pipe_is_taken_up_however_they_come_back_to_town(table, ada):
    table.group.scene = "camp"
    for line in ("afflict Ada 5", "afflict Ada 5", 'wait "1 hour"'):
        do(table, line)
    assert not ada.effect("Smokes")
    table.group.scene = "town"
    do(table, 'wait "1 hour"')
    assert ada.effect("Smokes")


def test_what_a_failed_bending_does_is_kept_as_it_was_typed(table, ada):
    do(table, "give Ada Salt key")
    do(table, "arcanum Ada Salt key --bend 'on a sword'", 11, choices=["{who} rusts {"])
    assert "{who} rusts {" in said(table)
