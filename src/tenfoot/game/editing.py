"""Every figure of a creature, found from its type, so that the referee can edit any of them under any ruleset."""

import re
from collections.abc import Iterable
from enum import Enum
from functools import cache
from typing import Annotated, Any, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from tenfoot.engine.catalogs import parts_of_list
from tenfoot.engine.creatures import Creature
from tenfoot.engine.names import OTHER_WORDS
from tenfoot.engine.parameters import Form, Parameter, Shape, describe, match_choice
from tenfoot.engine.state import slug
from tenfoot.engine.steps import step
from tenfoot.engine.table import AnyTable
from tenfoot.engine.wording import capital
from tenfoot.errors import TenfootError
from tenfoot.game.powers.of_kind import check_power

_NOT_FIGURES = ("id", "name", "kind", "group", "player", "lent_to", "parked", "tracks", "used")
"""These have actions of their own, because other things must change with them."""
_DICE = re.compile(r"(?i)[0-9]{0,3}d[0-9]{1,3}(?: ?[-+x] ?[0-9]{1,4})?")


class Editable(Struct, frozen=True):
    label: str
    parameter: Parameter
    hint: Any
    key: str | None = None
    """Which entry, where the field is a dict."""

    def value(self, who: Creature) -> str | int | bool:
        held = getattr(who, self.parameter.name)
        held = held if self.key is None else held[self.key]
        if isinstance(held, list):
            return ", ".join(map(str, held))
        return "" if held is None else str(held) if isinstance(held, Enum) else held

    def written(self, table: AnyTable, who: Creature) -> str | int | bool:
        return self.parameter.written(table, self.value(who))


def editables(who: Creature) -> dict[str, Editable]:
    found: list[Editable] = []
    for field in _fields(type(who)):
        if field.parameter.shape is Shape.MAP:
            single = msgspec.structs.replace(field.parameter, shape=Shape.ONE)
            found += [Editable(_key_label(key), single, field.hint, key) for key in getattr(who, single.name)]
        else:
            found.append(field)
    return {editable.label: editable for editable in found}


@step
def is_signed(table: AnyTable, figure: Editable) -> bool:
    """Whether a number can be below 0."""
    try:
        msgspec.convert(-1 if figure.key is None else {figure.key: -1}, figure.hint)
    except msgspec.ValidationError:
        return False
    return True


def set_figure(table: AnyTable, who: Creature, label: str, text: str | int) -> Editable:
    """Text is read as it was typed, and a number as it is stored."""
    known = editables(who)
    editable = known[label_for(label, known) or match_choice(f"figure of {who.name} called", label, known)]
    name = editable.parameter.name
    if editable.parameter.form is Form.NUMBER and _DICE.fullmatch(dice := str(text).strip()):
        text = str(table.roll(dice, "figure", label=editable.label, secret=True).total)
    value = editable.parameter.read(table, {}, editable.parameter.written(table, text))
    if name == "powers":
        value = [power.strip() for power in parts_of_list(str(text), ",") if power.strip()]
        for power in (power for power in value if power not in who.powers):
            check_power(table, power)
    try:
        changed = value if editable.key is None else getattr(who, name) | {editable.key: value}
        setattr(who, name, msgspec.convert(changed, editable.hint))
    except msgspec.ValidationError as error:
        raise TenfootError(f"{editable.label} cannot be {text}. {str(error).replace('`', '')}.") from None
    table.notice(who)
    return editable


def fill_in(table: AnyTable, who: Creature, figures: dict[str, str]) -> None:
    """A figure typed in without its maximum is at its maximum."""
    given = {(figure := set_figure(table, who, *typed)).label: figure for typed in figures.items()}
    for label, figure in given.items():
        if (most := maximums(who).get(label)) and most not in given:
            set_figure(table, who, most, figure.value(who))


def maximums(who: Creature) -> dict[str, str]:
    """For each figure that has a “Max” beside it, the label of that."""
    labels = {slug(label): label for label in editables(who)}
    return {label: labels[f"max-{key}"] for key, label in labels.items() if f"max-{key}" in labels}


def stored_numbers(who: Creature) -> dict[str, int]:
    """Those of their editable figures that are whole numbers, by label."""
    values = {label: editable.value(who) for label, editable in editables(who).items()}
    return {label: value for label, value in values.items() if type(value) is int}


def label_for(typed: str, known: Iterable[str]) -> str | None:
    """The label on a sheet that is this one, or is it spelt out."""
    labels = {slug(label): label for label in known}
    return labels.get(slug(typed)) or labels.get(OTHER_WORDS.get(slug(typed), ""))


@cache
def _fields(creature: type[Creature]) -> list[Editable]:
    """The ruleset's own fields first. Nested structs, such as items and effects, have actions of their own."""
    found = []
    for field in sorted(msgspec.structs.fields(creature), key=lambda f: f.name in Creature.__struct_fields__):
        try:
            parameter = describe(field.name, field.type)
        except (KeyError, TypeError):
            continue
        extras = get_args(field.type)[1:] if get_origin(field.type) is Annotated else ()
        title = next((extra.title for extra in extras if isinstance(extra, Meta) and extra.title), parameter.label)
        if field.name not in _NOT_FIGURES:
            labelled = msgspec.structs.replace(parameter, arg=msgspec.structs.replace(parameter.arg, label=title))
            found.append(Editable(title, labelled, field.type))
    return found


def _key_label(key: str) -> str:
    return key.upper() if len(key) <= 3 else capital(key.replace("_", " "))
