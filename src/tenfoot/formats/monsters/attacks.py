"""Attacks, from `2 × claw (1d4), 1 × bite (1d8)` to a bare `2d6/2d6`."""

import re

from msgspec.structs import replace

from tenfoot.engine.numerals import NUMBER_WORDS, spread_dice
from tenfoot.game.statblock import Attack, Routine

DICE = re.compile(
    r"(?<![\w.])(?![\dd+-]{2,9} (?:rounds|turns|minutes|hours|days)\b)(\d{0,3})d([1-9]\d{0,2})"
    r"(?: ?([-+x×*]) ?(\d{1,3})(?![\w/-]| (?:point|level|per)))?(?!\d)",
    re.IGNORECASE,
)
_BEST_OF = re.compile(r"(?<!\w)d(\d{1,2})(?: ?\+ ?d\d{1,2})+", re.IGNORECASE)
_ADDED = re.compile(r"(?<![\w.])(?:[1-9]\d?d[1-9]\d?\+){1,5}[1-9]\d?d[1-9]\d?(?:[-+]\d\d?)?(?=$|[,;)])", re.IGNORECASE)
"""With their counts, and no word such as “fire” after them, dice add up."""
_SPREAD = re.compile(r"(\d{1,2})-(\d{1,3})(?:\+(\d\d?))?\b")
_FIXED = re.compile(r"\d{1,3}(?=$| ?[+/,]| ?(?:hp|points?|damage|or)\b)")
_COUNT = re.compile(r"(\d{1,2})(?:(?:-| to )(\d{1,2}))?(?: ?[x×](?![a-z]) ?| (?=[^\W\d])|$)", re.IGNORECASE)
_BRACKETS = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)?")
_OR = r",? or (?!by\b)"
_AND = r"[,;] ?(?:and )?| and | & |(?<=\)) ?[+/] ?(?!\d+ \()| / |/(?=\d|d\d)"
_NATURAL = ("bite", "claw", "claws", "beak", "talons", "horn", "gore", "kick", "butt", "tail")
_SPELT = NUMBER_WORDS | {"a": 1, "an": 1}
_NOTHING = re.compile(r"(?:none|nil|no damage|no attacks?|0|-)(?![\w])", re.IGNORECASE)


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.match(text))


def is_natural(name: str) -> bool:
    return bool(re.search(rf"(?i)\b(?:{'|'.join(_NATURAL)}|talon|sting|hoo[fv]|tusk|mandible|tentacle|pincer)", name))


def routines(text: str, damage: str = "") -> tuple[Routine, ...]:
    """`or` parts the routines. `damage` is a separate line, where the source has one."""
    if not DICE.search(text) and (listed := re.fullmatch(r"(\d+ )\(([^()]*[a-z]{3}[^()]*)\)(.*)", text, re.IGNORECASE)):
        text = ("" if re.search(r"[\d,]", listed[2]) else listed[1]) + listed[2] + listed[3]
    if is_nothing(text) and not DICE.search(damage):
        return ()
    if not re.search(r"[^\W\d]{3}", re.sub(r"\bor\b", "", text)) and damage:
        return _unnamed(text, damage)
    options = split_outside_brackets(re.sub(r"\[([^\[\]]*[a-z][^\[\]]*)\]", r"\1", text), _OR)
    found = [[_attack(part) for part in split_outside_brackets(option, _AND)] for option in options]
    if damage:
        _add_damage(found, damage)
    return tuple(tuple(routine) for routine in found if routine)


def choices(text: str) -> tuple[tuple[Routine, ...], tuple[str, ...]]:
    """Into the Odd's one attack a round, so that each is a routine; and the other words of the line."""
    attacks: list[Attack] = []
    others = []
    for part in split_outside_brackets(text, r"[,;.](?: |$)|(?<=\)) and "):
        options = [_attack(option) for option in split_outside_brackets(part, _OR)]
        armed = [option for option in options if option.damage]
        attacks += [
            option if option.damage else replace(option, damage=armed[-1].damage) for option in options if armed
        ]
        others += [] if armed else [part]
    return tuple((attack,) for attack in attacks), tuple(others)


def split_outside_brackets(text: str, separator: str) -> list[str]:
    parts, start, depth = [], 0, 0
    for found in re.finditer(rf"[()\[\]]|{separator}", text, re.IGNORECASE):
        if found[0] in "()[]":
            depth = max(0, depth + (1 if found[0] in "([" else -1))
        elif depth == 0:
            parts.append(text[start : found.start()])
            start = found.end()
    return [part for piece in (*parts, text[start:]) if (part := piece.strip(" ,;.|"))]


def _attack(text: str) -> Attack:
    count, notes = 1, []
    if varied := re.match(r"(\d*d\d+) ?[x×] ?(?=[^\W\d])", text):
        text, notes = text[varied.end() :], [f"{varied[1]} attacks"]
    elif counted := _COUNT.match(text):
        count, text = max(int(counted[1]), 1), text[counted.end() :]
        notes = [f"up to {counted[2]} attacks"] if counted[2] else []
    elif spelt := re.match(rf"(?i)({'|'.join(_SPELT)}) (?!\(|hand|head)", text):
        count, text = _SPELT[spelt[1].lower()], text[spelt.end() :]
    inner = "; ".join(_BRACKETS.findall(text))
    name = " ".join(_BRACKETS.sub(" ", text).split())
    if DICE.search(name):
        name, *effects = re.split(r" \+ (?=[^\W\d]{2})(?!.*d\d)", name)
        damage, name = _damage(name)
        notes += effects
    else:
        damage, inner = _damage(inner)
    if after := re.search(r"(?i) [x×] ?([1-9]\d?)$", name):
        count, name = int(after[1]), name[: after.start()]
    return Attack(count, name or "attack", damage, "; ".join(filter(None, (inner, *notes))))


def _damage(text: str) -> tuple[str | None, str]:
    """The first damage in a text, and the words that are left."""
    if found := _BEST_OF.search(text):
        dice = "{" + ",".join(f"1d{sides}" for sides in re.findall(r"\d+", found[0])) + "}kh1"
    elif found := _ADDED.search(text):
        dice = found[0].lower()
    elif found := DICE.search(text):
        count, sides, sign, amount = found.groups("")
        dice = f"{int(count or 1) or 1}d{sides}{sign if sign in '+-' else 'x'}{amount}"
    elif (found := _SPREAD.match(text)) and int(found[1]) < int(found[2]):
        dice = spread_dice(f"{found[1]}-{found[2]}") + (f"+{found[3]}" if found[3] else "")
    elif found := _FIXED.match(text):
        dice = found[0]
    else:
        return None, text
    return dice, " ".join(f"{text[: found.start()]} {text[found.end() :]}".split()).strip(" +,;:")


def _harm(text: str) -> Attack:
    """One entry of a damage line, whose leading number is never a count."""
    damage, words = _damage(re.sub(r"^(\d+) (?=[a-z]+$)(?!points?)", r"\1, ", text))
    return Attack(damage=damage, note=words)


def _unnamed(count: str, damage: str) -> tuple[Routine, ...]:
    options = split_outside_brackets(damage, _OR + r"(?=\d|d\d)")
    found = [[_harm(part) for part in split_outside_brackets(option, _AND)] for option in options]
    times = re.match(r"[1-9]\d?\b", count)
    if times and found and len(found[0]) == 1:
        found[0] = [replace(found[0][0], count=int(times[0]))]
    return tuple(tuple(routine) for routine in found if routine)


def _add_damage(found: list[list[Attack]], line: str) -> None:
    """Pair attacks with damage by name, else in order: one entry each, or one for every blow."""
    places = [(routine, place) for routine in found for place in range(len(routine))]
    harms = [_harm(part) for part in split_outside_brackets(line, f",? or (?!(?:by )?weapon)|{_AND}")]
    for place, harm in enumerate(harms[1:], 1):
        if not harm.damage and harm.note.lower() in _NATURAL:  # “1d6 claw or bite”
            harms[place] = replace(harm, damage=harms[place - 1].damage)
    blows = len(harms) == sum(routine[place].count for routine, place in places)
    named = [_named_harm(routine[place], harms) for routine, place in places]
    spare = [harm for harm in harms if not any(harm is other for other in named)]
    for (routine, place), own in zip(places, named, strict=True):
        attack = routine[place]
        harm = own or (spare.pop(0) if spare else Attack())
        del spare[: attack.count - 1 if blows and not own else 0]
        note = re.sub(rf"(?i)(?<!by )\b{re.escape(attack.name[:4])}\w*", "", harm.note).strip(" +/")
        routine[place] = replace(attack, damage=harm.damage or attack.damage, note=f"{attack.note} {note}".strip())
    if places and spare:
        routine, place = places[-1]
        rest = [routine[place].note, *(f"{harm.damage or ''} {harm.note}".strip() for harm in spare)]
        routine[place] = replace(routine[place], note="; ".join(filter(None, rest)).replace(" /", "/"))


def _named_harm(attack: Attack, harms: list[Attack]) -> Attack | None:
    stem = re.escape(attack.name.split()[0][:4])
    return next((harm for harm in harms if re.search(rf"(?i)\b{stem}", harm.note)), None)
