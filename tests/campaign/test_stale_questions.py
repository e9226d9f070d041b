"""A question that play has left behind is dropped, and nothing is left half done."""

from itertools import count

import pytest

from tenfoot.campaign.player_actions import PlayerActions
from tenfoot.errors import OutOfTurn, TenfootError
from tenfoot.house import loading
from tests.support.rounds import Phones, begin_fight, blows, faces, seated

OUT_OF_IT = [
    ("stand", {"who": "Ada", "standing": "dead"}),
    ("stand", {"who": "Ada", "standing": "fled"}),
    ("stand", {"who": "ogres", "standing": "dead"}),
    ("park", {"who": "Ada"}),
    ("retire", {"who": "Ada"}),
    ("effect", {"who": "Ada", "name": "Asleep", "disabling": True}),
    ("end-encounter", {}),
]


def until_ada_strikes(game):
    result = game.do("round", seed=2)
    while not (result.question and result.question.person == "sam" and result.question.kind in ("attack", "damage")):
        said = "auto" if result.question and result.question.dice else ""
        result = game.answer(result.pending, said) if result.pending else game.do("round", seed=2)


def until_adas_death_save(game):
    """The ogre's dice are secret, and so no roll has been shown."""
    for figure, value in (("Level", "3"), ("HP", "1")):
        game.do("edit", {"who": "Ada", "figure": figure, "value": value})
    seeds = count()
    while not (result := game.do("attack", {"who": "Ogre 1", "target": "Ada"}, seed=next(seeds))).pending:
        game.undo()
    return result.pending


def ada(game):
    with game.looking() as table:
        return table.named("Ada").hp, table.named("Ada").able


@pytest.fixture
def game(tmp_path):
    with seated(tmp_path, "bx") as campaign:
        begin_fight(campaign)
        yield campaign


@pytest.mark.parametrize("rules", loading.names())
def test_a_blow_is_not_rolled_once_either_is_out_of_it_and_undo_brings_its_question_back(tmp_path, rules):
    with seated(tmp_path, rules) as game:
        begin_fight(game)
        until_ada_strikes(game)
        asked = game.show(), game.log(), game.waiting()
        for action, args in OUT_OF_IT:
            assert "its question is dropped" in game.do(action, args, ask=False).entries[-1].text
            assert (game.waiting(), Phones(game).question("sam")) == ({}, None)
            game.undo()
            game.redo()
            assert not game.waiting()
            game.undo()
            assert (game.show(), game.log(), game.waiting()) == asked
        game.do("note", {"text": "It rains."})
        assert game.waiting() == asked[-1]


def test_the_round_goes_on_without_the_one_whose_question_was_dropped(game):
    until_ada_strikes(game)
    game.do("park", {"who": "Ada"})
    game.do("round", ask=False)
    assert [who for who, _, _ in blows(game.log())] == ["Bram", "Cleo"]


def test_a_question_outlasts_what_does_not_concern_it(game):
    until_ada_strikes(game)
    asked = game.waiting()
    game.do("stand", {"who": "Ogre 2, Bram", "standing": "dead"})
    assert game.waiting() == asked


def test_a_save_is_still_asked_of_the_helpless(game):
    pending = until_adas_death_save(game)
    game.do("effect", {"who": "Ada", "name": "Held", "disabling": True})
    game.do("stand", {"who": "Ogre 1", "standing": "dead"})
    assert [*game.waiting()] == [pending]


def test_nothing_is_handed_over_between_a_mortal_blow_and_its_save(game):
    for who in ("Ada", "Bram"):
        game.do("give", {"who": who, "item": "Crown"})
    until_adas_death_save(game)
    with pytest.raises(TenfootError, match="Answer that first"):
        PlayerActions(game, "sam").do("hand", {"item": "Crown", "to": "Cleo"})
    PlayerActions(game, "kim").do("hand", {"item": "Crown", "to": "Cleo"})
    with game.looking() as table:
        assert table.named("Cleo").item("Crown").count == 1


@pytest.mark.parametrize("cancelled", [True, False])
def test_a_hit_that_was_seen_stands_and_leaves_nobody_up_at_zero(game, cancelled):
    pending = until_adas_death_save(game)
    shown = game.log(player=True)
    game.cancel(pending) if cancelled else game.do("end-encounter", ask=False)
    assert game.log(player=True)[: len(shown)] == shown
    assert ada(game) == (0, False)
    game.undo()
    assert ada(game) == (1 if cancelled else 0, True)


def test_the_round_waits_for_a_save_against_damage_dealt_by_hand(game):
    game.do("edit", {"who": "Ada", "figure": "Level", "value": "3"})
    pending = game.do("damage", {"who": "Ada", "amount": "500"}).pending
    with pytest.raises(OutOfTurn, match="waits for Sam"):
        game.do("round", ask=False)
    game.answer(pending, "1")
    assert "Ada" not in [who for who, _, _ in blows(game.log())]
    assert game.do("round", ask=False).pending is None


def test_a_round_that_has_changed_nothing_yet_still_keeps_out_a_second(tmp_path):
    with seated(tmp_path, "osrplus") as game:
        game.do("meet", {"foes": "ogre", "fight": True}, ask=False, seed=1)
        result = game.do("round", seed=1)
        while result.question.kind != "initiative":
            result = game.answer(result.pending, "auto" if result.question.dice else "")
        game.cancel(result.pending)
        assert game.do("round", seed=1).question.kind == "initiative"
        with pytest.raises(OutOfTurn):
            game.do("round")


def says(game, player, face):
    asked = Phones(game).question(player)
    PlayerActions(game, player).answer(asked.token, faces(asked, face))


def test_a_round_that_comes_to_anothers_question_keeps_its_own_answer_and_stops(game):
    game.do("edit", {"who": "Bram", "figure": "Level", "value": "3"})
    until_ada_strikes(game)
    game.do("damage", {"who": "Bram", "amount": "500"})
    says(game, "sam", 1)
    assert [call.question.person for call in game.waiting().values()] == ["kim"]
    says(game, "kim", 1)
    assert [who for who, _, _ in blows(game.log())] == ["Ada"]
    game.do("round", ask=False)
    assert [who for who, _, _ in blows(game.log()) if who != "Bram"] == ["Ada", "Cleo"]  # He may have tied.


def test_one_victims_death_spares_none_of_the_others(game):
    game.do("meet", {"foes": "red dragon"}, ask=False, seed=1)
    pending = game.do("power", {"who": "Red Dragon", "name": "Breath"}).pending
    game.do("stand", {"who": "Ada", "standing": "dead"})
    told = " ".join(entry.text for entry in game.answer(pending, "auto-all").entries)
    assert ("Bram takes" in told, "Cleo takes" in told, "Ada takes" in told) == (True, True, False)


@pytest.mark.parametrize("cancelled", [True, False])
def test_undoing_a_later_part_brings_back_the_question_before_it(game, cancelled):
    pending = until_adas_death_save(game)
    game.do("note", {"text": "It rains."})
    asked = [*game.waiting().values()]
    game.cancel(pending) if cancelled else game.answer(pending, "1")
    game.undo()
    assert [*game.waiting().values()] == asked
    game.redo()
    assert (ada(game), game.waiting()) == ((0, False), {})


@pytest.mark.parametrize("cancelled", [True, False])
def test_a_die_typed_ahead_outlasts_the_question_before_it(game, cancelled):
    until_ada_strikes(game)
    says(game, "kim", 2)
    game.cancel(*game.waiting()) if cancelled else game.do("park", {"who": "Ada"})
    game.do("note", {"text": "It rains."})
    (rolled,) = (entry for entry in game.do("round").entries if entry.text.startswith("Bram: bare hands"))
    assert (rolled.by_hand, rolled.working) == (True, "1d20 (2) = 2")


def test_outside_a_fight_only_what_cannot_go_on_is_dropped_and_each_undo_brings_one_back(tmp_path):
    with seated(tmp_path, "bx") as game:
        game.do("meet", {"foes": "ogre"}, ask=False, seed=1)
        asked = [game.do("save", {"who": who, "against": "breath"}).pending for who in ("Ada", "Bram")]
        game.do("end-encounter", ask=False)
        assert [*game.waiting()] == asked
        for who in ("Ada", "Bram"):
            game.do("stand", {"who": who, "standing": "dead"})
        assert not game.waiting()
        game.undo()
        game.undo()
        assert [*game.waiting()] == asked


def test_nobody_is_asked_to_roll_no_dice(game):
    assert game.do("roll", {"expression": "2"}, ask=True).pending is None


@pytest.mark.parametrize("rules", loading.names())
@pytest.mark.parametrize("action", ["park", "split", "retire"])
def test_whoever_leaves_while_a_round_waits_neither_strikes_nor_is_struck(tmp_path, rules, action):
    with seated(tmp_path, rules) as game:
        begin_fight(game)
        game.do("target", {"who": "Ogre 2", "target": "Bram"})
        game.do("round", ask=False, seed=1)
        until_ada_strikes(game)
        game.do(action, {"who": "Bram"})
        since = len(game.log())
        while waiting := game.waiting():
            game.answer(*waiting, "auto-all" if next(iter(waiting.values())).question.dice else "")
        game.apply("Turn to the fight", lambda table: setattr(table.game, "focus", "party"))
        game.do("round", ask=False, seed=1)
        played = [entry["text"] for entry in game.log()[since:]]
        assert any("Cleo" in text for text in played)
        assert not any("Bram" in text for text in played)
