"""What a player may do: an action marked for players, for their own characters, with the arguments open to them."""

from copy import copy
from typing import Any

from msgspec.structs import replace

from tenfoot.engine.actions import Action, Args
from tenfoot.engine.creatures import Creature
from tenfoot.engine.parameters import Form
from tenfoot.engine.party import Player
from tenfoot.engine.table import AnyTable
from tenfoot.engine.views import Button
from tenfoot.errors import TenfootError

WHO, PLAYER = "who", "player"
_LONGEST = 200


def own_characters(table: AnyTable, player: Player) -> list[Creature]:
    """The living first."""
    members = (who for group in table.groups() for who in table.creatures(group.members))
    return sorted((who for who in members if table.player_of(who).id == player.id), key=lambda who: not who.alive)


def players_action(table: AnyTable, name: str) -> Action:
    """The action, less its arguments that are the referee's."""
    action = table.rulebook.actions.get(name)
    if action is None or not action.player:
        raise TenfootError("Only the referee can do that. Ask them.")
    narrowed = copy(action)
    narrowed.parameters = [parameter for parameter in action.parameters if parameter.for_players]
    return narrowed


def takes(action: Action, name: str) -> bool:
    return any(parameter.name == name for parameter in action.parameters)


def permitted(table: AnyTable, player: Player, action: Action, args: Args) -> dict[str, Any]:
    """The arguments, with everyone named as the veiled table knows them. It turns the table to their group."""
    given = action.given(args)
    if any(len(str(raw)) > _LONGEST * (10 if isinstance(raw, list) else 1) for raw in given.values()):
        raise TenfootError(f"That is too long. Keep it to {_LONGEST} characters.")
    if not takes(action, WHO):
        return given | {PLAYER: player.name} if takes(action, PLAYER) else given
    given[WHO] = given.get(WHO) or _own_names(table, player)[0]
    actors = _creatures(action.parameter(WHO).read(table, {}, given[WHO]))
    if not actors or any(table.player_of(who).id != player.id for who in actors):
        raise TenfootError(f"You can act only for {' and '.join(_own_names(table, player))}.")
    table.game.focus = actors[0].group
    for parameter in action.parameters:
        if parameter.form is Form.WHO and parameter.name in given:
            given[parameter.name] = _named(table, parameter.read(table, {}, given[parameter.name]))
    return given


def allowed_button(table: AnyTable, player: Player, button: Button) -> Button | None:
    try:
        action = players_action(table, button.action)
        args = permitted(table, player, action, button.args)
    except TenfootError:
        return None
    return replace(button, args=args, key="", ask=tuple(name for name in button.ask if takes(action, name)))


def _own_names(table: AnyTable, player: Player) -> list[str]:
    if not (own := own_characters(table, player)):
        raise TenfootError("You have no character in play. Ask the referee for one.")
    return [who.name for who in own]


def _creatures(value: object) -> list[Creature]:
    return [who for who in (value if isinstance(value, list) else [value]) if isinstance(who, Creature)]


def _named(table: AnyTable, value: object) -> str | list[str]:
    here = {*table.group.members, *(table.encounter.others if table.encounter else ())}
    names = []
    for who in _creatures(value):
        if who.id not in here:
            raise TenfootError(f"{who.name} is with another group. Choose someone who is here.")
        names.append(who.name)
    return names if isinstance(value, list) else names[0]
