"""The sample campaign: a party in the village of Wethermoor, and the barrow on the hill."""

import tomllib

import msgspec

from tenfoot.common import slots
from tenfoot.common.play.characters import enlist
from tenfoot.engine.journal import Kind
from tenfoot.engine.rules import fills
from tenfoot.engine.state import slug
from tenfoot.engine.table_rolls import KeptTable, WrittenTable
from tenfoot.rulesets.bx.character import complete
from tenfoot.rulesets.bx.state import BX, DATA
from tenfoot.rulesets.bx.unlocks import open_classes
from tenfoot.world.dungeon.key import Dungeon

_OPENING = (
    "Wethermoor is a mill, a shrine, a smithy and an inn called the Shorn Ram. Three nights ago goblins came down from "
    "the Toll Barrow and took a dozen sheep and the miller’s son."
)
_ADVICE = "The Tables page has Wethermoor folk and Wethermoor rumours. Shop, and then enter the Toll Barrow."


@fills(slots.stock_sample)
def _sample(table: BX) -> None:
    table.group.place = "Wethermoor"
    for class_ in sorted(open_classes(table), key=lambda class_: -class_.hit_die):
        enlist(table, max((complete(table, class_, 1) for _ in range(3)), key=lambda who: who.hp))
    barrow = msgspec.convert(tomllib.loads((DATA / "barrow.toml").read_text(encoding="utf-8")), Dungeon)
    barrow.id = slug(barrow.name)
    table.state.add(barrow)
    for name, written in tomllib.loads((DATA / "village.toml").read_text(encoding="utf-8")).items():
        table.state.add(KeptTable(id=slug(name), table=WrittenTable(name, written["rows"]).as_table()))
    table.say(_OPENING, style=Kind.ALOUD)
    table.say(_ADVICE, secret=True, style=Kind.NOTE)
