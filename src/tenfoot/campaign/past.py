"""The stored things, and beside them the journal as `engine/past.py` describes it."""

import msgspec

from tenfoot.campaign.store import Store
from tenfoot.engine.past import Bookmark, Deed, Story
from tenfoot.engine.state import Thing


class WithPast:
    def __init__(self, store: Store) -> None:
        self._store = store

    def read(self, shelf: str, id: str) -> bytes | None:
        if shelf not in (Bookmark.shelf, Deed.shelf, Story.shelf):
            return self._store.read(shelf, id)
        made = self._make(shelf, int(id or 0))
        return msgspec.json.encode(made) if made else None

    def ids(self, shelf: str) -> list[str]:
        return self._store.ids(shelf)

    def _make(self, shelf: str, number: int) -> Thing | None:
        store = self._store
        if shelf == Bookmark.shelf:
            return Bookmark(number=sum(last.number for last in store.entries(public=False, most=1)))
        if shelf == Story.shelf:
            return Story.of(each.entry for each in store.entries(public=True, after=number))
        for found in store.entries(public=False, after=number - 1, before=number + 1):
            title = store.title(found.action) or ""
            return Deed(entry=found.entry, action=found.action, title=title, changes=store.changes(found.action))
        return None
