"""Each limit refuses quickly in capped memory, and below it cost keeps to the job. Run: python benchmarks/limits.py"""

import logging
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from litestar.testing import TestClient

import tenfoot
from tenfoot import TenfootError
from tenfoot.web.app import make_app
from tenfoot.web.library import Library

MOST_MEMORY = 1024**3
MOST_SECONDS = 2
STEP = 4
MOST_GROWTH = 1.5 * STEP


def jobs(folder, web):
    """For each limit: a job of any size, a size that is within the limit, and one that is past it."""

    fresh = count()  # No expression comes twice, or a cache would answer.

    def written(name, text):
        (folder / name).write_text(text, encoding="utf-8")
        return folder / name

    def tables(*rows):
        text = "".join(f"# T{n}\n\n| d2 | Result |\n|-|-|\n| 1-2 | {row} |\n\n" for n, row in enumerate(rows))
        found = tenfoot.read_tables(written("tables.md", text))
        return lambda: tenfoot.roll_table(found)

    def hexes(size):
        lines = (f"{n // 400 + 1:03}{n % 400 + 1:03} forest\n" for n in range(size))
        file = written("map.txt", "".join(lines))
        return lambda: tenfoot.read_map(file)

    def text_file(size):
        file = written("big.txt", "0101 forest\n" + f"# {'x' * 997}\n" * (size // 1000))
        return lambda: tenfoot.read_map(file)

    def note(size):
        reply = web.post(
            "/api/campaigns/game/do", json={"action": "note", "args": {"text": "Hi"}, "padding": "x" * size}
        )
        if reply.status_code == 413:
            raise TenfootError(reply.text)
        reply.raise_for_status()

    def rolling(write):
        return lambda size: lambda: tenfoot.roll(write(size) + " " * (next(fresh) % 97))

    return {
        "characters of dice": (rolling(lambda n: "+".join(["1d6"] * (n // 4))), 880, 10_000_000),
        "nesting of dice": (rolling(lambda n: "(" * n + "1d6" + ")" * n), 48, 400),
        "dice a roll": (rolling(lambda n: f"{n}d6"), 10_000, 10**12),
        "sides": (rolling(lambda n: f"d{n}"), 1_000_000, 10**12),
        "exact odds": (lambda n: lambda: tenfoot.odds(f"3d{n - next(fresh)}"), 20_000, 1_000_000),
        "levels of tables": (lambda n: tables(*(f"[T{k + 1}]" for k in range(n)), "End"), 48, 60),
        "rolls on tables": (lambda n: tables("[T1] " * (n // 100), "[T2] " * 99, "End"), 9_600, 100_000),
        "bytes a file": (text_file, 20_000_000, 50_000_000),
        "hexes a map": (hexes, 100_000, 120_000),
        "bytes a request": (lambda n: lambda: note(n), 990_000, 20_000_000),
    }


def seconds(job, rounds=3):
    """The least CPU time, and whether it was refused."""
    taken, refused = [], False
    for _ in range(rounds):
        start = time.process_time()
        try:
            job()
        except TenfootError:
            refused = True
        taken.append(time.process_time() - start)
        if taken[-1] > 0.3:
            break
    return max(min(taken), 1e-6), refused


def report(name, job, within, past):
    (small, _), (large, too_soon) = seconds(job(within // STEP)), seconds(job(within))
    refusal, refused = seconds(job(past), rounds=1)
    faults = {"refused too soon": too_soon, "not refused": not refused, "slow to refuse": refusal > MOST_SECONDS}
    faults["grows too fast"] = large / small > MOST_GROWTH
    missed = ", ".join(fault for fault, found in faults.items() if found)
    print(f"{name:<20}{large * 1000:10.1f}{large / small:8.1f}{refusal * 1000:12.1f}  {missed}", flush=True)
    return bool(missed)


def main():
    logging.disable(logging.ERROR)
    cap = "Memory is not capped on this system"
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        cap = "Memory is capped at 1 GB"
    print(f"{cap}. Times are ms of CPU. Growth is the cost of a job {STEP} times the size.")
    print(f"{'':<20}{'within':>10}{'growth':>8}{'refusal':>12}")
    with TemporaryDirectory() as home:
        (library := Library(Path(home))).create("game", "odd", sample=False)
        with TestClient(make_app(library), base_url="http://127.0.0.1:8010") as web:
            web.headers["Authorization"] = f"Bearer {library.key()}"
            return sum(report(name, *job) for name, job in jobs(Path(home), web).items())


if __name__ == "__main__":
    sys.exit(main())
