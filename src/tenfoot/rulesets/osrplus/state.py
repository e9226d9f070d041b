"""What this ruleset stores."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from tenfoot.kit import Encounter, Mod, Table
from tenfoot.kit.fight import Opening
from tenfoot.kit.rules import Mortal, slug

DATA = Path(__file__).parent / "data"
NIGHTS_REST = "a night’s rest"
DEATHS_DOOR, STABLE = "Death’s door", "Stabilised"
Count = Annotated[int, Meta(ge=0)]


class Attribute(StrEnum):
    MIGHTY = "mighty"
    DEFT = "deft"
    SMART = "smart"


class Rank(StrEnum):
    FULL = "full"
    MINION = "minion"
    COMMONER = "commoner"


class Die(Struct, frozen=True):
    """A d6 that has finished exploding, with its modifiers."""

    total: int = 0
    first: int = 0
    """The face it began with."""
    explosions: int = 0
    fumbled: bool = False


class Stage(StrEnum):
    CALLED = "called"
    ROLLED = "rolled"
    RESOLVED = "resolved"


class Deed(StrEnum):
    CHECK = "check"
    ATTACK = "attack"
    STABILISE = "stabilise"


class Check(Struct, kw_only=True):
    """One roll's way through the conversation. With no TN and no rival it is a success check."""

    attribute: Attribute
    deed: Deed = Deed.CHECK
    stage: Stage = Stage.CALLED
    tn: int | None = None
    rival: str = ""
    """Whoever opposes it, or is attacked or stabilised."""
    rival_attribute: Attribute | None = None
    rival_skill: str = ""
    weapon: str = ""
    skill: str = ""
    tag: str = ""
    advantage: int = 0
    mods: list[Mod] = []
    die: Die | None = None
    against: Die | None = None
    told: str = ""
    """The outcome, where someone who had already rolled gave it in place of dice, or a replaced rule gave it."""
    damage: int | None = None
    """Likewise the 7 of “hit, 7”."""


class Approach(Opening, frozen=True):
    """What the conversation adds to the circumstances of an attack."""

    tag: str = ""
    wait: bool = False
    """The last blow is rolled and left open."""
    rolled: Check | None = None
    """The check of a blow that was left open, and now falls."""


class Ability(Struct, frozen=True):
    """A spell or a knack, in the table's own words."""

    name: str
    cost: int = 0
    text: str = ""
    modifier: int = 0
    face: Annotated[int, Meta(ge=0, le=6)] = 0
    """What it changes a rolled die to."""
    late: bool = False
    """It may alter a roll that has been resolved."""


class Hero(Mortal, kw_only=True):
    """A character or a foe: both have the same figures."""

    worn_down = ("hp", "mp", "wounds")

    hp: Annotated[int, Meta(title="HP", ge=0)] = 0
    mp: Annotated[int, Meta(title="MP", ge=0)] = 0
    wounds: Count = 0
    fate: Count = 0
    mighty: int = 0
    deft: int = 0
    smart: int = 0
    level: Annotated[int, Meta(ge=1)] = 1
    calling: Annotated[str, Meta(title="Class")] = ""
    skills: list[str] = []
    specialisations: list[str] = []
    story_tags: list[str] = []
    weakness_tags: list[str] = []
    spent_tags: list[str] = []
    extra_hp: Annotated[int, Meta(title="Extra HP", ge=0)] = 0
    extra_mp: Annotated[int, Meta(title="Extra MP", ge=0)] = 0
    rank: Rank = Rank.FULL
    damage: Annotated[int, Meta(title="Natural damage", ge=0)] = 0
    attacks: Annotated[int, Meta(title="Attacks a turn", ge=0, le=20)] = 1
    soak: Annotated[int, Meta(title="Natural soak", ge=0)] = 0
    dents: dict[str, int] = {}
    """The armour points that each suit has lost."""
    glanced: Annotated[bool, Meta(title="Next soaked blow deals 1")] = False
    abilities: list[Ability] = []
    check: Check | None = None
    """Their latest."""
    resisting: Die | None = None
    """Their latest die, if it opposes or defends against a check that is still open. NPCs keep none."""

    def score(self, attribute: Attribute) -> int:
        return int(getattr(self, attribute))

    def has_skill(self, skill: str) -> bool:
        return skill in self.skills or slug(skill) in map(slug, self.skills)

    def if_skilled(self, skill: str) -> str:
        """The skill, if they have it to bring to a check; or else nothing."""
        return skill if self.has_skill(skill) else ""


class Fight(Encounter, kw_only=True):
    initiative: dict[str, int] = {}
    """By whose turn it is: a character's, or a whole side's."""
    held: dict[str, int] = {}
    """The initiative that each who holds a turn is waiting to interrupt."""
    parrying: list[str] = []
    defences: dict[str, Die] = {}
    """By defender and attacking turn."""


Plus = Table[Hero]
