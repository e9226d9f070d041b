"""The little grammar that reading a referee's prose takes: how many, and where a name or a sentence ends."""

import re

from tenfoot.engine.numerals import NUMBER_WORDS, spread_dice

_TENS, _UNITS = ("twenty", "thirty", "forty"), [word for word, number in NUMBER_WORDS.items() if number < 10][1:]
_COUNTS = {f"{a}{gap}{b}": NUMBER_WORDS[a] + NUMBER_WORDS[b] for a in _TENS for gap in " -" for b in _UNITS}
_COUNTS |= NUMBER_WORDS | {"a half-dozen": 6, "a half dozen": 6, "a pair of": 2, "a couple of": 2, "a trio of": 3}
_COUNTS |= dict.fromkeys(("a single", "a lone", "a solitary", "an", "a"), 1)
COUNT = rf"(?:[0-9]*d[0-9]+(?:[-+][0-9]+)?(?: → [0-9]+)?|[0-9]{{1,3}}(?:[-–][0-9]{{1,3}})?|{'|'.join(_COUNTS)})"
"""A pattern for how many there are: “3”, “2-8”, “1d6”, “three”, “a pair of”."""
NOT_IN_A_NAME = (
    "a|an|the|of|in|on|at|to|by|for|from|with|into|onto|under|inside|behind|around|beneath|near|over|among|and|or|but"
    "|is|are|was|were|has|have|holds?|contains?|wears?|carr(?:y|ies)|lies?|sits?|hides?|reveals?|finds?|will|can|may"
    "|that|which|who|where|when|if|as|it|its|his|her|their|they|there|here|each|all|also|worth|valued|plus"
    "|ft|feet|foot|rounds?|turns?|hours?|days?|damage|hp|xp|[pgesc]p|chance"
)
"""A pattern for the words at which the name of a thing stops."""
LEVEL = r"(?i:([0-9]{1,2})(?:st|nd|rd|th)[- ]level|(?:level|lvl)[- ]([0-9]{1,2}))"
"""A pattern for “3rd-level” and “level 3”. One of its two groups has the number."""
SENTENCE_END = r"(?<=[.!?])(?<!\bvs\.)(?<!\bg\.p\.)\s+|\n"


def count_of(words: str) -> str:
    """What `COUNT` matched, as a number or dice. “2-8” is 2d4."""
    return str(_COUNTS.get(words.lower(), spread_dice(words.rpartition(" ")[2].lower())))


def count_before(name: str, text: str) -> str:
    """How many the text last says that there are, as in “3 × **orcs**”; or nothing."""
    counts = re.findall(rf"(?i)\b({COUNT})(?: ?[x×])? \W*{re.escape(name)}", text)
    return count_of(counts[-1]) if counts else ""
