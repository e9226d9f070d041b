"""What a map's words mean."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from tenfoot.errors import unknown
from tenfoot.world.hexes import Feature, terrains


class Words(Struct):
    """The contents of `data/words.toml`."""

    yes: list[str]
    no: list[str]
    decoration: list[str]
    terrain: dict[str, list[str]]
    colours: dict[str, list[str]]
    settlements: dict[str, list[str]]
    kinds: dict[str, list[str]]
    drawn_as: dict[str, str]
    headings: dict[str, list[str]]

    def feature(self, word: str) -> Feature | None:
        if size := _under(self.settlements, word):
            return Feature("settlement", size=size)
        return Feature(kind) if (kind := _under(self.kinds, word)) else None


@cache
def words() -> Words:
    return msgspec.toml.decode((files("tenfoot.formats.maps") / "data" / "words.toml").read_bytes(), type=Words)


def _under(lists: dict[str, list[str]], word: str) -> str:
    forms = {word, word.removesuffix("s"), word.removesuffix("es")}
    exact = (name for name, listed in lists.items() if word == name or word in listed)
    return next(exact, "") or next((name for name, listed in lists.items() if forms & {name, *listed}), "")


def _plain(word: str) -> str:
    return re.sub(r"[\s_-]+", " ", word.casefold()).strip().rstrip("0123456789").strip()


class _Meaning(Struct):
    terrain: str = ""
    colour: str = ""
    feature: Feature | None = None


class Vocabulary:
    """Places words, the referee's own first, and counts those it cannot."""

    def __init__(self, own: Mapping[str, str]) -> None:
        self.unplaced: Counter[str] = Counter()
        self._own = {word.casefold().strip(): _chosen(meaning) for word, meaning in own.items()}
        self._known = cache(_meaning)

    def is_terrain(self, text: str) -> bool:
        """Whether the whole of a text names a terrain, as `Hills` does and `The Hill of Crows` does not."""
        meaning = self._own.get(text.casefold()) or _simple(_plain(text))
        return bool(meaning and meaning.terrain)

    def place(self, drawn: tuple[str, ...]) -> tuple[str, tuple[Feature, ...]]:
        """The terrain and features of a hex drawn with these words. A colour decides only when nothing else does."""
        meanings = {word: self._own.get(word.casefold()) or self._known(word) for word in drawn}
        self.unplaced.update(word for word, meaning in meanings.items() if meaning is None)
        known = [meaning for meaning in meanings.values() if meaning]
        own = [meaning.terrain for word, meaning in meanings.items() if meaning and word.casefold() in self._own]
        features = tuple(meaning.feature for meaning in known if meaning.feature)
        terrain = _blended(own) or _blended([each.terrain for each in known])
        terrain = terrain or _blended([each.colour for each in known])
        if features and not terrain and len(known) == len(meanings):
            terrain = "farmland" if features[0].kind == "settlement" else "grassland"
        return terrain, features


def _chosen(meaning: str) -> _Meaning:
    found = _meaning(meaning) if meaning.strip() else _Meaning()
    if found is None:
        raise unknown("terrain", meaning, terrains())
    return _Meaning(found.terrain or found.colour, feature=found.feature)


def _meaning(word: str) -> _Meaning | None:
    """The meaning of a whole word, or else of its parts: "dead_trees" is forest."""
    if (whole := _simple(_plain(word))) is not None:
        return whole
    parts = list(filter(None, map(_simple, re.findall(r"[^\W\d_]+", word.casefold())[:12])))
    terrain = _blended([part.terrain for part in parts])
    feature = next((part.feature for part in reversed(parts) if part.feature), None)
    return _Meaning(terrain, feature=feature) if terrain or feature else None


def _simple(word: str) -> _Meaning | None:
    meaning = _Meaning(_under(words().terrain, word), _under(words().colours, word), words().feature(word))
    return meaning if meaning != _Meaning() or word in words().decoration else None


def _blended(found: list[str]) -> str:
    """The one terrain for several: the last, unless high ground or pines are among them."""
    if "mountains" in found:
        return "mountains"
    if "hills" in found:
        return "wooded hills" if {"forest", "pinewood", "jungle", "wooded hills"} & set(found) else "hills"
    last = next(filter(None, reversed(found)), "")
    return next((wood for wood in ("pinewood", "jungle", "swamp") if last == "forest" and wood in found), last)
