"""Other people's tables and monsters, brought into a campaign or converted to a ruleset."""

import base64
from pathlib import Path

from msgspec import Struct

from tenfoot.campaign import Campaign, Result
from tenfoot.common import slots
from tenfoot.common.bestiary import convert_block
from tenfoot.common.sheets import sheet_of, without_actions
from tenfoot.common.statblock import figures
from tenfoot.engine.views import Sheet
from tenfoot.formats.text import read_bytes
from tenfoot.library.files import File, read_monsters
from tenfoot.library.rulebooks import rulebook_for
from tenfoot.library.tabletop import lay_table
from tenfoot.workshop.importing import Kind


class Converted(Struct, frozen=True):
    name: str
    facts: dict[str, object]
    """Its hit points and scores, as far as the ruleset has them."""
    sheet: Sheet
    assumed: tuple[str, ...]


def import_file(campaign: Campaign, kind: Kind, file: File, *, keep: bool = True) -> Result:
    """Keep a file's “tables” or “monsters”, as one action; or only put them in the preview on the Import page."""
    files = {Path(file).name: base64.b64encode(read_bytes(Path(file))).decode()}
    return campaign.do("import", {"kind": kind, "files": files, "keep": keep})


def convert_monsters(
    file: File, ruleset: str, *, seed: int | None = None, campaign: Campaign | None = None
) -> list[Converted]:
    """Every stat block in a file as a ruleset would play it, with what had to be assumed."""
    table, converted = lay_table(rulebook_for(ruleset, campaign), seed), []
    for block in read_monsters(file):
        foe = convert_block(table, block)
        sheet = without_actions(sheet_of(table, foe))
        converted.append(Converted(block.name, slots.character_facts(table, foe), sheet, figures(block).assumed))
    return converted
