"""The checks, with no campaign."""

from fractions import Fraction

import pytest

from tenfoot.engine.chances import action_odds
from tests.support.tables import do, table_for


def outcome(line, *dice, house=""):
    return str(do(table_for("searchers", f"[options]\n{house}"), line, *dice))


def odds(name, **args):
    table = table_for("searchers")
    return action_odds(table, table.rulebook.check(name), args).outcomes


@pytest.mark.parametrize(("face", "result"), [(10, "miss"), (11, "bruised")])
def test_an_attack_must_be_above_its_target(face, result):
    assert outcome("searchers.attack 1 1", face) == result


@pytest.mark.parametrize(("face", "result"), [(10, "miss"), (9, "bruised"), (4, "wounded")])
def test_a_defence_need_only_reach_its_target(face, result):
    assert outcome("searchers.defence 1 1", face) == result


BANDS = {0: "unhurt", 1: "bruised", 5: "bruised", 6: "wounded", 10: "wounded", 11: "disabled", 15: "disabled"}


@pytest.mark.parametrize(("harm", "result"), [*BANDS.items(), (16, "dying"), (20, "dying"), (21, "dead")])
def test_harm_is_margin_plus_weapon_less_armour(harm, result):
    """searchers.harm"""
    assert outcome(f"searchers.attack 1 1 --weapon {harm} --armor 2", 12) == result


@pytest.mark.parametrize(
    ("line", "dice", "result"),
    [
        ("searchers.attack 30 1", [1], "miss"),
        ("searchers.attack 1 30", [20, 6], "wounded"),
        ("searchers.attack 1 1", [20, 1], "disabled"),
        ("searchers.defence 1 30", [20], "miss"),
        ("searchers.defence 30 1", [1], "unhurt"),
        ("searchers.defence 30 1 --weapon 6", [1], "wounded"),
        ("searchers.save 30 easy", [1], "failure"),
        ("searchers.save -9 extreme", [20], "success"),
    ],
)
def test_a_20_succeeds_and_a_1_fails_with_no_negative_margin(line, dice, result):
    """searchers.natural"""
    assert outcome(line, *dice) == result


@pytest.mark.parametrize(("second", "result"), [(3, "wounded"), (10, "wounded"), (11, "disabled"), (20, "dying")])
def test_by_option_a_20_rolls_again(second, result):
    assert outcome("searchers.attack 1 1", 20, second, house="twenty_rolls_again = true") == result


@pytest.mark.parametrize(("difficulty", "target"), [("easy", 5), ("average", 10), ("hard", 15), ("extreme", 20)])
def test_a_tied_save_goes_to_the_player(difficulty, target):
    assert [outcome(f"searchers.save 2 {difficulty}", target - less) for less in (2, 3)] == ["success", "failure"]


@pytest.mark.parametrize(
    ("dice", "result"),
    [
        ([10, 12], "tie"),
        ([12, 12], "deals-bruised"),
        ([13, 12], "deals-wounded"),
        ([10, 13], "takes-unhurt"),
        ([5, 15], "takes-wounded"),
        ([1, 1], "tie"),
        ([19, 20, 6], "takes-bruised"),
        ([1, 2], "takes-unhurt"),
    ],
)
def test_in_a_duel_the_higher_harms_the_lower(dice, result):
    assert outcome("searchers.duel 3 1 --weapon 4 --armor 1 --foe-weapon 1 --own-armor 2", *dice) == result


def test_staying_conscious_is_on_a_d20_or_by_option_a_d10():
    assert [outcome("searchers.conscious 1", face) for face in (13, 14)] == ["unconscious", "conscious"]
    table = table_for("searchers", "[options]\nconscious_on_d10 = true")
    assert action_odds(table, table.rulebook.check("searchers.conscious"), {"level": 6}).outcomes[
        "conscious"
    ] == Fraction(1, 5)


def test_a_tied_chase_goes_to_whoever_runs():
    assert [outcome("searchers.pursuit 1 1", face) for face in (9, 10)] == ["caught", "escaped"]
    assert [outcome("searchers.pursuit 1 1 --chasing", face) for face in (10, 11)] == ["escaped", "caught"]


@pytest.mark.parametrize(
    ("house", "line", "face", "result"),
    [
        ("attack_target = 9", "searchers.attack 1 1", 10, "bruised"),
        ("defence_target = 11", "searchers.defence 1 1", 10, "bruised"),
        ("bruised_at = 2", "searchers.attack 1 1", 11, "unhurt"),
        ("wounded_at = 2", "searchers.attack 1 1", 12, "wounded"),
        ("disabled_at = 7", "searchers.attack 1 1", 17, "disabled"),
        ("dying_at = 12", "searchers.attack 1 1 3", 19, "dying"),
        ("dead_at = 17", "searchers.attack 1 1 8", 19, "dead"),
        ("hard_target = 12", "searchers.save 1 hard", 11, "success"),
        ("conscious_at = 10", "searchers.conscious 1", 9, "conscious"),
    ],
)
def test_each_threshold_is_an_option(house, line, face, result):
    assert outcome(line, face, house=house) == result != outcome(line, face)


def test_the_odds_of_an_attack_count_the_extra_die():
    found = odds("searchers.attack", level=2, foe=2, weapon=6)
    assert found == {
        "miss": Fraction(10, 20),
        "wounded": Fraction(4, 20),
        "disabled": Fraction(5, 20),
        "dying": Fraction(4, 120),
        "dead": Fraction(2, 120),
    }


def test_an_even_duel_favours_nobody():
    found = odds("searchers.duel", level=2, foe=2, weapon=4, foe_weapon=4)
    assert found["tie"] == Fraction(1, 20)
    assert all(found[name] == found[name.replace("deals", "takes")] for name in found)
