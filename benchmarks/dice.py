"""Rolling against `d20`, and cold exact odds against `icepool`. Run: python benchmarks/dice.py"""

import gc
import subprocess
import sys
import time

import d20

import tenfoot

ROUNDS = 7
ROLLS = {"1d20+5": "1d20+5", "3d6": "3d6", "4d6kh3": "4d6kh3", "1d6!": "1d6e6"}
ODDS = {
    "100d6": ("100 @ icepool.d(6)", 100, 500),
    "40d50": ("40 @ icepool.d(50)", 100, 500),
    "20d20kh10": ("icepool.d(20).highest(20, 10)", 10, 25),
    "50d10kh25": ("icepool.d(10).highest(50, 25)", 10, 25),
}
# A new process for each timing, so that no cache is warm. Imports and the first use of the code are not timed.
COLD = "import time, {module}\n{warm_up}\nstart = time.process_time()\n{work}\nprint(time.process_time() - start)"


def seconds_a_roll(roll, text, rolls):
    gc.collect()
    start = time.process_time()
    for _ in range(rolls):
        _ = roll(text).total
    return (time.process_time() - start) / rolls


def seconds_cold(module, warm_up, work):
    script = COLD.format(module=module, warm_up=warm_up, work=work)
    return float(subprocess.run([sys.executable, "-c", script], check=True, capture_output=True).stdout)


def report(work, timings, peer, floor, aim):
    ours, theirs = map(min, zip(*timings, strict=True))
    ratio = theirs / ours
    verdict = "meets the aim" if ratio >= aim else "meets the floor" if ratio >= floor else "MISSES THE FLOOR"
    print(f"{work:16}{ours * 1e6:9.2f} us  {peer:8}{theirs * 1e6:11.1f} us{ratio:8.1f}x  {verdict} ({floor}x, {aim}x)")
    return ratio >= floor


def main():
    held = []
    for ours, theirs in ROLLS.items():
        timings = [
            (seconds_a_roll(tenfoot.roll, ours, 20_000), seconds_a_roll(d20.roll, theirs, 2_000)) for _ in range(ROUNDS)
        ]
        held.append(report(f"roll {ours}", timings, "d20", 5, 15))
    for ours, (theirs, floor, aim) in ODDS.items():
        timings = [
            (
                seconds_cold("tenfoot", "tenfoot.odds('3d3kh2+2d2').mean", f"tenfoot.odds({ours!r}).mean"),
                seconds_cold("icepool", "(icepool.d(3).highest(3, 2) + 2 @ icepool.d(2)).mean()", f"({theirs}).mean()"),
            )
            for _ in range(3)
        ]
        held.append(report(f"odds {ours}", timings, "icepool", floor, aim))
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
