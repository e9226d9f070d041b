"""The journal, as actions may read it. These are never stored: a campaign makes each when it is asked for."""

from typing import ClassVar

from tenfoot.engine.journal import Entry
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


class Correction(Thing, kw_only=True):
    """Laid over the entry whose number is its id. Unlike the rest it is stored, and so can be undone."""

    shelf: ClassVar[str] = "correction"
    text: str = ""
    """Nothing, if the entry is struck."""
