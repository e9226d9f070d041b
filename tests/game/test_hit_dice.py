"""A monster's hit dice are its level, under every ruleset."""

import pytest

from tenfoot.campaign import Campaign
from tenfoot.game.bestiary import make_foe
from tenfoot.game.drain import drain_levels
from tenfoot.game.encounters import bring_in
from tenfoot.game.figures import level
from tenfoot.game.scores import hit_dice
from tenfoot.house import loading
from tests.support.tables import scripted, table_for, type_in


@pytest.mark.parametrize("ruleset", loading.names())
def test_both_follow_the_hit_dice_that_are_typed(tmp_path, ruleset):
    with Campaign.create(tmp_path / "game", ruleset, seed=1) as campaign:
        for line, dice in (('meet "mud man (HD 4)"', 4), ('foe-figures "Mud man" --hd 6', 6)):
            type_in(campaign, line)
            with campaign.looking() as table:
                (foe,) = table.others()
                assert (level(table, foe), hit_dice(table, foe)) == (dice, dice)


@pytest.mark.parametrize("ruleset", ["osrplus", "searchers"])
def test_a_monster_of_four_hit_dice_outlives_the_loss_of_one(ruleset):
    table = table_for(ruleset)
    bring_in(table, [ogre := make_foe(table, "Ogre")])
    scripted(table, drain_levels, ogre)
    assert (ogre.alive, hit_dice(table, ogre)) == (True, 3)
