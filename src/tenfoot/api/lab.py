"""Questions for the odds lab. A `campaign` lends its house rules, party and bestiary, and is not changed."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from typing import TypedDict, TypeVar, Unpack, get_type_hints

from msgspec.structs import replace

from tenfoot.api import Place
from tenfoot.api.rulebooks import rulebook_with
from tenfoot.campaign import Campaign
from tenfoot.engine.answerers import Chance
from tenfoot.engine.journal import Entry
from tenfoot.engine.views import Button
from tenfoot.errors import TenfootError, unknown
from tenfoot.game import lab_slots
from tenfoot.game.lab_slots import Claim
from tenfoot.house import loading
from tenfoot.lab import duels, fights, journeys, odds, odds_reports, reports, trying, tuning
from tenfoot.lab.cluster import cluster
from tenfoot.lab.delves import trial as delves
from tenfoot.lab.delves.report import of_delve
from tenfoot.lab.delves.trial import Delved
from tenfoot.lab.duels import Duelled
from tenfoot.lab.findings import Described, Findings, study
from tenfoot.lab.odds import OddsGrid, Spread
from tenfoot.lab.party import pick_out, read_party
from tenfoot.lab.ranges import Case, cases_of
from tenfoot.lab.reach import differing
from tenfoot.lab.reports import Report
from tenfoot.lab.runner import RUNS, Work, on_a_worker
from tenfoot.lab.setting import Setting
from tenfoot.lab.shifts import shifts
from tenfoot.lab.trying import Tried
from tenfoot.lab.tuning import Tuned
from tenfoot.lab.variants import RANGE, are_alike, sweep_of, under
from tenfoot.printing.charts import picture

Where = Place | Setting | None
Noted = TypeVar("Noted", Findings, duels.Duel)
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
    meanwhile: Callable[[list[Findings]], object] | None
    """Called with the estimates so far, whose intervals are wide enough to hold wherever the work is stopped."""


class Delving(How, total=False):
    party: str
    tactics: str
    fresh: bool | None
    """Classes are rolled anew for each run, unless this is false. If it is true, the party defaults to four classes."""
    boldness: str
    """cautious, steady, bold or reckless."""
    room: str
    """The room of the dungeon whose own foes give way to `foes`."""
    foes: str


class Scenario(Delving, total=False):
    """A fight; or, with `duel`, one against one; or, with `to`, a journey; or, with `dungeon`, a delve."""

    duel: Sequence[str]
    """The two, as `duel` takes them; or as one text, such as “fighter vs orc”."""
    to: str
    via: Sequence[str]
    pace: str
    dungeon: str


def sim(ruleset: str = "", *, rules: str = "", **asked: Unpack[Scenario]) -> Findings:
    """Play a fight many times. `rules` changes the house rules, as in `compare`."""
    _must_know(asked, Scenario)
    (found,) = _study({"": (under(_setting(ruleset, asked.get("campaign")), rules), asked)}, asked)
    return _noting(rules, found)


def delve(dungeon: str = "", *, rules: str = "", **asked: Unpack[Delving]) -> Delved:
    """Send the party through a keyed dungeon many times. With none named, the one that it is in, or the only one."""
    _must_know(asked, Delving)
    if asked.get("campaign") is None:
        raise TenfootError("A delve needs a campaign with a keyed dungeon. Name one with --campaign DIR.")
    seed = _seed(asked)
    staged = _staged_delve(under(_setting("", asked.get("campaign")), rules), dungeon, asked, seed)
    with _work(asked) as work:
        return staged.found(_noting(rules, study({"": staged.trial}, seed, work, (), asked.get("meanwhile"))[0]))


def journey(to: str = "", *, via: Sequence[str] = (), pace: str = "", rules: str = "", **how: Unpack[How]) -> Findings:
    """Travel a route on the campaign's map many times. With no destination, the one that the party has."""
    _must_know(how, How)
    if how.get("campaign") is None:
        raise TenfootError("A journey needs a campaign with a map. Name one with --campaign DIR.")
    trip = journeys.stage(under(_setting("", how.get("campaign")), rules), to, via, pace)
    with _work(how) as work:
        return _noting(rules, study({"": trip}, _seed(how), work, (), how.get("meanwhile"))[0])


def compare(
    ruleset: str = "", before: str = "", after: str = "", *, labels: Sequence[str] = (), **asked: Unpack[Scenario]
) -> list[Findings]:
    """Two sets of house rules on the same seeds: each some changes, such as “splinter=off”, or a whole file's text."""
    _must_know(asked, Scenario)
    cases = _pair(_setting(ruleset, asked.get("campaign")), before, after, labels)
    return _study({label: (setting, asked) for label, setting in cases.items()}, asked)


def try_rule(rule: str, ruleset: str = "", *, party: str = "", foes: str = "", **how: Unpack[How]) -> Tried:
    """What a house rule does to the party: one in use, a recipe, or changes as `compare` takes them.

    With no `foes`, and none met, it is tried against enough plain ones that about half the fights lose someone.
    """
    _must_know(how, How)
    title, before, after = trying.either_way(_setting(ruleset, how.get("campaign")).without_the_map(), rule)
    with _work(how) as work:
        if not (foes.strip() or before.table(Chance(0)).enemies()):
            foes = on_a_worker(partial(trying.fair_foes, before, party), work)
        one_party = fights.stage(before, 0, party, foes, fresh=False).company.setting
        exact = on_a_worker(partial(shifts, one_party, after.house_rules, foes.strip()), work)
    asked = Scenario(party=party, foes=foes)
    return Tried(title, exact, _study({trying.WITHOUT: (before, asked), trying.WITH: (after, asked)}, how))


def sweep(ruleset: str = "", vary: str = "", **asked: Unpack[Scenario]) -> list[Findings]:
    """Each value of an option, such as “front_rank=1..4”; or of a range, as in “2..8 goblins” or “orc (HP=2..8)”."""
    _must_know(asked, Scenario)
    setting = _setting(ruleset, asked.get("campaign"))
    return _study({case.label: _with(case, setting, asked) for case in _cases(setting, vary, asked)}, asked)


def tune(ruleset: str = "", target: str = "any_lost=0.25", vary: str = "", **asked: Unpack[Scenario]) -> Tuned:
    """The value, among those that `sweep` would try, that brings a figure nearest a target. It gets `runs`."""
    _must_know(asked, Scenario)
    setting, seed = _setting(ruleset, asked.get("campaign")), _seed(asked)
    cases = _cases(setting, vary, asked)
    values = [case.value for case in cases]
    with _work(asked) as work:
        search = tuning.Search(values, lambda at: _staged(*_with(cases[at], setting, asked), seed), target, seed, work)
        tuned = search.tuned(cases[0].varied)
    return replace(tuned, apply=_applying(cases[values.index(tuned.best)], setting, asked))


def _cases(setting: Setting, vary: str, asked: Scenario) -> list[Case]:
    return cases_of(setting, vary, [asked.get("foes", ""), asked.get("party", ""), *_duellists(asked)])


def _with(case: Case, setting: Setting, asked: Scenario) -> tuple[Setting, Scenario]:
    foes, party, *two = case.texts
    return under(setting, case.rules), asked | Scenario(foes=foes, party=party, duel=two)


def _applying(case: Case, setting: Setting, asked: Scenario) -> Button | None:
    """A duellist's figure is nothing that a campaign keeps."""
    foes, table = case.texts[0], setting.table(Chance(0))
    if case.varied in table.rulebook.options:
        return Button(
            f"Set {case.varied} to {case.value}", "house-option", {"option": case.varied, "value": case.value}
        )
    if (party := case.texts[1]) != asked.get("party", ""):
        rolled = ", ".join(f"{it.class_} {it.level}".strip() for it in read_party(table, pick_out(table, party)[1]))
        return Button(f"Roll up {pick_out(table, party)[1]}", "generate-party", {"party": rolled})
    if case.rules or foes == asked.get("foes", ""):
        return None
    if room := asked.get("room"):
        dungeon = delves.dungeon_meant(table, asked.get("dungeon", "")).name
        return Button(f"Key room {room} with {foes}", "room-foes", {"dungeon": dungeon, "number": room, "foes": foes})
    if table.encounter:
        return Button(f"Meet {foes} instead", "meet-instead", {"foes": foes})
    return Button(f"Meet {foes}", "meet", {"foes": foes})


def compare_odds(
    roll: str, before: str, after: str, *, ruleset: str = "", labels: Sequence[str] = (), campaign: Where = None
) -> list[Spread]:
    """The exact odds of a check or an action under two sets of house rules, given as in `compare`."""
    return odds.under_each(roll, _pair(_setting_of(roll, ruleset, campaign), before, after, labels))


def sweep_odds(roll: str, vary: str, *, ruleset: str = "", campaign: Where = None) -> list[Spread]:
    """The exact odds of a check or an action under each value of an option, given as in `sweep`."""
    if not vary.strip():
        raise TenfootError("There is no option to vary. Name one; or, for a range in the roll itself, ask for a grid.")
    setting = _setting_of(roll, ruleset, campaign)
    return odds.under_each(roll, {change: under(setting, change) for change in sweep_of(setting, vary)})


def duel(
    ruleset: str,
    first: str,
    second: str,
    *,
    tactics: str = "",
    rules: str = "",
    exact: bool = True,
    fresh: bool = True,
    **how: Unpack[How],
) -> Duelled:
    """One against one, exactly if the budget allows. Each is a name, a class or a foe, as in “fighter 3 (HP=20)”.

    An exact answer is for one rolled pair. A simulated one rolls them anew for each run, unless `fresh` is false.
    """
    _must_know(how, How)
    seed = _seed(how)
    stage = partial(duels.stage, under(_setting(ruleset, how.get("campaign")), rules), seed, first, second, tactics)
    one_pair, played = (_noting(rules, stage(fresh=anew)) for anew in (False, fresh))
    with _work(how) as work:
        return (duels.solved(one_pair, seed, work) if exact else None) or duels.simulated(played, seed, work)


def odds_chart(*asked: str, campaign: Where = None) -> list[Spread]:
    """The odds of several rolls. Each is dice, a check with its arguments, or an action in the campaign."""
    return odds.side_by_side(asked, _finder(campaign))


def odds_grid(asked: str, *, outcome: str = "", campaign: Where = None) -> OddsGrid:
    """The odds of a roll over the one or two ranges in it, as in “1d20 + 0..5 >= 10..20”."""
    return odds.grid(asked, _finder(campaign), outcome)


def claims(ruleset: str = "") -> dict[str, list[Claim]]:
    """What each ruleset's author says of its odds, beside what its rules give."""
    names = [ruleset] if ruleset else loading.names()
    return {name: lab_slots.claims(Setting.of(name).table(Chance(0))) for name in names}


def report(
    found: Findings | Duelled | Tried | Tuned | OddsGrid | list[Findings] | list[Spread], *, at_least: bool = False
) -> Report:
    """Any of the lab's answers, as a table and charts. It has a `csv`, and `chart_svg` draws it."""
    if isinstance(found, list):
        cases = [each for each in found if isinstance(each, Findings)]
        if not cases:
            return odds_reports.of_spreads([each for each in found if isinstance(each, Spread)], at_least=at_least)
        return reports.of_comparison(cases) if len(cases) == 2 else reports.of_sweep(cases)
    if isinstance(found, Tuned):
        return tuning.report_of(found)
    if isinstance(found, Tried):
        return trying.report_of(found)
    if isinstance(found, Delved):
        return of_delve(found)
    if isinstance(found, OddsGrid):
        return odds_reports.of_grid(found)
    return reports.of_duel(found) if isinstance(found, Duelled) else reports.of_findings(found)


def chart_svg(of: Report) -> str:
    """A report's charts, as one picture."""
    return picture(of)


def journal_of(found: Delved, which: str, after: int = 0) -> tuple[int, list[Entry]]:
    """One run of a delve and all that happens in it: by its number, or the next with something such as `wipe_out`."""
    run = int(which) if which.isdecimal() and len(which) < 10 else found.run_with(which, after)
    return run, [replace(entry, secret=False) for entry in found.journal(run)]


def _must_know(given: Mapping[str, object], keywords: type) -> None:
    """Python itself checks nothing that `**` gathers, and a misspelt keyword would answer another question."""
    known = get_type_hints(keywords)
    for name, value in given.items():
        if name not in known:
            raise unknown("argument called", name, known)
        if known[name] is str and not isinstance(value, str):
            raise TenfootError(f"`{name}` must be text. Put commas between its parts, if it has several.")


def _noting(rules: str, found: Noted) -> Noted:
    """With a word on how the house rules were changed for it."""
    told = "Replaced by those given" if "\n" in rules else f"With {rules.strip()}"
    return replace(found, about=found.about | {"House rules": told}) if rules.strip() else found


def _duellists(asked: Scenario) -> Sequence[str]:
    two = asked.get("duel", ())
    return duels.two_in(two) if two and isinstance(two, str) else two


def _setting(ruleset: str, campaign: Where) -> Setting:
    if campaign is None or isinstance(campaign, Setting):
        return campaign or Setting.of(ruleset)
    with Campaign(campaign) as lender:
        return Setting.of(ruleset, lender)


def _setting_of(roll: str, ruleset: str, campaign: Where) -> Setting:
    if not (name := odds.rule_named(roll)):
        raise TenfootError("House rules change checks and actions, not bare dice. `tenfoot check` lists the checks.")
    return _finder(campaign, ruleset)(name)


def _pair(setting: Setting, before: str, after: str, labels: Sequence[str]) -> dict[str, Setting]:
    settings = under(setting, before), under(setting, after)
    if are_alike(*settings):
        raise TenfootError("There is nothing to compare: the house rules are the same. Change one, as OPTION=VALUE.")
    named = [which if "\n" in text else text.strip() or AS_THEY_ARE for which, text in (("A", before), ("B", after))]
    return dict(zip(labels or named, settings, strict=True))


def _finder(campaign: Where, ruleset: str = "") -> odds.SettingFor:
    own = _setting(ruleset, campaign) if ruleset or campaign is not None else None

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
        watched = differing(setting.rulebook for setting, _ in cases.values())
        return study(trials, seed, work, watched, how.get("meanwhile"))


def _staged(setting: Setting, asked: Scenario, seed: int) -> Described:
    party, foes, tactics = asked.get("party", ""), asked.get("foes", ""), asked.get("tactics", "")
    if found := RANGE.search(foes) or RANGE.search(party):
        raise TenfootError(f"{found[0]} is a range. Give one number or some dice, or ask for a sweep.")
    fresh, two = asked.get("fresh"), _duellists(asked)
    route = asked.get("to", ""), asked.get("via", ()), asked.get("pace", "")
    if any(asked.get(name) for name in ("dungeon", "boldness", "room")):
        if any(route) or two:
            raise TenfootError("A delve has no route and no duel. Give a dungeon, or one of those.")
        return _staged_delve(setting, asked.get("dungeon", ""), asked, seed).trial
    if any(route):
        if party or foes or tactics or fresh or two:
            raise TenfootError("A journey is made by the campaign’s party, with no foes. Give a route or a fight.")
        return journeys.stage(setting, *route)
    if not two:
        return fights.stage(setting, seed, party, foes, tactics, fresh=fresh)
    if len(two) != 2 or party or foes:
        raise TenfootError("A duel is between two, with no party or foes beside them. Give just the two.")
    return duels.stage(setting, seed, two[0], two[1], tactics, fresh=fresh is not False)


def _staged_delve(setting: Setting, dungeon: str, asked: Delving, seed: int) -> delves.Staged:
    texts = {name: str(asked.get(name, "")) for name in ("party", "boldness", "tactics", "room", "foes")}
    return delves.stage(setting, seed, dungeon, fresh=asked.get("fresh"), **texts)


@contextmanager
def _work(how: How) -> Iterator[Work]:
    runs, executor = how.get("runs"), how.get("executor")
    runs = RUNS if runs is None else runs
    if isinstance(executor, str):
        with cluster(executor) as (remote, threads, check):

            def progress(done: int, wanted: int) -> None:
                check()
                if tell := how.get("progress"):
                    tell(done, wanted)

            yield Work(runs, how.get("workers") or threads, remote, progress)
    else:
        yield Work(runs, how.get("workers"), executor, how.get("progress"))
