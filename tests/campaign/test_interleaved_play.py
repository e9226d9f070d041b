"""Three players and the referee, all at once and in any order. What a round has shown stands."""

import shutil
from collections import Counter
from functools import cache
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from tenfoot import TenfootError
from tenfoot.campaign import Campaign
from tenfoot.campaign.player_actions import PlayerActions
from tenfoot.house import loading
from tests.support.rounds import CAST, FOES, Phones, begin_fight, blows, faces, seated

players, foes, a_face = st.sampled_from(list(CAST)), st.sampled_from(FOES), st.sampled_from([19, 2, 15])


class Evening(RuleBasedStateMachine):
    def __init__(self, folder, happened):
        super().__init__()
        self.game, self.happened = Campaign(folder), happened
        self.floor, self._phones = self.game.store.head, cache(lambda revision: Phones(self.game))

    def phones(self):
        return self._phones(self.game.store.revision)

    def teardown(self):
        self.game.close()

    def everything(self):
        return self.game.show(), self.game.log(), self.game.waiting()

    def attempt(self, act, *args, **how):
        """The entries that it added, or None if it was refused. Either way, all that had been shown still stands."""
        before = _, shown, _ = self.everything()
        try:
            act(*args, **how)
        except TenfootError:
            assert self.everything() == before
            return None
        now = self.game.log()
        assert now[: len(shown)] == shown
        return now[len(shown) :]

    def go_on(self, act, *args):
        """Whoever strikes now without a tap of their own strikes whom their phone showed, unless that one is down."""
        phones = self.phones()
        shown = {who: phones.target(player) for player, who in CAST.items()}
        added = self.attempt(act, *args)
        for who, target, _ in blows(added or ()):
            is_winded = any(f"{shown[who]} doubles over" in entry["text"] for entry in added)
            assert shown[who] in (target, "") or is_winded
            self.happened["a blow at the target shown"] += shown[who] == target
        return added

    def fighting(self):
        return self.game.store.read("encounter", "party") is not None

    def asking(self):
        return bool(self.game.waiting())

    @precondition(fighting)
    @rule()
    def the_referee_plays_the_round(self):
        awaited = self.phones().awaited("lee")
        assert (self.go_on(self.game.do, "round") is None) == bool(awaited)

    @precondition(fighting)
    @rule(player=players, action=st.sampled_from(["attack", "target"]), foe=foes)
    def a_player_taps(self, player, action, foe):
        awaited, asked = self.phones().awaited(player), self.game.waiting()
        added = self.attempt(PlayerActions(self.game, player).do, action, {"target": foe})
        assert {id: call.question for id, call in asked.items()}.items() <= {
            id: call.question for id, call in self.game.waiting().items()
        }.items()
        if awaited:
            assert action == "target" or not added
            self.happened["a tap while the round waits"] += 1

    @precondition(asking)
    @rule(first=st.permutations(list(CAST)), face=a_face, twice=st.booleans())
    def a_player_answers(self, first, face, twice):
        phones = self.phones()
        for player, asked in [(player, asked) for player in first if (asked := phones.question(player))][:1]:
            answer = PlayerActions(self.game, player).answer
            is_due = any(call.question.person == player for call in self.game.waiting().values())
            added = self.go_on(answer, asked.token, faces(asked, face) if asked.dice else asked.options[0])
            assert added is not None
            if is_due and asked.dice:
                assert any(entry["by_hand"] for entry in added)
            if twice:
                assert self.attempt(answer, asked.token, faces(asked, 1)) is None

    @precondition(asking)
    @rule(rest=st.sampled_from(["auto", "auto-all"]))
    def the_referee_answers(self, rest):
        pending, call = next(iter(self.game.waiting().items()))
        assert self.go_on(self.game.answer, pending, rest if call.question.dice else "") is not None

    @precondition(asking)
    @rule(foe=foes, in_the_fight=st.booleans())
    def the_referee_does_something_else(self, foe, in_the_fight):
        call = ("effect", {"who": foe, "name": "Wet"}) if in_the_fight else ("note", {"text": "It rains."})
        assert self.attempt(self.game.do, *call)

    @precondition(asking)
    @rule(player=players)
    def someone_steps_out_and_comes_back(self, player):
        assert self.attempt(self.game.do, "park", {"who": CAST[player]})
        assert all(call.question.person != player or not call.needs for call in self.game.waiting().values())
        assert self.attempt(self.game.do, "park", {"who": CAST[player], "parked": False})

    @precondition(asking)
    @rule(player=players)
    def someone_is_ruled_dead_and_the_referee_thinks_again(self, player):
        before = self.everything()
        assert self.attempt(self.game.do, "stand", {"who": CAST[player], "standing": "dead"}, ask=False)
        assert all(call.question.person != player or not call.needs for call in self.game.waiting().values())
        assert self.attempt(PlayerActions(self.game, player).do, "attack", {"target": FOES[0]}) is None
        self.game.undo()
        assert self.everything() == before

    @precondition(lambda self: self.game.store.head > self.floor)
    @rule(redo=st.booleans())
    def the_referee_undoes(self, redo):
        before = self.everything()
        self.game.undo()
        if redo:
            self.game.redo()
            assert self.everything() == before

    @precondition(asking)
    @rule(ends=st.booleans())
    def the_referee_cuts_it_short(self, ends):
        pending, call = next(iter(self.game.waiting().items()))
        if ends:
            assert self.attempt(self.game.do, "end-encounter", ask=False) is not None
            assert not self.asking()
            self.game.do("wait", {"time": "1 turn"}, ask=False)
            begin_fight(self.game)
            self.floor = self.game.store.head
        elif call.has_shown_dice:
            assert self.attempt(self.game.cancel, pending) == []

    @invariant()
    def nobody_strikes_twice_in_a_round(self):
        assert max(Counter((who, when) for who, _, when in blows(self.game.log())).values(), default=1) == 1

    @invariant()
    def what_a_question_shows_is_in_the_journal_and_the_others_know_whom_they_wait_for(self):
        journal = {(entry["text"], entry["working"]) for entry in self.game.log()}
        waiting = self.game.waiting()
        assert len(waiting) <= 1
        for call in waiting.values():
            assert {(entry.text, entry.working) for entry in call.so_far} <= journal
            assert self.phones().awaited("lee").lower().removeprefix("the ") in (call.question.person, "")


@pytest.mark.parametrize("rules", loading.names())
def test_what_a_round_has_shown_stands_whoever_does_what(tmp_path, rules):
    with seated(tmp_path / "start", rules) as campaign:
        begin_fight(campaign)
    copies, happened = (shutil.copytree(tmp_path / "start", tmp_path / str(n)) for n in count()), Counter()
    how = settings(
        max_examples=4,
        stateful_step_count=25,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(1)(lambda: Evening(next(copies), happened)), settings=how)
    assert happened["a blow at the target shown"]
    assert happened["a tap while the round waits"]
