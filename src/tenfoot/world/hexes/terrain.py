"""The kinds of country, and their figures."""

from functools import cache
from importlib.resources import files
from typing import TypeVar

import msgspec
from msgspec import Struct

from tenfoot.errors import unknown

T = TypeVar("T")


class Terrain(Struct, frozen=True):
    """One kind of country. `data/terrain.toml` explains the fields."""

    phrase: str
    encounters: str
    height: float
    group: str
    navigation: int = 1
    forage: int = 1
    hunt: int = 1
    danger: int = 2
    speed: float = 1.0
    water: bool = False
    settled: float = 0.0


def load(name: str, shape: type[T]) -> T:
    """One of the TOML files beside this package."""
    return msgspec.toml.decode((files("tenfoot.world.hexes") / "data" / f"{name}.toml").read_bytes(), type=shape)


@cache
def terrains() -> dict[str, Terrain]:
    return load("terrain", dict[str, Terrain])


def terrain_named(name: str) -> Terrain:
    """A terrain's figures. A hex with no terrain yet counts as grassland."""
    try:
        return terrains()[name or "grassland"]
    except KeyError:
        raise unknown("terrain", name, terrains()) from None
