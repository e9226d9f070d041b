"""`tenfoot roll 3d6` as a whole process, against the same roll with `d20`. Run: python benchmarks/startup.py"""

import shutil
import subprocess
import sys
import time
from pathlib import Path

ROUNDS = 21
TARGET = 0.7
TENFOOT = shutil.which("tenfoot", path=Path(sys.executable).parent)
PEER = [sys.executable, "-c", "import d20; d20.roll('3d6')"]
OURS = ["roll 3d6", "roll 3d6 --json", "roll 3d6 --seed 1"]


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main():
    commands = {"d20": PEER} | {f"tenfoot {words}": [TENFOOT, *words.split()] for words in OURS}
    rounds = [{name: seconds(command) for name, command in commands.items()} for _ in range(ROUNDS)]
    best = {name: min(each[name] for each in rounds) for name in commands}
    print(f"Best of {ROUNDS} interleaved runs. The target is {TARGET} of d20's time.")
    for name, taken in best.items():
        print(f"{name:<28}{taken * 1000:6.0f} ms{taken / best['d20']:6.2f}")


if __name__ == "__main__":
    main()
