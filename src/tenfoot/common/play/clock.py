"""Timers, the clock and the scene, at the referee's word."""

from typing import Annotated, Literal

from tenfoot.engine import timing
from tenfoot.engine.actions import action
from tenfoot.engine.effects import Effect
from tenfoot.engine.events import EffectEnded, on
from tenfoot.engine.parameters import Arg, Given
from tenfoot.engine.table import AnyTable
from tenfoot.world.prompts import prompt
from tenfoot.world.scenes import must_be_free

_THEN = "then"
Span = Annotated[str, Arg("Such as “3 rounds”, “1d6 turns” or “2 days”.")]


def _timers(table: AnyTable, _: Given) -> list[str]:
    return [effect.kind for effect in table.group.effects]


def alarm(name: str, then: str, *, secret: bool) -> Effect:
    """An effect that puts `then` before the referee when its time runs out."""
    return Effect(kind=name, secret=secret, params={_THEN: then})


@action("timer", "Set a timer", example='"The water rises" "3 turns" --secret')
def timer(
    table: AnyTable,
    name: str,
    lasts: Span,
    then: Annotated[str, Arg("What to put before you when it runs out.")] = "",
    secret: bool = False,
) -> None:
    """Count something down on the group's clock."""
    effect = alarm(name, then or f"Time is up: {name}.", secret=secret)
    timing.begin(table, table.group, effect, timing.duration(table, lasts))
    table.say("{name}: {left}.", name=name, left=timing.ending(table, table.group, effect), secret=secret)


@action("end-timer", "Stop a timer", example='"The water rises"')
def end_timer(table: AnyTable, name: Annotated[str, Arg(choices=_timers)]) -> None:
    """Stop a timer, or put out a light, before its time."""
    timing.end_kind(table, table.group, name)


@on(EffectEnded)
def _ring(table: AnyTable, event: EffectEnded) -> None:
    if event.expired and _THEN in event.effect.params:
        prompt(table, str(event.effect.params[_THEN]))


@action("wait", "Let time pass", example="2 hours")
def wait(table: AnyTable, time: Span) -> None:
    """Move the clock on. Effects run out, but no turns are played."""
    timing.advance(table, timing.duration(table, time))
    table.say("Time passes, until {moment}.", moment=table.calendar.describe(table.now))


@action("scene", "Change the scene", example="camp --place Riverbank")
def set_scene(table: AnyTable, scene: Literal["town", "camp"], place: str = "") -> None:
    """Put the group in town or in camp, with no time passing."""
    must_be_free(table)
    group = table.group
    group.scene, group.place, group.room, group.dark = scene, place, "", False
    table.say("{group} is in {place}.", group=group.name, place=place or scene)
