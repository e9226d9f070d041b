"""Characters rolled up in bulk, and the sheets of a campaign's party."""

from collections.abc import Sequence

from msgspec import Struct

from tenfoot.campaign import Campaign
from tenfoot.campaign.players_view import public_sheet
from tenfoot.common import slots
from tenfoot.common.names import is_taken, random_name
from tenfoot.common.play.characters import enlist, generate_character, move_to
from tenfoot.common.sheets import sheet_of, without_actions
from tenfoot.engine.table import AnyTable
from tenfoot.engine.views import Sheet
from tenfoot.errors import TenfootError
from tenfoot.library.rulebooks import rulebook_for
from tenfoot.library.tabletop import lay_table

MOST_CHARACTERS = 10_000
_TRIES_FOR_A_NAME = 5


class Character(Struct, frozen=True):
    name: str
    facts: dict[str, object]
    """`class`, `level`, `hp` and `scores`, as far as the ruleset has them."""
    sheet: Sheet


def characters(
    ruleset: str,
    *,
    class_: str = "",
    level: int = 1,
    count: int = 1,
    seed: int | None = None,
    dice: str = "",
    campaign: Campaign | None = None,
) -> list[Character]:
    """Roll up complete characters. A `campaign` lends its house rules, and is not changed."""
    if not 1 <= count <= MOST_CHARACTERS:
        raise TenfootError(f"The count cannot be {count}. Ask for 1 to {MOST_CHARACTERS:,} characters.")
    table = lay_table(rulebook_for(ruleset, campaign), seed, dice)
    table.rulebook.action("generate").read(table, {"level": level})
    made = [_character(table, class_, level) for _ in range(count)]
    table.answerer.finish()
    return made


def party_sheets(campaign: Campaign, names: Sequence[str] = ()) -> list[Sheet]:
    """The sheets of those named, or of every group's living members, as their players may see them."""
    with campaign.looking() as table:
        party = [who for group in table.groups() for who in table.creatures(group.members) if who.alive]
        return [public_sheet(table, who) for who in [table.named(name) for name in names] or party]


def _character(table: AnyTable, class_: str, level: int) -> Character:
    who = generate_character(table, class_, level)
    for _ in range(_TRIES_FOR_A_NAME):
        if is_taken(table, who.name):
            who.name = random_name(table)
    enlist(table, who)
    made = Character(who.name, slots.character_facts(table, who), without_actions(sheet_of(table, who)))
    move_to(table, who, None)
    return made
