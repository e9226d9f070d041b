"""Foes by name: the referee's own first, then the ruleset's, then published ones converted."""

from functools import lru_cache
from itertools import cycle
from typing import ClassVar

from msgspec.structs import replace

from tenfoot.engine.creatures import FOES, NPC, Creature, Mortal
from tenfoot.engine.memo import remembered
from tenfoot.engine.names import meant
from tenfoot.engine.plurals import one_of
from tenfoot.engine.state import Thing, slug
from tenfoot.engine.steps import step
from tenfoot.engine.table import AnyTable
from tenfoot.errors import unknown
from tenfoot.game import slots
from tenfoot.game.editing import fill_in
from tenfoot.game.powers.naming import unnamed_in
from tenfoot.game.powers.of_kind import powers_in, powers_of_kind
from tenfoot.game.statblock import StatBlock

MOST_AT_ONCE = 500
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"), ("i", "us"))


class KeptMonster(Thing, kw_only=True):
    shelf: ClassVar[str] = "monster"
    block: StatBlock
    made_up: bool = False
    """It was typed in at the table, so its hit points are as typed under any ruleset."""
    own: dict[str, str] = {}
    """Figures that only the ruleset has, by their labels on a sheet."""

    @property
    def name(self) -> str:
        return self.block.name


def foe_names(table: AnyTable) -> dict[str, str]:
    """Every name that can be met, by its slug."""
    return _listed(table) | {slug(monster.name): monster.name for monster in table.state.all(KeptMonster)}


@remembered
def _listed(table: AnyTable) -> dict[str, str]:
    return {slug(name): name for name in (*slots.published_blocks(table), *slots.own_foes(table))}


@lru_cache(maxsize=256)
def _singulars(name: str) -> tuple[str, ...]:
    """The slugs that a name could be the plural of, after its own."""
    wanted = slug(name)
    head, of, rest = wanted.partition("-of-")
    stems = (head.removesuffix(end) + stem + of + rest for end, stem in _PLURALS if head.endswith(end))
    return wanted, *stems, slug(one_of(name))


def singular(name: str, known: dict[str, str]) -> str | None:
    return next((known[form] for form in _singulars(name) if form in known), None)


def find_foe(table: AnyTable, text: str) -> str | None:
    """Its name in the bestiary. A wolf is a Normal Wolf."""
    if kept := table.state.called(KeptMonster, text):
        return kept.name
    if name := _listed(table).get(slug(text)):
        return name
    names = foe_names(table)
    found = singular(text, names) or meant(text, names.values()) or singular(f"normal {text}", names)
    return found or singular(text, {id.replace("-", ""): name for id, name in names.items()})


def foe_name(table: AnyTable, text: str) -> str:
    if name := find_foe(table, text):
        return name
    known = foe_names(table).values()
    raise unknown("foe in the bestiary called", text, known, "Look in the bestiary, or make it up with `meet`.")


def give_hit_points(foes: list[Creature], points: tuple[int, ...]) -> None:
    """In turn, and round again if there are more foes. In a game with no hit points they mean nothing."""
    for who, hp in zip(foes, cycle(points)):
        if isinstance(who, Mortal):
            who.hp = hp
            if hasattr(who, "max_hp"):
                who.max_hp = hp


@step
def local_block(table: AnyTable, name: str) -> StatBlock | None:
    """The figures that the place where the group is gives this kind of foe, in place of the bestiary's."""
    return None


def make_foe(table: AnyTable, name: str) -> Creature:
    return make_foes(table, name, 1)[0]


def make_foes(table: AnyTable, name: str, count: int) -> list[Creature]:
    """Some of a kind, by its name in the bestiary, not yet in the game."""
    kept = table.state.called(KeptMonster, name)
    local = local_block(table, name)
    if kept and kept.made_up and not local:
        return make_as_typed(table, kept, count)
    theirs = local or (kept.block if kept else None)
    block = theirs or _published(table, name)
    with table.quietly():
        if block:
            return [_as_foe(table, slots.convert(table, own), name, theirs) for own in each_ones_block(block, count)]
        return [_as_foe(table, slots.own_foe(table, name), name) for _ in range(count)]


def make_as_typed(table: AnyTable, typed: KeptMonster, count: int) -> list[Creature]:
    converts = table.rulebook.is_filled(slots.convert)
    foes = [
        convert_block(table, typed.block)
        if converts
        else _as_foe(table, slots.blank_creature(table), typed.name, typed.block)
        for _ in range(count)
    ]
    give_figures(table, foes, typed)
    return foes


def give_figures(table: AnyTable, foes: list[Creature], typed: KeptMonster) -> None:
    """Those that no conversion is to alter: hit points, and the ruleset's own."""
    block = typed.block
    with table.quietly():
        points = block.hp_each or ((block.hp,) if block.hp else ())
        if block.hp_roll and not points:
            points = tuple(max(table.roll(block.hp_roll, "hit points").total, 1) for _ in foes)
        give_hit_points(foes, points)
        for who in foes:
            fill_in(table, who, typed.own)


def each_ones_block(block: StatBlock, count: int) -> list[StatBlock]:
    """Where it lists hit points for several, each has its own."""
    blocks = [replace(block, hp=hp, hp_roll=block.hp_roll and str(hp)) for hp in block.hp_each] or [block]
    return (blocks * count)[:count]


@remembered
def _published(table: AnyTable, name: str) -> StatBlock | None:
    return None if name in slots.own_foes(table) else slots.published_blocks(table)[name]


def convert_block(table: AnyTable, block: StatBlock) -> Creature:
    with table.quietly():
        return _as_foe(table, slots.convert(table, block), block.name, block)


def block_called(table: AnyTable, name: str) -> StatBlock | None:
    """The referee's own, or else the published one. A ruleset's own foes have none."""
    if kept := table.state.called(KeptMonster, name):
        return kept.block
    return None if name in slots.own_foes(table) else slots.published_blocks(table).get(name)


def _as_foe(table: AnyTable, foe: Creature, name: str, theirs: StatBlock | None = None) -> Creature:
    """One from the referee's own block has that block's powers, and not those of a published namesake."""
    if theirs:
        foe.powers, foe.powers_listed = [*powers_in(table, theirs)], True
    foe.name, foe.kind, foe.role, foe.side = name, name, NPC, FOES
    return foe


def unsettled_of(table: AnyTable, who: Creature) -> list[str]:
    """What the text of the referee's own monster says that no power plays, until they have settled its powers."""
    block = (local_block(table, who.kind) or block_called(table, who.kind)) if who.kind else None
    return unnamed_in(block) if block and block.powers is None and not powers_of_kind(table, block.name) else []
