"""Actions are declared once. The command line, the API, the command bar, forms and the reference derive from this."""

import inspect
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from msgspec import Struct

from tenfoot.engine.acting import Need, fit_for
from tenfoot.engine.creatures import Creature
from tenfoot.engine.marks import F, Function, marking
from tenfoot.engine.parameters import Form, Parameter, parameters_of
from tenfoot.engine.stage import AnyStage
from tenfoot.errors import TenfootError, unknown

WHO = "who"
"""The parameter for whoever does an action, or has it done to them."""

Args = Mapping[str, Any]
"""Arguments as they were typed or sent, before they are read."""


class Acts(Struct, frozen=True):
    name: str
    label: str
    example: str = ""
    player: Need | None = None
    """What it needs of a player's character, if it is open to players."""
    needs: Need = Need.NOTHING


def action(
    name: str, label: str = "", *, example: str = "", player: bool | Need = False, needs: Need | None = None
) -> Callable[[F], F]:
    """Something the referee can do. It refuses by raising `TenfootError`, and what it returns is its outcome.

    `example` is what follows its name in a command. With `player`, a player may do it too when its `who` is theirs;
    or, if it has a `player` instead, when a button on their phone offers it. See also `Arg.player`.
    Its `who` must meet what it `needs`: left out, that is to be able if a player may do it, and otherwise nothing.
    A player's must at least be alive; or meet the need that is given as `player`, where the referee is allowed more.
    """
    needs = needs or (Need.ABLE if player else Need.NOTHING)
    if player is True:
        player = Need.ALIVE if needs is Need.NOTHING else needs
    return marking(Acts(name, label or name.replace("-", " ").capitalize(), example, player or None, needs))


class Action:
    def __init__(self, mark: Acts, function: Function) -> None:
        self.name = mark.name
        self.label = mark.label
        self.example = mark.example
        self.player = mark.player is not None
        self.needs = mark.needs
        self._player_needs = mark.player or mark.needs
        self.function = function

    @cached_property
    def parameters(self) -> list[Parameter]:
        return parameters_of(self.function)

    @property
    def summary(self) -> str:
        """The first sentence of its docstring."""
        paragraph = " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())
        return paragraph.partition(". ")[0].rstrip(".") + "."

    def parameter(self, name: str) -> Parameter:
        for parameter in self.parameters:
            if name in (parameter.name, parameter.flag):
                return parameter
        raise unknown(f"argument of {self.name} called", name, (parameter.flag for parameter in self.parameters))

    def given(self, args: Args) -> dict[str, Any]:
        """The arguments by parameter name, less blank ones."""
        named = {self.parameter(name).name: raw for name, raw in args.items()}
        return {name: raw for name, raw in named.items() if raw not in (None, []) and str(raw).strip()}

    def missing(self, args: Args) -> list[Parameter]:
        given = self.given(args)
        return [parameter for parameter in self.parameters if parameter.required and parameter.name not in given]

    def read(self, table: AnyStage, args: Args) -> dict[str, Any]:
        given, values = self.given(args), dict[str, Any]()
        for parameter in self.parameters:
            if parameter.name in given:
                values[parameter.name] = parameter.read(table, values, given[parameter.name])
        return values

    def run(self, table: AnyStage, args: Args) -> Any:
        table.everyone()  # The rules that someone bears come into force as they are loaded.
        values = self.read(table, args)
        if missing := self.missing(args):
            example = f" For example: {self.name} {self.example}" if self.example else ""
            raise TenfootError(f"{self.name} needs {' and '.join(f'--{p.flag}' for p in missing)}.{example}")
        need = self._player_needs if table.by_player or table.for_players else self.needs
        if isinstance(who := values.get(WHO), Creature):
            fit_for(table.encounter, [who], need)
        elif isinstance(who, list) and self.parameter(WHO).form is Form.WHO:
            values[WHO] = fit_for(table.encounter, who, need)
        return self.function(table, **values)

    def cautions(self, table: AnyStage, args: Args) -> dict[str, str]:
        """What there is to know first, by argument."""
        wary = [(p.name, p.arg.caution) for p in self.parameters if p.arg.caution and p.name in self.given(args)]
        values = self.read(table, args) if wary else {}
        return {name: said for name, caution in wary if (said := caution(table, values, str(values[name])))}

    def title(self, table: AnyStage, args: Args) -> str:
        """Such as “Damage: Goblin 2, 5”, for undo to name."""
        read = ((self.parameter(name), value) for name, value in self.read(table, args).items())
        words = [word for parameter, value in read if (word := _told(parameter, parameter.written(table, value)))]
        return titled(self.label, words)


def titled(label: str, words: list[str]) -> str:
    title = f"{label}: {' '.join(', '.join(words).split())}" if words else label
    return title if len(title) <= 70 else f"{title[:69]}…"


def _told(parameter: Parameter, value: object) -> str:
    """An argument as a title has it. An optional number would mean nothing without its name."""
    if isinstance(value, bool | dict):
        return ""
    if isinstance(value, int) and not parameter.required:
        return f"{parameter.label.lower()} {value}" if value != (parameter.default or 0) else ""
    return " & ".join(map(str, value)) if isinstance(value, list) else str(value).strip()
