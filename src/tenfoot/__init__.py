"""Tenfoot: a referee's engine for old-school tabletop role-playing games."""

from tenfoot import strangers  # noqa: F401

# isort: split

import os
import random
from collections.abc import Iterable

from tenfoot.dice import Faces, Rolled, parse, random_draw, simulate
from tenfoot.errors import TenfootError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenfoot.campaign import Campaign
    from tenfoot.dice import Distribution
    from tenfoot.library.characters import characters, party_sheets
    from tenfoot.library.checks import check, check_odds
    from tenfoot.library.editions import rulebook_pdf
    from tenfoot.library.exports import export_characters, export_journal, export_tables
    from tenfoot.library.files import read_map, read_monsters, read_tables, roll_table
    from tenfoot.library.imports import convert_monsters, import_file
    from tenfoot.library.lab import chart_svg, claims, compare, duel, journey, odds_chart, odds_grid, report, sim, sweep
    from tenfoot.library.rulebooks import rules
    from tenfoot.library.safekeeping import (
        back_up,
        check_campaign,
        export_campaign,
        import_campaign,
        list_backups,
        restore,
    )
    from tenfoot.printing.sheets import roster_pdf, sheets_pdf
else:

    def __getattr__(name: str) -> object:
        """All but dice is loaded on first use, so that a roll starts quickly."""
        from importlib import import_module

        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


_HOMES = {
    "campaign": ["Campaign"],
    "library.characters": ["characters", "party_sheets"],
    "library.checks": ["check", "check_odds"],
    "library.editions": ["rulebook_pdf"],
    "library.exports": ["export_characters", "export_journal", "export_tables"],
    "library.files": ["read_map", "read_monsters", "read_tables", "roll_table"],
    "library.imports": ["convert_monsters", "import_file"],
    "library.lab": [
        "chart_svg",
        "claims",
        "compare",
        "duel",
        "journey",
        "odds_chart",
        "odds_grid",
        "report",
        "sim",
        "sweep",
    ],
    "library.rulebooks": ["rules"],
    "library.safekeeping": [
        "back_up",
        "check_campaign",
        "export_campaign",
        "import_campaign",
        "list_backups",
        "restore",
    ],
    "printing.sheets": ["roster_pdf", "sheets_pdf"],
}

__all__ = [
    "Campaign",
    "TenfootError",
    "back_up",
    "characters",
    "chart_svg",
    "check",
    "check_campaign",
    "check_odds",
    "claims",
    "compare",
    "convert_monsters",
    "duel",
    "export_campaign",
    "export_characters",
    "export_journal",
    "export_tables",
    "import_campaign",
    "import_file",
    "journey",
    "list_backups",
    "odds",
    "odds_chart",
    "odds_grid",
    "party_sheets",
    "read_map",
    "read_monsters",
    "read_tables",
    "report",
    "restore",
    "roll",
    "roll_table",
    "roster_pdf",
    "rulebook_pdf",
    "rules",
    "sheets_pdf",
    "sim",
    "sweep",
]

_generator = random.Random()
_unseeded = random_draw(_generator)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_generator.seed)  # Or every forked worker would roll the same dice.


def roll(text: str, *, seed: int | None = None, dice: Iterable[int] | None = None) -> Rolled:
    """Roll dice notation: at random, repeatably from a `seed`, or with the faces of `dice` rolled by hand."""
    if dice is None:
        return parse(text).roll(_unseeded if seed is None else random_draw(random.Random(seed)))
    faces = Faces(dice)
    rolled = parse(text).roll(faces)
    faces.finish()
    return rolled


def odds(text: str, *, runs: int | None = None, seed: int | None = None) -> "Distribution":
    """The exact odds of dice notation; or, with `runs`, an estimate from that many rolls."""
    if runs is None:
        return parse(text).odds()
    return simulate(parse(text), runs, random_draw(random.Random(seed)))
