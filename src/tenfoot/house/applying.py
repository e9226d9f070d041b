"""Putting a new text of house rules in force, whether it came from the file or from the screen."""

from collections.abc import Iterator

import msgspec

from tenfoot.engine.answerers import Chance
from tenfoot.engine.house import FILE, HouseText, at, located
from tenfoot.engine.journal import Kind
from tenfoot.engine.rulebook import Rulebook
from tenfoot.engine.shapes import written_as
from tenfoot.engine.table import AnyTable, Table
from tenfoot.engine.table_rolls import TABLES, get_table
from tenfoot.engine.wording import first_few, spaced
from tenfoot.errors import TenfootError
from tenfoot.game.panels import scene_panels
from tenfoot.game.sheets import sheet_of
from tenfoot.house.checks.effects import check_names
from tenfoot.house.checks.rolling import checks_in
from tenfoot.house.language.conflicts import conflicts
from tenfoot.house.language.idle import idle_rules
from tenfoot.house.language.loading import in_force
from tenfoot.house.table_loops import refuse_circle

_MOST_TOLD = 12


def revise(table: AnyTable, source: str) -> None:
    """Refuse the text, or store it and say in the journal what it changes. Figures of lists are for the referee."""
    before, after = table.rulebook, table.rulebook.revised(source)
    doubts = doubts_in(table, source)
    stored = table.state.one(HouseText)
    if stored.source == source:
        return
    stored.source = source
    known = [*_procedures(before, after), *_records(before, after, False), *_options(before, after)]
    secret = [*_records(before, after, True), *(told for _, _, told in list_changes(before, after))]
    told, kept_back = first_few(known, _MOST_TOLD), first_few(secret, _MOST_TOLD)
    if before.house == after.house:
        table.say("The house rules are reworded. No rule changes.", style=Kind.NOTE, secret=True)
    else:
        table.say(f"The house rules have changed. {told}".strip(), aside=kept_back, style=Kind.NOTE)
    for doubt in doubts:
        table.say(doubt, style=Kind.NOTE, secret=True)


def doubts_in(table: AnyTable, source: str) -> list[str]:
    """Refuse a text that has a mistake, and otherwise say what may be amiss with it. Nothing is changed."""
    after, known = table.rulebook.revised(source), {*conflicts(table.rulebook), *idle_rules(table.rulebook)}
    with located(source):
        doubts = try_out(Table(after, Chance(0), table.state.snapshot(), journal=False))
    return doubts + [str(it) for it in (*conflicts(after), *idle_rules(after)) if it not in known]


def setting_text(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) and value else written_as(value)


def try_out(table: AnyTable) -> list[str]:
    """Find what only the campaign can show to be wrong, and return any doubts about its tables."""
    book, doubts = table.rulebook, []
    for check in checks_in(book):
        with at("checks", check.title):
            check_names(table, check.written)
    for title, name in language.lexicon.tables if (language := in_force(book)) and language.entries else ():
        with at(*title):
            get_table(table, name)
    for name in (name for name, change in book.house.data.get(TABLES.name, {}).items() if change is not False):
        from tenfoot.formats.tables.drafts import doubts_about

        with at("data", TABLES.name, name):
            refuse_circle(table, name)
            doubts += [f"The table “{name}”: {doubt}" for doubt in doubts_about(get_table(table, name))]
    try:
        for who in table.everyone():
            sheet_of(table, who)
        scene_panels(table)
    except (TenfootError, LookupError, ValueError, ArithmeticError, StopIteration) as error:
        with at("data") if book.house.data else at("options"):
            raise TenfootError(
                f"The game in progress needs something that {FILE} takes away. Put it back. ({error})"
            ) from None
    return doubts


def _procedures(before: Rulebook, after: Rulebook) -> Iterator[str]:
    for kind, was, now in (
        ("procedure", before.house.borrow, after.house.borrow),
        ("plug-in", before.house.plugins, after.house.plugins),
        ("check", before.house.checks, after.house.checks),
    ):
        yield from (f"The {spaced(name)} {kind} is now in use." for name in now if name not in was)
        yield from (f"The {spaced(name)} {kind} is no longer in use." for name in was if name not in now)
    was_written = before.house.checks
    yield from (
        f"The {n} check has changed." for n, now in after.house.checks.items() if was_written.get(n, now) != now
    )


def _records(before: Rulebook, after: Rulebook, secret: bool) -> Iterator[str]:
    """Those of the language that are secret, or those that are not."""
    was, now = ({it.title: it for it in getattr(in_force(book), "entries", ())} for book in (before, after))
    for title, entry in (was | now).items():
        if entry.secret == secret and title not in now:
            yield f"“{title}” is no longer in use."
        elif entry.secret == secret and (title not in was or was[title].sentences != entry.sentences):
            yield f"“{title}” {'has changed' if title in was else 'is now in use'}."


def _options(before: Rulebook, after: Rulebook) -> Iterator[str]:
    for name, option in after.options.items():
        was, now = (book.settings.get(name, option.default) for book in (before, after))
        if was != now and name not in after.house.settings:
            yield f"{spaced(name).capitalize()} is {setting_text(now)} (was {setting_text(was)})."


def list_changes(before: Rulebook, after: Rulebook) -> Iterator[tuple[str, str, str]]:
    """Each with its list and its entry."""
    for listed in dict.fromkeys((*before.house.data, *after.house.data)):
        if listed not in before.catalogs or listed not in after.catalogs:
            continue
        was, now = (book.entries(book.catalogs[listed][0]) for book in (before, after))
        where = spaced(listed)
        yield from ((listed, name, f"{name} is added to {where}.") for name in now if name not in was)
        yield from ((listed, name, f"{name} is removed from {where}.") for name in was if name not in now)
        for name in (name for name in now if name in was and now[name] != was[name]):
            old, new = msgspec.to_builtins(was[name]), msgspec.to_builtins(now[name])
            figures = (_figure(key, old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key))
            yield listed, name, f"{name}, in {where}: {', '.join(figures)}."


def _figure(key: str, was: object, now: object) -> str:
    if any(value is None or len(setting_text(value)) > 40 for value in (was, now)):
        return f"{spaced(key)} changed"
    return f"{spaced(key)} {setting_text(now)} (was {setting_text(was)})"


def as_shipped(book: Rulebook) -> Rulebook:
    """With no list changed. Its options stay, since they may bear on what is shipped."""
    options = {name: value for name, value in book.house.options.items() if name not in book.house.settings}
    kept = {"borrow": book.house.borrow, "plugins": book.house.plugins, "options": options}
    return book.revised("\n".join(f"{key} = {written_as(value)}" for key, value in kept.items()))
