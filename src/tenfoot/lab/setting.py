"""The rules and the state that every run starts from, in a form that another process can take up."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tenfoot import rulesets
from tenfoot.campaign import Campaign
from tenfoot.engine.answerers import Answerer
from tenfoot.engine.house import HouseText
from tenfoot.engine.rulebook import Rulebook
from tenfoot.engine.state import Key, Snapshot
from tenfoot.engine.table import AnyTable, Table
from tenfoot.errors import TenfootError


class Setting(Struct, frozen=True):
    ruleset: str
    house_rules: str = ""
    things: dict[Key, bytes | None] = {}

    @classmethod
    def of(cls, ruleset: str = "", campaign: Campaign | None = None) -> Self:
        """A campaign as it stands, if it plays this ruleset or none is named. Otherwise an empty table."""
        if campaign:
            fault = campaign.check_house_rules()
            with campaign.looking() as table:
                own = table.rulebook.ruleset.name
                if ruleset in ("", own):
                    if fault:
                        raise TenfootError(fault)
                    things = {(shelf, id): body for shelf, id, body in campaign.store.everything()}
                    return cls(own, table.state.one(HouseText).source, dict(things))
        if not ruleset:
            raise TenfootError(f"No ruleset is named. Give one of {', '.join(rulesets.names())}, or a campaign.")
        return cls(rulesets.ruleset(ruleset).name)

    @property
    def rulebook(self) -> Rulebook:
        return rulesets.rulebook(self.ruleset, self.house_rules)

    def table(self, answerer: Answerer) -> AnyTable:
        return Table(self.rulebook, answerer, Snapshot(self.things), journal=False)

    def after(self, table: AnyTable) -> Self:
        """With whatever has been done at a table that was laid from this."""
        return replace(self, things=self.things | {(c.shelf, c.id): c.after for c in table.state.changes()})
