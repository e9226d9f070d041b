"""All the conditions and powers that anyone could bear: those that come with Tenfoot, and over them the house's own.

None is read until somebody bears it.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache, cached_property, lru_cache

import tomli
from msgspec import Struct

from tenfoot.engine.creatures import Creature, Item
from tenfoot.engine.effects import Effect
from tenfoot.engine.house import HouseRules, Raw, known_name, section
from tenfoot.engine.names import slug
from tenfoot.engine.shapes import build
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError, unknown
from tenfoot.game.basegame import DATA
from tenfoot.game.marked_text import part_text
from tenfoot.game.powers.circumstances import CIRCUMSTANCES
from tenfoot.game.powers.text import read_power_text
from tenfoot.game.traits import powers_of
from tenfoot.house.language.effects.conditions import SOURCE
from tenfoot.house.language.effects.magic import THIS_ITEM
from tenfoot.house.language.formula.names import Names
from tenfoot.house.language.formula.values import Held
from tenfoot.house.language.records import Settings, Variant, WrittenCondition, WrittenPower, WrittenRecord
from tenfoot.house.language.spells import Spell, must_have_no_like, with_its_like

SHIPPED = DATA / "powers"

_KINDS: dict[str, type[WrittenRecord]] = {"conditions": WrittenCondition, "powers": WrittenPower}
_DOES = ("on", "rules", "actions", "afterwards", "cured", "tied", "turncoat", "casts")
_MOST_VARIANTS = 512


@cache
def shipped() -> dict[str, Raw]:
    """The files are written just as house rules are. This is each section of them all, by title."""
    found: dict[str, Raw] = {"conditions": {}, "powers": {}, "figures": {}, "spells": {}}
    for path in sorted(SHIPPED.glob("*.toml")):
        for name, records in tomli.loads(path.read_text(encoding="utf-8")).items():
            found.setdefault(name, {}).update(records)
    return _with_their_likes(found, {})


def _with_their_likes(sections: Mapping[str, Raw], under: Mapping[str, Raw]) -> dict[str, Raw]:
    """A power may be like a condition, as a ring is like a spell's protection."""
    found: dict[str, Raw] = {}
    for name, records in sections.items():
        kinds = [under.get(name, {})] + [it.get("conditions", {}) for it in (under, found) if name == "powers"]
        known = {slug(title): raw for kind in reversed(kinds) for title, raw in kind.items()}
        found[name] = {}
        for title, raw in records.items():
            found[name][title] = known[slug(title)] = with_its_like(raw if isinstance(raw, dict) else {}, known)
    return found


class Record:
    def __init__(self, title: str, kind: str, raw: Raw, names: Callable[[], Names]) -> None:
        self.title, self.kind, self.raw, self._names = title, kind, raw, names
        self._variants: dict[tuple[Settings, str], Variant] = {}

    @cached_property
    def written(self) -> WrittenRecord:
        must_have_no_like(self.raw, shipped()[self.kind])
        return build(_KINDS[self.kind], self.title, section(f"{self.kind}.NAME", self.raw))

    @cached_property
    def does_anything(self) -> bool:
        """It has rules or actions, and is not only a name with modifiers."""
        return any(slug(key) in _DOES for key in self.raw)

    @cached_property
    def told(self) -> str:
        """What players get of its description."""
        return part_text(self.written.about, brackets="")[0]

    def variant(self, settings: Settings = (), title: str = "") -> Variant:
        """With a `title`, it goes by that name."""
        if (settings, title) not in self._variants:
            if len(self._variants) > _MOST_VARIANTS:
                self._variants.clear()
            own = tuple((known_name(f"setting of “{self.title}”", n, self.written.settings), it) for n, it in settings)
            self._variants[settings, title] = Variant(self.title, self.written, self._names(), own, title)
        return self._variants[settings, title]


class Bearing(Struct, frozen=True):
    """How someone comes to have a record's rules."""

    variant: Variant
    effect: Effect | None = None
    item: Item | None = None
    in_force: bool = True
    """False for an item that is stowed, whose actions can be done all the same."""

    def known(self, table: AnyTable, who: Creature) -> Raw:
        if self.item:
            return {THIS_ITEM: Held(who, self.item)}
        return {"source": table.creature(str(self.effect.params.get(SOURCE, "")))} if self.effect else {}


class Library:
    def __init__(self, house: HouseRules, names: Callable[[], Names], listed: Callable[[], Mapping[str, Raw]]) -> None:
        """`listed` gives the records that the house has written in a ruleset's own lists."""
        self._house, self._names, self._listed = house, names, listed
        self._spells: dict[str, Spell] = {}
        self.of_item = lru_cache(_MOST_VARIANTS)(self._of_item)
        self._named: dict[str, Variant | None] = {}

    @cached_property
    def conditions(self) -> dict[str, Record]:
        """By slug."""
        return {slug(record.title): record for record in self._records("conditions")}

    @cached_property
    def powers(self) -> dict[str, Record]:
        """By slug."""
        return {slug(record.title): record for record in self._records("powers")}

    @cached_property
    def sections(self) -> dict[str, Raw]:
        """Every record by its title, the house's last."""
        listed = self._listed()
        own = {name: listed.get(name, {}) | getattr(self._house, name) for name in (*_KINDS, "spells")}
        return {name: shipped()[name] | records for name, records in _with_their_likes(own, shipped()).items()}

    @cached_property
    def spells(self) -> dict[str, Raw]:
        """By slug."""
        return {slug(title): raw for title, raw in self.sections["spells"].items()}

    def spell(self, name: str) -> Spell:
        """One that has no record does nothing by itself."""
        if name not in self._spells:
            self._spells[name] = Spell(name, self.spells.get(slug(name), {}), self._names())
        return self._spells[name]

    def is_ever_preferred(self, spell: str) -> bool:
        return "prefer" in self.spells.get(slug(spell), ())

    def heals(self, spell: str) -> bool:
        return "'heal':" in str(self.spells.get(slug(spell), {}).get("do"))

    @cached_property
    def _by_item(self) -> dict[str, list[Record]]:
        """By the slug of the item's name; or, where that has a * in it, by the name itself."""
        found: dict[str, list[Record]] = {}
        for record in self.powers.values():
            for item in items_of(record):
                found.setdefault(item.casefold() if "*" in item else slug(item), []).append(record)
        return found

    def _of_item(self, name: str, nature: str = "", like: str = "") -> list[Record]:
        """Those of its true nature, or else of its name, or else of what it is like.

        “Wand of Cold (7 charges)” and “Wand of Cold, cracked” are both wands of cold.
        """
        if nature or like:
            return next(filter(None, map(self.of_item, filter(None, (nature, name, like)))), [])
        known, plain = self._by_item, name.replace("−", "-").casefold()
        own = known.get(slug(name)) or known.get(slug(re.split(r",| \(", name)[0]), [])
        fitting = [it for mask, records in known.items() if "*" in mask and fnmatchcase(plain, mask) for it in records]
        return list(dict.fromkeys(own + fitting))

    def disguise_of(self, name: str) -> str:
        return next((str(record.raw["seems"]) for record in self.of_item(name) if "seems" in record.raw), "")

    def _records(self, kind: str) -> Iterator[Record]:
        return (Record(title, kind, raw, self._names) for title, raw in self.sections[kind].items())

    def read_power(self, text: str) -> Variant:
        """From “Poison”, “Poison (modifier = 2; delay = 1d4)” or “Venom: Poison (only = water)”."""
        if slug(text) in self.powers:
            return self.powers[slug(text)].variant()
        read = read_power_text(text)
        if slug(read.power) not in self.powers:
            known = (it.title for it in self.powers.values())
            raise unknown("power called", read.power, known, "The bestiary lists them.")
        if read.only:
            known_name("circumstance", read.only, CIRCUMSTANCES)
        return self.powers[slug(read.power)].variant(read.settings, read.title * (read.title != read.power))

    def power(self, text: str) -> Variant | None:
        """One that cannot be read does nothing, so that whoever has it can still be looked at and mended."""
        if text not in self._named:
            self._named[text] = None
            with suppress(TenfootError):
                self._named[text] = self.read_power(text)
        return self._named[text]

    def condition(self, effect: Effect) -> Variant | None:
        record = self.conditions.get(slug(effect.kind))
        if record is None or not record.does_anything:
            return None
        return record.variant(tuple(it for it in effect.params.items() if it[0] in record.written.settings))

    def bearings(self, table: AnyTable, who: Creature) -> list[Bearing]:
        """Two items of a name count once."""
        found: list[Bearing] = []
        for text in powers_of(table, who):
            if variant := self.power(text):
                found.append(Bearing(variant))
        for item in who.items:
            for record in self.of_item(item.name, item.nature, item.like):
                variant, is_on = record.variant(), item.ready or "carried" in record.raw
                twice = any(
                    it.in_force and it.variant is variant and it.item and it.item.name == item.name for it in found
                )
                found.append(Bearing(variant, item=item, in_force=is_on and not twice))
        return found + self.conditions_on(table, who) if who.effects else found

    def conditions_on(self, table: AnyTable, who: Creature) -> list[Bearing]:
        return [Bearing(variant, effect) for effect in who.effects if (variant := self.condition(effect))]


def items_of(record: Record) -> list[str]:
    items = record.raw.get("item", [])
    return [str(item) for item in items] if isinstance(items, list) else [str(items)]
