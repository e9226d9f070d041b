"""Showing a roll's arithmetic as plain text."""

from __future__ import annotations

from tenfoot.dice.die import Throw
from tenfoot.dice.tree import Handful


def working(layout: list[str], record: list[Handful]) -> str:
    """The expression with each pool's dice after it: `4d6kh3 (4, ~2~, 2, 6) + 1`."""
    pools = (f"{text} ({_handful(handful)})" for text, handful in zip(layout[:-1], record, strict=True))
    return printable("".join(pools) + layout[-1])


def printable(text: str) -> str:
    """Labels and comments are users' text: keep control characters out of terminals."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _handful(handful: Handful) -> str:
    return ", ".join(_throw(throw, kept) for throws, kept in handful for throw in throws)


def _throw(throw: Throw, kept: bool) -> str:
    face, value, exploded = throw
    text = f"{face}{'!' * exploded}" + ("" if value in (None, face) else f"→{value}")
    return text if kept and value is not None else f"~{text}~"
