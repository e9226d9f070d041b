"""Ability scores under any ruleset: what someone has, what that is worth, and Hit Dice."""

from msgspec import Struct

from tenfoot.engine.catalogs import Catalog
from tenfoot.engine.creatures import Creature
from tenfoot.engine.memo import remembered
from tenfoot.engine.steps import figure, step
from tenfoot.engine.table import AnyTable
from tenfoot.game import slots
from tenfoot.game.basegame import DATA
from tenfoot.game.editing import editables, set_figure
from tenfoot.game.figures import level


class Step(Struct, frozen=True):
    """The figures for scores of `least` and above, up to the next step."""

    least: int
    modifier: int = 0
    reaction: int = 0
    doors: int = 2
    languages: int = 0
    xp_percent: int = 0


SCALE = Catalog("modifier-scale", Step, DATA / "abilities.csv")
_AVERAGE = Step(0)


@remembered
def step_for(table: AnyTable, score: int) -> Step:
    best = None
    for band in SCALE(table).values():
        if band.least <= max(score, 0) and (best is None or band.least > best.least):
            best = band
    return best or _AVERAGE


@figure("score modifier")
def modifier_for(table: AnyTable, score: int) -> int:
    """The modifier that a score gives, whoever has it: from −3 to +3 on the base game's scale."""
    return step_for(table, score).modifier


def scores_of(table: AnyTable, who: Creature) -> dict[str, int]:
    """As the ruleset names them, such as “str”. A game with no abilities has none."""
    scores = slots.character_facts(table, who).get("scores")
    return scores if isinstance(scores, dict) else {}


def _as_named(scores: dict[str, int], ability: str) -> str:
    """Will stands in for Wisdom."""
    return "wil" if ability == "wis" and ability not in scores else ability


@figure("ability")
def score_of(table: AnyTable, who: Creature, ability: str) -> int:
    """Someone's score in an ability such as “str” or “dex”, which is 10 if they have no such ability."""
    scores = scores_of(table, who)
    return scores.get(_as_named(scores, ability), 10)


@step("ability set")
def set_score(table: AnyTable, who: Creature, ability: str, amount: int) -> None:
    """One of someone's scores becomes this amount, if they have that ability."""
    scores = scores_of(table, who)
    if (named := _as_named(scores, ability)) in scores:
        label = next((label for label in editables(who) if label.casefold().startswith(named)), named)
        set_figure(table, who, label, str(max(amount, 0)))


@figure("modifier")
def modifier_of(table: AnyTable, who: Creature, ability: str) -> int:
    """What one of someone's abilities adds to their rolls."""
    return modifier_for(table, score_of(table, who, ability))


@figure("prime requisite")
def prime_requisite(table: AnyTable, who: Creature) -> str:
    """The ability that matters most to someone's class, or nothing."""
    return ""


@figure("hit dice")
def hit_dice(table: AnyTable, who: Creature) -> int:
    """How many hit dice someone counts as having: at least 1."""
    return max(level(table, who), 1)
