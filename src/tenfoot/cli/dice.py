"""`roll` and `odds`."""

from typing import Annotated

from cyclopts import Parameter

import tenfoot
from tenfoot import TenfootError
from tenfoot.cli import terminal
from tenfoot.cli.flags import Dice, Json, Seed, read_faces
from tenfoot.dice import fraction_text

Expression = Annotated[str, Parameter(help="Dice notation. Quote it if it has any of < > ! # * ( ).")]


def roll(*expression: Expression, seed: Seed = None, dice: Dice = "", json: Json = False) -> None:
    """Roll dice.

    Examples:
      tenfoot roll 4d6kh3
      tenfoot roll "1d8[fire] + 2 # flaming sword"
      tenfoot roll 2d6+1 --dice 3,5
    """
    terminal.report_roll(tenfoot.roll(_whole("roll", expression), seed=seed, dice=read_faces(dice)), json=json)


def odds(
    *expression: Expression,
    simulate: Annotated[int | None, Parameter(help="Estimate from this many rolls.")] = None,
    seed: Seed = None,
    json: Json = False,
) -> None:
    """Give the exact odds of dice.

    Examples:
      tenfoot odds 3d6
      tenfoot odds "2d20kh + 5 >= 15"
      tenfoot odds 900d900kh400 --simulate 1000
    """
    from tenfoot.cli.histogram import exactly, show_totals

    found = tenfoot.odds(_whole("odds", expression), runs=simulate, seed=seed)
    if json:
        terminal.say_json(
            exactly(found.outcomes, found.omitted) | {"mean": fraction_text(found.mean), "runs": simulate}
        )
    else:
        show_totals(found, simulate)


def _whole(command: str, words: tuple[str, ...]) -> str:
    if not words:
        raise TenfootError(f"There are no dice to roll. Give some, as in `tenfoot {command} 3d6`.")
    return " ".join(words)
