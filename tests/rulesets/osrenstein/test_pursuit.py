"""osrenstein.pursuit"""

import pytest

from tests.support.tables import do


@pytest.fixture(autouse=True)
def _chase(table, bram):
    do(table, "invent-foe Thug")
    do(table, "mode pursuit")


@pytest.mark.parametrize(("face", "standing", "mode"), [(10, "fled", "pursuit"), (9, "active", "fight")])
def test_a_character_gets_away_on_a_dexterity_save(table, bram, face, standing, mode):
    do(table, "chase party", face)
    assert (bram.standing, table.encounter.mode) == (standing, mode)


def test_over_load_the_save_is_at_disadvantage(table, bram):
    do(table, "give Bram Rope --count 5")
    do(table, "chase party", 20, 9)
    assert bram.able


@pytest.mark.parametrize(("face", "standing"), [(4, "active"), (3, "fled")])
def test_the_best_runner_rolls_to_catch_a_foe(table, hero, face, standing):
    hero("Col", skills={"Athletics": 1})
    do(table, "chase foes", 5, face)
    assert table.named("Thug").standing == standing
