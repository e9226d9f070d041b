"""A folder of Markdown notes, a page to a file. Only a section headed “Heard” is ever the players'."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from tenfoot.common.chronicle.notes import Note, Topic
from tenfoot.engine.state import slug
from tenfoot.errors import TenfootError
from tenfoot.formats.text import decode

SUFFIXES = (".md", ".markdown", ".txt")
_FRONT_MATTER = re.compile(r"\s*--- *\n(.*?)\n--- *(?:\n|\Z)", re.DOTALL)
_TAGS = re.compile(r"^(?:type|kind|topic|category|tags):(.*(?:\n *- .*)*)", re.IGNORECASE | re.MULTILINE)
_HEARD = re.compile(
    r"^#{1,6} *(?:heard|(?:what )?(?:the )?players (?:have heard|know)|known to (?:the )?players):? *$"
    r"(?P<text>.*?)(?=^ *#{1,6} |^ *(?:---+|\*\*[^*\n]+\*\*:?) *$|^[^\n]+\n(?:===+|---+) *$|\Z)",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_WORDS = {
    Topic.PERSON: ("person", "people", "npc", "character"),
    Topic.FACTION: ("faction", "organisation", "organization", "guild"),
    Topic.PLACE: ("place", "location", "town", "settlement", "region"),
    Topic.RUMOUR: ("rumour", "rumor", "hook", "quest", "lead"),
}


def is_note(path: str) -> bool:
    file = PurePosixPath(path)
    return file.suffix.lower() in SUFFIXES and not any(part.startswith(".") for part in file.parts)


def read_notes(files: Mapping[str, bytes]) -> list[Note]:
    """`files` are by their paths within the folder. Two of one name are told apart by their folders."""
    notes: dict[str, Note] = {}
    for path in sorted(filter(is_note, files)):
        file, text = PurePosixPath(path), "\n".join(map(str.rstrip, decode(files[path], path).split("\n")))
        title = decode(file.stem).strip() or "Untitled"
        name = f"{title} ({file.parent.name or file.suffix[1:]})" if slug(title) in notes else title
        name = path if slug(name) in notes else name
        front = _FRONT_MATTER.match(text)
        topic = _topic([*(_TAGS.findall(front[1]) if front else ()), *reversed(file.parent.parts)])
        truth, heard = _split(text[front.end() :] if front else text, title)
        others = _TAGS.sub("", front[1]).strip() if front else ""
        notes[slug(name)] = Note(
            id=slug(name), name=name, topic=topic, text=f"{truth}\n\n{others}".strip(), heard=heard
        )
    if not notes:
        raise TenfootError(f"That folder holds no notes. Each is a file that ends in {' or '.join(SUFFIXES)}.")
    return list(notes.values())


def _topic(hints: list[str]) -> Topic:
    words = [word.removesuffix("s") for hint in hints for word in slug(hint).split("-")]
    return next((topic for word in words for topic, known in _WORDS.items() if word in known), Topic.OTHER)


def _split(text: str, title: str) -> tuple[str, str]:
    """The truth and what was heard. A comment, which a note-taking program would hide, is never heard."""
    text = re.sub(rf"\A\s*# +{re.escape(title)} *\n", "", text, flags=re.IGNORECASE)
    heard = "\n\n".join(found["text"].strip() for found in _HEARD.finditer(text))
    truth = "\n\n".join([_HEARD.sub("", text).strip(), *_COMMENT.findall(heard)])
    return truth.strip(), _COMMENT.sub("", heard).strip()
