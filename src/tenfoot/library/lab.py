"""Questions for the odds lab. A `campaign` lends its house rules, party and bestiary, and is not changed."""

import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import TypedDict, Unpack

from tenfoot import rulesets
from tenfoot.campaign import Campaign
from tenfoot.common import lab_slots
from tenfoot.common.lab_slots import Claim
from tenfoot.engine.answerers import Chance
from tenfoot.errors import TenfootError
from tenfoot.lab import duels, fights, journeys, odds, odds_reports, reports
from tenfoot.lab.cluster import cluster
from tenfoot.lab.duels import Duelled
from tenfoot.lab.findings import Described, Findings, study
from tenfoot.lab.odds import OddsGrid, Spread
from tenfoot.lab.reports import Report
from tenfoot.lab.runner import RUNS, Work
from tenfoot.lab.setting import Setting
from tenfoot.lab.variants import RANGE, sweep_of, under, values_in
from tenfoot.library import Place
from tenfoot.library.rulebooks import rulebook_with
from tenfoot.printing.charts import picture

Where = Place | Setting | None
AS_THEY_ARE = "As they are"


class How(TypedDict, total=False):
    campaign: Where
    seed: int | None
    runs: int | None
    workers: int | None
    executor: Executor | str | None
    """Any executor, or the address of a Dask scheduler. Left out: processes."""
    progress: Callable[[int, int], object] | None
    """Called with the runs done and the runs wanted. An exception from it stops the work."""


class Scenario(How, total=False):
    """A fight; or, with `to`, a journey."""

    party: str
    foes: str
    tactics: str
    fresh: bool
    """Roll up a new party for each fight."""
    to: str
    via: Sequence[str]
    pace: str


def sim(ruleset: str = "", *, rules: str = "", **asked: Unpack[Scenario]) -> Findings:
    """Play a fight many times. `rules` changes the house rules, as in `compare`."""
    return _study({"": (under(_setting(ruleset, asked.get("campaign")), rules), asked)}, asked)[0]


def journey(to: str = "", *, via: Sequence[str] = (), pace: str = "", rules: str = "", **how: Unpack[How]) -> Findings:
    """Travel a route on the campaign's map many times. With no destination, the one that the party has."""
    if how.get("campaign") is None:
        raise TenfootError("A journey needs a campaign with a map. Name one with --campaign DIR.")
    trip = journeys.stage(under(_setting("", how.get("campaign")), rules), to, via, pace)
    with _work(how) as work:
        return study({"": trip}, _seed(how), work)[0]


def compare(
    ruleset: str = "", before: str = "", after: str = "", *, labels: Sequence[str] = (), **asked: Unpack[Scenario]
) -> list[Findings]:
    """Two sets of house rules on the same seeds: each some changes, such as “splinter=off”, or a whole file's text."""
    if before.strip() == after.strip():
        raise TenfootError("There is nothing to compare. Give a change to the house rules, as OPTION=VALUE.")
    setting = _setting(ruleset, asked.get("campaign"))
    named = [which if "\n" in text else text.strip() or AS_THEY_ARE for which, text in (("A", before), ("B", after))]
    cases = zip(labels or named, (before, after), strict=True)
    return _study({label: (under(setting, text), asked) for label, text in cases}, asked)


def sweep(ruleset: str = "", vary: str = "", **asked: Unpack[Scenario]) -> list[Findings]:
    """Each value of an option, such as “front_rank=1..4”; or else each number in foes such as “2..8 goblins”."""
    setting, foes = _setting(ruleset, asked.get("campaign")), asked.get("foes", "")
    ranges = list(RANGE.finditer(foes))
    if len(ranges) + bool(vary.strip()) != 1:
        raise TenfootError("A sweep varies one thing. Give either an option to vary, or foes such as “2..8 goblins”.")
    if not ranges:
        return _study({change: (under(setting, change), asked) for change in sweep_of(setting, vary)}, asked)
    name = foes[ranges[0].end() :].partition(",")[0].replace("=", " ").strip().capitalize()
    cases = {f"{name}={n}": (setting, asked | Scenario(foes=RANGE.sub(str(n), foes))) for n in values_in(ranges[0])}
    return _study(cases, asked)


def duel(
    ruleset: str, first: str, second: str, *, tactics: str = "", rules: str = "", exact: bool = True, **how: Unpack[How]
) -> Duelled:
    """One against one, exactly if the budget allows. Each is a name, a class or a foe, as in “fighter 3 (HP=20)”."""
    seed = _seed(how)
    staged = duels.stage(under(_setting(ruleset, how.get("campaign")), rules), seed, first, second, tactics)
    with _work(how) as work:
        return duels.settle(staged, seed, work, exact=exact)


def odds_chart(*asked: str, campaign: Where = None) -> list[Spread]:
    """The odds of several rolls. Each is dice, a check with its arguments, or an action in the campaign."""
    return odds.side_by_side(asked, _finder(campaign))


def odds_grid(asked: str, *, outcome: str = "", campaign: Where = None) -> OddsGrid:
    """The odds of a roll over the one or two ranges in it, as in “1d20 + 0..5 >= 10..20”."""
    return odds.grid(asked, _finder(campaign), outcome)


def claims(ruleset: str = "") -> dict[str, list[Claim]]:
    """What each ruleset's author says of its odds, beside what its rules give."""
    names = [ruleset] if ruleset else rulesets.names()
    return {name: lab_slots.claims(Setting.of(name).table(Chance(0))) for name in names}


def report(found: Findings | Duelled | OddsGrid | list[Findings] | list[Spread], *, at_least: bool = False) -> Report:
    """Any of the lab's answers, as a table and charts. It has a `csv`, and `chart_svg` draws it."""
    if isinstance(found, list):
        cases = [each for each in found if isinstance(each, Findings)]
        if not cases:
            return odds_reports.of_spreads([each for each in found if isinstance(each, Spread)], at_least=at_least)
        return reports.of_comparison(cases) if len(cases) == 2 else reports.of_sweep(cases)
    if isinstance(found, OddsGrid):
        return odds_reports.of_grid(found)
    return reports.of_duel(found) if isinstance(found, Duelled) else reports.of_findings(found)


def chart_svg(of: Report) -> str:
    """A report's charts, as one picture."""
    return picture(of)


def _setting(ruleset: str, campaign: Where) -> Setting:
    if campaign is None or isinstance(campaign, Setting):
        return campaign or Setting.of(ruleset)
    with Campaign(campaign) as lender:
        return Setting.of(ruleset, lender)


def _finder(campaign: Where) -> odds.SettingFor:
    own = None if campaign is None else _setting("", campaign)

    def setting_for(name: str) -> Setting:
        if own and (name in own.rulebook.checks or "." not in name):
            return own
        return Setting(rulebook_with(name, None).ruleset.name)

    return setting_for


def _seed(how: How) -> int:
    seed = how.get("seed")
    return random.randrange(1_000_000) if seed is None else seed


def _study(cases: dict[str, tuple[Setting, Scenario]], how: How) -> list[Findings]:
    seed = _seed(how)
    trials = {label: _staged(setting, asked, seed) for label, (setting, asked) in cases.items()}
    with _work(how) as work:
        return study(trials, seed, work)


def _staged(setting: Setting, asked: Scenario, seed: int) -> Described:
    party, foes, tactics = asked.get("party", ""), asked.get("foes", ""), asked.get("tactics", "")
    if not asked.get("to"):
        return fights.stage(setting, seed, party, foes, tactics, fresh=asked.get("fresh", False))
    if party or foes or tactics:
        raise TenfootError("A journey is made by the campaign’s party, with no foes. Give a destination or a fight.")
    return journeys.stage(setting, asked["to"], asked.get("via", ()), asked.get("pace", ""))


@contextmanager
def _work(how: How) -> Iterator[Work]:
    runs, executor = how.get("runs"), how.get("executor")
    runs = RUNS if runs is None else runs
    if isinstance(executor, str):
        with cluster(executor) as (remote, threads):
            yield Work(runs, how.get("workers") or threads, remote, how.get("progress"))
    else:
        yield Work(runs, how.get("workers"), executor, how.get("progress"))
