"""Abilities listed once, under the heading of a family such as Lycanthrope, for all the monsters beneath it."""

import re
from bisect import bisect_left, bisect_right

from tenfoot.formats.markup import plain

_HEADING = re.compile(r"(?m)^(#{1,6}) ")
_ABILITY = re.compile(r"(?m)^[-*+] +(\*\*[^*\n]{2,60}(?::\*\*|\*\*:) .+)")
_MOST = 20


def shared_abilities(text: str, places: list[int]) -> list[list[str]]:
    """For the stat block at each of `places`, the named abilities under the heading above its own."""
    headings = list(_HEADING.finditer(text))
    starts = [heading.start() for heading in headings]
    inherited: list[list[str]] = [[]]
    above: list[tuple[int, list[str]]] = []
    for heading, stop in zip(headings, [*starts[1:], len(text)], strict=False):
        above = [parent for parent in above if parent[0] < len(heading[1])]
        inherited.append(above[-1][1] if above else [])
        found = list(_ABILITY.finditer(text, heading.start(), stop))[:_MOST]
        clear = [ability for ability in found if not _count(places, *ability.span())]
        is_a_monster = _count(places, heading.start(), stop) > len(found) - len(clear)
        above.append((len(heading[1]), [] if is_a_monster else [plain(ability[1]) for ability in clear]))
    return [inherited[bisect_right(starts, place)] for place in places]


def _count(places: list[int], start: int, stop: int) -> int:
    return bisect_left(places, stop) - bisect_left(places, start)
