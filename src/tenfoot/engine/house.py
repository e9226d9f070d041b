"""A campaign's house rules. The text in force is stored, and undone, like any other thing."""

import tomllib
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from tenfoot.engine.state import Thing
from tenfoot.errors import TenfootError


class HouseText(Thing, kw_only=True):
    shelf: ClassVar[str] = "house rules"
    source: str = ""


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    options: dict[str, Any] = {}
    data: dict[str, dict[str, Any]] = {}
    borrow: tuple[str, ...] = ()


def read_house_rules(source: str) -> HouseRules:
    try:
        return msgspec.convert(tomllib.loads(source), HouseRules)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise TenfootError(f"{error}. Correct it and save the file again.") from None
