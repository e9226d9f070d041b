"""The one door through which anything reaches a player. Only what is named here goes out."""

from msgspec import Struct

from tenfoot.common.sheets import sheet_of
from tenfoot.engine.creatures import Creature
from tenfoot.engine.journal import Entry, Kind
from tenfoot.engine.table import AnyTable
from tenfoot.world.overworld.known import PartyMap, party_map


class PublicEntry(Struct, frozen=True):
    text: str
    kind: str
    working: str
    outcome: str
    by_hand: bool
    time: int


class PublicMember(Struct, frozen=True):
    name: str
    player: str
    vitals: dict[str, int | str]
    conditions: list[str]
    gear: list[str]


class PublicGroup(Struct, frozen=True):
    name: str
    time: str
    members: list[PublicMember]
    met: dict[str, str]
    """Each creature in sight, and how it stands."""
    map: PartyMap | None


class PublicState(Struct, frozen=True):
    name: str
    groups: list[PublicGroup]


def public_entries(entries: list[Entry]) -> list[PublicEntry]:
    return [PublicEntry(e.text, e.kind, e.working, e.outcome, e.by_hand, e.time) for e in entries if not e.secret]


def public_story(entries: list[Entry]) -> list[Entry]:
    """What is worth retelling: no dice, no counting of turns and no single blows."""
    told = (e for e in entries if not (e.secret or e.in_fight or e.kind in (Kind.ROLL, Kind.STEP)))
    return [Entry(text=entry.text, kind=entry.kind, time=entry.time) for entry in told]


def public_state(table: AnyTable) -> PublicState:
    """Uses up the table: secret effects are taken off its copies, so that no derived figure betrays them."""
    groups = []
    for group in table.groups():
        table.game.focus = group.id
        members = [_member(table, who) for who in table.members()]
        met = {who.name: who.standing.value for who in table.others() if not who.hidden}
        groups.append(PublicGroup(group.name, table.calendar.describe(group.time), members, met, party_map(table)))
    return PublicState(table.game.name, groups)


def _member(table: AnyTable, who: Creature) -> PublicMember:
    who.effects = [effect for effect in who.effects if not effect.secret]
    sheet = sheet_of(table, who)
    vitals = {figure.label: figure.value for figure in sheet.vitals}
    return PublicMember(who.name, who.player, vitals, [c.text for c in sheet.conditions], [i.name for i in who.items])
