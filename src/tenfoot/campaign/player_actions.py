"""One player's hands on a campaign. Nothing comes back from here but a refusal, which holds no secret."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tenfoot.campaign.calls import Call
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.phone_view import Asked, business, questions_for, situation
from tenfoot.campaign.running import can_take_back
from tenfoot.dice import Faces, parse
from tenfoot.engine.acting import Need
from tenfoot.engine.actions import Action, Args
from tenfoot.engine.party import Player
from tenfoot.engine.person import AUTO, Answers, Misread, Question, split_answer
from tenfoot.engine.table import AnyTable
from tenfoot.engine.views import Button, parts_of
from tenfoot.errors import OutOfTurn, Stale, TenfootError
from tenfoot.players.known_state import KnownState
from tenfoot.players.offers import MOST_DICE, Rehearsal, TooMuch, rehearse
from tenfoot.players.permissions import PLAYER, WHO, Permit, players_action, takes
from tenfoot.players.refusals import for_a_player

_MOST_WAITING = 5
_NOT_NOW = "That cannot be done just now. Ask the referee."


@contextmanager
def _in_a_players_words() -> Iterator[None]:
    try:
        yield
    except TenfootError as error:
        error.args = (for_a_player(str(error)),)
        raise


class PlayerActions:
    def __init__(self, campaign: Campaign, player: str) -> None:
        self._campaign = campaign
        with campaign.looking() as table:
            found = table.state.find(Player, player)
        if found is None:
            raise TenfootError("This link is for nobody at the table now. Ask the referee for another.")
        self.player = found

    @_in_a_players_words()
    def prepare(self, name: str, args: Args) -> tuple[AnyTable, Action, dict[str, Any]]:
        """The table, the action and its arguments as the player knows them, if it is theirs to do."""
        with self._campaign.looking() as true:
            table = KnownState(true).table(answerer=Rehearsal(0))
        action, permit = players_action(table, name), Permit(table, self.player)
        given = permit.arguments(action, args)
        if not takes(action, WHO) and not _is_offered(permit, action, given):
            raise TenfootError("That is not on offer to you now. Ask the referee.")
        return table, action, given

    @_in_a_players_words()
    def do(self, name: str, args: Args, *, seen: str | None = None, seed: int | None = None) -> None:
        """`seen` is the situation that their screen showed."""
        with self._changing():
            table, action, given = self.prepare(name, args)
            group, permit = table.game.focus, Permit(table, self.player)
            if seen not in (None, situation(permit)):
                raise Stale
            table.game.focus = group
            refusal = self._rehearse(table, action, given)
            waiting = self._campaign.waiting().values()
            begun = [call for call in waiting if call.player == self.player.id]
            if any(_comes_first(call, permit) for call in waiting):
                raise TenfootError("You have something waiting to be rolled or chosen. Answer that first.")
            if any((call.action, call.args) == (name, given) for call in begun):
                return
            if len(begun) >= _MOST_WAITING:
                raise TenfootError(f"{len(begun)} of your actions are waiting on others. Wait until one is done.")
            call = Call(action=name, args=given, group=group, seed=seed, answers=Answers(), player=self.player.id)
            with _masked(refusal):
                self._campaign.begin(call)

    @_in_a_players_words()
    def answer(self, token: str, value: str) -> None:
        with self._changing():
            pending, question, _ = self._question(token)
            if question.dice:
                _check_faces(question, value)
            with _masked(_NOT_NOW):
                if question in self._campaign.waiting()[pending].ahead:
                    self._campaign.answer_early(pending, question, value)
                else:
                    self._campaign.answer(pending, value)

    def withdraw(self, token: str) -> None:
        """Take back an action of their own, before any die of it is known."""
        with self._changing():
            pending, _, asked = self._question(token)
            if not (asked.withdrawable and can_take_back(self._campaign.store, self._campaign.waiting()[pending])):
                raise TenfootError("It is too late to take that back. Ask the referee.")
            self._campaign.cancel(pending)

    def prefer(self, *, real_dice: bool) -> None:
        with _masked(_NOT_NOW):
            self._campaign.do("player", {"name": self.player.name, "real_dice": real_dice})

    @contextmanager
    def _changing(self) -> Iterator[None]:
        if self._campaign.check_house_rules():
            raise TenfootError("The house rules have a fault, and play waits until it is mended. Tell the referee.")
        with self._campaign.store.transaction(write=True):
            yield

    def _question(self, token: str) -> tuple[int, Question, Asked]:
        for found in questions_for(self._campaign.waiting(), self.player):
            if found[2].token == token:
                return found
        raise Stale

    @staticmethod
    def _rehearse(table: AnyTable, action: Action, given: Args) -> str:
        """Try it on the known state, for the words in which to refuse it should the true one do so."""
        try:
            rehearse(table, action, given)
        except TooMuch:
            raise
        except TenfootError as error:
            return str(error)
        return _NOT_NOW


def _comes_first(call: Call, permit: Permit) -> bool:
    """It asks them about an action of their own, or about what is befalling one of their characters."""
    player = permit.player.id
    befalls = any(call.needs.get(who.id) is Need.ALIVE for who in permit.own)
    return call.question is not None and call.question.person == player and (call.player == player or befalls)


def _is_offered(permit: Permit, action: Action, given: Args) -> bool:
    buttons = (part for part in parts_of(business(permit)) if isinstance(part, Button))
    offers = (button.args for button in buttons if button.action == action.name)
    return takes(action, PLAYER) and any(all(given.get(k) == v for k, v in args.items()) for args in offers)


@contextmanager
def _masked(refusal: str) -> Iterator[None]:
    try:
        yield
    except (Misread, OutOfTurn):
        raise
    except TenfootError:
        raise TenfootError(refusal) from None


def _check_faces(question: Question, value: str) -> None:
    """A player gives just this roll's faces. A bare outcome would need the target, and is the referee's to give."""
    words = split_answer(value)
    if words == [AUTO]:
        return
    if not 0 < len(words) <= MOST_DICE or not all(re.fullmatch(r"-?[0-9]{1,7}", word) for word in words):
        raise TenfootError(f"Give the face of each die of {question.dice}.")
    faces = Faces(map(int, words))
    parse(question.dice).roll(faces)
    faces.finish()
