"""People answer: faces, totals, bare outcomes and choices, with the action paused meanwhile."""

import pytest

from tenfoot import TenfootError
from tenfoot.campaign import Campaign
from tests.support.tables import type_in


@pytest.fixture(autouse=True)
def _sam_rolls(campaign):
    type_in(campaign, "player Sam --real-dice")


def figure(campaign, name, field):
    with campaign.looking() as table:
        return getattr(table.named(name), field)


def test_only_the_person_with_real_dice_is_asked(campaign):
    assert type_in(campaign, "save Bram will").pending is None
    question = type_in(campaign, "save Ada will").question
    assert (question.person, question.dice, question.options) == ("sam", "1d20", ("failure", "success"))


@pytest.mark.parametrize(
    ("said", "outcome"),
    [
        ("10 3", "success"),
        ("3,11", "failure"),
        ("=10", "success"),
        ("total 11", "failure"),
        ("11", "failure"),
        ("Succ", "success"),
    ],
)
def test_faces_a_total_or_a_bare_outcome(campaign, said, outcome):
    result = campaign.answer(type_in(campaign, "save Ada will impaired").pending, said)
    assert (result.outcome, result.entries[0].by_hand) == (outcome, True)


def test_an_outcome_and_the_next_roll_in_one_breath(campaign):
    type_in(campaign, "learn Ada Stolen voice")
    campaign.answer(type_in(campaign, "cast Ada Stolen voice").pending, "failure, 3")
    assert figure(campaign, "Ada", "will") == 7


@pytest.mark.parametrize("said", ["21", "=0", "3 4", "banana", ""])
def test_a_bad_answer_is_refused_and_the_question_still_waits(campaign, said):
    pending = type_in(campaign, "save Ada will").pending
    with pytest.raises(TenfootError):
        campaign.answer(pending, said)
    assert campaign.answer(pending, "auto").outcome in ("success", "failure")


@pytest.mark.parametrize(("dice", "complaint"), [("3", "Too few"), ("3,4,5", "Too many")])
def test_dice_given_beforehand_must_be_just_enough(campaign, dice, complaint):
    with pytest.raises(TenfootError, match=complaint):
        type_in(campaign, "save Bram will impaired", dice=dice)


def test_a_pause_changes_nothing_and_survives_reopening_without_a_reroll(campaign):
    before = campaign.show()
    paused = type_in(campaign, "save Bram,Ada will")
    assert campaign.show() == before
    with Campaign(campaign.folder) as reopened:
        assert reopened.answer(paused.pending, "5").entries[0] == paused.entries[0]
        assert reopened.waiting() == {}


def test_several_may_wait_and_each_resumes_against_the_present(campaign):
    first, second = (type_in(campaign, "attack Ada Bram").pending for _ in range(2))
    type_in(campaign, "damage Bram 1")
    campaign.answer(second, "2")
    campaign.answer(first, "1")
    assert figure(campaign, "Bram", "hp") == 2


def test_a_question_that_has_changed_is_asked_again(campaign):
    pending = type_in(campaign, "attack Ada Bram").pending
    type_in(campaign, "give Ada Rapier --ready")
    assert campaign.answer(pending, "4").question.dice == "d8"


def test_a_choice_in_mid_action_goes_to_the_referee(campaign):
    type_in(campaign, "meet Footpad")
    paused = type_in(campaign, "morale", dice="20")
    assert paused.question.person == "referee"
    campaign.answer(paused.pending, "they surrender")
    assert figure(campaign, "Footpad", "standing") == "surrendered"


def test_a_secret_roll_never_asks_a_player(campaign):
    assert type_in(campaign, "roll 1d6 --who Ada --secret").pending is None


def test_a_lent_character_is_rolled_by_the_borrower(campaign):
    type_in(campaign, "lend Bram Sam")
    assert type_in(campaign, "save Bram will").question.person == "sam"


def test_a_paused_action_finishes_with_the_group_it_began_with(campaign):
    type_in(campaign, "split Ada")
    pending = type_in(campaign, "save party will").pending
    type_in(campaign, "switch")
    assert campaign.answer(pending, "1").entries[-1].text == "Ada saves."
    assert campaign.show()["things"]["game"][0]["focus"] == "party"
