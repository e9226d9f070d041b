"""`sim`."""

from tenfoot.cli import terminal
from tenfoot.cli.flags import Folder, Json, Seed, any_campaign
from tenfoot.cli.styles import columns, show
from tenfoot.library import lab


def sim(
    ruleset: str = "",
    /,
    *,
    party: str = "",
    foes: str = "",
    runs: int = 2_000,
    workers: int | None = None,
    seed: Seed = None,
    campaign: Folder = "",
    json: Json = False,
) -> None:
    """Play a fight many times, and say how deadly it is.

    Examples:
      tenfoot sim bx --party "fighter,cleric" --foes "6 goblin"
    """
    with any_campaign(campaign) as house:
        found = lab.sim(ruleset, party=party, foes=foes, runs=runs, workers=workers, seed=seed, campaign=house)
    if json:
        terminal.say_json({"runs": found.runs, "seed": found.seed} | {f.measure.name: f.value for f in found.figures})
        return
    rows = [(f.measure.title, f"{f.value:.1%}" if f.measure.chance else f"{f.value:.2f}") for f in found.figures]
    show(columns([], found.about.items()), "", columns([], rows, right=(1,)))
