"""Conditions and modifiers, at the referee's word."""

import math
from typing import Annotated

from tenfoot.engine import timing
from tenfoot.engine.acting import Need
from tenfoot.engine.actions import action
from tenfoot.engine.clock import TURN
from tenfoot.engine.creatures import Creature, Mortal
from tenfoot.engine.effects import ALL_ROLLS, ENCOUNTER_END, NEXT_ROLL, Effect
from tenfoot.engine.parameters import Arg, Given, theirs
from tenfoot.engine.steps import step
from tenfoot.engine.table import AnyTable
from tenfoot.engine.wording import listed
from tenfoot.errors import TenfootError
from tenfoot.game.clock import Span, exact_span
from tenfoot.game.harm import fall, is_up_at_zero_hp
from tenfoot.game.scenes import DUNGEON


def modifiable(table: AnyTable) -> list[str]:
    return [ALL_ROLLS, *table.rulebook.ruleset.tests, *table.rulebook.ruleset.modifiable]


@step
def condition_names(table: AnyTable) -> list[str]:
    """Those that the ruleset's own rules bring on or look for."""
    return [*table.rulebook.ruleset.conditions]


@step
def describe_condition(table: AnyTable, effect: Effect) -> None:
    """Fill in whatever a condition of that name always brings."""


@step("condition")
def afflict(
    table: AnyTable, who: Creature, condition: Effect, lasting: int | None = None, stacks: bool = False
) -> None:
    """A condition comes on someone, by a rule or a power. It takes the place of any of its name, unless it stacks."""
    describe_condition(table, condition)
    span = f", until {condition.ends}" if condition.ends else ""
    span = span if lasting is None else f", for {exact_span(table, lasting)}"
    table.say("{who}: {name}{span}.", who=who, name=condition.kind, span=span, secret=condition.secret)
    if not stacks:
        who.shed(condition.kind)
    if condition.disabling and who.able:
        fall(table, who, condition, lasting)
    else:
        timing.begin(table, who, condition, lasting)


def _endings(table: AnyTable, _: Given) -> list[str]:
    return [NEXT_ROLL, ENCOUNTER_END, *table.rulebook.ruleset.endings]


Borne = Annotated[str, Arg(choices=theirs(lambda _, who: [effect.kind for effect in who.effects]))]


@action("effect", "Add a condition", example='Ada Drunk --lasts "3 turns" --modifier -2')
def add_effect(
    table: AnyTable,
    who: list[Creature],
    name: str,
    lasts: Span = "",
    until: Annotated[str, Arg(choices=_endings)] = "",
    modifier: Annotated[int, Arg("A plus helps them.", least=-100, most=100)] = 0,
    to: Annotated[str, Arg("What the modifier applies to.", choices=lambda table, _: modifiable(table))] = ALL_ROLLS,
    disabling: Annotated[bool, Arg("They cannot act.")] = False,
    secret: bool = False,
) -> None:
    """Put any condition or modifier on anyone, for a time or until something happens."""
    with table.secretly(secret or all(each.hidden for each in who)):
        lasting = timing.duration(table, lasts) if lasts else None
    for each in who:
        modifiers = {to: modifier} if modifier else {}
        effect = Effect(
            kind=name, source="referee", ends=until, modifiers=modifiers, disabling=disabling, secret=secret
        )
        describe_condition(table, effect)
        timing.begin(table, each, effect, lasting)
        secret = effect.secret
    span = "" if lasting is None else f", for {exact_span(table, lasting)}"
    table.say("{who}: {name}{span}.", who=who, name=name, span=span, secret=secret)


@action("end-effect", "End a condition", example="Ada Drunk")
def end_effect(table: AnyTable, who: Creature, effect: Borne) -> None:
    """End a condition now. Someone whom it had laid low at 0 HP gets up with 1."""
    was_able = who.able
    timing.end_kind(table, who, effect)
    if not was_able and isinstance(who, Mortal) and is_up_at_zero_hp(table, who):
        who.hp = 1


def _running(table: AnyTable, given: Given) -> list[str]:
    bearers = [given["who"]] if given.get("who") else timing.bearers(table)
    return list(dict.fromkeys(effect.kind for bearer in bearers for effect in bearer.effects))


@action("time-left", "Set the time left", example='Torch "3 turns"', needs=Need.NOTHING)
def set_time_left(
    table: AnyTable,
    name: Annotated[str, Arg("A light, a spell, a condition or a timer.", label="What", choices=_running)],
    left: Span,
    who: Annotated[Creature | None, Arg("Needed only if several have it.", label="Whose")] = None,
) -> None:
    """Correct how long anything has left to run. In a dungeon, the turn under way counts as one."""
    bearers: list[timing.Bearer] = [who] if who else timing.bearers(table)
    having = [bearer for bearer in bearers if any(effect.kind == name for effect in bearer.effects)]
    if not having:
        raise TenfootError(
            f"{listed(bearer.name for bearer in bearers)} has no {name}. Choose something that is running."
        )
    if len(having) > 1 and having[0] is not table.group:
        raise TenfootError(f"{listed(bearer.name for bearer in having)} each have {name}. Say whose, with --who.")
    bearer = having[0]
    effect = min((it for it in bearer.effects if it.kind == name), key=lambda it: it.until or math.inf)
    with table.secretly(True):
        seconds, now = timing.duration(table, left), timing.time_for(table, bearer)
    in_turns = table.group.scene == DUNGEON and not seconds % TURN
    effect.until = now + seconds - (now % TURN if in_turns else 0)
    what = f"{bearer.name}’s {name}" if isinstance(bearer, Creature) else name
    table.say("Correction: {what} has {left} left.", what=what, left=exact_span(table, seconds), secret=True)
    if not seconds:
        timing.end(table, bearer, effect, expired=True)
