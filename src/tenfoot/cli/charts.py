"""`chart`, `grid` and `claims`."""

from typing import Annotated

from cyclopts import Parameter

from tenfoot.api import lab
from tenfoot.cli import terminal
from tenfoot.cli.flags import Folder, Json, any_campaign
from tenfoot.cli.reports import NO_FILES, Files, deliver
from tenfoot.cli.styles import indented, show, text


def chart(
    *rolls: Annotated[str, Parameter(help="Each is dice, or a check or an action with its arguments, in quotes.")],
    at_least: Annotated[bool, Parameter(help="The chance of each total or more.")] = False,
    files: Files = NO_FILES,
    campaign: Folder = "",
    json: Json = False,
) -> None:
    """Set the odds of several rolls side by side.

    Examples:
      tenfoot chart 3d6 4d6kh3 --at-least --svg scores.svg
      tenfoot chart "odd.save score=12" "odd.save score=12 edge=enhanced"
    """
    wanted = files.checked()
    found = lab.odds_chart(*rolls, campaign=any_campaign(campaign))
    deliver(found, wanted, json=json, at_least=at_least)


def grid(
    *roll: Annotated[str, Parameter(help="Dice, a check or an action, with one or two ranges such as 1..6 in it.")],
    outcome: Annotated[str, Parameter(help="The outcomes to count. Left out: success, or else the mean.")] = "",
    files: Files = NO_FILES,
    campaign: Folder = "",
    json: Json = False,
) -> None:
    """Give the odds of a roll over one or two ranges of numbers.

    Examples:
      tenfoot grid bx.attack bonus=0..5 ac=2..9 --csv attacks.csv
      tenfoot grid "1..6d6cs>=5"
    """
    wanted = files.checked()
    found = lab.odds_grid(" ".join(roll), outcome=outcome, campaign=any_campaign(campaign))
    deliver(found, wanted, json=json)


def claims(ruleset: Annotated[str, Parameter(help="Left out: all.")] = "", /, *, json: Json = False) -> None:
    """Work out again what the rules' authors say of their odds.

    Examples:
      tenfoot claims
    """
    found = [(name, claim) for name, made in lab.claims(ruleset).items() for claim in made]
    if json:
        terminal.say_json([{"ruleset": n, "says": c.says, "verdict": c.verdict, "found": c.found} for n, c in found])
        return
    for name, claim in found:
        show(text(f"{name}: {claim.says}", "strong"), indented(text(f"{claim.verdict.capitalize()}. {claim.found}")))
    if not found:
        terminal.say(f"The author of {ruleset} makes no claims about its odds.")
