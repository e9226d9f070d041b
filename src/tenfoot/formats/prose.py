"""A referee's Markdown: as safe HTML, and as the dice and stat lines that can be acted on."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from html import escape

import msgspec
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from tenfoot.dice import is_dice
from tenfoot.engine.plurals import one_of
from tenfoot.engine.state import slug
from tenfoot.engine.views import WIKI_LINK, Button, Prose
from tenfoot.engine.wording import capital
from tenfoot.formats.monsters import find_stat_lines
from tenfoot.game.english import count_before

_SAFE = re.compile(r"https?://|mailto:", re.IGNORECASE)
_LOCAL_LINK = re.compile(r"(?<![\\\[])(!?)\[([^\[\]\n]*)\]\((?:#[^()\s]*|(?!\w+:)[^\[\]\n]{1,200}?\.[a-z]{2,4})\)")
_DICE = re.compile(
    r"(?<![\w.])(?:[0-9]{0,3}d(?:[0-9]{1,4}|%)(?: ?[-+×x] ?[0-9]{1,6}(?![0-9,]*d))*|[1-9]-in-[0-9]{1,2})(?![\w%])"
)
_MOST_BUTTONS = 12


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_SAFE.match(url))


def as_html(text: str, href: Callable[[str], str] | None = None) -> str:
    """With no raw HTML and no pictures. A `[[link]]` goes where `href` says, or else is only its words.

    So is a link within the file that the text came from, and such a picture is only named.
    """
    text = _LOCAL_LINK.sub(lambda link: f"*(picture: {link[2] or 'untitled'})*" if link[1] else link[2], text)
    return str(_markdown().render(text, {"href": href}))


def buttons_of(prose: Prose) -> list[Button]:
    """Its own buttons, then one for each stat line and each roll. A stat line beats the bestiary's namesake."""
    stated, rolls = _found(prose.text)
    names = [slug(button.args["block"]["name"]).removesuffix("s") for button in stated]
    own = [b for b in prose.buttons if not (b.action == "meet" and any(name in slug(b.label) for name in names))]
    met = [slug(kind).removesuffix("s") for kind in prose.met]
    fresh = [button for button, name in zip(stated, names, strict=True) if name not in met]
    rolled = [d for d in rolls if f"{d} →" not in prose.text]
    found = [*own, *fresh, *(Button(f"Roll {d}", "roll", {"expression": d, "secret": prose.secret}) for d in rolled)]
    return [msgspec.structs.replace(first, key=prose.key) for first in found[:1]] + found[1:]


@lru_cache(maxsize=1024)
def _found(text: str) -> tuple[list[Button], list[str]]:
    stated, rest, last = [], text, 0
    for line in find_stat_lines(text)[:_MOST_BUTTONS]:
        block, rest = line.block, rest[: line.start] + " " * (line.end - line.start) + rest[line.end :]
        name = re.sub(r"(?i)^(?:an?|the) ", "", re.split(r"(?<=\w{3})[.!?] ", block.name)[-1])
        before, last = " ".join(text[last : line.start][-200:].split()), line.end
        count = count_before(name, before) or (name == block.name and block.na_dungeon)
        count = count or str(len(block.hp_each) or 1)
        label = f"Meet {name}" if count == "1" else f"Meet {count} {name}"
        block = msgspec.structs.replace(block, name=capital(name if count == "1" else one_of(name)))
        figures = {key: msgspec.json.encode(value).decode() for key, value in msgspec.to_builtins(block).items()}
        stated.append(Button(label, "meet-stated", {"count": count, "block": figures}))
    rolls = [written for written in dict.fromkeys(_DICE.findall(rest)) if is_dice(written)]
    return stated, rolls[:_MOST_BUTTONS]


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = WIKI_LINK.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        words, href = escape((found["words"] or found["name"]).strip()), state.env["href"]
        link = f'<a href="{escape(href(found["name"].strip()))}">{words}</a>' if href else words
        state.push("html_inline", "", 0).content = link
    state.pos = found.end()
    return True


@cache
def _markdown() -> MarkdownIt:
    markdown = _Markdown("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    markdown.disable("image").inline.ruler.before("link", "wiki_link", _wiki_link)
    return markdown
