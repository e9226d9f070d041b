"""The people playing, the groups their characters go about in, and what a group has met."""

from enum import StrEnum
from typing import ClassVar

from msgspec import field

from tenfoot.engine.clock import OPENING
from tenfoot.engine.effects import Effect
from tenfoot.engine.state import Thing

REFEREE = "referee"
FIRST_GROUP = "party"
WHOLE_PARTY = "The party"


class Player(Thing, kw_only=True):
    shelf: ClassVar[str] = "player"
    name: str = "Referee"
    real_dice: bool = False
    offers: bool = True
    """Wants to be asked about optional rerolls and the like."""
    present: bool = True


class Game(Thing, kw_only=True):
    shelf: ClassVar[str] = "game"
    name: str = ""
    groups: list[str] = field(default_factory=lambda: [FIRST_GROUP])
    focus: str = FIRST_GROUP
    session: int = 0
    in_session: bool = False


class Group(Thing, kw_only=True):
    shelf: ClassVar[str] = "group"
    name: str = WHOLE_PARTY
    members: list[str] = []
    """In marching order."""
    time: int = OPENING
    scene: str = "town"
    place: str = ""
    room: str = ""
    turns: int = 0
    """Dungeon turns since it went in."""
    dark: bool = False
    effects: list[Effect] = []
    tallies: dict[str, int] = {}
    prompts: list[str] = []
    """What has just come up, for the referee to act on or dismiss."""


class Mode(StrEnum):
    TALK = "talk"
    FIGHT = "fight"
    PURSUIT = "pursuit"


FIGHTING = Mode.FIGHT


class Encounter(Thing, kw_only=True):
    """Its id is that of the group that is in it. A ruleset's subclass holds its phases and declarations."""

    shelf: ClassVar[str] = "encounter"
    open_to_players: ClassVar[tuple[str, ...]] = ()
    """Its lists and dicts by creature id in which players may see the party's own entries."""
    mode: Mode = Mode.TALK
    round: int = 1
    began: int = 0
    others: list[str] = []
    """Everyone in it who is not of the group, whatever side they are on."""
    bygone: list[str] = []
    """Those who were down before the rest of their side came. Their loss shakes nobody."""
    facts: dict[str, str] = {}
    """Shown to the referee under its heading: reaction, distance, who is chasing."""
