"""A day in the open: stored, and played watch by watch until something halts it."""

from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Struct

from tenfoot.engine import timing
from tenfoot.engine.actions import action
from tenfoot.engine.catalogs import Catalog
from tenfoot.engine.clock import DAY, HOUR
from tenfoot.engine.events import Event
from tenfoot.engine.journal import Kind
from tenfoot.engine.parameters import Arg
from tenfoot.engine.rules import part_of, rule, slot
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError
from tenfoot.world.dungeon.turns import must_be_free
from tenfoot.world.overworld import account, food, lost
from tenfoot.world.overworld.chart import figures_of, grid_of, hex_at
from tenfoot.world.overworld.happenings import let_happen, roll_happening
from tenfoot.world.overworld.journey import LONGEST_TRACK, Day, EventKind, Journey, Pace, must_be_on_map
from tenfoot.world.overworld.march import march, path_for
from tenfoot.world.overworld.places import step_outside
from tenfoot.world.overworld.plan import miles_a_day
from tenfoot.world.overworld.weather import DATA, WEATHER, roll_weather


class Watch(Struct, frozen=True):
    name: str
    ends: int
    """Hours from the midnight before the day."""
    marching: bool = False
    dark: bool = False


class DayEnded(Event):
    """A day and night in the open are over, and it is dawn."""

    travelled: bool


WATCHES = Catalog("watches", Watch, DATA / "watches.csv")


@slot
def pass_night(table: AnyTable) -> None:
    """What a night in the open does. The group has eaten. Whatever of the night this leaves then passes."""


def watches(table: AnyTable) -> list[Watch]:
    return sorted(WATCHES(table).values(), key=lambda watch: watch.ends)


def day_under_way(table: AnyTable, journey: Journey) -> Day | None:
    """None once the clock has left it behind, as after a night in town."""
    day, last = journey.day, max((watch.ends for watch in watches(table)), default=0)
    return day if day and table.now < day.midnight + last * HOUR else None


@action("day", "Run the day", example="--hunt")
@rule("bx.travel-day")
def run_day(
    table: AnyTable,
    hunt: Annotated[bool, Arg("Spend the day hunting.")] = False,
    rest: Annotated[bool, Arg("Spend the day in camp, and keep the plan.")] = False,
    skip: Annotated[bool, Arg("Go to the day’s end with no more events.")] = False,
    nightfall: Annotated[bool, Arg("Halt at nightfall, to arrange the camp.")] = False,
    weather: Annotated[str, Arg("In place of the roll.", choices=lambda table, _: WEATHER(table))] = "",
    navigation: Annotated[lost.Course | None, Arg("In place of the roll.")] = None,
) -> None:
    """Run a day in the open, or resume one. In secret: navigation. Foraging: a 1 on 1d6 feeds 1d6 adults. Hunting costs
    a whole day, and a 1 on 1d6 finds game. Then six separate d6, one per watch (early morning, then morning, midday,
    afternoon, evening, night): each at or under the danger of the hex the party is in at that hour is an event. The
    referee makes it an encounter (the base game's table for the terrain) or a discovery; by default they alternate. An
    event can halt the day, which is then resumed or skipped to its end. The day's account names each landmark passed,
    changes of terrain and big features in view. At nightfall the party keeps or changes its plan.

    Ours: a quarter of the day's miles is made in each of the first four watches, and a late start misses those gone by.
    Foraging is by the best hex on the path. Game feeds 4d6. A discovery is a feature of the hex, or else a small find.
    """
    journey = step_outside(table)
    table.group.prompts = []
    day = day_under_way(table, journey)
    if day is None:
        day = _begin(table, journey, weather)
        _set_off(table, journey, day, "hunt" if hunt else "rest" if rest else "march", navigation)
    elif hunt or weather or navigation:
        raise TenfootError("This day has begun. Finish it first, or undo to its morning.")
    elif rest:
        day.marching = False
    elif not day.marching and journey.plan.going and day.arrived:
        day.arrived = False
        _set_off(table, journey, day, "on", None)
    if day.happening and skip:
        day.happening = None
    elif day.happening:
        let_happen(table, journey, day, day.happening)
    if not (table.encounter or table.group.prompts):
        _play(table, journey, day, skip=skip, nightfall=nightfall)


@action("overrule", "Overrule the event", example="reroll")
@part_of("bx.travel-day")
def overrule(table: AnyTable, ruling: Literal["reroll", "veto", "encounter", "discovery"]) -> None:
    """Reroll the event that has halted the day, make it the other kind, or veto it and go on."""
    must_be_free(table)
    journey = must_be_on_map(table)
    day = day_under_way(table, journey)
    if day is None or day.happening is None:
        raise TenfootError("No event is waiting. Run the day until one comes.")
    if ruling == "veto":
        day.happening = None
        table.say("Vetoed.", secret=True)
        run_day(table)
    else:
        kind = day.happening.kind if ruling == "reroll" else EventKind(ruling)
        day.happening = roll_happening(table, journey, kind, dark=watches(table)[: day.played][-1].dark)


def _begin(table: AnyTable, journey: Journey, chosen: str) -> Day:
    if not table.party():
        raise TenfootError(f"There is nobody in {table.group.name} to travel. Add a character first.")
    table.say("{date}, in the open.", date=table.calendar.describe_day(table.now), style=Kind.HEADING)
    weather = WEATHER.get(table, chosen) if chosen else roll_weather(table)
    journey.day = Day(midnight=table.now - table.now % DAY, weather=weather.name, untold=[weather.aloud])
    if journey.plan.stops:
        journey.plan.route = []
    journey.camps = journey.camps or [(journey.at, journey.believed)]
    return journey.day


def _set_off(table: AnyTable, journey: Journey, day: Day, purpose: str, ruled: lost.Course | None) -> None:
    left = [watch for watch in watches(table)[day.played :] if watch.marching and table.now < _end(day, watch)]
    if purpose == "hunt":
        if len(left) < len(_marching(table)):
            raise TenfootError("Hunting takes a whole day, and it is too late for that. Run out this day first.")
        day.untold += food.hunt(table, hex_at(table, journey.at))
    elif purpose == "rest" or not journey.plan.going or not left:
        day.untold.append(f"You stay where you are, in {hex_at(table, journey.at).country.phrase}.")
    elif not miles_a_day(table):
        raise TenfootError("Someone cannot move, so the group cannot. Lighten their load, or leave them behind.")
    else:
        path = path_for(table, journey, _miles_a_watch(table) * len(left))
        day.marching, grid = True, grid_of(table)
        way = account.compass(grid, path[0].cell, path[-1].cell) if path[-1].cell != path[0].cell else journey.facing
        day.untold.append(f"You set out {journey.plan.heading or way}.")
        if not journey.lost:
            lost.navigate(table, day, path, ruled)
        hurried = journey.plan.pace is Pace.FAST and (
            journey.lost or any(b.cell not in a.roads for a, b in pairwise(path))
        )
        if journey.plan.forage and not hurried and purpose == "march":
            day.untold += food.forage(table, [hex_at(table, journey.at)] if journey.lost else path)


def _play(table: AnyTable, journey: Journey, day: Day, *, skip: bool, nightfall: bool) -> None:
    for watch in watches(table)[day.played :]:
        if table.now >= _end(day, watch):
            day.played += 1
            continue
        if not watch.marching and not day.camped:
            _make_camp(table, journey, day)
            if nightfall:
                account.tell(table, day)
                return
        arrived = watch.marching and day.marching and march(table, journey, day, _miles_a_watch(table))
        day.played += 1
        if not skip:
            _keep_watch(table, journey, day, watch)
        if not watch.dark:
            timing.advance(table, _end(day, watch) - table.now)
        if arrived:
            day.arrived = True
            day.untold += account.look_about(table, journey)
            account.tell(table, day)
        if day.happening or (arrived and not skip):
            return
    _end_day(table, journey, day)


def _keep_watch(table: AnyTable, journey: Journey, day: Day, watch: Watch) -> None:
    danger = figures_of(table, hex_at(table, journey.at)).danger
    if table.roll("1d6", "watch", label=f"{watch.name}, danger {danger}", secret=True).total <= danger:
        day.happening = roll_happening(table, journey, None, dark=watch.dark)
    day.watched[watch.name] = f"{grid_of(table).name(journey.at)}: {'event' if day.happening else 'quiet'}"


def _make_camp(table: AnyTable, journey: Journey, day: Day) -> None:
    day.untold += account.look_about(table, journey)
    if day.steps:
        day.untold.append(f"You make camp after some {round(day.steps * grid_of(table).miles)} miles.")
    day.marching, day.camped = False, True


def _end_day(table: AnyTable, journey: Journey, day: Day) -> None:
    account.tell(table, day)
    prompts = table.group.prompts
    food.eat(table)
    pass_night(table)
    table.group.prompts = list(dict.fromkeys(prompts + table.group.prompts))
    timing.advance(table, max([0, *(_end(day, watch) - table.now for watch in watches(table))]))
    journey.camps = [*journey.camps, (journey.at, journey.believed)][-LONGEST_TRACK:]
    journey.account, journey.day = " ".join(day.told), None
    table.announce(DayEnded(travelled=day.steps > 0))


def _end(day: Day, watch: Watch) -> int:
    return day.midnight + watch.ends * HOUR


def _marching(table: AnyTable) -> list[Watch]:
    return [watch for watch in watches(table) if watch.marching]


def _miles_a_watch(table: AnyTable) -> float:
    return miles_a_day(table) / len(_marching(table))
