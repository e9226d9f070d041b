"""What everyone means to do in a round: as declared, or else the obvious thing."""

from msgspec.structs import replace

from tenfoot.common.play.creep import prey
from tenfoot.engine.creatures import PARTY, Role, Standing
from tenfoot.engine.options import Option
from tenfoot.rulesets.bx.arms import THROWN, UNLOADED, Style, styles
from tenfoot.rulesets.bx.classes import Feature, has
from tenfoot.rulesets.bx.fight import REACH, Deed, Fight, Intent, Mark, Phase, gap, marked, opponents, tagged
from tenfoot.rulesets.bx.gear import Quality
from tenfoot.rulesets.bx.magic import is_subject
from tenfoot.rulesets.bx.melee import pace
from tenfoot.rulesets.bx.missiles import range_mods
from tenfoot.rulesets.bx.monsters import NO_ATTACK
from tenfoot.rulesets.bx.specials import BREATH, breaths_left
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


class Field:
    """Who is up and fighting, worked out once for a whole round."""

    def __init__(self, table: BX) -> None:
        self.others = table.others()
        self.everyone = table.party() + self.others
        self.up = [who for who in self.everyone if who.able and who.role is not Role.ANIMAL]
        self.sides: dict[str, list[Adventurer]] = {}
        for who in self.up:
            self.sides.setdefault(who.side, []).append(who)
        self.places = {who.id: place for side in self.sides.values() for place, who in enumerate(side)}
        self._unseen = {who.id for who in self.up if who.effects and marked(who, Mark.INVISIBLE)}
        self._foes = {side: [who for who in self.up if who.side != side and not who.hidden] for side in self.sides}

    def foes(self, who: Adventurer) -> list[Adventurer]:
        """Those they could still go for. The invisible come last of all."""
        found = prey(who, [foe for foe in self._foes.get(who.side, ()) if foe.able])
        return [foe for foe in found if foe.id not in self._unseen] or found if self._unseen else found


def plan_for(table: BX, fight: Fight, field: Field, who: Adventurer, forced: Intent | None = None) -> Intent:
    declared = forced or fight.declared.get(who.id)
    if declared is None:
        if who.hidden or who.attacks == NO_ATTACK or (who.effects and marked(who, Mark.CHARMED)):
            return Intent(Deed.OTHER, phase=Phase.SLOW)
        declared = _UNDECLARED
    if declared.deed in _PHASES:
        return replace(declared, phase=_PHASES[declared.deed])
    target = None if who.effects and marked(who, Mark.BLIND) else aim(table, fight, field, who, declared.target)
    if target is None:
        return Intent(Deed.OTHER, phase=Phase.SLOW)
    style, deed = style_for(table, fight, field, who, target, declared), declared.deed
    if style.has(UNLOADED):
        return Intent(Deed.RELOAD, phase=Phase.SLOW)
    if style.missile:
        deed = Deed.ATTACK
    elif declared is _UNDECLARED and who.nature and "Charge" in who.nature.abilities and who.id not in fight.engaged:
        deed = Deed.CHARGE
    phase = Phase.SLOW if style.slow or deed is Deed.BRACE else Phase.MISSILES if style.missile else Phase.MELEE
    early = declared.early or declared is _UNDECLARED
    return Intent(deed, target.id, style.name, early=early, phase=phase, both_hands=style.two_handed)


def aim(table: BX, fight: Fight, field: Field, who: Adventurer, wanted: str = "") -> Adventurer | None:
    """The target that they named; or else one that they are in melee with; or else one at the front."""
    named = table.state.find(Adventurer, wanted) if wanted else None
    if named and named.standing is Standing.ACTIVE and prey(who, [named]):
        return named
    near = prey(who, opponents(table, fight, who)) if fight.engaged else None
    tactical = table.answerer.has_tactic("target")
    if near and not tactical:
        return near[0]
    foes = field.foes(who)
    if not foes:
        return None
    front = foes if who.side == PARTY else foes[: FRONT(table)]
    obvious = near[0] if near else front[field.places.get(who.id, 0) % len(front)]
    if not tactical:
        return obvious
    name = table.choose(f"{who.name}’s target", [foe.name for foe in foes], default=obvious.name, kind="target", by=who)
    return next((foe for foe in foes if foe.name == name), obvious)


def style_for(table: BX, fight: Fight, field: Field, who: Adventurer, target: Adventurer, intent: Intent) -> Style:
    known = styles(table, who)
    if len(known) == 1:
        return known[0]
    named = next((style for style in known if style.name == intent.weapon), None) if intent.weapon else None
    if named and not named.missile:
        return named
    free = intent.deed is Deed.ATTACK and not opponents(table, fight, who)
    if named and free:
        return named
    breath = next((style for style in known if style.blows[-1].name == BREATH), None) if who.nature else None
    if breath and fight.round % 2 and breaths_left(who) > 0:
        return breath
    close = [style for style in known if not style.missile]
    if intent.deed is Deed.BRACE:
        close = [style for style in close if style.has(Quality.BRACE)] or close
    if free and len(close) < len(known):
        far = fight.distance and gap(fight, who, target) > pace(table, who) + REACH
        if far or known[0].missile or field.places.get(who.id, 0) >= FRONT(table):
            for style in known:
                sparing = style.packed or style.has(Quality.SPLASH) or (style.has(THROWN) and style.has(Quality.MELEE))
                if style.missile and not sparing and range_mods(table, fight, who, target, style) is not None:
                    return style
    return (close or known)[0]


def think(table: BX, fight: Fight, field: Field, who: Adventurer) -> None:
    """Declare for someone whom no person is playing: flight, a spell or turning, if tactics or good sense say so."""
    wavering = who.side == PARTY and 2 * who.hp <= who.max_hp and not table.answerer.attended
    if wavering and table.offer(f"{who.name} is badly hurt. Flee?", default=False, kind="flee", by=who):
        fight.declared[who.id] = Intent(Deed.FLEE)
        return
    if who.prepared and not marked(who, Mark.SILENT):
        known = memorised(table, who)
        label = next((label for label, casting in known.items() if _is_worth(table, field, who, casting)), NO_SPELL)
        if not table.answerer.attended:
            label = table.choose(f"{who.name}’s spell", [NO_SPELL, *known], default=label, kind="spell", by=who)
        if label in known:
            fight.declared[who.id] = Intent(Deed.CAST, spell=label, source=known[label].source)
            return
    undead = [foe for foe in field.foes(who) if tagged(foe, "undead")] if has(table, who, Feature.TURNING) else ()
    if any(needs(table, who.level, foe) != "-" for foe in undead) and not hindrance(table, who):
        fight.declared[who.id] = Intent(Deed.TURN)


def _is_worth(table: BX, field: Field, who: Adventurer, casting: Casting) -> bool:
    working = working_of(table, casting.name)
    if working.heals:
        return any(2 * friend.hp <= friend.max_hp for friend in field.sides[who.side])
    if working.aim not in ("foe", "foes") or working.touch or not (working.harms or working.kills or working.disabling):
        return False
    targets = field.foes(who)
    return any(is_subject(target, working, alone=len(targets) == 1) for target in targets)
