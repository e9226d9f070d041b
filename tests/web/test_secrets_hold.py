"""Given the same public outcomes, two campaigns that differ only in secrets look the same to players.

Each step of a random game is played twice from one state, once with secrets added and once without.
Set TENFOOT_SEEDS to play more games than the one.
"""

import difflib
import os
import random

import msgspec
import pytest

from tenfoot import TenfootError, rulesets
from tenfoot.campaign import Campaign
from tenfoot.campaign.permits import takes
from tenfoot.campaign.seat import Seat
from tenfoot.campaign.veil import as_known
from tenfoot.common.editing import editables, set_figure
from tenfoot.engine.journal import Kind
from tenfoot.engine.parameters import Form
from tenfoot.web.forms import form_for
from tenfoot.web.library import Library
from tenfoot.web.links import DISPLAY, PhoneLink
from tenfoot.web.markup import Place
from tenfoot.web.phones import Phones
from tenfoot.world.overworld.journey import journey_of
from tests.support.conformance import RandomReferee
from tests.support.phones import seat_players

STEPS = 20
CANARY = "Zzyzx"
TELLING = ("reveal", "strike-entry", "amend-entry", "bearings")
"""Actions whose business is to tell a secret, or which name an entry by a number that secrets move."""


def add_secrets(campaign, rng):
    def alter(table):
        for who in table.members() + table.others():
            who.notes += CANARY
            for item in who.items[:1]:
                item.nature = CANARY
        for foe in table.others():
            for label, figure in editables(foe).items():
                if type(value := figure.value(foe)) is int and value > 0 and rng.random() < 0.5:
                    set_figure(table, foe, label, str(value + 1))
        if journey := journey_of(table):
            journey.lost = not journey.lost
        table.group.prompts.append(CANARY)

    with campaign.looking() as table:
        party, can_meet = [who.id for who in table.party()], len(table.others()) < 20
    campaign.apply("Secrets", alter)
    campaign.do("note", {"text": CANARY, "secret": True})
    campaign.do("timer", {"name": CANARY, "lasts": "900 days", "secret": True})
    if party:
        campaign.do("effect", {"who": party, "name": CANARY, "secret": True})
        campaign.do("roll", {"expression": f"1d6 # {CANARY}", "who": party[0], "secret": True}, ask=False)
    if can_meet and rng.random() < 0.6:
        campaign.do("meet", {"foes": "2 goblins", "hidden": True}, ask=False, seed=1)


def outcome(campaign, since):
    """What is public by its nature: the players' own dice and figures, the time, the map, and who is still up."""
    rolls = [e.entry for e in campaign.store.entries(public=True, after=since) if e.entry.kind is Kind.ROLL]
    with campaign.looking() as table:
        party = msgspec.to_builtins([as_known(who) for who in table.members()])
        seen = [(who.standing, who.able) for who in table.others() if not who.hidden]
        believed = (journey := journey_of(table)) and journey.believed
        return [(roll.working, roll.outcome) for roll in rolls], party, seen, table.now, table.group.place, believed


class Game:
    def __init__(self, home, rules, seed):
        self.campaign = Campaign.create(home / "campaigns" / "game", rules, sample=True, seed=seed)
        self.rng, self.referee = random.Random(seed), RandomReferee(self.campaign, seed)
        self.phones = Phones(Library(home), "game")
        seat_players(self.campaign, "Sam", "Sam")
        self.campaign.do("meet", {"foes": "2 goblins"}, seed=seed)

    def looks(self):
        screens = [self.phones.screen(PhoneLink("0", "", player, "")) for player in ("sam", DISPLAY)]
        return "\n".join(screens) + repr(self.campaign.show(player=True))

    def move(self):
        """Something for the referee or the player to do, which returns whatever the player is told."""
        seed = self.rng.randrange(10**9)
        if self.rng.random() < 0.5:
            name, args = self.referee.plan()
            return name, lambda: self._referee_plays(name, args, seed)
        with self.campaign.looking() as table:
            action = self.rng.choice([each for each in table.rulebook.actions.values() if each.player])
            own = {"who": table.members()[0].name} if table.members() and takes(action, "who") else {}
            args = self.referee.filled(table, action, own)
        for parameter in action.parameters:
            if parameter.form is Form.WHO and parameter.name != "who" and self.rng.random() < 0.3:
                args[parameter.name] = self.rng.choice(["Goblin A", "goblins", "foes", "Gobln"])
        args = {name: raw for name, raw in args.items() if action.parameter(name).for_players}
        return action.name, lambda: self._player_plays(action.name, args, seed)

    def _referee_plays(self, name, args, seed):
        try:
            RandomReferee(self.campaign, seed).play(name, args)
        except TenfootError:
            return None
        return ""

    def _player_plays(self, name, args, seed):
        form = ""
        try:
            seat = Seat(self.campaign, "sam")
            table, action, given = seat.prepare(name, {key: raw for key, raw in args.items() if key == "who"})
            form = form_for(Place("", table.rulebook), table, action, given, (), fixed=("who",))
            seat.do(name, args, seed=seed)
        except TenfootError as error:
            return f"{form}\n{error}"
        return form

    def play(self, move):
        since = sum(each.number for each in self.campaign.store.entries(public=False, most=1))
        told = move()
        played = (told is None, outcome(self.campaign, since)), f"{told}\n{self.looks()}"
        for pending in self.campaign.waiting():
            self.campaign.cancel(pending)
        return played


def differences(one, other):
    lines = difflib.unified_diff(one.replace(", ", ",\n").splitlines(), other.replace(", ", ",\n").splitlines(), n=0)
    return [line.strip()[:160] for line in lines if line[0] in "+-" and "data-version" not in line][2:14]


@pytest.mark.parametrize("rules", rulesets.names())
@pytest.mark.parametrize("seed", range(int(os.environ.get("TENFOOT_SEEDS", "1"))))
def test_secrets_make_no_difference_to_what_players_see(tmp_path, rules, seed):
    game, compared, leaks = Game(tmp_path, rules, seed), 0, []
    with game.campaign as campaign:
        plain = game.looks()
        for _ in range(STEPS):
            head, (name, move) = campaign.store.head, game.move()
            if name.startswith(TELLING):
                continue
            add_secrets(campaign, game.rng)
            assert (secretive := game.looks()) == plain, differences(plain, secretive)
            public, secretive = game.play(move)
            assert CANARY not in secretive, name
            while campaign.store.head > head:
                campaign.undo()
            same_public, shown = game.play(move)
            if public == same_public:
                compared += 1
                leaks += [(name, differences(shown, secretive))] if shown != secretive else []
            plain = game.looks()
    assert not leaks, "\n".join(map(str, leaks))
    assert compared >= STEPS // 2
