"""The referee's own monsters."""

from typing import Annotated

from tenfoot.common.bestiary import KeptMonster, make_foe
from tenfoot.common.sheets import sheet_of, stat_line
from tenfoot.common.statblock import Attack, StatBlock, figures
from tenfoot.dice import parse
from tenfoot.engine.actions import action
from tenfoot.engine.parameters import Arg
from tenfoot.engine.state import slug
from tenfoot.engine.table import AnyTable


def keep_monster(table: AnyTable, block: StatBlock) -> None:
    table.state.add(KeptMonster(id=slug(block.name), block=block))
    line = stat_line(sheet_of(table, make_foe(table, block.name)))
    assumed = " ".join(figures(block).assumed)
    table.say("{name} is in the bestiary: {line}. {assumed}", name=block.name, line=line, assumed=assumed, secret=True)


@action("convert", "Convert a monster", example='Ogre 4+1 5 --morale 10 --damage "1d10"')
def convert_monster(
    table: AnyTable,
    name: str,
    hd: Annotated[str, Arg("Such as 1, 4+1 or 1/2.", label="Hit dice")],
    ac: Annotated[int, Arg("Descending: 9 is unarmoured.", label="Armour class", least=-10, most=12)],
    morale: Annotated[int | None, Arg(least=2, most=12)] = None,
    damage: Annotated[list[str] | None, Arg("The dice of each attack, with commas between.")] = None,
) -> None:
    """Add a monster to the bestiary from its Basic/Expert figures."""
    routine = tuple(Attack(damage=parse(dice).text) for dice in damage or ())
    keep_monster(table, StatBlock(name=name, hd=hd, ac=ac, morale=morale, attacks=(routine,) if routine else ()))
