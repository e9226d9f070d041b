"""The Basic/Expert game's monsters, spells, encounters and treasure, for any ruleset. See `data/NOTICE.md`."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
