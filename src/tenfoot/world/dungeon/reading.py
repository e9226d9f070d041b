"""Reading a numbered room key as referees type them. Whatever is not marked to be read aloud is secret."""

import re

from msgspec import Struct

from tenfoot.errors import TenfootError
from tenfoot.world.dungeon.key import Room

MOST_ROOMS = 2_000
_LONGEST_NAME = 48
_NUMBER = r"(?:[0-9]{1,2}[-.])?[A-Z]?[0-9]{1,4}[a-z]?"
_ROOM = re.compile(
    rf"(?P<lead>#+ *\**|\*\*|__|[-*•] +\**|)(?P<word>(?i:room|area) +|#)?\(?(?P<number>{_NUMBER})"
    r"(?P<stop>[*_]*(?:[.):]+(?![0-9])| *[-–—](?= )|\t))?(?P<rest>(?(stop).*|(?:[ *_].*)?))"
)
_LEVEL = re.compile(r"[#*_ ]*(?:dungeon +)?level +([0-9]{1,2})\b[*_]*(?: *[-–—:.(].{0,60})?", re.IGNORECASE)
_TABLE = re.compile(
    r"[#*_ ]*(?:wandering monsters?|(?:random )?encounters?)(?: table)?\b(?P<rest>.{0,40})", re.IGNORECASE
)
_ROW = re.compile(
    r"\|? *(?P<low>[0-9]{1,3})(?: *[-–] *(?P<high>[0-9]{1,3}))?(?:[.:)]\s*|\s*\|\s*|\s+)(?P<text>.+?)[ |]*"
)
_FIELDS = {
    "aloud": "read[- ]aloud|aloud|boxed text|players",
    "foes": "monsters?|foes?|creatures?|occupants?",
    "treasure": "treasure|loot",
    "exits": "exits?|leads to|connects to",
    "secret": "secret|referee|gm|dm|notes?",
}
_LABEL = re.compile(
    rf"(?:^(?:[-*•] +)?|(?<=[.!?;)”\"*]) +)[*_]{{0,2}}(?:{'|'.join(f'(?P<{f}>{w})' for f, w in _FIELDS.items())})"
    r"[*_]{0,2} ?:[*_]{0,2}",
    re.IGNORECASE,
)
_NAME_ENDS = re.compile(r"(?<!\bSt)(?<!\bMr)[.:][*_]*(?: +|$)|[*_]{2}[.:]? *| +[-–—] +|\t")
_QUOTED = re.compile(r">\s*(.*)|[\"“]([^\"“”]+)[\"”]|[*_]([^*_]+)[*_]")
_EXIT = re.compile(rf"(?:(?i:level) +([0-9]+),? +(?i:room +)?)?(?<![\w.])({_NUMBER})(?![\w'’′%]| ?(?:ft|feet|-in-))")
_DARK = re.compile(
    r"(?:^|(?<=[.!] ))(?:dark|unlit)\.(?: |$)|^(?:dark|unlit)$| ?\((?:dark|unlit)\)", re.IGNORECASE | re.MULTILINE
)


class Key(Struct):
    rooms: list[Room] = []
    preface: str = ""
    encounters: dict[str, str] = {}
    """The rows of its own encounter table, under their ranges."""
    dice: str = ""
    warnings: list[str] = []


def read_key(text: str) -> Key:
    key = Key()
    lines = _without_table(_unindented(text), key)
    starts, level = _room_starts(lines), 0
    bodies: list[list[str]] = []
    preface: list[str] = []
    body, taken = preface, set[str]()
    for at, line in enumerate(lines):
        if found := _LEVEL.fullmatch(line.strip()):
            level, body = max(int(found[1]), 1), preface
        elif at in starts and (room := _new_room(key, starts[at]["number"], level, taken)):
            room.name, first = _name_and_text(starts[at])
            key.rooms.append(room)
            bodies.append(body := [first])
        else:
            body.append(line)
    if not 0 < len(key.rooms) <= MOST_ROOMS:
        raise TenfootError(
            f"That holds {len(key.rooms) or 'no'} numbered rooms, and a key has from 1 to {MOST_ROOMS:,}. "
            "Start each room on a new line with its number, as in “1. Guard room”."
        )
    key.preface = "\n".join(preface).strip()
    for room, body in zip(key.rooms, bodies, strict=True):
        _fill(key, room, _fields(body), taken)
    return key


def _unindented(text: str) -> list[str]:
    """An indent that every line after the first shares means nothing."""
    lines = [line.rstrip() for line in text.replace("\xa0", " ").strip().splitlines()]
    indent = min((len(line) - len(line.lstrip()) for line in lines[1:] if line), default=0)
    numbered = any(_ROOM.fullmatch(line[indent:]) for line in lines[1:])
    return lines[:1] + [line[indent:] for line in lines[1:]] if numbered else lines


def _without_table(lines: list[str], key: Key) -> list[str]:
    """Take out the first encounter table: a heading, then rows whose numbers run on."""
    for at, line in enumerate(lines):
        if not (heading := _TABLE.fullmatch(line.strip())):
            continue
        end, last = at + 1, 0
        for place, row in enumerate(lines[at + 1 :], at + 1):
            found = _ROW.fullmatch(row.strip())
            if found and (not last or int(found["low"]) == last + 1):
                end, last = place + 1, int(found["high"] or found["low"])
                key.encounters[f"{found['low']}-{last}"] = found["text"]
            elif last or not re.fullmatch(r"\|.*|", row.strip()):
                break
        if len(key.encounters) > 1:
            key.dice = next(iter(re.findall(r"\b[0-9]?d[0-9]+\b", heading["rest"])), "")
            return lines[:at] + lines[end:]
        key.encounters.clear()
    return lines


def _room_starts(lines: list[str]) -> dict[int, re.Match[str]]:
    """Only the most marked style of numbering counts, so that a numbered list within a room stays in it."""
    found = {at: match for at, line in enumerate(lines) if (match := _ROOM.fullmatch(line))}

    def rank(match: re.Match[str]) -> int:
        lead = match["lead"]
        if lead.startswith("#") or (match["word"] and (match["stop"] or not match["rest"].lstrip()[:1].islower())):
            return 4
        if match["stop"]:
            return 3 if lead.endswith(("**", "__")) else 1 if lead else 2
        return 0 if match["rest"].strip(" *_")[:1].isupper() and not lead.strip("*_") else -1

    best = max(0, *map(rank, found.values()), 0)
    return {at: match for at, match in found.items() if rank(match) == best}


def _new_room(key: Key, written: str, level: int, taken: set[str]) -> Room | None:
    """Where each level starts again from 1, the rooms below are 2-1, 2-2 and so on."""
    number, first_here = written, next((room for room in key.rooms if room.level == level), None)
    restarted = level and (first_here.number.startswith(f"{level}-") if first_here else written in taken)
    if restarted and not written.startswith(f"{level}-"):
        number = f"{level}-{written}"
    if number in taken:
        key.warnings.append(f"A second {number} is taken as part of {key.rooms[-1]}. Renumber it if it is a room.")
        return None
    taken.add(number)
    return Room(number=number, level=level)


def _name_and_text(start: re.Match[str]) -> tuple[str, str]:
    rest = start["rest"].strip().lstrip("*_ ")
    name, text, *_ = *_NAME_ENDS.split(rest, maxsplit=1), ""
    is_name = len(name) <= _LONGEST_NAME or start["lead"].startswith("#")
    if is_name and not _LABEL.match(rest) and not re.match(r"[0-9>\"“]", name):
        return name.strip(" #*_"), text
    return "", rest


def _fields(body: list[str]) -> dict[str, str]:
    """A label holds for the rest of its line, and for the next if that is plainly the same sentence or list."""
    fields: dict[str, list[str]] = {name: [] for name in _FIELDS}
    field, is_open, wraps = "secret", False, False
    for line in body:
        text, labels = line.strip(), list(_LABEL.finditer(line.strip()))
        quoted = _QUOTED.fullmatch(text)
        if quoted and not (labels and not labels[0].start()) and not re.search(r"\b(?:AC|HD|HP|hp)\b", text):
            field, is_open, wraps = "aloud", False, False
            fields[field].append("".join(filter(None, quoted.groups())))
            continue
        if not (text and (is_open or (wraps and text[0].islower()))):
            field, is_open = "secret", False
        stops = [label.start() for label in labels] + [len(text)]
        if stops[0] or not labels:
            fields[field].append(text[: stops[0]] if labels or field != "secret" else line)
        for label, stop in zip(labels, stops[1:], strict=True):
            field, part = str(label.lastgroup), text[label.end() : stop].strip()
            fields[field].append(part)
            is_open = not part
        wraps = not text.endswith((".", "!", "?", "”", '"'))
    return {name: re.sub(r"\n{3,}", "\n\n", "\n".join(parts)).strip() for name, parts in fields.items()}


def _fill(key: Key, room: Room, fields: dict[str, str], numbers: set[str]) -> None:
    room.aloud, room.foes, room.treasure = fields["aloud"], fields["foes"], fields["treasure"]
    room.secret, darkened = _DARK.subn("", fields["secret"])
    room.name, named_dark = _DARK.subn("", room.name)
    room.dark = bool(darkened or named_dark)
    for level, number in _EXIT.findall(fields["exits"]):
        way = next((n for n in (f"{level or room.level}-{number}", number) if n in numbers), None)
        if way is None:
            key.warnings.append(f"{room} has a way to {number}, which is not in this key.")
        room.exits.append(way or number)
    room.exits = [number for number in dict.fromkeys(room.exits) if number != room.number]
    if re.sub(r"\band\b|[\s,;.&]", "", _EXIT.sub("", fields["exits"])):
        room.secret += f"\nExits: {fields['exits']}"
    room.secret = room.secret.strip()
