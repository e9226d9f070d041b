"""Dice that were typed ahead of their turn, in a round that was then cut short. They stand for the rest of it."""

import msgspec
from msgspec import Struct

from tenfoot.campaign.calls import Call
from tenfoot.campaign.store import Store
from tenfoot.engine.table import AnyTable

_SETTING = "early dice"


class _PutBy(Struct):
    group: str
    time: int
    """On the group's clock, which stands still through a round."""
    early: dict[str, str]


def put_by(store: Store, call: Call) -> None:
    if call.answers.early:
        kept = _PutBy(call.group, call.began, call.answers.early)
        store.set_setting(_SETTING, msgspec.json.encode(kept).decode())


def take_up(store: Store, table: AnyTable, call: Call) -> None:
    """Hand them to a call that is beginning, which puts by again those that it does not use."""
    if (stored := store.setting(_SETTING)) and not call.answers.spare:
        kept = store.document(stored, _PutBy)
        if kept.group == (call.group or table.game.focus):
            call.answers.early |= kept.early if kept.time == table.now else {}
            store.set_setting(_SETTING, "")
