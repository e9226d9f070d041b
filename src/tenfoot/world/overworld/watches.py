"""The watches of a day in the open."""

from msgspec import Struct

from tenfoot.engine.catalogs import Catalog
from tenfoot.engine.clock import HOUR
from tenfoot.engine.table import AnyTable
from tenfoot.world.overworld import DATA
from tenfoot.world.overworld.journey import Day, Journey
from tenfoot.world.overworld.plan import miles_a_day


class Watch(Struct, frozen=True):
    name: str
    ends: int
    """Hours from the midnight before the day."""
    marching: bool = False
    dark: bool = False


WATCHES = Catalog("watches", Watch, DATA / "watches.csv")


def watches(table: AnyTable) -> list[Watch]:
    return sorted(WATCHES(table).values(), key=lambda watch: watch.ends)


def end_of(day: Day, watch: Watch) -> int:
    return day.midnight + watch.ends * HOUR


def day_under_way(table: AnyTable, journey: Journey) -> Day | None:
    """None once the clock has left it behind, as after a night in town."""
    day = journey.day
    return day if day and any(table.now < end_of(day, watch) for watch in watches(table)) else None


def marching_watches(table: AnyTable) -> int:
    return sum(watch.marching for watch in watches(table))


def marches_left(table: AnyTable, day: Day) -> int:
    return sum(watch.marching and table.now < end_of(day, watch) for watch in watches(table)[day.played :])


def miles_a_watch(table: AnyTable) -> float:
    return miles_a_day(table) / marching_watches(table)
