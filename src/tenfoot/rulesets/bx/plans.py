"""What everyone means to do in a round: as declared, or else the obvious thing."""

from msgspec.structs import replace

from tenfoot.common.extras.creep import prey
from tenfoot.engine.creatures import ACTIVE, ANIMAL, NPC, PARTY
from tenfoot.engine.options import Option
from tenfoot.rulesets.bx.arms import UNLOADED, Style
from tenfoot.rulesets.bx.classes import Feature
from tenfoot.rulesets.bx.fight import (
    ATTACK,
    REACH,
    Deed,
    Fight,
    Intent,
    Mark,
    Phase,
    adversary,
    gap,
    has_ability,
    is_engaged,
    marked,
    opponents,
)
from tenfoot.rulesets.bx.gear import Quality
from tenfoot.rulesets.bx.magic import is_subject
from tenfoot.rulesets.bx.melee import pace
from tenfoot.rulesets.bx.missiles import range_mods
from tenfoot.rulesets.bx.monsters import NO_ATTACK
from tenfoot.rulesets.bx.outfit import CHARGES, outfit
from tenfoot.rulesets.bx.specials import breaths_left
from tenfoot.rulesets.bx.spells import Casting, memorised, working_of
from tenfoot.rulesets.bx.state import BX, Adventurer
from tenfoot.rulesets.bx.turning import hindrance, needs

FRONT = Option("front_rank", 3, "bx.round", "How many at the head of the marching order meet a foe first.", least=1)
NO_SPELL = "none"
_PHASES = {
    Deed.CAST: Phase.SPELLS,
    Deed.TURN: Phase.SPELLS,
    Deed.USE: Phase.MISSILES,
    Deed.WITHDRAW: Phase.MISSILES,
    Deed.FLEE: Phase.MISSILES,
    Deed.RELOAD: Phase.SLOW,
    Deed.OTHER: Phase.SLOW,
}
IDLE = Intent(Deed.OTHER, phase=Phase.SLOW)
_UNDECLARED = Intent(early=True)
_BRACE, _TURNING = Deed.BRACE, Feature.TURNING


class Field:
    """Who is up and fighting at one moment, worked out once for everyone's plans."""

    def __init__(self, table: BX) -> None:
        self.up: list[Adventurer] = []
        self.sides: dict[str, list[Adventurer]] = {}
        for who in table.everyone():
            if who.standing is ACTIVE and (not who.effects or who.able) and who.role is not ANIMAL and not who.parked:
                self.up.append(who)
                self.sides.setdefault(who.side, []).append(who)
        self.front = FRONT(table)
        self.tactical = table.answerer.has_tactic("target")
        self._seen: dict[str, list[Adventurer]] = {}

    def seen_by(self, side: str) -> list[Adventurer]:
        """The foes that a side can see."""
        seen = self._seen.get(side)
        if seen is None:
            seen = self._seen[side] = [
                foe
                for foe in self.up
                if foe.side != side and not foe.hidden and not (foe.effects and marked(foe, Mark.INVISIBLE))
            ]
        return seen

    def foes(self, who: Adventurer) -> list[Adventurer]:
        """Those they could go for. The invisible come last of all."""
        seen = prey(who, self.seen_by(who.side))
        return seen or prey(who, [foe for foe in self.up if foe.side != who.side and not foe.hidden])

    def place(self, who: Adventurer) -> int:
        """In their side's marching order, from 0."""
        try:
            return self.sides[who.side].index(who)
        except (KeyError, ValueError):  # One who has fallen, and yet acts.
            return 0

    def facing(self, who: Adventurer, foes: list[Adventurer]) -> Adventurer:
        """The one opposite them in the line. Only the head of the party's marching order is met at first."""
        front = foes if who.side == PARTY else foes[: self.front]
        return front[self.place(who) % len(front)]


def plan_for(table: BX, fight: Fight, field: Field, who: Adventurer, declared: Intent | None = None) -> Intent:
    """What someone will do, and in which phase. Most have nothing to decide but whom to swing at."""
    declared = declared or fight.declared.get(who.id)
    known = table.held.get(who.id) or outfit(table, who)
    if (usual := known.usual) and not (declared or who.effects or who.hidden or field.tactical):
        target = adversary(table, fight, who) if fight.engaged else None
        if not (target or known.shots) and (foes := field.seen_by(who.side)):
            target = field.facing(who, foes)
        if target:
            return Intent(ATTACK, target.id, usual.name, usual.phase, usual.two_handed, True)
    return weighed_plan(table, fight, field, who, declared)


def weighed_plan(table: BX, fight: Fight, field: Field, who: Adventurer, declared: Intent | None) -> Intent:
    if declared and declared.deed in _PHASES:
        return replace(declared, phase=_PHASES[declared.deed])
    if not declared and (who.hidden or who.attacks == NO_ATTACK or (who.effects and marked(who, Mark.CHARMED))):
        return IDLE
    intent = declared or _UNDECLARED
    target = None if who.effects and marked(who, Mark.BLIND) else aim(table, fight, field, who, intent.target)
    if target is None:
        return IDLE
    style, deed = style_for(table, fight, field, who, target, intent), intent.deed
    if style.missile and style.has(UNLOADED):
        return Intent(Deed.RELOAD, phase=Phase.SLOW)
    if style.missile:
        deed = ATTACK
    elif not declared and has_ability(who, CHARGES) and who.id not in fight.engaged:
        deed = Deed.CHARGE
    phase = Phase.SLOW if deed is _BRACE else style.phase
    return Intent(deed, target.id, style.name, phase, style.two_handed, intent.early)


def aim(table: BX, fight: Fight, field: Field, who: Adventurer, wanted: str) -> Adventurer | None:
    """The target that they named; or else one that they are in melee with; or else one at the front."""
    if wanted and (named := table.creature(wanted)) and named.standing is ACTIVE and prey(who, [named]):
        return named
    near = prey(who, opponents(table, fight, who)) if is_engaged(fight, who) else None
    if near and not field.tactical:
        return near[0]
    foes = field.foes(who)
    if not foes:
        return None
    obvious = near[0] if near else field.facing(who, foes)
    return _chosen(table, who, foes, obvious) if field.tactical else obvious


def _chosen(table: BX, who: Adventurer, foes: list[Adventurer], obvious: Adventurer) -> Adventurer:
    by_name = {foe.name: foe for foe in foes}
    name = table.choose(f"{who.name}’s target", list(by_name), default=obvious.name, kind="target", by=who)
    return by_name.get(name, obvious)


def style_for(table: BX, fight: Fight, field: Field, who: Adventurer, target: Adventurer, intent: Intent) -> Style:
    """The weapon that they named, if they can use it; or else a breath, a shot from the rear, or their best."""
    known = outfit(table, who)
    named = known.styles.get(intent.weapon)
    if named and not named.missile:
        return named
    if named and _is_free(table, fight, who, intent):
        return named
    if known.breath and fight.round % 2 and breaths_left(who) > 0:
        return known.breath
    if intent.deed is _BRACE:
        return max(known.close, key=lambda style: style.has(Quality.BRACE) and not style.missile)
    if known.shots and _is_free(table, fight, who, intent):
        far = fight.distance and gap(fight, who, target) > pace(table, who) + REACH
        if far or known.prefers_missiles or field.place(who) >= field.front:
            for style in known.shots:
                if range_mods(table, fight, who, target, style) is not None:
                    return style
    return known.close[0]


def _is_free(table: BX, fight: Fight, who: Adventurer, intent: Intent) -> bool:
    """To shoot."""
    return intent.deed is ATTACK and not adversary(table, fight, who)


def declare_for_the_unplayed(table: BX, fight: Fight, field: Field, able: list[Adventurer]) -> None:
    """Flight, a spell or turning, if tactics or good sense say so."""
    attended, may_flee = table.answerer.attended, table.answerer.has_tactic("flee")
    for who in able:
        if not who.class_ or (attended and who.role is not NPC) or who.hidden or who.id in fight.declared:
            continue
        wavering = may_flee and who.side == PARTY and 2 * who.hp <= who.max_hp
        if wavering and table.offer(f"{who.name} is badly hurt. Flee?", default=False, kind="flee", by=who):
            fight.declared[who.id] = Intent(Deed.FLEE)
        elif who.prepared and (declared := _spell_for(table, field, who)):
            fight.declared[who.id] = declared
        elif _TURNING in outfit(table, who).class_.features and _would_turn(table, field, who):
            fight.declared[who.id] = Intent(Deed.TURN)


def _spell_for(table: BX, field: Field, who: Adventurer) -> Intent | None:
    if who.effects and marked(who, Mark.SILENT):
        return None
    known, label = memorised(table, who), NO_SPELL
    for name, casting in known.items():
        if _is_worth(table, field, who, casting):
            label = name
            break
    if table.answerer.has_tactic("spell"):
        label = table.choose(f"{who.name}’s spell", [NO_SPELL, *known], default=label, kind="spell", by=who)
    return Intent(Deed.CAST, spell=label, source=known[label].source) if label in known else None


def _would_turn(table: BX, field: Field, who: Adventurer) -> bool:
    for foe in field.seen_by(who.side):
        if foe.nature and "undead" in foe.nature.tags and needs(table, who.level, foe) != "-":
            return not hindrance(table, who)
    return False


def _is_worth(table: BX, field: Field, who: Adventurer, casting: Casting) -> bool:
    working = working_of(table, casting.name)
    if working.heals:
        return any(2 * friend.hp <= friend.max_hp for friend in field.sides[who.side])
    if working.aim not in ("foe", "foes") or working.touch or not (working.harms or working.kills or working.disabling):
        return False
    targets = field.foes(who)
    return any(is_subject(target, working, alone=len(targets) == 1) for target in targets)
