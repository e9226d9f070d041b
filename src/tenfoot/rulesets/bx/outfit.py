"""All that a fight needs to know of someone, worked out once and kept for as long as it holds."""

from copy import deepcopy

from msgspec import msgpack

from tenfoot.common.extras.infection import CREEP
from tenfoot.engine.events import EffectEnded, on
from tenfoot.engine.figures import total_of
from tenfoot.rulesets.bx.arms import BREATH, THROWN, Style, all_styles, hands_taken
from tenfoot.rulesets.bx.classes import attack_bonus, class_of, thac0
from tenfoot.rulesets.bx.fight import TARGET_20, has_ability, tagged
from tenfoot.rulesets.bx.gear import Quality, armor_class, shield_of
from tenfoot.rulesets.bx.monsters import NO_ATTACK
from tenfoot.rulesets.bx.state import BX, Adventurer

CHARGES = "Charge"
_LARGE = 4
"""Hit dice from which a monster that is not a person counts as bigger than a human."""
_encoded = msgpack.Encoder().encode


class Outfit:
    """What follows from someone's class, nature, scores and gear."""

    def __init__(self, table: BX, who: Adventurer, basis: tuple[object, ...]) -> None:
        self.basis = basis
        """All that it was worked out from."""
        self.class_ = class_of(table, who)
        self.bonus = attack_bonus(table, who)
        self.thac0 = None if TARGET_20(table) else thac0(table, who)
        """Where the matrix is used."""
        self.large = who.level >= _LARGE and not tagged(who, "person")
        self.unseen = has_ability(who, "Invisible")

        self.styles = all_styles(table, who)
        known = list(self.styles.values())
        self.close = [style for style in known if not style.missile] or known
        self.shots = [style for style in known if style.missile and not _is_spared(style)]
        self.breath = next((style for style in known if who.nature and style.blows[-1].name == BREATH), None)
        self.prefers_missiles = known[0].missile
        special = self.breath or has_ability(who, CHARGES) or who.attacks == NO_ATTACK or who.kind == CREEP
        self.usual = None if special or self.close[0].missile else self.close[0]
        """What they always fight with in melee, if they have no tricks to choose from."""

        self.shielded = shield_of(table, who) is not None
        effects = total_of(who.mods("armour"))
        self.ac = armor_class(table, who, shield=False) + effects, armor_class(table, who) + effects
        """Without and with any shield, before effects."""


def _is_spared(style: Style) -> bool:
    """Nobody throws it unless they are told to."""
    return style.packed or style.has(Quality.SPLASH) or (style.has(THROWN) and style.has(Quality.MELEE))


def outfit(table: BX, who: Adventurer) -> Outfit:
    """It is checked against what it follows from: every time, or at a steady table only after `look_again`.

    Code that runs at every blow looks in `table.held` for itself first.
    """
    held: Outfit | None = table.held.get(who.id)
    if held:
        return held
    under = (hands_taken(table, who), [effect.kind for effect in who.effects]) if who.effects else None
    figures = who.class_, who.level, who.kind, who.role, who.nature, who.attacks, who.natural_ac
    basis = who.items, who.scores, under, figures
    last: Outfit | None = table.rulebook.memory.get(who.id)
    if last is None or last.basis != basis:
        last = _worked_out(table, who, basis)
        if who.id not in table.held:  # After a change in mid-fight, the next fight will want the old one.
            table.rulebook.keep(who.id, last)
    if table.steady:
        table.held[who.id] = last
    return last


def _worked_out(table: BX, who: Adventurer, basis: tuple[object, ...]) -> Outfit:
    found: Outfit | None = table.rulebook.memory.get(key := (Outfit, _encoded(basis)))
    return found or table.rulebook.keep(key, Outfit(table, who, (*deepcopy(basis[:2]), *basis[2:])))


def look_again(table: BX, who: Adventurer) -> None:
    """Any rule that changes someone's gear or figures during a fight calls this."""
    if table.steady:
        table.held[who.id] = None


@on(EffectEnded)
def _free_a_hand(table: BX, ended: EffectEnded) -> None:
    table.held.pop(ended.bearer.id, None)


def styles(table: BX, who: Adventurer) -> list[Style]:
    return list(outfit(table, who).styles.values())
