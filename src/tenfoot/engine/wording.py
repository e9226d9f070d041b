"""The small grammar of what Tenfoot writes: capitals, plurals, lists, chances and headings."""

from collections.abc import Iterable
from fractions import Fraction

_INITIALS = frozenset({"xp", "hp", "hd", "ac", "npc", "thac0"})


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest as it is."""
    return text[:1].upper() + text[1:]


def so_many(count: int, noun: str) -> str:
    """Such as “1 day” or “1,200 days”."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(things: Iterable[object]) -> str:
    """Such as “Ada, Bran and Cole”."""
    *most, last = [str(thing) for thing in things] or ["nobody"]
    return f"{', '.join(most)} and {last}" if most else last


def first_few(sentences: list[str], most: int) -> str:
    """With how many more there are."""
    more = [f"And {len(sentences) - most:,} more."] if len(sentences) > most else []
    return " ".join(sentences[:most] + more)


def percent(chance: float | Fraction, places: int = 1) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    least = 10.0 ** -(places + 2)
    if 0 < chance < least or 1 - least < chance < 1 - 1e-12:
        return f"<{least:.{places}%}" if chance < least else f">{1 - least:.{places}%}"
    return f"{float(chance):.{places}%}"


def spaced(key: str) -> str:
    return key.replace("_", " ").replace("-", " ")


def as_heading(key: str) -> str:
    """From a key such as `hit_die` or `xp-awards`. A name with capitals is somebody's own spelling."""
    if key.islower():
        key = " ".join(word.upper() if word in _INITIALS else word for word in spaced(key).split())
    return capital(key)


def in_a_sentence(key: str) -> str:
    return " ".join(word if word.lower() in _INITIALS else word.lower() for word in as_heading(key).split())


def has_every_word(text: str, query: str) -> bool:
    """As the search box of a page asks it."""
    return all(word in text.casefold() for word in query.casefold().split())
