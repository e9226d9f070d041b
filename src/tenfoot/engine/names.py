"""When two names are the same name, and which of several names someone means."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, count
from typing import TypeVar

from tenfoot.engine.plurals import one_of
from tenfoot.errors import TenfootError, unknown

T = TypeVar("T")

_SILENT = re.compile("['’\ufe0e\ufe0f]")
_IN_NUMBERS = (
    (re.compile(r"(?<![^\s(\[])[-‐‒–](?=\d)|(?<=\d)[-‐‒–](?=\)|$)"), "−"),
    (re.compile(r"(?<=\d)/(?=\d)"), "\N{FRACTION SLASH}"),
    (re.compile(r"(?<=\d)\.(?=\d)"), "\N{DOT OPERATOR}"),
)
"""Punctuation that is part of a number, and the sign that stands for it: -1, 1/2, 1.5."""
_SIGNS = "#*%&@?!†‡"
_MOST_CANDIDATES = 6
ABILITY_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SHORT_FIGURES = {
    **{name: name[:3] for name in (*ABILITY_NAMES, "willpower")},
    "hit-points": "hp",
    "experience": "xp",
    "gold": "gp",
    "silver": "sp",
    "copper": "cp",
}
OTHER_WORDS = {
    **SHORT_FIGURES,
    **{f"{a[0]}{b[0]}": f"{a}-{b}" for a in ("north", "south") for b in ("east", "west")},
    "poison": "death",
    "rays": "death",
    "petrification": "paralysis",
    "dragon-breath": "breath",
    "magic": "spells",
}
"""What people say, by its slug, and the word that a sheet has for it."""


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """What two spellings of one name have in common.

    Capitals, spacing and the punctuation between words never tell names apart. Letters, accents, vowel marks, digits
    and signs always do.
    """
    folded = _folded(name).strip()
    text = _SILENT.sub("", folded)
    for punctuation, sign in _IN_NUMBERS:
        text = punctuation.sub(sign, text)
    return "-".join("".join(map(_set_apart, text)).split()) or folded


def words_of(name: str) -> list[str]:
    """The words and numbers of its slug, without the signs."""
    return [part for part in slug(name).split("-") if any(map(str.isalnum, part))]


def unadorned(name: str) -> str:
    """Its slug without the signs that need not be typed, such as a star or a question mark. A plus or a minus stays."""
    kept = (part for part in slug(name).split("-") if len(part) != 1 or unicodedata.category(part) not in ("Po", "So"))
    return "-".join(kept) or slug(name)


@lru_cache(maxsize=4096)
def first_format_id(name: str) -> str:
    """The id under which a campaign of format 1 keeps a name. It has no marks or signs, so names can share one."""
    folded = _folded(name)
    return re.sub(r"[\W_]+", "-", re.sub("['’]", "", folded)).strip("-") or folded.strip()


def meant(text: str, among: Iterable[T], name: Callable[[T], str] = str, *, begun: bool = False) -> T | None:
    """The one that `text` names most exactly, or with `begun` is the start of. Two that fit as well are refused."""
    ways = (str.__eq__, _but_for_capitals, _same, _but_for_ornament, *([_begins] if begun else []))
    return _only(text, among, name, *ways)


def _only(text: str, among: Iterable[T], name: Callable[[T], str], *ways: Callable[[str, str], bool]) -> T | None:
    """The one that fits in the first of these ways that any does."""
    named = [(name(each), each) for each in among]
    for fits in ways:
        if found := [(own, each) for own, each in named if fits(text, own)]:
            if len(names := list(dict.fromkeys(own for own, _ in found))) > 1:
                raise ambiguous(text, names)
            return found[0][1]
    return None


def ambiguous(text: str, names: list[str]) -> TenfootError:
    shown = " or ".join(names[:_MOST_CANDIDATES]) + (" or others" if names[_MOST_CANDIDATES:] else "")
    return TenfootError(f"“{text[:80]}” could be {shown}. Give the whole name.")


def numbered(name: str, gap: str = " ") -> Iterator[str]:
    """Names to try until one is free: “Rumours”, “Rumours 2”, “Rumours 3”."""
    return chain([name], (f"{name}{gap}{number}" for number in count(2)))


def set_aside(name: str, is_taken: Callable[[str], object]) -> str:
    """A name for something that gives up its own to a newcomer."""
    names = (f"{name} ({earlier})" for earlier in numbered("earlier"))
    return next(free for free in names if not is_taken(free))


def _but_for_capitals(text: str, name: str) -> bool:
    return _folded(text).strip() == _folded(name)


def _same(text: str, name: str) -> bool:
    return slug(text) == slug(name)


def _but_for_ornament(text: str, name: str) -> bool:
    return slug(text) == unadorned(name)


def _begins(text: str, name: str) -> bool:
    """A start never parts a letter from its marks, or a number from its last digits."""
    start, whole = slug(text), slug(name)
    if not start or not whole.startswith(start):
        return False
    following = whole[len(start) :][:1] or "-"
    return not unicodedata.category(following).startswith("M") and not (start[-1] + following).isdecimal()


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


@lru_cache(maxsize=4096)
def _set_apart(char: str) -> str:
    category = unicodedata.category(char)
    if category[0] in "LMN":
        return char
    return f" {char} " if category in ("Sm", "Sc", "So") or char in _SIGNS else " "


def match_choice(what: str, text: str, choices: Iterable[str]) -> str:
    """The choice that `text` is, or is the start of and no other's."""
    known = list(choices)
    if text in known:
        return text
    word = re.sub("^(?:vs|versus|against)-", "", slug(text))
    found = meant(text, known, begun=True) or meant(word, known) or meant(OTHER_WORDS.get(word, word), known)
    found = found or _only(text, known, str, _but_for_spaces_or_number)
    if found is None:
        raise unknown(what, text, known)
    return found


def ending_so(text: str, among: Iterable[T], name: Callable[[T], str] = str) -> T | None:
    """The one whose name ends in these words, as “Dire badger 1” does in “badger 1”."""
    return _only(text, among, name, lambda text, own: not text.isdecimal() and slug(own).endswith(f"-{slug(text)}"))


def _but_for_spaces_or_number(text: str, name: str) -> bool:
    """“chain mail” is Chainmail, and “torches” Torch."""
    typed, own = (re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", "", slug(each)) for each in (text, name))
    return own in (typed, typed.removesuffix("s"), one_of(typed))
