"""Questions for the odds lab. A `campaign` lends its house rules, party and bestiary, and is not changed."""

import random

from tenfoot.campaign import Campaign
from tenfoot.lab import fights
from tenfoot.lab.findings import Findings, study
from tenfoot.lab.runner import Work
from tenfoot.lab.setting import Setting


def sim(
    ruleset: str = "",
    *,
    party: str = "",
    foes: str = "",
    fresh: bool = False,
    runs: int = 2_000,
    workers: int | None = None,
    seed: int | None = None,
    campaign: Campaign | None = None,
) -> Findings:
    """Play a fight many times."""
    seed = random.randrange(1_000_000) if seed is None else seed
    fight = fights.stage(Setting.of(ruleset, campaign), seed, party, foes, fresh=fresh)
    return study({"": fight}, seed, Work(runs, workers))[0]
