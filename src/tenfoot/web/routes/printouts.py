"""Sheets and the rulebook as PDFs."""

from litestar import Response, get
from litestar.params import FromQuery

from tenfoot.common.sheets import sheet_of
from tenfoot.engine.creatures import PARTY
from tenfoot.engine.views import Sheet, parts_of
from tenfoot.printing.rulebook import rulebook_pdf
from tenfoot.printing.sheets import roster_pdf, sheets_pdf
from tenfoot.web.library import Opened

ROSTER = "roster"


@get("/c/{name:str}/print", sync_to_thread=True, include_in_schema=False)
def print_sheets(campaign: Opened, of: FromQuery[str] = PARTY, paper: FromQuery[str] = "a4") -> Response[bytes]:
    with campaign.looking() as table:
        pages = table.rulebook.pages
        if of == ROSTER and ROSTER in pages:
            pdf = roster_pdf(
                [part for part in parts_of(pages[ROSTER][1](table, "")) if isinstance(part, Sheet)], 1, paper
            )
        else:
            pdf = sheets_pdf(
                [sheet_of(table, who) for who in (table.people() if of == PARTY else [table.named(of)])], paper
            )
    return Response(pdf, media_type="application/pdf", headers={"Content-Disposition": 'inline; filename="sheets.pdf"'})


@get("/c/{name:str}/rulebook", sync_to_thread=True, include_in_schema=False)
def print_rulebook(campaign: Opened, of: FromQuery[str] = "book", paper: FromQuery[str] = "a4") -> Response[bytes]:
    """`of` is a form, such as “booklet”, or “referee-” and a form."""
    form = of.removeprefix("referee-")
    with campaign.looking() as table:
        pdf = rulebook_pdf(table, referee=form != of, form=form, paper=paper)
    return Response(pdf, media_type="application/pdf", headers={"Content-Disposition": 'inline; filename="rules.pdf"'})


ROUTES = [print_rulebook, print_sheets]
