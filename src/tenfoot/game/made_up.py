"""Foes made up at the table, from a name and whatever figures the referee types with it."""

import re
from typing import Annotated

from msgspec.structs import asdict, replace

from tenfoot.engine.actions import action
from tenfoot.engine.creatures import Creature, Mortal
from tenfoot.engine.numerals import bare_figure, in_digits
from tenfoot.engine.parameters import Arg, name_and_value
from tenfoot.engine.plurals import one_of, one_thing
from tenfoot.engine.state import slug
from tenfoot.engine.steps import step
from tenfoot.engine.table import AnyTable
from tenfoot.engine.wording import capital
from tenfoot.errors import TenfootError
from tenfoot.game import slots
from tenfoot.game.bestiary import (
    KeptMonster,
    find_foe,
    foe_names,
    give_figures,
    local_block,
    make_as_typed,
    make_foes,
    singular,
)
from tenfoot.game.editing import editables, label_for
from tenfoot.game.english import LEVEL
from tenfoot.game.statblock import StatBlock

LABELS = {
    "hd": ("HD", "hit dice", "level"),
    "ac": ("AC", "armour class", "armor class"),
    "hp": ("hp", "hit points"),
    "damage": ("Damage", "dmg"),
    "morale": ("Morale", "ML"),
}
"""The plain fields, each with its label in a stat line and the other words for it."""
_GO_TOGETHER = (("ac", "aac", "armor"), ("hp", "hp_each", "hp_roll"), ("thac0", "attack_bonus"))
_FROM_HIT_DICE = ("hd_stars", "hp", "hp_each", "hp_roll", "thac0", "attack_bonus", "saves", "xp")
_READ_AS = {"hd": ("hd",), "ac": ("ac", "aac"), "hp": ("hp", "hp_roll"), "damage": ("attacks",), "morale": ("morale",)}
_HEALTH = ("hp", "max_hp")
_DICE_FIRST = re.compile(r"(?i)\b([0-9]*d[0-9][-+/d0-9]*) (?:damage|dmg)\b")
_LONGEST_NAME = 80

HitDice = Annotated[str, Arg("Such as “4+1”.", label="Hit dice", brief=True)]
ArmourClass = Annotated[str, Arg("Such as “5”.", label="AC", brief=True)]
HitPoints = Annotated[str, Arg("Such as “2d8”.", label="Hit points", brief=True)]
Damage = Annotated[str, Arg("Such as “1d10”.", brief=True)]
Morale = Annotated[str, Arg("Such as “8”.", brief=True)]


@step
def read_figures(table: AnyTable, name: str, text: str) -> StatBlock:
    """All that some figures say, however few they are. The reader of stat blocks answers this."""
    raise NotImplementedError


def make_up(table: AnyTable, written: str, figures: str, count: int, *, several: bool) -> list[Creature]:
    """A new kind is kept in the bestiary. Figures given for a known kind hold for these alone."""
    known = find_foe(table, written)
    if not known and (level := re.search(rf"\b{LEVEL}\b", written)) and not read_figures(table, "", figures).hd:
        figures = f"HD {level[1] or level[2]}, {figures}".rstrip(", ")
    typed = _typed(table, known or _as_kind(written, several=several), figures)
    if known:
        return _varied(table, typed, count)
    if not figures:
        _must_not_be_a_slip(table, written)
    typed.id, typed.block = table.state.id_for(KeptMonster, typed.name), _as_stated(typed.block)
    table.say("{name} is made up, and kept in the bestiary.", name=typed.name, secret=True)
    return make_as_typed(table, table.state.add(typed), count)


def in_a_line(table: AnyTable, **fields: str) -> str:
    """The plain fields as a stat line. Each may repeat its label, and one that cannot be read is refused."""
    parts = []
    for field, text in fields.items():
        if text:
            part = f"{LABELS[field][0]} {bare_figure(text, *LABELS[field])}"
            read = read_figures(table, "", f"AC 9, {part}" if field == "damage" else part)
            is_harmless = field == "damage" and "harmless" in read.tags
            if all(getattr(read, name) in (None, ()) for name in _READ_AS[field]) and not is_harmless:
                raise TenfootError(f"{LABELS[field][0]} cannot be “{text[:40]}”. Give a number, or leave it blank.")
            parts.append(part)
    return ", ".join(parts)


def _made_up_kinds(table: AnyTable, _: object) -> list[str]:
    return [kept.name for kept in table.state.all(KeptMonster) if kept.made_up]


@action("foe-figures", "Set a made-up foe’s figures", example='"Mud man" --hd 2 --ac 5')
def set_foe_figures(
    table: AnyTable,
    kind: Annotated[str, Arg(choices=_made_up_kinds)],
    hd: HitDice = "",
    ac: ArmourClass = "",
    hp: HitPoints = "",
    damage: Damage = "",
    morale: Morale = "",
) -> None:
    """Fill in or change a foe that you made up, in the bestiary and in this encounter. They keep their wounds."""
    kept = table.state.get(KeptMonster, kind)
    was, stated = plain_fields(kept.block), {"hd": hd, "ac": ac, "hp": hp, "damage": damage, "morale": morale}
    changed = {field: text for field, text in stated.items() if text and text != was[field]}
    if not changed:
        raise TenfootError(f"{kind} has those figures already. Type a new one.")
    before = make_as_typed(table, kept, 1)[0]
    kept.block = _laid_over(kept.block, read_figures(table, kind, in_a_line(table, **changed)))
    kept.block = _as_stated(_laid_over(kept.block, read_figures(table, kind, in_a_line(table, hp=hp))))
    here = [who for who in table.others() if who.kind == kind and who.alive]
    after = make_as_typed(table, kept, len(here))
    for who, fresh in zip(here, after, strict=True):
        _bring_up_to_date(who, before, fresh, health="hp" in changed or ("hd" in changed and not hp))
    table.say("{name}: {line}.", name=kind, line=in_a_line(table, **changed), secret=True)


def plain_fields(block: StatBlock) -> dict[str, str]:
    """What is stated of each, as it would be typed."""
    routines = (
        "/".join(blow.damage or blow.name for blow in each for _ in range(blow.count)) for each in block.attacks
    )
    stated = {
        "hd": block.hd,
        "ac": block.aac if block.ac is None else block.ac,
        "hp": ", ".join(map(str, block.hp_each)) or block.hp or block.hp_roll,
        "damage": " or ".join(routines),
        "morale": block.morale,
    }
    return {field: "" if value is None else str(value) for field, value in stated.items()}


def _as_kind(written: str, *, several: bool) -> str:
    """“mud men” are of the kind “Mud man”. One with a capital and no number, such as Silas, is left as it is."""
    if not re.search(r"[^\W\d]", written) or len(written) > _LONGEST_NAME:
        raise TenfootError(f"A foe needs a name of up to {_LONGEST_NAME} letters, as in “3 mud men (HD 2, AC 5)”.")
    return capital(one_thing(written) if several or written.islower() else written)


def _typed(table: AnyTable, name: str, figures: str) -> KeptMonster:
    labels = [label for label in editables(slots.blank_creature(table)) if label not in ("HP", "Level", "Morale", "XP")]
    own, rest = {}, []
    for part in in_digits(figures).split(","):
        key, value = name_and_value(part) or ("", "")
        if label := key and label_for(key, labels):
            own[label] = value
        else:
            rest.append(part)
    block = read_figures(table, name, _DICE_FIRST.sub(r"damage \1", ",".join(rest)))
    return KeptMonster(block=replace(block, notes=figures), made_up=True, own=own)


def _as_stated(block: StatBlock) -> StatBlock:
    """Hit points alone are hit points, and no hit protection. Their dice, if they have any, are the hit dice."""
    if block.hd or block.scores or block.armor is not None:
        return block
    return replace(block, hp_roll=str(block.hp)) if block.hp else replace(block, hd=block.hp_roll)


def _varied(table: AnyTable, typed: KeptMonster, count: int) -> list[Creature]:
    name, block = typed.name, typed.block
    if replace(block, hp=None, hp_each=(), hp_roll=None, notes="") == StatBlock(name):
        foes = make_foes(table, name, count)
        give_figures(table, foes, typed)
        return foes
    kept = table.state.called(KeptMonster, name)
    usual = local_block(table, name) or (kept.block if kept else slots.published_blocks(table).get(name))
    own = (kept.own if kept else {}) | typed.own
    return make_as_typed(table, replace(typed, block=_laid_over(usual or StatBlock(name), block), own=own), count)


def _laid_over(usual: StatBlock, typed: StatBlock) -> StatBlock:
    """A figure takes the place of those that say the same in another way, or that follow from it."""
    blank = asdict(StatBlock(typed.name))
    given = {field: value for field, value in asdict(typed).items() if value != blank[field]}
    outdated = [field for alike in _GO_TOGETHER if given.keys() & alike for field in alike]
    outdated += _FROM_HIT_DICE * ("hd" in given)
    return replace(usual, **{field: blank[field] for field in outdated} | given)


def _must_not_be_a_slip(table: AnyTable, written: str) -> None:
    """A name one letter away from a known one, or that is the family of several, most likely means one of those."""
    from rapidfuzz.distance import OSA  # Slow to load, and seldom wanted.

    names, forms = foe_names(table), {slug(written), slug(one_of(written))}
    near = [name for id, name in names.items() if any(len(form) > 3 and OSA.distance(form, id) == 1 for form in forms)]
    sort = re.sub(r"(?i)^(?:giant|large|huge) ", "", written)
    family = [name for name in names.values() if singular(sort, {slug(name.partition(" (")[0].split()[-1]): name})]
    if likely := near or (family if family[1:] else []):
        choices = " or ".join(f"“{name}”" for name in likely[:8])
        raise TenfootError(
            f"There is no “{written}” in the bestiary. Did you mean {choices}? "
            f"To make it up, give it a figure: `{written} (HD 1)`."
        )


def _bring_up_to_date(who: Creature, before: Creature, after: Creature, *, health: bool) -> None:
    """Only what the new figures alter, so that all that has befallen them stands."""
    for field in who.__struct_fields__:
        if field not in _HEALTH and getattr(before, field) != getattr(after, field):
            setattr(who, field, getattr(after, field))
    if health and isinstance(who, Mortal) and isinstance(after, Mortal):
        lost = getattr(who, "max_hp", getattr(before, "hp", 0)) - who.hp
        for field in _HEALTH:
            if hasattr(who, field):
                setattr(who, field, max(after.hp - lost, min(who.hp, 1)) if field == "hp" else after.hp)
