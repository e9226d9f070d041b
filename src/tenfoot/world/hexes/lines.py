"""Roads and rivers as whole lines, joined up from their steps."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tenfoot.world.hexes.geometry import Cell
from tenfoot.world.hexes.key import Stretch


class Line(NamedTuple):
    kind: str
    name: str
    cells: list[Cell]


def join(stretches: Iterable[Stretch]) -> Iterator[Line]:
    """Lines that use every stretch once, each in the direction it was drawn."""
    networks: dict[tuple[str, str], dict[Cell, list[Cell]]] = {}
    for kind, start, end, name in sorted(set(stretches)):
        networks.setdefault((kind, name), {}).setdefault(start, []).append(end)
    for (kind, name), onward in networks.items():
        entered = {end for ends in onward.values() for end in ends}
        for start in sorted(onward, key=entered.__contains__):
            while onward[start]:
                cells = [start]
                while onward.get(cells[-1]):
                    cells.append(onward[cells[-1]].pop())
                yield Line(kind, name, cells)
