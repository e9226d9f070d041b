"""Names, landmarks and features, drawn from the word lists."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import count
from random import Random

from msgspec import Struct

from tenfoot.world.hexes.key import Feature, Hex, Landmark
from tenfoot.world.hexes.terrain import load

_BLANK = re.compile(r"\{(\w+)\}")


class _Family(Struct):
    things: list[tuple[str, str, str]]
    traits: dict[str, str]


class _Kind(Struct):
    weight: int
    names: list[str]
    texts: list[str]
    water: bool = False


class _Words(Struct):
    lists: dict[str, list[str]]
    names: dict[str, list[str]]
    monsters: dict[str, list[str]]
    features: dict[str, _Kind]


@cache
def _words() -> _Words:
    return load("lore", _Words)


@cache
def _landmarks(group: str) -> list[tuple[str, str]]:
    return [
        (f"the {adjective} {noun}", f"{look}, {detail}")
        for family in _families().values()
        for noun, look, groups in family.things
        if group in groups.split() or (groups == "land" and group not in ("sea", "lake"))
        for adjective, detail in family.traits.items()
    ]


@cache
def _families() -> dict[str, _Family]:
    return load("landmarks", dict[str, _Family])


@cache
def _places() -> list[str]:
    return [head + tail for head in _words().lists["head"] for tail in _words().lists["tail"]]


def family(landmark: str) -> str:
    """Which of trees, stones, works or waters a landmark's name suggests, or ""."""
    words = landmark.casefold().split(" of ")[0].split()
    nouns = {noun.casefold(): name for name, each in _families().items() for noun, _, _ in each.things}
    return next((nouns[word] for word in reversed(words) if word in nouns), "")


class Lore:
    """Makes things up, and never gives a name twice or one that is `taken`."""

    def __init__(self, rng: Random, taken: Iterable[str] = ()) -> None:
        self._rng = rng
        self._unused: dict[str, list[tuple[str, str]]] = {}
        self._taken = {name.casefold() for name in taken}

    def name(self, kind: str) -> str:
        """A name for a river, a settlement or a region of one terrain group."""
        return self._unique(self._fill(self._rng.choice(_words().names[kind])))

    def landmark(self, place: Hex) -> Landmark:
        group = place.country.group
        if group not in self._unused:
            self._unused[group] = list(_landmarks(group))
        unused = self._unused[group]
        while unused:
            name, look = unused.pop(self._rng.randrange(len(unused)))
            if name.casefold() not in self._taken:
                break
        else:
            name, look = self._rng.choice(_landmarks(group))
        return Landmark(self._unique(name), look)

    def settlement(self, size: str) -> Feature:
        return Feature("settlement", self.name("settlement"), self._fill("Known for {trade}. {trouble}."), size)

    def features(self, place: Hex) -> tuple[Feature, ...]:
        """None, one or two things to discover; more of them where the danger is greater."""
        chance = (0.08 + 0.04 * place.figures.danger) / (4 if place.country.water else 1)
        roll = self._rng.random()
        return tuple(self._feature(place) for _ in range((roll < chance) + (roll < chance / 6)))

    def _feature(self, place: Hex) -> Feature:
        kinds = {name: kind for name, kind in _words().features.items() if kind.water == place.country.water}
        (name,) = self._rng.choices(list(kinds), [kind.weight for kind in kinds.values()])
        text, monster = self._rng.choice(kinds[name].texts), ""
        if "{monster}" in text:
            monsters = _words().monsters["dungeon" if name == "dungeon" else place.country.group]
            rank = (place.figures.danger - 1 + 2 * self._rng.random()) / 6
            monster = monsters[int(rank * len(monsters))]
        title = self._unique(self._fill(self._rng.choice(kinds[name].names)))
        return Feature(name, title, self._fill(text.replace("{monster}", monster)), monster=monster)

    def _fill(self, text: str) -> str:
        return _BLANK.sub(lambda blank: self._fill(self._rng.choice(_words().lists[blank[1]])), text)

    def _unique(self, plain: str) -> str:
        """The plain name if it is free, or else a longer one."""
        name, attempts = plain, count(1)
        while name.casefold() in self._taken:
            name = f"{plain} of {self._rng.choice(_places())}"
            if next(attempts) > 8:
                name += f" by {self._rng.choice(_places())}"
        self._taken.add(name.casefold())
        return name
