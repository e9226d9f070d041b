"""The Odds page's questions and answers."""

from concurrent.futures import Executor
from functools import partial
from typing import Literal

from litestar import Response, Router, get, post
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, FromQuery, JSONBody
from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from tenfoot.api import exports, lab
from tenfoot.engine.wording import percent
from tenfoot.errors import TenfootError, unknown
from tenfoot.formats.text import decode
from tenfoot.game import slots
from tenfoot.game.bestiary import foe_names
from tenfoot.lab.delves.report import DelveReport
from tenfoot.lab.findings import Findings
from tenfoot.lab.reports import Report
from tenfoot.lab.setting import Setting
from tenfoot.lab.tactics import RUN, on_offer
from tenfoot.lab.variants import RANGE, flips
from tenfoot.printing.charts import svg
from tenfoot.web.jobs import Job, Jobs
from tenfoot.web.library import Opened
from tenfoot.web.markup import Place, render
from tenfoot.web.routes import HTML, SCRIPT, THREADED, as_download
from tenfoot.world.overworld.known import known_places

DANGER_RUNS = 300
_VAGUEST = 0.5


class Question(Struct, frozen=True):
    part: Literal["rolls", "fight", "duel", "delve", "compare", "sweep", "tune", "journey", "danger"]
    on: Literal["fight", "duel", "delve", "roll", "journey"] = "fight"
    """What a comparison or a sweep tries."""
    rolls: str = ""
    """One to a line."""
    at_least: bool = False
    roll: str = ""
    rules: str = ""
    party: str = ""
    foes: str = ""
    tactics: str = ""
    once: bool = False
    """Roll up a party of classes once, and not for each fight."""
    first: str = ""
    second: str = ""
    before: str = ""
    after: str = ""
    files: dict[str, bytes] = {}
    """By its name, a house-rules file to try in place of `after`."""
    vary: str = ""
    measure: str = "any_lost"
    target: str = "25%"
    to: str = ""
    via: str = ""
    pace: str = ""
    dungeon: str = ""
    boldness: str = ""
    delvers: str = ""
    room: str = ""
    room_foes: str = ""
    runs: int | None = None
    seed: int | None = None


class Answer(Struct, frozen=True):
    id: str
    running: bool
    done: int
    total: int
    error: str
    html: str


class Choices(Struct, frozen=True):
    tactics: dict[str, dict[str, str]]
    not_in_duels: list[str]
    lists: dict[str, dict[str, str]]
    """What to suggest in a field, each with a hint."""


@get(f"{SCRIPT}/lab", **THREADED)
def choices(campaign: Opened) -> Choices:
    with campaign.looking() as table:
        changes = flips(table.rulebook)
        fighters = [*(who.name for who in table.present()), *slots.classes(table), *sorted(foe_names(table).values())]
        lists = {
            "changes": changes,
            "options": {change.partition("=")[0]: hint for change, hint in changes.items()},
            "fighters": dict.fromkeys(fighters, ""),
            "checks": {
                " ".join([name, *(f"{p.flag}=" for p in check.parameters if p.required)]): check.summary
                for name, check in sorted(table.rulebook.checks.items())
            },
            "places": dict.fromkeys((place.name for place in known_places(table)), ""),
        }
        return Choices(on_offer(table), [RUN], lists)


@post(f"{SCRIPT}/lab", **THREADED)
def ask(jobs: NamedDependency[Jobs], name: FromPath[str], campaign: Opened, data: JSONBody[Question]) -> Answer:
    setting = Setting.of(campaign=campaign)
    if data.part == "rolls":
        return answer_of(jobs.keep(name, _rolls(setting, data)))
    return answer_of(jobs.start(name, partial(_long_run, setting, data), brief=data.part == "danger"))


@get(f"{SCRIPT}/lab/{{id:str}}", **THREADED)
def progress(job: NamedDependency[Job]) -> Answer:
    return answer_of(job)


@post(f"{SCRIPT}/lab/{{id:str}}/cancel", **THREADED)
def cancel(job: NamedDependency[Job]) -> Answer:
    job.cancel()
    return answer_of(job)


@get(f"{SCRIPT}/lab/{{id:str}}/journal", **HTML)
def journal(job: NamedDependency[Job], of: FromQuery[str], after: FromQuery[int] = 0) -> str:
    if not isinstance(job.report, DelveReport):
        raise TenfootError("Only a finished delve has journals. Ask for one, and wait for it.")
    found = job.report.delved
    run, entries = lab.journal_of(found, of, after)
    place = Place(job.campaign, found.trial.company.setting.rulebook)
    return render("lab_journal.html", place=place, entries=entries, run=run, runs=found.runs)


@get("/c/{name:str}/lab/{id:str}/{file:str}", **THREADED)
def download(job: NamedDependency[Job], file: FromPath[str]) -> Response[bytes]:
    kinds, report = {"odds.csv": "text/csv", "odds.svg": "image/svg+xml"}, job.report
    if file not in kinds:
        raise unknown("file", file, kinds)
    if report is None:
        raise TenfootError("That run has not finished. Wait for it, or ask again.")
    body = exports.as_file(report.csv, csv=True) if file.endswith(".csv") else lab.chart_svg(report).encode()
    return as_download(body, file, kinds[file])


def _job_named(jobs: NamedDependency[Jobs], name: FromPath[str], id: FromPath[str]) -> Job:
    return jobs.get(name, id)


def _rolls(setting: Setting, asked: Question) -> Report:
    lines = [line.strip() for line in asked.rolls.splitlines() if line.strip()]
    if not any(map(RANGE.search, lines)):
        return lab.report(lab.odds_chart(*lines, campaign=setting), at_least=asked.at_least)
    if len(lines) > 1:
        raise TenfootError("A roll with a range in it fills the chart by itself. Take the other lines out.")
    return lab.report(lab.odds_grid(lines[0], campaign=setting))


def _long_run(setting: Setting, asked: Question, job: Job, executor: Executor) -> Report:
    how = lab.How(campaign=setting, seed=asked.seed, runs=asked.runs, executor=executor, progress=job.progress)
    how["meanwhile"], job.rulebook = job.meanwhile, setting.rulebook
    before, after, labels = asked.before, asked.after, list[str]()
    for name, content in asked.files.items():
        if after.strip():
            raise TenfootError(f"Both {name} and “{after}” are to be tried. Clear one of them.")
        after, labels = decode(content, name) + "\n", [before.strip() or lab.AS_THEY_ARE, name]
    match asked.part, asked.on:
        case "danger", _:
            job.meanwhile([found := lab.sim(**how | lab.How(runs=DANGER_RUNS, workers=1, seed=1))])
            return lab.report(found)
        case "duel", _:
            return lab.report(lab.duel("", asked.first, asked.second, tactics=asked.tactics, rules=asked.rules, **how))
        case "delve", _:
            delved = lab.delve(
                asked.dungeon,
                rules=asked.rules,
                party=asked.delvers,
                boldness=asked.boldness,
                tactics=asked.tactics,
                fresh=False if asked.once else None,
                **how,
            )
            return lab.report(delved)
        case "journey", _:
            return lab.report(lab.journey(asked.to, via=asked.via, pace=asked.pace, rules=asked.rules, **how))
        case "compare", "roll":
            return lab.report(lab.compare_odds(asked.roll, before, after, labels=labels, campaign=setting))
        case "sweep", "roll":
            return lab.report(lab.sweep_odds(asked.roll, asked.vary, campaign=setting))
    tried: lab.Scenario = {**_scenario(asked), **how}
    if asked.part == "compare":
        return lab.report(lab.compare("", before, after, labels=labels, **tried))
    if asked.part == "tune":
        return lab.report(lab.tune("", f"{asked.measure}={asked.target}", asked.vary, **tried))
    if asked.part == "sweep":
        return lab.report(lab.sweep("", asked.vary, **tried))
    return lab.report(lab.sim(rules=asked.rules, **tried))


def _scenario(asked: Question) -> lab.Scenario:
    fresh = False if asked.once else None
    if asked.on == "delve":
        delving = lab.Scenario(dungeon=asked.dungeon, boldness=asked.boldness, party=asked.delvers)
        return delving | lab.Scenario(tactics=asked.tactics, fresh=fresh, room=asked.room, foes=asked.room_foes)
    if asked.on == "duel":
        return lab.Scenario(duel=(asked.first, asked.second), tactics=asked.tactics)
    if asked.on != "journey":
        return lab.Scenario(party=asked.party, foes=asked.foes, tactics=asked.tactics, fresh=fresh)
    if not asked.to:
        raise TenfootError("There is no journey to try. Name a destination.")
    return lab.Scenario(to=asked.to, via=asked.via, pace=asked.pace)


def answer_of(job: Job) -> Answer:
    """Until it is done, and if it is stopped, the estimate so far."""
    running, report, so_far, html = job.running, job.report, job.so_far, ""
    if job.brief:
        html = _danger(so_far[0], running) if so_far else ""
    elif shown := report or (so_far and not job.error and _early(so_far)):
        charts = [Markup(svg(chart)) for chart in shown.charts]
        place = Place(job.campaign, job.rulebook) if job.rulebook else None
        id = job.id if report else ""
        html = render("lab_report.html", report=shown, charts=charts, place=place, campaign=job.campaign, id=id)
    return Answer(job.id, running, job.done, job.total, job.error, html)


def _danger(found: Findings, running: bool) -> str:
    """Nothing, while so few runs are in that the figure would mislead."""
    lost = found["any_lost"]
    return (
        "" if running and lost.high - lost.low > _VAGUEST else render("lab_danger.html", found=found, percent=percent)
    )


def _early(so_far: list[Findings]) -> Report:
    cases = [replace(case, figures=[it for it in case.figures if not it.measure.who]) for case in so_far]
    report = lab.report(cases if cases[1:] else cases[0])
    return replace(report, method=f"So far. {report.method} These intervals are wider, to hold wherever you stop.")


_OF_A_JOB = {"job": Provide(_job_named, sync_to_thread=False)}
PRIVATE = [choices, ask, Router("/", route_handlers=[progress, cancel, journal, download], dependencies=_OF_A_JOB)]
