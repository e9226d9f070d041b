"""The overworld: a campaign's map, and journeys across it."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
