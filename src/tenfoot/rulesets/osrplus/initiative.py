"""Whose turn it is."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import Annotated

from tenfoot.kit import Arg, Mod, TenfootError, action, check, fills, on, original
from tenfoot.kit.fight import (
    Met,
    ModeChanged,
    acting_order,
    acts_at_this_moment,
    begin_round,
    claim_the_round,
    come_to_blows,
    end_round,
    fighters,
    has_turn,
    own_order,
    phone,
    side_initiative,
    spend_turn,
    start_round,
    turn_order,
)
from tenfoot.kit.rules import step
from tenfoot.rulesets.osrplus.die import dice_for
from tenfoot.rulesets.osrplus.figures import SKILL, own_mods
from tenfoot.rulesets.osrplus.state import Fight, Hero, Plus

PERCEPTION = "Perception"


def turn_of(who: Hero) -> str:
    """NPCs share their side's turn. No id has a space in it."""
    return f"the {who.side}" if who.is_npc else who.id


@check("osrplus.initiative")
def initiative(
    table: Plus, perception: bool = False, *, by: Hero | None = None, label: str = "", mods: Sequence[Mod] = ()
) -> int:
    """Every round, roll d6, +2 with Perception. Enemies roll as a group, and ties are simultaneous. A turn may be held
    to interrupt someone slower.

    Ours: this die neither explodes nor fails critically. Each side of NPCs rolls once, by its most alert member. The
    referee may take anyone out of turn, and the journal says so.
    """
    alert = Mod(SKILL(table) * perception, PERCEPTION)
    mods = [*(own_mods(table, by, alert) if by else [alert]), *mods]
    return table.roll(dice_for(table, 0), "initiative", by=by, mods=mods, label=label).total


@step(of="osrplus.initiative")
def roll_initiative(table: Plus, fight: Fight) -> None:
    """For all who have none yet. Their places in a borrowed order stand for it."""
    standing = [who for who in fighters(table) if who.able]
    for place, together in enumerate(reversed(acting_order(table, [*standing]) or ()), 1):
        fight.initiative |= dict.fromkeys(together, place)
    turns: dict[str, list[Hero]] = {}
    for who in standing:
        if who.id not in fight.initiative and turn_of(who) not in fight.initiative:
            turns.setdefault(turn_of(who), []).append(who)
    for turn, members in turns.items():
        fight.initiative[turn] = side_initiative(table, members[0].side, [*members])


@fills(side_initiative)
def _by_the_most_alert(table: Plus, side: str, members: list[Hero], mods: Sequence[Mod] = ()) -> int:
    best = max(members, key=lambda who: SKILL(table) * who.has_skill(PERCEPTION) - who.wounds)
    label = f"initiative for the {side}" if len(members) > 1 else ""
    return initiative(table, best.has_skill(PERCEPTION), by=best, label=label, mods=mods)


def settle_order(table: Plus, fight: Fight) -> None:
    """A round begins as soon as it can, so that everyone knows their place before they choose what to do."""
    if not fight.opened:
        start_round(table, fight)
    roll_initiative(table, fight)


@fills(begin_round)
def _begin(table: Plus, fight: Fight) -> None:
    with table.secretly(all(who.hidden for who in table.enemies())):
        original(begin_round)(table, fight)


@on(end_round)
def _end(table: Plus, fight: Fight) -> None:
    fight.initiative, fight.held, fight.defences, fight.parrying = {}, {}, {}, []


@on(ModeChanged)
@on(Met)
def _on_joining(table: Plus, event: ModeChanged | Met) -> None:
    if (fight := table.fight(Fight)) and table.enemies() and not (isinstance(event, Met) and event.unseen):
        settle_order(table, fight)


def begin_fighting(table: Plus) -> Fight:
    """The fight, with everyone in it given a place in the order."""
    claim_the_round(table)
    settle_order(table, fight := come_to_blows(table, Fight))
    return fight


def moment_of(fight: Fight, who: Hero) -> tuple[int, bool]:
    """The greater goes first. A held turn comes just before the one it interrupts."""
    if who.id in fight.held:
        return fight.held[who.id], True
    return fight.initiative.get(who.id) or fight.initiative.get(turn_of(who), 0), False


@fills(own_order)
def _by_moment(table: Plus, fight: Fight, waiting: list[Hero]) -> Iterable[list[Hero]]:
    moment = partial(moment_of, fight)
    return [list(together) for _, together in groupby(sorted(waiting, key=moment, reverse=True), moment)]


@fills(acting_order)
def _unless_interrupted(table: Plus, actors: list[Hero]) -> list[list[str]] | None:
    """A borrowed order knows nothing of held turns."""
    fight = table.fight(Fight)
    return None if fight and fight.held else original(acting_order)(table, [*actors])


@fills(acts_at_this_moment)
def _ties(table: Plus, fight: Fight, who: Hero) -> bool:
    return table.blow is not None and moment_of(fight, who) == moment_of(fight, table.blow.who)


def waiting(table: Plus, fight: Fight) -> list[Hero]:
    """Those yet to act, soonest first."""
    return [who for together in turn_order(table, fight) for who in together]


def take_action(table: Plus, who: Hero, *, any_time: bool = False) -> None:
    """Use up someone's action, if there is an encounter to count them in."""
    fight = begin_fighting(table) if table.encounter else None
    is_held = fight is not None and who.id in fight.held
    spend_turn(table, who, any_time=any_time or is_held)
    if is_held:
        table.say("{who} takes the held turn.", who=who)
    elif fight and not any_time and _is_early(table, fight, who):
        table.say("{who} acts out of turn.", who=who)


def _is_early(table: Plus, fight: Fight, who: Hero) -> bool:
    return any(not other.hidden and moment_of(fight, other) > moment_of(fight, who) for other in waiting(table, fight))


def slower_than(table: Plus, fight: Fight, who: Hero) -> list[Hero]:
    """Those in sight whom a held turn could interrupt."""
    now = moment_of(fight, who)[0]
    return [other for other in waiting(table, fight) if moment_of(fight, other)[0] < now and not other.hidden]


@fills(phone.open_fight)
def _order_in_sight(table: Plus, fight: Fight, shown: Fight) -> None:
    """Players know in what order those in sight have yet to act, but not what a foe rolled."""
    original(phone.open_fight)(table, fight, shown)
    counts = {who.id: moment_of(fight, who)[0] for who in waiting(table, fight) if not who.hidden}
    places = sorted(set(counts.values()))
    shown.initiative = {id: places.index(count) + 1 for id, count in counts.items()}
    shown.acted += [id for id in shown.others if id not in counts]


@action("hold", "Hold a turn", example='Ada "Grave robber 1"', player=True)
@step(of="osrplus.initiative")
def hold(table: Plus, who: Hero, until: Annotated[Hero | None, Arg("The slowest, if left out.")] = None) -> None:
    """Keep a turn back, to take it at any moment up to interrupting someone slower."""
    fight = begin_fighting(table)
    slower = slower_than(table, fight, who)
    if not has_turn(fight, who):
        raise TenfootError(f"{who.name} has no turn left to hold. Play the round first.")
    if not slower or (until and until not in slower):
        raise TenfootError(f"A held turn interrupts only someone slower who has yet to act. Have {who.name} act now.")
    fight.held[who.id] = moment_of(fight, until or slower[-1])[0]
    table.say("{who} holds the turn, watching {other}.", who=who, other=until or slower[-1])
