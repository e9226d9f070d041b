"""Questions that play has left behind, and what is owed for an action that is cut short."""

from collections.abc import Mapping

from tenfoot.campaign.calls import Call
from tenfoot.engine.acting import Need, why_not
from tenfoot.engine.party import Encounter
from tenfoot.engine.table import AnyTable
from tenfoot.game.harm import settle_at_zero_hp


def needs_met(table: AnyTable, group: str, needs: Mapping[str, Need]) -> dict[str, Need]:
    """By those who are with this group."""
    encounter, there = table.state.find(Encounter, group), (it for it in table.creatures(needs) if it.group == group)
    return {who.id: needs[who.id] for who in there if not why_not(encounter, who, needs[who.id])}


def is_stale(table: AnyTable, call: Call) -> bool:
    """Its encounter is over, or someone whom its question concerns is out of it."""
    is_over = call.in_encounter and table.state.find(Encounter, call.group) is None
    return is_over or needs_met(table, call.group, call.needs) != call.needs


def tie_off(table: AnyTable, call: Call) -> None:
    """A blow that goes no further than its harm leaves nobody standing at 0 HP."""
    for who in table.creatures(call.played.changed if call.played else ()):
        settle_at_zero_hp(table, who)
