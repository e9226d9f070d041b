import pytest

from tenfoot import TenfootError
from tenfoot.engine.clock import HOUR
from tenfoot.engine.creatures import Standing
from tenfoot.engine.table_rolls import KeptTable, WrittenTable
from tenfoot.game.figures import max_hp
from tenfoot.game.scores import hit_dice, score_of
from tenfoot.rulesets.osrenstein.favor import sins_of
from tenfoot.rulesets.osrenstein.figures import most_favor
from tenfoot.rulesets.osrenstein.sanctuary import sanctuary_here
from tenfoot.rulesets.osrenstein.state import Ability
from tenfoot.world.dungeon.key import Dungeon
from tests.support.tables import do, said, table_for

FREE = (6, 6)


@pytest.fixture
def novice(hero):
    """Divine Power 2, and maximum Favor 1."""
    return hero("Nan", class_="cleric", wis=13, deity="Ysolde", favor=1, gear=["Holy symbol", "Mail"])


@pytest.mark.parametrize(
    ("favor", "dice", "left", "sins"), [(1, (4, 5), 1, 0), (1, (4, 4), 0, 0), (0, (4, 5), 0, 1), (0, (4, 4), 0, 2)]
)
def test_a_sacrament_is_free_on_ten_and_a_sin_without_favor(table, novice, favor, dice, left, sins):
    """osrenstein.sacrament and osrenstein.bolster"""
    novice.favor, novice.hp = favor, 1
    do(table, "bolster Nan", *dice)
    assert (novice.favor, len(sins_of(novice)), novice.hp) == (left, sins, 2)


@pytest.mark.parametrize(("span", "favor"), [("1319 minutes", 3), ("22 hours", 4), ("3 days", 6), ("20 days", 8)])
def test_observance_returns_a_favor_a_day_however_time_passes(table, ada, span, favor):
    """osrenstein.observance"""
    do(table, f"wait {span}")
    assert ada.favor == favor


def test_a_sinner_is_cut_off_regains_nothing_and_loses_their_miracles_at_observance(table, ada):
    """osrenstein.sin"""
    do(table, "miracle Ada Detection --subject gold")
    do(table, 'sin Ada "Tell no lie"')
    with pytest.raises(TenfootError, match="cut off"):
        do(table, "bolster Ada")
    assert ada.effect("Detection")
    do(table, "wait 20 days")
    assert (ada.favor, ada.effect("Detection")) == (2, None)


def test_an_accident_can_be_atoned_alone_and_blamelessly_in_a_sanctified_space(table, ada):
    """osrenstein.atonement"""
    do(table, 'sin Ada "Tell no lie" --cause accident')
    with pytest.raises(TenfootError, match="sanctified"):
        do(table, "atone Ada a fast")
    do(table, "temple Harrow")
    ada.favor, began = 0, table.now
    do(table, "atone Ada a fast", 1, 1)
    assert (sins_of(ada), table.now - began) == ([], 3600)


def test_a_wilful_sin_needs_another_of_the_faith(table, ada, novice):
    do(table, "sanctify Ada", *FREE)
    do(table, 'sin Ada "Tell no lie"')
    with pytest.raises(TenfootError, match="wilful"):
        do(table, "atone Ada a fast")
    do(table, "atone Ada a fast --confessor Nan", 1, 1)
    assert (sins_of(ada), novice.favor) == ([], 0)


def test_a_blessing_is_offered_only_within_reach_and_spent_once(table, ada, bram):
    """osrenstein.blessing"""
    do(table, "bless Ada Bram", *FREE)
    assert do(table, "save Bram dex", 5) == "failure"
    assert do(table, "ability-check Bram str", 4, 5) == "failure"
    assert do(table, "save Bram dex", 6, 4) == "success"
    assert do(table, "save Bram dex", 6) == "failure"


def test_against_a_foe_the_d4_is_offered_on_any_miss_so_as_not_to_tell_its_armor(table, ada, bram):
    do(table, "bless Ada Bram", *FREE)
    do(table, "meet Ogre")
    assert do(table, "attack Bram Ogre", 1, 4, choices=["yes"]) == "miss"


def test_a_blessing_can_be_added_before_the_roll(table, ada, bram):
    do(table, "bless Ada Bram", *FREE)
    do(table, "call-blessing Bram")
    assert do(table, "reaction Bram", 4, 4, 4) == "helpful"


@pytest.mark.parametrize("line", ["wait 22 hours", 'sin Bram "Tell no lie"'])
def test_a_blessing_is_lost_at_observance_or_by_breaking_a_commandment(table, ada, bram, line):
    do(table, "bless Ada Bram", *FREE)
    do(table, line)
    assert not bram.effect("Blessed")


def test_in_a_fight_a_blessing_takes_ten_rounds_and_gives_an_npc_one_armor_and_attack(table, ada):
    do(table, "meet Goblin --fight")
    do(table, "meet Orc --side party")
    do(table, "bless Ada Orc")
    do(table, "wait 9 rounds")
    assert not table.named("Orc").effect("Blessed")
    do(table, "wait 1 round", *FREE)
    assert table.named("Orc").effect("Blessed").modifiers == {"armor": 1, "attack": 1}


def test_luck_rerolls_a_failure_and_refills_each_session(table, bram):
    bram.luck_spent = 1
    assert do(table, "save Bram dex", 1, 2) == "failure"
    do(table, "start-session")
    assert do(table, "skill Bram Lore", 1, 1, 6, 6, choices=["yes"]) == "success"


def test_augury_dice_replace_dice_of_their_size_until_observance(table, ada, bram):
    """osrenstein.divination"""
    do(table, 'miracle Ada Augury --subject "d20, 2d6"', 17, 6, 1)
    assert do(table, "save Bram dex") == "success"
    assert do(table, "ability-check Bram str", 4, choices=["yes"]) == "success"
    assert ada.effect("Augury").note == "1 on a d6"
    do(table, "trap Bram 1d6", 1, choices=["yes"])
    assert (bram.hp, ada.effect("Augury")) == (19, None)
    with pytest.raises(TenfootError, match="up to 8"):
        do(table, "miracle Ada Augury --subject 9d6")


def test_read_minds_reaches_hd_up_to_the_check_and_needs_concentration(table, ada):
    do(table, "meet Goblin, Purple Worm")
    do(table, "miracle Ada Read Minds", 1, 1, choices=["Hunger"])
    assert "thoughts of Goblin?" in said(table)
    do(table, "defend Ada")
    assert not ada.effect("Read Minds")


def test_a_miracle_that_lacks_its_subject_is_refused_before_anything_is_spent(table, ada):
    favor = ada.favor
    with pytest.raises(TenfootError, match="Clairvoyance needs a subject"):
        do(table, "miracle Ada Clairvoyance")
    assert ada.favor == favor


@pytest.mark.parametrize(("name", "told"), [("Clairvoyance", "9 miles"), ("Espy", "9 miles"), ("Revelation", "lore")])
def test_the_referee_answers_a_divination_into_the_journal(table, ada, name, told):
    do(table, f"miracle Ada {name} --subject Saltgate", choices=["Bells"])
    assert "Ada learns: Bells" in said(table)
    assert told in said(table)


def test_a_miracle_costs_favor_and_keeps_to_level_and_sphere(table, ada, novice, bram):
    """osrenstein.miracle"""
    for line, why in (("Nan Augury", "level"), ("Ada Gills", "Tides"), ("Ada Heal Wounds Ada", "never")):
        with pytest.raises(TenfootError, match=why):
            do(table, f"miracle {line}")
    do(table, "miracle Nan Lantern Hand")
    with pytest.raises(TenfootError, match="has 0"):
        do(table, "miracle Nan Lantern Hand")
    ada.level = 4
    do(table, "miracle Ada Sunlance Bram", 1, 2)
    do(table, "miracle Ada Sunlance Bram", 2, 2, 1, 1, 1, 1)
    assert (ada.favor, bram.hp) == (1, 16)


@pytest.mark.parametrize(("name", "hp"), [("Heal Wounds", 15), ("Mass Heal", 10), ("Heal Body", 20)])
def test_healing_miracles_heal_their_amounts(table, ada, bram, name, hp):
    """osrenstein.healing"""
    bram.hp = 1
    do(table, f"miracle Ada {name} Bram")
    assert bram.hp == hp


def test_mass_heal_for_too_many_fails_and_is_a_sin(table, ada, bram):
    ada.favor_lost, bram.hp = 7, 1
    do(table, "miracle Ada Mass Heal party")
    assert (bram.hp, len(sins_of(ada))) == (1, 1)


def test_death_rite_gives_advantage_and_peace(table, ada, bram):
    do(table, "miracle Ada Death Rite Bram")
    do(table, "drain Bram", 1, 10)
    do(table, "damage Bram 20", 1, 9)
    assert (bram.drained, bram.alive, bool(bram.effect("Cannot become undead"))) == (0, False, True)


def test_each_restoration_cures_its_own_kinds(table, ada, bram):
    for line in ("effect Bram Poisoned", "infect Bram", "curse Bram", "weaken Bram str", "drain Bram --no-save"):
        do(table, line)
    do(table, "miracle Ada Restoration Bram")
    assert [effect.kind for effect in bram.effects] == ["Cursed", "Weakened"]
    do(table, "miracle Ada Magical Restoration Bram")
    assert (bram.effects, hit_dice(table, bram), max_hp(table, bram)) == ([], 3, 20)


def test_a_blessing_holds_an_infection_back_a_day(table, ada, bram):
    """osrenstein.infection"""
    do(table, "infect Bram")
    do(table, "bless Ada Bram", *FREE)
    do(table, "wait 3 days")
    assert bram.alive
    do(table, "wait 1 day")
    assert not bram.alive


def test_raising_costs_maximum_favor_and_six_points_that_only_rest_restores(table, ada, bram):
    do(table, "damage Bram 20", 1)
    do(table, "wait 9 days")
    do(table, "miracle Ada Raise Dead Bram")
    do(table, "miracle Ada Magical Restoration Bram")
    assert (bram.able, most_favor(table, ada), {score_of(table, bram, ability) for ability in Ability}) == (
        True,
        7,
        {9},
    )
    do(table, "rest --count 20")
    assert sum(score_of(table, bram, ability) for ability in Ability) == 59


def test_raising_fails_late_and_is_a_sin_on_an_enemy(table, ada, bram):
    do(table, "damage Bram 20", 1)
    do(table, "miracle Ada Raise Dead Bram", choices=["An enemy of the faith"])
    assert (bram.alive, len(sins_of(ada))) == (False, 1)
    do(table, "end-effect Ada Sin")
    do(table, "wait 217 hours")
    with pytest.raises(TenfootError, match="more than 9 days"):
        do(table, "miracle Ada Raise Dead Bram")


def test_turning_is_free_ignores_armour_and_breaks_for_good_when_cornered(table, novice):
    novice.favor = 0
    do(table, "meet 2 skeletons")
    assert do(table, "turning Nan", 4, 4) == "failure"
    assert do(table, "turning Nan", 4, 5) == "success"
    assert ({who.standing for who in table.others()}, sins_of(novice)) == ({Standing.FLED}, [])
    do(table, "corner Skeleton 1")
    with pytest.raises(TenfootError, match="Nothing here"):
        do(table, "turning Nan")


def test_by_option_turning_without_favor_is_a_sin(hero):
    table = table_for("osrenstein", "[options]\nturning_needs_favor = true")
    nan = hero("Nan", at=table, class_="cleric", gear=["Holy symbol"])
    do(table, "meet Skeleton")
    do(table, "turning Nan", 6, 6)
    assert len(sins_of(nan)) == 1


def test_sanctified_ground_bars_the_lesser_unholy_and_saps_the_greater(table, novice):
    """osrenstein.sanctify"""
    do(table, "effect Nan Charmed --secret")
    do(table, "sanctify Nan", *FREE)
    assert not novice.effect("Charmed").secret
    do(table, "meet Zombie, Bailiff demon")
    assert [who.able for who in table.others()] == [False, True]
    assert do(table, "attack Bailiff demon Nan", 8, 8) == "miss"
    assert do(table, "turning Nan Zombie", 1, 1, 5, 5) == "success"
    do(table, "end-encounter")
    do(table, "wait 22 hours")
    with pytest.raises(TenfootError, match="sanctified"):
        do(table, "commune Nan")


def test_five_favor_sanctify_for_life_and_add_one_power_to_miracles(table, ada, bram):
    ada.favor, bram.hp = 5, 1
    do(table, "sanctify Ada --for-life")
    do(table, "wait 1 day")
    do(table, "miracle Ada Mass Heal Bram")
    assert (ada.favor, bram.hp) == (0, 11)


def test_communion_restores_favor_and_ordains_buries_or_questions(table, ada, bram, hero):
    """osrenstein.communion"""
    cole = hero("Cole", standing=Standing.DEAD)
    do(table, "temple Ysolde")
    do(table, "commune Ada funeral Cole", *FREE)
    do(table, "commune Ada ordination Bram", *FREE)
    do(table, "commune Ada questions", *FREE, choices=["Is it safe?", "It is not safe at all", "No"])
    assert (ada.favor, bram.class_, bram.level, hit_dice(table, bram), bram.deity) == (8, "cleric", 1, 3, "Ysolde")
    assert cole.effect("Cannot become undead")
    assert "Is it safe? The answer: No" in said(table)


def test_holy_water_holds_a_miracle_for_its_drinker_and_burns_the_undead(table, ada, bram):
    """osrenstein.holy-water"""
    for line in ("holy-water Ada", "holy-water Ada", "imbue Ada Heal Wounds", "damage Bram 10", "meet Mummy"):
        do(table, line)
    do(table, 'drink Ada "Ada’s water of Heal Wounds" Bram')
    do(table, 'attack Ada Mummy "Holy water"', 12, 2, 2)
    mummy = table.named("Mummy")
    assert (ada.favor, bram.hp, mummy.max_hp - mummy.hp, len(ada.items)) == (0, 20, 4, 1)


def test_a_poor_augury_die_can_be_called_for_anyones_roll(table, ada, bram):
    do(table, 'miracle Ada Augury --subject "2d20"', 4, 3)
    do(table, 'call-augury Ada "3 on a d20" --roller Bram')
    assert do(table, "save Ada dex", 10) == "success"
    assert do(table, "save Bram dex") == "failure"
    assert ada.effect("Augury").note == "4 on a d20"
    assert do(table, "save Bram dex", 10) == "success"


def test_luck_stops_a_round_for_a_blow_only_by_request(table, bram):
    bram.luck_spent = 0
    do(table, "meet 1 goblin")
    with pytest.raises(TenfootError, match="Nothing asked"):
        do(table, "attack Bram Goblin", 1, choices=["no"])
    table.encounter.acted = []
    do(table, "luck Bram failures")
    do(table, "attack Bram Goblin", 1, 2, choices=["yes", "no"])
    assert bram.luck_spent == 1


def test_one_who_is_brought_round_takes_their_turn_in_that_round(table, ada, bram):
    do(table, "meet Ogre --fight")
    do(table, "damage Bram 20", 10)
    do(table, "declare Ogre other")
    do(table, "declare Bram defend")
    do(table, "round")
    assert "Bram defends" in said(table)


def test_a_target_who_is_charmed_does_not_stand_into_the_next_round(table, bram):
    do(table, "meet 2 Goblins --fight")
    do(table, "declare Bram other --target goblin-2")
    do(table, "effect goblin-2 Charmed")
    do(table, "declare foes other")
    do(table, "round")
    do(table, "act Bram", 1)
    assert "Goblin 1" in said(table).rpartition("Round 2")[2]


def test_with_no_favor_a_cleric_is_not_advised_to_commune(table, ada, bram):
    ada.favor = 0
    with pytest.raises(TenfootError, match=r"has 0\. Wait for Observance\.$"):
        do(table, "miracle Ada Mass Heal Bram")


def test_sanctifying_for_life_with_no_favor_works_and_is_two_sins(table, ada):
    ada.favor = 4
    with pytest.raises(TenfootError, match="or commune"):
        do(table, "sanctify Ada --for-life")
    ada.favor = 0
    do(table, "sanctify Ada --for-life")
    assert (len(sins_of(ada)), sanctuary_here(table).until) == (2, None)


def test_a_long_rite_in_a_dungeon_has_its_encounter_checks(table, ada):
    table.state.add(Dungeon(id="pit", name="Pit", encounters="Vermin"))
    table.state.add(KeptTable(id="vermin", table=WrittenTable("Vermin", ["Rats", "Bats"]).as_table()))
    do(table, "enter Pit")
    do(table, "temple Ysolde")
    before = table.now
    do(table, "commune Ada", 2, 1, 2, 6, 6)
    assert (table.now - before, table.group.prompts) == (2 * HOUR, ["Bats"])
