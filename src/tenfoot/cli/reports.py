"""The lab's answers in a terminal, in JSON and in files."""

import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter
from msgspec.structs import asdict

from tenfoot.api import exports, lab
from tenfoot.cli import terminal
from tenfoot.cli.flags import PATH, flag_group
from tenfoot.cli.histogram import exactly, fractions
from tenfoot.cli.journal import show_entries
from tenfoot.cli.styles import columns, show, text
from tenfoot.cli.writing import must_be_writable, write_file
from tenfoot.dice import fraction_text
from tenfoot.engine.wording import percent
from tenfoot.errors import TenfootError
from tenfoot.lab.delves.report import DelveReport
from tenfoot.lab.delves.trial import Delved
from tenfoot.lab.duels import Duelled
from tenfoot.lab.findings import Findings
from tenfoot.lab.odds import OddsGrid, Spread
from tenfoot.lab.reports import Report
from tenfoot.lab.trying import Tried
from tenfoot.lab.tuning import Tuned, TuneReport

Found = Findings | Duelled | Tried | Tuned | OddsGrid | list[Findings] | list[Spread]
_LONGEST_BAR = 40


@flag_group
@dataclass(frozen=True)
class Files:
    out: Annotated[str, Parameter(metavar="FILE", help="As --csv or as --svg, by its ending."), PATH] = ""
    csv: Annotated[str, Parameter(metavar="FILE", help="Also write the figures for a spreadsheet."), PATH] = ""
    svg: Annotated[str, Parameter(metavar="FILE", help="Also draw the charts."), PATH] = ""

    def checked(self) -> dict[str, str]:
        """Those that are wanted, by their endings. They are checked first, so that a long run is not wasted."""
        files = {ending: file for ending, file in ((".csv", self.csv), (".svg", self.svg)) if file}
        if out := self.out:
            if (ending := out[-4:].lower()) not in (".csv", ".svg"):
                raise TenfootError(
                    f"{out} cannot be written. End its name in .csv for the figures or .svg for the charts."
                )
            if ending in files:
                raise TenfootError(f"--out and --{ending[1:]} each name a {ending} file. Leave one of them out.")
            files[ending] = out
        for ending, file in files.items():
            must_be_writable(file, ending)
        return files


NO_FILES = Files()


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], object] | None]:
    """On a terminal only. It has no thread of its own, so that workers can be forked."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), auto_refresh=False, transient=True) as bar:
        task = bar.add_task("Working (Ctrl+C stops)", total=None)
        bar.refresh()
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)


def deliver(found: Found, files: dict[str, str], *, json: bool, at_least: bool = False, journal: str = "") -> None:
    report = lab.report(found, at_least=at_least)
    if csv := files.get(".csv"):
        write_file(csv, exports.as_file(report.csv, csv=True), ".csv")
    if svg := files.get(".svg"):
        write_file(svg, lab.chart_svg(report).encode(), ".svg")
    if journal and isinstance(found, Delved):
        _tell(found, journal, json=json)
    elif json:
        terminal.say_json(_plain(found))
    else:
        _show(report, spreads=isinstance(found, Findings))
    for file in () if json else files.values():
        terminal.say(f"Wrote {file}.")


def _tell(found: Delved, which: str, *, json: bool) -> None:
    run, entries = lab.journal_of(found, which)
    if json:
        terminal.say_json({"run": run, "seed": found.seed, "entries": entries})
    else:
        show(text(f"Run {run:,} of {found.runs:,}, from seed {found.seed}", "strong"), "")
        show_entries(entries)


def _show(report: Report, *, spreads: bool) -> None:
    show(text(report.title, "strong"), "")
    if report.about:
        show(columns([], [(text(name, "faint"), words) for name, words in report.about.items()]), "")
    for head, *rows in filter(None, (report.exact, report.table)):
        show(columns(head, rows, right=range(1, len(head))), "")
    if isinstance(report, DelveReport):
        show(columns(report.rooms[0], report.rooms[1:], right=(1, 2)), "")
    for chart in (chart for chart in report.charts if spreads and chart.shape == "columns"):
        shares = chart.series[0].values
        bars = [
            (at, percent(p), "█" * round(p / max(shares) * _LONGEST_BAR))
            for at, p in zip(chart.labels, shares, strict=True)
            if p >= 0.002
        ]
        show(columns([chart.axis, "", ""], bars, right=(0, 1)), "")
    if isinstance(report, TuneReport) and report.apply:
        flags = (word for name, value in report.apply.args.items() for word in (f"--{name}", str(value)))
        show(f"To apply it: {shlex.join(['tenfoot', 'do', report.apply.action, *flags])}", "")
    show(text(report.method, "faint"))


def _plain(found: Found | Spread) -> object:
    match found:
        case list():
            return [_plain(each) for each in found]
        case Spread():
            mean = None if found.mean is None else fraction_text(found.mean)
            told = {"asked": found.asked, "case": found.label, "mean": mean, "runs": found.runs}
            return told | exactly(found.outcomes, found.omitted)
        case Tuned():
            told = {name: getattr(found, name) for name in ("best", "estimate", "low", "high", "runs", "reached")}
            tried = [{"value": it.value, "runs": it.runs, "figure": asdict(it.estimate)} for it in found.tried]
            apply = found.apply and {"action": found.apply.action, "args": found.apply.args}
            return told | {"tried": tried, "apply": apply, "findings": _plain(found.findings)}
        case Tried():
            exact = [
                {"what": it.what, "who": it.who, "before": fractions(it.before), "after": fractions(it.after)}
                for it in found.exact
            ]
            return {"rule": found.title, "reached": found.reached, "exact": exact, "fights": _plain(found.fights)}
        case OddsGrid():
            cells = [
                {"at": at, "value": fraction_text(found.value(*at)), **exactly(cell.outcomes, cell.omitted)}
                for at, cell in found.cells.items()
            ]
            return {"axes": found.axes, "counted": found.counted, "cells": cells}
        case Duelled():
            rounds = None if found.rounds is None else fraction_text(found.rounds)
            return {
                "exact": found.exact,
                "seed": found.seed,
                "rounds": rounds,
                "any_lost": fraction_text(found.any_lost),
                "ignored": [*map(asdict, found.ignored)],
                "about": found.about,
                **exactly(found.outcomes, found.omitted),
                "simulated": found.simulated and _plain(found.simulated),
            }
    figures = {f.measure.name: asdict(f) | {"measure": f.measure.title} for f in found.figures}
    values = {f.measure.name: f.value for f in found.figures if not f.measure.who}
    return {
        "runs": found.runs,
        **values,
        **({"rooms": [*map(asdict, found.rooms)]} if isinstance(found, Delved) else {}),
        "ignored": [*map(asdict, found.ignored)],
        "case": found.label,
        "seed": found.seed,
        "about": found.about,
        "figures": figures,
        "reach": {title: asdict(it) for title, it in found.reach.items()},
    }
