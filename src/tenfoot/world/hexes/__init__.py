"""The overworld's hexes: their geometry, their key, routes across them and their making."""

from tenfoot.world.hexes.geometry import Bounds, Cell, Grid
from tenfoot.world.hexes.key import (
    MAX_HEXES,
    Feature,
    Header,
    Hex,
    HexMap,
    Landmark,
    Lookup,
    Region,
    Scan,
    Stretch,
    Way,
)
from tenfoot.world.hexes.routes import route
from tenfoot.world.hexes.terrain import Terrain, terrain_named, terrains

__all__ = [
    "MAX_HEXES",
    "Bounds",
    "Cell",
    "Feature",
    "Grid",
    "Header",
    "Hex",
    "HexMap",
    "Landmark",
    "Lookup",
    "Region",
    "Scan",
    "Stretch",
    "Terrain",
    "Way",
    "route",
    "terrain_named",
    "terrains",
]
