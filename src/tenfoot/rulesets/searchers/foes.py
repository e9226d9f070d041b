"""The bestiary, and monsters brought over from Basic/Expert."""

from msgspec import Struct

from tenfoot.kit import Catalog, StatBlock, figures, fills, rule, slots
from tenfoot.kit.characters import arm_with
from tenfoot.kit.rules import Whose
from tenfoot.rulesets.searchers.state import DATA, Searcher, Searchers


class Foe(Struct, frozen=True):
    level: int
    weapon: int = 0
    armor: int = 0
    gear: tuple[str, ...] = ()
    notes: str = ""


class Step(Struct, frozen=True):
    """A weapon bonus for a monster that can deal this much damage, and an armour for one of this AC or better."""

    figure: int
    damage: int
    ac: int


FOES = Catalog("foes", Foe, DATA / "foes.csv")
STEPS = Catalog("conversion", Step, DATA / "conversion.csv")


@fills(slots.own_foe)
def _own_foe(table: Searchers, name: str) -> Searcher:
    foe = FOES.get(table, name)
    who = Searcher(level=foe.level, weapon=foe.weapon, armor=foe.armor, notes=foe.notes)
    arm_with(table, who, foe.gear)
    return who


@fills(slots.convert)
@rule("searchers.conversion", Whose.OURS, secret=True)
def convert(table: Searchers, block: StatBlock) -> Searcher:
    """A Basic/Expert monster's Level is its whole Hit Dice, so 0 for less than one. Its attacks become one blow, whose
    bonus comes from the most that they could deal together: +1 for 1d4, +3 for 1d6, +4 for 1d8, and +8 from 24 up. Its
    armour comes from its AC: 2 for leather, 5 for chain and 8 for plate or better. The higher of two dice counts as
    the one die with its average.
    """
    stated, steps = figures(block), STEPS(table).values()
    most = sum(attack.count * attack.heft for attack in stated.blows if attack.damage)
    return Searcher(
        level=stated.hd,
        weapon=max((step.figure for step in steps if most >= step.damage), default=0),
        armor=max((step.figure for step in steps if stated.ac <= step.ac), default=0),
        notes=block.remarks,
    )
