"""Whose the figures are that stand in an adventure's prose, how many there are, and what one of them is called."""

import re
from collections.abc import Sequence

from tenfoot.engine.plurals import one_thing
from tenfoot.formats.adventure import headings
from tenfoot.formats.adventure.model import Section
from tenfoot.formats.markup import plain
from tenfoot.formats.monsters.names import find_name
from tenfoot.game.english import COUNT, NOT_IN_A_NAME
from tenfoot.game.foes_in_text import foes_in

_WORD = rf"(?!(?:{NOT_IN_A_NAME})\b)\b[^\W\d][\w'’-]*\b"
_COUNTED = re.compile(rf"(?i)\b(?:{COUNT}|the) ((?: ?{_WORD}){{1,3}}) ?[(\[]$")
_LEAD = re.compile(rf"(?i)^(?:(?:monsters?|encounter|foes?): |[a-z][.)] )?(?:the |(?:{COUNT}) (?:[x×] )?)?")
_CLAUSE = re.compile(r"(?i)\b(?:is|are|was|were|has|have|will|can|it|its|they|their|he|his|she|her|when|if|who|here)\b")
_SUBJECT = re.compile(
    rf"(?im)(?:^[-*• ]*?|[.!?] +|\bthere (?:is|are) )(?:(?:(?:{COUNT}|the) )?\*\*([^*:.\n]{{3,40}})\*\* [a-z]"
    rf"|(?:an?|one) ((?:{_WORD} ){{0,2}}?{_WORD}) (?:is|[a-z]+[^\Wsu]s)\b"
    rf"|(?!an? |one )(?:{COUNT}) ((?:{_WORD} ){{0,2}}?{_WORD}(?:(?<=s)|(?<=men)))(?: [a-z]|\.))"
)
"""Whoever a sentence brings in: “A gloomwing hangs”, “Three mudlurks squat”, “**Old Marrow** dozes”."""
_NAMED = re.compile(r"(?:\b(\w+)|(:)) (?=((?:[A-Z][\w-]* ){0,2}[A-Z][\w-]*s)\b)|\b([A-Z][\w-]*s) (?:is|has|was)\b")
_ARTICLE = re.compile(rf"(?i)the|some|several|many|of|are|{COUNT}")


def owner(nearest: str, before: str, section: Section, bestiary: Sequence[str]) -> str:
    """As the text writes it. `nearest` is what a list of monsters would mean, and `before` the text since the last."""
    name = _fenced_name(before) or _counted_name(before) or nearest
    name = _after_label(name, before) if headings.PART.fullmatch(name) else name
    name = _LEAD.sub("", name) or name
    if _is_astray(name, before, section):
        name = _brought_in(before, bestiary) or section.title or "Creature"
    return name if len(name) > 1 else section.title or "Creature"


def persons_in(text: str) -> set[str]:
    """Names that only look like plurals: “Tobias is asleep”, or “it belongs to Tobias” with never “the” or a count."""
    found = _NAMED.findall(text.replace("*", ""))
    common = {name for word, _, name, _ in found if _ARTICLE.fullmatch(word)} | set(re.findall(r"\b[a-z-]+s\b", text))
    bare = {name for word, _, name, _ in found if word.islower() and name.lower() not in common}
    return (bare - common) | {subject for *_, subject in found}


def singular(name: str) -> str:
    name = name.capitalize() if name.isupper() else name
    return name if re.search(r"(?:['’]s|[aeiou]os|ops)$", name.partition(" of ")[0]) else one_thing(name)


def _is_astray(name: str, before: str, section: Section) -> bool:
    """Whether it is only a scrap of a sentence, the room's name, or something in bold that the monster stands by."""
    is_a_deed = re.search(rf"\b(?:[Tt]wo|[Tt]hree|[Ss]ome|[Aa]ll|[Bb]oth) {re.escape(name)}(?<!s)(?<!men): *$", before)
    if is_a_deed or _CLAUSE.search(name) or (section.kind == "room" and name == section.title):
        return True
    is_passed = re.search(rf"\b(?:at|on|in|by|under|behind|near) (?:an?|the) \*\*{re.escape(name)}\*\*", before)
    return bool(is_passed) or not all(word in before for word in re.findall(r"[^\W_]+", name))


def _brought_in(before: str, bestiary: Sequence[str]) -> str:
    """The last known creature in the nearest paragraph that has one. Or else the first stranger in the nearest."""
    paragraphs = before.split("\n\n")[::-1]
    known = (each.words for text in paragraphs for each in reversed(foes_in(text, bestiary)) if each.is_sure)
    strangers = ("".join(found.groups("")) for text in paragraphs for found in _SUBJECT.finditer(text))
    return next(known, "") or next(strangers, "")


def _fenced_name(before: str) -> str:
    """A stat block that has a fence to itself is named by the first line within."""
    found = re.search(r"```.*\n([^\W\d][^:.|\n]{0,39})\n(?:.+\n){0,5}.*\Z", re.sub(r"[*_#]+ ?", "", before))
    return found[1].strip() if found and found[0].count("```") == 1 else ""


def _counted_name(before: str) -> str:
    """“There are 6 kobold guards (AC 7…”, whatever else its line holds. In “4 orcs wait (”, the plural ends it."""
    found = _COUNTED.search(re.sub(r"[*_]", "", before[-100:]))
    return re.sub(r"(?<=[^\Wsuo]s)(?: [a-z]*[a-rt-z]\b)+$", "", found[1]) if found else ""


def _after_label(label: str, before: str) -> str:
    """A label is no name: “Encounter: The Tin King, who has AC 4…”"""
    after = plain(before.rpartition(label)[2]).lstrip("*:. ")
    if after.endswith("("):
        return find_name(after, own_line=True).text or label
    return " ".join(re.split(r"[,;.(–—]| - | (?:is|are|has|have|with|who) ", after)[0].split()[:4]) or label
