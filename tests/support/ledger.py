"""An action that changes three things and writes two entries, so that any part of it missing would show."""

from collections import Counter

from tenfoot.campaign import Campaign
from tenfoot.engine.creatures import Creature
from tests.support.tables import type_in


def begin(folder):
    with Campaign.create(folder, "odd") as campaign:
        for name in ("Ada", "Bram"):
            type_in(campaign, f"add-character {name} --figures HP=6")
    return folder


def pay(campaign, tag, padding=0):
    def change(table):
        table.say(f"Paid {tag}")
        for who in ("ada", "bram"):
            tallies = table.state.get(Creature, who).tallies
            tallies["paid"] = tallies.get("paid", 0) + 1
        table.group.time += 1
        table.say(f"Got {tag} {'x' * padding}")

    campaign.apply(f"Pay {tag}", change)


def payments(campaign):
    """The tags of those that were made, each of which must be there whole and once."""
    words = [entry["text"].split() for entry in campaign.log()]
    paid, got = ([each[1] for each in words if each[0] == verb] for verb in ("Paid", "Got"))
    assert paid == got
    assert max(Counter(paid).values(), default=1) == 1
    with campaign.looking() as table:
        assert [who.tallies.get("paid", 0) for who in table.members()] == [len(paid)] * 2
        assert table.group.time - type(table.group)().time == len(paid)
    return paid


def paid_in(folder):
    with Campaign(folder) as campaign:
        return payments(campaign)


def pay_into(folder, tag):
    with Campaign(folder) as campaign:
        pay(campaign, tag)


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
