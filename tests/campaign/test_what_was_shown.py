"""What a round has shown stands."""

import pytest

from tenfoot import TenfootError
from tenfoot.campaign import Campaign
from tenfoot.campaign.player_actions import PlayerActions
from tenfoot.engine.person import Answer
from tenfoot.engine.questions import Throw
from tenfoot.errors import OutOfTurn, Stale
from tests.support.rounds import Phones, begin_fight, blows, faces, seated


@pytest.fixture
def game(tmp_path):
    with seated(tmp_path, "bx") as campaign:
        begin_fight(campaign)
        yield campaign


def tap(game, player, action, **args):
    PlayerActions(game, player).do(action, args)


def roll(game, player, face):
    asked = Phones(game).question(player)
    PlayerActions(game, player).answer(asked.token, faces(asked, face))


def begin_round(game):
    """The party wins the initiative, and the round waits for Ada's attack."""
    result = game.do("round", ask=True)
    for face in ("6", "1"):
        result = game.answer(result.pending, face)
    assert result.question.text.startswith("Ada: bare hands at")
    return result.pending


def finish(game):
    while waiting := game.waiting():
        game.answer(*waiting, "auto-all")


def test_each_part_is_in_the_journal_as_it_is_shown_and_is_there_once(game):
    begin_round(game)
    roll(game, "sam", 19)
    assert [blow[:2] for blow in blows(game.log(player=True))] == [("Ada", "Ogre 1")]
    with Campaign(game.folder) as restarted:
        finish(restarted)
    assert sorted(who for who, _, _ in blows(game.log())) == ["Ada", "Bram", "Cleo"]


@pytest.mark.parametrize("face", [2, 19])
def test_anothers_tap_changes_no_typed_die_hit_or_miss(game, face):
    begin_round(game)
    roll(game, "sam", face)
    shown, (call,) = game.log(), game.waiting().values()
    with pytest.raises(OutOfTurn, match="The round waits for"):
        tap(game, "lee", "attack", target="Ogre 2")
    tap(game, "lee", "target", target="Ogre 2")
    assert [each.question for each in game.waiting().values()] == [call.question]
    finish(game)
    assert game.log()[: len(shown)] == shown
    assert sum(entry["text"].startswith("Ada: bare hands at") for entry in game.log()) == 1


def test_a_phone_shows_the_declaration_that_is_played(game):
    tap(game, "sam", "target", target="Ogre 2")
    begin_round(game)
    tap(game, "lee", "target", target="Ogre 2")
    shown = {"Ada": "Ogre 2", "Bram": Phones(game).target("kim"), "Cleo": Phones(game).target("lee")}
    finish(game)
    assert {who: target for who, target, _ in blows(game.log())} == shown
    assert shown["Cleo"] == "Ogre 2"


def test_a_phone_says_whom_the_round_waits_for(game):
    game.do("round", ask=True)
    assert Phones(game).awaited("lee") == "the referee"
    game.undo()
    begin_round(game)
    assert [Phones(game).awaited(player) for player in ("sam", "kim", "lee")] == ["", "Sam", "Sam"]
    finish(game)
    assert Phones(game).awaited("lee") == ""


def test_what_the_referee_changes_meanwhile_stands_too(game):
    begin_round(game)
    roll(game, "sam", 19)
    game.do("edit", {"who": "Ogre 1", "figure": "HP", "value": "100"})
    roll(game, "sam", 1)
    with game.looking() as table:
        assert table.named("Ogre 1").hp == 99


def test_a_phone_cannot_act_twice(game):
    game.cancel(begin_round(game))
    tap(game, "lee", "attack", target="Ogre 1")
    with pytest.raises(TenfootError, match="has acted"):
        tap(game, "lee", "attack", target="Ogre 2")
    tap(game, "kim", "attack", target="Ogre 1")
    token = Phones(game).question("kim").token
    with pytest.raises(TenfootError, match="Answer that first"):
        tap(game, "kim", "attack", target="Ogre 2")
    roll(game, "kim", 2)
    with pytest.raises(Stale):
        PlayerActions(game, "kim").answer(token, "19")
    assert [who for who, _, _ in blows(game.log())] == ["Cleo", "Bram"]


def test_a_phone_cannot_act_before_the_foes_who_won_the_initiative(game):
    result = game.do("round", ask=True)
    for face in ("1", "6"):
        result = game.answer(result.pending, face)
    game.cancel(result.pending)
    with pytest.raises(OutOfTurn, match="not Cleo’s turn"):
        tap(game, "lee", "attack", target="Ogre 1")


def test_undo_at_a_question_takes_back_the_round_alone_and_redo_brings_back_its_dice(game):
    before = game.show(), game.log()
    begin_round(game)
    roll(game, "sam", 19)
    asked = game.show(), game.log(), game.waiting()
    game.undo()
    assert (game.show(), game.log(), game.waiting()) == (*before, {})
    game.redo()
    assert (game.show(), game.log(), game.waiting()) == asked


def test_undoing_what_came_in_between_leaves_the_question(game):
    begin_round(game)
    roll(game, "sam", 19)
    asked = game.log(), game.waiting()
    game.do("note", {"text": "It rains."})
    game.undo()
    assert (game.log(), game.waiting()) == asked


def test_cancelling_lets_no_shown_roll_be_made_again(game):
    pending = begin_round(game)
    roll(game, "sam", 19)
    game.cancel(pending)
    game.do("round", ask=False)
    assert sum(entry["text"].startswith("Ada: bare hands at") for entry in game.log()) == 1


def test_undo_takes_back_a_whole_round_as_one(game):
    before = game.show(), game.log()
    begin_round(game)
    roll(game, "sam", 19)
    tap(game, "lee", "target", target="Ogre 2")
    roll(game, "sam", 1)
    finish(game)
    after = game.show(), game.log()
    game.undo()
    assert (game.show(), game.log()) == before
    game.redo()
    assert (game.show(), game.log()) == after


def test_a_question_dies_with_its_encounter_and_frees_the_phone(game):
    game.cancel(begin_round(game))
    tap(game, "kim", "attack", target="Ogre 1")
    game.do("end-encounter", ask=False)
    assert Phones(game).question("kim") is None
    tap(game, "kim", "roll", expression="1d6")
    roll(game, "kim", 3)
    assert game.log()[-1]["by_hand"]


def test_a_round_finishes_by_the_rules_that_it_began_under(game):
    begin_round(game)
    roll(game, "sam", 19)
    shown, file = game.log(), game.folder / "house-rules.toml"
    added = '[rules.Drums]\non = "round begins"\nthen = "Drums."\n[rules.Palsy]\non = "attack bonus"\nuse = -30\n'
    file.write_text(f"{file.read_text(encoding='utf-8')}\n{added}", encoding="utf-8")
    roll(game, "sam", 1)
    finish(game)
    texts = [entry["text"] for entry in game.log()]
    assert game.log()[: len(shown)] == shown
    assert (texts.count("Ada hits Ogre 1."), texts.count("Ada: damage"), texts.count("Drums.")) == (1, 1, 0)
    assert "Drums." in [entry.text for entry in game.do("round", ask=False).entries]


def test_an_attack_begun_before_the_fight_does_not_cut_into_a_round_that_waits(tmp_path):
    with seated(tmp_path, "bx") as game:
        early = game.do("attack", {"who": "Bram", "target": "Cleo"})
        begin_fight(game)
        begin_round(game)
        with pytest.raises(OutOfTurn, match="waits for Sam"):
            game.answer(early.pending, "19")


def test_dice_that_the_rules_no_longer_ask_for_do_not_stop_a_round(tmp_path):
    with seated(tmp_path, "bx") as game:
        game.do("give", {"who": "Bram", "item": "Sword", "ready": True})
        early = game.do("attack", {"who": "Bram", "target": "Cleo"})
        call = game.waiting()[early.pending]
        game.cancel(early.pending)
        call.answers.given.append(Answer("a roll that another release made", Throw(3)))
        begin_fight(game)
        result = game.begin(call)
        for face in ("19", "3"):
            result = game.answer(result.pending, face)
        assert result.pending is None
