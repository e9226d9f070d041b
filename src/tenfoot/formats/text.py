"""Files as people really save them, turned into text with plain line ends."""

import codecs
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from tenfoot.errors import TenfootError

MAX_BYTES = 20 * 1024 * 1024

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = {
    b"%PDF-": "a PDF. Open it, copy the part you want, and paste that",
    b"PK\x03\x04": "a zip archive or an office document. Unpack it, or save it as text or CSV",
    b"\xd0\xcf\x11\xe0": "an old or password-protected office document. Save it as xlsx, CSV or text",
    b"\x1f\x8b": "a gzip archive. Unpack it first",
    b"\x89PNG": "a picture. Type or paste its text",
    b"\xff\xd8\xff": "a picture. Type or paste its text",
    b"SQLite format 3": "a database. Export what you want from it as text",
    b"{\\rtf": "in Rich Text Format. Save it as plain text",
}
_SAVE_AGAIN = "Save it again as UTF-8 text."
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_CONTROL = re.compile("\x1b\\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ud800-\udfff]")
_WIDE_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_UTF8_LETTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_USUAL_SIGNS = "–—‘’“”„«»…•×÷½¼¾°£€§©®™±·¿¡\xa0"
_USUAL_LETTERS = "àáâãäåæçèéêëíîïñóôõöøùúûüßœ"


def read_bytes(path: Path | str) -> bytes:
    """The contents of a file of at most 20 MB."""
    path = Path(path)
    try:
        if path.is_dir():
            raise TenfootError(f"{path} is a folder. Name one file inside it.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, ValueError):
        raise TenfootError(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise TenfootError(f"{path} cannot be read: {error.strerror}. Check that you can open it yourself.") from None
    check_size(data, str(path))
    return data


def read_text(path: Path | str) -> str:
    return decode(read_bytes(path), str(path))


def check_size(data: bytes | str, name: str = "") -> None:
    if len(data) > MAX_BYTES:
        raise TenfootError(f"{name or 'The file'} is larger than 20 MB. Split it into smaller files.")


def decode(data: bytes | str, name: str = "") -> str:
    """The text of a file or a paste: `\\n` line ends, ordinary spaces, and no control characters."""
    check_size(data, name)
    text = data if isinstance(data, str) else _characters(data, name or "The file")
    if not text.isascii():
        with suppress(UnicodeError):  # UTF-8 that some program read as Windows-1252 and saved again
            text = text.encode("cp1252").decode()
    text = _CONTROL.sub("", _LINE_END.sub("\n", text))
    return unicodedata.normalize("NFC", _WIDE_SPACE.sub(" ", text))


def _characters(data: bytes, name: str) -> str:
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise TenfootError(f"{name} is {kind}.")
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    if not marked and (binary := re.search(rb"[\x00-\x06\x0e-\x19]", data.rstrip(b"\0"))):
        line = data.count(b"\n", 0, binary.start()) + 1
        raise TenfootError(f"{name} holds binary data, not text, at line {line}. {_SAVE_AGAIN}")
    try:
        return data.decode(marked or "utf-8")
    except UnicodeDecodeError as error:
        if marked or len(_UTF8_LETTER.findall(data)) > len(re.findall(rb"[\x80-\xff]+", data)) / 2:
            line = data.count(b"\n", 0, error.start) + 1
            raise TenfootError(f"{name} mixes encodings or is damaged at line {line}. {_SAVE_AGAIN}") from None
    return _legacy(data, name)


def _unmarked_utf16(data: bytes) -> str | None:
    pairs = len(data[:4096]) // 2
    even, odd = data[:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > pairs / 5 and min(even, odd) <= pairs / 50:
        encoding = "utf-16-be" if even > odd else "utf-16-le"
        return None if re.search("[\x01-\x06\x0e-\x19]", data[:4096].decode(encoding, "replace")) else encoding
    return None


def _legacy(data: bytes, name: str) -> str:
    """Whichever Western code page reads most like writing, or else another alphabet's."""
    best = min(("cp1252", "mac_roman", "cp850"), key=lambda page: _oddness(data[:200_000].decode(page, "replace")))
    text = data.decode(best, "replace")
    if "\ufffd" not in text and _oddness(text[:200_000]) < 0.5 and not re.search(r"[^\W\x00-\x7f]{5}", text):
        return text
    from charset_normalizer import from_bytes

    guess = from_bytes(data).best()
    if guess is None or guess.coherence < 0.2:
        raise TenfootError(f"{name} is in an encoding that cannot be told for sure. {_SAVE_AGAIN}")
    return str(guess)


def _oddness(text: str) -> float:
    """The share of the characters beyond ASCII that look out of place where they stand."""
    padded = f" {text} "
    odd = [_odd(*padded[found.start() - 1 : found.end() + 1]) for found in re.finditer(r"[^\x00-\x7f]", padded)]
    return sum(odd) / max(len(odd), 1)


def _odd(before: str, char: str, after: str) -> float:
    if char in _USUAL_SIGNS:
        return float(before.isalpha() and after.isalpha() and char not in "’–—…\xa0")
    if not char.isalpha():
        return 1
    if (char.isupper() and before.islower()) or not (before.isalpha() or after.isalpha() or char in "àé"):
        return 1
    return 0.1 * char.isupper() + 0.3 * (char.lower() not in _USUAL_LETTERS)
