"""The referee's and the players' hands on a round: declaring, stepping through it, and acting out of turn."""

from typing import Annotated

from msgspec.structs import replace

from tenfoot.common.fights.rounds import acts_in_falling
from tenfoot.engine import timing
from tenfoot.engine.actions import action
from tenfoot.engine.creatures import PARTY, Role
from tenfoot.engine.effects import Effect
from tenfoot.engine.figures import Mod
from tenfoot.engine.parameters import Arg, Given, match_choice
from tenfoot.engine.rules import part_of
from tenfoot.errors import TenfootError
from tenfoot.rulesets.bx.acting import fall_upon, take_turns
from tenfoot.rulesets.bx.arms import UNLOADED, Style
from tenfoot.rulesets.bx.attack import PLAIN, Hit, Opening
from tenfoot.rulesets.bx.classes import Feature, has
from tenfoot.rulesets.bx.field import Field
from tenfoot.rulesets.bx.fight import STRIKES, Deed, Fight, Intent, Mark, gap, marked
from tenfoot.rulesets.bx.initiative import LEADER, is_idle, queue, take_stance, yet_to_plan
from tenfoot.rulesets.bx.magic import go_off
from tenfoot.rulesets.bx.melee import backstab, charge
from tenfoot.rulesets.bx.outfit import styles
from tenfoot.rulesets.bx.plans import plan_for, style_for
from tenfoot.rulesets.bx.round import close_round, open_round, the_fight
from tenfoot.rulesets.bx.spells import casting_named, castings
from tenfoot.rulesets.bx.state import BX, Adventurer
from tenfoot.rulesets.bx.turning import Cleric, hindrance, turn

OBVIOUS = "The obvious"
_BEFORE_INITIATIVE = (Deed.CAST, Deed.WITHDRAW, Deed.FLEE, Deed.BRACE)


def _weapons(table: BX, given: Given) -> list[str]:
    return [style.name for style in styles(table, given["who"])] if "who" in given else []


def _spells(table: BX, given: Given) -> list[str]:
    return list(castings(table, given["who"])) if "who" in given else []


def _foes(table: BX, given: Given) -> list[Adventurer]:
    side = given["who"].side if "who" in given else PARTY
    return sorted((who for who in table.present() if who.side != side), key=lambda who: not who.able)


Again = Annotated[bool, Arg("Overrule the round: they have acted, or it was not declared.", label="Anyway")]


@action("declare", example='Ada charge --target "Goblin 2"', player=True)
@part_of("bx.round")
def declare(
    table: BX,
    who: list[Adventurer],
    deed: Deed | None = None,
    target: Adventurer | None = None,
    weapon: Annotated[str, Arg(f"A weapon or grip, or “{OBVIOUS}”.")] = "",
    spell: str = "",
) -> None:
    """Say what someone means to do this round. An attack stands until its target falls, or either is charmed."""
    fight = the_fight(table)
    for each in who:
        was = fight.declared.get(each.id, Intent())
        wanted = deed or (Deed.CAST if spell and was.deed is not Deed.USE else was.deed)
        if fight.ranks and wanted is not was.deed and (wanted in _BEFORE_INITIATIVE or was.deed is Deed.CAST):
            raise TenfootError("Spells, bracing and leaving a melee are settled before initiative. Undo, or wait.")
        if wanted in (Deed.CAST, Deed.USE):
            label = spell or (was.spell if wanted is was.deed else _first_spell(table, each, wanted))
            _declare_spell(table, fight, each, label, [target] if target else [])
            continue
        if wanted is Deed.TURN and (reason := hindrance(table, each)):
            raise TenfootError(reason)
        named = match_choice("weapon", weapon, [OBVIOUS, *_weapons(table, {"who": each})]) if weapon else was.weapon
        aimed = target.id if target else "" if was.spell else was.target
        early = not fight.ranks or (was.early and was.deed is wanted)
        _set(table, fight, each, Intent(wanted, aimed, "" if named == OBVIOUS else named, early=early))


def _first_spell(table: BX, who: Adventurer, deed: Deed) -> str:
    for label, casting in castings(table, who).items():
        if (casting.by == "device") == (deed is Deed.USE):
            return label
    raise TenfootError(f"{who.name} has nothing to {deed}. Choose something else for them to do.")


def _set(table: BX, fight: Fight, who: Adventurer, intent: Intent) -> None:
    fight.declared[who.id] = intent
    if fight.ranks and who.id not in fight.acted and who.side not in fight.surprised:
        fight.fleeing = [id for id in fight.fleeing if id != who.id]
        fight.unshielded = [id for id in fight.unshielded if id != who.id]
        plan = fight.plans[who.id] = plan_for(table, fight, Field(table), who)
        take_stance(fight, who, plan)


def _declare_spell(table: BX, fight: Fight, who: Adventurer, spell: str, targets: list[Adventurer]) -> None:
    label, casting = casting_named(table, who, spell)
    was = fight.declared.get(who.id, Intent())
    deed = Deed.USE if casting.by == "device" else Deed.CAST
    if fight.ranks and Deed.CAST in (deed, was.deed) and label != was.spell:
        raise TenfootError(f"{who.name} did not declare that before initiative. Undo, or use `cast` with --anyway.")
    first, *others = [target.id for target in targets] or [""]
    _set(table, fight, who, Intent(deed, first, spell=label, source=casting.source, others=tuple(others)))
    if label != was.spell:
        table.say("{who} declares {spell}.", who=who, spell=label, secret=who.role is Role.NPC)


@action("aim", "Choose a spell’s targets", example='Ada "Goblin 1, Goblin 2"', player=True)
def aim_spell(table: BX, who: Adventurer, targets: list[Adventurer]) -> None:
    """Say whom a declared spell is for."""
    fight = the_fight(table)
    declared = fight.declared.get(who.id)
    if declared is None or not declared.spell:
        raise TenfootError(f"{who.name} has declared no spell. Use `cast` first.")
    _declare_spell(table, fight, who, declared.spell, targets)


@action("step", "Next step")
@part_of("bx.round")
def step(table: BX) -> None:
    """Roll initiative, or else play the next one's action."""
    _go_on(table, whole_phase=False)


@action("phase", "Play the phase")
@part_of("bx.round")
def phase(table: BX) -> None:
    """Play all that is left of this side's part of the phase, such as every goblin's melee."""
    _go_on(table, whole_phase=True)


def _go_on(table: BX, *, whole_phase: bool) -> None:
    fight = the_fight(table)
    if not fight.ranks:
        open_round(table, fight)
    else:
        waiting = [pair for pair in queue(table, fight) if not is_idle(fight, pair[1])]
        together = [pair for pair in waiting if pair[0] == waiting[0][0]]
        take_turns(table, fight, together if whole_phase else together[:1])
    _settle(table, fight)


def _settle(table: BX, fight: Fight | None) -> None:
    """End the round once nobody has anything left to roll or do."""
    if fight and not fight.ranks:
        if not yet_to_plan(fight, Field(table)):
            close_round(table, fight)
    elif fight:
        waiting = [who for _, who in queue(table, fight) if not is_idle(fight, who)]
        unopposed = len(Field(table).sides) < 2 and not fight.fell
        if all(unopposed and fight.plans[who.id].deed in STRIKES for who in waiting):
            close_round(table, fight)


def _take_action(table: BX, who: Adventurer, *, anyway: bool) -> Fight | None:
    fight = the_fight(table) if table.encounter else None
    if not (who.able or (fight and acts_in_falling(fight, who))):
        raise TenfootError(f"{who.name} is out of action. End the condition first, or choose someone else.")
    if fight and not anyway and (who.id in fight.acted or who.id in fight.ruined or who.side in fight.surprised):
        raise TenfootError(f"{who.name} has no action left this round. Play the round out, or add --anyway.")
    if fight:
        fight.acted.append(who.id)
        fight.phase = fight.plans[who.id].phase if who.id in fight.plans else None
    return fight


@action("attack", example='Ada "Goblin 1" --modifier -2', player=True)
def attack_now(
    table: BX,
    who: Adventurer,
    target: Annotated[Adventurer, Arg(choices=_foes)],
    weapon: Annotated[str, Arg("The obvious one, if left out.", choices=_weapons)] = "",
    modifier: Annotated[int, Arg("For cover and the like.", least=-20, most=20)] = 0,
    behind: Annotated[bool, Arg("No shield counts, and a thief backstabs.", label="Unseen, from behind")] = False,
    anyway: Again = False,
) -> Hit:
    """Roll someone's attack now, wherever they stand, as their action for the round."""
    if not target.alive:
        raise TenfootError(f"{target.name} is already dead. Choose another target.")
    if marked(who, Mark.BLIND) and not anyway:
        raise TenfootError(f"{who.name} is blind and cannot attack. End the condition, or add --anyway.")
    fight = _take_action(table, who, anyway=anyway)
    style = _style(table, fight, who, target, weapon)
    if style.has(UNLOADED):
        raise TenfootError(f"{who.name} must reload first. Declare `reload`, or choose another weapon.")
    if fight and style.two_handed:
        fight.unshielded.append(who.id)
    opening = _come_at(table, fight, who, target, style) if fight and not style.missile else PLAIN
    hit = Hit.MISS
    if opening:
        opening = replace(opening, mods=(*opening.mods, Mod(modifier, "situation")), behind=behind)
        if behind and not style.missile and has(table, who, Feature.BACKSTAB):
            opening = backstab(table, opening)
        hit = fall_upon(table, fight, who, target, style, opening)
    _settle(table, fight)
    return hit


def _come_at(table: BX, fight: Fight, who: Adventurer, target: Adventurer, style: Style) -> Opening | None:
    """From wherever they stand, at a charge if they declared one. None if a braced weapon stops them."""
    fight.advanced[who.id] = fight.advanced.get(who.id, 0) + gap(fight, who, target)
    declared = fight.declared.get(who.id)
    if declared and declared.deed is Deed.CHARGE and who.id not in fight.charging:
        return charge(table, fight, who, target, style, early=declared.early)
    fight.engaged[who.id] = target.id
    return PLAIN


def _style(table: BX, fight: Fight | None, who: Adventurer, target: Adventurer, weapon: str) -> Style:
    if weapon or fight is None:
        return next(style for style in styles(table, who) if weapon in ("", style.name))
    declared = fight.declared.get(who.id, Intent())
    return style_for(table, fight, Field(table), who, target, Intent(weapon=declared.weapon))


@action("cast", example="Ada Sleep --targets goblins", player=True)
def cast(
    table: BX,
    who: Adventurer,
    spell: Annotated[str, Arg("A prepared spell, a scroll, a wand or a potion.", choices=_spells, open=True)],
    targets: Annotated[list[Adventurer] | None, Arg("The obvious ones, if left out.")] = None,
    anyway: Again = False,
) -> None:
    """Cast a spell. Before a round's initiative, this declares it."""
    label, casting = casting_named(table, who, spell)
    fight = table.fight(Fight)
    if fight and not anyway:
        was = fight.declared.get(who.id, Intent())
        if not targets and was.spell == label:
            targets = table.creatures([was.target, *was.others])
        _declare_spell(table, fight, who, label, targets or [])
        if not fight.ranks:
            return
    if fight:
        _take_action(table, who, anyway=anyway)
    elif not who.able:
        raise TenfootError(f"{who.name} is out of action. End the condition first, or choose someone else.")
    go_off(table, who, casting, targets or [])
    _settle(table, fight)


@action("turn-undead", example="Ada", player=True)
def turn_undead(table: BX, who: Cleric, anyway: Again = False) -> None:
    """Try to turn the undead now, as the cleric's action for the round."""
    if reason := hindrance(table, who):
        raise TenfootError(reason)
    fight = _take_action(table, who, anyway=anyway)
    turn(table, who)
    _settle(table, fight)


@action("leader", "Name a leader", example="Ada")
@part_of("bx.round")
def name_leader(table: BX, who: Adventurer) -> None:
    """Make someone the leader of their side, for +1 to its initiative."""
    for other in table.present():
        if other.side == who.side:
            timing.end_kind(table, other, LEADER)
    timing.begin(table, who, Effect(kind=LEADER, note="+1 to the side’s initiative"))
    table.say("{who} leads.", who=who)
