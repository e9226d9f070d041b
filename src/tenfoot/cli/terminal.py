"""Writing to a terminal or a pipe. Nothing that a user typed or imported can act on the terminal."""

from __future__ import annotations

import codecs
import errno
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenfoot.dice import Rolled

_CONTROLS = [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_HARMLESS = dict.fromkeys(_CONTROLS, "�") | {ord("\n"): "\n", ord("\t"): " ", ord("\r"): ""}
_NEAREST = dict(zip("“”‘’−–—×·…→█▏±", [*"\"\"''---x-", "...", "->", "#", "", "+/-"], strict=True))


def prepare() -> None:
    """A console that lacks a character gets the nearest that it has."""
    codecs.register_error("tenfoot.nearest", _nearest)
    sys.stdout = sys.stdout or io.StringIO()  # It is None if it was closed.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tenfoot.nearest")


def harmless(text: str) -> str:
    return text.translate(_HARMLESS)


def storable(word: str) -> str:
    """Bytes that the locale could not decode reach Python as characters that no file can hold. Most are UTF-8."""
    try:
        return word.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    except UnicodeEncodeError:
        return word.encode("utf-8", "replace").decode()


def say(text: str = "") -> None:
    print(harmless(text))


def warn(text: str, end: str = "\n") -> None:
    print(harmless(text), end=end, file=sys.stderr, flush=True)


def note(*remarks: str) -> None:
    for remark in remarks:
        warn(f"Note: {remark}")


def say_json(data: object) -> None:
    """In ASCII, which every console and pipe carries whole."""
    import json

    print(json.dumps(data, default=_builtins), flush=True)


def report(data: object, words: str, *, json: bool) -> None:
    if json:
        say_json(data)
    else:
        say(words)


def report_roll(rolled: Rolled, *, json: bool) -> None:
    if json:
        faces = [{"sides": sides, "face": face} for sides, face in rolled.faces]
        say_json({"total": rolled.total, "working": rolled.working, "comment": rolled.comment, "dice": faces})
    else:
        say(str(rolled))


def someone_is_there() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def is_broken_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument."""
    return isinstance(error, BrokenPipeError) or (
        os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    )


def hang_up() -> None:
    """Drop what cannot be written, or Python's own last flush would complain of it."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _builtins(value: object) -> object:
    import msgspec

    if isinstance(value, msgspec.Struct):
        return msgspec.structs.asdict(value)
    return value() if callable(value) else msgspec.to_builtins(value)  # A button's chance is worked out on demand.


def _nearest(error: UnicodeError) -> tuple[str, int]:
    import unicodedata

    if not isinstance(error, UnicodeEncodeError):
        raise error
    char = error.object[error.start]
    bare = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return _NEAREST.get(char, bare or "?"), error.start + 1
