from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from tenfoot import kit
from tenfoot.kit import slots


class Rogue(kit.Creature, kw_only=True):
    calling: str = ""
    edge: int = 0
    grit: int = 4
    max_grit: int = 4


Grit = kit.Table[Rogue]

RULESET = kit.Ruleset(
    name="grit",
    title="Grit",
    summary="One roll, two figures, and every success may have its price.",
    credit="Written as Tenfoot’s example.",
    modules=(__name__,),
    creature=Rogue,
    tests=("risk",),
)


class Risk(StrEnum):
    FAILURE = "failure"
    COSTLY = "costly"
    SUCCESS = "success"


CLEAN = kit.Option("clean_success", 10, "grit.risk", "The least total that succeeds at no cost.", least=7, most=20)


@kit.check("grit.risk")
def risk(table: Grit, edge: int = 0, *, by: Rogue | None = None) -> Risk:
    """Roll 2d6 + Edge. 6 or less fails, 7 to 9 succeeds at a cost, and 10 or more succeeds."""
    total = table.roll("2d6", "risk", by=by, mods=[kit.Mod(edge, "Edge")]).total
    return Risk.SUCCESS if total >= CLEAN(table) else Risk.COSTLY if total >= 7 else Risk.FAILURE


@kit.action("risk", "Take a risk", example="Ada", player=True)
def take_risk(table: Grit, who: Rogue) -> Risk:
    """Try something dangerous."""
    return risk(table, who.edge, by=who)


@kit.fills(slots.hurt)
@kit.rule("grit.harm")
def hurt(table: Grit, who: Rogue, amount: int) -> None:
    """Harm comes off Grit. With none left, you are dead."""
    who.grit = max(who.grit - amount, 0)
    table.say("{who} takes {amount} harm.", who=who, amount=amount)
    if who.grit == 0:
        who.standing = kit.Standing.DEAD
        table.say("{who} dies.", who=who)


@kit.fills(slots.mend)
def mend(table: Grit, who: Rogue, amount: int) -> None:
    who.grit = min(who.grit + amount, who.max_grit)
    table.say("{who} recovers.", who=who)


@kit.fills(slots.play_round)
@kit.rule("grit.round")
def play_round(table: Grit) -> None:
    """Each character takes a risk against the first foe standing. Unless it fails, they deal 1d6 harm. Unless it
    succeeds at no cost, they take 1 harm, plus the foe's Edge."""
    fight = kit.must_be_fighting(table)
    for who in table.allies():
        for foe in table.enemies()[:1]:
            outcome = take_risk(table, who)
            if outcome is not Risk.FAILURE:
                hurt(table, foe, table.roll("1d6", "harm", by=who).total)
            if outcome is not Risk.SUCCESS:
                hurt(table, who, max(1 + foe.edge, 0))
    fight.round += 1
    kit.timing.advance(table, kit.timing.rounds(table, 1))


@kit.panel("encounter", order=20)
def the_round(table: Grit) -> kit.Panel:
    return kit.Panel("", [[kit.Button("Fight a round", "round", key="n", primary=True)]])


@kit.fills(slots.draw_sheet)
def draw_sheet(table: Grit, who: Rogue) -> kit.Sheet:
    odds = kit.chance(table, [Risk.COSTLY, Risk.SUCCESS], take_risk, who)
    return kit.Sheet(
        name=who.name,
        subtitle=who.calling,
        vitals=[kit.Figure("Grit", who.grit, who.max_grit), kit.Figure("Edge", who.edge)],
        buttons=[kit.Button("Risk", "risk", {"who": who.name}, key="s", chance=odds)],
    )


class Calling(Struct, frozen=True):
    name: str
    edge: int
    grit: int
    item: str


CALLINGS = kit.Catalog("callings", Calling, Path(__file__).with_name("callings.csv"))


@kit.fills(slots.classes)
def callings(table: Grit) -> list[str]:
    return list(CALLINGS(table))


@kit.fills(slots.new_character)
def new_character(table: Grit, class_: str, level: int) -> Rogue:
    calling = CALLINGS.get(table, class_ or table.pick(callings(table)))
    grit = calling.grit + level - 1
    who = Rogue(name=kit.random_name(table), calling=calling.name, edge=calling.edge, grit=grit, max_grit=grit)
    who.gain(kit.Item(name=calling.item, ready=True))
    return who


@kit.fills(slots.convert)
@kit.rule("grit.monsters")
def convert(table: Grit, block: kit.StatBlock) -> Rogue:
    """A monster has 3 Grit for each Hit Die, and 1 Edge for every three."""
    dice = kit.figures(block).hd
    return Rogue(edge=dice // 3, grit=max(3 * dice, 1), max_grit=max(3 * dice, 1))


@kit.fills(slots.stock_sample)
def stock_sample(table: Grit) -> None:
    for calling in callings(table):
        kit.enlist(table, new_character(table, calling, 1))
