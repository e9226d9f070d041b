"""What everyone means to do in a round: as declared, or else the obvious thing."""

from msgspec.structs import replace

from tenfoot.common.play.creep import prey
from tenfoot.engine.creatures import ACTIVE, ANIMAL, PARTY
from tenfoot.engine.options import Option
from tenfoot.rulesets.bx.arms import UNLOADED, Style, outfit
from tenfoot.rulesets.bx.classes import Feature, class_of
from tenfoot.rulesets.bx.fight import ATTACK, REACH, Deed, Fight, Intent, Mark, Phase, gap, marked, opponents, tagged
from tenfoot.rulesets.bx.gear import Quality
from tenfoot.rulesets.bx.magic import is_subject
from tenfoot.rulesets.bx.melee import pace
from tenfoot.rulesets.bx.missiles import range_mods
from tenfoot.rulesets.bx.monsters import NO_ATTACK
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
_UNDECLARED = Intent()
_BRACE, _MELEE, _TURNING = Deed.BRACE, Phase.MELEE, Feature.TURNING


class Field:
    """Who is up and fighting at one moment, worked out once for everyone's plans."""

    def __init__(self, table: BX) -> None:
        self.others = table.others()
        self.everyone = table.party() + self.others
        self.up: list[Adventurer] = []
        self.sides: dict[str, list[Adventurer]] = {}
        self.places: dict[str, int] = {}
        for who in self.everyone:
            if who.able and who.role is not ANIMAL:
                side = self.sides.setdefault(who.side, [])
                self.places[who.id] = len(side)
                side.append(who)
                self.up.append(who)
        self.front = FRONT(table)
        self.tactical = table.answerer.has_tactic("target")
        self._foes: dict[str, tuple[list[Adventurer], list[Adventurer]]] = {}

    def foes(self, who: Adventurer) -> list[Adventurer]:
        """Those they could go for. The invisible come last of all."""
        if who.side not in self._foes:
            known = [foe for foe in self.up if foe.side != who.side and not foe.hidden]
            self._foes[who.side] = [foe for foe in known if not (foe.effects and marked(foe, Mark.INVISIBLE))], known
        seen, known = self._foes[who.side]
        return prey(who, seen) or prey(who, known)


def plan_for(table: BX, fight: Fight, field: Field, who: Adventurer, forced: Intent | None = None) -> Intent:
    declared = forced or fight.declared.get(who.id)
    if declared is None:
        if who.hidden or who.attacks == NO_ATTACK or (who.effects and marked(who, Mark.CHARMED)):
            return Intent(Deed.OTHER, phase=Phase.SLOW)
        declared = _UNDECLARED
    elif declared.deed in _PHASES:
        return replace(declared, phase=_PHASES[declared.deed])
    target = None if who.effects and marked(who, Mark.BLIND) else aim(table, fight, field, who, declared.target)
    if target is None:
        return Intent(Deed.OTHER, phase=Phase.SLOW)
    style, deed = style_for(table, fight, field, who, target, declared), declared.deed
    if style.missile:
        if style.has(UNLOADED):
            return Intent(Deed.RELOAD, phase=Phase.SLOW)
        deed = ATTACK
    elif declared is _UNDECLARED and who.nature and "Charge" in who.nature.abilities and who.id not in fight.engaged:
        deed = Deed.CHARGE
    phase = Phase.SLOW if style.slow or deed is _BRACE else Phase.MISSILES if style.missile else _MELEE
    early = declared.early or declared is _UNDECLARED
    return Intent(deed, target.id, style.name, early=early, phase=phase, both_hands=style.two_handed)


def aim(table: BX, fight: Fight, field: Field, who: Adventurer, wanted: str = "") -> Adventurer | None:
    """The target that they named; or else one that they are in melee with; or else one at the front."""
    if wanted and (named := table.creature(wanted)) and named.standing is ACTIVE and prey(who, [named]):
        return named
    near = prey(who, opponents(table, fight, who)) if fight.engaged else None
    if near and not field.tactical:
        return near[0]
    foes = field.foes(who)
    if not foes:
        return None
    front = foes if who.side == PARTY else foes[: field.front]
    obvious = near[0] if near else front[field.places.get(who.id, 0) % len(front)]
    return _chosen(table, who, foes, obvious) if field.tactical else obvious


def _chosen(table: BX, who: Adventurer, foes: list[Adventurer], obvious: Adventurer) -> Adventurer:
    by_name = {foe.name: foe for foe in foes}
    name = table.choose(f"{who.name}’s target", list(by_name), default=obvious.name, kind="target", by=who)
    return by_name.get(name, obvious)


def style_for(table: BX, fight: Fight, field: Field, who: Adventurer, target: Adventurer, intent: Intent) -> Style:
    """The weapon that they named, if they can use it; or else a breath, a shot from the rear, or their best."""
    known = outfit(table, who)
    if len(known.styles) == 1:
        return known.close[0]
    named = known.styles.get(intent.weapon)
    if named and not named.missile:
        return named
    if named and _is_free(table, fight, who, intent):
        return named
    if known.breath and who.nature and fight.round % 2 and breaths_left(who) > 0:
        return known.breath
    if intent.deed is _BRACE:
        return max(known.close, key=lambda style: style.has(Quality.BRACE) and not style.missile)
    if known.shots and _is_free(table, fight, who, intent):
        far = fight.distance and gap(fight, who, target) > pace(table, who) + REACH
        if far or known.prefers_missiles or field.places.get(who.id, 0) >= field.front:
            for style in known.shots:
                if range_mods(table, fight, who, target, style) is not None:
                    return style
    return known.close[0]


def _is_free(table: BX, fight: Fight, who: Adventurer, intent: Intent) -> bool:
    """To shoot."""
    return intent.deed is ATTACK and not opponents(table, fight, who)


def think(table: BX, fight: Fight, field: Field, who: Adventurer) -> None:
    """Declare for someone whom no person is playing: flight, a spell or turning, if tactics or good sense say so."""
    wavering = who.side == PARTY and 2 * who.hp <= who.max_hp and not table.answerer.attended
    if wavering and table.offer(f"{who.name} is badly hurt. Flee?", default=False, kind="flee", by=who):
        fight.declared[who.id] = Intent(Deed.FLEE)
    elif who.prepared and (declared := _spell_for(table, field, who)):
        fight.declared[who.id] = declared
    elif _TURNING in class_of(table, who).features and _would_turn(table, field, who):
        fight.declared[who.id] = Intent(Deed.TURN)


def _spell_for(table: BX, field: Field, who: Adventurer) -> Intent | None:
    if marked(who, Mark.SILENT):
        return None
    known = memorised(table, who)
    label = next((label for label, casting in known.items() if _is_worth(table, field, who, casting)), NO_SPELL)
    if not table.answerer.attended:
        label = table.choose(f"{who.name}’s spell", [NO_SPELL, *known], default=label, kind="spell", by=who)
    return Intent(Deed.CAST, spell=label, source=known[label].source) if label in known else None


def _would_turn(table: BX, field: Field, who: Adventurer) -> bool:
    for foe in field.foes(who):
        if tagged(foe, "undead") and needs(table, who.level, foe) != "-":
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
