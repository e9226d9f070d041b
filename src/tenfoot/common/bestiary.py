"""Foes by name: the referee's own first, then the ruleset's, then published ones converted."""

import re
from functools import lru_cache
from typing import ClassVar

from tenfoot.common import slots
from tenfoot.common.statblock import StatBlock
from tenfoot.engine.creatures import FOES, Creature, Role
from tenfoot.engine.state import Thing, slug
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError, unknown

MOST_AT_ONCE = 500
_COUNTED = re.compile(r"(?:(?P<count>[0-9]*d[0-9][-+x0-9]*|[0-9]+)\s*[x×]?\s+)?(?P<name>.+)", re.DOTALL)
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"), ("i", "us"))


class KeptMonster(Thing, kw_only=True):
    shelf: ClassVar[str] = "monster"
    block: StatBlock


def foe_names(table: AnyTable) -> dict[str, str]:
    """Every name that can be met, by its slug."""
    kept = (monster.block.name for monster in table.state.all(KeptMonster))
    return dict(_by_slug((*slots.published_blocks(table), *slots.own_foes(table), *kept)))


@lru_cache(maxsize=8)
def _by_slug(names: tuple[str, ...]) -> dict[str, str]:
    return {slug(name): name for name in names}


def singular(name: str, known: dict[str, str]) -> str | None:
    wanted = slug(name)
    forms = [wanted, *(wanted.removesuffix(end) + stem for end, stem in _PLURALS if wanted.endswith(end))]
    return next((known[form] for form in forms if form in known), None)


def foe_name(table: AnyTable, text: str) -> str:
    known = foe_names(table)
    name = singular(text, known)
    if name is None:
        raise unknown("foe in the bestiary called", text, known.values(), "Look in the bestiary, or use invent-foe.")
    return name


def read_foes(text: str) -> list[tuple[str, str]]:
    """“6 goblins, 1d4 wolves” as the dice for how many, and the name as it was written."""
    found = (_COUNTED.fullmatch(part.strip()) for part in re.split(r",(?![^()]*\))", text))
    foes = [(match["count"] or "1", match["name"]) for match in found if match]
    if not foes:
        raise TenfootError("No foes are named. Write something like “6 goblins, 1 ogre”.")
    return foes


def make_foe(table: AnyTable, name: str) -> Creature:
    """One of a kind, by its name in the bestiary, not yet in the game."""
    if kept := table.state.find(KeptMonster, slug(name)):
        return convert_block(table, kept.block, name)
    if name not in slots.own_foes(table):
        return convert_block(table, slots.published_blocks(table)[name], name)
    with table.quietly():
        return _as_foe(slots.own_foe(table, name), name)


def convert_block(table: AnyTable, block: StatBlock, name: str = "") -> Creature:
    with table.quietly():
        return _as_foe(slots.convert(table, block), name or block.name)


def _as_foe(foe: Creature, name: str) -> Creature:
    foe.name, foe.kind, foe.role, foe.side = name, name, Role.NPC, FOES
    return foe
