"""The journal, as actions may read it. These are never stored: a campaign makes each when it is asked for."""

from collections.abc import Iterable
from typing import ClassVar, Self

from tenfoot.engine.journal import Entry, Kind
from tenfoot.engine.state import Change, Thing


class Bookmark(Thing, kw_only=True):
    shelf: ClassVar[str] = "bookmark"
    number: int = 0
    """That of the latest entry."""


class Deed(Thing, kw_only=True):
    """The entry whose number is its id, with all that its action changed."""

    shelf: ClassVar[str] = "deed"
    entry: Entry
    action: int
    title: str
    changes: list[Change]


class Story(Thing, kw_only=True):
    """What the players have been told since the entry whose number is its id, less dice and single blows."""

    shelf: ClassVar[str] = "story"
    entries: list[Entry] = []

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> Self:
        """Only the words and time of an entry are kept, since its other parts may be the referee's alone."""
        told = (e for e in entries if not (e.secret or e.in_fight or e.kind in (Kind.ROLL, Kind.STEP)))
        return cls(entries=[Entry(text=entry.text, kind=entry.kind, time=entry.time) for entry in told])


class Correction(Thing, kw_only=True):
    """Laid over the entry whose number is its id. Unlike the rest it is stored, and so can be undone."""

    shelf: ClassVar[str] = "correction"
    text: str = ""
    """Nothing, if the entry is struck."""
