import pytest

from tenfoot import TenfootError
from tests.support.tables import do, said, table_for


@pytest.fixture
def wyn(hero):
    """HD + INT is 6, and maximum MP 11."""
    return hero("Wyn", class_="wizard", level=5, int=13, mp=6, spells=["Sleep", "Fireball", "Phantom Guard", "Dispel"])


def test_a_spell_costs_its_level_and_a_natural_two_misfires(table, wyn):
    """osrenstein.wizard"""
    do(table, "meet Goblin, Skeleton, Ogre")
    do(table, "cast Wyn Sleep foes", 2, 2)
    assert [who.able for who in table.others()] == [False, True, True]
    do(table, "cast Wyn Fireball Ogre", 1, 1, 4, 3)
    assert (wyn.mp, wyn.hp) == (2, 17)
    with pytest.raises(TenfootError, match="3 MP"):
        do(table, "cast Wyn Fireball Ogre")


def test_by_option_an_overcome_spell_misfires(hero):
    table = table_for("osrenstein", "[options]\novercome_misfires = true")
    hero("Wyn", at=table, class_="wizard", mp=1, spells=["Sleep"])
    do(table, "meet Ogre")
    do(table, "cast Wyn Sleep Ogre", 2, 2, 1)
    assert "misfires" in said(table)


def test_detecting_and_identifying_cost_no_mp(table, wyn):
    do(table, "give Wyn Ring")
    began = table.now
    assert do(table, "detect-magic Wyn Ring --touch", choices=["yes"])
    do(table, "identify Wyn Ring", choices=["It sings."])
    assert (wyn.mp, wyn.item("Ring").note, table.now - began) == (6, "It sings.", 6 * 3600)


def test_a_spell_not_learned_must_wait_for_a_new_level(table, wyn):
    """osrenstein.learn-spell"""
    began = table.now
    do(table, "learn Wyn Flight", 3, 3)
    assert table.now - began == 3 * 3600
    with pytest.raises(TenfootError, match="this level"):
        do(table, "learn Wyn Flight")
    wyn.level = 6
    do(table, "learn Wyn Flight", 3, 3)
    assert "Flight" in wyn.spells


@pytest.mark.parametrize(
    ("hd", "line", "outcome"),
    [(9, "", "failure"), (10, "", "success"), (7, "Goblin", "failure"), (8, "Goblin", "success")],
)
def test_an_npc_sees_through_an_illusion_by_hit_dice(table, wyn, hd, line, outcome):
    """osrenstein.illusion"""
    do(table, "meet Ogre, Goblin")
    table.named("Ogre").level = hd
    do(table, "cast Wyn Phantom Guard", 1, 2)
    assert do(table, f"disbelieve Ogre Wyn {line}") == outcome


def test_a_character_saves_with_four_for_help_and_true_sight_or_undeath_needs_nothing(table, wyn, ada, bram):
    do(table, "meet Skeleton")
    do(table, "cast Wyn Phantom Guard", 6, 6)
    do(table, "miracle Ada True Sight")
    assert do(table, "disbelieve Bram Wyn Ada", 5) == "failure"
    assert do(table, "disbelieve Bram Wyn Ada", 6) == "success"
    assert do(table, "disbelieve Ada Wyn") == do(table, "disbelieve Skeleton Wyn") == "success"


def test_an_illusion_fights_with_its_casters_attack_and_its_slain_wake_when_it_ends(table, wyn):
    do(table, "meet Goblin")
    goblin = table.named("Goblin")
    do(table, "cast Wyn Phantom Guard", 6, 6)
    do(table, "attack Phantom Guard Goblin", 11, 8)
    assert (goblin.able, goblin.hp) == (False, goblin.max_hp)
    do(table, "cast Wyn Dispel Phantom Guard", 6, 6)
    assert (goblin.able, table.named("Phantom Guard").alive) == (True, False)


def test_a_first_level_scroll_is_25_sp_and_a_day_for_a_wizard_of_level_five(table, wyn, bram):
    """osrenstein.crafting"""
    wyn.silver, wyn.level, began = 25, 4, table.now
    with pytest.raises(TenfootError, match="level 5"):
        do(table, "craft Wyn Scroll Sleep")
    wyn.level = 5
    do(table, "craft Wyn Scroll Sleep")
    assert (wyn.silver, table.now - began) == (0, 86400)
    do(table, 'use Wyn "Scroll of Sleep" Bram', 3, 3, 9)
    assert (wyn.mp, wyn.items, bram.able) == (6, [], False)


def test_a_potion_waits_for_its_ingredients(table, wyn):
    wyn.silver = 154
    do(table, "craft Wyn Potion Dispel", 12, 12, 11)
    assert "bear heart" in said(table)
    do(table, 'give Wyn "Bear heart"')
    do(table, "craft Wyn Potion Dispel")
    assert (wyn.silver, [item.name for item in wyn.items]) == (0, ["Potion of Dispel"])


def test_a_spell_at_a_group_passes_over_those_who_have_fled(table, wyn):
    do(table, "meet 2 Goblins --fight")
    do(table, "declare goblin-1 flee")
    do(table, "act goblin-1")
    do(table, "cast Wyn Sleep goblins", 6, 6)
    assert [bool(who.effects) for who in table.others()] == [False, True]
