"""Torches and lanterns: lit, burning down, dropped and put out."""

from typing import Annotated

from msgspec import Meta, Struct

from tenfoot.engine import timing
from tenfoot.engine.acting import Need
from tenfoot.engine.actions import action
from tenfoot.engine.catalogs import Catalog
from tenfoot.engine.clock import TURN
from tenfoot.engine.creatures import Creature, Item
from tenfoot.engine.effects import Effect
from tenfoot.engine.events import EffectEnded
from tenfoot.engine.parameters import Arg
from tenfoot.engine.party import Encounter
from tenfoot.engine.steps import fills, on, original, step
from tenfoot.engine.table import AnyTable
from tenfoot.engine.views import Button, Cell, Panel, Text, panel
from tenfoot.errors import TenfootError
from tenfoot.game.conditions import condition_names
from tenfoot.game.encounters import encounter_ends
from tenfoot.game.gear import hand
from tenfoot.game.gear_list import DATA
from tenfoot.game.harm import die, fall, hurt
from tenfoot.game.items import item_kinds, use_item
from tenfoot.game.prompts import prompt
from tenfoot.game.scenes import DUNGEON

LIGHT = "light"
"""Any effect with this parameter gives light. One that has been dropped is on the group."""
_DROPPED_BY = "dropped by"


class Light(Struct, frozen=True):
    name: str
    burns: str
    """The item used up in lighting it."""
    turns: Annotated[int, Meta(ge=1, le=10_000)]


LIGHTS = Catalog("lights", Light, DATA / "lights.csv")


def lights_of(bearer: timing.Bearer) -> list[Effect]:
    return [effect for effect in bearer.effects if LIGHT in effect.params]


def has_light(table: AnyTable) -> bool:
    """It may lie on the floor, or be held by someone who is parked."""
    return bool(lights_of(table.group)) or any(map(lights_of, table.members()))


def _left_in(name: str) -> str:
    return f"Turns left in the {name.lower()}"


def _carried(who: Creature, name: str) -> Item | None:
    return next((item for item in who.items if item.base == name and item.charges != 0), None)


def _fuel(table: AnyTable, who: Creature, light: Light) -> tuple[Creature, Item] | None:
    """From anyone's pack, starting with theirs."""
    return next(((each, item) for each in (who, *table.party()) if (item := _carried(each, light.burns))), None)


def _can_light(table: AnyTable, who: Creature, light: Light) -> bool:
    fuelled = _left_in(light.name) in who.tallies or _fuel(table, who, light) is not None
    return fuelled and (light.burns == light.name or _carried(who, light.name) is not None)


def keep_a_light(table: AnyTable) -> bool:
    """Light whatever lasts longest, unless something is burning. False if they are left with no light."""
    if has_light(table):
        return True
    for light in sorted(LIGHTS(table).values(), key=lambda light: -light.turns):
        if who := _likely_bearer(table, light):
            strike_a_light(table, light.name, who)
            return True
    return False


def _likely_bearer(table: AnyTable, light: Light | None = None) -> Creature | None:
    """Whoever can best spare a hand: no light, no shield, and towards the rear."""

    def busy(who: Creature) -> tuple[bool, bool]:
        return bool(lights_of(who)), any(item.ready and "shield" in item_kinds(table, item.base) for item in who.items)

    able = [who for who in reversed(table.people()) if who.able and (light is None or _can_light(table, who, light))]
    return min(able, key=busy, default=None)


@step("light lit")
def light_up(table: AnyTable, who: Creature, item: str, turns: int) -> None:
    """Someone lights a torch or a lantern, which will burn for so many turns."""
    timing.renew(table, who, Effect(kind=item, params={LIGHT: 1}), turns * TURN - table.now % TURN)
    table.group.prompts = [text for text in table.group.prompts if "has gone out" not in text]
    table.say("{who} lights a {light}.", who=who, light=item.lower())


@step("light out")
def go_out(table: AnyTable, who: Creature, item: str, doused: bool = False) -> None:
    """Someone's torch or lantern goes out, or is doused on purpose."""
    timing.end_kind(table, who, item)
    if not doused and table.group.scene == DUNGEON:
        again = f' --who "{who.id}"' if who.able else ""
        prompt(table, f'A {item.lower()} has gone out. {{Light another: light "{item}"{again}}}')


@action("light", "Strike a light", example="Lantern --who Ada", player=True, needs=Need.ABLE)
def strike_a_light(
    table: AnyTable,
    source: Annotated[str, Arg(choices=lambda table, _: LIGHTS(table))] = "Torch",
    who: Annotated[Creature | None, Arg("Whoever can best spare a hand, if left out.")] = None,
) -> None:
    """Light a torch or a lantern. The torch or the oil may come from anyone's pack."""
    light = LIGHTS.get(table, source)
    who = who or _likely_bearer(table, light)
    if who is None or not _can_light(table, who, light):
        needs = " and ".join(dict.fromkeys((light.name.lower(), light.burns.lower())))
        raise TenfootError(f"There is no {needs} to hand. Buy some, or add it to a sheet.")
    turns = who.tallies.pop(_left_in(light.name), 0)
    if turns <= 0 and (fuel := _fuel(table, who, light)):
        use_item(table, fuel[0], fuel[1].name)
        turns = light.turns
    light_up(table, who, light.name, turns)


@action("douse", "Put out a light", example="Ada", player=True, needs=Need.ABLE)
def douse(table: AnyTable, who: Creature) -> None:
    """Put out someone's torch or lantern, keeping the whole turns that it has left."""
    burning = [effect for effect in who.effects if effect.kind in LIGHTS(table)]
    if not burning:
        raise TenfootError(f"{who.name} has no torch or lantern lit. Choose a light-bearer.")
    for effect in burning:
        if turns := ((effect.until or 0) - timing.time_for(table, who)) // TURN:
            who.tallies[_left_in(effect.kind)] = max(turns, 1)
        go_out(table, who, effect.kind, True)


@on(EffectEnded)
def _burnt_down(table: AnyTable, event: EffectEnded) -> None:
    if event.expired and event.effect.kind in LIGHTS(table):
        who = event.bearer if isinstance(event.bearer, Creature) else _dropper(table, event.effect)
        if who and not who.effect(event.effect.kind):
            go_out(table, who, event.effect.kind)


def _dropper(table: AnyTable, light: Effect) -> Creature | None:
    return table.creature(str(light.params.get(_DROPPED_BY, "")))


@fills(die)
def _before_their_effects_end(table: AnyTable, who: Creature) -> None:
    """A listener would come too late, under a ruleset that clears the effects of the dead."""
    original(die)(table, who)
    _let_fall(table, who)


@on(fall)
@on(hurt)
def _let_fall(table: AnyTable, who: Creature) -> None:
    """It burns on where it lies. Somebody takes it up as soon as there is no fight."""
    if (lights := lights_of(who)) and not who.able and who.id in table.group.members:
        who.effects = [effect for effect in who.effects if LIGHT not in effect.params]
        for light in lights:
            light.params[_DROPPED_BY] = who.id
            table.group.effects.append(light)
            table.say("{who}’s {light} falls, and goes on burning.", who=who, light=light.kind.lower())
        if table.fight(Encounter) is None:
            _take_up(table)


@on(encounter_ends)
def _take_up(table: AnyTable) -> None:
    for light in lights_of(table.group):
        if (owner := _dropper(table, light)) and (who := owner if owner.able else _likely_bearer(table)):
            table.group.effects.remove(light)
            del light.params[_DROPPED_BY]
            who.effects.append(light)
            table.say("{who} takes up the {light}.", who=who, light=light.kind.lower())
            listed, vessel = LIGHTS.find(table, light.kind), _carried(owner, light.kind)
            if listed and vessel and listed.burns != listed.name and who is not owner:
                hand(table, owner, vessel.name, who)


@step
def without_light(table: AnyTable) -> str:
    """What the screen says when no light burns. With nothing to say or to light, it does not mention light at all."""
    return ""


@panel(DUNGEON, order=26)
def lights(table: AnyTable) -> Panel | None:
    cells: list[Cell] = []
    bearers: list[timing.Bearer] = [table.group, *table.members()]
    for bearer in bearers:
        for effect in lights_of(bearer):
            held = isinstance(bearer, Creature)
            what = f"{bearer.name if held else 'On the floor'}: {effect.kind.lower()}"
            cells.append(", ".join(filter(None, (what, timing.ending(table, bearer, effect)))))
            cells.append(Button("Time left", "time-left", {"name": effect.kind} | ({"who": bearer.id} if held else {})))
            cells += [Button("Put out", "douse", {"who": bearer.id})] if held and effect.kind in LIGHTS(table) else []
    if not cells and (none := without_light(table)):
        cells.append(Text(none, "alarm"))
    for name, light in LIGHTS(table).items():
        if who := _likely_bearer(table, light):
            cells.append(Button(f"Light a {name.lower()}", "light", {"source": name, "who": who.id}, hint=who.name))
    return Panel("", [[Text("Light", "faint"), *cells]]) if cells and table.people() else None


@fills(condition_names)
def _lights_are_conditions(table: AnyTable) -> list[str]:
    return [*original(condition_names)(table), *LIGHTS(table)]
