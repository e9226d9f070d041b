"""osrplus.conversation: what may be declared, and when."""

import pytest

from tenfoot import TenfootError
from tenfoot.campaign import Campaign
from tests.support.tables import do, said, type_in


def refused(table, line, reason):
    with pytest.raises(TenfootError, match=reason):
        do(table, line)


def test_a_check_goes_step_by_step(table, ada):
    refused(table, "roll-check Ada", "referee decides")
    do(table, "call Ada deft hard")
    refused(table, "resolve Ada", "not rolled")
    do(table, "declare Ada --skill Stealth")
    do(table, "declare Ada --tag Nimble")
    assert do(table, "roll-check Ada", 3) == "success"
    refused(table, "roll-check Ada", "already rolled")
    do(table, 'resolve Ada "The guard sleeps on."')
    assert (ada.check.die.total, table.journal[-1].text) == (11, "The guard sleeps on.")


@pytest.mark.parametrize("late", ["declare Ada --skill Stealth", "declare Ada --tag Nimble", "roll-check Ada Stealth"])
@pytest.mark.parametrize("resolved", [False, True])
def test_a_skill_or_tag_after_the_roll_is_refused_with_the_reason(table, late, resolved):
    do(table, "check Ada deft 9", 3)
    if resolved:
        do(table, "resolve Ada")
    refused(table, late, "declared before the roll")


def test_a_roll_takes_one_skill_and_one_tag(table):
    do(table, "call Ada deft 9")
    do(table, "declare Ada Stealth Nimble")
    refused(table, "declare Ada --skill Lore", "one skill")
    refused(table, "declare Ada --tag Vain", "one tag")
    refused(table, "declare Ada --skill Medicine", "no skill")


def test_a_tag_serves_once_a_session(table):
    """osrplus.tags"""
    assert do(table, "check Ada deft 9 --tag Nimble", 3) == "success"
    assert do(table, "check Ada deft 6 --tag Vain", 3) == "failure"
    refused(table, "check Ada deft 9 --tag Nimble", "this session")
    do(table, "start-session")
    assert do(table, "check Ada deft 9 --tag Nimble", 3) == "success"


def test_a_waived_check_spends_no_tag(table, ada):
    for line in ("call Ada deft 9", "declare Ada --tag Nimble", "waive Ada"):
        do(table, line)
    assert (ada.check, ada.spent_tags) == (None, [])


def test_with_no_tn_it_is_a_success_check_and_with_a_rival_opposed(table):
    assert do(table, "check Ada deft", 3) == "cost"
    assert do(table, "check Ada deft --against Bram", 2, 4) == "success"
    assert (
        do(table, "check Ada deft --against Bram --their-attribute smart --their-skill Perception", 5, 2) == "failure"
    )


def test_advantage_from_a_condition_cancels(table):
    do(table, "effect Ada Dazzled --modifier -1 --to advantage")
    assert do(table, "check Ada deft 9 --advantage 1", 5) == "success"
    assert do(table, "check Ada deft 9", 5, 4) == "failure"


def test_fate_explodes_a_die_until_the_check_is_resolved(table, ada):
    """osrplus.fate"""
    do(table, "check Ada deft 13", 2)
    do(table, "fate Ada explode", 6, 2)
    assert (do(table, "resolve Ada"), ada.check.die.total, ada.fate) == ("critical-success", 14, 2)
    refused(table, "fate Ada explode", "Too late")


def test_fate_cannot_undo_a_critical_failure_and_the_referee_is_asked_for_a_mishap(table):
    do(table, "check Ada deft 5", 1, 1, 1)
    refused(table, "fate Ada explode", "critical failure")
    do(table, "resolve Ada")
    assert "mishap" in table.group.prompts[0]


def test_fate_buys_three_turns_in_the_story_a_session(table, ada):
    for _ in range(3):
        do(table, 'fate Ada story "The door was never locked."')
    refused(table, "fate Ada story", "no fate points")
    do(table, "start-session")
    assert (ada.fate, "never locked" in said(table)) == (3, True)


@pytest.mark.parametrize("closing", ["resolve Ada", "turn"])
def test_an_ability_alters_a_roll_only_before_it_is_resolved(table, bram, closing):
    do(table, "learn Bram Nudge --cost 2 --modifier 2")
    do(table, "call Ada deft 11")
    do(table, "use Bram Nudge Ada")
    assert do(table, "roll-check Ada", 3) == "failure"
    do(table, "use Bram Nudge Ada")
    assert (table.journal[-1].text, bram.mp) == ("Ada: 11, success.", 8)
    do(table, closing)
    refused(table, "use Bram Nudge Ada", "Too late")


def test_an_ability_that_says_so_comes_later(table):
    do(table, "learn Bram Hindsight --modifier 2 --late")
    do(table, "check Ada deft 9", 3)
    do(table, "resolve Ada")
    do(table, "use Bram Hindsight Ada")
    assert table.journal[-1].text == "Ada: 9, success."


def test_a_die_changed_to_6_does_not_explode(table, ada):
    do(table, "learn Bram Loaded die")
    do(table, "check Ada deft 10", 2)
    do(table, "use Bram Loaded die Ada")
    assert (do(table, "resolve Ada"), ada.check.die.total) == ("success", 10)


def test_an_ability_needs_its_mp(table):
    do(table, "learn Ada Wish --cost 8")
    refused(table, "use Ada Wish", "costs 8 MP, and Ada has 7")


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path, "osrplus") as made:
        type_in(made, 'add-character Ada --figures "Mighty=3, Deft=4, Smart=3, Skills=Stealth"')
        yield made


@pytest.mark.parametrize(
    ("line", "told", "outcome"),
    [
        ("check Ada deft 9", "total 9", "success"),
        ("check Ada deft 9", "total 17", "critical-success"),
        ("check Ada deft 9", "critical failure", "critical-failure"),
        ("check Ada deft", "clean", "clean"),
        ("check Ada deft 9", "6, 1, 1, 1", "critical-failure"),
    ],
)
def test_someone_who_has_rolled_just_says_so(campaign, line, told, outcome):
    assert type_in(campaign, line, dice=told).outcome == outcome


def test_a_bare_hit_may_give_its_damage(campaign):
    type_in(campaign, 'invent-foe Thug --figures "Mighty=6"')
    type_in(campaign, "mode fight")
    entries = type_in(campaign, "attack Thug Ada", dice="hit, 3").entries
    assert entries[-1].text == "Ada takes 3 damage, and has 1 HP."


def test_real_dice_are_asked_for_face_by_face_and_the_stage_is_stored(campaign):
    asked = type_in(campaign, "check Ada deft 12", ask=True)
    asked = campaign.answer(asked.pending, "6")
    assert campaign.answer(asked.pending, "2").outcome == "critical-success"
    with Campaign(campaign.folder) as reopened, pytest.raises(TenfootError, match="before the roll"):
        type_in(reopened, "declare Ada --skill Stealth")
