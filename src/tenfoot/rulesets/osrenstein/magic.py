"""Miracles and spells as data, and what they have in common: damage, conditions and answers from the referee."""

from typing import Annotated

from msgspec import Meta, Struct

from tenfoot.kit import Catalog, Effect, Standing, TenfootError, timing
from tenfoot.kit.characters import Cast
from tenfoot.kit.fight import hurt
from tenfoot.kit.world import note_burn
from tenfoot.rulesets.osrenstein.favor import MIRACLE_OF, until_observance
from tenfoot.rulesets.osrenstein.health import regain
from tenfoot.rulesets.osrenstein.state import CONCENTRATION, DATA, Dice, Hero, Osr


class Magic(Struct, frozen=True, kw_only=True):
    name: str
    level: Annotated[int, Meta(ge=1, le=9)]
    text: str = ""
    targets: int = 1
    """The most that it takes. With 0 it is on the caster."""
    resisted: bool = False
    damage: Dice = ""
    fire: bool = False
    heals: Dice = ""
    condition: str = ""
    modifiers: dict[str, int] = {}
    disabling: bool = False
    lasts: str = ""
    """A span, “concentration” or “observance”. With none, until something ends it."""
    asks: str = ""
    """What the referee is asked, for the journal."""


class Miracle(Magic, frozen=True, kw_only=True):
    sphere: str
    cost: int = 1
    on_others: bool = False
    """By touch, and never on the cleric."""
    subject: str = ""
    """What the cleric must name."""
    cures: tuple[str, ...] = ()
    """Kinds of affliction."""

    def prayer(self, who: Hero, targets: list[Hero], subject: str, item: str = "") -> "Prayer":
        if self.subject and not subject:
            raise TenfootError(f"{self.name} needs a subject. Name {self.subject}.")
        return Prayer(who=who, spell=self.name, spell_level=self.level, targets=[*targets], item=item, subject=subject)


class Prayer(Cast, kw_only=True):
    """The casting of a miracle."""

    subject: str = ""


class Working(Struct, frozen=True):
    miracle: Miracle
    cleric: Hero
    power: int
    targets: list[Hero]
    subject: str


MIRACLES = Catalog("miracles", Miracle, DATA / "miracles.toml")


def aimed_at(magic: Magic, caster: Hero, targets: list[Hero] | None) -> list[Hero]:
    if not magic.targets:
        return [caster]
    targets = [who for who in targets or () if who.standing is not Standing.FLED or who.side == caster.side] or targets
    if not targets and (magic.resisted or magic.damage):
        raise TenfootError(f"{magic.name} needs a target. Name one.")
    if targets and len(targets) > magic.targets:
        raise TenfootError(f"{magic.name} takes at most {magic.targets} at once. Name fewer.")
    return targets or [caster]


def lay_on(table: Osr, caster: Hero, magic: Magic, target: Hero, *, divine: bool) -> Effect:
    """Put its condition on someone, in place of any earlier casting."""
    kind = magic.condition or magic.name
    timing.end_kind(table, target, kind)
    effect = Effect(kind=kind, source=caster.id, modifiers=dict(magic.modifiers), disabling=magic.disabling)
    if divine:
        effect.params[MIRACLE_OF] = caster.id
    if magic.lasts == "concentration":
        effect.ends, lasting = CONCENTRATION, None
    elif magic.lasts == "observance":
        lasting = until_observance(table, caster)
    else:
        lasting = timing.duration(table, magic.lasts) if magic.lasts else None
    return timing.begin(table, target, effect, lasting)


def take_hold(table: Osr, caster: Hero, magic: Magic, targets: list[Hero], *, divine: bool) -> None:
    living = [target for target in targets if target.alive]
    if magic.damage and living:
        amount = max(table.roll(magic.damage, "damage", by=caster).total, 0)
        for target in living:
            note_burn(target, amount if magic.fire else 0)
            hurt(table, target, amount)
    for target in (target for target in living if target.alive):
        if magic.heals:
            regain(table, target, table.roll(magic.heals, "healing", by=caster).total)
        if magic.condition or magic.lasts:
            table.say("{who}: {effect}.", who=target, effect=lay_on(table, caster, magic, target, divine=divine).kind)
    if magic.asks:
        reveal(table, caster, f"{magic.name}: {magic.asks}")


def reveal(table: Osr, who: Hero, question: str) -> str:
    """Ask the referee what magic shows, and record it."""
    answer = table.choose(question, (), default="Nothing.", kind="revelation")
    table.say("{who} learns: {answer}", aside="{question}", who=who, answer=answer, question=question)
    return answer
