"""What phones and the shared display show, put together from `players_view.py` and `veil.py`."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import groupby
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.campaign.calls import Call
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.permits import WHO, allowed_button, own_characters, players_action, takes
from tenfoot.campaign.players_view import PublicEntry, public_entries, public_natures, public_state
from tenfoot.campaign.veil import Veil
from tenfoot.common import phone
from tenfoot.common.chronicle.stashes import holdings
from tenfoot.common.sheets import sheet_of
from tenfoot.engine.creatures import Creature
from tenfoot.engine.party import Mode, Player
from tenfoot.engine.person import Question
from tenfoot.engine.table import AnyTable
from tenfoot.engine.views import Button, Link, Panel, parts_of
from tenfoot.errors import TenfootError

_RECENT = 60


class Asked(Struct, frozen=True):
    token: str
    """Made of what the player knows, since the numbers of paused actions count the secret ones too."""
    text: str
    dice: str
    sides: tuple[int, ...]
    modifiers: str
    options: tuple[str, ...]
    so_far: list[PublicEntry]
    withdrawable: bool


class Outlook:
    """The campaign at one moment, as the players know it."""

    def __init__(self, campaign: Campaign) -> None:
        with campaign.looking() as table:
            self.veil = Veil(table)
            self.state = public_state(table, self.veil)
            self.calendar = table.calendar
            self.holdings = holdings(table)
            self.players = {player.id: player for player in table.state.all(Player)}
            self.natures = public_natures(table)
            logged = groupby(campaign.store.entries(public=True, most=_RECENT), lambda each: each.action)
            self.journal = [public_entries([each.entry for each in entries]) for _, entries in logged][::-1]
            self._waiting = campaign.waiting()

    def questions(self, player: Player) -> list[Asked]:
        return [asked for _, _, asked in questions_for(self._waiting, player)]


def questions_for(waiting: dict[int, Call], player: Player) -> Iterator[tuple[int, Question, Asked]]:
    for pending, call in waiting.items():
        for question in (each for each in (call.question, *call.ahead) if each and each.person == player.id):
            so_far, replies = public_entries(call.so_far), call.replies.get(player.id, 0)
            token = digest(question.roll or question.key, replies, call.began)
            yield (
                pending,
                question,
                Asked(
                    token=token,
                    text=question.text,
                    dice=question.dice,
                    sides=question.sides,
                    modifiers=question.modifiers,
                    options=() if question.dice else question.options,
                    so_far=so_far[-3:] if question is call.question else [],
                    withdrawable=call.player == player.id and not replies and not any(e.working for e in so_far),
                ),
            )


def situation(table: AnyTable, player: Player) -> str:
    """Differs once a player's buttons may mean something else: another time, place, round or foe."""
    own, facts = own_characters(table, player), list[object]()
    for group in (group for group in table.groups() if any(who.group == group.id for who in own)):
        table.game.focus = group.id
        fight = table.encounter
        facts += [group.time, group.place, fight and (fight.mode, fight.round), [who.name for who in table.others()]]
    return digest([who.name for who in own], facts)


def digest(*facts: object) -> str:
    return sha256(ascii(facts).encode()).hexdigest()[:16]


def business(table: AnyTable, player: Player) -> list[Panel]:
    return list(_pruned(table, player, phone.own_business(table, player, own_characters(table, player))))


def character(table: AnyTable, player: Player, who: Creature) -> list[Panel]:
    """Their part in the round, their sheet, and whatever else they can do."""
    table.game.focus = who.group
    fight = table.encounter
    turn = phone.own_turn(table, who) if fight and fight.mode is Mode.FIGHT and who.able else []
    panels = [Panel(f"Round {fight.round}: {who.name}", turn)] if fight and turn else []
    panels = _pruned(table, player, [*panels, Panel("", [replace(sheet_of(table, who), warnings=[])])])
    shown = {part.action for part in parts_of(panels) if isinstance(part, Button)}
    more = [button for button in _other_deeds(table, who) if button.action not in shown]
    return [*panels, Panel(f"More for {who.name}", [more], folded=True)] if who.alive else panels


def _other_deeds(table: AnyTable, who: Creature) -> Iterator[Button]:
    """Those for which every list that must be picked from has something in it."""
    for name in sorted(name for name, action in table.rulebook.actions.items() if action.player):
        action = players_action(table, name)
        with suppress(TenfootError):
            if not takes(action, WHO) or who.name not in action.parameter(WHO).choices(table, {}):
                continue
            lists = (p for p in action.parameters if p.required and p.arg.choices and p.name != WHO)
            if all(p.choices(table, {WHO: who}) for p in lists):
                yield Button(action.label, name, {WHO: who.name})


def _pruned(table: AnyTable, player: Player, view: Any) -> Any:
    """The same view, with only the buttons that are the player's to press and no links to the referee's pages."""
    if isinstance(view, Button):
        return allowed_button(table, player, view)
    if isinstance(view, Link):
        return None
    if isinstance(view, Struct):
        return replace(view, **{name: _pruned(table, player, getattr(view, name)) for name in view.__struct_fields__})
    if isinstance(view, list | tuple):
        return [kept for part in view if (kept := _pruned(table, player, part)) is not None]
    return view
