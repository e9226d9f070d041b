"""Campaigns as each released format stored them. A failure here calls for a migration."""

from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import msgspec
import pytest

from tenfoot import TenfootError, rulesets
from tenfoot.campaign import Campaign
from tenfoot.campaign.calls import Call
from tenfoot.campaign.doctor import kinds_of
from tenfoot.campaign.migrations import present_format
from tenfoot.engine.journal import Entry
from tenfoot.library.safekeeping import doctor
from tests.support.conformance import RandomReferee


def dropped(stored, read, path=""):
    if isinstance(stored, dict):
        for key in stored:
            yield from dropped(stored[key], read[key], f"{path}.{key}") if key in read else [f"{path}.{key}"]
    elif isinstance(stored, list):
        for pair in zip(stored, read, strict=True):
            yield from dropped(*pair, path)


def documents(campaign):
    with campaign.looking() as table:
        kinds = kinds_of(table) | dict(table.state.types) | {"entries": Entry, "waiting": Call}
    rows = campaign.store.db.execute(
        "SELECT shelf, body FROM things UNION SELECT shelf, before FROM changes UNION SELECT shelf, after FROM changes "
        "UNION SELECT 'entries', body FROM entries UNION SELECT 'waiting', body FROM waiting"
    )
    return [(kinds[shelf], body) for shelf, body in rows if body]


@pytest.mark.parametrize("name", rulesets.names())
@pytest.mark.parametrize("stored_format", range(1, present_format() + 1))
def test_it_opens_whole_plays_and_undoes(tmp_path, stored_format, name):
    with ZipFile(Path(__file__).parents[1] / "fixtures" / f"format-{stored_format}" / f"{name}.zip") as kept:
        kept.extractall(tmp_path)
    assert [each for each in doctor(tmp_path) if not each.ok and each.part != "Backups"] == []
    with Campaign(tmp_path) as campaign:
        for kind, body in documents(campaign):
            read = msgspec.json.encode(msgspec.json.decode(body, type=kind))
            assert not list(dropped(msgspec.json.decode(body), msgspec.json.decode(read), kind.__name__))
        campaign.redo()
        state, head, referee = campaign.show(), campaign.store.head, RandomReferee(campaign, 2)
        assert campaign.answer(*campaign.waiting(), "4").entries
        for _ in range(30):
            with suppress(TenfootError):
                referee.play(*referee.plan())
        assert campaign.store.head > head + 3
        while campaign.store.head > head:
            campaign.undo()
        assert campaign.show() == state
        while campaign.next_step(forwards=False):
            campaign.undo()
        assert campaign.show(player=True)["groups"][0]["members"]
