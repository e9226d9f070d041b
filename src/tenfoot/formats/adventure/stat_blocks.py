"""An adventure's monsters, wherever their figures stand."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from string import ascii_uppercase

from msgspec.structs import replace

from tenfoot.engine.names import slug
from tenfoot.engine.wording import capital
from tenfoot.formats.adventure.model import Section
from tenfoot.formats.adventure.stat_names import owner, persons_in, singular
from tenfoot.formats.monsters import find_stat_lines
from tenfoot.formats.monsters.sheets import without_grids
from tenfoot.game.english import count_before
from tenfoot.game.foes_in_text import Mention
from tenfoot.game.statblock import StatBlock

_BETWEEN = "\n\n#\n\n"
"""A heading with no words, so that no name or note is taken from another section."""
_TICK_BOXES = re.compile(r" ?(?:[☐□❏]|\[ ?\])(?:[☐□❏\s]|\[ ?\]){0,200}(?=[0-9]+ ?(?:[☐□❏]|\[ ?\]))")
"""Between one monster's hit points and the next one's, as Basic Fantasy prints them."""


def place_monsters(sections: list[Section], texts: list[str], bestiary: Sequence[str]) -> dict[int, list[Mention]]:
    """Give each section the monsters that it is the first to state. Returns all that each states, by its place."""
    texts = [_TICK_BOXES.sub(", ", without_grids(text)) for text in texts]
    whole = _BETWEEN.join(texts)
    ends = list(accumulate(len(text) + len(_BETWEEN) for text in texts))
    stated: dict[int, list[Mention]] = {}
    known: dict[str, StatBlock] = {}
    persons, last = persons_in(whole), 0
    for line in find_stat_lines(whole):
        place, block = bisect(ends, line.start), line.block
        if not (block.hd or block.attacks or block.scores or block.ac is not None or block.aac is not None):
            continue
        section, before = sections[place], whole[max(ends[place - 1] if place else 0, last) : line.start][-2000:]
        written, last = owner(block.name, before, section, bestiary), line.end
        count = count_before(written, before) or block.na_dungeon or ""
        name = written if count == "1" or (written in persons and not count) else singular(written)
        points = block.hp_each or ((block.hp,) if block.hp and block.hd else ())
        is_own = section.kind == "room" and bool(block.hd)
        block = replace(block, name=capital(name))
        block = replace(block, hp=None, hp_each=(), na_dungeon=None) if is_own else block
        block = _told_apart(block, known)
        if slug(block.name) not in known:
            known[slug(block.name)] = block
            section.monsters.append(block)
        stated.setdefault(place, []).append(Mention(count, block.name, written, points if is_own else ()))
    return stated


def _told_apart(block: StatBlock, known: dict[str, StatBlock]) -> StatBlock:
    """The same figures again are the same monster. Other figures under one name are “Orc (2 HD)”, or “Orc (B)”."""
    labels = [f"{block.hd} HD"] * bool(block.hd and block.hd != known.get(slug(block.name), block).hd)
    labels += list(ascii_uppercase[1:])
    for name in (block.name, *(f"{block.name} ({label})" for label in labels)):
        other = known.get(slug(name))
        if other is None or _fighting(other) == _fighting(block):
            return replace(block, name=other.name if other else name)
    return replace(block, name=f"{block.name} (no. {len(known) + 1})")


def _fighting(block: StatBlock) -> tuple[object, ...]:
    return block.ac, block.aac, block.hd or block.hp, block.armor, block.attacks, block.morale, block.scores
