from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import tenfoot
from tenfoot import TenfootError
from tenfoot.api import lab
from tenfoot.campaign import Campaign
from tenfoot.engine.answerers import Chance
from tenfoot.game.round import play_round
from tenfoot.house import loading
from tenfoot.lab.tally import Measure, difference, estimate
from tenfoot.world.overworld.known import known_places

FIGHT = {"party": "fighter, cleric", "foes": "3 goblins", "seed": 1, "runs": 40, "workers": 1}
ENDINGS = ("party_wins", "party_flees", "wipe_out", "stalemate")


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path, "bx", sample=True, seed=1) as made:
        yield made


def play_unattended(table, seed):
    table.answerer = Chance(seed)
    play_round(table)


@pytest.mark.parametrize("ruleset", loading.names())
def test_every_fight_ends_one_way_and_a_party_flees_only_if_told_to(ruleset):
    hard = FIGHT | {"party": "2 fighters, cleric, thief", "foes": "5 orcs", "runs": 30}
    stands, runs = (lab.sim(ruleset, **hard, tactics=f"targets=focus, run={way}") for way in ("never", "first-fall"))
    assert sum(stands[name].value for name in ENDINGS) == pytest.approx(1)
    assert stands["party_flees"].value == 0 < runs["party_flees"].value
    assert "runs once anyone falls" in runs.about["Tactics"]


def test_a_seed_gives_one_answer_whoever_does_the_work():
    alone = lab.sim("bx", **FIGHT)
    assert lab.sim("bx", **FIGHT | {"workers": 2}) == alone != lab.sim("bx", **FIGHT | {"seed": 2})
    with ThreadPoolExecutor(3) as threads:
        assert lab.sim("bx", **FIGHT | {"workers": 3}, executor=threads) == alone


def test_an_executor_that_is_shut_down_in_mid_run_is_told_of_in_a_sentence():
    stop = {"runs": 1_000_000, "progress": lambda *_: threads.shutdown(cancel_futures=True)}
    with ThreadPoolExecutor(1) as threads, pytest.raises(TenfootError, match="shut down"):
        lab.sim("bx", **FIGHT | stop, executor=threads)


def test_progress_is_told_and_can_stop_a_long_run():
    told = []

    def stop(done, total):
        told.append((done, total))
        if done > 10:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        lab.sim("bx", **FIGHT | {"runs": 1_000_000}, progress=stop)
    assert told[0] < told[-1] < (1_000, 1_000_000)


def test_splintered_shields_save_lives_on_the_same_dice():
    without, with_ = lab.compare("bx", "splinter=off", "splinter=on", **FIGHT | {"runs": 150})
    assert without.about == with_.about
    reported = lab.report([without, with_]).about
    assert reported == without.about | {"Not played": reported["Not played"]}
    assert with_["deaths"].change.high < 0
    assert with_["deaths"].change.value == pytest.approx(with_["deaths"].value - without["deaths"].value)


def test_a_rule_that_never_comes_up_changes_no_run():
    before, after = lab.compare("bx", "", "[options]\nnavigate_always = true\n", **FIGHT)
    assert {figure.change.value for figure in after.figures} == {0}
    assert "never have come into play" in lab.report([before, after]).about["No difference"]


def test_a_sweep_tries_each_number_or_value():
    cases = lab.sweep("bx", **FIGHT | {"foes": "1..3 orcs"})
    assert lab.report(cases).charts[0].labels == ["1", "2", "3"]
    assert cases[0]["party_wins"].value > cases[-1]["party_wins"].value
    assert [case.label for case in lab.sweep("bx", "splinter", **FIGHT)] == ["splinter=off", "splinter=on"]


def test_classes_are_rolled_anew_for_each_fight_unless_told_otherwise():
    found = lab.sim("bx", **FIGHT)
    assert found == lab.sim("bx", **FIGHT, fresh=True) != lab.sim("bx", **FIGHT, fresh=False)
    assert found["dies:2"].measure.title == "Cleric 2 dies"


def test_the_intervals_of_different_seeds_agree():
    wins = [lab.sim("bx", foes="6 goblins", runs=60, seed=seed, workers=1)["party_wins"] for seed in range(8)]
    pooled = sum(each.value for each in wins) / len(wins)
    assert sum(each.low <= pooled <= each.high for each in wins) >= len(wins) - 2


def test_a_simulated_duel_rolls_its_classes_and_foes_anew():
    how = {"exact": False, "runs": 100, "workers": 1}
    duels = [lab.duel("bx", "fighter", "orc", seed=seed, **how).simulated for seed in range(6)]
    assert max(each["first_wins"].low for each in duels) < min(each["first_wins"].high for each in duels)
    assert duels[0]["first_wins"].measure.title == "Fighter wins"
    assert lab.duel("bx", "fighter", "orc", seed=0, **how | {"workers": 2}).simulated == duels[0]


@pytest.mark.parametrize(
    ("ruleset", "party"), [("bx", "fighter, cleric, thief, magic-user"), ("searchers", "4 characters")]
)
def test_the_usual_party_has_one_of_each_calling(ruleset, party):
    assert lab.sim(ruleset, foes="orc", runs=1, fresh=True).about["Party"].startswith(party)


@pytest.mark.parametrize("ruleset", loading.names())
def test_some_of_the_party_can_be_named_even_in_mid_fight(ruleset, tmp_path):
    with Campaign.create(tmp_path, ruleset, sample=True, seed=1) as campaign:
        with campaign.looking() as table:
            *others, last = (who.name for who in table.characters())
        campaign.do("meet", {"foes": "8 goblins", "fight": True}, seed=1)
        campaign.apply("A round", lambda table: play_unattended(table, seed=1))
        campaign.do("stand", {"who": last, "standing": "active"})
        found = lab.sim(campaign=campaign, party=f"{last}, 2 characters", runs=10, seed=1)
        with pytest.raises(TenfootError, match="cannot be rolled anew"):
            lab.sim(campaign=campaign, party=last, fresh=True)
    assert found["dies:1"].measure.who == last
    assert len({figure.measure.who for figure in found.figures if figure.measure.who}) == 3
    assert found["stalemate"].value == 0
    assert not any(name in found.about["Party"] for name in others)


def test_the_dead_cannot_be_named_for_a_fight_or_a_duel(campaign):
    with campaign.looking() as table:
        name = table.characters()[0].name
    campaign.do("stand", {"who": name, "standing": "dead"})
    with pytest.raises(TenfootError, match="is dead"):
        lab.sim(campaign=campaign, party=name.split()[0], foes="orc")
    with pytest.raises(TenfootError, match="is dead"):
        lab.duel("", name, "orc", campaign=campaign)


def test_an_answer_says_how_the_rules_were_changed_for_it():
    assert "House rules" not in lab.sim("bx", **FIGHT).about
    assert lab.sim("bx", rules="splinter=off", **FIGHT).about["House rules"] == "With splinter=off"
    assert lab.duel("bx", "orc", "goblin", rules="[options]\n").about["House rules"] == "Replaced by those given"


def test_a_party_that_arrives_in_the_hex_where_it_would_stray_is_not_lost(tmp_path):
    (tmp_path / "map.txt").write_text('0101 grass village "Home"\n0102 swamp tower "Mire"\n', encoding="utf-8")
    with tenfoot.Campaign.create(tmp_path / "game", "bx", sample=True, seed=1) as game:
        game.import_map(tmp_path / "map.txt")
        game.do("map-place", {"hex": "0101"})
        found = lab.journey("Mire", campaign=game.folder, runs=30, seed=1)
    assert (found["arrives"].value, found["gets_lost"].value) == (1, 0)


def test_the_encounter_in_progress_is_tried_and_left_as_it_was(campaign):
    campaign.do("meet", {"foes": "2 ogres"}, seed=1)
    before = campaign.show()
    found = lab.sim(campaign=campaign, runs=20, seed=1)
    with campaign.looking() as table:
        assert all(who.name in found.about["Party"] for who in table.people())
    assert found.about["Foes"] == "Ogre ×2, as they stand"
    assert campaign.show() == before


def test_a_journey_takes_longer_and_is_lost_more_when_roads_are_no_guide(campaign):
    with campaign.looking() as table:
        far = known_places(table)[-1].name
    usual, unguided = lab.compare("", "", "navigate_always=on", to=far, campaign=campaign, runs=40, seed=1)
    assert usual["gets_lost"].value < unguided["gets_lost"].value
    assert 1 <= usual["days"].value < unguided["days"].value
    assert lab.journey(far, campaign=campaign, runs=40, seed=1).figures == usual.figures
    assert usual["rations"].value > 0


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"foes": ""}, "no foes"),
        ({"foes": "2..4 goblins"}, "sweep"),
        ({"foes": "2 gobbins"}, "Goblin"),
        ({"party": "99 fighters"}, "1 to 50"),
        ({"party": "juggler"}, "juggler"),
        ({"tactic": "run=first-fall"}, "Did you mean “tactics”"),
        ({"party": ["fighter", "cleric"]}, "must be text"),
        ({"rules": "[options]\nsplinter = 3\n"}, "In the house rules given, line 2"),
        ({"runs": 0}, "0 runs"),
        ({"workers": 0}, "0 workers"),
        ({"tactics": "run"}, r"run=hopeless\|never"),
        ({"rules": "splinter=maybe"}, "true or false"),
        ({"rules": "splintr=off"}, "splinter"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(TenfootError, match=message):
        lab.sim("bx", **FIGHT | mistake)


def test_intervals_match_the_textbook_and_never_claim_certainty():
    chance = Measure("it", "It")
    found = estimate(chance, Counter({1: 81, 0: 182}))
    assert (round(found.low, 4), round(found.high, 4)) == (0.2553, 0.3662)
    assert estimate(chance, Counter({0: 100})).high > 0.03
    unchanged = difference(chance, Counter({0: 100}))
    assert unchanged.low < 0 < unchanged.high
