"""Sheets and the rulebook as PDFs."""

from litestar import Response, get
from litestar.params import FromQuery

from tenfoot.api.exports import party_sheets
from tenfoot.engine.creatures import PARTY
from tenfoot.engine.views import Sheet, parts_of
from tenfoot.printing.rulebook import rulebook_pdf
from tenfoot.printing.sheets import roster_pdf, sheets_pdf
from tenfoot.web.library import Opened
from tenfoot.web.routes import THREADED, as_pdf

ROSTER = "roster"


@get("/c/{name:str}/print", **THREADED)
def print_sheets(campaign: Opened, of: FromQuery[str] = PARTY, paper: FromQuery[str] = "a4") -> Response[bytes]:
    """`of` is the party, one character, or those on offer on the roster page."""
    with campaign.looking() as table:
        page = table.rulebook.pages.get(ROSTER) if of == ROSTER else None
        on_offer = [part for part in parts_of(page[1](table, "")) if isinstance(part, Sheet)] if page else []
    if page:
        return as_pdf(roster_pdf(on_offer, 1, paper), "sheets.pdf")
    return as_pdf(sheets_pdf(party_sheets(campaign, [] if of == PARTY else [of]), paper), "sheets.pdf")


@get("/c/{name:str}/rulebook", **THREADED)
def print_rulebook(campaign: Opened, of: FromQuery[str] = "book", paper: FromQuery[str] = "a4") -> Response[bytes]:
    """`of` is a form, such as “booklet”, or “referee-” and a form."""
    form = of.removeprefix("referee-")
    with campaign.looking() as table:
        return as_pdf(rulebook_pdf(table, referee=form != of, form=form, paper=paper), "rules.pdf")


PRIVATE = [print_rulebook, print_sheets]
