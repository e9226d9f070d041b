"""The rulebook as a PDF, with or without a campaign."""

from tenfoot import rulesets
from tenfoot.campaign import Campaign
from tenfoot.engine.answerers import Answerer
from tenfoot.engine.table import Table
from tenfoot.errors import TenfootError
from tenfoot.printing import rulebook


def rulebook_pdf(
    ruleset: str = "", *, campaign: Campaign | None = None, referee: bool = False, form: str = "book", paper: str = "a4"
) -> bytes:
    """A “book”, a “booklet” or a “sheet”, with the house rules and rulings of `campaign` if that plays the ruleset."""
    if campaign:
        fault = campaign.check_house_rules()
        with campaign.looking() as table:
            if ruleset in ("", table.rulebook.ruleset.name):
                if fault:
                    raise TenfootError(fault)
                return rulebook.rulebook_pdf(table, referee=referee, form=form, paper=paper)
    return rulebook.rulebook_pdf(Table(rulesets.rulebook(ruleset), Answerer()), referee=referee, form=form, paper=paper)
