"""A random game with two players, and all that they know of it. Set TENFOOT_SEEDS to play more games than the one."""

import os
import random
from itertools import cycle

import msgspec

from tenfoot import TenfootError
from tenfoot.campaign import Campaign
from tenfoot.campaign.phone_view import PhoneView
from tenfoot.campaign.player_actions import PlayerActions
from tenfoot.engine.journal import Kind
from tenfoot.engine.parameters import Form
from tenfoot.house import loading
from tenfoot.players.known_state import as_known
from tenfoot.players.permissions import takes
from tenfoot.web.forms import form_for
from tenfoot.web.library import Library
from tenfoot.web.links import DISPLAY, PhoneLink
from tenfoot.web.markup import Place
from tenfoot.web.phones import Phones
from tenfoot.world.dungeon.key import Dungeon
from tenfoot.world.overworld.journey import journey_of
from tests.support.conformance import RandomReferee
from tests.support.phones import seat_players
from tests.support.secret_texts import MARK

SEEDS = int(os.environ.get("TENFOOT_SEEDS", "1"))
CANARY = MARK
TELLING = ("reveal", "strike-entry", "amend-entry", "bearings")
"""Actions whose business is to tell a secret, or which name an entry by a number that secrets move."""
GUESSES = [CANARY, "Goblin A", "goblins", "foes", "Gobln", "Zz"]
"""What a prying player might aim at."""


def outcome(campaign, since):
    """What is public by its nature: the players' own dice and figures, the time, the map, who is hurt and who is up."""
    entries = [each.entry for each in campaign.store.entries(public=True, after=since)]
    rolls = [(entry.working, entry.outcome) for entry in entries if entry.kind is Kind.ROLL]
    glancing_blows = sum(entry.text.endswith("is unharmed.") for entry in entries)
    with campaign.looking() as table:
        party = msgspec.to_builtins([as_known(who) for who in table.members()])
        seen = [(who.standing, who.able) for who in table.others() if not who.hidden]
        believed = (journey := journey_of(table)) and journey.believed
        return rolls, glancing_blows, party, seen, table.now, table.group.place, believed


class Game:
    def __init__(self, home, rules, seed):
        self.campaign = Campaign.create(home / "campaigns" / "game", rules, sample=True, seed=seed)
        self.campaign.store.db.execute("PRAGMA synchronous = OFF")
        self.rng, self.referee = random.Random(seed), RandomReferee(self.campaign, seed)
        self.phones = Phones(Library(home), "game")
        self.plays = dict(zip(("sam", "kim"), seat_players(self.campaign, "Sam", "Kim"), strict=True))
        self.campaign.do("player", {"name": "Kim", "real_dice": True})
        theirs = sorted(name for name, action in loading.rulebook(rules).actions.items() if action.player)
        self.to_try = cycle(self.rng.sample(theirs, len(theirs)))

    def scenes(self):
        """Each is played from the start of the game."""
        with self.campaign.looking() as table:
            dungeons = [("enter", {"dungeon": each.name}) for each in table.state.all(Dungeon)[:1]]
        for _, args in dungeons:
            self.campaign.do("show-explored", args)
        fight = "meet", {"foes": "3 goblins", "fight": True}
        start = self.campaign.store.head
        for scene in [fight], dungeons, [("travel", {"heading": "north"})], [*dungeons, fight]:
            self.go_back(start)
            for name, args in scene:
                self._referee_plays(name, args, self.rng.randrange(10**9))
            yield

    def go_back(self, head):
        while self.campaign.store.head > head:
            self.campaign.undo()

    def known(self):
        phone_view = PhoneView(self.campaign)
        asked = [phone_view.questions(player) for id, player in phone_view.players.items() if id in self.plays]
        told = phone_view.state, phone_view.journal, phone_view.holdings, phone_view.natures, asked
        return b"\n".join([*phone_view.known_state.bodies.values(), msgspec.json.encode(told)]).decode()

    def screens(self):
        return "\n".join(self.phones.screen(PhoneLink("0", "", player, "")) for player in ("sam", DISPLAY))

    def move(self):
        """Something for the referee or a player to do, which returns whatever the player is told."""
        seed = self.rng.randrange(10**9)
        if self.rng.random() < 0.5:
            name, args = self.referee.plan()
            return name, args, lambda: self._referee_plays(name, args, seed)
        player = self.rng.choice(list(self.plays))
        with self.campaign.looking() as table:
            action = table.rulebook.action(next(self.to_try))
            args = self.referee.filled(table, action, {"who": self.plays[player]} if takes(action, "who") else {})
        for parameter in action.parameters:
            if parameter.form is Form.WHO and parameter.name != "who" and self.rng.random() < 0.3:
                args[parameter.name] = self.rng.choice(GUESSES)
        args = {name: raw for name, raw in args.items() if action.parameter(name).for_players}
        return action.name, args, lambda: self._player_plays(player, action.name, args, seed)

    def tries(self, name, /, **args):
        return self._referee_plays(name, args, self.rng.randrange(10**9)) is not None

    def _referee_plays(self, name, args, seed):
        try:
            RandomReferee(self.campaign, seed).play(name, args)
        except TenfootError:
            return None
        return ""

    def _player_plays(self, player, name, args, seed):
        """They open its form, send it, and answer what they are asked."""
        told = []
        try:
            seat = PlayerActions(self.campaign, player)
            table, action, given = seat.prepare(name, {key: raw for key, raw in args.items() if key == "who"})
            told.append(form_for(Place("", table.rulebook), table, action, given, (), fixed=("who",)))
            seat.do(name, args, seed=seed)
            while self.campaign.waiting() and (asked := PhoneView(self.campaign).questions(seat.player)):
                told.append(repr(asked))
                seat.answer(asked[0].token, "auto" if asked[0].dice else [*asked[0].options, "1"][0])
        except TenfootError as error:
            told.append(str(error))
        return "\n".join(told)

    def play(self, move):
        since = sum(each.number for each in self.campaign.store.entries(public=False, most=1))
        told = move()
        played = (told is None, outcome(self.campaign, since)), told or "", self.known()
        for pending in self.campaign.waiting():
            self.campaign.cancel(pending)
        return played
