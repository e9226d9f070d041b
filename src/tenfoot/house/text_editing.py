"""Editing the text of the house rules one setting at a time, keeping the referee's comments and layout."""

import re
from collections.abc import Iterator, MutableMapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import tomli

from tenfoot.engine.house import HouseText, Raw
from tenfoot.engine.shapes import key_as_written, written_as
from tenfoot.engine.state import slug
from tenfoot.engine.table import AnyTable
from tenfoot.engine.toml_text import tidy
from tenfoot.errors import TenfootError
from tenfoot.house.applying import revise

Change = tuple[Sequence[str], object]
"""Keys, and the value to put there. None takes the key out."""
_HEADED = 3
"""Tables down to this depth get a heading, as in [data.classes.Fighter]. Deeper ones are written in braces."""


def amend(table: AnyTable, *changes: Change) -> None:
    source = tidy(table.state.one(HouseText).source)
    for keys, value in changes:
        source = edited(source, keys, value)
    with unlocated():
        put_in_force(table, source)


@contextmanager
def unlocated() -> Iterator[None]:
    """A mistake in here loses its line, which is one of a text that the referee has never seen."""
    try:
        yield
    except TenfootError as error:
        raise TenfootError(line_and_mistake(error)[1]) from None


def line_and_mistake(error: TenfootError) -> tuple[int, str]:
    """The line is 0 if it names none."""
    found = re.fullmatch(r"\S+, line ([0-9]+): (.*)", str(error), re.DOTALL)
    return (int(found[1]), found[2]) if found else (0, str(error))


def put_in_force(table: AnyTable, source: str) -> None:
    from tenfoot.formats.text import decode

    revise(table, decode(source.rstrip() + "\n"))


def key_in(written: MutableMapping[str, Any], name: str) -> str:
    """The key as the referee spelt it, if it is there."""
    return next((key for key in written if slug(key) == slug(name)), name)


def value_of(label: str, text: str) -> object:
    """A TOML value typed into a field."""
    try:
        return tomli.loads(tidy(f"value = {text}"))["value"]
    except (ValueError, RecursionError):
        raise TenfootError(
            f'{label} cannot be “{text[:60]}”. Write a number, a list such as ["a", "b"], or {{ name = value }}.'
        ) from None


def edited(source: str, keys: Sequence[str], value: object) -> str:
    """The first way of making the edit that reads back as just that edit."""
    wanted = tomli.loads(source)
    _put(wanted, keys, value, plain=True)
    for text in _attempts(source, keys, value):
        with suppress(ValueError):
            if _filled(tomli.loads(text)) == _filled(wanted):
                return text
    raise TenfootError("That part of the house rules is laid out in a way that cannot be edited here. Edit the text.")


def _attempts(source: str, keys: Sequence[str], value: object) -> Iterator[str]:
    """tomlkit can misplace a new table among dotted keys, so the last resort is a heading at the end."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    for start in dict.fromkeys((_uncommented(source, keys), source)):
        with suppress(TOMLKitError, ValueError):
            document = tomlkit.parse(start)
            _put(document, keys, value, plain=False)
            yield tomlkit.dumps(document)
    *heading, key = map(key_as_written, keys)
    yield f"{source}\n[{'.'.join(heading)}]\n{key} = {written_as(value)}\n"


def _put(document: MutableMapping[str, Any], keys: Sequence[str], value: object, *, plain: bool) -> None:
    import tomlkit
    from tomlkit.items import InlineTable

    holder = document
    for depth, name in enumerate(keys[:-1], 1):
        key = key_in(holder, name)
        if not isinstance(holder.get(key), dict):
            if value is None:
                return
            is_inline = depth > _HEADED or isinstance(holder, InlineTable)
            holder.pop(key, None)
            holder[key] = {} if plain else tomlkit.inline_table() if is_inline else tomlkit.table(depth < len(keys) - 1)
        holder = holder[key]
    key = key_in(holder, keys[-1])
    if value is None:
        holder.pop(key, None)
    elif plain:
        holder[key] = tomli.loads(f"value = {written_as(value)}")["value"]
    else:
        if isinstance(holder.get(key), dict) and not isinstance(holder[key], InlineTable):
            del holder[key]
        holder[key] = value if isinstance(value, bool) else tomlkit.value(written_as(value))


def _uncommented(source: str, keys: Sequence[str]) -> str:
    """An option is set where the template describes it."""
    if keys[0] != "options":
        return source
    return re.sub(rf"(?m)^# ?(?={re.escape(keys[-1])} = )", "", source, count=1)


def _filled(table: Raw) -> Raw:
    """Less the empty tables that are implied by no heading."""
    inner = {key: _filled(value) if isinstance(value, dict) else value for key, value in table.items()}
    return {key: value for key, value in inner.items() if value != {}}
