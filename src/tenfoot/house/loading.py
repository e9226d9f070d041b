"""Loading the rules in force: a ruleset, built in or installed, with its plug-ins and the house rules laid over it."""

import importlib
import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache, partial
from pathlib import Path

import tomli
from msgspec.structs import replace

from tenfoot import procedures
from tenfoot.engine import plugins
from tenfoot.engine.house import GAME_FILE, HouseRules, at, known_name, located, read_house_rules
from tenfoot.engine.marks import marks_of, modules_in
from tenfoot.engine.rulebook import Rulebook, Ruleset
from tenfoot.engine.rules import Rule
from tenfoot.errors import TenfootError, unknown
from tenfoot.house.checks import add_checks
from tenfoot.house.games.files import GameFiles, find_game, read_game
from tenfoot.house.games.reading import PLAYED_BY, game_from
from tenfoot.house.language.entries import Entry
from tenfoot.house.language.loading import add_language, language_of

_BUILT_IN = "tenfoot.rulesets"
_SHARED = (
    "tenfoot.game",
    "tenfoot.world",
    "tenfoot.chronicle",
    "tenfoot.screens",
    "tenfoot.house",
)
"""A module is walked where it is first named, which settles the order of its listeners and panels."""
_FIND = "If a package adds it, install that and start Tenfoot again. For a game of your own, give its file."
_INSTALL = "If a package adds it, install that and start Tenfoot again."


def names() -> list[str]:
    """Those that can be played. Asking for one that does not load says why."""
    found = [*_built_in(), *_shipped_games()]
    for name in sorted(plugins.installed(plugins.RULESETS).keys() - found):
        with suppress(TenfootError):
            found.append(ruleset(name).name)
    return found


def _is_python(name: str) -> bool:
    return name in _built_in() or name in plugins.installed(plugins.RULESETS)


def game_files(name: str) -> GameFiles | None:
    """The game as data that a name stands for: one of Tenfoot's own, or else a file or a folder."""
    if name in _shipped_games():
        return _shipped_game(name)
    return read_game(path) if not _is_python(name) and (path := find_game(name)) else None


@cache
def variants() -> dict[str, str]:
    """Each of Tenfoot's own that is a variant, with the one whose code it has. Neither is loaded to find out."""
    (folder,) = importlib.import_module(_BUILT_IN).__path__
    files = Path(folder).glob("*/data/variant.toml")
    return {file.parent.parent.name: tomli.loads(file.read_text(encoding="utf-8"))["of"] for file in files}


def ruleset(name: str) -> Ruleset:
    """By its name, or by the path of a game that is written as data."""
    if files := game_files(name):
        with _placed(files):
            return game_from(files.text)
    return _in_python(name)


def _in_python(name: str) -> Ruleset:
    if name in _built_in():
        own: Ruleset = importlib.import_module(f"{_BUILT_IN}.{name}").RULESET
        return own
    added = plugins.installed(plugins.RULESETS)
    if name not in added:
        raise TenfootError(f"{unknown('ruleset', name, [*_built_in(), *_shipped_games(), *added])} {_FIND}")
    found = plugins.load(added[name])
    with plugins.guarded(name):
        if not isinstance(found, Ruleset) or found.name != name:
            raise TypeError(f"{added[name].value} must be a Ruleset whose name is {name!r}")
        for module in found.modules:
            list(modules_in(module))
    return found


def rulebook(name: str, house_rules: str = "", game: str | None = None) -> Rulebook:
    """The rules in force under a ruleset and the text of a house-rules file.

    A campaign gives its own copy of the `game`, which is empty under a ruleset in Python. No file is then looked for.
    """
    files = game_files(name) if game is None else GameFiles(game)
    built = _built("" if files and files.text else name, house_rules, files.text if files else "")
    if isinstance(built, str):
        raise TenfootError(files.placed(built) if files else built)
    return built


def game_rulebook(text: str) -> Rulebook:
    """The rules of a game, from its text."""
    return rulebook("", game=text or "\n")


def records_of(book: Rulebook, *, game: bool = False) -> list[Entry]:
    """Each record of its house rules, or else of its game, with the sentences that say what it does."""
    language = language_of(book)
    return language.game_entries if game else language.entries


@contextmanager
def _placed(files: GameFiles) -> Iterator[None]:
    try:
        yield
    except TenfootError as error:
        raise TenfootError(files.placed(str(error))) from None


def nearest_rulebook(name: str, house_rules: str, game: str | None = None) -> Rulebook:
    """For looking at a campaign whose rules may not load: without its house rules, or else without its ruleset."""
    for text in (house_rules, ""):
        with suppress(TenfootError):
            return rulebook(name, text, game)
    return shared_rulebook(name)


@lru_cache(maxsize=8)
def shared_rulebook(name: str = "") -> Rulebook:
    """What every ruleset has, under the name of one that may be missing."""
    book = Rulebook(Ruleset(name=name, title=name, summary="", credit="", modules=()), HouseRules(), _SHARED)
    book.revised = partial(rulebook, name)
    return book


def _built_in() -> list[str]:
    rulesets = importlib.import_module(_BUILT_IN)
    found = (module.name for module in pkgutil.iter_modules(rulesets.__path__) if module.ispkg)
    return sorted(found, key=lambda name: name != rulesets.FIRST)


@cache
def _shipped_games() -> dict[str, Path]:
    (folder,) = importlib.import_module(_BUILT_IN).__path__
    return {path.parent.name: path.parent for path in sorted(Path(folder).glob(f"*/{GAME_FILE}"))}


@cache
def _shipped_game(name: str) -> GameFiles:
    return read_game(_shipped_games()[name])


@lru_cache(maxsize=32)
def _built(name: str, house_rules: str, game: str) -> Rulebook | str:
    """A fault is remembered too, since an open screen keeps asking until it is mended."""
    try:
        base, house = game_from(game) if game else _in_python(name), read_house_rules(house_rules)
        with located(house_rules):
            house = replace(house, borrow=_borrowed(house))
            borrowed = [f"{procedures.__name__}.{wanted}" for wanted in house.borrow]
            added = _plugged_in(house)
            book = Rulebook(base, house, [*_SHARED, *borrowed, *base.modules], added)
            book.revised = partial(rulebook, name, game=game)
            add_checks(book)
            add_language(book)
            _reword(book, added)
            if base.written:
                with located(game, GAME_FILE):
                    importlib.import_module(f"{PLAYED_BY}.checking").finish(book)
    except TenfootError as error:
        return str(error)
    return book


def _reword(book: Rulebook, added: list[str]) -> None:
    """A rule that a plug-in replaces takes the replacement's text, and is marked as the table's own."""
    packages = tuple(f"{module}." for module in added)
    for replaced, layers in book.layers.items():
        for function in (it for it in layers.answers if f"{it.__module__}.".startswith(packages)):
            for was in (was for was in marks_of(replaced, Rule) if was.listed):
                worded = function if function.__doc__ else was.body
                name = book.renamed.get(was.name, was.name)
                book.rules[name] = was.reworded(worded).restated(name).under(book.is_on)


def _borrowed(house: HouseRules) -> tuple[str, ...]:
    found = []
    for place, wanted in enumerate(house.borrow):
        with at("borrow", place):
            found.append(known_name("procedure to borrow", wanted, procedures.lendable()))
    return tuple(found)


def _plugged_in(house: HouseRules) -> list[str]:
    known, modules = plugins.installed(plugins.RULES) if house.plugins else {}, []
    for place, wanted in enumerate(house.plugins):
        with at("plugins", place):
            try:
                point = known[known_name("installed plug-in", wanted, known)]
            except TenfootError as error:
                raise TenfootError(f"{error} {_INSTALL} Otherwise take it off this list.") from None
            plugins.load(point)
            modules.append(point.module)
    return modules
