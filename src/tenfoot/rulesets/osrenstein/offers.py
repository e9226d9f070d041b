"""What can change a roll: a banked Augury die before it, and a blessing's d4 and Luck after.

Where the target is a foe's figure, an offer depends only on whether the roll failed, which the players are told anyway.
"""

import re

from tenfoot.common.play.players import SessionStarted, in_play
from tenfoot.dice import parse
from tenfoot.engine import timing
from tenfoot.engine.actions import action
from tenfoot.engine.effects import Effect
from tenfoot.engine.events import AfterRoll, BeforeRoll, on
from tenfoot.engine.figures import Mod, total_of
from tenfoot.engine.questions import Ask, Roll
from tenfoot.engine.rules import part_of
from tenfoot.errors import TenfootError
from tenfoot.rulesets.osrenstein.divination import AUGURY, banked, keep_banked
from tenfoot.rulesets.osrenstein.favor import BLESSED, SIN
from tenfoot.rulesets.osrenstein.figures import luck
from tenfoot.rulesets.osrenstein.state import Hero, LuckOffers, Osr

_BLESSABLE = ("save", "reaction", "surprise", "skill", "attack", "defence", "damage")
_AGAINST_A_SECRET = ("attack", "defence", "turning")
_FIXED = ("augury", "blessing")
"""Rolls that nothing may change."""
_PLAIN_DICE = re.compile(r"(?<![\w)])([0-9]*)d([0-9]+)(kh1|kl1)?(?![\w!])")


def _roller(ask: Ask) -> Hero | None:
    who = ask.by
    return who if isinstance(who, Hero) and who.is_pc and not ask.quiet and ask.kind not in _FIXED else None


def _open_target(ask: Ask) -> int | None:
    """The target, where the players know how far a roll falls short of it."""
    return None if ask.kind in _AGAINST_A_SECRET or any(mod.secret for mod in ask.mods) else ask.target


def _shown(ask: Ask, roll: Roll) -> int:
    return roll.natural + total_of(mod for mod in ask.mods if not mod.secret)


def _failed(event: AfterRoll) -> bool:
    return event.ask.target is not None and event.roll.total < event.ask.target


@on(BeforeRoll)
def _before(table: Osr, event: BeforeRoll) -> None:
    who = _roller(event.ask)
    if who is None:
        return
    blessing = who.effect(BLESSED)
    if blessing and blessing.number("called") and event.ask.kind in _BLESSABLE:
        event.ask.mods.append(Mod(_spend_blessing(table, who, blessing, []), "blessing"))
    for augur in table.party():
        augury = augur.effect(AUGURY) if augur.effects else None
        if augury and augur.able and not augur.effect(SIN) and _offer_augury(table, event, augur, augury):
            return


@part_of("osrenstein.divination")
def _offer_augury(table: Osr, event: BeforeRoll, augur: Hero, augury: Effect) -> bool:
    ask, dice = event.ask, banked(augury)
    for found in _PLAIN_DICE.finditer(ask.dice.text):
        count, sides = int(found[1] or 1), int(found[2])
        faces = [face for size, face in dice if size == sides]
        if not faces:
            continue
        face = min(faces) if ask.under else max(faces)
        rest = f"{count - 1}d{sides}"
        swapped = str(face) if count == 1 else f"{{{rest},{face}}}{found[3]}" if found[3] else f"({rest}+{face})"
        changed = parse(ask.dice.text[: found.start()] + swapped + ask.dice.text[found.end() :])
        least, most = changed.bounds
        target = _open_target(ask)
        is_enough = target is not None and least is not None and least + total_of(ask.mods) >= target
        if not is_enough and (2 * face > sides if ask.under else 2 * face <= sides + 1):
            continue
        if table.offer(
            f"{ask.title}. Use the banked {face} for a d{sides}?", default=is_enough, kind="augury", by=augur
        ):
            dice.remove((sides, face))
            keep_banked(augury, dice)
            table.say("{augur} foresaw it: a {face} on the d{sides}.", augur=augur, face=face, sides=sides)
            if not dice:
                timing.end(table, augur, augury)
            event.natural, ask.dice = (least, ask.dice) if least == most else (None, changed)
            return True
    return False


@on(AfterRoll)
def _after(table: Osr, event: AfterRoll) -> None:
    if who := _roller(event.ask):
        _offer_blessing(table, event, who)
        while _offer_luck(table, event, who):
            _offer_blessing(table, event, who)


@part_of("osrenstein.blessing")
def _offer_blessing(table: Osr, event: AfterRoll, who: Hero) -> None:
    ask, roll, blessing = event.ask, event.roll, who.effect(BLESSED)
    if blessing is None or ask.kind not in _BLESSABLE:
        return
    target = _open_target(ask)
    if ask.target is not None and not (_failed(event) and (target is None or roll.total + 4 >= target)):
        return
    asked = f"{ask.title}: {_shown(ask, roll)}{' fails' if _failed(event) else ''}. Add the blessing’s d4?"
    if table.offer(asked, default=_failed(event), kind="blessing", by=who):
        added = _spend_blessing(table, who, blessing, [Mod(_shown(ask, roll), "rolled")])
        ask.mods.append(Mod(added, "blessing"))
        event.roll = Roll(roll.natural, roll.total + added)


def _spend_blessing(table: Osr, who: Hero, blessing: Effect, onto: list[Mod]) -> int:
    timing.end(table, who, blessing)
    return table.roll("1d4", "blessing", by=who, label="the blessing’s d4", mods=onto).natural


@part_of("osrenstein.abilities")
def _offer_luck(table: Osr, event: AfterRoll, who: Hero) -> bool:
    ask, failed = event.ask, _failed(event)
    saving = failed and ask.kind == "save"
    wanted = saving or who.luck_offers is LuckOffers.ANY or (failed and who.luck_offers is LuckOffers.FAILURES)
    if not wanted or not (left := luck(table, who)):
        return False
    asked = f"{ask.title}: {_shown(ask, event.roll)}{' fails' if failed else ''}. Reroll with Luck ({left} left)?"
    if not table.offer(asked, default=saving, kind="luck", by=who):
        return False
    who.luck_spent += 1
    table.say("{who} spends a point of Luck.", who=who)
    event.roll = table.reroll(ask, two_way=not who.effect(BLESSED))
    return True


@action("call-blessing", "Add the d4 to the next roll", example="Ada", player=True)
@part_of("osrenstein.blessing")
def call_blessing(table: Osr, who: Hero) -> None:
    """Have a blessing's d4 added, before rolling, to the next roll that it can help."""
    blessing = who.effect(BLESSED)
    if blessing is None or not who.is_pc:
        raise TenfootError(f"{who.name} has no blessing’s d4. Have a cleric bless a player character first.")
    blessing.params["called"], blessing.note = 1, "a d4 on the next roll"
    table.say("{who} calls on the blessing.", who=who)


@on(SessionStarted)
def _refill_luck(table: Osr, _: SessionStarted) -> None:
    for who in table.creatures([who.id for who in in_play(table)]):
        who.luck_spent = 0
