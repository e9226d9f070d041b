"""The bestiary, and monsters brought over from Basic/Expert."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace

from tenfoot.kit import Catalog, Mod, StatBlock, figures, fills, original, rule, slots
from tenfoot.kit.characters import arm_with, max_hp
from tenfoot.kit.fight import Blow
from tenfoot.kit.foes import ease_blow
from tenfoot.kit.rules import Whose
from tenfoot.rulesets.osrplus.figures import max_mp
from tenfoot.rulesets.osrplus.level import HP_A_LEVEL
from tenfoot.rulesets.osrplus.state import DATA, Hero, Plus, Rank

_MOST_ATTACKS = 6


class Foe(Struct, frozen=True):
    mighty: int = 0
    deft: int = 0
    smart: int = 0
    rank: Rank = Rank.FULL
    extra_hp: int = 0
    damage: int = 0
    attacks: int = 1
    soak: int = 0
    skills: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    notes: str = ""


class Step(Struct, frozen=True):
    """The attributes of a monster of at least these Hit Dice, and the soak of one with this AC or better."""

    hd: int = 0
    mighty: int = 0
    deft: int = 0
    smart: int = 0
    ac: int = 9
    soak: int = 0


FOES = Catalog("foes", Foe, DATA / "foes.csv")
STEPS = Catalog("conversion", Step, DATA / "conversion.csv")


def _bring_to_life(table: Plus, foe: Foe) -> Hero:
    who = Hero(**{name: value for name, value in asdict(foe).items() if name != "gear"})
    who.skills = list(foe.skills)
    who.hp, who.mp = max_hp(table, who), max_mp(table, who)
    arm_with(table, who, foe.gear)
    return who


@fills(slots.own_foe)
def _own_foe(table: Plus, name: str) -> Hero:
    return _bring_to_life(table, FOES.get(table, name))


@fills(slots.convert)
@rule("osrplus.conversion", Whose.OURS, secret=True)
def convert(table: Plus, block: StatBlock) -> Hero:
    """A Basic/Expert monster takes its attributes from its Hit Dice and its soak from its AC, by the conversion list.
    Each Hit Die after the first is 2 more HP, and one of less than a full die is a minion. It keeps up to six attacks,
    and each deals 1 more than half of their average highest roll: 3 for 1d4, 4 for 1d6, 5 for 1d8. The higher of
    two dice counts as the one die with its average.
    """
    stated, steps = figures(block), STEPS(table).values()
    step = max((step for step in steps if step.hd <= stated.hd), key=lambda step: step.hd, default=Step())
    attacks = [attack for attack in stated.blows if attack.damage]
    count = sum(attack.count for attack in attacks)
    most = sum(attack.count * attack.heft for attack in attacks)
    foe = Foe(
        mighty=step.mighty,
        deft=step.deft,
        smart=step.smart,
        rank=Rank.MINION if (stated.hd, stated.plus) < (1, 0) else Rank.FULL,
        extra_hp=HP_A_LEVEL * max(stated.hd - 1, 0),
        damage=max(most // (2 * count) + 1, 1) if count else 0,
        attacks=min(count, _MOST_ATTACKS),
        soak=max((step.soak for step in steps if stated.ac <= step.ac), default=0),
        notes=block.remarks,
    )
    return replace(_bring_to_life(table, foe), level=max(stated.hd, 1))


@fills(ease_blow)
@rule("osrplus.powers", Whose.OURS, secret=True)
def _on_a_d6(table: Plus, blow: Blow[Hero], mods: Sequence[Mod]) -> None:
    """A converted monster keeps its powers. A save is a check at TN 7: Mighty against death, poison, paralysis and
    petrification, Deft against wands and breath, and Smart against spells. A modifier to hit is halved, rounding away
    from nothing. Its blows stand for its attacks in order, and one that soak and armour points take whole delivers
    nothing. The dice of a breath or a hug are rolled as they stand.
    """
    halved = [replace(mod, value=(mod.value + (mod.value > 0)) // 2) for mod in mods]
    original(ease_blow)(table, blow, halved)
