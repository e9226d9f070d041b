"""Runs of labelled figures, such as `AC 6, HD 1, Att 1 × bite (1d6)`, found wherever they stand in a text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tenfoot.engine.names import ABILITY_NAMES
from tenfoot.formats.markup import RULE, TAG
from tenfoot.game.english import LEVEL

_IN_FULL = (*ABILITY_NAMES, "willpower")
SCORES = tuple(word[:3] for word in _IN_FULL)

_FIGURE = r"[-+]?\d"
_DIE = r"\d*d\d"
_DASH = r"-+(?![\w-])(?! +[a-z]{3,} [a-z])"
_VAGUE = r"[-?~∞]+(?![\w-])|n/a|varies|special"
_WORN = r"(?:as )?(?:leather|chain|plate|unarmou?red)"
_IN_WORDS = r"as |by |none|no hit|(?:can )?always"
_LABELS = {
    # key: (its labels, how a value must begin when no colon follows the label)
    "aac": (r"aac|ascending[ _]a(?:c|rmou?r[ _]class)", _FIGURE),
    "ac": (
        rf"d?ac|armou?r[ _]class|(?:armou?r|def(?:en[cs]e)?)(?=:? +{_WORN})",
        rf"{_FIGURE}|{_IN_WORDS}|{_WORN}|{_VAGUE}",
    ),
    "level": (r"lvl?|(?<![a-z] )level(?=:| +\d\d?[, ]+ac )", r"\d"),
    "initiative": (r"init", r"[-+]\d"),
    "hd": (r"hd|hit[ _]di[c]?e", rf"\[?[\d½¼⅛]|{_VAGUE}"),
    "hp": (r"hp|hit[ _]p(?:oints|rotection)", rf"\d|hd|{_VAGUE}"),
    "armor": (r"armou?r|arm", rf"\d|{_DASH}"),
    "bonus": (r"ab|bab|attack[ _]bonus|to[ _]hit", r"[-+]\d"),
    "attacks": (
        r"(?:no\.?|number|#) of attacks|(?:(?-i:MELEE) )?attacks?|# ?att?(?:acks)?",
        rf"\d|{_DIE}|\[|none|(?:\w+ ){{1,2}}\({_DIE}",
    ),
    "weapons": (r"weapons?(?=:|\Z)", r"\w"),
    "att": (r"att|atks?", r"[\w\[+]"),
    "damage": (
        r"damage(?:/attack)?|dmg|dam|dg|(?<=[;,] )dm(?= \d)|(?<=[;,] )d(?= \d)|(?<=[\d;,] )(?-i:D)(?= ?\d+-\d)",
        rf"\d|{_DIE}|by |none|special",
    ),
    "d": (r"(?<=; )(?-i:D(?= (?:[A-Z][a-z]{2}|by )))", r"\w"),
    "thac0": (r"thac[0o]", r"\d"),
    "move": (r"mov(?:e|ement)?(?: rate)?|speed", r"\d"),
    "mv": (r"mv", r"\(?\w"),
    "saves": (r"saving[ _]throws?|saves?(?:[ _]as)?|sv", r"\d|[a-z]{1,2} ?\d|nh|nm|fighter|normal"),
    "morale": (r"morale|ml|mrl|mor", rf"\d|n/a|[a-z]+ \(\d|{_DASH}"),
    "alignment": (r"alignment|align|al", r"law|neu|cha|any|[lnc][gne]?\b"),
    "xp": (r"(?:cl/|challenge level/)?xp(?: value)?|experience", r"\d|varies"),
    "appearing": (r"(?:number|no\.?|#)[ _]?(?:appearing|enc(?:ountered|\.)?)|na", r"\d|d\d"),
    "treasure": (r"treasure[ _]type|hoard class|treasure|tt", r"(?-i:[A-Z]{1,5}\b)|none|nil|[a-v]\b(?! [a-z]{3})"),
    **{word[:3]: (rf"{word}(?=[:| ]+\d|\Z)|{word[:3]}", r"\d") for word in _IN_FULL},
}
_SAME = {"att": "attacks", "mv": "move", "d": "damage"}
_CORE = frozenset({"ac", "hd", "hp", "str"})
_ANY_LABEL = "|".join(f"(?P<{key}>{labels})" for key, (labels, _) in _LABELS.items())
_WHOLE_LABEL = re.compile(rf"(?:{_ANY_LABEL})\.?:?", re.IGNORECASE)
_OPENING = {
    key: re.compile(rf"\s{{0,9}}(?:{start})| +-+ *(?:[,;|\n]|$)", re.IGNORECASE) for key, (_, start) in _LABELS.items()
}
_ROUGH_POINTS = r"(?:\d{1,3}-\d{1,3}|\d?d\d\d?(?:\+\d\d?)?|[~∞?x-])(?= hp)"
_TOKEN = re.compile(
    rf"(?<![\w/+×'’-])(?:(?P<figure>\d{{1,4}}|(?<=, )\+\d(?= armo)|^{_ROUGH_POINTS})"
    rf" {{0,5}}(?P<after>hp|hd|armou?r|{'|'.join(SCORES)}|(?:ac|morale|hit dic?e)(?= *(?:[,;.]|$)))\b"
    r"(?! *:| +class| *\d+ *(?:[,;|]|$))"
    rf"|(?:{_ANY_LABEL})(?![a-z])\.?(?P<colon>[ ]{{0,40}}[:=|\t][:|\t ]{{0,80}}| {{1,5}}- {{1,5}}(?-i:(?=[\da-z])))?)",
    re.IGNORECASE | re.MULTILINE,
)
_EMPHASIS = re.compile(r"(?<![\w*½)])(\*{1,3}|_{1,3})(?=[^\s*])([^\n]{1,400}?)(?<=\S)\1(?![*\d])")
_LINK = re.compile(
    r"\[([^\[\]\n]{1,200})\]\((?![\d(])[^()\s]{1,400}\)|\[\[(?:[^\[\]|\n]{1,200}\|)?([^\[\]\n]{1,200})\]\]"
)
_PLAIN_SIGNS = str.maketrans("‐‑‒–—−\r\xa0`⁄", "------   /")
_STOP = re.compile(r"(?<!\bft)(?<!\bvs)(?<!\bno)(?<!\be\.g)\.(?=\s|$)", re.IGNORECASE)
_OTHER_LABEL = re.compile(r"[\s|*>-]*(?:[\w %/.#]{2,25}(?::|\t| \||(?<=\w)   \S)|[A-Z%][A-Z %/.]{2,24} [A-Z]?[a-z\d])")
_CLASS = r"(?i:fighter|cleric|thief|magic[- ]user|mage|wizard|dwarf|elf|halfling|ranger|paladin|druid|assassin)"
_CLASS_AND_LEVEL = re.compile(
    rf"(?:(?<=[(\[])|(?<=: ))(?:(?:{_CLASS}|[FCTDEH]|M-?U?) ?(\d\d?)|{LEVEL} {_CLASS})[,;:] +$"
)
"""Before a person's figures: “(F3, ”, “(Thief 3; ”, “(3rd-level cleric, ”."""
_LONGEST = 3000


@dataclass
class Run:
    start: int
    end: int
    values: dict[str, str] = field(default_factory=dict)
    asides: list[str] = field(default_factory=list)
    """Lines among the figures whose labels are unknown."""
    name: str = ""
    """These three are set only where the figures come from data, and not from prose."""
    notes: str = ""
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Label:
    key: str
    start: int
    value: int
    """Where the value begins."""
    figure: str = ""
    """The number, where it stands before its label."""


def label_key(cell: str) -> str | None:
    """What a heading such as `Armour Class` stands for."""
    found = _WHOLE_LABEL.fullmatch(cell)
    return _SAME.get(found.lastgroup or "", found.lastgroup) if found else None


def unmarked(text: str) -> str:
    """The text with its markup blanked, so that each character keeps its place."""
    text = TAG.sub(
        lambda tag: ("\n" if tag[1] and text[tag.end() : tag.end() + 1] != "\n" else "").ljust(len(tag[0])), text
    )
    text = _LINK.sub(lambda link: (link[1] or link[2]).ljust(len(link[0])), text.translate(_PLAIN_SIGNS))
    for _ in range(2):
        text = _EMPHASIS.sub(lambda marked: marked[2].center(len(marked[0])), text)
    return re.sub(r"(?m)\\(?=[^\w\s]|$)|^ *>[> ]*", lambda mark: " " * len(mark[0]), text)


def runs(text: str) -> Iterator[Run]:
    """Each run in `unmarked` text that has enough figures to be a monster's."""
    place = 0
    while label := _next_label(text, place, len(text)):
        if not _is_prose(text, label) and _is_monster(run := _run(text, label), text):
            if leads := _CLASS_AND_LEVEL.search(text, max(run.start - 40, place), run.start):
                run.start = leads.start()
                run.values.setdefault("hd", "".join(leads.groups("")))
            yield run
            place = run.end
        else:
            place = label.value


def values_in(text: str) -> dict[str, str]:
    """Every labelled figure in `unmarked` text that is known to be about one monster, however few there are."""
    values: dict[str, str] = {}
    place, first = 0, len(text)
    while label := _next_label(text, place, len(text)):
        run = _run(text, label)
        values, place, first = run.values | values, max(run.end, label.value), min(first, label.start)
    if re.search(_DIE, lead := text[:first].strip(" ,;")):
        values.setdefault("attacks", lead)
    return values


def _is_prose(text: str, label: _Label) -> bool:
    """Whether it is only a word of a sentence, as in “they bury treasure”, and so opens no run."""
    is_word = label.key not in _CORE and text[label.start : label.value].rstrip(". ").islower()
    return is_word and not label.figure and _follows_a_word(text, label.start)


def _follows_a_word(text: str, place: int) -> bool:
    return text[max(place - 9, 0) : place].rstrip(" ")[-1:].isalpha()


def _next_label(text: str, place: int, stop: int) -> _Label | None:
    while found := _TOKEN.search(text, place, stop):
        if found["figure"]:
            return _Label(label_key(found["after"]) or "", found.start(), found.end(), found["figure"])
        key = next(key for key in _LABELS if found[key])
        if (found["colon"] and not _follows_a_word(text, found.start())) or _OPENING[key].match(text, found.end()):
            return _Label(_SAME.get(key, key), found.start(), found.end())
        place = found.end()
    return None


def _run(text: str, first: _Label) -> Run:
    run = Run(first.start, first.start)
    label: _Label | None = first
    while label:
        run.values[label.key] = ""
        end, following = _value_end(text, label, run)
        value = text[label.value : end]
        run.values[label.key] = _unquoted(" ".join(f"{label.figure} {value}".split()).strip(" ,;|/·•"))
        run.end = label.value + len(value.rstrip(" \n\t,;|"))
        label = following
    return run


def _unquoted(value: str) -> str:
    """A mark after a number is inches."""
    return value.strip('" ') if value.startswith('"') or not value[-2:-1].isdigit() else value


def _value_end(text: str, label: _Label, run: Run) -> tuple[int, _Label | None]:
    """Where a value ends, and the label that carries the run on from there."""
    depth, aside = 0, None
    limit = min(label.value + _LONGEST, len(text))
    following = _next_label(text, label.value, limit)
    for place in range(label.value, limit):
        char = text[place]
        if following and following.start == place:
            if depth == 0 and _is_own(text, label, following):
                if following.key in run.values:
                    return aside or place, None
                return place, following
            following = _next_label(text, place + max(len(following.figure), 2), limit)
        depth += (char in "([") - (char in ")]")
        if depth < 0:
            return place, None
        if char == "\n" and len(run.values) == 1 and _ends_title(text, label):
            return place, None
        if char == "\n" and not _wraps(text, label, place, depth, run):
            after = _label_below(text, place, run)
            return place if after else aside or place, after
        if depth == 0 and aside is None and (char == ";" or (char == "." and _STOP.match(text, place))):
            aside = place
    return aside or limit, None


def _ends_title(text: str, label: _Label) -> bool:
    """Whether a lone figure is part of a name, as in `Hydra, 5 HD`."""
    lead = text[max(label.start - 80, 0) : label.start].rpartition("\n")[2]
    return label.key == "hd" and bool(lead.strip(" -*|")) and (bool(label.figure) or lead.startswith("#"))


def _is_own(text: str, label: _Label, following: _Label) -> bool:
    """Whether a label opens the next figure, rather than being a word of a value or a note."""
    before = text[label.value : following.start].rstrip(" ")
    if not before.strip():
        return bool(label.figure) or not following.figure
    if before[-1] in ",;|\n\t•·" or _STOP.match(text, label.value + len(before) - 1):
        return True
    noted = ";" in before or _STOP.search(before)
    word = text[following.start : following.value].strip()
    prose = word.islower() and len(word) > 4 and word.isalpha()
    return not (noted or prose or following.figure or (before[-1].isalpha() and following.key in ("armor", *SCORES)))


def _wraps(text: str, label: _Label, place: int, depth: int, run: Run) -> bool:
    """Whether a value goes on over the line end at `place`."""
    value, below = text[label.value : place].strip(), text[place + 1 : place + 300].partition("\n")[0].strip()
    if not below or below[0] in "#|" or below[:2] in ("- ", "* ", ". "):
        return not (value or label.figure or below) and not text[place + 1 : place + 300].lstrip().startswith("#")
    if depth > 0 or not (value or label.figure):
        return value.count("\n") < 3
    keys = _keys(below)
    if keys & _CORE & run.values.keys():
        return False
    if re.search(r"(?:,|\bor|\band|[×/+]| x)$", value[-5:]) or re.match(r"[(\[×]|or\b", below):
        return True
    first = _next_label(text, place, place + 160)
    if not first or first.key in run.values or _STOP.search(value):
        return False
    lead = text[place + 1 : first.start].rstrip()
    return lead.endswith((",", ";")) and not re.search(r":|\n\s*[\n#*-]", lead) and not _STOP.search(lead)


def _keys(line: str) -> set[str]:
    """The figures that a line gives outside brackets and before any note."""
    line, place, keys = re.sub(r"\([^()]*\)?|^[^(]*\)", "", line), 0, set[str]()
    while label := _next_label(line, place, len(line)):
        if keys and re.search(r"[;.] +\w+ ", line[place : label.start]):
            break
        keys.add(label.key)
        place = label.value
    return keys


def _label_below(text: str, place: int, run: Run) -> _Label | None:
    """A new label at the start of a line close below, past rules and lines with labels of their own."""
    asides: list[str] = []
    for line in text[place + 1 : place + _LONGEST].split("\n")[:12]:
        start, place = place + 1, place + 1 + len(line)
        if not line.strip() or ("|" in line and RULE.fullmatch(line)):
            continue
        label = _next_label(text, start, min(place + 20, len(text)))
        if label and label.start < place and not text[start : label.start].strip(" \t|*•-"):
            bulleted = "-" in text[start : label.start] and ":" not in text[label.start : label.value]
            bulleted = bulleted and len(line.split()) > 3  # An ability such as “- 1 STR is lost”, and no bare figure.
            is_again = label.key in run.values or _keys(line) & _CORE & run.values.keys()
            if is_again or (bulleted and "hp" in run.values and not run.values.keys() & {"ac", "hd"}):
                return None
            run.asides += asides
            return label
        if asides and line[0].islower() and ":" not in line:
            asides[-1] += f" {line.strip()}"
            continue
        if not _OTHER_LABEL.match(line) or len(line) > 100 or re.match(r"(?i)\W*name\b|.*:\s*$", line):
            return None
        asides.append(" ".join(line.replace("|", " ").split()))
    return None


def _is_monster(run: Run, text: str) -> bool:
    values = run.values
    keys = {key for key, value in values.items() if re.search(r"[\d½¼]", value)}
    keys |= {"hd"} if "level" in keys else set()
    if keys & {"ac", "aac"} and keys & {"hd", "hp"}:
        return True
    if keys & {"hd", "ac", "aac"} and values.get("hd") and (values.get("ac") or values.get("aac")):
        return True
    if "hd" in keys:
        return len(keys & {"attacks", "morale", "move", "thac0", "damage", "armor"}) > 1
    if "hp" not in keys:
        return "hp" in values and len(keys & {"armor", *SCORES}) > 1
    if len(values) == 1 and re.fullmatch(r"(?i)\d+ ?hp\.?", text[run.start : run.end]):
        return bool(re.search(r"(?m)^#.*\n+\Z", text[max(run.start - 100, 0) : run.start]))
    if "morale" in values and re.search(r"d\d", values["morale"]):
        return True
    if len(values.keys() & {"armor", "morale", "damage", "attacks"}) > 1 and keys & {"morale", "damage", "attacks"}:
        return True
    opens = not _follows_a_word(text, run.start)
    armed = re.match(r"\d+ ?[,;.] ?[^.;()]{2,60}\(\d?d\d", values["hp"], re.IGNORECASE) or "attacks" in keys
    return len(keys & {"armor", *SCORES}) > 1 or (opens and bool(armed or keys & {"armor", *SCORES}))
